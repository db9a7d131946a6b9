"""The large move between fills: a *refill* clears a wide area, and has a beam fill it anew.

A beam with weights looks ahead to the scores of the words that are still to come. So it can change
the long entries, and a dozen others with them, and still come out as good as before or better.
"""

import random

from xword_cp.control import Deadline, Statistics
from xword_cp.engine.beam import Beam
from xword_cp.engine.kernel.frames import Placed
from xword_cp.engine.parallel.race import MOST_BELIEVING_SLOTS
from xword_cp.engine.problem import Positions, Problem
from xword_cp.engine.query import Query
from xword_cp.tasks.best.grafts import Grafts
from xword_cp.tasks.best.pool import Pool, Scored

# The entries whose middles are within some distance of one slot's are cleared. That distance is
# drawn from this range of cells.
RADIUS = (5, 12)
# How strongly the beam of each core prefers good words. Sharper weights mislead its estimate.
SHARPNESS = (1.0, 0.8)
# The first beams are narrow, for quick gains.
FIRST_WIDTH = 3
# After a refill without a gain, the next is this many times as wide,
GROWTH = 1.06
# up to this width, at which a refill takes about a second.
WIDEST = 48
# A few wanted words among many others need this many times the sharpness,
SHARPNESS_FOR_PRIZES = 1.4
# and gain more from many refills than from wide ones.
WIDEST_FOR_PRIZES = 12
# Most grafts fail, so each is kept cheap.
GRAFT_WIDTH = 2
# Each prize near a graft is cleared with this chance, since it may be what is in the way.
PRIZE_CLEARING_CHANCE = 0.15


def can_refill(problem: Problem) -> bool:
    """In a larger grid a beam is too slow, and with shared bits its fills may not be true ones."""
    has_a_choice = any(len(words) > 1 for words in problem.whole)
    return has_a_choice and len(problem.slots) <= MOST_BELIEVING_SLOTS and problem.is_exact


class Refills:
    """The refills of one core. Each fill that they meet is offered to the pool."""

    def __init__(
        self,
        query: Query,
        core: int,
        pool: Pool,
        chance: random.Random,
        deadline: Deadline,
        statistics: Statistics,
    ) -> None:
        self._query = query
        self._pool = pool
        self._chance = chance
        self._statistics = statistics
        self._beam = Beam(query, core, deadline)
        self._beam.start(query, None)
        sharpness = SHARPNESS[core % len(SHARPNESS)]
        self._widest = WIDEST
        if query.problem.overlay.lexicon.has_prizes:
            sharpness *= SHARPNESS_FOR_PRIZES
            self._widest = WIDEST_FOR_PRIZES
        self._beam.sharpen(query, sharpness)
        self._width: float = FIRST_WIDTH
        whole = query.problem.whole
        self._open_slots = [number for number, words in enumerate(whole) if len(words) > 1]
        self.steps = 0.0  # The kernel's steps so far.

    def refilled(self, old: Scored) -> Scored:
        """Make one refill. Return its fill, which may be worse than `old`; or else `old`."""
        centre = self._chance.choice(self._open_slots)
        staying = self._staying_around(centre, old.fill)
        new = self._filled(old, _words_in(staying, old.fill), int(self._width))
        if new.points <= old.points:
            self._width = min(GROWTH * self._width, self._widest)
        return new

    def grafted(self, old: Scored, grafts: Grafts) -> Scored:
        """Make one refill around a graft. Return its fill, which may be worse; or else `old`."""
        choice = grafts.choose(old.fill)
        if not choice:
            return self.refilled(old)
        graft, clashing = choice
        staying = self._staying_around(graft.slot, old.fill)
        for slot in grafts.slots_with_prizes(old.fill):
            if self._chance.random() >= PRIZE_CLEARING_CHANCE:
                staying.add(slot)
        return self._filled(old, (*_words_in(staying - clashing, old.fill), graft), GRAFT_WIDTH)

    def _staying_around(self, centre: int, fill: Positions) -> set[int]:
        """Draw an area around a slot, and give the slots that keep their words."""
        problem = self._query.problem
        is_far = self._beam.far_from(centre, self._chance.uniform(*RADIUS))
        entries = problem.entries(fill)
        # A beam knows nothing of required words, so they stay where they are.
        return {
            slot for slot in self._open_slots if is_far[slot] or entries[slot] in problem.required
        }

    def _filled(self, old: Scored, kept: Placed, width: int) -> Scored:
        fill, tally = self._beam.refill(kept, width)
        self.steps += tally.steps
        self._statistics.nodes += tally.nodes
        if not fill or fill == old.fill:
            return old
        new = Scored(self._query.scoring.points_of(fill), fill)
        self._pool.offer(new)
        return new


def _words_in(slots: set[int], fill: Positions) -> Placed:
    return tuple((slot, fill[slot]) for slot in sorted(slots))
