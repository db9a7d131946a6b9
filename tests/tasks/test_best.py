"""The best fills, against brute force on seeded random puzzles under every mix of rules."""

import itertools
import math
import random
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import xword_cp
from ruled_puzzles import by_brute_force, cases, ruled_puzzle
from support import PUZZLES, again, grid, sample, solutions, tiny, wait_until, write
from xword_cp import Status
from xword_cp.control import Deadline
from xword_cp.engine.tuning import Tuning
from xword_cp.puzzle.words import WordList
from xword_cp.store.folder import OutputFolder
from xword_cp.tasks.best import improve
from xword_cp.tasks.best.floors import Floors
from xword_cp.tasks.best.task import best
from xword_cp.tasks.job import Job

pytestmark = pytest.mark.usefixtures("invariants")


def total(job, entries):
    return math.fsum(job.words.get(word, 50) for word in entries.values())


def in_the_kernel(seeds):
    for seed, job, expected in cases(seeds):
        tuning = replace(
            tiny(seed), step_work=[300, 5000][seed % 2], sample=[1, 100][seed // 2 % 2]
        )
        yield seed, again(job, tuning=tuning, cores=1 + seed % 2), expected


@pytest.mark.parametrize("routes", [cases, in_the_kernel])
def test_the_k_best_are_found_and_proven(routes):
    proven = 0
    for seed, job, expected in routes(range(sample(40, 300))):
        limit, bounds = [1, 2, 5, None][seed % 4], []
        ranking = best(again(job, progress=lambda now, x=bounds: x.append(now.bound)), limit)
        totals = sorted((total(job, fill) for fill in expected), reverse=True)[:limit]
        assert all(fill.entries in expected for fill in ranking.fills), seed
        assert (list(ranking.scores), len(set(ranking.fills))) == (totals, len(totals)), seed
        assert (ranking.optimal, [ranking.bound]) == (bool(totals), totals[:1] or [None]), seed
        assert all(bound >= totals[0] for bound in bounds if bound is not None), seed
        proven += len(expected) > 5
    assert proven > sample(3, 20)


def test_regions_alone_reach_the_optimum_and_stay_under_the_bound(monkeypatch, clock_of_steps):
    monkeypatch.setattr(improve.Improver, "_prove", lambda self, steps: None)
    tried = reached = 0
    for seed, job, expected in in_the_kernel(range(sample(40, 300))):
        if len(expected) > 5:
            ranking = best(replace(job, deadline=Deadline(3)), 1)
            most = max(total(job, fill) for fill in expected)
            assert ranking.fills[0].entries in expected, seed
            assert ranking.bound >= most >= ranking.scores[0], seed
            assert ranking.scores[0] == most or not ranking.optimal, seed
            tried, reached = tried + 1, reached + (ranking.scores[0] == most)
    assert reached > 0.8 * tried > sample(2, 15)


@pytest.mark.parametrize("routes", [cases, in_the_kernel])
def test_each_varied_fill_is_the_best_that_differs_from_those_before(routes):
    for seed, job, expected in routes(range(sample(25, 200))):
        apart = 1 + seed % 3
        ranking = best(job, 3, min_difference=apart)
        for fill in (*ranking.fills, None)[:3]:
            assert fill is None or fill.entries in expected, seed
            most = max((total(job, each) for each in expected), default=None)
            assert most == (fill and total(job, fill.entries)), seed
            if fill:
                expected = [x for x in expected if len(x.items() - fill.entries.items()) >= apart]


@pytest.mark.parametrize("routes", [cases, in_the_kernel])
def test_the_best_floor_is_the_highest_that_fills(routes):
    raised = 0
    for seed, job, expected in routes(range(sample(40, 300))):
        ranking = best(job, 1, best_floor=True)
        if not (expected and ranking.floor):
            continue

        def at(floor, seed=seed, job=job, expected=expected):
            fills = replace(ruled_puzzle(seed), rules=replace(job.rules, min_score=floor)).fills
            return [fill for fill in fills if fill in expected]

        floor = ranking.floor
        assert ranking.fills[0].entries in at(floor.score), seed
        assert ranking.scores[0] == max(total(job, fill) for fill in at(floor.score)), seed
        assert floor.next_refuted and (floor.next is None or not at(floor.next)), seed
        raised += len(at(floor.score)) < len(expected)
    assert raised > sample(2, 15)


@pytest.mark.parametrize(
    ("scores", "provable"),
    [
        ([1e-9, 2e-9, 3.5e-9, 4e-8], True),
        ([1e13, 2e13, 3e15, 1e18], True),
        ([1e300, 1.7e308, 5e307], False),
        ([0.1, 0.2, 0.3, 1 / 3], False),
        ([1e13, 0.123456, 0.123457, 2.5], False),
    ],
)
@pytest.mark.parametrize("tuning", [Tuning(), Tuning(direct_rows=-1)])
def test_scores_of_any_scale_give_no_false_proof(scores, provable, tuning):
    for seed in range(sample(3, 10)):
        chance = random.Random(seed)
        words = {"".join(x): chance.choice(scores) / 4 for x in itertools.product("abc", repeat=2)}
        job = Job(WordList(words), grid("00/00"), tuning=tuning)
        totals = [
            sum(Fraction(words[word]) for word in fill.values())
            for fill in by_brute_force(words, job.grid, job.rules)
        ]
        ranking = best(job, 1)
        assert ranking.status == Status.COMPLETE
        assert ranking.optimal or not provable
        assert ranking.bound >= float(max(totals)) * (1 - 1e-15)
        assert ranking.scores[0] == pytest.approx(
            float(max(totals)), 1e-15 if ranking.optimal else 1e-9
        )


def test_varied_fills_keep_to_the_floor_and_displaced_files_go(monkeypatch):
    def once_saved(floors, *arguments):
        wait_until(solutions)
        climb(floors, *arguments)

    climb = Floors.climb
    monkeypatch.setattr(Floors, "climb", once_saved)
    words = {"ab": 95, "cd": 50, "ac": 50, "bd": 50, "ef": 90, "gh": 90, "eg": 90, "fh": 10}
    for options in {"min_difference": 2}, {}:
        ranking = xword_cp.best(
            words, grid("00/00"), 4, best_floor=True, out="Solutions", **options
        )
        assert (ranking.floor.score, ranking.scores, len(solutions())) == (50, (245, 245), 2)


def test_a_withdrawn_file_goes_unless_it_was_edited():
    with OutputFolder(Path("Solutions"), [], Deadline()) as folder:
        for number in 1, 2:
            folder.save(number, b"ours")
        write("Solutions/sol1.txt", "mine")
        for number in 1, 2:
            folder.withdraw(number, "txt")
    assert solutions() == {"sol1.txt": "mine\n"}


def test_a_large_alphabet_has_its_best_fill_too():
    alphabet, chance = [chr(0x4E00 + number) for number in range(70)], random.Random(1)
    pairs = (alphabet[i] + alphabet[(i + d) % 70] for i in range(70) for d in (1, 2, 65))
    words = {word: chance.randint(1, 99) for word in pairs}
    totals = [
        sum(map(words.get, x.entries.values())) for x in xword_cp.solve(words, grid("00/00"), None)
    ]
    ranking = best(Job(WordList(words), grid("00/00"), tuning=Tuning(direct_rows=-1)), 3)
    assert (list(ranking.scores), ranking.optimal) == (sorted(totals)[:-4:-1], True)


def test_a_reworked_corner_ends_with_a_proof(english):
    daily = xword_cp.read_grid(PUZZLES / "daily-15.txt")
    (fill,) = xword_cp.solve(english, daily)
    corner = xword_cp.edit(xword_cp.parse_grid(str(fill)), refill="1A,14A")
    ranking = xword_cp.best(english, corner, time_limit=None)
    fills = xword_cp.solve(english, corner, None)
    assert ranking.optimal
    assert ranking.scores[0] == max(sum(map(english.get, x.entries.values())) for x in fills)


@pytest.mark.parametrize("scored", [True, False])
def test_seeds_give_really_different_fills(english, scored):
    words = english if scored else WordList(dict.fromkeys(english, 50))
    mini = xword_cp.read_grid(PUZZLES / "mini-5.txt")
    fills = [set(next(xword_cp.solve(words, mini, seed=n)).entries.values()) for n in range(1, 7)]
    assert len(set().union(*fills)) > 0.8 * sum(map(len, fills))
