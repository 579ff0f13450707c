"""Gives every cell of a packed netlist its place on the chip, by way of main.c."""

import re
import subprocess
from array import array
from collections.abc import Iterable
from itertools import chain as joined
from pathlib import Path

from settings import assignments

from placer.fabrics import FABRICS, FIXED, RAM, TILE_SLOTS, Block, Cells, Chain, Point
from placer.paths import Paths

MAX_DISTANCE, STRIDE, NO_ROOM_STATUS = 128, 257, 3  # as in the C


def numbers(ranges: str) -> list[int]:
    spans = ([int(end) for end in span.split("-")] for span in ranges.split(","))
    return [number for span in spans for number in range(span[0], span[-1] + 1)]


def tour(points: list[Point], bands: int) -> list[int]:
    """Goes through the points along the first band of rows, back along the second, and so on."""
    rows = sorted({y for _, y in points})
    band = {y: i * bands // len(rows) for i, y in enumerate(rows)}
    keys = [(band[y], -x if band[y] % 2 else x, y) for x, y in points]
    return sorted(range(len(points)), key=keys.__getitem__)


def packed(points: list[Point]) -> list[int]:
    return [x * STRIDE + y for x, y in points]


def engine_of(chain: Chain) -> int:
    """What is outside the engines comes before the first."""
    slots = (re.search(r"\bslot\[(\d+)\]", name) for block in chain for name in block.places)
    return next((int(slot[1]) for slot in slots if slot), -1)


def kinship(chain: Chain) -> tuple[int, str, str]:
    """Flip-flops that may share a tile are first placed one after another."""
    return engine_of(chain), repr(chain[0].pair_control), repr(chain[0].tile_control)


class Chip:
    """Points are turned so that carry chains run along the rows."""

    def __init__(self, family: str, sites: Path) -> None:
        self.fabric = FABRICS[family]
        self.sites = assignments(re.sub("#.*", "", sites.read_text()))
        self.tiles, self.rams = self.grid("LOGIC"), self.grid("RAM")
        self.bands = len({y for _, y in self.rams})

    def turned(self, x: int, y: int) -> Point:
        return (y, x) if self.fabric.carries_run_up else (x, y)

    def grid(self, kind: str) -> list[Point]:
        columns, rows = (numbers(self.sites[f"{kind}_{axis}"]) for axis in "XY")
        return sorted((self.turned(x, y) for x in columns for y in rows), key=lambda p: p[::-1])

    def delays(self) -> list[int]:
        """In the order of span() in problem.h."""
        near, step = int(self.sites["NEAR_PS"]), int(self.sites["STEP_PS"])
        points = MAX_DISTANCE * STRIDE
        spans = (divmod(span + MAX_DISTANCE, STRIDE) for span in range(-points, points))
        return [
            round(near + step * self.fabric.steps(abs(x), abs(y - MAX_DISTANCE))) for x, y in spans
        ]

    def site(self, block: Block, slot: int, place: str) -> str:
        tile, z = divmod(slot, TILE_SLOTS)
        x, y = self.turned(*self.rams[slot] if block.kind == RAM else self.tiles[tile])
        return f"X{x}/Y{y}/" + place.format(slot=z, slice="ABCD"[z // 2], half=z % 2, ram=z % 4)


def homes(chip: Chip, chains: list[Chain]) -> list[int]:
    """Each engine starts with its share of the tour of the tiles, and of that of the RAMs."""
    blocks = [(engine_of(chain), block) for chain in chains for block in chain]
    ram_tour, rams = tour(chip.rams, chip.bands), sum(block.kind == RAM for _, block in blocks)
    found, rams_before = [], 0
    firsts: dict[int, int] = {}
    for index, (engine, block) in enumerate(blocks):
        if block.kind == RAM:
            found.append(ram_tour[rams_before * len(ram_tour) // rams])
            rams_before += 1
        else:
            found.append(firsts.setdefault(engine, index) * len(chip.tiles) // len(blocks))
    return found


def place(chip: Chip, cells: Cells, sdf: str, command: list[str], log: Path) -> bool:
    """Sets the cells' BEL attributes. Returns False if they do not fit."""
    pinned = {name: c["attributes"]["BEL"] for name, c in cells.items() if "BEL" in c["attributes"]}
    chains = chip.fabric.chains({name: c for name, c in cells.items() if name not in pinned})
    chains.sort(key=kinship)
    # The link is wired to the first and the last engine, which are close only on two bands.
    if chip.bands > 2:
        middle = (engine_of(chains[-1]) + 1) // 2
        chains.sort(key=lambda chain: engine_of(chain) if engine_of(chain) >= 0 else middle - 0.5)
    if sum(chain[0].kind == RAM for chain in chains) > len(chip.rams):
        return False
    starts = homes(chip, chains) + list(range(len(pinned)))
    fixed = [chip.turned(*map(int, re.findall(r"\d+", site)[:2])) for site in pinned.values()]
    # A tile with a cell of nextpnr's own is left to it.
    chip.tiles = [tile for tile in chip.tiles if tile not in fixed]
    chains += [[Block(FIXED, {name: ""})] for name in pinned]

    blocks = list(joined(*chains))
    block_of = {name: index for index, block in enumerate(blocks) for name in block.places}
    chain_of = [index for index, chain in enumerate(chains) for _ in chain]
    paths = Paths(cells, block_of, chain_of, chip.fabric)
    signals, arcs = paths.arcs(sdf)
    controls: dict[object, int] = {None: 0}

    def row(block: Block, home: int) -> list[int]:
        pair = controls.setdefault(block.pair_control, len(controls))
        tile = controls.setdefault(block.tile_control, len(controls))
        return [block.kind, block.alignment, pair, tile, block.inputs, block.control_inputs, home]

    lists: list[Iterable[int]] = [
        [signals],
        packed(chip.tiles),
        tour(chip.tiles, chip.bands),
        packed(chip.rams),
        packed(fixed),
        chip.delays(),
        joined([0] * TILE_SLOTS, *chip.fabric.slot_ps.values()),
        joined(*map(row, blocks, starts)),
        joined(*paths.wires),
        joined(*arcs),
    ]
    problem = b"".join(array("i", [len(ints), *ints]).tobytes() for ints in map(list, lists))
    with log.open("w") as progress:
        result = subprocess.run(command, input=problem, stdout=subprocess.PIPE, stderr=progress)
    if result.returncode == NO_ROOM_STATUS:
        return False
    result.check_returncode()
    for block, slot in zip(blocks, map(int, result.stdout.split()), strict=True):
        for name, where in block.places.items():
            if block.kind != FIXED:
                cells[name]["attributes"]["BEL"] = chip.site(block, slot, where)
    return True
