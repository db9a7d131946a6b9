"""The two moves that lead from one fill to a better one.

A *region* is the open cells within an ellipse. The first move frees a region, keeps all other
letters, and searches for the best fill of it. That hardly ever changes a long entry. So a *kick*
fills a wider region afresh at any score, and then makes the first move inside it until that stalls.

An entry's *shortfall* is how many points it has less than the best candidate of its slot.
"""

import math
import random

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.optimiser import ANY, Cells, Optimiser
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Query
from xword_cp.tasks.best.pool import Pool, Scored

# The kernel's steps for one region. The radius adapts to this.
REGION_STEPS = 0.6
# The radius of the first region, in cells.
FIRST_RADIUS = 3.0
# The radius grows by half this share after a region that was searched to its end, and shrinks by as
# much after any other. So about half of all regions are searched to their end.
RADIUS_CHANGE = 0.06
# How strongly the search prefers good words. No one value suits every grid, so each kick draws
# anew. They are mild, since the search's target already asks for good words.
SHARPNESS = (0.55, 0.7, 0.9)
# In this share of regions poor words are left out, which buys more cells for the same work.
GOOD_WORDS_SHARE = 0.4
# In this share of regions, the search also looks for fills that are only good enough for the pool.
RUNNERS_UP_SHARE = 0.25
# The weight of the latest gain in the running mean of gains.
GAIN_WEIGHT = 0.05
# A kick's radius is that of a region times a factor in this range.
KICK_SIZES = (1.2, 2.4)
# A kick has this many of the kernel's steps to find its first fill.
KICK_STEPS = 3
# A kick ends after this many regions in a row without a gain. It gets twice as many if it is close
# to the fill that it came from, since it may then well overtake it.
KICK_STALLED_REGIONS = 4


class Regions:
    """The moves of one core. Each fill that they meet is offered to the pool."""

    def __init__(self, query: Query, search: Optimiser, pool: Pool, chance: random.Random) -> None:
        self._scoring = query.scoring
        self._search = search
        self._pool = pool
        self._chance = chance
        self._places = np.array(query.problem.open_places).reshape(-1, 2)
        self._weights = [query.scoring.weights(sharpness) for sharpness in SHARPNESS]
        # Drawing noise for every word is slow, so each kick takes another window of this array.
        generator = np.random.default_rng(chance.getrandbits(32))
        self._noise = np.exp(generator.standard_normal(2 * len(self._weights[0]), np.float32))
        self._radius = FIRST_RADIUS
        self._most_points = query.scoring.by_slot()
        self.steps = 0.0  # The kernel's steps so far.
        self.usual_gain = 0.0  # The points that an improvement has lately brought.
        search.weigh(self._weights[1])

    def improved(self, old: Scored, within: Cells | None = None) -> Scored:
        """Search one region for another fill that is no worse. Return the best, or else `old`."""
        search = self._search
        points = self._scoring.by_slot(old.fill)
        free = self._draw_region(old, self._radius, within)
        if self._chance.random() < GOOD_WORDS_SHARE and free.any():
            search.turn_to(old.fill, free, self._draw_least_points(points, free))
        else:
            search.turn_to(old.fill, free)
        new = self._best_other(old, old.points, REGION_STEPS)
        self._adapt_radius(search.ended)
        if new.points > old.points:
            weight = GAIN_WEIGHT if self.usual_gain else 1
            self.usual_gain += (new.points - old.points - self.usual_gain) * weight
        return new

    def kicked(self, old: Scored) -> Scored:
        """Make one kick, and return its fill, which may be worse than `old`."""
        search, chance = self._search, self._chance
        weights = chance.choice(self._weights)
        region = self._draw_region(old, self._radius * chance.uniform(*KICK_SIZES))
        # Without noise, the search would come back to the words that the region has already.
        offset = chance.randrange(len(weights))
        search.weigh(weights * self._noise[offset : offset + len(weights)])
        search.turn_to(old.fill, region)
        new = self._best_other(old, ANY, KICK_STEPS)
        search.weigh(weights)
        without_gain = 0
        # A fill with just the points of the old one most likely is the old one.
        while new.points != old.points and without_gain < self._regions_allowed(old, new):
            before = new
            new = self.improved(before, region)
            without_gain = 0 if new.points > before.points else without_gain + 1
        return new

    def checked(self, words: Positions) -> Scored | None:
        """Check whether a word for each slot makes a fill, and return it with its points if so."""
        no_cells = np.zeros(len(self._places), np.bool_)
        self._search.turn_to(words, no_cells)
        self._search.aim_at(ANY)
        if words not in self._search.fills(math.inf):
            return None
        scored = Scored(self._scoring.points_of(words), words)
        self._pool.offer(scored)
        return scored

    def _regions_allowed(self, old: Scored, new: Scored) -> int:
        is_close = new.points >= old.points - self.usual_gain
        return 2 * KICK_STALLED_REGIONS if is_close else KICK_STALLED_REGIONS

    def _adapt_radius(self, has_ended: bool) -> None:
        change = RADIUS_CHANGE / 2 if has_ended else -RADIUS_CHANGE / 2
        whole_grid = 2 + self._places.max()
        self._radius = min(max(1, self._radius * (1 + change)), whole_grid)

    def _best_other(self, old: Scored, target: int, steps: float) -> Scored:
        """Run the search for the best fill, other than `old`, that has `target` points or more.

        The search has `steps` to find a first such fill. After that it has those of a region in
        all. Without such a fill, the result is `old`.
        """
        search, pool = self._search, self._pool
        wants_runners_up = pool.limit != 1 and self._chance.random() < RUNNERS_UP_SHARE

        def aim() -> None:
            search.aim_at(min(target, pool.entry_points) if wants_runners_up else target)

        best = old
        while not search.ended and search.steps < (steps if best is old else REGION_STEPS):
            aim()
            for fill in search.fills(REGION_STEPS):
                found = Scored(self._scoring.points_of(fill), fill)
                pool.offer(found)
                if found.points >= target and fill != old.fill:
                    best = found
                    target = found.points + 1
                aim()
        self.steps += search.steps
        return best

    def _draw_least_points(self, points: NDArray[np.int64], free: Cells) -> NDArray[np.int64]:
        """The fewest points that each slot's word may have, given those of its entry.

        No word may fall shorter than the worst of three entries drawn from the region, unless the
        slot's own entry does.
        """
        shortfalls = (self._most_points - points)[self._search.slots[:, free]].ravel().tolist()
        allowed_shortfall: int = max(self._chance.choices(shortfalls, k=3))
        return np.minimum(points, self._most_points - allowed_shortfall)

    def _draw_region(self, old: Scored, radius: float, within: Cells | None = None) -> Cells:
        """Draw an ellipse of about that radius, with its centre `within` some cells or anywhere."""
        chance = self._chance
        by_slot = self._most_points - self._scoring.by_slot(old.fill)
        shortfalls = by_slot[self._search.slots].sum(axis=0)  # Of the two entries of each cell.
        cells = [] if within is None else np.flatnonzero(within).tolist()
        # Of two cells, the centre is the one with more to gain.
        centre = max(
            chance.choices(cells or range(len(shortfalls)), k=2), key=shortfalls.__getitem__
        )
        shift = [chance.uniform(-1, 1), chance.uniform(-1, 1)]
        offsets = self._places - self._places[centre] + shift
        stretch = math.exp(chance.uniform(-0.5, 0.5))
        distances = np.hypot(*(offsets * (stretch, 1 / stretch)).T)
        inside: Cells = distances < radius * chance.uniform(0.6, 1.4)
        return inside
