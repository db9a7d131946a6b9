"""The files in `checkpoints/` are as a release wrote them, and never change."""

import os
import shutil
from pathlib import Path

import pytest

from support import solutions, write
from xword_cp.engine.paths import Frontier
from xword_cp.errors import XwordError
from xword_cp.store.checkpoint import Checkpoint, Saved

STORED = Path(__file__).parent / "checkpoints"


@pytest.fixture
def puzzle():
    return write("words.txt", "at/an/as/to/no/so/on/ta;60/na/os"), write("grid.txt", "00/00")


def test_a_count_of_version_1_goes_on(cli, puzzle):
    shutil.copy(STORED / "count-1.ck", "run.ck")
    ran = cli("count", *puzzle, "--checkpoint", "run.ck")
    assert "16 fills so far" in ran.err
    assert ran.out == cli("count", *puzzle).out == "18\n"


def test_a_solve_of_version_1_goes_on(cli, puzzle):
    arguments = "solve", *puzzle, "all", "--include", "so", "--exclude", "oh", "--min-score", 1
    shutil.copy(STORED / "solve-1.ck", "run.ck")
    write("Solutions/sol1.txt", "a n/s o")
    write("Solutions/sol2.txt", "a t/s o")
    before = solutions()
    assert cli(*arguments, "--checkpoint", "run.ck").code == 0
    cli(*arguments, "--out", "whole")
    assert before.items() | {("sol3.txt", "o n\ns o\n")} < solutions().items()
    assert sorted(solutions().values()) == sorted(solutions("whole").values())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: b"", ", line 1: this is not a checkpoint"),
        (lambda text: b"\xff\x00 my notes\n", ", line 1: this is not a checkpoint"),
        (lambda text: text[:30], ": this checkpoint is damaged"),
        (lambda text: text[:-9], ": this checkpoint is damaged"),
        (lambda text: text.replace(b":16,", b":17,"), ": this checkpoint is damaged"),
        (lambda text: text.replace(b"point 1", b"point 2"), ", line 1: this checkpoint is from a"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_and_left(cli, puzzle, spoil, cause):
    Path("run.ck").write_bytes(content := spoil((STORED / "count-1.ck").read_bytes()))
    ran = cli("count", *puzzle, "--checkpoint", "run.ck")
    assert (ran.code, ran.out, Path("run.ck").read_bytes()) == (2, "", content)
    assert ran.err.startswith(f"error: run.ck{cause}")


def test_a_save_that_does_not_reach_the_disk_leaves_the_one_before(monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    owner = dict.fromkeys(["job", "words", "grid", "rules", "seed"], "")
    Checkpoint("run.ck", owner).save(first := Saved(Frontier((), fills=1)))
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(XwordError, match=r"cannot write run\.ck: No space left"):
        Checkpoint("run.ck", owner).save(Saved(Frontier((), fills=2)))
    assert (Checkpoint("run.ck", owner).saved, os.listdir()) == (first, ["run.ck"])
