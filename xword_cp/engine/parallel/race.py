"""Two searches race for the first fill, and the winner's paths are those that are searched on.

A *dive* is quick to find a first fill, and a *sweep* is quick to exhaust the space. Turns depend on
work, not on time, so a run on one core is repeatable.
"""

from xword_cp.engine.query import Goal, Query

# A sweep that covers less of the space in a step is stuck in a corner, and a dive will do better.
HEADWAY = 1e-7
# After this many steps without a fill, an exhaustive query asks ever less headway of its sweep.
PATIENT_STEPS = 200
# The favourite gets this many steps for each of the other's; an exhaustive query's sweep, more.
ODDS, SWEEP_ODDS = 7, 63


class Race:
    def __init__(self, query: Query) -> None:
        self._query, self._sweep_leads = query, query.exhaustive
        self._swept = 0.0
        self._owed: float = 0 if query.exhaustive else ODDS  # Steps, to the dive.

    def dive_goes_next(self, steps: int) -> bool:
        if self._owed < 1:
            return False
        self._owed -= steps
        return True

    def swept(self, covered: float, steps: float) -> None:
        exhaustive = self._query.exhaustive
        self._swept += steps
        haste = PATIENT_STEPS / max(PATIENT_STEPS, self._swept) if exhaustive else 1
        self._sweep_leads = covered > steps * HEADWAY * haste**2
        if self._sweep_leads:
            self._owed += steps / (SWEEP_ODDS if exhaustive else ODDS)
        else:
            self._owed += steps * ODDS

    @property
    def dive_takes_over(self) -> bool:
        """Whether a dive that has found the first fill should go on in the sweep's place."""
        query = self._query
        return not (query.goal == Goal.COUNT or (query.exhaustive and self._sweep_leads))
