"""The rules and the jobs built on them, against brute force on seeded random puzzles."""

import itertools
import statistics
from dataclasses import replace

import pytest

from ruled_puzzles import MOST_FILLS, by_brute_force, cases, listed
from support import again, tiny
from xword_cp import Rules, Status
from xword_cp.puzzle.faults import faults
from xword_cp.tasks.count.task import count
from xword_cp.tasks.explain import explain
from xword_cp.tasks.fill import fills as fills_of
from xword_cp.tasks.suggest import suggest

pytestmark = pytest.mark.usefixtures("invariants")


@pytest.mark.parametrize("first_seed", range(0, 900, 300))
def test_every_mix_of_rules_gives_the_fills_of_brute_force(first_seed):
    mixes = set()
    for seed, job, expected in cases(range(first_seed, first_seed + 300)):
        for changes in ({"whole_model": True}, {"tuning": tiny(seed)}):
            fills = list(fills_of(again(job, **changes), MOST_FILLS + 1))
            assert listed(fill.entries for fill in fills) == listed(expected), seed
        assert count(again(job, tuning=tiny(seed))).fills == len(expected), seed
        assert not any(any(faults(job.words, job.grid, f.rows, job.rules)) for f in fills), seed
        rules = job.rules
        if expected:
            mixes.add(
                tuple(map(bool, (rules.min_score, rules.exclude, rules.include, rules.max_shared)))
            )
    assert len(mixes) >= 12


def test_check_refuses_what_the_rules_rule_out():
    refused = 0
    for seed, job, expected in cases(range(200)):
        for fill in fills_of(again(job, rules=Rules()), 20):
            wrong = any(faults(job.words, job.grid, fill.rows, job.rules))
            assert wrong == (fill.entries not in expected), seed
            refused += wrong
    assert refused > 100


def test_varied_fills_differ_enough_and_end_only_when_none_is_left():
    for seed, job, expected in cases(range(300)):
        apart = 1 + seed % 3
        fills = [fill.entries for fill in fills_of(job, 5, apart)]

        def differ(one, other, apart=apart):
            return sum(one[name] != other[name] for name in one) >= apart

        assert all(fill in expected for fill in fills), seed
        assert all(differ(*pair) for pair in itertools.combinations(fills, 2)), seed
        if len(fills) < 5:
            assert not any(all(differ(left, fill) for fill in fills) for left in expected), seed


def test_a_conflict_has_no_fill_but_has_one_with_any_slot_dropped():
    larger = changes = 0
    for seed, job, expected in cases(range(400)):
        found = explain(job)
        assert (found.status, found.fillable) == (Status.COMPLETE, bool(expected)), seed
        if expected:
            continue

        def fills(slots, job=job):
            return (
                next(by_brute_force(job.words.scores, job.grid, job.rules, slots), None) is not None
            )

        conflict = [slot for slot in job.grid.slots if slot.name in found.conflict]
        assert found.minimal
        assert not fills(conflict), seed
        assert all(fills([s for s in conflict if s != slot]) for slot in conflict), seed
        larger += len(conflict) > 2
        if found.change and found.change.startswith("lower"):
            lowered = replace(job.rules, min_score=float(found.change.split()[-1]))
            assert fills(conflict, again(job, rules=lowered)), seed
            changes += 1
    assert larger > 20
    assert changes > 10


def test_suggest_proves_just_the_words_that_some_fill_has():
    for seed, job, expected in cases(range(250)):
        if slots := [slot for slot in job.grid.slots if not slot.wild]:
            slot = slots[seed % len(slots)]
            found = suggest(job, slot).candidates
            if slot.given:  # The job's grid has been opened up, as for a refill.
                expected = list(by_brute_force(job.words.scores, job.grid, job.rules))
            assert {(x.word, x.proven) for x in found} == {
                (fill[slot.name], True) for fill in expected
            }
            assert [x.score for x in found] == sorted((x.score for x in found), reverse=True)
            scored = {
                (fill[slot.name], round(statistics.fmean(scores), 3), min(scores))
                for fill in expected
                for scores in [[job.words.get(word, 50) for word in fill.values()]]
            }
            assert {(x.word, x.mean_score, x.lowest_score) for x in found} <= scored, seed
