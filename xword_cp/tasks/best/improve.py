"""Large neighbourhood search (Shaw, 1998) on all cores, and a proof beside it.

The cores share one current fill. First each makes the large moves of `refills` on it. Then each
tries to improve a small region of it, and once that has stalled mixes in kicks, which may lose a
little, as in simulated annealing; see `regions`. The order matters: a fill whose every region has
been improved is hard for a refill to beat, however much better its long entries could be.

With wanted words a *hunt* comes first, which anneals with refills and `grafts`. It has the refills'
share of the time, and leaves them the rest of that once no wanted word is lacking.

The *proof* is one exhaustive search for fills that would get into the pool. When it ends, the pool
holds the best fills there are. The first core runs it, for as much of its time as that looks worth.
"""

import functools
import math
import random
import threading
from dataclasses import replace

from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.optimiser import Optimiser
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Goal, Query
from xword_cp.tasks.best.grafts import Grafts
from xword_cp.tasks.best.pool import Pool, Scored
from xword_cp.tasks.best.refills import Refills, can_refill
from xword_cp.tasks.best.regions import Regions
from xword_cp.tasks.job import Job
from xword_cp.tasks.runner import Workers

# Refills get this share of the time at most.
REFILLS_SHARE = 0.75
# They end sooner once this many in a row have gained nothing, on all cores together.
STALLED_REFILLS = 30
# At the start of a hunt, a loss of this share of a wanted word's value is accepted 1 time in e.
HUNT_TEMPERATURE = 0.5
# The regions have stalled after this many in a row without a gain, for each slot of the grid.
STALLED_REGIONS_PER_SLOT = 0.15
# From then on, this share of the moves are kicks.
KICK_SHARE = 0.5
# At the start of a cooling, a loss of this many times the usual gain is accepted 1 time in e.
FIRST_TEMPERATURE = 1.0
# The temperature falls to 0 by the time limit, or else in this many seconds and then starts again.
COOLING_SECONDS = 60.0
# The proof has this many of the kernel's steps before anything else, which settles a small problem.
FIRST_PROOF_STEPS = 3
# The proof's share of the first core if it looks like ending in time.
HOPEFUL_PROOF_SHARE = 0.9
# Its share otherwise. This is not 0, since its pace may pick up as the pool gets better.
HOPELESS_PROOF_SHARE = 0.03
# A step of the kernel takes about 10 ms.
STEPS_PER_SECOND = 100


