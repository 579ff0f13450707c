"""Shards, and merging their ledgers."""

import json
import shutil

import pytest
from ledgers import falsify, refusal, sql, status
from support import PUBLISHED, count, nqhost


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shards(of, *options):
    names = [f"{index}-of-{of}" for index in range(of)]
    for index, name in enumerate(names):
        result = nqhost(*options, "--shard", f"{index}/{of}", "--ledger", name)
        assert (result.returncode, result.stdout) == (0, ""), result.stderr
    return names


def merge(*arguments):
    return nqhost("merge", "--ledger", "out", *arguments)


@pytest.mark.parametrize(
    ("kind", "n", "of", "options"),
    [
        ("all", 15, 7, "--method prefix"),
        ("all", 14, 3, "--method join"),
        ("all", 9, 2, "--method links"),
        ("all", 4, 20, ""),
        ("toroidal", 13, 3, "--variant toroidal"),
    ],
)
def test_shards_partition_the_count(kind, n, of, options):
    names = shards(of, "--n", n, *options.split())
    assert int(merge(*names).stdout) == PUBLISHED[kind, n]
    assert sum(status(name)["batches"] for name in names) == status("out")["batches"]


def test_a_board_is_rebuilt_from_its_ledgers(tmp_path):
    board = tmp_path / "board"
    board.write_text("x...........\n..Q.........\n" + "............\n" * 10)
    expected = count("--board", board, "--method", "links")
    names = shards(3, "--board", board, "--method", "prefix")
    board.write_text("............\n..Q.........\n" + "............\n" * 10)
    other = nqhost("--board", board, "--shard", "0/3", "--ledger", names[0])
    assert "another problem" in refusal(other, 2)
    board.unlink()
    assert int(merge(*names).stdout) == expected > 0
    assert nqhost("verify", "out").returncode == 0


def test_a_partial_sum_never_passes_for_the_total():
    report = json.loads(nqhost("--n", 12, "--shard", "1/2", "--ledger", "half", "--json").stdout)
    assert "count" not in report and 0 < int(report["partial_sum"]) < 14200
    assert "--shard 1/2" in refusal(nqhost("--n", 12, "--ledger", "half"), 2)
    assert "one shard" in refusal(nqhost("merge", "--ledger", "half", "half"), 2)


def test_missing_shards_are_named_and_can_follow_later():
    names = shards(7, "--n", 15, "--method", "prefix")
    assert "in shards 1,3-5 of 7" in refusal(merge(names[0], names[2], names[6]), 2)
    shutil.copy("out", "rest")
    assert count("--n", 15, "--ledger", "rest") == PUBLISHED["all", 15]
    assert int(merge(names[1], *names[3:6], "out", "--unique").stdout) == 285053


def test_overlaps_count_once_and_must_agree(tmp_path):
    halves, thirds = shards(2, "--n", 13), shards(3, "--n", 13)
    assert int(merge(*halves, *thirds, halves[0]).stdout) == PUBLISHED["all", 13]
    ((batch,),) = sql(thirds[1], "SELECT min(batch) FROM batches")
    falsify(thirds[1], batch)
    before = (tmp_path / "out").read_bytes()
    assert f"conflict in batch {batch}: '1-of-3'" in refusal(merge(*thirds), 4)
    assert (tmp_path / "out").read_bytes() == before


def test_a_board_dropped_in_one_ledger_is_believed_in_none():
    names = shards(2, "--n", 13)
    for name in names:
        sql(name, "UPDATE devices SET name = 'usb:A', host = '', fpga = 1")
    falsify(names[1], sql(names[1], "SELECT min(batch) FROM batches")[0][0])
    assert "usb:A" in refusal(nqhost("verify", names[1]), 4)
    assert "in shards 0-1 of 2" in refusal(merge(*names), 2)
    assert count("--n", 13, "--ledger", "out") == PUBLISHED["all", 13]


def test_ledgers_of_different_runs_do_not_merge(tmp_path):
    count("--n", 9, "--method", "prefix", "--ledger", "nine")
    count("--n", 9, "--method", "links", "--ledger", "links")
    count("--n", 8, "--ledger", "eight")
    assert "another problem" in refusal(merge("nine", "eight"), 2)
    assert "--method" in refusal(merge("nine", "links"), 2)
    assert not (tmp_path / "out").exists()
