"""The beam, its estimate, and the race that it takes part in. Work is bounded by steps."""

import logging
import math
import random
import re
from dataclasses import replace

import pytest

import xword_cp
from known_puzzle import listed
from ruled_puzzles import cases
from support import PUZZLES, again, grid, sample, tiny
from xword_cp.control import Deadline
from xword_cp.engine.beam import Beam
from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.parallel.race import Race
from xword_cp.engine.query import Goal
from xword_cp.puzzle.faults import faults
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.best.pool import Pool, Scored
from xword_cp.tasks.best.refills import Refills
from xword_cp.tasks.fill import fills as fills_of
from xword_cp.tasks.job import Job

THEMELESS_TOP = [
    "000000*00000000",
    "000000*00000000",
    "000000*00000000",
    "00000*000000000",
    "0000*00000*0000",
    "***000000*00000",
    "00000000*000000",
]


def started(job):
    query = replace(job.solver.base, goal=Goal.DECIDE, limit=1)
    beam = Beam(query, 0, Deadline())
    beam.start(query, None)
    return beam


def thinned(english, share):
    """A job for a themeless grid, whose list is a part of the bundled one, without scores."""
    words = random.Random(1).sample(sorted(english), int(share * len(english)))
    rows = [*THEMELESS_TOP, "0000000*0000000", *(row[::-1] for row in reversed(THEMELESS_TOP))]
    return Job(WordList(dict.fromkeys(words, 50)), grid("/".join(rows)))


def steps_by_search(caplog):
    (line,) = (record.message for record in caplog.records if record.name == "xword_cp.race")
    return {name: int(steps) for name, steps in re.findall(r"([A-Z]+) (\d+)", line)}


@pytest.mark.usefixtures("invariants")
def test_a_beam_that_wins_the_race_leads_to_every_fill_once(monkeypatch):
    monkeypatch.setattr(Race, "next_seeker", lambda race, steps, anyway: Strategy.BEAM)
    monkeypatch.setattr(Race, "seeker_takes_over", True)
    several = 0
    for seed, job, expected in cases(range(sample(80, 600))):
        if expected and not job.rules.include:  # Without a fill, a beam alone would never end.
            job = again(job, tuning=tiny(seed), rules=replace(job.rules, no_reuse=False))
            assert listed(fill.entries for fill in fills_of(job, None)) == listed(expected), seed
            several += len(expected) > 1
    assert several > sample(10, 80)


def test_the_estimate_is_exact_where_the_crossings_make_a_tree(english):
    job = Job(english, grid("000000/0****0/0****0/*****0"))  # No two slots can share a word.
    estimate = started(job).step().log_fills
    assert math.exp(estimate) == pytest.approx(xword_cp.count(english, job.grid).fills, rel=0.05)


def test_most_hard_grids_are_filled_within_some_steps(english):
    filled = 0
    for share in (0.75, 0.8, 0.85, 0.9):  # The dives alone fill none of these in that many steps.
        job = thinned(english, share)
        for found in job.solver.some_fills(1, steps=130):
            assert not any(faults(job.words, job.grid, job.fill(found).rows))
            filled += 1
    assert filled >= 3


def test_where_fills_are_expected_the_beam_leads(english, caplog):
    caplog.set_level(logging.DEBUG, "xword_cp.race")
    job = thinned(english, 0.7)
    job.solver.has_fill(steps=40)
    steps = steps_by_search(caplog)
    assert steps["BEAM"] > 2 * steps["SWEEP"]


def test_where_none_is_expected_the_sweep_leads(english, caplog):
    caplog.set_level(logging.DEBUG, "xword_cp.race")
    job = Job(english, grid("/".join(["0" * 8] * 8)))
    assert job.solver.has_fill(steps=80) is None
    steps = steps_by_search(caplog)
    assert steps["SWEEP"] > 3 * steps["BEAM"] > 0


def test_refills_raise_the_score_and_keep_an_included_word(english):
    rules = xword_cp.Rules(include=["zebra"])
    job = Job(english, xword_cp.read_grid(PUZZLES / "midi-11.txt"), rules)
    (first,) = job.solver.some_fills(1)
    query = replace(job.solver.base, goal=Goal.DECIDE)
    best = start = Scored(query.scoring.points_of(first), first)
    refills = Refills(query, 0, Pool(1), random.Random(0), job.deadline, job.statistics)
    while refills.steps < 30:
        new = refills.refilled(best)
        assert not any(faults(english, job.grid, job.fill(new.fill).rows, rules))
        best = max(best, new)
    assert best.points > start.points
