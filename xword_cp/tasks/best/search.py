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
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from xword_cp.control import Stopped
from xword_cp.engine import model
from xword_cp.engine.parallel.executors import cores
from xword_cp.engine.problem import Cube, Positions, Problem, cube_of, narrow, table_rows
from xword_cp.puzzle.fill import Fill, entry_scores
from xword_cp.puzzle.results import Ranking
from xword_cp.puzzle.rules import admits
from xword_cp.tasks.best.regions import Regions
from xword_cp.tasks.job import Job

if TYPE_CHECKING:
    from xword_cp.tasks.output import Output

REGION_SECONDS = 0.5
# A proof is tried on up to this many table rows, and gets about a third of one core's time.
PROOF_ROWS = 6000
PROOF_PAUSE_SECONDS = 0.2
# The kernel's steps for each try at a head start, a fill from the better words alone.
HEAD_START_STEPS = 20
HEAD_START_FLOORS = 6
# Improvements that come faster than this are saved together.
SAVE_SECONDS = 0.1


def best(job: Job, limit: int | None, output: "Output | None" = None) -> Ranking:
    """The `limit` best fills that can be found. The folder has those so far at any time."""
    search, ranked, saved_at = _Best(job, limit), list[Fill](), 0.0

    def keep_up() -> None:
        nonlocal ranked, saved_at
        before, ranked = ranked, search.ranking()
        for number, fill in enumerate(ranked, 1):
            if save and [fill] != before[number - 1 : number]:
                save(number, fill)
        job.statistics.fills, job.leader, saved_at = len(ranked), ranked[0], time.monotonic()

    with job.running(), output.saving(job) if output else contextlib.nullcontext() as save:
        try:
            with contextlib.closing(job.stream(search.work)) as ticks:
                for _ in ticks:
                    if search.changed and time.monotonic() - saved_at > SAVE_SECONDS:
                        keep_up()
        except Stopped:
            if search.changed:
                keep_up()
            raise
        if search.changed:
            keep_up()
    return Ranking(
        status=job.result.status,
        fills=tuple(ranked),
        scores=tuple(sum(entry_scores(fill, job.words.scores)) for fill in ranked),
        optimal=search.optimal,
        reason=job.result.reason,
    )


class _Best:
    """`optimal` is set only by a proof."""

    def __init__(self, job: Job, limit: int | None) -> None:
        self.optimal = self.changed = self._over = False
        self._job, self._limit = job, limit
        self._lock = threading.Lock()
        self._pool: list[tuple[int, Positions]] = []  # A heap: the worst that is kept comes first.
        self._kept: set[Positions] = set()
        self._current: tuple[int, Positions] | None = None

    def ranking(self) -> list[Fill]:
        with self._lock:
            self.changed, ranked = False, sorted(self._pool, reverse=True)
        return [self._job.fill(fill) for _, fill in ranked]

    def work(self, tick: Callable[[None], None]) -> None:
        job, problem, self._tick = self._job, self._job.problem, tick
        self._points = _points(problem)
        query = replace(job.solver.base, limit=self._limit)
        found = job.solver.run(query, lambda fills, _: list(map(self._offer, fills))).fills
        if found != self._limit:  # These are all the fills there are.
            self.optimal = bool(found)
        elif job.tuning.is_small(problem.whole):
            self.optimal = self._prove(problem, math.inf)
        else:
            self._head_start(problem)
            with ThreadPoolExecutor(workers := job.cores or cores(), "xword-cp") as threads:
                list(threads.map(self._work, [problem] * workers, range(workers)))

    def _offer(self, fill: Positions) -> None:
        scored = sum(int(some[at]) for some, at in zip(self._points, fill, strict=True)), fill
        with self._lock:
            if self._current is None or scored[0] >= self._current[0]:
                self._current = scored
            full = len(self._pool) == self._limit
            if fill not in self._kept and not (full and scored[0] <= self._pool[0][0]):
                if full:
                    self._kept.remove(heapq.heappop(self._pool)[1])
                heapq.heappush(self._pool, scored)
                self._kept.add(fill)
                self.changed = True
        self._tick(None)  # The caller's thread then saves what is new.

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
                    problem.overlay.lexicon,
                    problem.slots,
                    replace(self._job.rules, min_score=floor),
                )
                for fill in self._job.solver_of(better).some_fills(1, HEAD_START_STEPS):
                    self._offer(fill)
                    return

    def _work(self, problem: Problem, number: int) -> None:
        regions = Regions(self._job.solver_of(problem), random.Random(f"{self._job.seed} {number}"))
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
        found: list[Positions] = []
        region = model.Model(problem, regions.around(start), points=self._points)
        improvement = model.Improvement(region, total, found.append, REGION_SECONDS)
        regions.adapt(improvement.run(self._job.deadline))
        self._tick(None)
        for fill in found[-1:]:
            now = self._current[1]
            self._offer(fill)
            if now != start:  # Another core got there meanwhile. Both changes may fit together.
                merged = [
                    new if new != old else other
                    for old, new, other in zip(start, fill, now, strict=True)
                ]
                both = model.Model(problem, cube_of(merged))
                model.Enumeration(both, self._offer).run(self._job.deadline)

    def _prove(self, problem: Problem, seconds: float) -> bool:
        """Whether no fill outside the pool beats the worst one in it. Those that do, join it."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with self._lock:
                target = self._pool[0][0] + 1
                earlier = tuple(fill for total, fill in self._pool if total >= target)
            cube = self._able_to_reach(problem, target)
            if cube is None or table_rows(cube) > PROOF_ROWS:
                return cube is None
            rest = replace(
                problem, earlier=earlier, most_alike=sum(not s.wild for s in problem.slots) - 1
            )
            better = model.Improvement(
                model.Model(rest, cube, points=self._points), target, self._offer, left
            )
            if better.run(self._job.deadline) and not better.found:
                return True
        return False

    def _able_to_reach(self, problem: Problem, target: int) -> Cube | None:
        """The candidates that leave `target` in reach, if all other slots get their best."""
        cube = problem.whole
        for _ in range(2):
            if (tight := self._job.solver_of(replace(problem, allowed=cube)).narrowed()) is None:
                return None
            cube = tight
            points = [some[c] for some, c in zip(self._points, cube, strict=True)]
            if (slack := sum(int(some.max()) for some in points) - target) < 0:
                return None
            cube = tuple(
                c[some >= some.max() - slack] for c, some in zip(cube, points, strict=True)
            )
        return cube


def _points(problem: Problem) -> model.Points:
    """Each word's score as the whole number that CP-SAT needs, to six decimal places at most."""
    scores = problem.overlay.scores
    scale = next((10**n for n in range(6) if np.array_equal(scores, scores.round(n))), 10**6)
    points = np.rint(scores * scale).astype(np.int64)
    nothing = np.zeros_like(points)
    return [nothing if slot.wild else points[problem.offset(slot) :] for slot in problem.slots]
