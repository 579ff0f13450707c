"""Runs Yosys and nextpnr for one board, and keeps every layout that nextpnr has made."""

import hashlib
import json
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from clocks import Clocks
from placer.fabrics import Cells
from placer.placement import Chip, place
from retune import RETUNERS, is_tunable
from settings import Refusal, Settings, assignments

# nextpnr's words for a chip that is too full.
NO_ROOM = re.compile(r"Unable to (find|place)|Failed to (expand|route)|failed to place")
WRONG_PLL = re.compile(r"PAD PLL|not connected to any PLL")
# For each kind of cell: how many the design uses, and how many the chip has.
Usage = dict[str, dict[str, int]]


class NoRoom(Refusal):
    pass


@dataclass
class Netlist:
    parameters: Settings  # of nq_top
    tunable: Cells
    digest: str  # of all that a layout depends on, but the seed


@dataclass
class Layout:
    folder: Path
    seed: int
    limit_mhz: float  # the highest clock, less the family's margin
    usage: Usage


def decoded(parameters: dict[str, str]) -> dict[str, Any]:
    """Yosys writes a number as a string of bits."""
    return {k: int(v, 2) if re.fullmatch("[01]+", v) else v for k, v in parameters.items()}


def chparam(module: str, parameters: dict[str, Any]) -> str:
    return f"chparam {' '.join(f'-set {k} {v}' for k, v in parameters.items())} {module}"


