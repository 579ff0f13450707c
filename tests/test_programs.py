"""Runs each compiled test program: the C tests under ASan and UBSan, and the RTL benches."""

import subprocess

import pytest
from support import BUILD, ROOT

PROGRAMS = sorted((BUILD / "tests").glob("*_test"))


def test_every_c_test_was_built():
    sources = {source.stem for source in (ROOT / "tests/unit").glob("*_test.c")}
    assert sources <= {program.name for program in PROGRAMS}


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.name)
def test_program(program, tmp_path):
    result = subprocess.run([program], cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
