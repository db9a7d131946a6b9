"""The choice of a placement for each attempt, and of the limits that its pattern must keep to.

For each attempt some new placements are drawn and judged, and the cheapest of all so far is taken.
If placement after placement has no pattern within the limits, the limits are doubled. If that does
not help either, the queue is *exhausted*, and attempts end.
"""

import math
import random
import threading
from dataclasses import replace
from typing import NamedTuple

from xword_cp.puzzle.pattern import Measures
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.placements import Placements
from xword_cp.tasks.design.spans import Placement

# This many placements are drawn for each attempt.
DRAWS = 30
# Fewer are drawn until the queue has this many, so that the first attempts start soon.
FIRST_DRAWS = 12
# Judging a placement's columns is slow, so only the likeliest one in this many draws is judged.
DRAWS_PER_JUDGED = 3
# Each attempt adds this to the cost of its placement, so that the others get their turn.
RETRY_COST = 12.0
# The limits are loosened after this many turns in a row that led to no pattern.
MOST_FAILURES = 40
# A turn that drew no new placement counts this many times, since there may be no others to draw.
NOTHING_NEW_FAILURES = 10
# The limits are multiplied by no more than this.
LOOSEST = 2


class Turn(NamedTuple):
    """What the queue hands out for one attempt."""

    placement: Placement | None  # None if no placement that is known can have a pattern.
    limits: Measures
    looseness: int  # The factor that those limits have been multiplied by.
    drew_any_new: bool


class PlacementQueue:
    """The placements that have been judged, by their costs. Any thread may use it."""

    def __init__(self, brief: Brief, placements: Placements) -> None:
        self._brief = brief
        self._placements = placements
        self._lock = threading.Lock()
        self._costs: dict[Placement, float] = {}  # Infinity for one that has no pattern.
        self._looseness = 1
        self._failures = 0

    @property
    def is_exhausted(self) -> bool:
        return self._looseness > LOOSEST

    def next_turn(self, chance: random.Random) -> Turn:
        looseness = self._looseness
        limits = self._limits(looseness)
        new_costs = self._draw_and_judge(chance, limits)
        with self._lock:
            costs = self._costs = new_costs | self._costs
            cheapest = min(costs, key=costs.__getitem__, default=None)
            if cheapest is None or costs[cheapest] == math.inf:
                return Turn(None, limits, looseness, bool(new_costs))
            costs[cheapest] += RETRY_COST
            return Turn(cheapest, limits, looseness, bool(new_costs))

    def end_turn(self, turn: Turn, has_no_pattern: bool, has_enough_grids: bool) -> None:
        """Note whether a turn's placement proved to have no pattern within its limits."""
        with self._lock:
            if turn.looseness != self._looseness:
                return  # Another thread has loosened the limits meanwhile.
            if not has_no_pattern:
                self._failures = 0
                return
            if turn.placement is not None:
                self._costs[turn.placement] = math.inf
            self._failures += 1 if turn.drew_any_new else NOTHING_NEW_FAILURES
            if self._failures >= MOST_FAILURES:
                # With enough grids that look right, odder ones are of no use.
                self._looseness = LOOSEST + 1 if has_enough_grids else self._looseness + 1
                self._failures = 0
                self._costs = {}

    def _draw_and_judge(self, chance: random.Random, limits: Measures) -> dict[Placement, float]:
        """Draw some placements, and return the costs of the likeliest of those that are new."""
        placements = self._placements
        draws = FIRST_DRAWS if len(self._costs) < FIRST_DRAWS else DRAWS
        drawn = {placements.draw(chance) for _ in range(draws)}
        likeliest_first = sorted(
            (placements.cost_of_rows(placement, limits), placement)
            for placement in drawn
            if placement is not None and placement not in self._costs
        )
        costs = {}
        for cost, placement in likeliest_first[: draws // DRAWS_PER_JUDGED]:
            costs[placement] = cost
            if cost < math.inf:
                costs[placement] += placements.cost_of_columns(placement)
        return costs

    def _limits(self, looseness: int) -> Measures:
        """The brief's limits times a factor, and never below what the start has already."""
        limits = self._brief.limits
        of_start = vars(self._brief.start_measures)
        loosened = {
            name: max(most * looseness, of_start[name]) for name, most in vars(limits).items()
        }
        return replace(Measures(**loosened), words=limits.words)  # That one is a rule.