class Improver:
    """Improves on the fill `start`, and offers `pool` each fill that it meets.

    No fill has more points than its `ceiling`.
    """

    def __init__(self, job: Job, base: Query, pool: Pool, start: Positions) -> None:
        self._job = job
        self._query = replace(base, goal=Goal.DECIDE)
        self._pool = pool
        self._workers = Workers(job)
        self._current = Scored(base.scoring.points_of(start), start)
        self._refills_without_gain = 0
        self._owed_to_proof = 0.0  # In the kernel's steps.
        self._lock = threading.Lock()
        self._proof = self._optimiser(Strategy.SWEEP, 0)
        self.ceiling = self._proof.ceiling(self._current.points)
        self._proof.turn_to_all()

    @property
    def proven(self) -> bool:
        """Whether no fill outside the pool has more points than the worst one in it."""
        return self._proof.ended or self._pool.entry_points > self.ceiling

    def run(self, seconds: float, may_hunt: bool = True) -> None:
        """Work for some seconds, or until the pool is proven. The deadline raises `Stopped`."""
        self._has_a_hunt = may_hunt and self._query.problem.overlay.lexicon.has_prizes
        self._started = self._job.deadline.spent
        self._seconds = seconds
        # The time that the run really has. It is a divisor, so it must not be 0.
        self._horizon = max(min(seconds, self._job.deadline.left), 1e-3)
        self._prove(FIRST_PROOF_STEPS)
        if self._goes_on:
            numbers = range(self._workers.count)
            self._workers.run([functools.partial(self._work, number) for number in numbers])

    @property
    def _spent(self) -> float:
        return self._job.deadline.spent - self._started

    @property
    def _goes_on(self) -> bool:
        return not self.proven and self._spent < self._seconds

    def _optimiser(self, strategy: Strategy, variant: int) -> Optimiser:
        return Optimiser(self._query, strategy, variant, self._job.deadline, self._job.statistics)

    def _work(self, number: int) -> None:
        """Make the moves of one core."""
        chance = random.Random(f"{self._query.seed} {number}")
        search = self._optimiser(Strategy.BELIEF, 1 + number)
        regions = Regions(self._query, search, self._pool, chance)
        if can_refill(self._query.problem):
            job = self._job
            refills = Refills(self._query, number, self._pool, chance, job.deadline, job.statistics)
            if self._has_a_hunt:
                self._hunt(number, refills, regions, chance)
            self._refill(number, refills, regions)
        self._improve_regions(number, regions, chance)

    def _hunt(self, number: int, refills: Refills, regions: Regions, chance: random.Random) -> None:
        """Fit more wanted words, with half the work for grafts. Only their value decides a move."""
        grafts = Grafts(self._query.problem, chance)
        total = self._query.scoring.total
        seconds = REFILLS_SHARE * self._horizon if self._horizon < math.inf else COOLING_SECONDS
        steps_of_grafts = 0.0
        while self._goes_on and self._spent < seconds:
            self._workers.check()
            old = self._current
            if not grafts.are_lacking_in(old.fill):
                break
            steps_before = refills.steps
            if steps_of_grafts < refills.steps / 2:
                new = refills.grafted(old, grafts)
                steps_of_grafts += refills.steps - steps_before
            else:
                new = refills.refilled(old)
            temperature = HUNT_TEMPERATURE * grafts.usual_value * (1 - self._spent / seconds)
            loss = total(old.points) - total(new.points)
            if new is not old and loss <= temperature * chance.expovariate(1):
                self._adopt(regions, old, new)
            self._give_the_proof_its_share(number, refills.steps - steps_before)
        # The hunt may have wandered off from its best fill, which is the one to work on.
        best_fills = self._pool.best_first()
        with self._lock:
            self._current = max([self._current, *best_fills])

    def _refill(self, number: int, refills: Refills, regions: Regions) -> None:
        while (
            self._goes_on
            and self._spent < REFILLS_SHARE * self._horizon
            and self._refills_without_gain < STALLED_REFILLS
        ):
            self._workers.check()
            old = self._current
            steps_before = refills.steps
            new = refills.refilled(old)
            self._refills_without_gain += 1
            if new.points > old.points:
                self._refills_without_gain = 0
            if new is not old and new.points >= old.points:
                self._adopt(regions, old, new)
            self._give_the_proof_its_share(number, refills.steps - steps_before)

    def _improve_regions(self, number: int, regions: Regions, chance: random.Random) -> None:
        moves_without_gain = 0
        while self._goes_on:
            self._workers.check()
            old = self._current
            steps_before = regions.steps
            has_stalled = moves_without_gain >= STALLED_REGIONS_PER_SLOT * len(old.fill)
            if has_stalled and chance.random() < KICK_SHARE:
                new = regions.kicked(old)
            else:
                new = regions.improved(old)
            # A stall is for good, since later gains mostly make up for the losses of kicks.
            if new.points > old.points and not has_stalled:
                moves_without_gain = 0
            else:
                moves_without_gain += 1
            bearable_loss = self._temperature(regions.usual_gain) * chance.expovariate(1)
            if new is not old and old.points - new.points <= bearable_loss:
                self._adopt(regions, old, new)
            self._give_the_proof_its_share(number, regions.steps - steps_before)

    def _give_the_proof_its_share(self, core: int, steps_of_the_move: float) -> None:
        if core != 0:
            return
        share = self._proof_share()
        self._owed_to_proof += steps_of_the_move * share / (1 - share)
        if self._owed_to_proof >= 1:
            self._prove(self._owed_to_proof)
            self._owed_to_proof = 0

    def _temperature(self, usual_gain: float) -> float:
        """The mean loss in points that is accepted just now."""
        share_cooled = self._spent / min(self._horizon, COOLING_SECONDS) % 1
        return FIRST_TEMPERATURE * usual_gain * (1 - share_cooled)

    def _adopt(self, regions: Regions, old: Scored, new: Scored) -> None:
        """Make `new`, which a core has made from `old`, the current fill."""
        with self._lock:
            current = self._current
            if current is not old:
                # Another core has changed the fill meanwhile. Both changes may fit together.
                words = zip(old.fill, new.fill, current.fill, strict=True)
                both = tuple(theirs if ours == was else ours for was, ours, theirs in words)
                new = max(regions.checked(both) or current, new)
            self._current = new

    def _prove(self, steps: float) -> None:
        self._proof.aim_at(self._pool.entry_points)
        for fill in self._proof.fills(steps):
            found = Scored(self._query.scoring.points_of(fill), fill)
            self._pool.offer(found)
            self._proof.aim_at(self._pool.entry_points)
            self._current = max(self._current, found)

    def _proof_share(self) -> float:
        """The proof is hopeful if, at its pace so far, it needs at most twice the time left."""
        if self._pool.limit is None:  # All fills are wanted, and only the proof lists them all.
            return HOPEFUL_PROOF_SHARE
        # An early pace says little, so even without a time limit only so much is counted on.
        seconds_left = min(self._horizon - self._spent, 10 * (1 + self._spent))
        steps_left = STEPS_PER_SECOND * seconds_left
        covered = self._proof.covered
        if self._proof.steps * (1 - covered) < 2 * steps_left * covered:
            return HOPEFUL_PROOF_SHARE
        return HOPELESS_PROOF_SHARE
