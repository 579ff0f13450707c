import pytest
from solutions import diagram, is_solution, parse, search
from support import ROOT, count, nqhost

BOARDS = ROOT / "tests/puzzles/boards"

SPELLINGS = {
    "clean": str.encode,
    "lower case": lambda text: text.lower().encode(),
    "upper case": lambda text: text.upper().encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "tight": lambda text: (text if "letting" in text else text.replace(" ", "")).encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\n  ")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "utf-16le": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "utf-16be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("sample", sorted(BOARDS.iterdir()), ids=lambda path: path.name)
def test_spelling_changes_nothing(sample, spelling, tmp_path):
    file = tmp_path / "board"
    file.write_bytes(SPELLINGS[spelling](sample.read_text()))
    expected = sorted(search(sample.with_suffix(".txt").read_text()))
    assert sorted(parse(nqhost("list", "--board", file).stdout)) == expected
    assert count("--board", file) == len(expected) > 1


@pytest.mark.parametrize(
    "text, message",
    [
        (" \n\n", "it is empty"),
        (
            "..\r\n\r\n.o\r\n",
            "line 3: expected 'Q' (queen), '.' (free) or 'x' (blocked), found 'o'",
        ),
        ("..\n.\x1b[2J\n", "found the byte 0x1B"),
        ("Q,,\n,,\n,,\n", "line 1: expected"),
        ("...\n..\n...\n", "line 2: this row has 2 squares, but the first has 3"),
        ("...\n...\n\n", "line 2: the board ends after row 2, but it is 3 wide"),
        ("..\n..\n\n..\n..\n", "line 4: one row too many"),
        ("x" * 5000, "line 1: a row of a diagram has at most 4096 squares"),
        ("letting n = 8\n", "expected 'letting init' or 'letting blocks'"),
        ("letting init = []", "expected 'letting n'"),
        ("letting n = 0", "line 1: n must be at least 1"),
        ("letting n = 8\nletting n = 9", "line 2: 'n' is given twice"),
        ("letting n = 8\nletting numdiags = 3", "line 2: expected 'n', 'init' or 'blocks'"),
        ("letting n = 4294967304", "line 1: number too large"),
        ("letting init = [[1,2],\n[8,0]]\nletting n = 8", "line 2: 8 is off the board"),
        ("letting n = 8\nletting blocks = [[0,1]]", "'blocks' counts from 1"),
        ("letting n = 8\nletting blocks = [[1,9]]", "'blocks' counts from 1 to 8"),
        ("letting n = 8\nletting init = [[-1,1]]", "line 2: expected a number"),
        ("letting n = 8\nletting init = [[1,2,3]]", "expected ']' after the column"),
        ("letting n = 8\nletting init = [[1,2],", "found the end of the file"),
        ("letting n = 1002\nletting init = [[0,0]]", "the search takes at most 1000"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_give_the_line_and_the_cause(text, message):
    for verb in ("count", "list"):
        result = nqhost(verb, "--board", "-", input=text)
        assert (result.returncode, result.stdout) == (2, "")
        assert message in result.stderr


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["/dev/zero"], "limit of 16 MiB"),
        ([BOARDS], "Is a directory"),
        ([BOARDS / "missing"], "No such file"),
        ([BOARDS / "nauck.txt", "--n", 9], "it has 8 rows, but --n is 9"),
    ],
)
def test_unusable_files_are_refused(arguments, message):
    result = nqhost("--board", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("n", [8, 40, 1500])
def test_queens_that_attack_each_other_are_named(n):
    board = diagram(n, queens=[(1, 7), (2, 2), (5, 5)])
    for verb, status, answer in (("count", 0, "0\n"), ("place", 1, ""), ("list", 1, "")):
        result = nqhost(verb, "--board", "-", input=board)
        assert (result.returncode, result.stdout) == (status, answer)
        assert "row 2, column 2 and row 5, column 5" in result.stderr


def test_a_huge_board_with_few_open_rows_is_quick():
    n = 50_000
    (whole,) = parse(nqhost("place", "--n", n).stdout)
    given = [[row, column - 1] for row, column in enumerate(whole) if row % 9001]
    board = f"letting n = {n}\nletting init = {given}"
    found = parse(nqhost("list", "--board", "-", "--limit", 100, input=board).stdout)
    assert whole in found
    assert all(is_solution(columns, n) for columns in found[:3])
    assert count("--board", "-", input=board) == len(found)


def test_the_simulated_fpga_counts_a_board():
    board = BOARDS / "blocked.txt"
    assert count("--board", board, "--device", "sim") == len(list(search(board.read_text())))


@pytest.mark.parametrize("n, open_rows", [(16, 12), (48, 22)], ids=["kernel", "links"])
def test_shards_of_a_board_merge_without_its_file(n, open_rows, tmp_path):
    (whole,) = parse(nqhost("place", "--n", n).stdout)
    board = diagram(n, queens=list(enumerate(whole, 1))[open_rows:])
    ledgers = [tmp_path / f"{shard}.ledger" for shard in range(3)]
    for shard, ledger in enumerate(ledgers):
        part = nqhost("--board", "-", "--shard", f"{shard}/3", "--ledger", ledger, input=board)
        assert part.returncode == 0, part.stderr
    listed = nqhost("list", "--board", "-", input=board).stdout.count("\n")
    assert count("merge", "--ledger", tmp_path / "all.ledger", *ledgers) == listed > 1
