"""However a search is cut into units, stopped and taken up again, it has the same fills."""

import contextlib
import itertools
import random
import threading
from dataclasses import replace

import pytest

import xword_cp
from bench import naive
from known_puzzle import listed
from ruled_puzzles import cases, random_rules
from support import PUZZLES, again, grid, random_puzzle, sample, tiny, wait_until
from xword_cp import Status
from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.mirror import halved
from xword_cp.engine.paths import Decision, Frontier, Path
from xword_cp.engine.query import Goal
from xword_cp.engine.search import Search
from xword_cp.puzzle.words import WordList
from xword_cp.tasks import resuming
from xword_cp.tasks.count.task import count
from xword_cp.tasks.fill import fills as fills_of
from xword_cp.tasks.job import Job


def entries(fills):
    return sorted(tuple(fill.entries.values()) for fill in fills)


def in_stages(job, limit, counting, chance):
    """Stop after a few units, again and again, and go on with other cores and other tuning."""
    progress, fills, stages = None, [], 0
    while not progress or progress.paths:
        stages += 1
        stage = again(job, tuning=tiny(chance.randrange(1000)), cores=chance.randint(1, 3))
        each = resuming.stages(stage, Goal.COUNT if counting else Goal.LIST, limit, progress)
        with stage.running(), contextlib.closing(each):
            for batch, progress in itertools.islice(each, chance.randint(2, 6)):  # noqa: B007
                fills += map(stage.fill, batch)
    return progress, fills, stages


@pytest.mark.parametrize("jobs", sample([2], [2, 5]))
def test_threads_find_the_fills_of_brute_force(jobs):
    for seed, job, expected in cases(sample(range(20), range(200 * jobs, 200 * jobs + 150))):
        shared = again(job, tuning=tiny(seed), cores=jobs)
        assert entries(fills_of(shared, None)) == listed(expected), seed
        assert count(again(shared)).fills == len(expected), seed
        some = set(fills_of(again(shared), 3))
        assert len(some) == min(3, len(expected)), seed
        assert len(list(fills_of(again(shared), 10**30))) == len(expected), seed
        assert set(entries(some)) <= set(listed(expected)), seed


@pytest.mark.parametrize("limit", [None, 1000])  # With a limit, a dive may take over.
def test_a_search_goes_on_from_any_of_its_states(limit):
    interrupted = dived = 0
    for seed, job, expected in cases(sample(range(25), range(2000, 2130))):
        chance = random.Random(seed)
        progress, fills, stages = in_stages(job, limit, False, chance)
        assert (entries(fills), progress.fills) == (listed(expected), len(expected)), seed
        assert in_stages(job, None, True, chance)[0].fills == len(expected), seed
        interrupted += stages > 2
        dived += progress.diving
    assert interrupted > sample(2, 10)
    assert dived > sample(0, 5) or not limit


@pytest.mark.parametrize("letters", sample([64], [64, 70]))
def test_paths_hold_in_large_alphabets(letters):
    alphabet = [chr(0x4E00 + number) for number in range(letters)]
    steps = (1, 2, 65)
    scores = {alphabet[i] + alphabet[(i + d) % letters]: 50 for i in range(letters) for d in steps}
    job = Job(WordList(scores), grid("00/00"))
    expected = sorted(naive.fills(scores, [(s.places, s.pattern) for s in job.grid.slots]))
    assert entries(in_stages(job, None, False, random.Random(1))[1]) == expected
    assert in_stages(job, None, True, random.Random(1))[0].fills == len(expected) > 0


def test_a_path_may_ask_for_what_no_fill_has():
    """A later release may propagate more than the one that wrote the path."""
    job = Job(WordList(dict.fromkeys(["cat", "cow", "ten", "win"], 50)), grid("000/0*0/000"))
    dead_letter = Decision((0, 1), "t", ("a", "n"))
    path = Path((Decision((0, 0), "c"), dead_letter, Decision((2, 2), "c")))
    stages = resuming.stages(job, Goal.LIST, None, Frontier((path,)))
    assert [job.fill(fill).entries["1A"] for batch, _ in stages for fill in batch] == ["cat"]


def test_half_of_a_symmetric_grid_counts_like_the_whole():
    halves = 0
    for seed, rows in zip(
        range(sample(60, 240)), itertools.cycle(["00/00", "000/0*0/000", "a00/000/00*"])
    ):
        scores, crossword = random_puzzle(seed)[0], grid(rows)
        rules = random_rules(scores, crossword, random.Random(seed))
        job = Job(WordList(scores), crossword, rules=rules, tuning=tiny(seed))
        expected = count(again(job, whole_model=True)).fills
        assert count(job).fills == expected, seed
        halves += expected > 0 and len(halved(job.problem)) > 1
    assert halves > sample(7, 30)


@pytest.mark.parametrize("rows", ["000/000", "0a0/000/000", "00*/000/000", "0a0/e00/000"])
def test_a_grid_that_is_not_symmetric_is_searched_whole(english, rows):
    assert halved(Job(english, grid(rows)).problem) == (Path(),)


def test_the_shares_of_the_units_add_up_to_the_whole(english):
    job = Job(english, grid("q000/0000/0000"), cores=3)
    job.tuning = replace(job.tuning, step_work=5000)
    shares = [frontier.covered for _, frontier in resuming.stages(job, Goal.COUNT, None, None)]
    job.executor.close()
    assert len(shares) > 20
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)


@pytest.mark.slow
def test_the_dive_that_started_alone_goes_on_among_the_threads(english, monkeypatch):
    dives = []

    def noting_dives(search, winding_up=False):
        if search.strategy == Strategy.DIVE:
            dives.append((search, threading.current_thread().name))
        threads = {thread for each, thread in dives if each is dives[0][0]}
        if len(threads) > 1 or len(dives) > 1000:
            job.deadline.cancel()
        return step(search, winding_up)

    step = Search.step
    monkeypatch.setattr(Search, "step", noting_dives)
    job = Job(english, grid("/".join(["0" * 9] * 9)), cores=2)
    assert list(fills_of(job, 1)) == []
    assert len({thread for search, thread in dives if search is dives[0][0]}) > 1


def test_the_api_takes_jobs_and_leaves_no_thread_behind(english):
    crossword, before = grid("j000/0000/0000"), set(threading.enumerate())
    assert xword_cp.count(english, crossword, jobs=3).fills == (
        xword_cp.count(english, crossword, jobs=1).fills
    )
    daily = xword_cp.read_grid(PUZZLES / "daily-15.txt")
    with xword_cp.solve(english, daily, 300, jobs=3) as fills:
        assert len(set(fills)) == 300
    assert fills.result.status == Status.LIMIT
    wait_until(lambda: set(threading.enumerate()) <= before)
    with pytest.raises(ValueError, match="jobs must be a whole number"):
        xword_cp.count(english, crossword, jobs=0)
