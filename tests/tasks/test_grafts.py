"""Grafts force words into a fill, so each fill that they lead to is held against the rules."""

import random
from dataclasses import replace

import xword_cp
from support import PUZZLES, sample
from xword_cp.engine.query import Goal
from xword_cp.puzzle.faults import faults
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.best.grafts import Grafts
from xword_cp.tasks.best.pool import Pool, Scored
from xword_cp.tasks.best.refills import Refills, can_refill
from xword_cp.tasks.job import Job


def wanting(words):
    return WordList(dict.fromkeys(words, 50))


def grafted_fills(job, first, tries):
    """Walk from fill to fill by grafts alone, whatever they gain or lose."""
    query = replace(job.solver.base, goal=Goal.DECIDE)
    chance = random.Random(0)
    refills = Refills(query, 0, Pool(1), chance, job.deadline, job.statistics)
    grafts = Grafts(query.problem, chance)
    current = Scored(query.scoring.points_of(first), first)
    for _ in range(tries):
        if grafts.are_lacking_in(current.fill):
            new = refills.grafted(current, grafts)
            if new is not current:
                yield job.fill(new.fill)
            current = new


def test_grafts_bring_in_wanted_words_and_keep_the_rules(english):
    want = ["zebras", "tango", "tangos", "maple", "maples", "kayak", "lemon", "choir", "violet"]
    rules = xword_cp.Rules(include=["zebra"], no_dupes=True)
    job = Job(english, xword_cp.read_grid(PUZZLES / "midi-11.txt"), rules, want=wanting(want))
    (first,) = job.solver.some_fills(1)
    placed = set()
    for fill in grafted_fills(job, first, 150):
        assert not any(faults(english, job.grid, fill.rows, rules))
        placed.update(job.wanted.placed(fill))
    assert placed > set(job.wanted.placed(job.fill(first)))


def test_a_graft_leads_only_to_true_fills_under_every_rule(random_puzzles):
    checked = 0
    for puzzle in random_puzzles:
        floor = puzzle.rules.min_score or 1
        # These would be allowed anyway, so that the puzzle has the same fills with them.
        want = [word for word, score in puzzle.scores.items() if score >= floor][::2]
        if not puzzle.fills or puzzle.rules.clued:
            continue
        job = replace(puzzle.job(), want=wanting(want))
        if can_refill(job.problem):
            (first,) = job.solver.some_fills(1)
            for fill in grafted_fills(job, first, 10):
                assert fill.entries in puzzle.fills
                checked += 1
    assert checked > sample(20, 200)
