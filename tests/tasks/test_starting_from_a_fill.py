"""`best` and varied fills start from a hint, and are not held to it afterwards."""

import math
import random
import threading
from dataclasses import replace

import pytest

import xword_cp
from ruled_puzzles import cases
from support import PUZZLES, again, sample
from xword_cp import Rules, Status
from xword_cp.control import Deadline
from xword_cp.engine.search import Search
from xword_cp.tasks import job as job_module
from xword_cp.tasks.best.task import best


def total(fill):
    return math.fsum(fill.scores.values())


def test_a_hint_changes_no_optimum_and_is_returned_only_if_it_is_a_fill():
    valid = invalid = 0
    for seed, job, expected in cases(range(sample(40, 300))):
        with_rules = list(xword_cp.solve(job.words, job.grid, 5, rules=job.rules))
        hints = [*with_rules, *xword_cp.solve(job.words, job.grid, 10)]
        if not hints:
            continue
        hint = random.Random(seed).choice(hints)
        is_a_fill = hint.entries in expected
        hinted = again(job, hint={place: hint.grid[place] for place in job.grid.places()})
        at_once = best(replace(hinted, deadline=Deadline(0)), 1).fills
        assert at_once == ((hint,) if is_a_fill else ()), seed
        ranking, plain = best(hinted, 3), best(again(job), 3)
        assert (ranking.scores, ranking.optimal) == (plain.scores, plain.optimal), seed
        assert all(fill.entries in expected for fill in ranking.fills), seed
        valid += is_a_fill
        invalid += not is_a_fill
    assert min(valid, invalid) > sample(2, 20)


@pytest.fixture(scope="module")
def daily():
    return xword_cp.read_grid(PUZZLES / "daily-15.txt")


@pytest.fixture(scope="module")
def poor_fill(english, daily):
    """A fill that was made with no regard for scores."""
    (fill,) = xword_cp.solve(dict.fromkeys(english, 50), daily)
    return xword_cp.best(english, daily, hint=fill, time_limit=0).fills[0]


@pytest.mark.parametrize("options", [{}, {"best_floor": True}, {"min_difference": 30}])
def test_the_hint_is_shown_first_and_then_improved(
    english, daily, poor_fill, options, clock_of_steps, monkeypatch
):
    def follow_hint(search, query):
        pytest.fail("a search after the first fill follows the hint")

    monkeypatch.setattr(Search, "follow_hint", follow_hint)
    monkeypatch.setattr(job_module, "PROGRESS_SECONDS", 0)
    shown = []
    ranking = xword_cp.best(
        english, daily, 2, hint=poor_fill, jobs=1, time_limit=1.5, progress=shown.append, **options
    )
    assert (shown[0].best, shown[0].nodes) == (poor_fill, 0)
    assert ranking.scores[0] > total(poor_fill) + 300
    assert len(ranking.fills) == 2


def test_a_good_hint_is_not_lost_to_a_short_search_or_to_a_cancelled_one(
    english, daily, clock_of_steps
):
    (good,) = xword_cp.best(english, daily, jobs=1, time_limit=1).fills
    again = xword_cp.best(english, daily, hint=good, seed=1, jobs=1, time_limit=0.1, out="Out")
    assert again.scores[0] >= total(good)
    cancel = threading.Event()
    cancel.set()
    cancelled = xword_cp.best(english, daily, hint=good, cancel=cancel)
    assert (cancelled.status, cancelled.fills) == (Status.INTERRUPTED, (good,))


def test_a_hint_that_breaks_a_rule_is_mended(english, daily, poor_fill, clock_of_steps):
    rules = Rules(exclude=[poor_fill.entries["1A"]])
    ranking = xword_cp.best(english, daily, hint=poor_fill, rules=rules, jobs=1, time_limit=0.5)
    assert poor_fill.entries["1A"] not in ranking.fills[0].entries.values()
    assert ranking.scores[0] > total(poor_fill)


def test_varied_fills_start_with_the_hint_and_go_on_as_they_would_have(english, daily, poor_fill):
    first, second = xword_cp.solve(english, daily, 2, hint=poor_fill, min_difference=20)
    assert first == poor_fill
    assert len(second.entries.items() - first.entries.items()) >= 20
    assert total(second) > total(first) + 300
