"""Times nqhost as users run it, and prints Markdown tables."""

import argparse
import json
import re
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass

from features import features
from measure import Cost, figure, measure, row, table

INSTRUCTION_SETS = ["AVX-512", "AVX2", "portable"]

# The least lead over the fastest peer, by N.
PEER_TARGETS = {17: 3, 18: 3, 19: 3, 20: 5, 21: 5, 22: 5}

# Where a whole count takes minutes, a method is timed on one of this many shards.
SHARDS = {
    "colour": {21: 2, 22: 16, 23: 32, 24: 256},
    "join": {22: 64, 24: 2048},
}
LARGEST_PEER_N = 24

# The colour split's least lead over the join, by N. Past N=24 it is over the join's rate at 24.
COLOUR_TARGETS = {20: 2, 22: 6, 24: 20, 27: 140, 28: 200}


@dataclass(frozen=True)
class Peer:
    n: int
    parts: int
    command: str


def parse_peer(text: str) -> Peer:
    found = re.fullmatch(r"(\d+)(?:/([1-9]\d*))?=(.+)", text)
    if not found or not 1 <= int(found[1]) <= LARGEST_PEER_N:
        raise argparse.ArgumentTypeError(
            f"expected N[/PARTS]=COMMAND, with N up to {LARGEST_PEER_N}"
        )
    if found[2] and "PARTS" not in found[3]:
        raise argparse.ArgumentTypeError("the command needs the word PARTS in place of that number")
    return Peer(int(found[1]), int(found[2] or 1), found[3])


def count(n: int, options: str, simd: str = "", threads: int = 1) -> Cost:
    """nqhost itself fails on a count that differs from the published one."""
    return measure(f"NQ_SIMD={simd} nqhost --device cpu --threads {threads} --n {n} {options}")


def checked(command: str, n: int) -> Cost:
    """Runs another program, which must agree with nqhost."""
    cost = measure(command)
    if measure(f"nqhost --device cpu --n {n}").output.strip() not in re.findall(
        r"\d+", cost.output
    ):
        sys.exit(f"bench: '{command}' did not print the count for N={n}")
    return cost


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else 'MISSED'}"


def instruction_sets() -> list[str]:
    devices = measure("nqhost devices").output
    widest = next(index for index, name in enumerate(INSTRUCTION_SETS) if name in devices)
    return INSTRUCTION_SETS[widest:]


def yardstick() -> None:
    table("One thread", "CPU seconds", "Of the yardstick", "Target")
    plain = checked("yardstick", 16).cpu
    row("Yardstick, N=16", plain, 1.0, "")
    for method in ("colour", "prefix", "join"):
        for simd in instruction_sets():
            cpu = count(18, f"--method {method}", simd).cpu
            target = "" if simd == "portable" else verdict("at most 0.6", cpu <= 0.6 * plain)
            row(f"{method}, {simd}, N=18", cpu, cpu / plain, target)


def threads() -> None:
    table("Seconds", "One thread", "Two threads", "Speed-up", "Target")
    for method, n in (("colour", 20), ("prefix", 18), ("join", 19)):
        one, two = (count(n, f"--method {method}", threads=number).wall for number in (1, 2))
        row(f"{method}, N={n}", one, two, one / two, verdict("at least 1.9", one >= 1.9 * two))


def attached() -> None:
    """A virtual board is far too slow to help, so it shows what attaching a board can cost."""
    table("Seconds with a board attached", "N=19", "N=20", "Target")

    def seconds(board: str) -> list[float]:
        command = f"nqboard {board} -- nqhost --threads 1 --json --n"
        return [min(measure(f"{command} {n}").wall for _ in range(3)) for n in (19, 20)]

    alone = seconds("")
    row("None", *alone, "")
    for options in ("--design colour", "--design colour --hang-at 3", "--design prefix", "--blank"):
        beside = seconds(f"--board ulx3s {options}")
        is_met = all(slow <= 1.05 * fast for slow, fast in zip(beside, alone, strict=True))
        row(f"`{options}`", *beside, verdict("at most 5% more", is_met))


def shard(program: str, method: str, n: int, simd: str = "") -> tuple[Cost, int]:
    """Counts a part of N on one thread, and gives the number of such parts too."""
    parts = SHARDS[method].get(n, 1)
    with tempfile.TemporaryDirectory() as folder:
        options = f"--method {method} --shard {parts // 2}/{parts} --ledger {folder}/shard --json"
        return measure(
            f"NQ_SIMD={simd} {program} --device cpu --threads 1 --n {n} {options}"
        ), parts


