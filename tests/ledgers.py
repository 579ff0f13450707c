"""Ways to start, watch and tamper with runs that keep a ledger."""

import json
import signal
import sqlite3
import struct
import subprocess
import time
import zlib
from contextlib import closing, contextmanager

from support import NQHOST, nqhost


@contextmanager
def running(*arguments, **options):
    command = [NQHOST, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.03)
    return value


def status(ledger):
    """Empty while there is no ledger to read."""
    return json.loads(nqhost("status", "--json", ledger).stdout or "{}")


def wait_for_progress(ledger, beyond=0):
    wait_for(lambda: status(ledger).get("batches", 0) > beyond)


def dawdle_until(process, condition):
    """Lets the process run only now and then, so that a short count lasts long on any machine."""
    while not condition() and process.poll() is None:
        process.send_signal(signal.SIGSTOP)
        time.sleep(0.25)
        process.send_signal(signal.SIGCONT)
        time.sleep(0.01)


def sql(ledger, statement, *values):
    with closing(sqlite3.connect(ledger)) as database, database:
        return database.execute(statement, values).fetchall()


def falsify(ledger, batch):
    """Adds 1 to a count under a valid checksum, as a faulty device would have."""
    ((seal,),) = sql(ledger, "SELECT seal FROM problem")
    ((count, device),) = sql(ledger, "SELECT count, device FROM batches WHERE batch = ?", batch)
    count = int(count) + 1
    checksum = zlib.crc32(struct.pack("<II", batch, device) + count.to_bytes(16, "little"), seal)
    change = "UPDATE batches SET count = ?, checksum = ? WHERE batch = ?"
    sql(ledger, change, str(count), checksum, batch)


def refusal(result, exit_status):
    """Checks that a run failed and printed no answer, and returns what it said."""
    assert (result.returncode, result.stdout) == (exit_status, ""), result.stderr
    return result.stderr
