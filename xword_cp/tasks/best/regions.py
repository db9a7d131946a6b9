"""Better fills from a given one, by freeing an ellipse of its cells and searching that."""

import math
import random

import numpy as np

from xword_cp.engine.optimiser import ANY, Cells, Optimiser
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Query
from xword_cp.tasks.best.pool import Pool, Scored

# The kernel's steps for one region. The radius adapts so that about half are searched whole.
REGION_STEPS = 0.6
FIRST_RADIUS, GROWTH = 3.0, 0.06
# No one sharpness suits every grid, so several take turns. The bound already asks for good words.
SHARPNESS = (0.55, 0.7, 0.9)
# In this share of regions poor words are left out, which buys more cells for the same work.
FLOORED_SHARE = 0.4
# A kick's radius is that of a region times a factor in this range. It has so many steps for a fill,
KICK_SIZES, KICK_STEPS = (1.2, 2.4), 3
# which is given up once so many regions have failed to improve it; twice as many if it is close.
POLISHES = 4
# In this share of regions, fills that are only good enough for the pool are sought too.
MODEST_SHARE = 0.25


class Regions:
    """One core's searches. Each fill that it meets is offered to the pool.

    `gain` is the usual number of points that an improvement brings.
    """

    def __init__(self, query: Query, search: Optimiser, pool: Pool, chance: random.Random) -> None:
        self._scoring, self._search, self._pool, self._chance = query.scoring, search, pool, chance
        self._places = np.array(query.problem.open_places).reshape(-1, 2)
        self._weights = [query.scoring.weights(sharpness) for sharpness in SHARPNESS]
        generator = np.random.default_rng(chance.getrandbits(32))
        self._noise = np.exp(generator.standard_normal(2 * len(self._weights[0]), np.float32))
        self._radius, self._best = FIRST_RADIUS, query.scoring.by_slot()
        self.steps = self.gain = 0.0
        search.weigh(self._weights[1])

    def improved(self, old: Scored, within: Cells | None = None) -> Scored:
        """The best other fill in a region, if it is no worse; or else `old`."""
        search, own = self._search, self._scoring.by_slot(old.fill)
        free, least = self._ellipse(old, self._radius, within), 0 * own
        if self._chance.random() < FLOORED_SHARE and free.any():
            losses = (self._best - own)[search.slots[:, free]].ravel().tolist()
            least = np.minimum(own, self._best - max(self._chance.choices(losses, k=3)))
        search.turn_to(old.fill, free, least)
        new = self._best_other(old, old.points, REGION_STEPS)
        self._radius *= 1 + GROWTH * (search.ended - 0.5)
        self._radius = min(max(1, self._radius), 2 + self._places.max())
        if new.points > old.points:
            self.gain += (new.points - old.points - self.gain) * (0.05 if self.gain else 1)
        return new

    def kicked(self, old: Scored) -> Scored:
        """Another fill of a wider region, at any score, and then improved until that stalls.

        Regions alone hardly change the long entries. Noisy weights make this fill a new one.
        """
        search, chance, weights = self._search, self._chance, self._chance.choice(self._weights)
        area = self._ellipse(old, self._radius * chance.uniform(*KICK_SIZES))
        noise = self._noise[chance.randrange(len(weights)) :][: len(weights)]
        search.weigh(weights * noise)
        search.turn_to(old.fill, area)
        new, idle = self._best_other(old, ANY, KICK_STEPS), 0
        search.weigh(weights)
        while new.points != old.points and idle < POLISHES * (
            1 + (new.points >= old.points - self.gain)
        ):
            before, new = new, self.improved(new, area)
            idle = 0 if new.points > before.points else idle + 1
        return new

    def checked(self, fill: Positions) -> Scored | None:
        """The fill, if it is one."""
        self._search.turn_to(fill, np.zeros(len(self._places), np.bool_))
        self._search.aim_at(ANY)
        if fill not in self._search.fills(math.inf):
            return None
        self._pool.offer(scored := Scored(self._scoring.points_of(fill), fill))
        return scored

    def _best_other(self, old: Scored, target: int, steps: float) -> Scored:
        """It has `steps` for a first fill on target, and at least a region's in all."""
        search, pool, new = self._search, self._pool, old
        modest = pool.limit != 1 and self._chance.random() < MODEST_SHARE
        while not search.ended and search.steps < (steps if new is old else REGION_STEPS):
            search.aim_at(min(target, pool.entry_points) if modest else target)
            for fill in search.fills(REGION_STEPS):
                pool.offer(Scored(points := self._scoring.points_of(fill), fill))
                if points >= target and fill != old.fill:
                    new, target = Scored(points, fill), points + 1
                search.aim_at(min(target, pool.entry_points) if modest else target)
        self.steps += search.steps
        return new

    def _ellipse(self, old: Scored, radius: float, within: Cells | None = None) -> Cells:
        """Its centre is `within` some cells, and likelier where entries have lost more points."""
        chance = self._chance
        losses = (self._best - self._scoring.by_slot(old.fill))[self._search.slots].sum(axis=0)
        cells = [] if within is None else np.flatnonzero(within).tolist()
        centre = max(chance.choices(cells or range(len(losses)), k=2), key=losses.__getitem__)
        offsets = self._places - self._places[centre] + [chance.uniform(-1, 1) for _ in "rc"]
        stretch = math.exp(chance.uniform(-0.5, 0.5))
        distances = np.hypot(*(offsets * (stretch, 1 / stretch)).T)
        inside: Cells = distances < radius * chance.uniform(0.6, 1.4)
        return inside
