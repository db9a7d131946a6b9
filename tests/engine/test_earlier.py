"""Every route heeds the earlier fills that a problem must differ from, as in a rework."""

import contextlib
import itertools
import random
from dataclasses import replace

import pytest

import xword_cp
from brute_force import Refused
from known_puzzle import MOST_FILLS, listed
from ruled_puzzles import cases, ruled_puzzle
from support import again, grid, sample, tiny
from xword_cp.engine.counting.parts import parts
from xword_cp.engine.problem import Earlier
from xword_cp.engine.query import Goal
from xword_cp.engine.tuning import Tuning
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.count.task import count
from xword_cp.tasks.job import Job


def reworks(seeds):
    """Random puzzles, filled, and then with a random range of cells to be reworked."""
    for puzzle in map(ruled_puzzle, seeds):
        if not (puzzle.solutions and puzzle.solutions[0].letters):
            continue
        letters = puzzle.solutions[0].letters
        corners = random.Random(puzzle.seed).choices(sorted(letters), k=2)
        name = ":".join(f"R{row + 1}C{column + 1}" for row, column in corners)
        filled = replace(puzzle, rules=replace(puzzle.rules, include=())).edited(
            "fill in", cells=letters
        )
        reworked = filled.edited("rework a range", rework=[name])
        with contextlib.suppress(Refused):  # Cells that are alone are no slots once filled.
            if reworked.sketch.reworked:
                yield puzzle.seed, reworked


@pytest.mark.usefixtures("invariants")
def test_listing_and_counting_a_rework_agree_with_brute_force():
    filled = refuted = 0
    for seed, puzzle in reworks(range(sample(50, 200))):
        job, expected = puzzle.job(), puzzle.fills
        if len(expected) > MOST_FILLS:
            continue
        for tuning in (Tuning(), replace(tiny(seed), step_work=5000)):
            fills = again(job, tuning=tuning).solver.some_fills(None)
            assert listed(job.fill(fill).entries for fill in fills) == listed(expected), seed
            assert count(again(job, tuning=tuning)).fills == len(expected), seed
        filled += bool(expected)
        refuted += "rework" in (job.solver.reason or "")
    assert min(filled, refuted) > sample(2, 10)


@pytest.mark.usefixtures("invariants")
def test_the_kernel_and_the_model_agree_on_the_parts_of_a_rework():
    answers = []
    for seed, puzzle in reworks(sample(range(50), range(300, 500))):
        job = puzzle.job()
        chance, slots = random.Random(seed), job.grid.slots
        solvers = [again(job, tuning=tuning).solver for tuning in (Tuning(), tiny(seed))]
        reworked = {number for number, slot in enumerate(slots) if slot.former}
        for kept in (set(), reworked, reworked):
            numbers = sorted(kept.union(chance.choices(range(len(slots)), k=2)))
            answers.append(puzzle.has_fill([slots[number].name for number in numbers]))
            for solver in solvers:
                part = solver.base.problem.part(numbers, ())
                assert solver.has_fill(part=part) == answers[-1], seed
    assert min(map(answers.count, (True, False))) > sample(5, 20)


def test_a_count_heeds_how_many_entries_may_be_as_in_earlier_fills():
    thinned = 0
    for seed, job, _ in cases(range(sample(40, 150))):
        chance, every = random.Random(seed), job.solver.some_fills(None)
        ruled = [number for number, slot in enumerate(job.grid.slots) if not slot.wild]
        if not (every and ruled):
            continue
        earlier = [
            Earlier(fill, chance.randrange(len(ruled))) for fill in chance.choices(every, k=2)
        ]
        expected = sum(
            all(sum(fill[n] == other[n] for n in ruled) <= most for other, most in earlier)
            for fill in every
        )
        problem = replace(job.problem, earlier=(*job.problem.earlier, *earlier))
        solver = job.solver_of(problem, tuning=replace(tiny(seed), list_words=300))
        assert solver.run(replace(solver.base, goal=Goal.COUNT)).fills == expected, seed
        thinned += 0 < expected < len(every)
    assert thinned > sample(3, 10)


def test_a_count_leaves_out_the_former_word_of_a_lone_slot(english):
    reworked = xword_cp.edit(grid("cat"), rework="1A")
    assert xword_cp.count(english, reworked).fills == xword_cp.count(english, grid("000")).fills - 1


def test_a_count_under_assumptions_searches_both_halves_of_a_symmetric_grid():
    words = WordList(dict.fromkeys(map("".join, itertools.product("abc", repeat=2)), 50))
    solver = Job(words, grid("00/00"), tuning=tiny(1)).solver
    query = replace(solver.base, letters={(0, 1): "a"})
    assert solver.run(replace(query, goal=Goal.COUNT)).fills == solver.run(query).fills > 0


@pytest.mark.parametrize("more_words", [[], ["bat", "how"]])
def test_the_conflict_of_a_rework_is_its_own_slots(more_words):
    reworked = xword_cp.edit(grid("cat/o*e/win"), rework="R1C1")
    found = xword_cp.explain(["cat", "cow", "ten", "win", *more_words], reworked)
    assert (found.conflict, found.minimal) == (("1A", "1D"), True)
    assert found.reason == (
        "the rework must change an entry, but no other words fit 1-Across and 1-Down"
    )


def test_a_rework_is_not_split_into_parts_whose_counts_would_multiply(english):
    reworked = xword_cp.edit(grid("cat/***/dog"), rework="all")
    with pytest.raises(ValueError, match="only be counted by a search"):
        parts(Job(english, reworked).problem)
