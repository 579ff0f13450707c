"""What the placer must know of each chip family: which cells go together, and what wires cost."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

Cell = dict[str, Any]
Cells = dict[str, Cell]
Users = dict[int | None, str]  # by net
Point = tuple[int, int]

FIXED, LUT, FLIP_FLOP, RAM = 0, 1, 2, 4  # as in problem.h
TILE_SLOTS = 8


@dataclass
class Block:
    """The cells that share a slot, each with the name of its place there. See problem.h."""

    kind: int
    places: dict[str, str] = field(default_factory=dict)
    alignment: int = 1
    pair_control: object = None
    tile_control: object = None
    inputs: int = 0
    control_inputs: int = 0


Chain = list[Block]  # blocks in neighbouring slots


def net(cell: Cell, port: str) -> int | None:
    return next(iter(cell["connections"].get(port, [])), None)


def is_set(cell: Cell, parameter: str) -> bool:
    return str(cell["parameters"].get(parameter, "")).strip().endswith("1")


def users(cells: Cells, port: str) -> Users:
    return {net(cell, port): name for name, cell in cells.items() if net(cell, port)}


def runs(cells: Cells, names: list[str], carry: str, takers: Users) -> list[list[str]]:
    """Strings the cells together along their carries."""
    following = {n: takers[c] for n in names if (c := net(cells[n], carry)) in takers}
    followers = set(following.values())
    found = [[name] for name in names if name not in followers]
    for run in found:
        while run[-1] in following:
            run.append(following[run[-1]])
    return found


def ecp5_chains(cells: Cells) -> list[Chain]:
    fed_by_lut = users(cells, "DI")

    def with_flip_flop(block: Block, name: str) -> Block:
        block.kind |= FLIP_FLOP
        block.places[name] = "SLICE{slice}.FF{half}"
        modes = cells[name]["parameters"]
        block.pair_control = (net(cells[name], "CE"), modes["CEMUX"], modes["GSR"])
        block.tile_control = (net(cells[name], "LSR"), modes["LSRMUX"])
        return block

    def lut(name: str) -> Block:
        block = Block(LUT, {name: "SLICE{slice}.K{half}"}, alignment=0)
        flip_flop = fed_by_lut.get(net(cells[name], "F"))
        return with_flip_flop(block, flip_flop) if flip_flop else block

    chains, luts = [], []
    for name, cell in cells.items():
        if cell["type"] == "TRELLIS_RAMW":
            parts = [f"$DPRAM_COMB{i}" for i in range(4)] + ["$RAMW_BLOCK0", "$RAMW_BLOCK1"]
            chain = [lut(name.removesuffix("$RAMW_SLICE") + part) for part in parts]
            chain[0].alignment = TILE_SLOTS
            chain[4].places[name] = "SLICE{slice}.RAMW"
            chains.append(chain)
        elif cell["type"] == "TRELLIS_FF" and not net(cell, "DI"):
            chains.append([with_flip_flop(Block(FLIP_FLOP), name)])
        elif cell["type"] == "DP16KD":
            chains.append([Block(RAM, {name: "EBR{ram}"})])
        elif cell["type"] == "TRELLIS_COMB" and not re.search(r"\$(DPRAM|RAMW)_\w+$", name):
            luts.append(name)
    for run in runs(cells, luts, "FCO", users(cells, "FCI")):
        chains.append([lut(name) for name in run])
        chains[-1][0].alignment = min(len(run), 2)
    return chains


def ice40_chains(cells: Cells) -> list[Chain]:
    def logic(name: str) -> Block:
        cell = cells[name]
        block = Block(LUT | FLIP_FLOP, {name: "lc{slot}"}, alignment=0)
        block.inputs = sum(bool(net(cell, f"I{i}")) for i in range(4))
        if is_set(cell, "DFF_ENABLE"):
            block.tile_control = controls = (net(cell, "CEN"), net(cell, "SR"))
            block.control_inputs = sum(map(bool, controls))
        return block

    chains = [[Block(RAM, {n: "ram"})] for n, c in cells.items() if c["type"] == "ICESTORM_RAM"]
    names = [name for name, cell in cells.items() if cell["type"] == "ICESTORM_LC"]
    for run in runs(cells, names, "COUT", users(cells, "I3") | users(cells, "CIN")):
        chains.append([logic(name) for name in run])
        chains[-1][0].alignment = TILE_SLOTS if is_set(cells[run[0]], "CARRY_ENABLE") else 1
    return chains


def ecp5_steps(x: int, y: int) -> float:
    straight = math.sqrt(x + y) if x + y < 7 else 1.45 + (x + y) / 6
    return straight + min(x, y, 6) / 6


def ice40_steps(x: int, y: int) -> float:
    return 0 if max(x, y) < 2 else math.ceil(x / 4) + math.ceil(y / 4)


@dataclass
class Fabric:
    chains: Callable[[Cells], list[Chain]]
    steps: Callable[[int, int], float]  # of a wire that spans so many columns and rows
    fanout_ps: int  # what a wire loses each time that its loads double
    pin_ps: dict[str, int]  # what it loses on the way to these ports
    slot_ps: dict[str, list[int]]  # and by the slot that it starts from, if it has such a port
    # A LUT has only one quickest pin. What its latest inputs lose if it has 1, 2, 3 or 4 of them:
    rival_ps: list[int]
    carry_ps: dict[tuple[str, str | None], int]  # by input and output, in place of the packer's
    carries_run_up: bool


# All these delays are fitted to the quicker wires of routed designs.
FABRICS = {
    "ecp5": Fabric(
        ecp5_chains,
        steps=ecp5_steps,
        fanout_ps=40,
        pin_ps={"A0": 250, "B0": 250, "A1": 250, "B1": 250, "CE": -150, "LSR": -200, "WRE": -500}
        | dict.fromkeys(["CEA", "CEB", "OCEA", "OCEB"], -350),
        slot_ps={
            "F": [-100, 170, -100, 200, 0, -170, 0, 170],
            "Q": [-100, 150, -100, 150, 0, 130, 0, 130],
        },
        rival_ps=[0, 80, 200, 300],
        # nextpnr times both halves of a slice as the slower one, once it has read a packed design.
        # Nor can its router move a sum's inputs to a LUT's quicker pins.
        carry_ps={("FCI", "FCO"): 71, ("FCI", "F"): 443, ("A", "FCO"): 650, ("B", "FCO"): 650},
        carries_run_up=False,
    ),
    "ice40": Fabric(
        ice40_chains,
        steps=ice40_steps,
        fanout_ps=0,
        pin_ps={"CEN": 350, "SR": 200, "RCLKE": 600, "WCLKE": 600, "RE": 450, "WE": 450},
        slot_ps={
            "CEN": [600, 500, 0, 0, 700, 500, 600, 500],
            "SR": [400, 800, 800, 800, 0, 0, 600, 800],
        },
        rival_ps=[0, 0, 0, 0],
        carry_ps={},
        carries_run_up=True,
    ),
}
