"""Times nqhost as users run it, and prints Markdown tables."""

import argparse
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

# The join is timed on one of this many shards where a whole count takes minutes.
SHARDS = {21: 16, 22: 64, 23: 512, 24: 2048}


@dataclass(frozen=True)
class Peer:
    n: int
    parts: int
    command: str


def parse_peer(text: str) -> Peer:
    found = re.fullmatch(r"(\d+)(?:/([1-9]\d*))?=(.+)", text)
    if not found or not 1 <= int(found[1]) <= max(SHARDS):
        raise argparse.ArgumentTypeError(f"expected N[/PARTS]=COMMAND, with N up to {max(SHARDS)}")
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
    for method in ("prefix", "join"):
        for simd in instruction_sets():
            cpu = count(18, f"--method {method}", simd).cpu
            target = "" if simd == "portable" else verdict("at most 0.6", cpu <= 0.6 * plain)
            row(f"{method}, {simd}, N=18", cpu, cpu / plain, target)


def threads() -> None:
    table("Seconds", "One thread", "Two threads", "Speed-up", "Target")
    for method, n in (("prefix", 18), ("join", 19)):
        one, two = (count(n, f"--method {method}", threads=number).wall for number in (1, 2))
        row(f"{method}, N={n}", one, two, one / two, verdict("at least 1.9", one >= 1.9 * two))


def our_seconds(n: int, simd: str) -> float:
    if n not in SHARDS:
        return count(n, "", simd).cpu
    with tempfile.TemporaryDirectory() as folder:
        return SHARDS[n] * count(n, f"--shard 0/{SHARDS[n]} --ledger {folder}/shard", simd).cpu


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
    arguments = parser.parse_args()
    peers += arguments.peer
    for name in arguments.only or parts:
        parts[name]()


if __name__ == "__main__":
    main()
