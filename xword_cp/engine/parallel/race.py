"""Three searches race for the first fill, and the winner's paths are those that are searched on.

A *dive* is quick to find a first fill, one with beliefs finds a good one, and a *sweep* is quick to
exhaust the space. Turns depend on work, not on time, so a run on one core is repeatable.
"""

import math

from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.query import Goal, Query

# A sweep that covers less of the space in a step is stuck in a corner, and a dive will do better.
HEADWAY = 1e-7
# After this many steps without a fill, an exhaustive query asks ever less headway of its sweep.
STRICT_STEPS = 200
# The favourite gets this many steps for each of the other's; an exhaustive query's sweep, more.
ODDS, SWEEP_ODDS = 7, 63
# With scores, beliefs have this many steps for each slot to themselves,
HEAD_START = 1.0
# in which the sharpness of their weights is halved this many times.
HALVINGS = 2
# After that, or without scores, they take turns with the plain dive, once that has had some steps.
PLAIN_STEPS = 80
# In a larger grid, beliefs would take seconds for one descent.
MOST_BELIEVING_SLOTS = 400
# With a hint, one plain dive runs alone for this many nodes for each open cell. Walking to a fill
# that the hint spells takes about one, and the rest is for mending a hint that is partly wrong.
HINT_NODES = 20


class Race:
    def __init__(self, query: Query) -> None:
        self._query, self._sweep_leads = query, query.exhaustive
        self._swept = self._dived = self._believed = 0.0
        slots = len(query.problem.slots)
        self._believes = query.goal != Goal.COUNT and slots <= MOST_BELIEVING_SLOTS
        leads = self._believes and query.by_score and not query.exhaustive and query.scoring.matters
        self._head_start = math.ceil(HEAD_START * slots) * leads
        self._hint_nodes = 0
        if query.is_hinted:
            # Beliefs pay no heed to a hint, so they would replace the fill that it spells.
            self._head_start = 0
            self._hint_nodes = HINT_NODES * len(query.problem.open_places)
        self._owed: float = 0 if query.exhaustive else ODDS  # Steps, to the dive.

    def next_dive(self, steps: int, anyway: bool) -> Strategy | None:
        """The kind of dive whose turn it is, or None for the sweep's. `anyway` wants a dive."""
        if self.follows_hint:
            self._dived += steps
            return Strategy.DIVE
        if self._believed < self._head_start:
            self._believed += steps
            return Strategy.BELIEF
        if self._owed < 1 and not anyway:
            return None
        self._owed -= steps * (self._owed >= 1)
        if self._believes and self._believed - self._head_start < self._dived - PLAIN_STEPS:
            self._believed += steps
            return Strategy.BELIEF
        self._dived += steps
        return Strategy.DIVE

    @property
    def follows_hint(self) -> bool:
        """Whether one dive still has the search to itself, so that the hinted fill comes first."""
        return self._hint_nodes > 0

    def dived(self, nodes: int) -> None:
        """Note the nodes of a dive's turn that found no fill."""
        self._hint_nodes -= nodes

    @property
    def sharpness(self) -> float:
        """Beliefs care ever less for scores while they find no fill."""
        if self._believed > self._head_start or not self._head_start:
            return 0
        return math.pow(0.5, HALVINGS * self._believed / self._head_start)

    def swept(self, covered: float, steps: float) -> None:
        exhaustive = self._query.exhaustive
        self._swept += steps
        strictness = STRICT_STEPS / max(STRICT_STEPS, self._swept) if exhaustive else 1
        self._sweep_leads = covered > steps * HEADWAY * strictness**2
        if self._sweep_leads:
            self._owed += steps / (SWEEP_ODDS if exhaustive else ODDS)
        else:
            self._owed += steps * ODDS

    @property
    def dive_takes_over(self) -> bool:
        """Whether a dive that has found the first fill should go on in the sweep's place."""
        query = self._query
        return self.follows_hint or not (
            query.goal == Goal.COUNT or (query.exhaustive and self._sweep_leads)
        )
