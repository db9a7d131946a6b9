"""Split: the first half of cube-and-conquer (Heule and others, 2011).

The cubes are disjoint and together hold every fill, because they all come from one depth-first
search. Two searches race to be that one: a *dive*, which is quick to find a first fill, and a
*sweep*, which is quick to exhaust the space.
"""

from dataclasses import dataclass

from xword_cp.control import Watch
from xword_cp.engine.kernel.build import is_exact
from xword_cp.engine.kernel.state import Outcome, Strategy
from xword_cp.engine.mirror import halved
from xword_cp.engine.paths import Path
from xword_cp.engine.problem import Cube, Problem
from xword_cp.engine.search import Search, Until, never
from xword_cp.engine.tuning import OutOfSteps, Tuning

# Past this K, the time to all the fills matters more than the time to the first.
MANY_FILLS = 1000
# A sweep that covers less of the space in a step is stuck in a corner, and a dive will do better.
HEADWAY = 1e-7
# After this many steps without a fill, an exhaustive job asks ever less headway of its sweep.
PATIENT_STEPS = 200
# The favourite of the race gets all but one in this many turns, or in an exhaustive job, a sweep.
ROUND, SWEEP_ROUND = 8, 64


@dataclass(frozen=True)
class Quest:
    """What is asked of a problem: up to `limit` fills, or with `counting`, only their number."""

    problem: Problem
    tuning: Tuning
    limit: int | None = None
    seed: int = 0
    counting: bool = False

    @property
    def exhaustive(self) -> bool:
        return self.limit is None or self.limit > MANY_FILLS

    @property
    def kernel_counts(self) -> bool:
        return self.counting and is_exact(self.problem)

    def paths(self) -> tuple[Path, ...]:
        """The space that has to be searched."""
        return halved(self.problem) if self.kernel_counts else (Path(),)

    def search(self, strategy: Strategy, watch: Watch, variant: int = 0) -> Search:
        seed = self.seed + 7907 * variant
        return Search(self.problem, strategy, seed, self.tuning, watch, self.kernel_counts)


class Turns:
    """Who goes next in the race. That depends on work, not on time, so a run is repeatable."""

    def __init__(self, quest: Quest) -> None:
        self._quest, self._sweep_leads = quest, quest.exhaustive
        self._turn = self._steps = 0

    def dive_is_next(self) -> bool:
        self._turn += 1
        if not self._sweep_leads:
            return self._turn % ROUND != 0
        return self._turn % (SWEEP_ROUND if self._quest.exhaustive else ROUND) == 0

    def swept(self, covered: float, steps: int) -> None:
        self._steps += steps
        haste = min(1, PATIENT_STEPS / self._steps) if self._quest.exhaustive else 1
        self._sweep_leads = covered > steps * HEADWAY * haste**2

    @property
    def dive_takes_over(self) -> bool:
        """Whether a dive that has found the first fill should go on in the sweep's place."""
        return not (self._quest.counting or (self._quest.exhaustive and self._sweep_leads))


def race(quest: Quest, watch: Watch, steps: int | None = None, until: Until = never) -> Search:
    """The search to go on with, once one has found a fill or ended; or, at `until`, the sweep."""
    dive, sweep = quest.search(Strategy.DIVE, watch), quest.search(Strategy.SWEEP, watch)
    sweep.follow(quest.paths())
    turns = Turns(quest)
    while not (sweep.decided or until()):
        if dive.steps + sweep.steps == steps:
            raise OutOfSteps
        if turns.dive_is_next():
            dive.step()
            # Even in a count, it may prove at once that a far corner has no fill.
            if dive.decided:
                return dive if turns.dive_takes_over or dive.outcome == Outcome.DONE else sweep
        else:
            before = sweep.covered
            sweep.step()
            turns.swept(sweep.covered - before, 1)
            watch.covered = sweep.covered
    return sweep


def consistent(problem: Problem, tuning: Tuning, watch: Watch) -> Cube | None:
    """The problem made arc consistent, or None if that leaves a slot without a word."""
    search = Search(problem, Strategy.NARROW, 0, tuning, watch)
    return next(filter(None, search.onward()), None)