class Toolchain:
    def __init__(self, settings: Settings, clocks: Clocks) -> None:
        self.settings, self.clocks = settings, clocks
        self.out = Path(settings["OUT"])
        self.netlist_file = self.out / "netlist.json"
        self.flags = shlex.split("{CHIP} {PIN_FLAGS} {PLACE_FLAGS}".format_map(settings))
        self.retuner = RETUNERS.get(settings["FAMILY"])

    def run(self, tool: str, log: Path, *arguments: object) -> None:
        command = [*shlex.split(self.settings[tool]), "-q", "-l", log, *arguments]
        result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
        if result.returncode:
            lines = result.stderr.splitlines()
            cause = "\n".join([line for line in lines if "ERROR" in line] or lines[-10:])
            failure = NoRoom if NO_ROOM.search(cause) else Refusal
            hint = f"its log is {log}"
            if WRONG_PLL.search(cause):
                hint = "set PLL_PARAMETERS := PAD=1 if, and only if, the clock is on the PLL's pin"
            raise failure(f"{Path(str(command[0])).name} failed: {cause}", hint)

    def synthesise(self, width: int, engines: int, khz: int) -> Netlist:
        """Replaces the netlist on which the other methods work."""
        settings, synthesis = self.settings, f"{self.settings['SYNTHESIS']} -top board -run"
        chosen = {"WIDTH": width, "ENGINES": engines, "CLOCK_KHZ": khz}
        parameters = assignments(settings["PARAMETERS"]) | {k: str(v) for k, v in chosen.items()}
        script = [
            f"read_verilog {settings['RTL_INCLUDES']} {settings['BOARD_SOURCES']}",
            chparam("nq_top", parameters),
            chparam("pll", self.clocks.dividers[khz] | assignments(settings["PLL_PARAMETERS"])),
            f"{synthesis} begin:begin",
            # An engine and its station are synthesised once and then copied.
            f"setattr -mod -set keep_hierarchy 1 {settings['REPEATED_MODULES']}",
            f"{synthesis} :map_ram",
            # A short sum is smaller and faster in LUTs than in a carry chain.
            "techmap t:$alu r:Y_WIDTH<=6 %i",
            settings["MAP_RAMS"],
            f"{synthesis} map_ram:map_ffs",
            settings["FLIP_FLOPS"],
            f"{synthesis} map_ffs:",
            "setattr -mod -unset keep_hierarchy; flatten; opt_clean -purge",
            "attrmap -remove src -remove hdlname",
            f"write_json {self.netlist_file}",
        ]
        self.run("YOSYS", self.out / "synthesis.log", "-p", "; ".join(filter(None, script)))

        board = json.loads(self.netlist_file.read_text())["modules"]["board"]
        cells = board["cells"]
        for cell in cells.values():
            if cell["type"] in self.clocks.pll.cells:
                self.clocks.check(decoded(cell["parameters"]), khz)
        tunable = {name: cell for name, cell in cells.items() if self.retuner and is_tunable(cell)}
        return Netlist(parameters, tunable, self.digest(board, tunable))

    def digest(self, board: dict[str, Any], tunable: Cells) -> str:
        chosen = [self.settings[name] for name in ("NEXTPNR", "SWEEPS", "FASTEST_MHZ")]
        digest = hashlib.sha256(repr([chosen, self.flags, board["ports"]]).encode())
        for file in self.settings["LAYOUT_INPUTS"].split():
            digest.update(Path(file).read_bytes())
        for name, cell in board["cells"].items():
            parameters = None if name in tunable else cell["parameters"]
            digest.update(repr([name, cell["type"], cell["connections"], parameters]).encode())
        return digest.hexdigest()[:16]

    def nextpnr(self, log: Path, design: Path, *arguments: object) -> dict[str, Any]:
        report = log.with_suffix(".json")
        self.run("NEXTPNR", log, *self.flags, "--json", design, "--report", report, *arguments)
        return dict(json.loads(report.read_text()))

    def usage(self) -> Usage:
        """Takes seconds, as nothing is placed."""
        report = self.nextpnr(self.out / "pack.log", self.netlist_file, "--pack-only")
        return dict(report["utilization"])

    def place(self, folder: Path, seed: int) -> Path:
        """Returns the packed design, with a site for each cell."""
        settings, packed, delays = self.settings, folder / "packed.json", folder / "cells.sdf"
        outputs = ["--pack-only", "--write", packed, "--sdf", delays]
        self.nextpnr(folder / "pack.log", self.netlist_file, *outputs)
        design = json.loads(packed.read_text())
        (module,) = design["modules"].values()
        chip = Chip(settings["FAMILY"], Path(settings["SITES"]))
        command = [settings["PLACER"], str(seed), settings["SWEEPS"]]
        if not place(chip, module["cells"], delays.read_text(), command, folder / "place.log"):
            raise NoRoom()
        delays.unlink()
        for stale in ("seed", "target_freq"):  # these would override the command line
            module["settings"].pop(stale, None)
        packed.write_text(json.dumps(design))
        return packed

    def lay_out(self, netlist: Netlist, seed: int) -> Layout:
        folder = self.out / "layouts" / f"{netlist.digest}-{seed}"
        summary = folder / "summary.json"
        if not summary.exists():
            folder.mkdir(parents=True, exist_ok=True)
            placed, routed = folder / "placed.json", folder / "routed"
            outputs = ["--write", placed]
            if flag := self.settings["ROUTED_FLAG"]:
                outputs += [flag, routed]
            target = ["--timing-allow-fail", "--freq", self.settings["FASTEST_MHZ"]]
            design = self.netlist_file
            if self.settings["SITES"]:
                design = self.place(folder, seed)
                target += ["--no-pack", "--tmg-ripup"]
            report = self.nextpnr(folder / "route.log", design, "--seed", seed, *target, *outputs)
            (module,) = json.loads(placed.read_text())["modules"].values()
            sites = {n: module["cells"][n]["attributes"]["NEXTPNR_BEL"] for n in netlist.tunable}
            if flag:
                placed.unlink()
            else:
                placed.rename(routed)
            fmax = min(clock["achieved"] for clock in report["fmax"].values())
            found = {"fmax": fmax, "usage": report["utilization"], "sites": sites}
            placed.write_text(json.dumps(found))
            placed.rename(summary)
        found = json.loads(summary.read_text())
        limit = found["fmax"] * (1 - float(self.settings["TIMING_MARGIN"]))
        return Layout(folder, seed, limit, found["usage"])

    def write_routed(self, netlist: Netlist, layout: Layout) -> None:
        """Writes the packer's input: the layout, with this netlist's clock."""
        routed = (layout.folder / "routed").read_text()
        if self.retuner:
            sites = json.loads((layout.folder / "summary.json").read_text())["sites"]
            routed = self.retuner(routed, netlist.tunable, sites)
        (self.out / "routed.txt").write_text(routed)
