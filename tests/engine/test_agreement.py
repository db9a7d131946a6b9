"""Independent routes to the fills of seeded random puzzles must give one answer."""

import itertools
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from bench import naive
from brute_force import all_fills, fancy_puzzle
from support import grid, random_puzzle, tiny
from xword_cp import Rules, Status
from xword_cp.control import Watch
from xword_cp.engine.kernel.state import Strategy
from xword_cp.engine.lexicon import shelve
from xword_cp.engine.parallel import race as split
from xword_cp.engine.parallel import scheduler as sharing
from xword_cp.engine.problem import narrow, plain_reason
from xword_cp.engine.tuning import Tuning
from xword_cp.puzzle.rules import faults
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.job import Job

MOST_FILLS = 400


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
    return sorted(tuple(fill.entries.values()) for fill in job.fills(limit))


@pytest.mark.parametrize("first_seed", range(0, 600, 100))
def test_backtracking_the_whole_model_the_cubes_and_the_count_agree(first_seed):
    split_up = refuted = 0
    for seed, words, crossword, expected in puzzles(range(first_seed, first_seed + 100)):
        assert entries(Job(words, crossword, whole_model=True)) == expected, seed
        for limit in (None, MOST_FILLS + 1):  # With a limit the dive may carry on; without, not.
            job = Job(words, crossword, seed=seed, tuning=tiny(seed))
            assert entries(job, limit) == expected, seed
            assert job.result.status == Status.COMPLETE
        counted = Job(words, crossword, tuning=tiny(seed)).count()
        assert (counted.status, counted.fills) == (Status.COMPLETE, len(expected)), seed
        split_up += job.watch.cubes > 2
        refuted += not expected and job.watch.nodes > 0
    assert split_up > 10
    assert refuted > 0


@pytest.mark.parametrize("first_seed", range(0, 600, 200))
def test_they_agree_on_bars_subsets_rebus_and_wild_cells(first_seed):
    wild_and_filled = 0
    for seed in range(first_seed, first_seed + 200):
        scores, crossword = fancy_puzzle(seed)
        words, found = WordList(scores), all_fills(scores, crossword)
        expected = sorted(tuple(fill.values()) for fill in itertools.islice(found, MOST_FILLS + 1))
        if len(expected) > MOST_FILLS:
            continue
        fills = list(Job(words, crossword, whole_model=True).fills(None))
        assert sorted(tuple(fill.entries.values()) for fill in fills) == expected, seed
        assert entries(Job(words, crossword, seed=seed, tuning=tiny(seed))) == expected, seed
        assert Job(words, crossword, tuning=tiny(seed)).count().fills == len(expected), seed
        assert not any(any(faults(words, crossword, fill.rows)) for fill in fills), seed
        wild_and_filled += bool(expected) and any(slot.wild for slot in crossword.slots)
    assert wild_and_filled > 20


def test_the_words_that_could_pass_through_a_wild_cell_do_not_multiply_the_fills():
    words = WordList({"cat": 50, "cab": 50, "car": 0, "dog": 0})
    fills = Job(words, grid("1 3/..*")).fills(None)
    assert sorted(map(str, fills)) == ["c a 0", "d o 0"]


def test_a_dive_that_restarts_loses_and_repeats_no_fill(monkeypatch):
    restarted = 0

    def dive_alone(quest, watch, until):
        nonlocal restarted
        dive = quest.search(Strategy.DIVE, watch)
        while not dive.decided:
            dive.step()
        restarted += dive.run.restart_after > 1 and dive.fills > 0
        return dive

    monkeypatch.setattr(sharing, "race", dive_alone)
    for seed, words, crossword, expected in puzzles(range(1000, 1500)):
        assert entries(Job(words, crossword, seed=seed, tuning=tiny(seed))) == expected, seed
    assert restarted > 10


def test_cubes_are_small_and_none_is_dead():
    for seed, words, crossword, expected in puzzles(range(150)):
        tuning = replace(tiny(seed), cube_rows=12, cube_fills=6)
        if plain_reason(problem := narrow(shelve(words, crossword), crossword.slots, Rules())):
            continue
        for cube in filter(
            None, split.race(split.Quest(problem, tuning, 1, seed), Watch()).onward()
        ):
            allowed = [
                {problem.lexicon.words[problem.shelf(slot).offset + at] for at in candidates}
                for slot, candidates in zip(problem.slots, cube, strict=True)
            ]
            inside = [fill for fill in expected if all(map(set.__contains__, allowed, fill))]
            assert 1 <= len(inside) <= tuning.cube_fills
            assert sum(len(some) for some in cube if len(some) > 1) <= tuning.cube_rows


@pytest.mark.parametrize("letters", [63, 64, 65, 300])
def test_large_alphabets_are_solved_exactly(letters):
    alphabet = [chr(0x4E00 + number) for number in range(letters)]
    steps = (1, 2, 3) if letters < 300 else (1, 65)
    scores = {alphabet[i] + alphabet[(i + d) % letters]: 50 for i in range(letters) for d in steps}
    crossword = grid("00/00")
    expected = sorted(naive.fills(scores, [(s.places, s.pattern) for s in crossword.slots]))
    assert entries(Job(WordList(scores), crossword, tuning=tiny(3))) == expected
    assert Job(WordList(scores), crossword, tuning=tiny(3)).count().fills == len(expected) > 0


def test_large_domains_agree_with_backtracking(english):
    """Past 64 words a domain has several blocks, and past 300 it is not a list."""
    words = WordList({w: s for w, s in english.items() if len(w) == 2 or (len(w), s) == (3, 60)})
    crossword = grid("0a0/000")
    expected = sum(1 for _ in naive.fills(words, [(s.places, s.pattern) for s in crossword.slots]))
    assert Job(words, crossword, tuning=Tuning(direct_rows=-1)).count().fills == expected > 100
    assert len(set(Job(words, crossword).fills(None))) == expected


def test_the_kernel_also_runs_as_plain_python():
    """There NumPy checks every index, which the compiled kernel does not."""
    chosen = [f"{__file__}::test_cubes_are_small_and_none_is_dead"]
    chosen += [f"{__file__}::test_large_alphabets_are_solved_exactly[64]"]
    command = [sys.executable, "-m", "pytest", "-q", "-W", "error::RuntimeWarning", *chosen]
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