def solutions_per_second(program: str, method: str, n: int, simd: str = "") -> float:
    if n > max(SHARDS[method]):  # a short shard would hold too few batches to be a fair sample
        options = f"--device cpu --threads 1 --n {n} --method {method} --json"
        result = json.loads(measure(f"NQ_SIMD={simd} {program} estimate {options}").output)
        return float(result["count_estimate"] / (3600 * result["core_hours"]))
    cost, _ = shard(program, method, n, simd)
    result = json.loads(cost.output)
    return int(result.get("partial_sum") or result["count"]) / cost.cpu


def colour(release: str) -> None:
    table("Solutions per CPU second", "Colour", "Join", "Lead", "Target")
    ours: dict[int, float] = {}
    for n, least in COLOUR_TARGETS.items():
        if n <= max(SHARDS["join"]):
            join = solutions_per_second(release, "join", n)
        ours[n] = solutions_per_second("nqhost", "colour", n)
        lead = ours[n] / join
        row(
            f"N={n}",
            f"{ours[n]:.3g}",
            f"{join:.3g}",
            lead,
            verdict(f"at least {least}", lead >= least),
        )
    table("Colour, N=24", "Of the widest", "Target")
    for simd in instruction_sets()[1:]:
        share = solutions_per_second("nqhost", "colour", 24, simd) / ours[24]
        is_set = simd == "AVX2"
        row(simd, share, verdict("at least 0.4", share >= 0.4) if is_set else "")


def default(release: str) -> None:
    table("CPU seconds of the default method", "This build", "The release")
    for n in range(8, 20):
        runs = 9 if n < 17 else 1
        commands = (
            f"{program} --device cpu --threads 1 --n {n}" for program in ("nqhost", release)
        )
        row(f"N={n}", *(min(measure(command).cpu for _ in range(runs)) for command in commands))


def our_seconds(n: int, simd: str) -> float:
    if n not in SHARDS["colour"]:
        return count(n, "", simd).cpu
    cost, parts = shard("nqhost", "colour", n, simd)
    return parts * cost.cpu


def peer_seconds(peer: Peer) -> float:
    if peer.parts == 1:
        return checked(peer.command, peer.n).cpu
    # A billionth of the work shows the peer's set-up time, which must not be multiplied.
    set_up, part = (
        measure(peer.command.replace("PARTS", str(parts))).cpu for parts in (10**9, peer.parts)
    )
    return set_up + peer.parts * (part - set_up)


def sizes(peers: list[Peer]) -> None:
    vector_sets = instruction_sets()[:-1] or ["portable"]
    table("CPU seconds, one thread", *vector_sets, "Fastest peer", "Lead", "Target")
    for n in sorted({16, 17, 18, 19} | {peer.n for peer in peers}):
        ours = [our_seconds(n, simd) for simd in vector_sets]
        theirs = min((peer_seconds(peer) for peer in peers if peer.n == n), default=None)
        if theirs is None:
            row(f"N={n}", *ours, "", "", "")
        else:
            lead, least = theirs / ours[0], PEER_TARGETS.get(n, 1)
            row(f"N={n}", *ours, theirs, figure(lead), verdict(f"at least {least}", lead >= least))


def main() -> None:
    peers: list[Peer] = []
    parts: dict[str, Callable[[], None]] = {
        "yardstick": yardstick,
        "threads": threads,
        "attached": attached,
        "colour": lambda: colour(arguments.release),
        "default": lambda: default(arguments.release),
        "sizes": lambda: sizes(peers),
        "features": features,
    }
    parser = argparse.ArgumentParser(prog="make bench BENCH=", description=__doc__)
    parser.add_argument("--only", action="append", choices=parts, help="run this part; repeatable")
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        type=parse_peer,
        metavar="N[/PARTS]=COMMAND",
        help="another counter for N, on one thread; with /PARTS it counts one of that many equal "
        "parts, and the number replaces the word PARTS in its command",
    )
    parser.add_argument(
        "--release",
        default="nqhost",
        metavar="PROGRAM",
        help="an earlier nqhost, whose join and default method are then the ones to beat",
    )
    arguments = parser.parse_args()
    peers += arguments.peer
    for name in arguments.only or parts:
        parts[name]()


if __name__ == "__main__":
    main()
