"""Prints Yosys commands that pin each engine's stack to neighbouring block RAMs.

On a large chip the placer otherwise leaves some RAMs far from their engines. The engines are spread
evenly along a path that snakes through the RAM rows, so that the chains' links are short too.
"""

import argparse
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=Path, help="a line of RAM rows, then a line of RAM columns")
    parser.add_argument("--width", type=int, required=True)
    parser.add_argument("--engines", type=int, required=True)
    arguments = parser.parse_args()

    lines = [line for line in arguments.sites.read_text().splitlines() if line[:1] != "#"]
    rows, columns = (line.split() for line in lines)
    blocks = -(-(3 * arguments.width + 3) // 36)
    places = []
    for turn, y in enumerate(rows):
        sites = [f"X{x}/Y{y}/EBR{i % 4}" for i, x in enumerate(columns)][:: -1 if turn % 2 else 1]
        places += [sites[i : i + blocks] for i in range(0, len(sites) - blocks + 1, blocks)]
    if arguments.engines > len(places):
        sys.exit(f"at width {arguments.width} the block RAM holds {len(places)} engines at most")

    for engine in range(arguments.engines):
        place = places[engine * len(places) // max(arguments.engines, len(places) * 3 // 4)]
        for block, site in enumerate(place):
            print(f'setattr -set BEL "{site}" c:*.slot?{engine}?.engine.*.blocks?{block}?.ram')


if __name__ == "__main__":
    main()
