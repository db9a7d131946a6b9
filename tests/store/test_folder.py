"""Each promise about the output folder."""

import errno
import os
import shutil
import sys
import threading
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

import xword_cp
from support import PUZZLES, solutions, spawn, wait_until, write
from xword_cp.cli import signals
from xword_cp.control import Deadline
from xword_cp.store import files
from xword_cp.store.folder import OutputFolder
from xword_cp.tasks import many_files

BOTH = {"c a t\no * e\nw i n\n", "c o w\na * i\nt e n\n"}


def kept():
    return {path.name: path.read_text() for path in Path("Solutions").glob("kept-*/*")}


def test_files_hold_rows_alone_beside_one_hidden_record(cli, ring):
    cli("solve", *ring, 5)
    assert sorted(os.listdir("Solutions")) == [".xword-cp", "sol1.txt", "sol2.txt"]
    assert {path.read_bytes().decode() for path in Path("Solutions").glob("sol*")} == BOTH


def test_earlier_solutions_are_cleared_with_a_notice(cli, ring):
    cli("solve", *ring, 2)
    assert "cleared 2 earlier solutions" in cli("solve", *ring, 1).err
    assert list(solutions()) == ["sol1.txt"]
    assert cli("solve", *ring, 1, 2).code == 1
    assert os.listdir("Solutions") == [".xword-cp"]


def test_a_stop_while_clearing_says_whose_files_are_left(cli, ring, monkeypatch):
    def unlink_and_stop(path, unlink=os.unlink):
        unlink(path)
        if "sol1" in str(path):
            signals.cancel.set()

    cli("solve", *ring, 2)
    monkeypatch.setattr(signals, "cancel", threading.Event())
    monkeypatch.setattr(os, "unlink", unlink_and_stop)
    ran = cli("solve", *ring)
    assert (ran.code, list(solutions())) == (130, ["sol2.txt"])
    assert "stopped before Solutions was cleared" in ran.err


def test_windows_waits_for_a_scanner_to_let_go(cli, ring, monkeypatch):
    def refuse_once(*paths, replace=os.replace):
        monkeypatch.setattr(os, "replace", replace)
        raise PermissionError

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(os, "replace", refuse_once)
    assert (cli("solve", *ring, 2).code, set(solutions().values())) == (0, BOTH)


def test_macos_is_asked_to_empty_the_drives_cache(monkeypatch):
    fcntl = mock.Mock()
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    files.write_durably("saved", b"x")
    fcntl.fcntl.assert_called_with(mock.ANY, fcntl.F_FULLFSYNC)


def test_bad_input_clears_nothing(cli, ring):
    cli("solve", *ring, 2)
    assert cli("solve", ring[0], write("bad.txt", "0%")).code == 2
    assert set(solutions().values()) == BOTH


def test_an_unwritable_folder_clears_nothing(cli, ring, monkeypatch):
    cli("solve", *ring, 2)

    def refuse(*arguments):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(os, "open", refuse)
    ran = cli("solve", *ring)
    assert (ran.code, ran.err) == (2, "error: cannot write to Solutions: Permission denied\n")
    assert set(solutions().values()) == BOTH


def test_edited_and_foreign_solutions_are_moved_and_other_names_left(cli, ring):
    cli("solve", *ring, 2)
    edited = solutions()["sol2.txt"].upper()
    Path("Solutions/sol2.txt").write_text(edited)
    for name in ("sol1.puz", "sol9.txt", "sol1.puz.bak", "notes.txt"):
        write(f"Solutions/{name}", "mine")
    assert "moved 3 files" in cli("solve", *ring).err
    assert kept() == {"sol2.txt": edited, "sol1.puz": "mine\n", "sol9.txt": "mine\n"}
    assert {"sol1.puz.bak", "notes.txt"} < set(os.listdir("Solutions"))


def test_moving_twice_in_one_second_keeps_both(cli, ring):
    for text in ("first", "second"):
        write("Solutions/sol1.txt", text)
        cli("solve", *ring)
    moved = [path.read_text() for path in Path("Solutions").glob("kept-*/sol1.txt")]
    assert sorted(moved) == ["first\n", "second\n"]


