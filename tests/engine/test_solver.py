"""One live search must answer each query as a new search would."""

import itertools
import random

import pytest

import xword_cp
from ruled_puzzles import cases, ruled_puzzle
from support import again, grid, sample, tiny
from xword_cp import Rules
from xword_cp.engine.kernel import build
from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.parallel import executors
from xword_cp.puzzle.faults import faults
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.job import Job
from xword_cp.tasks.remedies import required_in


@pytest.mark.usefixtures("invariants")
def test_assumptions_are_retracted_whole_even_from_an_unfinished_query(monkeypatch):
    built, answers, new_state = [], [], build.new_state
    monkeypatch.setattr(build, "new_state", lambda *x: built.append(1) or new_state(*x))
    for seed, job, expected in cases(range(sample(40, 150))):
        job, chance, slots = again(job, tuning=tiny(seed)), random.Random(seed), job.grid.slots
        spelt = [
            {p: x for s in slots if not s.wild for p, x in zip(s.places, f[s.name], strict=True)}
            for f in expected
        ]
        cells = [p for p in job.problem.open_places if not spelt or p in spelt[0]]
        built.clear()
        for _ in range(8):
            if chance.random() < 0.5:
                letters = {
                    p: chance.choice("abz") for p in chance.sample(cells, min(2, len(cells)))
                }
                query, truth = (
                    {"letters": letters},
                    any(letters.items() <= x.items() for x in spelt),
                )
            else:
                numbers = sorted(chance.sample(range(len(slots)), chance.randint(1, len(slots))))
                some = [slots[number] for number in numbers]
                query = {"part": job.problem.part(numbers, required_in(some, job.grid, job.rules))}
                truth = ruled_puzzle(seed).has_fill([slot.name for slot in some])
            answers.append(job.solver.has_fill(**query, steps=chance.choice([1, 10**9])))
            assert answers[-1] in (truth, None), seed
        assert len(built) <= len(Strategy)
    assert min(map(answers.count, (True, False, None))) > sample(8, 30)


def test_a_large_easy_grid_fills_without_starting_over(english):
    crossword = grid("/".join(["0000000*" * 20, "*" * 160] * 60))
    job = Job(english, crossword)
    (fill,) = job.solver.some_fills(1, steps=200)
    assert not any(faults(english, crossword, job.fill(fill).rows))


def test_wild_slots_share_their_words(english):
    problem = Job(english, grid("3 11/.*...#.*.../###########/..*..#.*...")).problem
    assert (len(problem.overlay.shelves), len(set(map(id, problem.allowed)))) == (1, 2)


@pytest.mark.parametrize("score", [0, 50])
def test_words_that_no_rule_admits_do_not_count_towards_the_letters(score):
    junk = [chr(0x4E00 + number) * 2 for number in range(100)]
    scores = dict.fromkeys(map("".join, itertools.product("abc", repeat=2)), 50)
    words, rules = WordList(scores | dict.fromkeys(junk, score)), Rules(exclude=junk[: score * 2])
    job = Job(words, grid("00/00"), rules, tuning=tiny(1))
    assert job.problem.is_exact
    assert len(job.solver.some_fills(None)) == xword_cp.count(scores, job.grid).fills > 0


def test_the_cores_are_those_of_the_quota(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # The library that reads it also reads cgroups.
    assert executors.cores.__wrapped__() == 1
