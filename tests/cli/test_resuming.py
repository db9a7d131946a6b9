"""`--checkpoint`, held against the uninterrupted run on one core."""

import contextlib
import random
import signal
from pathlib import Path

import pytest

from support import KILL, PUZZLES, posix_only, solutions, spawn, wait_until, write
from xword_cp.store import ledger

SAVED = "--checkpoint", "run.ck"


@pytest.fixture
def puzzle(common_words):
    """Some thousands of fills, which take a second or two to write."""
    return common_words, write("grid.txt", "000/000/00t")


def saved():
    return Path("run.ck").read_bytes() if Path("run.ck").exists() else None


def killing(signal_number, events):
    """A prelude with which the program signals itself, so many events after its first save.

    An event is a step of the search, or the opening or renaming of a file.
    """
    return f"""
        import itertools, os
        from step_clock import CLOCK
        from xword_cp.store.checkpoint import Checkpoint

        def note_event():
            if saves and next(events) == {events}:
                os.kill(os.getpid(), {int(signal_number)})

        def save(checkpoint, saved, save=Checkpoint.save):
            save(checkpoint, saved)
            saves.append(saved)

        saves, events = [], itertools.count()
        CLOCK.install()
        CLOCK.on_step = note_event
        Checkpoint.save = save
        sys.addaudithook(lambda name, _: name in ("open", "os.rename", "os.link") and note_event())
    """


def kill_at_random(arguments, seed, most_events, after_each=lambda: None):
    """Kill the program four times after it has saved, then let it end. Return what it printed."""
    chance = random.Random(seed)
    for signal_number in KILL, KILL, signal.SIGINT, KILL, None:
        prelude = signal_number and killing(signal_number, chance.randrange(most_events))
        with spawn(*arguments, *SAVED, "--jobs", chance.randint(1, 3), prelude=prelude) as process:
            out, err = process.communicate(timeout=120)
        assert process.returncode == {KILL: -KILL, signal.SIGINT: 130, None: 0}[signal_number], err
        after_each()
    return out


@posix_only
@pytest.mark.slow
def test_a_killed_solve_loses_repeats_and_renumbers_no_fill(cli, puzzle):
    cli("solve", *puzzle, "all", "--jobs", 1, "--out", "whole")
    seen = {}

    def earlier_files_stand():
        assert seen.items() <= solutions().items()
        seen.update(solutions())

    kill_at_random(["solve", *puzzle, "all"], 1, 1000, earlier_files_stand)
    assert seen.keys() == solutions("whole").keys()
    assert sorted(seen.values()) == sorted(solutions("whole").values())
    assert len(seen) > 2 * ledger.KEPT_FILLS


@posix_only
@pytest.mark.slow
def test_a_killed_count_is_exact(cli):
    arguments = "count", "english", write("grid.txt", "0000/0000/0000/0000"), "--min-score", 45
    assert kill_at_random(arguments, 2, 30) == cli(*arguments, "--jobs", 1).out


def test_after_a_time_limit_the_same_command_goes_on(cli):
    arguments = "count", "english", write("grid.txt", "/".join(["0" * 7] * 6)), "--json", *SAVED
    first = cli(*arguments, "--time-limit", 0.15)
    assert (first.code, first.json["status"]) == (3, "timeout")
    assert "the same command goes on from run.ck" in first.err
    before = saved()
    second = cli(*arguments, "--time-limit", 0.15)
    assert "going on from run.ck: about " in second.err
    assert second.json["fills"] >= first.json["fills"]
    assert saved() != before


def test_a_larger_k_goes_on_and_a_smaller_one_clears_nothing(cli, puzzle):
    cli("solve", *puzzle, 1500, "--jobs", 1, "--out", "whole")
    for k, files in (1100, 1100), (1500, 1500), (7, 1500):
        ran = cli("solve", *puzzle, k, "--jobs", 1, "--json", *SAVED)
        assert (ran.code, ran.json["status"], ran.json["fills"]) == (0, "limit", files)
        assert "cleared" not in ran.err
    assert solutions() == solutions("whole")


def test_files_written_since_the_last_save_are_the_checkpoints_own(cli, puzzle, monkeypatch):
    monkeypatch.setattr(
        ledger.Ledger, "noting_written", lambda self: contextlib.nullcontext()
    )  # As after a crash.
    cli("solve", *puzzle, 9, *SAVED)
    assert cli("solve", *puzzle, 2, "--json", *SAVED).json["fills"] == len(solutions()) == 9


