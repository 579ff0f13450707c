"""Runs one command and reports what it cost."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float
    output: str


def measure(command: str, *, keep_output: bool = True) -> Cost:
    """No shell runs the command, but it may start with NAME=VALUE words."""
    words = shlex.split(command)
    environment = dict(os.environ)
    while words[0].partition("=")[0].isidentifier() and "=" in words[0]:
        name, _, environment_value = words.pop(0).partition("=")
        environment[name] = environment_value
    with tempfile.TemporaryDirectory() as scratch:
        peak, output, errors = (Path(scratch, name) for name in ("peak", "output", "errors"))
        environment["XDG_STATE_HOME"] = scratch
        with open(output if keep_output else os.devnull, "w") as out, open(errors, "w") as err:
            start = time.perf_counter()
            # A child of this process would start from Python's own peak memory; time's does not.
            child = subprocess.Popen(
                ["time", "-f", "%M", "-o", peak, *words], stdout=out, stderr=err, env=environment
            )
            _, status, usage = os.wait4(child.pid, 0)
            wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            sys.exit(f"bench: '{command}' failed: {errors.read_text().strip()}")
        text = output.read_text() if keep_output else ""
        return Cost(wall, usage.ru_utime + usage.ru_stime, int(peak.read_text()) / 1000, text)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|---|" + "--:|" * (len(headings) - 1))


def row(*cells: str | int | float) -> None:
    texts = (figure(cell) if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(texts), "|", flush=True)


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"
