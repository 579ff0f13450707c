"""What `make bitstream` decides around the tools. tests/netlist/with_the_tools.py runs them."""

import functools
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

sys.path.insert(0, str(ROOT / "boards"))
from clocks import Clocks
from search import Search
from settings import Refusal, assignments
from toolchain import Layout, Netlist, NoRoom

# Not a glob: a board that a user adds may have other widths.
BOARDS = ["hx8k-breakout", "icebreaker", "ulx3s-12f", "ulx3s-85f", "colorlight-i9", "tangnano20k"]
clocks_of = functools.cache(Clocks)


def ulx3s_clocks():
    return clocks_of("ecp5", 25, "ft231x", 3000000)


def make_settings(folder, *variables):
    command = ["make", "-s", "-C", ROOT, f"OUT={folder}", *variables, folder / "settings"]
    return subprocess.run(command, capture_output=True, text=True)


def settings(folder, *variables):
    result = make_settings(folder, *variables)
    assert result.returncode == 0, result.stderr
    return assignments((folder / "settings").read_text())


def test_n_is_rounded_up_to_a_fit(tmp_path):
    for n, width in ((4, "20"), (20, "20"), (21, "23"), (28, "32")):
        asked = settings(tmp_path, "BOARD=icebreaker", "DESIGN=prefix", f"N={n}")
        assert asked["WIDTH"] == width
        assert asked == settings(tmp_path, "BOARD=icebreaker", "DESIGN=prefix", f"WIDTH={width}")


def test_without_a_fit_the_engines_and_the_clock_are_searched_for(tmp_path):
    found = settings(tmp_path, "BOARD=icebreaker", "DESIGN=prefix", "prefix_FITS=", "N=22")
    assert (found["WIDTH"], found["ENGINES"], found["CLOCK_MHZ"]) == ("22", "auto", "auto")


def test_variables_reach_the_design(tmp_path):
    variables = ["BOARD=hx8k-breakout", "DESIGN=prefix", "BAUD=115200", "LOOKAHEAD=4"]
    parameters = settings(tmp_path, *variables)["PARAMETERS"].split()
    assert {"BAUD=115200", "LOOKAHEAD=4", "FLOP_MASK_BITS=4", "STACK_BITS=8"} <= set(parameters)
    assert "FLOP_MASK_BITS" not in settings(tmp_path, *variables, "N=8", "WIDTH=8")["PARAMETERS"]


@pytest.mark.parametrize(
    "variable",
    [
        "N=33",
        "N=8x",
        "WIDTH=19",
        "ENGINES=0",
        "TO=rom",
        "DESIGN=join",
        "BAUD=3M",
        "CLOCK_MHZ=9,5",
        "SWEEPS=0",
    ],
)
def test_a_bad_variable_is_named(variable, tmp_path):
    name, value = variable.split("=")
    message = make_settings(tmp_path, "BOARD=icebreaker", variable).stderr
    assert f"*** {name} " in message and f"not '{value}'" in message


@pytest.mark.parametrize("board", BOARDS)
def test_every_fit_has_a_clock_that_its_board_can_make(board, tmp_path):
    found = settings(tmp_path, f"BOARD={board}")
    oscillator, baud = float(found["OSCILLATOR_MHZ"]), int(found["BAUD"])
    clocks = clocks_of(found["FAMILY"], oscillator, found["BRIDGE"], baud)
    words = (ROOT / "boards" / board / "board.mk").read_text().split()
    for clock in (word.split(":")[2] for word in words if word.count(":") >= 3):
        assert clock == "auto" or clocks.named(float(clock)) in clocks.usable


@pytest.mark.parametrize("mhz", [135, 140, 145, 150])
def test_the_ulx3s_phase_detector_runs_at_the_oscillators_rate(mhz):
    pll = ulx3s_clocks().dividers[mhz * 1000]
    assert pll["CLKI_DIV"] == 1 and 25 * pll["CLKOS_DIV"] == mhz * pll["CLKOP_DIV"]


@pytest.mark.parametrize(
    "dividers, fault",
    [
        ((5, 27, 4), "phase detector would run at 5 MHz"),  # ecppll's choice for 135 MHz
        ((1, 6, 6), "VCO would run at 900 MHz"),
        ((1, 6, 4), "makes 150 MHz, not 135"),
    ],
)
def test_a_pll_outside_its_limits_is_refused(dividers, fault):
    cell = dict(zip(("CLKI_DIV", "CLKFB_DIV", "CLKOP_DIV"), dividers, strict=True))
    with pytest.raises(Refusal, match=fault):
        ulx3s_clocks().check(cell | {"FEEDBK_PATH": "CLKOP"}, 135000)


