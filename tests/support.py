"""What the tests share: paths, a way to run nqhost, and the published counts."""

import csv
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("NQ_BUILD", ROOT / "build"))
NQHOST = BUILD / "nqhost"

with open(ROOT / "tests/published.tsv") as table:
    ROWS = csv.DictReader((line for line in table if line[0] != "#"), delimiter="\t")
    PUBLISHED = {(row["kind"], int(row["n"])): int(row["value"]) for row in ROWS}


def nqhost(*arguments, timeout=120, **options):
    command = [NQHOST, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=timeout, **options)


def count(*arguments, **options):
    result = nqhost(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return int(result.stdout)
