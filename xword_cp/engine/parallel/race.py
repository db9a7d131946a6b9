"""Several searches *race* for the first fill, and the winner's paths are searched on.

A *dive* is quick to fill an ordinary grid, a dive with beliefs finds a good fill, and a *beam*
fills a hard grid. These are the *seekers*. A *sweep* is quick to exhaust the space, and so to prove
that there is no fill. Turns depend on work, not on time, so a run on one core is repeatable.

The logger `xword_cp.race` says at level DEBUG how many steps each search had.
"""

import logging
import math
from collections import Counter

from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.query import Goal, Query

# A sweep that covers less of the space in a step is stuck in a corner, and a seeker will do better.
HEADWAY = 1e-7
# An exhaustive query asks that much headway for this many steps, and then ever less. The longer the
# seekers fail, the likelier it is that there is no fill, which only the sweep can prove.
STRICT_STEPS = 200
# Whichever leads, the sweep or the seekers, gets this many steps for each step of the other.
ODDS = 7
# If it leads an exhaustive query, the sweep gets this many, since the work will be its own anyway.
SWEEP_ODDS = 63
# Where Bethe's estimate expects this many fills, one is sought rather than a proof. The estimate is
# too high for some grids, since one corner may have no fill while the others have millions.
PLENTY_OF_FILLS = 10**4
# So the sweep leads there too, if it looks like ending within this many times the steps so far.
SWEEP_HORIZON = 4
# When a good fill is wanted, those that heed scores first have this many steps for each slot.
HEAD_START = 1.0
# During that head start the sharpness of their weights is halved this many times.
HALVINGS = 2
# Beliefs have this share of it. If their first descents fail, the beam is the likelier to succeed.
BELIEFS_SHARE = 0.15
# The plain dive is the only seeker for this many steps, in which it fills most ordinary grids.
PLAIN_STEPS = 6
# After that the seekers share their steps like this. The beam is by far the best on hard grids, but
# each of the others fills some grids many times sooner.
SHARES = {Strategy.BEAM: 10, Strategy.BELIEF: 2, Strategy.DIVE: 1}
# In a grid of more slots, beliefs would take seconds for one descent.
MOST_BELIEVING_SLOTS = 400
# With a hint, one plain dive runs alone for this many nodes for each open cell. Walking to a fill
# that the hint spells takes about one, and the rest is for mending a hint that is partly wrong.
HINT_NODES = 20

_LOGGER = logging.getLogger("xword_cp.race")


