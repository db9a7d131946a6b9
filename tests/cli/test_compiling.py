"""A compilation is shown, and its time is in no figure."""

import logging
from types import SimpleNamespace

import pytest

import xword_cp
from support import PUZZLES
from xword_cp import control
from xword_cp.cli import compiling, running
from xword_cp.engine.solver import Solver


@pytest.fixture
def clock(monkeypatch):
    """Time stands still, but for a search, which takes 2 s after 40 s of compiling."""

    def run(*arguments, run=Solver.run, **options):
        with control.compiling("the search kernel", 25):
            clock.now += 40
        clock.now += 2
        return run(*arguments, **options)

    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    for module in (control, running, compiling):
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setattr(control, "_compile_clock", control._CompileClock())
    monkeypatch.setattr(Solver, "run", run)
    return clock


def test_a_command_says_how_long_it_takes_and_leaves_that_out(cli, ring, clock):
    ran = cli("solve", *ring)
    assert "compiling the search kernel; this takes about 25 s, once" in ran.err
    assert ran.out.endswith("(2.0 s)\n")
    assert cli("solve", *ring, "--json").json["seconds"] == 2


def test_the_api_leaves_it_out(clock, tmp_path):
    words = xword_cp.read_words(PUZZLES / "words/lab-words.txt")
    told = []
    fills = xword_cp.solve(words, xword_cp.read_grid(PUZZLES / "lab-7.txt"), progress=told.append)
    assert list(fills)
    assert fills.result.seconds == max(now.seconds for now in told) == 2

    (tmp_path / "grids").mkdir()
    (tmp_path / "grids/lab.txt").write_bytes((PUZZLES / "lab-7.txt").read_bytes())
    assert [outcome.seconds for outcome in xword_cp.batch(words, "grids", out="out")] == [2]


def test_the_progress_line_shows_it_while_it_lasts(clock, monkeypatch):
    compilations = compiling.Compilations()
    monkeypatch.setattr(logging.getLogger("xword_cp.compiling"), "handlers", [compilations])
    with control.compiling("the search kernel", 25):
        clock.now += 7
        assert compilations.line() == "compiling, 7 s of about 25 s; only this once"
    assert (compilations.line(), compilations.seconds) == (None, 7)
