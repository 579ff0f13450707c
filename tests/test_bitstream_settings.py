"""What `make bitstream` decides before and after the tools run."""

import json
import subprocess
import sys

import pytest
from support import ROOT

# Not a glob: a board that a user adds may have other widths.
BOARDS = ["hx8k-breakout", "icebreaker", "ulx3s-12f", "ulx3s-85f"]


def settings(folder, *variables):
    flags = folder / "synthesis.flags"
    command = ["make", "-s", "-C", ROOT, f"OUT={folder}", *variables, flags]
    result = subprocess.run(command, capture_output=True, text=True)
    return result.stderr if result.returncode else flags.read_text()


@pytest.mark.parametrize("board", BOARDS)
def test_every_n_builds_one_of_the_boards_fits(board, tmp_path):
    for n, width in ((4, 20), (20, 20), (21, 23), (24, 27), (28, 32)):
        asked = settings(tmp_path, f"BOARD={board}", f"N={n}")
        assert asked.startswith(f"WIDTH={width} ")
        assert asked == settings(tmp_path, f"BOARD={board}", f"N={width}")
        assert asked == settings(tmp_path, f"BOARD={board}", f"WIDTH={width}")


@pytest.mark.parametrize("variable", ["N=33", "N=8x", "WIDTH=19", "ENGINES=0", "TO=rom"])
def test_a_bad_variable_is_named(variable, tmp_path):
    name, value = variable.split("=")
    message = settings(tmp_path, "BOARD=icebreaker", variable)
    assert f"*** {name} " in message and f"not '{value}'" in message


@pytest.mark.parametrize("stated, routed, is_same", [(132, 132.14, True), (45.2, 45.03, False)])
def test_the_pll_must_make_the_stated_clock(stated, routed, is_same, tmp_path):
    route = tmp_path / "route.json"
    route.write_text(json.dumps({"fmax": {"clock": {"constraint": routed}}}))
    options = f"--board=b --n=20 --width=20 --engines=1 --clock-mhz={stated}".split()
    command = [sys.executable, ROOT / "boards/report.py", "check", "--route", route, *options]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == (0 if is_same else 1)
    assert ("the PLL cannot make" in result.stderr) != is_same
