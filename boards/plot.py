"""Draws the first table of docs/performance.md as an SVG bar chart, on standard output."""

import sys
from html import escape
from pathlib import Path

LEFT, PIXELS_PER_TIMES, ROW = 175, 22, 46
GREY, BLUE = "#9aa3ad", "#1f6fb2"


def first_table(path: Path) -> list[dict[str, str]]:
    table = next(block for block in path.read_text().split("\n\n") if block.startswith("|"))
    head, _, *rows = ([c.strip(" `*") for c in line.split("|")] for line in table.splitlines())
    return [dict(zip(head, row, strict=True)) for row in rows]


def bar(y: int, times: float, colour: str, label: str) -> str:
    width = times * PIXELS_PER_TIMES
    return (
        f'<rect x="{LEFT}" y="{y}" width="{width:.0f}" height="16" fill="{colour}"/>'
        f'<text x="{LEFT + width + 6:.0f}" y="{y + 13}">{escape(label)}</text>'
    )


def main() -> None:
    rows = [row for row in first_table(Path(sys.argv[1])) if row["Ratio"].endswith("x")]
    height = 64 + ROW * len(rows)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{height}"', end=" ")
    print('font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="#fff"/>')
    print('<text x="12" y="22" font-weight="bold">Solutions per second on the same chip</text>')
    print('<text x="12" y="40" fill="#555">From timing analysis and simulation</text>')
    for index, row in enumerate(rows):
        y, ours, theirs = 56 + ROW * index, row["Solutions/s"], row["Q27's design"]
        print(f'<text x="12" y="{y + 22}">{escape(row["Board"])}, N={row["N"]}</text>')
        print(bar(y, 1, GREY, f"Q27's design: {theirs}"))
        print(bar(y + 18, float(ours) / float(theirs), BLUE, f"{ours} ({row['Ratio']})"))
    print("</svg>")


if __name__ == "__main__":
    main()
