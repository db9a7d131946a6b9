"""The rules and the jobs built on them, against brute force on seeded random puzzles."""

import itertools
import random
from dataclasses import replace

import pytest

from brute_force import all_fills, fancy_puzzle
from support import grid, random_puzzle, tiny
from xword_cp import Rules, Status
from xword_cp.rules import faults
from xword_cp.solver import best as best_module
from xword_cp.solver.best import Best
from xword_cp.solver.explain import explain
from xword_cp.solver.jobs import Job
from xword_cp.solver.suggest import suggest
from xword_cp.solver.tuning import Tuning
from xword_cp.watch import Watch
from xword_cp.words import WordList

MOST_FILLS = 200


def random_rules(scores, crossword, chance):
    """Each rule on or off, so that every mix comes up."""
    lengths = [len(slot.pattern) for slot in crossword.slots]
    include = [
        "".join(chance.choices("ab", k=chance.choice(lengths)))
        for _ in range(chance.choice([0, 0, 1, 2]))
    ]
    return Rules(
        min_score=chance.choice([None, None, 0, 50, 55]),
        exclude=set(chance.sample(sorted(scores), chance.choice([0, 3]))) - set(include),
        include=include,
        max_shared=chance.choice([None, None, 1, 2, 2]),
    )


def by_brute_force(scores, crossword, rules, slots=None):
    """The fills of some slots or of all, straight from the words of the manual."""
    slots = crossword.slots if slots is None else slots
    given = {slot.name for slot in slots if slot.given}
    outside = {len(s.pattern) for s in crossword.slots if s not in slots and not s.wild}

    def allowed(slot, word):
        score = scores.get(word)
        if word in rules.exclude:
            return False
        if word in rules.include or (word == slot.keep and None in (score, rules.min_score)):
            return True
        return score is not None and (
            score > 0 if rules.min_score is None else score >= rules.min_score
        )

    def share(one, other):
        length = rules.max_shared + 1
        return any(one[i : i + length] in other for i in range(len(one) - length + 1))

    for fill in all_fills(scores, crossword, slots, allowed, rules.include):
        pairs = (pair for pair in itertools.combinations(fill, 2) if not given.issuperset(pair))
        included = all(word in fill.values() or len(word) in outside for word in rules.include)
        if included and not (rules.max_shared and any(share(fill[a], fill[b]) for a, b in pairs)):
            yield fill


def cases(seeds):
    """Half of the jobs go straight to CP-SAT, and half through the kernel."""
    for seed in seeds:
        scores, rows = random_puzzle(seed, "0" * 9 + "****")
        scores, crossword = fancy_puzzle(seed) if seed % 3 == 0 else (scores, grid(rows))
        rules = random_rules(scores, crossword, random.Random(seed))
        fills = list(itertools.islice(by_brute_force(scores, crossword, rules), MOST_FILLS + 1))
        if len(fills) <= MOST_FILLS:
            tuning = replace(tiny(seed), step_work=5000) if seed % 2 else Tuning()
            yield (
                seed,
                Job(WordList(scores), crossword, seed=seed, rules=rules, tuning=tuning),
                fills,
            )


def again(job, **changes):
    return replace(job, watch=Watch(), **changes)


def listed(fills):
    return sorted(tuple(fill.values()) for fill in fills)


@pytest.mark.parametrize("first_seed", range(0, 900, 300))
def test_every_mix_of_rules_gives_the_fills_of_brute_force(first_seed):
    mixes = set()
    for seed, job, expected in cases(range(first_seed, first_seed + 300)):
        for changes in ({"whole_model": True}, {"tuning": tiny(seed)}):
            fills = list(again(job, **changes).fills(MOST_FILLS + 1))
            assert listed(fill.entries for fill in fills) == listed(expected), seed
        assert again(job, tuning=tiny(seed)).count().fills == len(expected), seed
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
        for fill in again(job, rules=Rules()).fills(20):
            wrong = any(faults(job.words, job.grid, fill.rows, job.rules))
            assert wrong == (fill.entries not in expected), seed
            refused += wrong
    assert refused > 100


def test_varied_fills_differ_enough_and_end_only_when_none_is_left():
    for seed, job, expected in cases(range(300)):
        apart = 1 + seed % 3
        fills = [fill.entries for fill in job.fills(5, apart)]

        def differ(one, other, apart=apart):
            return sum(one[name] != other[name] for name in one) >= apart

        assert all(fill in expected for fill in fills), seed
        assert all(differ(*pair) for pair in itertools.combinations(fills, 2)), seed
        if len(fills) < 5:
            assert not any(all(differ(left, fill) for fill in fills) for left in expected), seed


@pytest.mark.parametrize("by_regions", [False, True])
def test_best_finds_and_proves_the_optimum(monkeypatch, by_regions):
    if by_regions:  # Proofs then have to wait until the regions have done the improving.
        monkeypatch.setattr(best_module, "PROOF_ROWS", 30)
        monkeypatch.setattr(best_module, "PROOF_PAUSE_SECONDS", 0.01)
    proven = 0
    for seed, job, expected in cases(range(1, 300, 2) if by_regions else range(300)):
        limit = 1 if by_regions else 1 + seed % 3

        def total(entries, job=job):
            return sum(job.words.get(word, 50) for word in entries.values())

        search = Best(replace(job, watch=Watch(0.3 if by_regions else None)), limit)
        ranking = [[], *search.rankings()][-1]
        assert all(fill.entries in expected for fill in ranking), seed
        assert search.optimal or by_regions or not expected, seed
        if search.optimal:
            totals = sorted(map(total, expected), reverse=True)[:limit]
            assert len(set(ranking)) == len(totals)
            assert [total(fill.entries) for fill in ranking] == totals, seed
            proven += 1
    assert proven > 20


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
            assert {(x.word, x.proven) for x in found} == {
                (fill[slot.name], True) for fill in expected
            }
            assert [x.score for x in found] == sorted((x.score for x in found), reverse=True)
