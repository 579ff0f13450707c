"""Turns a packed netlist and nextpnr's delays of its cells into the placer's wires and arcs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import log2

from placer.fabrics import Cells, Fabric

Pin = tuple[str, str]  # a cell and a port
Row = list[int]

CLOCK = re.compile(r"[RW]?CLK[ABIO]?|WCK")
DELAY = re.compile(r"IOPATH (\w+) (\w+) \(\d+:\d+:(\d+)")
SETUP = re.compile(r"SETUPHOLD \(posedge (\w+)\) \(\w+ \w+\) \(\d+:\d+:(\d+)")
START, END, NO_WIRE = -1, -2, -1


def cell_arcs(sdf: str) -> Iterator[tuple[str, str, str | None, int]]:
    """Yields a cell, an input, the output that it reaches or None for a register, and the delay."""
    for text in sdf.replace("\\", "").split("(INSTANCE ")[2:]:
        name = text[: text.index(")\n")]
        yield from ((name, i, o, int(ps)) for i, o, ps in DELAY.findall(text))
        yield from ((name, i, None, int(ps)) for i, ps in SETUP.findall(text))


class Paths:
    """`blocks` gives the number of each cell's block, and `chains` that of each block's chain."""

    def __init__(
        self, cells: Cells, blocks: dict[str, int], chains: list[int], fabric: Fabric
    ) -> None:
        self.fabric = fabric
        kinds = {port: kind for kind, port in enumerate(fabric.slot_ps, 1)}
        self.nets: dict[Pin, int] = {}
        drivers: dict[int, Pin] = {}
        self.loads: dict[int, list[Pin]] = defaultdict(list)
        for name in blocks:
            for port, bits in cells[name]["connections"].items():
                if bits and not CLOCK.fullmatch(port):
                    self.nets[name, port] = bits[0]
                    if cells[name]["port_directions"][port] == "output":
                        drivers[bits[0]] = (name, port)
                    else:
                        self.loads[bits[0]].append((name, port))

        self.first_loads = {net: blocks[loads[0][0]] for net, loads in self.loads.items()}
        self.wires: list[Row] = []
        self.wire_to: dict[Pin, int] = {}
        numbers: dict[tuple[int, int, int], int] = {}
        for net, (driver, port) in drivers.items():
            if driver.startswith("$PACKER_"):  # a constant
                continue
            for load in self.loads[net]:
                ends = (blocks[driver], blocks[load[0]])
                is_dedicated = re.fullmatch("FCO|COUT|WA?DO.", port) or load[1] == "DI"
                if is_dedicated and chains[ends[0]] == chains[ends[1]]:
                    continue
                kind = kinds.get(port) or kinds.get(load[1], 0)
                self.wire_to[load] = numbers.setdefault((*ends, kind), len(self.wires))
                if self.wire_to[load] == len(self.wires):
                    self.wires.append([*ends, 0, kind])
                # The loads of a net share much of its wire.
                self.wires[self.wire_to[load]][2] += round(1000 * len(self.loads[net]) ** -0.5)

    def arcs(self, sdf: str) -> tuple[int, list[Row]]:
        """Returns the number of signals too."""
        into: dict[int, list[Row]] = defaultdict(list)
        for name, port, output, delay in cell_arcs(sdf):
            start = START if CLOCK.fullmatch(port) else self.nets.get((name, port))
            end = self.nets.get((name, output)) if output else END
            if start and end:
                delay = self.fabric.carry_ps.get((port, output), delay)
                wire = self.wire_to.get((name, port), NO_WIRE)
                if wire != NO_WIRE:
                    delay += round(self.fabric.fanout_ps * log2(len(self.loads[start])))
                into[end].append([start, wire, delay + self.fabric.pin_ps.get(port, 0)])

        # Depth first, which keeps an engine's signals together in the placer's cache.
        number, level = {START: 0}, {START: 0}

        def visit(signal: int) -> None:
            if signal not in number:
                for start, _, _ in into[signal]:
                    visit(start)
                number[signal] = len(number)
                level[signal] = 1 + max((level[arc[0]] for arc in into[signal]), default=0)
                latest = [arc for arc in into[signal] if level[arc[0]] == level[signal] - 1]
                for arc in latest if signal != END else []:
                    arc[2] += self.fabric.rival_ps[min(len(latest), 4) - 1]

        into[END].sort(key=lambda arc: self.first_loads[arc[0]])
        visit(END)
        arcs = [
            [number[start], i, *rest] for end, i in number.items() for start, *rest in into[end]
        ]
        return len(number), arcs
