"""Large neighbourhood search (Shaw, 1998) on all cores, and a proof beside it.

The cores share one current fill. Once regions have stopped improving it, they are mixed with kicks,
which may lose a little, as in annealing. The first core also runs one exhaustive sweep under the
bound, for as much of its time as that looks worth.
"""

import functools
import random
import threading
from dataclasses import replace

from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.optimiser import Optimiser
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Goal, Query
from xword_cp.tasks.best.pool import Pool, Scored
from xword_cp.tasks.best.regions import Regions
from xword_cp.tasks.job import Job
from xword_cp.tasks.runner import Workers

# Kicks start after this many regions in a row without a gain, for each slot, and are this share.
PATIENCE, KICK_SHARE = 0.15, 0.5
# At first, a loss of this many times the usual gain has odds of 1 in e. The odds then fall to 0,
HEAT = 1.0
# by the time limit or within this long, and start again.
CYCLE_SECONDS = 60.0
# The proof's steps at the start; then its share of a core, if it looks hopeless and if it does not.
FIRST_PROOF_STEPS, FAINT_SHARE, FAIR_SHARE = 3, 0.03, 0.9
STEPS_PER_SECOND = 100


class Improver:
    """Improves on `start`, and offers `pool` each fill that it meets. `ceiling` bounds them all."""

    def __init__(self, job: Job, base: Query, pool: Pool, start: Positions) -> None:
        self._job, self._query, self._pool = job, replace(base, goal=Goal.DECIDE), pool
        self._current = Scored(base.scoring.points_of(start), start)
        self._lock = threading.Lock()
        self._workers = Workers(job)
        self._proof = self._optimiser(Strategy.SWEEP, 0)
        self.ceiling = self._proof.ceiling(self._current.points)
        self._proof.turn_to_all()

    @property
    def proven(self) -> bool:
        """Whether no fill outside the pool has more points than the worst one in it."""
        return self._proof.ended or self._pool.entry_points > self.ceiling

    def run(self, seconds: float) -> None:
        """Until it is proven, or for `seconds`. The job's deadline raises `Stopped`."""
        self._started, self._seconds = self._job.deadline.spent, seconds
        self._horizon = max(min(seconds, self._job.deadline.left), 1e-3)
        self._prove(FIRST_PROOF_STEPS)
        if self._goes_on:
            numbers = range(self._workers.count)
            self._workers.run([functools.partial(self._walk, number) for number in numbers])

    @property
    def _spent(self) -> float:
        return self._job.deadline.spent - self._started

    @property
    def _goes_on(self) -> bool:
        return not (self.proven or self._spent >= self._seconds)

    def _optimiser(self, strategy: Strategy, variant: int) -> Optimiser:
        return Optimiser(self._query, strategy, variant, self._job.deadline, self._job.statistics)

    def _walk(self, number: int) -> None:
        chance = random.Random(f"{self._query.seed} {number}")
        search = self._optimiser(Strategy.BELIEF, 1 + number)
        regions, idle, owed = Regions(self._query, search, self._pool, chance), 0, 0.0
        while self._goes_on:
            self._workers.check()
            old, before = self._current, regions.steps
            stalled = idle >= PATIENCE * len(old.fill)
            kicks = stalled and chance.random() < KICK_SHARE
            new = regions.kicked(old) if kicks else regions.improved(old)
            idle = 0 if new.points > old.points and not stalled else idle + 1
            cooled = self._spent / min(self._horizon, CYCLE_SECONDS) % 1
            loss = HEAT * regions.gain * (1 - cooled) * chance.expovariate(1)
            if new is not old and old.points - new.points <= loss:
                self._adopt(regions, old, new)
            share = self._proof_share() if number == 0 else 0
            if (owed := owed + (regions.steps - before) * share / (1 - share)) >= 1:
                self._prove(owed)
                owed = 0

    def _adopt(self, regions: Regions, old: Scored, new: Scored) -> None:
        with self._lock:
            if (now := self._current) is not old:
                # Another core got there meanwhile. Both changes may fit together.
                trios = zip(old.fill, new.fill, now.fill, strict=True)
                merged = regions.checked(tuple(c if a == b else b for a, b, c in trios))
                new = max(merged or now, new)
            self._current = new

    def _prove(self, steps: float) -> None:
        self._proof.aim_at(self._pool.entry_points)
        for fill in self._proof.fills(steps):
            self._pool.offer(found := Scored(self._query.scoring.points_of(fill), fill))
            self._proof.aim_at(self._pool.entry_points)
            self._current = max(self._current, found)

    def _proof_share(self) -> float:
        """It is hopeful if, at its pace so far, it would end in twice the time that is left."""
        steps, covered = self._proof.steps, self._proof.covered
        steps_left = STEPS_PER_SECOND * min(self._horizon - self._spent, 10 * (1 + self._spent))
        hopeful = steps * (1 - covered) < 2 * steps_left * covered
        return FAIR_SHARE if hopeful or self._pool.limit is None else FAINT_SHARE
