"""A hint changes which fill comes first, and how soon, but never the set of fills."""

import itertools
import random
from dataclasses import replace

import pytest

import xword_cp
from known_puzzle import listed
from ruled_puzzles import cases
from support import PUZZLES, again, grid, sample, tiny
from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.parallel import cluster
from xword_cp.engine.parallel.units import Unit
from xword_cp.engine.query import Goal
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.job import Job


def letters_of(job, fill):
    entries = zip(job.grid.slots, job.problem.entries(fill), strict=True)
    return {
        place: letter
        for slot, entry in entries
        for place, letter in zip(slot.places, entry, strict=True)
    }


def hinted(job, hint, **changes):
    """A new job like another, whose solver has a hint."""
    job = again(job, **changes)
    job.solver.base = replace(job.solver.base, hint=hint)
    return job


def named_entries(job, fills):
    return sorted(tuple(job.fill(fill).entries.values()) for fill in fills)


@pytest.mark.usefixtures("invariants")
@pytest.mark.parametrize("cores", sample([3], [1, 3]))
def test_a_hinted_fill_comes_first_on_every_route(cores):
    tried = 0
    for seed, job, expected in cases(sample(range(30), range(100 * cores, 100 * cores + 120))):
        if len(expected) < 2:
            continue
        tried += 1
        wanted = random.Random(seed).choice(job.solver.some_fills(None))
        for limit in (1, 3, None):
            ours = hinted(job, letters_of(job, wanted), cores=cores)
            fills = ours.solver.some_fills(limit, executor=ours.executor)
            ours.executor.close()
            assert fills[0] == wanted, seed
        assert named_entries(job, fills) == listed(expected), seed
        decided = []
        for _ in range(2):
            assert ours.solver.has_fill(on_fill=decided.append, by_score=True)
        assert decided == [wanted, wanted], seed
    assert tried > sample(6, 25)


@pytest.mark.usefixtures("invariants")
def test_a_hint_of_nonsense_loses_and_repeats_no_fill():
    for seed, job, expected in cases(sample(range(30), range(500, 650))):
        chance = random.Random(seed)
        places = itertools.product(range(5), repeat=2)
        hint = {place: chance.choice(["a", "a", "b", "b", "c", "z", "ab", ""]) for place in places}
        solver = hinted(job, hint).solver
        assert named_entries(job, solver.some_fills(None)) == listed(expected), seed
        assert solver.run(replace(solver.base, goal=Goal.COUNT)).fills == len(expected), seed


def test_a_hint_holds_where_letters_share_bits():
    alphabet = [chr(0x4E00 + number) for number in range(70)]
    scores = {alphabet[i] + alphabet[(i + d) % 70]: 50 for i in range(70) for d in (1, 2, 65)}
    job = Job(WordList(scores), grid("00/00"), tuning=tiny(3))
    every = job.solver.some_fills(None)
    for wanted in every[:: len(every) // sample(1, 4)]:
        fills = hinted(job, letters_of(job, wanted)).solver.some_fills(None)
        assert fills[0] == wanted
        assert sorted(fills) == sorted(every)


@pytest.fixture(scope="module")
def daily(english):
    """A job on a newspaper grid, and a fill of it that the job would not find by itself."""
    job = Job(english, xword_cp.read_grid(PUZZLES / "daily-15.txt"))
    (fill,) = again(job, seed=5).solver.some_fills(1)
    assert [fill] != job.solver.some_fills(1)
    return job, fill


def test_a_hinted_fill_of_a_real_grid_takes_one_node_a_cell(daily):
    job, fill = daily
    job = hinted(job, letters_of(job, fill))
    assert job.solver.some_fills(1) == [fill]
    assert job.statistics.nodes <= len(job.problem.open_places)


@pytest.mark.parametrize("corner", [(0, 0), (0, 14), (14, 0), (14, 14)])
def test_a_changed_corner_leaves_the_rest_of_the_fill(daily, corner):
    job, fill = daily
    before = letters_of(job, fill)
    changed = job.grid.with_cells({corner: "s" if before[corner] != "s" else "d"})
    job = hinted(job, before, grid=replace(job.grid, rows=changed))
    after = letters_of(job, job.solver.some_fills(1)[0])
    assert 0 < sum(before[place] != after[place] for place in before) < len(before) / 5
    assert job.statistics.nodes < 2 * len(before)


def test_a_query_with_assumptions_heeds_a_new_hint_over_the_last_fill(daily):
    job, fill = daily
    solver, hint, found = again(job).solver, letters_of(job, fill), []
    assert solver.has_fill()
    solver.base = replace(solver.base, hint=hint)
    assert solver.has_fill({(0, 0): hint[0, 0]}, on_fill=found.append)
    assert found == [fill]


def test_a_hint_travels_to_the_workers_of_a_cluster(daily):
    job, fill = daily
    query = replace(job.solver.base, hint=letters_of(job, fill))
    dive = Unit(0, None, Strategy.DIVE, steps=10, fills=1, enough=1)
    assert cluster.do_unit("a hinted query", dive, cluster.pack(query)).fills == [fill]
