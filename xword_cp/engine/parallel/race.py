"""Three searches *race* for the first fill, and the winner's paths are those that are searched on.

A *dive* is quick to find a first fill, a dive with beliefs finds a good one, and a *sweep* is quick
to exhaust the space. Turns depend on work, not on time, so a run on one core is repeatable.
"""

import math

from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.query import Goal, Query

# A sweep that covers less of the space in a step is stuck in a corner, and a dive will do better.
HEADWAY = 1e-7
# An exhaustive query asks that much headway for this many steps, and then ever less. The longer the
# dives fail, the likelier it is that there is no fill, which only the sweep can prove.
STRICT_STEPS = 200
# Whichever leads, the sweep or the dives, gets this many steps for each step of the other.
ODDS = 7
# If it leads an exhaustive query, the sweep gets this many, since the work will be its own anyway.
SWEEP_ODDS = 63
# When a good fill is wanted, beliefs first have this many steps for each slot to themselves.
HEAD_START = 1.0
# During that head start the sharpness of their weights is halved this many times.
HALVINGS = 2
# Otherwise beliefs join in only once the plain dive has failed for this many steps, since their
# nodes cost more. They then take every second turn of the dives.
PLAIN_STEPS = 80
# In a grid of more slots, beliefs would take seconds for one descent.
MOST_BELIEVING_SLOTS = 400
# With a hint, one plain dive runs alone for this many nodes for each open cell. Walking to a fill
# that the hint spells takes about one, and the rest is for mending a hint that is partly wrong.
HINT_NODES = 20


class Race:
    """Keeps the accounts of one query's race, and says whose turn it is."""

    def __init__(self, query: Query) -> None:
        self._query = query
        slots = len(query.problem.slots)
        self._uses_beliefs = query.goal != Goal.COUNT and slots <= MOST_BELIEVING_SLOTS
        self._sweep_leads = query.exhaustive
        self._sweep_steps = self._dive_steps = self._belief_steps = 0.0
        self._owed_to_dives: float = 0 if query.exhaustive else ODDS
        self._head_start = 0
        self._hint_nodes_left = 0
        wants_good_fill = self._uses_beliefs and query.by_score and not query.exhaustive
        if query.is_hinted:  # Beliefs pay no heed to a hint, so they must not lead.
            self._hint_nodes_left = HINT_NODES * len(query.problem.open_places)
        elif wants_good_fill and query.scoring.matters:
            self._head_start = math.ceil(HEAD_START * slots)

    def next_dive(self, steps: int, anyway: bool) -> Strategy | None:
        """Give out a turn of so many steps, to a kind of dive or else, as None, to the sweep.

        With `anyway` it goes to a dive, since the sweep has no path to spare.
        """
        if self.follows_hint:
            self._dive_steps += steps
            return Strategy.DIVE
        if self._belief_steps < self._head_start:
            self._belief_steps += steps
            return Strategy.BELIEF
        if self._owed_to_dives >= 1:
            self._owed_to_dives -= steps
        elif not anyway:
            return None
        beliefs_lag = self._belief_steps - self._head_start < self._dive_steps - PLAIN_STEPS
        if self._uses_beliefs and beliefs_lag:
            self._belief_steps += steps
            return Strategy.BELIEF
        self._dive_steps += steps
        return Strategy.DIVE

    @property
    def follows_hint(self) -> bool:
        """Whether one dive still has the search to itself, so that the hinted fill comes first."""
        return self._hint_nodes_left > 0

    @property
    def sharpness(self) -> float:
        """How much beliefs care for scores: ever less in their head start, and then not at all."""
        if not self._head_start or self._belief_steps > self._head_start:
            return 0
        return math.pow(0.5, HALVINGS * self._belief_steps / self._head_start)

    def dived(self, nodes: int) -> None:
        """Note the nodes of a dive's turn that found no fill."""
        self._hint_nodes_left -= nodes

    def swept(self, covered: float, steps: float) -> None:
        """Note a turn of the sweep that found no fill, and what it earns the dives."""
        exhaustive = self._query.exhaustive
        self._sweep_steps += steps
        strictness = STRICT_STEPS / max(STRICT_STEPS, self._sweep_steps) if exhaustive else 1
        self._sweep_leads = covered > steps * HEADWAY * strictness**2
        if self._sweep_leads:
            self._owed_to_dives += steps / (SWEEP_ODDS if exhaustive else ODDS)
        else:
            self._owed_to_dives += steps * ODDS

    @property
    def dive_takes_over(self) -> bool:
        """Whether a dive that has found the first fill should go on in the sweep's place."""
        if self.follows_hint:
            return True
        if self._query.goal == Goal.COUNT:
            return False
        return not (self._query.exhaustive and self._sweep_leads)
