"""The parts that best, design and crisscross share."""

import functools
import random
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

import xword_cp
from support import RING, grid, solutions, wait_until
from xword_cp import Status
from xword_cp.puzzle.words import WordList
from xword_cp.tasks import runner
from xword_cp.tasks.job import Job
from xword_cp.tasks.output import Output
from xword_cp.tasks.runner import AnytimeSearch, Leaderboard, Workers, run

WORDS = WordList(dict.fromkeys(["cat", "cow", "ten", "win"], 50))


@pytest.fixture
def job():
    return Job(WORDS, grid(RING))


@pytest.mark.parametrize("limit", [1, 5, None])
def test_a_leaderboard_keeps_the_best_of_all_threads_once_each(job, limit):
    entered = []
    board = Leaderboard(limit, key=lambda number: number, on_entry=entered.append)
    shares = [random.Random(seed).choices(range(900), k=500) for seed in range(4)]

    def offer_all(numbers):
        for number in numbers:
            board.offer(number)

    Workers(job).run([functools.partial(offer_all, share) for share in shares])
    assert board.best_first() == sorted(set().union(*shares), reverse=True)[:limit]
    assert len(entered) == len(set(entered)) == board.changes
    assert board.to_beat == (board.best_first()[-1] if limit else None)


def test_of_items_that_clash_the_better_stays_unless_it_would_displace_two():
    board = Leaderboard(3, key=len, clash=lambda one, other: bool(set(one) & set(other)))
    for item, expected in [
        ("ab", ["ab"]),
        ("cd", ["ab", "cd"]),
        ("ax", ["ab", "cd"]),
        ("ace", ["ab", "cd"]),
        ("cde", ["cde", "ab"]),
        ("f", ["cde", "ab", "f"]),
        ("abg", ["cde", "abg", "f"]),
        ("hi", ["cde", "abg", "hi"]),
    ]:
        board.offer(item)
        assert board.best_first() == expected, item


@pytest.mark.parametrize("failing", [0, 2])
def test_a_worker_that_fails_stops_the_others_and_its_error_is_raised(job, failing):
    workers = Workers(job)

    def work(number):
        if number == failing:
            raise ZeroDivisionError
        wait_until(workers.check)

    with pytest.raises(ZeroDivisionError):
        workers.run([functools.partial(work, number) for number in range(3)])


class Scripted(AnytimeSearch):
    """A search that is a generator of rankings."""

    def __init__(self, rankings):
        self._rankings = rankings
        self._fills = []
        self.reads = 0

    def work(self):
        for fills in self._rankings:
            self._fills = fills

    @property
    def version(self):
        return tuple(self._fills)

    def best_fills(self):
        self.reads += bool(self._fills)
        return self._fills


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_the_first_fill_is_saved_at_once_and_later_ones_together(job, monkeypatch, is_cancelled):
    monkeypatch.setattr(runner, "time", SimpleNamespace(monotonic=lambda: 1.0))
    one, other = xword_cp.solve(WORDS, job.grid, 2)
    polled = threading.Semaphore(0)
    monkeypatch.setattr(job, "poll", polled.release)

    def rankings():
        yield [one]
        wait_until(lambda: job.leader)
        assert solutions() == {"sol1.txt": f"{one}\n"}
        for fills in [other], [one, other], [other, one]:
            yield fills
            assert polled.acquire(timeout=120)
        if is_cancelled:
            job.deadline.cancel()
            job.deadline.check()

    search = Scripted(rankings())
    assert run(job, search, Output(Path("Solutions"), "txt")) == [other, one]
    assert solutions() == {"sol1.txt": f"{other}\n", "sol2.txt": f"{one}\n"}
    assert (search.reads, job.leader, job.result.fills) == (2, other, 2)
    assert job.result.status == (Status.INTERRUPTED if is_cancelled else Status.COMPLETE)
