import pytest

import xword_cp
from support import PUZZLES, RING, grid
from xword_cp import Status
from xword_cp.engine import model
from xword_cp.engine.cp_sat import cp_model
from xword_cp.engine.tuning import Tuning
from xword_cp.puzzle.faults import faults
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.fill import fills as fills_of
from xword_cp.tasks.job import Job

FILLABLE = sorted(path.name for path in PUZZLES.glob("*.txt") if path.stem != "no-fill")


@pytest.mark.parametrize(
    ("words", "rows", "fills", "reason"),
    [
        ("cat cow ten win", RING, 2, None),
        ("cat cow", RING, 0, "4 slots of length 3, but 2 such words"),
        ("at to", "00/00", 0, "4 slots of length 2, but 2 such words"),
        ("at to an no", "00/00", 2, None),
        ("quip fizz", "q00z", 0, "no word fits 1-Across, `q??z`"),
        ("at be do", "a0*a0", 0, "2 slots like `a?`, but 1 such word"),
        ("at be", "xy*xy*00", 0, "1-Across and 2-Across are both `xy`"),
        ("at be", "at*00", 1, None),
        ("at be", "xy*00", 2, None),
        ("a i at", "0*0*00", 2, None),
        ("cat", "dog", 1, None),
        ("ab cd", "a0/*d", 0, None),
    ],
)
def test_the_rules_of_a_fill(words, rows, fills, reason):
    result = xword_cp.count(words.split(), grid(rows))
    assert (result.status, result.fills, result.reason) == (Status.COMPLETE, fills, reason)


@pytest.mark.parametrize("name", FILLABLE)
def test_every_sample_puzzle_fills(english, name):
    crossword = xword_cp.read_grid(PUZZLES / name)
    (fill,) = xword_cp.solve(english, crossword)
    assert list(faults(english, crossword, fill.rows)) == []


@pytest.mark.parametrize("tuning", [Tuning(), Tuning(direct_rows=-1, cube_rows=0)])
def test_better_words_come_first(tuning):
    words = WordList({"ant": 10, "bee": 90, "cat": 50, "dog": 0})
    fills = fills_of(Job(words, grid("000"), tuning=tuning), 3)
    assert [fill.entries["1A"] for fill in fills] == ["bee", "cat", "ant"]


def test_scores_steer_the_fill_of_a_real_grid(english):
    def mean_score(words):
        (fill,) = xword_cp.solve(words, xword_cp.read_grid(PUZZLES / "daily-15.txt"))
        return sum(english[word] for word in fill.entries.values()) / len(fill.entries)

    assert mean_score(english) > mean_score(list(english)) + 15


@pytest.mark.parametrize(("rows", "first"), [("00000/00000/00000", None), ("0000", 2000)])
def test_a_seed_repeats_its_fills_and_another_changes_them(rows, first):
    words = xword_cp.read_words("english", first=first)
    runs = [list(xword_cp.solve(words, grid(rows), 20, seed=seed)) for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_a_cube_that_cp_sat_gives_up_on_is_no_proof(monkeypatch):
    monkeypatch.setattr(model.Enumeration, "run", lambda self, deadline: False)
    with pytest.raises(RuntimeError, match="before the end"):
        list(xword_cp.solve(["at"], grid("00")))


def test_a_stopped_search_that_reports_optimal_is_no_proof(monkeypatch):
    job = Job(WordList({"at": 50}), grid("00"))

    def stopped_but_optimal(solver, model, callback):
        job.deadline.cancel()
        return cp_model.OPTIMAL

    monkeypatch.setattr(cp_model.CpSolver, "solve", stopped_but_optimal)
    assert list(fills_of(job, None)) == []
    assert job.result.status == Status.INTERRUPTED
