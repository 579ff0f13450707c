"""Gives a finished layout another clock or baud rate, with no new place-and-route.

Where a family keeps the clock's constants in LUTs (see rtl/ecp5/nq_constant.v), two such netlists
differ only in the parameters of those LUTs and of the PLL, which no delay depends on. The functions
here write those parameters into nextpnr's output.
"""

import json
import re
from collections.abc import Callable

from placer.fabrics import Cell, Cells


def is_tunable(cell: Cell) -> bool:
    if cell["type"] == "LUT4":
        return "keep" in cell["attributes"] and len(set(cell["parameters"]["INIT"])) == 1
    return cell["type"] in ("EHXPLLL", "rPLL")


def set_word(config: str, section: str, word: str, bits: str) -> str:
    pattern = rf"^({section}\n(?:.+\n)*?word: {re.escape(word)}) [01]+$"
    config, found = re.subn(pattern, rf"\1 {bits}", config, flags=re.MULTILINE)
    assert found == 1, f"{word} stands {found} times in {section}"
    return config


def retune_ecp5(config: str, cells: Cells, sites: dict[str, str]) -> str:
    for name, cell in cells.items():
        parameters = cell["parameters"]
        if cell["type"] == "LUT4":
            x, y, lut = sites[name].split("/")
            tile = rf"\.tile R{y[1:]}C{x[1:]}:PLC2"
            config = set_word(config, tile, f"{lut}.INIT", parameters["INIT"])
            continue
        for word, value in parameters.items():
            if word.endswith(("_DIV", "_CPHASE")):
                bits = f"{int(value, 2) - word.endswith('_DIV'):07b}"
                config = set_word(config, r"\.tile_group .*:PLL.*", word, bits)
    return config


def retune_gowin(routed: str, cells: Cells, _: dict[str, str]) -> str:
    design = json.loads(routed)
    (module,) = design["modules"].values()
    for name, cell in cells.items():
        module["cells"][name]["parameters"] |= cell["parameters"]
    return json.dumps(design)


RETUNERS: dict[str, Callable[[str, Cells, dict[str, str]], str]] = {
    "ecp5": retune_ecp5,
    "gowin": retune_gowin,
}
