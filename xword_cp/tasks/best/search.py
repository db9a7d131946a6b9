"""The best fills, by large neighbourhood search (Shaw, 1998).

CP-SAT re-solves one region of the best fill after another, for the highest total score. Between
regions it tries to prove that nothing better exists, once the words that could matter are few.
"""

import contextlib
import heapq
import math
import random
import threading
import time
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine import model
from xword_cp.engine.problem import Cube, Indices, Problem, narrow, table_rows
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.rules import admits
from xword_cp.tasks.best.regions import Regions
from xword_cp.tasks.job import Job

REGION_SECONDS = 0.5
# A proof is tried on up to this many table rows, and gets about a third of one core's time.
PROOF_ROWS = 6000
PROOF_PAUSE_SECONDS = 0.2
# The kernel's steps for each try at a head start, a fill from the better words alone.
HEAD_START_STEPS = 20
HEAD_START_FLOORS = 6
# Improvements that come faster than this are saved together.
SAVE_SECONDS = 0.1


class Best:
    """One search for the `limit` best fills. `optimal` is set only by a proof."""

    def __init__(self, job: Job, limit: int | None) -> None:
        self.optimal = False
        self._job, self._core, self._limit = job, job.core, limit
        self._lock = threading.Lock()
        self._pool: list[tuple[int, Indices]] = []  # A heap: the worst that is kept comes first.
        self._kept: set[Indices] = set()
        self._current: tuple[int, Indices] | None = None
        self._unsaved = False
        self._over = False

    def rankings(self) -> Generator[list[Fill], None, None]:
        """The best fills so far, best first, again after each improvement."""
        saved_at = 0.0
        with contextlib.closing(self._job.stream(self._search)) as ticks:
            for _ in ticks:
                if self._unsaved and time.monotonic() - saved_at > SAVE_SECONDS:
                    yield self._ranking()
                    saved_at = time.monotonic()
        if self._unsaved:
            yield self._ranking()

    def _ranking(self) -> list[Fill]:
        with self._lock:
            self._unsaved, ranked = False, sorted(self._pool, reverse=True)
        self._job.watch.fills = len(ranked)
        return [self._job.fill(fill) for _, fill in ranked]

    def _search(self, problem: Problem) -> None:
        if self._job.reason:
            return
        self._points = _points(problem)
        found = self._core.enumerate(problem, self._limit, self._offer, self._job.seed)
        if found != self._limit:  # These are all the fills there are.
            self.optimal = bool(found)
            return
        if self._core.tuning.is_small(problem.whole):
            self.optimal = self._prove(problem, math.inf)
            return
        self._head_start(problem)
        workers = self._job.crew.jobs
        with ThreadPoolExecutor(workers) as threads:
            for worker in [
                threads.submit(self._work, problem, number) for number in range(workers)
            ]:
                worker.result()

    def _offer(self, fill: Indices) -> bool:
        scored = int(self._points[list(fill)].sum()), fill
        with self._lock:
            if self._current is None or scored[0] >= self._current[0]:
                self._current = scored
            full = len(self._pool) == self._limit
            if fill not in self._kept and not (full and scored[0] <= self._pool[0][0]):
                if full:
                    self._kept.remove(heapq.heappop(self._pool)[1])
                heapq.heappush(self._pool, scored)
                self._kept.add(fill)
                self._unsaved = True
        return self._job.put(None)  # A tick, on which the caller's thread saves what is new.

    def _head_start(self, problem: Problem) -> None:
        """Regions hardly change the long entries, so start from the highest floor that fills."""
        scores = np.concatenate(
            [problem.shelf(s).scores[c] for s, c in zip(problem.slots, problem.whole, strict=True)]
        )
        shares = np.linspace(0.95, 0.3, HEAD_START_FLOORS)
        for floor in dict.fromkeys(np.quantile(scores, shares, method="lower").tolist()):
            # Given and included words may score below the user's floor, which must still hold.
            if floor > scores.min() and admits(self._job.rules, floor):
                better = narrow(
                    problem.lexicon, problem.slots, replace(self._job.rules, min_score=floor)
                )
                if fill := self._core.first_fill(better, self._job.seed, HEAD_START_STEPS):
                    self._offer(fill)
                    return

    def _work(self, problem: Problem, number: int) -> None:
        regions = Regions(problem, self._core, random.Random(f"{self._job.seed} {number}"))
        proof_seconds, prove_at = 1.0, 0.0
        try:
            while not self._over:
                if number == 0 and time.monotonic() >= prove_at:
                    started = time.monotonic()
                    if self._prove(problem, proof_seconds):
                        self.optimal = True
                        return
                    spent = time.monotonic() - started
                    proof_seconds = max(proof_seconds, 1.5 * spent)
                    prove_at = time.monotonic() + max(2 * spent, PROOF_PAUSE_SECONDS)
                self._improve(problem, regions)
        finally:
            self._over = True

    def _improve(self, problem: Problem, regions: Regions) -> None:
        assert self._current
        total, start = self._current
        found: list[Indices] = []
        region = model.Model(problem, regions.around(start), self._points)
        regions.adapt(
            self._core.run(model.Improvement(region, total, found.append, REGION_SECONDS))
        )
        self._job.put(None)
        for fill in found[-1:]:
            now = self._current[1]
            self._offer(fill)
            if now != start:  # Another core got there meanwhile. Both changes may fit together.
                merged = [
                    new if new != old else other
                    for old, new, other in zip(start, fill, now, strict=True)
                ]
                cube = problem.cube_of(tuple(merged))
                self._core.run(model.Enumeration(model.Model(problem, cube), self._offer))

    def _prove(self, problem: Problem, seconds: float) -> bool:
        """Whether no fill outside the pool beats the worst one in it. Those that do, join it."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with self._lock:
                target = self._pool[0][0] + 1
                earlier = tuple(
                    dict(enumerate(fill)) for total, fill in self._pool if total >= target
                )
            cube = self._able_to_reach(problem, target)
            if cube is None or table_rows(cube) > PROOF_ROWS:
                return cube is None
            rest = replace(problem, earlier=earlier, most_alike=len(problem.slots) - 1)
            better = model.Improvement(
                model.Model(rest, cube, self._points), target, self._offer, left
            )
            if self._core.run(better) and not better.found:
                return True
        return False

    def _able_to_reach(self, problem: Problem, target: int) -> Cube | None:
        """The candidates that leave `target` in reach, if all other slots get their best."""
        cube = problem.whole
        for _ in range(2):
            if (tight := self._core.tightened(replace(problem, whole=cube))) is None:
                return None
            cube = tight
            points = [
                self._points[problem.shelf(s).offset + c]
                for s, c in zip(problem.slots, cube, strict=True)
            ]
            if (slack := sum(int(some[0]) for some in points) - target) < 0:
                return None
            cube = tuple(c[some >= some[0] - slack] for c, some in zip(cube, points, strict=True))
        return cube


def _points(problem: Problem) -> NDArray[np.int64]:
    """Each word's score as the whole number that CP-SAT needs, to six decimal places at most."""
    scores = np.zeros(len(problem.lexicon.words))
    for shelf in problem.lexicon.shelves.values():
        scores[shelf.offset : shelf.offset + len(shelf.scores)] = shelf.scores
    scale = next((10**n for n in range(6) if np.array_equal(scores, scores.round(n))), 10**6)
    return np.rint(scores * scale).astype(np.int64)
