"""An independent judge of solutions, and a plain search for small boards."""

from collections.abc import Collection, Iterator, Sequence

Square = tuple[int, int]


def is_solution(columns: Sequence[int], n: int, variant: str = "queens") -> bool:
    wrap = n if variant == "toroidal" else 2 * n
    knights = any(
        abs(a - b) == 3 - down
        for down in ((1, 2) if variant == "superqueens" else ())
        for a, b in zip(columns, columns[down:], strict=False)
    )
    return (
        sorted(columns) == list(range(1, n + 1))
        and len({(column + row) % wrap for row, column in enumerate(columns)}) == n
        and len({(column - row) % wrap for row, column in enumerate(columns)}) == n
        and not knights
    )


def parse(output: str) -> list[tuple[int, ...]]:
    return [tuple(map(int, line.split(" "))) for line in output.splitlines()]


def search(diagram: str, placed: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    rows = diagram.replace(" ", "").split()
    row = len(placed)
    if row == len(rows):
        yield placed
        return
    for column, piece in enumerate(rows[row], 1):
        if piece == ("Q" if "Q" in rows[row] else ".") and all(
            abs(column - other) not in (0, row - above) for above, other in enumerate(placed)
        ):
            yield from search(diagram, (*placed, column))


def images(columns: Sequence[int]) -> Iterator[tuple[int, ...]]:
    n = len(columns)
    for _ in range(4):
        columns = tuple(n - columns.index(column) for column in range(1, n + 1))
        yield columns
        yield columns[::-1]


def diagram(n: int, queens: Collection[Square] = (), blocks: Collection[Square] = ()) -> str:
    """Squares count from 1."""
    rows = [["."] * n for _ in range(n)]
    for piece, squares in (("x", blocks), ("Q", queens)):
        for row, column in squares:
            rows[row - 1][column - 1] = piece
    return "".join(" ".join(row) + "\n" for row in rows)
