"""The files in `checkpoints/` are as a release wrote them, and never change."""

import json
import os
import shutil
from pathlib import Path

import pytest

from support import solutions, write
from xword_cp.engine.paths import Frontier
from xword_cp.errors import XwordError
from xword_cp.store import files
from xword_cp.store.checkpoint import Checkpoint, Saved
from xword_cp.store.record import digest
from xword_cp.tasks import resuming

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


@pytest.mark.parametrize(("name", "seed"), [("ten-letters", 0), ("seventy-letters", 5)])
def test_a_folder_and_its_checkpoint_go_on_as_a_release_left_them(cli, name, seed):
    """With 70 letters, the paths are sets of those that share a bit under that seed."""
    shutil.copytree(STORED / name, ".", dirs_exist_ok=True)
    arguments, before = ("solve", "words.txt", "grid.txt", "all", "--seed", seed), solutions()
    ran = cli(*arguments, "--checkpoint", "run.ck")
    cli(*arguments, "--whole-model", "--out", "whole")
    assert (ran.code, ran.err.count("note:")) == (0, 1)
    assert before.items() < solutions().items()
    assert sorted(solutions().values()) == sorted(solutions("whole").values())


def test_a_releases_miscount_of_a_rework_is_not_given_again(cli):
    """The stored count is 6, since it takes in the fill that changes nothing."""
    shutil.copytree(STORED / "reworks", ".", dirs_exist_ok=True)
    arguments = "count", "words.txt", "grid.txt", "--rework", "1A", "--checkpoint", "count.ck"
    first, second = cli(*arguments), cli(*arguments)
    assert first.out == second.out == "5\n"
    assert "starts anew" in first.err
    assert "going on from count.ck" in second.err


def test_a_releases_rework_of_a_refilled_entry_goes_on_as_it_began(cli):
    shutil.copytree(STORED / "reworks", ".", dirs_exist_ok=True)
    options = "--rework", "1A", "--refill", "1A", "--checkpoint", "solve.ck"
    for k, files_by_then in (2, 2), ("all", 3):
        ran = cli("solve", "words.txt", "grid.txt", k, *options)
        assert (ran.code, len(set(solutions().values()))) == (0, files_by_then)
        assert "this run keeps to that" in ran.err


def test_a_releases_folder_is_recognised_as_our_own(cli):
    shutil.copytree(STORED / "ten-letters", ".", dirs_exist_ok=True)
    assert "cleared 3 earlier solutions" in cli("solve", "words.txt", "grid.txt").err
    assert sorted(os.listdir("Solutions")) == [".xword-cp", "sol1.txt"]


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


@pytest.mark.parametrize(
    "spoil",
    [
        lambda body: body[:-1],
        lambda body: b"[]",
        lambda body: b"[" * 100_000,
        lambda body: body.replace(b'"job"', b'"jo\xff"'),
        lambda body: body.replace(b'"seed"', b'"sead"'),
        lambda body: body.replace(b'"diving":false,', b""),
        lambda body: body.replace(b":16,", b':"16",'),
        lambda body: body.replace(b":16,", b":-16,"),
        lambda body: body.replace(b":16,", b":" + b"9" * 5000 + b","),
        lambda body: body.replace(b'"weight":2', b'"weight":0'),
        lambda body: body.replace(b"[0,1]", b"[0]"),
        lambda body: body.replace(b'"written":0', b'"written":17'),
    ],
)
def test_a_damaged_file_is_refused_though_its_digest_is_right(cli, puzzle, spoil):
    body = spoil((STORED / "count-1.ck").read_bytes().splitlines()[1])
    Path("run.ck").write_bytes(f"xword-cp checkpoint 1 {digest(body)}\n".encode() + body)
    ran = cli("count", *puzzle, "--checkpoint", "run.ck")
    assert (ran.code, ran.out) == (2, "")
    assert ran.err.startswith("error: run.ck: this checkpoint is damaged (")


@pytest.mark.parametrize("stored", sorted(STORED.rglob("*.ck")), ids=lambda path: path.parts[-2])
def test_version_1_is_written_byte_for_byte_as_a_release_wrote_it(stored):
    owner = json.loads(stored.read_bytes().splitlines()[1])["of"]
    Checkpoint("run.ck", owner).save(Checkpoint(str(stored), owner).saved)
    assert Path("run.ck").read_bytes() == stored.read_bytes()


@pytest.mark.parametrize("fills", [2**63, 2**64 + 1, 10**4000 - 1], ids=["63", "64", "longest"])
def test_a_count_of_any_size_is_kept_exactly(fills):
    owner = dict.fromkeys(["job", "words", "grid", "rules", "seed"], "")
    Checkpoint("run.ck", owner).save(saved := Saved(Frontier((), fills, covered=1e-7)))
    assert f'"fills":{fills},"covered":1e-07,' in Path("run.ck").read_text()
    assert Checkpoint("run.ck", owner).saved == saved


def test_a_save_that_fails_once_costs_no_fill_and_repeats_none(cli, common_words, monkeypatch):
    def fail_once(name, content, write=files.write_durably):
        if len(solutions()) > 3:
            monkeypatch.setattr(files, "write_durably", write)
            raise XwordError("the disk is away")
        write(name, content)

    arguments = "solve", common_words, write("grid.txt", "000/00t"), "all", "--jobs", 1
    cli(*arguments, "--out", "whole")
    monkeypatch.setattr(resuming, "MOST_UNSAVED", 1)
    monkeypatch.setattr(files, "write_durably", fail_once)
    assert cli(*arguments, "--checkpoint", "run.ck").code == 2
    assert cli(*arguments, "--checkpoint", "run.ck").code == 0
    assert sorted(solutions().values()) == sorted(solutions("whole").values())


def test_a_save_that_does_not_reach_the_disk_leaves_the_one_before(monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    owner = dict.fromkeys(["job", "words", "grid", "rules", "seed"], "")
    Checkpoint("run.ck", owner).save(first := Saved(Frontier((), fills=1)))
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(XwordError, match=r"cannot write run\.ck: No space left"):
        Checkpoint("run.ck", owner).save(Saved(Frontier((), fills=2)))
    assert (Checkpoint("run.ck", owner).saved, os.listdir()) == (first, ["run.ck"])
