"""The last results of design, --best and crisscross are kept once."""

import os
from pathlib import Path

import pytest

import xword_cp
from support import solutions, write
from xword_cp.control import Deadline
from xword_cp.errors import OutputError
from xword_cp.store.folder import OutputFolder

KEPT = "Solutions/kept-last"


def run(*texts, keep=True):
    """Use the folder as a run does that finds `texts`."""
    with OutputFolder(Path("Solutions"), [], Deadline(), keep_results=keep) as folder:
        for number, text in enumerate(texts, 1):
            folder.save(number, text.encode())


def dated():
    return sorted(path.read_text() for path in Path("Solutions").glob("kept-2*/*"))


@pytest.mark.parametrize("options", [(), ("--best",), ("--checkpoint", "saved")])
def test_any_run_keeps_the_results_of_best_with_a_notice(cli, ring, options):
    cli("solve", *ring, 2, "--best")
    results = solutions()
    ran = cli("solve", *ring, 1, 2, *options)
    assert ran.code == 1
    assert f"and kept them in {Path(KEPT)}" in ran.err
    assert (solutions(), solutions(KEPT)) == ({}, results)


def test_kept_results_outlast_empty_and_plain_runs_until_the_next_take_their_place():
    run("one", "two")
    run()
    run()
    run("plain", keep=False)
    run("plain", keep=False)
    run("three")
    assert solutions(KEPT) == {"sol1.txt": "one", "sol2.txt": "two"}
    run()
    assert (solutions(KEPT), dated()) == ({"sol1.txt": "three"}, [])


def test_nothing_of_the_users_is_lost():
    run("one", "two")
    run("three", "four")
    for name in ("kept-last/sol1.txt", "kept-last/sol7.txt", "kept-last/notes.txt", "sol2.txt"):
        Path("Solutions", name).write_text(name)
    run()
    assert sorted(os.listdir(KEPT)) == ["notes.txt", "sol1.txt"]
    assert solutions(KEPT) == {"sol1.txt": "three"}
    assert dated() == ["kept-last/sol1.txt", "kept-last/sol7.txt", "sol2.txt"]


def test_an_input_among_the_kept_results_stays_and_is_used(cli, ring):
    cli("solve", *ring, 2, "--best")
    cli("solve", *ring, "--best")
    kept, newer = solutions(KEPT), solutions()
    assert cli("solve", ring[0], f"{KEPT}/sol2.txt").code == 0
    assert solutions() == {"sol1.txt": kept["sol2.txt"]}
    assert (solutions(KEPT), dated()) == (kept, [newer["sol1.txt"]])


@pytest.mark.parametrize("task", [xword_cp.best, lambda *a, **k: list(xword_cp.solve(*a, **k))])
def test_a_hint_among_the_kept_results_stays(cli, ring, task):
    cli("solve", *ring, 2, "--best")
    cli("solve", *ring, "--best")
    kept = solutions(KEPT)
    hint = xword_cp.read_grid(f"{KEPT}/sol2.txt")
    task(xword_cp.read_words(ring[0]), xword_cp.read_grid(ring[1]), hint=hint, out="Solutions")
    assert solutions(KEPT) == kept


@pytest.mark.parametrize("is_link", [False, True])
def test_a_users_file_or_link_of_that_name_stays(is_link):
    run("one")
    if is_link:
        mine = write("elsewhere/sol1.txt", "mine")
        os.symlink(os.path.abspath("elsewhere"), KEPT)
    else:
        mine = write(KEPT, "mine")
    run()
    assert (Path(mine).read_text(), dated()) == ("mine\n", ["one"])


def test_a_move_that_broke_off_is_finished_by_the_next_run(monkeypatch):
    def fail_at_the_second(source, target, replace=os.replace):
        if Path(source).name == "sol2.txt":
            raise OSError(5, "Input/output error")
        replace(source, target)

    run("one", "two")
    with monkeypatch.context() as patch, pytest.raises(OutputError):
        patch.setattr(os, "replace", fail_at_the_second)
        run()
    run()
    assert (solutions(KEPT), dated()) == ({"sol1.txt": "one", "sol2.txt": "two"}, [])


def test_a_resumed_run_that_shares_a_file_with_the_results_is_still_a_plain_one():
    run("one", "two")
    with OutputFolder(Path("Solutions"), [], Deadline(), clear=False) as folder:
        folder.clear(but={"sol1.txt": folder.digest("sol1.txt")})
        folder.save(2, b"plain")
    assert solutions() == {"sol1.txt": "one", "sol2.txt": "plain"}
    run()
    assert (solutions(KEPT), dated()) == ({"sol1.txt": "one", "sol2.txt": "two"}, [])