def test_a_link_is_moved_and_never_written_through(cli, ring):
    os.mkdir("Solutions")
    os.symlink(os.path.abspath(write("thesis.txt", "mine")), "Solutions/sol1.txt")
    cli("solve", *ring)
    assert Path("thesis.txt").read_text() == "mine\n"
    assert kept() == {"sol1.txt": "mine\n"}


def test_a_file_that_appears_during_the_run_is_kept():
    with OutputFolder(Path("Solutions"), [], Deadline()) as folder:
        write("Solutions/sol1.txt", "mine")
        folder.save(1, b"a t\n")
    assert (kept(), solutions()) == ({"sol1.txt": "mine\n"}, {"sol1.txt": "a t\n"})


def test_a_run_replaces_its_own_file_but_not_one_that_was_edited_meanwhile():
    with OutputFolder(Path("Solutions"), [], Deadline()) as folder:
        for content in (b"first", b"second", b"third"):
            folder.save(1, content)
        write("Solutions/sol1.txt", "mine")
        folder.save(1, b"fourth")
    assert (kept(), solutions()) == ({"sol1.txt": "mine\n"}, {"sol1.txt": "fourth"})


@pytest.mark.parametrize("name", ["Solutions/sol1.txt", "link.txt", "-"])
def test_a_run_that_would_replace_its_input_is_refused(cli, ring, name):
    cli("solve", *ring, 2)
    os.symlink("Solutions/sol1.txt", "link.txt")
    with open("Solutions/sol1.txt") as stdin:
        process = spawn("solve", ring[0], name, stdin=stdin)
        assert "is an input" in process.communicate()[1]
    assert process.returncode == 2
    assert set(solutions().values()) == BOTH


@pytest.mark.slow
def test_a_killed_run_leaves_whole_files_and_no_lock(cli, ring, english):
    daily = PUZZLES / "daily-15.txt"
    with spawn("solve", "english", daily, "all") as process:
        try:
            wait_until(Path("Solutions/sol200.txt").exists)
            second = cli("solve", *ring)
        finally:
            process.kill()
    assert second.code == 2
    assert "in use by another run" in second.err
    verdict = xword_cp.check(english, xword_cp.read_grid(daily), "Solutions")
    assert verdict.ok
    assert verdict.fills >= 200
    assert cli("solve", *ring).code == 0
    assert sorted(os.listdir("Solutions")) == [".xword-cp", "sol1.txt"]


def test_a_disk_that_fills_in_mid_file_leaves_no_part_of_it(cli, ring, monkeypatch):
    real_write = os.write

    def write_until_full(descriptor, content):
        if not os.path.exists("Solutions/sol1.txt"):
            return real_write(descriptor, content[:5])
        real_write(descriptor, content[:5])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "write", write_until_full)
    ran = cli("solve", *ring, 2)
    assert ran.code == 2
    assert "No space left on device; stopped after 1 fill" in ran.err
    assert sorted(os.listdir("Solutions")) == [".xword-cp", "sol1.txt"]
    assert solutions()["sol1.txt"] in BOTH


def test_a_run_stops_before_the_disk_is_full(cli, monkeypatch):
    def small_disk(path):
        used = 4096 * len(solutions())
        return 400_000, used, 400_000 - used

    monkeypatch.setattr(shutil, "disk_usage", small_disk)
    ran = cli("solve", "english", write("grid.txt", "000"), "all")
    assert ran.code == 2
    assert "nearly full" in ran.err
    assert 10_000 < small_disk(".")[2] < 40_000


@pytest.mark.parametrize(("k", "hinted"), [("all", True), ("5", False)])
def test_all_points_to_count_and_streaming_at_many_files(cli, ring, monkeypatch, k, hinted):
    monkeypatch.setattr(many_files, "MANY_FILES", 2)
    err = cli("solve", *ring, k).err
    assert ("xword-cp count" in err and "--out -" in err) == hinted
