"""Counting without a search, held against the search and against brute force."""

import itertools
import math
import random
from dataclasses import replace

import numpy as np
import pytest

import xword_cp
from ruled_puzzles import cases
from support import again, grid, sample
from xword_cp import Rules, Status
from xword_cp.control import Deadline
from xword_cp.engine.counting import tables
from xword_cp.engine.counting.pairs import disjoint_pairs
from xword_cp.engine.counting.parts import regions
from xword_cp.engine.counting.terms import Terms
from xword_cp.engine.tuning import Tuning
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.count.part import Part
from xword_cp.tasks.count.task import count
from xword_cp.tasks.job import Job

SQUARES = "00*00/00*00"


@pytest.fixture
def never_searching(monkeypatch):
    monkeypatch.setattr("xword_cp.tasks.count.part.START_SECONDS", 1e9)


def every_word(letters, length):
    return list(map("".join, itertools.product(letters, repeat=length)))


def searched(job):
    return count(again(job, tuning=Tuning(direct_rows=-1, search_seconds=math.inf))).fills


def sparse_job(seed):
    """Slots of two to four letters that cross here and there, and a list with most such words."""
    chance = random.Random(seed)
    while True:
        cells = [chance.choices("0*a", (12, 11, 1), k=5) for _ in range(5)]
        cells[0][:2] = "00"
        if 3 <= len((crossword := grid("/".join(map("".join, cells)))).slots) <= 7:
            break
    words = [x for length in range(1, 6) for x in every_word("abc", length)]
    words = [x for x in words if chance.random() < 9 / 3 ** len(x)]
    return Job(WordList(dict.fromkeys(words, 50)), crossword)


def test_sums_agree_with_brute_force_under_every_rule(never_searching):
    summed = 0
    for seed, job, fills in cases(range(sample(80, 400))):
        job = again(job, tuning=Tuning())
        assert count(job).fills == len(fills), seed
        summed += bool(fills) and not job.statistics.nodes and not job.statistics.cubes
    assert summed > sample(10, 50)


@pytest.mark.parametrize("pace", [0.001, 1e9], ids=["sparse", "dense"])
def test_sums_agree_with_the_search_on_sparse_grids(never_searching, monkeypatch, pace):
    monkeypatch.setattr(tables, "DENSE_PACE", pace)
    monkeypatch.setattr(tables, "CHUNK_PAIRS", 7)
    counts = [(count(job).fills, searched(job)) for job in map(sparse_job, range(sample(15, 60)))]
    assert all(ours == theirs for ours, theirs in counts)
    assert sum(ours > 100 for ours, _ in counts) > sample(4, 20)


@pytest.mark.parametrize("rows", [SQUARES, "00*00/00*0*", "00*00*00/00*a0*00", "00*00/00***"])
@pytest.mark.parametrize("include", sample([[], ["ab"]], [[], ["ab"], ["ab", "cc"]]))
def test_regions_that_are_listed_count_the_same(rows, include):
    job = Job(
        WordList(dict.fromkeys(every_word("abcd", 2), 50)), grid(rows), Rules(include=include)
    )
    problem, part = job.problem, Part(job, job.problem, may_sum=True)
    for size in (1, 2):
        fills = {region: part._list(problem, region) for region in regions(problem)[:size]}
        terms = Terms(problem, dict.fromkeys(fills, 1.0), Deadline())
        if len(problem.slots) <= 8:
            assert terms.count(fills, id) == searched(job) > 0
    if len(regions(problem)) == 2 and not include:
        assert disjoint_pairs(*fills.values(), Deadline()) == searched(job)


def test_counts_stay_exact_past_64_bits(never_searching):
    """Also where a table's own numbers pass those that a float holds."""
    words = every_word("abcdefghijklmn", 4)
    lone = xword_cp.count(words, grid("/****/".join(["0000"] * 8))).fills
    assert lone == math.perm(14**4, 8)
    big = np.array([2**52 - 1, 2**52 - 3], np.float64)
    table = tables.Table((np.array([0, 0]),), big)
    squared = tables.product(table, table, [(0, 0)], ((), ()), Deadline())
    assert list(squared.counts) == [(2**53 - 4) ** 2]
    assert list(
        tables.Table((np.zeros(4, int),), np.tile(big, 2) - [0, 0, 0, 1]).summed([]).counts
    ) == [2**54 - 9]


def test_a_table_that_is_too_large_leaves_the_count_to_the_search(never_searching, monkeypatch):
    job = sparse_job(1)
    expected = count(job).fills
    monkeypatch.setattr(tables, "MOST_ROWS", 0)
    job = again(job)
    assert count(job).fills == expected > 0
    assert job.statistics.nodes + job.statistics.cubes


def test_dense_regions_of_other_lengths_are_searched_and_multiplied(english):
    rules = Rules(min_score=60)
    three, four, both = (
        xword_cp.count(english, grid(rows), rules=rules).fills
        for rows in ("000/000/000", "0000/0000/0000/0000", "000*0000/" * 3 + "****0000")
    )
    assert both == three * four > 0


def test_a_count_that_runs_out_of_time_has_an_estimate(english):
    square, rules = grid("0000/" * 4), Rules(min_score=50)
    stopped = xword_cp.count(english, square, rules=rules, time_limit=0.025)
    whole = xword_cp.count(english, square, rules=rules)
    assert (stopped.status, whole.estimate) == (Status.TIMEOUT, None)
    assert stopped.fills < whole.fills / 3 < stopped.estimate < 3 * whole.fills


@pytest.mark.parametrize("seed", range(sample(16, 40)))
def test_a_shortage_is_plain_just_when_separate_slots_have_no_fill(seed):
    chance = random.Random(seed)
    words = chance.sample(every_word("abc", 2), 6)
    rows = [chance.choice(["a0", "b0", "0a", "0c", "00"]) for _ in range(5)]
    include = chance.sample(words, seed % 4)
    job = Job(WordList(dict.fromkeys(words, 50)), grid("/**/".join(rows)), Rules(include=include))
    fits = any(
        set(include) <= set(fill)
        and all(x in ("0", y) for x, y in zip("".join(rows), "".join(fill), strict=True))
        for fill in itertools.permutations(words, 5)
    )
    assert (job.solver.reason is None) == fits


def test_shortages_are_said_in_the_users_terms():
    words = [f"qu{letter}" for letter in "abcdefghijklm"] + ["cat", "dog"]
    crossword = grid("/***/".join(["q00"] * 7 + ["qu0"] * 7 + ["000"]))
    reason = xword_cp.count(words, crossword).reason
    assert reason == "14 slots like `q??` or `qu?`, but 13 such words"
    rules = replace(Rules(), include=words[:13])
    reason = xword_cp.count(words, grid("/***/".join(["000"] * 12)), rules=rules).reason
    assert (
        reason == "13 included words, `qua`, `qub`, `quc` and 10 more, but only 12 slots for them"
    )
