"""Independent routes to the fills of seeded random puzzles must give one answer."""

import itertools
import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from bench import naive
from ruled_puzzles import by_brute_force, fancy_puzzle
from support import again, grid, random_puzzle, sample, tiny
from xword_cp import Status
from xword_cp.control import Deadline
from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.kernel.state import NONE, Outcome
from xword_cp.engine.parallel.race import Race
from xword_cp.engine.paths import Path
from xword_cp.engine.search import Search
from xword_cp.engine.tuning import Tuning
from xword_cp.puzzle.faults import faults
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.best.task import best
from xword_cp.tasks.count.task import count
from xword_cp.tasks.fill import fills as fills_of
from xword_cp.tasks.job import Job

MOST_FILLS = 400

pytestmark = pytest.mark.usefixtures("invariants")


def by_backtracking(scores, crossword):
    slots = [(slot.places, slot.pattern) for slot in crossword.slots]
    found = naive.fills([word for word, score in scores.items() if score > 0], slots)
    return sorted(itertools.islice(found, MOST_FILLS + 1))


def puzzles(seeds):
    for seed in seeds:
        scores, rows = random_puzzle(seed)
        if len(expected := by_backtracking(scores, crossword := grid(rows))) <= MOST_FILLS:
            yield seed, WordList(scores), crossword, expected


def entries(job, limit=None):
    return sorted(tuple(fill.entries.values()) for fill in fills_of(job, limit))


@pytest.mark.parametrize("first_seed", range(0, sample(100, 600), 100))
def test_backtracking_the_whole_model_the_cubes_and_the_count_agree(first_seed):
    split_up = refuted = 0
    for seed, words, crossword, expected in puzzles(
        range(first_seed, first_seed + sample(30, 100))
    ):
        assert entries(Job(words, crossword, tuning=Tuning(whole_model=True))) == expected, seed
        for limit in (None, MOST_FILLS + 1):  # With a limit the dive may carry on; without, not.
            job = Job(words, crossword, seed=seed, tuning=tiny(seed))
            assert entries(job, limit) == expected, seed
            assert job.result.status == Status.COMPLETE
        counted = count(Job(words, crossword, tuning=tiny(seed)))
        assert (counted.status, counted.fills) == (Status.COMPLETE, len(expected)), seed
        split_up += job.statistics.cubes > 2
        refuted += not expected and job.statistics.nodes > 0
    assert split_up > sample(3, 10)
    assert refuted > 0


@pytest.mark.parametrize("first_seed", range(0, sample(200, 600), 200))
def test_they_agree_on_bars_subsets_rebus_and_wild_cells(first_seed):
    wild_and_filled = 0
    for seed in range(first_seed, first_seed + sample(40, 200)):
        scores, crossword = fancy_puzzle(seed)
        words, found = WordList(scores), by_brute_force(scores, crossword)
        expected = sorted(tuple(fill.values()) for fill in itertools.islice(found, MOST_FILLS + 1))
        if len(expected) > MOST_FILLS:
            continue
        fills = list(fills_of(Job(words, crossword, tuning=Tuning(whole_model=True)), None))
        assert sorted(tuple(fill.entries.values()) for fill in fills) == expected, seed
        assert entries(Job(words, crossword, seed=seed, tuning=tiny(seed))) == expected, seed
        assert count(Job(words, crossword, tuning=tiny(seed))).fills == len(expected), seed
        assert not any(any(faults(words, crossword, fill.rows)) for fill in fills), seed
        wild_and_filled += bool(expected) and any(slot.wild for slot in crossword.slots)
    assert wild_and_filled > sample(4, 20)


def long_puzzle(seed):
    """Two long slots, tied by short ones, over some hundreds of words in two or three letters."""
    chance = random.Random(seed)
    letters, length = "abc"[: 2 + seed % 2], chance.randint(9, 19)
    scores = {}
    for size, number in (length, chance.randint(70, 400)), (3, 6 if len(letters) == 2 else 9):
        for _ in range(number):
            scores["".join(chance.choices(letters, k=size))] = chance.choice([10, 50, 60])
    ties = chance.sample(range(0, length, 2), 4)
    top = [chance.choice(letters) if chance.random() < 0.1 else "0" for _ in range(length)]
    rows = "".join(top), "".join("*0"[at in ties] for at in range(length)), "0" * length
    return scores, grid("/".join(rows))


def test_they_agree_on_long_words_and_domains_of_several_blocks():
    filled = 0
    for seed in range(sample(30, 100)):
        scores, crossword = long_puzzle(seed)
        if len(expected := by_backtracking(scores, crossword)) > MOST_FILLS:
            continue
        tuning = replace(tiny(seed), list_words=[1, 20, 300][seed % 3], step_work=300)
        job = Job(WordList(scores), crossword, seed=seed, tuning=tuning)
        assert entries(job) == expected, seed
        assert count(again(job)).fills == len(expected), seed
        filled += bool(expected) and max(map(len, job.problem.whole)) > 128
    assert filled > sample(0, 5)


