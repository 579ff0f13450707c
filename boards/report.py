"""Reads nextpnr's report on a routed design: checks its clock, or prints its size or its speed."""

import argparse
import json
import math
import subprocess
import sys
from pathlib import Path
from typing import Any

RESOURCES = {
    "ICESTORM_LC": "logic cells",
    "ICESTORM_RAM": "block RAMs",
    "TRELLIS_COMB": "LUTs",
    "TRELLIS_FF": "flip-flops",
    "DP16KD": "block RAMs",
}


def check(route: dict[str, Any], arguments: argparse.Namespace) -> None:
    """The UART divisor comes from the stated clock, so the PLL must give just that."""
    for clock in route["fmax"].values():
        # nextpnr derives the constraint from the PLL's dividers, with the VCO's period in whole ps.
        if not math.isclose(clock["constraint"], arguments.clock_mhz, rel_tol=2e-3):
            sys.exit(
                f"the PLL cannot make {arguments.clock_mhz:g} MHz; "
                f"the nearest CLOCK_MHZ is {clock['constraint']:.4g}"
            )


def print_row(name: str, value: str) -> None:
    print(f"  {name:<22}{value}")


def resources(route: dict[str, Any], arguments: argparse.Namespace) -> None:
    (clock,) = route["fmax"].values()
    print(f"{arguments.board}, N={arguments.n}, from timing analysis and simulation:")
    for cell, name in RESOURCES.items():
        if use := route["utilization"].get(cell):
            print_row(name, f"{use['used']} of {use['available']}")
    print_row("largest N", str(arguments.width))
    print_row("engines", str(arguments.engines))
    print_row("clock", f"{arguments.clock_mhz:g} MHz (limit {clock['achieved']:.1f})")


def speed(route: dict[str, Any], arguments: argparse.Namespace) -> None:
    sample = json.loads(arguments.sample.read_text())
    clocks = sample["clocks_per_solution"]
    options = {
        "n": arguments.n,
        "width": arguments.width,
        "prefixes": 6,
        "engines": arguments.engines,
        "clock-mhz": arguments.clock_mhz,
        "clocks-per-solution": clocks,
        "bridge": arguments.bridge,
    }
    command = [arguments.model, *(f"--{name}={value}" for name, value in options.items())]
    model = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    rate = arguments.engines * arguments.clock_mhz * 1e6 / clocks * model["utilisation"]

    resources(route, arguments)
    error = sample["standard_error"]
    print_row("clocks per solution", f"{clocks:.2f} +- {error:.2f} ({sample['samples']} samples)")
    print_row("engines busy", f"{model['utilisation']:.1%}")
    print_row("solutions per second", f"{rate:.3g}")
    print_row("whole count", f"{model['seconds']:.3g} s")
    figures = {
        "board": arguments.board,
        "n": arguments.n,
        "engines": arguments.engines,
        "clock_mhz": arguments.clock_mhz,
        "clocks_per_solution": clocks,
        "clocks_per_solution_error": error,
        "utilisation": model["utilisation"],
        "solutions_per_second": round(rate),
    }
    print(json.dumps(figures))


def main() -> None:
    actions = {action.__name__: action for action in (check, resources, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=actions)
    parser.add_argument("--route", type=Path, required=True)
    parser.add_argument("--board", required=True)
    parser.add_argument("--n", type=int, required=True)
    parser.add_argument("--width", type=int, required=True)
    parser.add_argument("--engines", type=int, required=True)
    parser.add_argument("--clock-mhz", type=float, required=True)
    parser.add_argument("--sample", type=Path, help="for speed: the output of engine_sample")
    parser.add_argument("--model", type=Path, help="for speed: nqmodel")
    parser.add_argument("--bridge", help="for speed: ft231x or ft2232h")
    arguments = parser.parse_args()
    actions[arguments.action](json.loads(arguments.route.read_text()), arguments)


if __name__ == "__main__":
    main()