def test_the_ice40_dividers_are_those_of_icepll():
    clocks = clocks_of("ice40", 12, "ft2232h", 3000000)
    assert clocks.dividers[60000] == {"DIVR": 0, "DIVF": 79, "DIVQ": 4, "FILTER_RANGE": 1}


@pytest.mark.parametrize(
    "board, mhz, message",
    [
        (("ice40", 12, "ft2232h", 3000000), 45.2, "cannot make 45.2 MHz.*CLOCK_MHZ=45 or .*=45.75"),
        (("ice40", 12, "ft2232h", 3000000), 25.5, "cannot give 3000000 baud.*BAUD=2000000"),
        (("ice40", 8, "ft2232h", 3000000), 48, "oscillator of 10 to 133 MHz, not 8"),
        (("ice40", 12, "ft231x", 4000000), 48, "cannot make 4000000 baud.*BAUD=3000000"),
    ],
)
def test_an_impossible_clock_is_named_with_values_that_work(board, mhz, message):
    with pytest.raises(Refusal, match=f"(?s){message}"):
        clocks_of(*board).named(mhz)


class Chip:
    """Stands in for the tools: 40 block RAMs, and a limit in MHz for each seed."""

    def __init__(self, limits, placeable=99):
        self.limits, self.placeable, self.routed = limits, placeable, set()

    def synthesise(self, width, engines, khz):
        self.rams = engines * width // 5
        return Netlist({"ENGINES": engines, "CLOCK_KHZ": khz}, {}, "")

    def usage(self):
        return {"DP16KD": {"used": self.rams, "available": 40}}

    def lay_out(self, netlist, seed):
        if self.rams > 40 or netlist.parameters["ENGINES"] > self.placeable:
            raise NoRoom()
        self.routed.add(seed)
        return Layout(Path(), seed, self.limits[seed - 1], self.usage())


def search(chip, **variables):
    defaults = {"WIDTH": "20", "ENGINES": "4", "CLOCK_MHZ": "150", "FASTEST_MHZ": "190"}
    chosen = defaults | {"SEED": "1", "SEEDS": "3", "SITES": ""} | variables
    netlist, layout = Search(chosen, ulx3s_clocks(), chip).fit()
    return netlist.parameters["ENGINES"], netlist.parameters["CLOCK_KHZ"] / 1000, layout.seed


@pytest.mark.parametrize(
    "limits, mhz, seed, tried",
    [
        ([151, 160], 150, 1, {1}),
        ([149, 151, 160], 150, 2, {1, 2}),
        ([140, 145.2, 139, 160], 145, 2, {1, 2, 3}),
        ([100.1, 160], 100, 1, {1}),
    ],
)
def test_a_miss_tries_other_seeds_and_then_a_lower_clock(limits, mhz, seed, tried):
    chip = Chip(limits)
    assert search(chip) == (4, mhz, seed) and chip.routed == tried


def test_an_auto_clock_is_that_of_the_first_layout():
    chip = Chip([175.5, 190])
    assert search(chip, CLOCK_MHZ="auto") == (4, 175, 1) and chip.routed == {1}


def test_auto_finds_the_engines_that_fit_and_can_be_placed():
    assert search(Chip([160]), ENGINES="auto")[0] == 10
    assert search(Chip([160], placeable=8), ENGINES="auto")[0] == 8


def test_auto_fills_a_chip_further_with_our_own_placer():
    chip = Chip([160])
    chip.usage = lambda: {"TRELLIS_COMB": {"used": chip.rams, "available": 40}}
    assert [search(chip, ENGINES="auto", SITES=sites)[0] for sites in ("", "file")] == [8, 9]


def test_a_design_that_cannot_fit_is_named_with_values_that_would():
    with pytest.raises(Refusal, match="(?s)11 engines .* block RAMs run out.*ENGINES=10"):
        search(Chip([160]), ENGINES="11")
    with pytest.raises(
        Refusal, match="(?s)width 300 does not fit: it needs 60 block RAMs.*WIDTH=204"
    ):
        search(Chip([160]), ENGINES="auto", WIDTH="300")