class Race:
    """Keeps the accounts of one query's race, and says whose turn it is."""

    def __init__(self, query: Query, resumed: bool) -> None:
        self._query = query
        # A checkpoint keeps only the sweep's work. So after a stop the sweep has the first turn,
        # or else a series of short runs could spend all their time on the seekers.
        self._sweep_opens = resumed
        slots = len(query.problem.slots)
        self._seekers = [Strategy.DIVE]
        if query.goal != Goal.COUNT and slots <= MOST_BELIEVING_SLOTS:
            self._seekers.append(Strategy.BELIEF)
            if not (query.part or query.problem).required:  # A beam does not place those first.
                self._seekers.insert(0, Strategy.BEAM)
        self._steps: dict[Strategy, float] = dict.fromkeys(Strategy, 0.0)
        self._shared_steps = Counter[Strategy]()  # The part of those that went by SHARES.
        self._owed_to_seekers: float = 0 if query.exhaustive else ODDS
        self._sweep_leads = query.exhaustive
        self._covered = 0.0
        self._log_fills: float | None = None
        self._head_start = 0
        self._hint_nodes_left = 0
        wants_good_fill = query.by_score and not query.exhaustive and len(self._seekers) > 1
        if query.is_hinted:  # Only the plain dive heeds a hint, so no other may lead.
            self._hint_nodes_left = HINT_NODES * len(query.problem.open_places)
        elif wants_good_fill and query.scoring.matters:
            self._head_start = math.ceil(HEAD_START * slots)

    def next_seeker(self, steps: int, anyway: bool) -> Strategy | None:
        """Give out a turn of so many steps, to a seeker or else, as None, to the sweep.

        With `anyway` it goes to a seeker, since the sweep has no path to spare.
        """
        if self.follows_hint:
            seeker = Strategy.DIVE
        elif self._sweep_opens and not anyway:
            self._sweep_opens = False
            return None
        elif self._seekers_steps < self._head_start:
            is_early = self._seekers_steps < BELIEFS_SHARE * self._head_start
            has_beam = Strategy.BEAM in self._seekers
            seeker = Strategy.BEAM if has_beam and not is_early else Strategy.BELIEF
        elif self._owed_to_seekers < 1 and not anyway:
            return None
        else:
            if self._owed_to_seekers >= 1:
                self._owed_to_seekers -= steps
            seeker = self._furthest_behind(steps)
        self._steps[seeker] += steps
        return seeker

    @property
    def follows_hint(self) -> bool:
        """Whether one dive still has the search to itself, so that the hinted fill comes first."""
        return self._hint_nodes_left > 0

    @property
    def sharpness(self) -> float:
        """How much the seekers care for scores: ever less in the head start, then not at all."""
        if not self._head_start or self._seekers_steps > self._head_start:
            return 0
        return math.pow(0.5, HALVINGS * self._seekers_steps / self._head_start)

    def sought(self, nodes: int, log_fills: float | None) -> None:
        """Note a seeker's turn that found no fill, and the beam's estimate if it has one."""
        self._hint_nodes_left -= nodes
        if log_fills is not None:
            self._log_fills = log_fills

    def swept(self, covered: float, steps: float) -> None:
        """Note a turn of the sweep that found no fill, and what it earns the seekers."""
        exhaustive = self._query.exhaustive
        self._steps[Strategy.SWEEP] += steps
        self._covered += covered
        if exhaustive:
            strictness = STRICT_STEPS / max(STRICT_STEPS, self._steps[Strategy.SWEEP])
            self._sweep_leads = covered > steps * HEADWAY * strictness**2
        else:
            self._sweep_leads = covered > steps * HEADWAY and self._wants_a_proof
        if self._sweep_leads:
            self._owed_to_seekers += steps / (SWEEP_ODDS if exhaustive else ODDS)
        else:
            self._owed_to_seekers += steps * ODDS

    @property
    def seeker_takes_over(self) -> bool:
        """Whether a seeker that has found the first fill should go on in the sweep's place."""
        if self.follows_hint:
            return True
        if self._query.goal == Goal.COUNT:
            return False
        return not (self._query.exhaustive and self._sweep_leads)

    def log(self, ending: str) -> None:
        if _LOGGER.isEnabledFor(logging.DEBUG):
            steps = ", ".join(f"{each.name} {spent:.0f}" for each, spent in self._steps.items())
            estimate = "none" if self._log_fills is None else f"e^{self._log_fills:.0f} fills"
            _LOGGER.debug(f"{ending}; steps: {steps}; estimate: {estimate}")

    @property
    def _seekers_steps(self) -> float:
        return sum(self._steps[seeker] for seeker in self._seekers)

    @property
    def _wants_a_proof(self) -> bool:
        sweep_steps = self._steps[Strategy.SWEEP]
        horizon = SWEEP_HORIZON * (sweep_steps + self._seekers_steps)
        if sweep_steps * (1 - self._covered) < horizon * self._covered:
            return True
        if self._log_fills is None:  # If there is a beam, the seekers lead until it has told.
            return Strategy.BEAM not in self._seekers
        return self._log_fills < math.log(PLENTY_OF_FILLS)

    def _furthest_behind(self, steps: int) -> Strategy:
        if self._steps[Strategy.DIVE] < PLAIN_STEPS:
            return Strategy.DIVE
        seeker = min(self._seekers, key=lambda each: self._shared_steps[each] / SHARES[each])
        self._shared_steps[seeker] += steps
        return seeker