def test_a_finished_run_gives_its_answer_again(cli, ring):
    for _ in range(2):
        ran = cli("solve", *ring, "all", "--json", *SAVED)
        assert (ran.code, ran.json["status"], ran.json["fills"]) == (0, "complete", 2)
        assert cli("count", *ring, "--checkpoint", "count.ck").out == "2\n"
        assert cli("solve", *ring, "--first", 2, "--out", "no", "--checkpoint", "no.ck").code == 1
    assert len(solutions()) == 2
    assert not list(Path().glob(".*"))


@pytest.mark.parametrize("kind", ["txt", "puz", "ipuz"])
def test_missing_and_torn_files_are_restored(cli, puzzle, kind):
    arguments = "solve", *puzzle, 5, "--format", kind, *SAVED
    cli(*arguments)
    files = {path: path.read_bytes() for path in Path("Solutions").glob("sol*")}
    Path(f"Solutions/sol5.{kind}").unlink()
    Path(f"Solutions/sol2.{kind}").write_bytes(b"torn, or somebody's work")
    ran = cli(*arguments)
    assert f"restored sol2.{kind}, sol5.{kind}, missing" in ran.err
    assert {path: path.read_bytes() for path in Path("Solutions").glob("sol*")} == files
    assert [path.read_bytes()[:4] for path in Path("Solutions").glob("kept-*/*")] == [b"torn"]


def test_files_that_cannot_be_restored_stop_the_run(cli, puzzle, monkeypatch):
    monkeypatch.setattr(ledger, "KEPT_FILLS", 2)
    cli("solve", *puzzle, 20, *SAVED)
    write("Solutions/sol2.txt", "my notes")
    assert "kept sol2.txt, changed since" in cli("solve", *puzzle, 21, *SAVED).err

    Path("Solutions/sol3.txt").unlink()
    before = solutions(), saved()
    ran = cli("solve", *puzzle, 30, *SAVED)
    assert (ran.code, (solutions(), saved())) == (2, before)
    assert "Solutions lacks sol3.txt" in ran.err

    cli("solve", *puzzle, 30, "--seed", 5)
    ran = cli("solve", *puzzle, 30, *SAVED)
    assert (ran.code, len(solutions())) == (2, 30)
    assert "holds other fills than those that run.ck wrote" in ran.err


def test_another_runs_files_are_cleared_and_the_own_come_back(cli, puzzle):
    cli("solve", *puzzle, 3, *SAVED)
    own = solutions()
    cli("solve", puzzle[0], write("other.txt", "000"), 9)
    assert cli("solve", *puzzle, 3, *SAVED).code == 0
    assert solutions() == own


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (["--first", 3], "another word list"),
        (["--set", "1A=cat"], "another grid"),
        (["--exclude", "dog"], "other rules"),
        (["--max-shared", 2], "other rules"),
        (["--format", "puz"], "another command or --format"),
        (["--seed", 1], "another --seed"),
    ],
)
def test_a_checkpoint_of_another_run_is_refused_and_nothing_changes(cli, ring, change, cause):
    cli("solve", *ring, *SAVED)
    before = solutions(), saved()
    ran = cli("solve", *ring, *SAVED, *change)
    assert (ran.code, (solutions(), saved())) == (2, before)
    assert f"error: run.ck: this checkpoint is of a run with {cause};" in ran.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--checkpoint", "words.txt"], "is an input"),
        (["--checkpoint", "."], "takes a plain file"),
        (["--checkpoint", "Solutions/sol1.txt"], "named like the output folder or a file of it"),
        (["--checkpoint", "Solutions"], "named like the output folder or a file of it"),
        ([*SAVED, "--out", "-"], "--checkpoint and --out - do not go together"),
        ([*SAVED, "--best"], "--checkpoint and --best do not go together"),
    ],
)
def test_what_cannot_be_saved_is_refused(cli, ring, options, cause):
    ran = cli("solve", *ring, *options)
    assert (ran.code, saved(), solutions()) == (2, None, {})
    assert cause in ran.err


def test_a_checkpoint_serves_one_run_at_a_time(cli):
    arguments = "count", "english", PUZZLES / "daily-15.txt", *SAVED
    with spawn(*arguments) as process:
        wait_until(saved)
        ran = cli(*arguments)
        process.kill()
    assert ran.code == 2
    assert "run.ck is in use by another run" in ran.err