def test_the_words_that_could_pass_through_a_wild_cell_do_not_multiply_the_fills():
    words = WordList({"cat": 50, "cab": 50, "car": 0, "dog": 0})
    fills = fills_of(Job(words, grid("1 3/..*")), None)
    assert sorted(map(str, fills)) == ["c a 0", "d o 0"]


def test_a_dive_that_restarts_loses_and_repeats_no_fill(monkeypatch):
    restarted = 0

    def counting_restarts(search, winding_up=False):
        nonlocal restarted
        hunting, tally = search.run.dead_ends_left != NONE, step(search, winding_up)
        restarted += hunting and search.run.restart_limit > 1 and tally.fills > 0
        return tally

    step = Search.step
    monkeypatch.setattr(Search, "step", counting_restarts)
    monkeypatch.setattr(Race, "next_seeker", lambda race, steps, anyway: Strategy.DIVE)
    monkeypatch.setattr(Race, "seeker_takes_over", True)
    for seed, words, crossword, expected in puzzles(range(1000, sample(1060, 1500))):
        assert entries(Job(words, crossword, seed=seed, tuning=tiny(seed))) == expected, seed
    assert restarted > sample(1, 10)


def test_cubes_are_small_and_none_is_dead():
    seen = 0
    for seed, words, crossword, expected in puzzles(range(150)):
        tuning = replace(tiny(seed), cube_rows=12, cube_fills=6)
        solver = Job(words, crossword, seed=seed, tuning=tuning).solver
        if solver.reason:
            continue
        search = Search(query := solver.base, Strategy(seed % 2), 0, Deadline())
        search.start(query, None if search.strategy == Strategy.DIVE else Path())
        while (outcome := search.step().outcome) != Outcome.DONE:
            if outcome != Outcome.CUBE:
                continue
            cube, seen = search.cube(), seen + 1
            allowed = [
                {query.problem.shelf(slot).words[at] for at in candidates}
                for slot, candidates in zip(crossword.slots, cube, strict=True)
            ]
            inside = [fill for fill in expected if all(map(set.__contains__, allowed, fill))]
            assert 1 <= len(inside) <= tuning.cube_fills
            assert sum(len(some) for some in cube if len(some) > 1) <= tuning.cube_rows
    assert seen > 100


@pytest.mark.parametrize("letters", sample([64], [63, 64, 65, 300]))
def test_large_alphabets_are_solved_exactly(letters):
    alphabet = [chr(0x4E00 + number) for number in range(letters)]
    steps = (1, 2, 3) if letters < 300 else (1, 65)
    scores = {alphabet[i] + alphabet[(i + d) % letters]: 50 for i in range(letters) for d in steps}
    crossword = grid("00/00")
    expected = sorted(naive.fills(scores, [(s.places, s.pattern) for s in crossword.slots]))
    assert entries(Job(WordList(scores), crossword, tuning=tiny(3))) == expected
    assert count(Job(WordList(scores), crossword, tuning=tiny(3))).fills == len(expected) > 0


def test_beliefs_and_the_bound_find_the_best_of_64_letters():
    alphabet = [chr(0x4E00 + number) for number in range(64)]
    scores = {alphabet[i] + alphabet[(i + d) % 64]: i + d for i in range(64) for d in (1, 2)}
    job = Job(
        WordList(scores), grid("00/00"), tuning=Tuning(direct_rows=-1, step_work=2000, list_words=9)
    )
    fills = naive.fills(scores, [(slot.places, slot.pattern) for slot in job.grid.slots])
    assert best(job, 1).scores == (max(sum(map(scores.get, fill)) for fill in fills),)


def test_large_domains_agree_with_backtracking(english):
    """Past 64 words a domain has several blocks, and past 300 it is not a list."""
    words = WordList({w: s for w, s in english.items() if len(w) == 2 or (len(w), s) == (3, 60)})
    crossword = grid("0a0/000")
    expected = sum(1 for _ in naive.fills(words, [(s.places, s.pattern) for s in crossword.slots]))
    assert (
        count(Job(words, crossword, tuning=Tuning(direct_rows=-1, search_seconds=1e9))).fills
        == expected
        > 100
    )
    assert len(set(fills_of(Job(words, crossword), None))) == expected


@pytest.mark.slow
def test_the_kernel_also_runs_as_plain_python():
    """There NumPy checks every index, which the compiled kernel does not."""
    chosen = [f"{__file__}::test_cubes_are_small_and_none_is_dead"]
    chosen += [f"{__file__}::test_beliefs_and_the_bound_find_the_best_of_64_letters"]
    command = [sys.executable, "-m", "pytest", "-q", "-n0", "-W", "error::RuntimeWarning", *chosen]
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
