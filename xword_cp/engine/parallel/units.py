"""A *unit* of work is one path, searched for a short while. It has no effect but its outcome.

So a unit can be lost, or done twice, and no fill is. A unit *winds up* by going on to the next
point where what is left of it can be written as a path.

OR-Tools and the kernel are slow to import, so each is imported only when it is needed.
"""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xword_cp.control import Deadline
from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.kernel.state import Outcome
from xword_cp.engine.paths import Path
from xword_cp.engine.problem import Cube, Positions, Problem
from xword_cp.engine.query import Goal, Query
from xword_cp.puzzle.cells import Place

if TYPE_CHECKING:
    from xword_cp.engine.search import Search

# CP-SAT's time on a cube, in the kernel's steps, so that a unit of many cubes still ends soon.
CUBE_STEPS = 0.2
# Python's time on each decision of a path that it reads from the kernel, in the same steps.
DECISION_STEPS = 0.001


@dataclass(frozen=True)
class Unit:
    """A `path` to search. It winds up after `steps` of the kernel, or once it has `fills`.

    With `enough` fills it ends at once, and leaves no path. A unit without a path is a dive's turn
    in the race. That dive has the whole space, and may restart.
    """

    number: int
    path: Path | None
    strategy: Strategy
    steps: int
    fills: int
    enough: int | None = None
    sharpness: float = 0.0  # That of the weights, in a dive with beliefs or a beam.


@dataclass
class Advance:
    """What a unit achieved: it found `count` fills, and its others are in the paths of `rest`.

    `rest` is None if the unit got nowhere, so that all of it is still to be done.
    """

    rest: tuple[Path, ...] | None = None
    count: int = 0
    fills: list[Positions] = field(default_factory=list)  # Empty in a count.
    covered: float = 0.0
    steps: float = 0.0
    nodes: int = 0
    cubes: int = 0
    log_fills: float | None = None  # From a beam: its estimate of all the fills, as a logarithm.


class _Idle(NamedTuple):
    """A search between units, and the query and path that it could simply go on with."""

    search: "Search"
    paused_at: tuple[Query, Path | None] | None


class Worker:
    """Does units, in any number of threads at once. Its searches live on from one to the next."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self._idle: list[_Idle] = []
        self._problem: Problem | None = None
        # The next query is much like the last, so a dive tries the letters of its fill first.
        self._last_fill: NDArray[np.int64] | None = None
        self._last_hint: Mapping[Place, str] = {}  # The hint that led to that fill.
        self._lock = threading.Lock()

    def do(self, query: Query, unit: Unit) -> Advance:
        search = self._search_for(query, unit)
        done = Advance()
        # A dive without a fill just pauses: it has covered nothing, so it has nothing to wind up.
        while done.rest is None and (unit.path or done.count or done.steps < unit.steps):
            self._step(search, query, unit, done)
        paused_at: tuple[Query, Path | None] | None = None
        if done.rest is None:
            paused_at = query, unit.path
        elif done.rest:
            paused_at = query, done.rest[0]
        with self._lock:
            if query.problem is self._problem:
                self._idle.append(_Idle(search, paused_at))
        return done

    def narrowed(self, query: Query) -> Cube | None:
        search = self._take(query, Strategy.DIVE, None).search
        cube = search.narrowed(query)
        self._idle.append(_Idle(search, None))
        return cube

    def believed(self, query: Query, number: int) -> tuple[Cube, NDArray[np.float64]] | None:
        search = self._take(query, Strategy.BELIEF, None).search
        search.sharpen(query, 1)
        cube = search.narrowed(query)
        self._idle.append(_Idle(search, None))
        return (cube, search.beliefs(number, cube[number])) if cube else None

    def dead_ends(self) -> list[NDArray[np.int64]]:
        """For each search of the last problem, give the dead ends that it has met, by slot."""
        return [idle.search.dead_ends() for idle in self._idle]

    def _step(self, search: "Search", query: Query, unit: Unit, done: Advance) -> None:
        """Take one step of the kernel, and add what comes of it to `done`."""
        tally = search.step(done.steps >= unit.steps or len(done.fills) >= unit.fills)
        done.covered += tally.covered
        done.nodes += tally.nodes
        done.steps += tally.steps
        done.log_fills = tally.log_fills
        if not query.needs_model:
            done.count += tally.fills
            if tally.outcome == Outcome.CUBE:
                done.fills.append(search.fill())
        elif tally.outcome == Outcome.CUBE:
            self._enumerate(search.cube(), query, unit, done)
        if query.goal == Goal.DECIDE and done.count and query.problem is self._problem:
            self._last_fill = search.letters()
            self._last_hint = query.hint
        if tally.outcome == Outcome.DONE or done.count == unit.enough:
            done.rest = ()
        elif tally.outcome == Outcome.RESTING:
            path = search.rest()
            done.rest = (path,)
            done.steps += DECISION_STEPS * len(path.decisions)

    def _enumerate(self, cube: Cube, query: Query, unit: Unit, done: Advance) -> None:
        def take(fill: Positions) -> bool:
            done.count += 1
            if query.goal != Goal.COUNT:
                done.fills.append(fill)
            return done.count != unit.enough

        enumerate_cube(query, cube, take, self.deadline)
        done.cubes += 1
        done.steps += CUBE_STEPS

    def _search_for(self, query: Query, unit: Unit) -> "Search":
        """Get a search that is ready to take the unit's first step."""
        search, paused_at = self._take(query, unit.strategy, unit.path, unit.number)
        if paused_at != (query, unit.path):
            search.start(query, unit.path)
            if unit.strategy == Strategy.DIVE:
                if self._last_fill is not None:
                    search.prefer(self._last_fill)
                if not unit.path and self._heeds_hint(query):
                    search.follow_hint(query)
        if unit.strategy in (Strategy.BELIEF, Strategy.BEAM):
            search.sharpen(query, unit.sharpness)
        return search

    def _heeds_hint(self, query: Query) -> bool:
        """Whether the query's hint is a better start than the last fill.

        Queries with assumptions come by the hundred. If the last fill came from the same hint, it
        has mended whatever was wrong with that, and they should not each do the work again.
        """
        mended = self._last_fill is not None and query.hint == self._last_hint
        if mended and (query.letters or query.part):
            return False
        return bool(query.hinted_letters)

    def _take(self, query: Query, strategy: Strategy, path: Path | None, variant: int = 0) -> _Idle:
        """Take the idle search that paused just here, or else one of this strategy, or a new one.

        The search that paused at a path may go on with it whatever its strategy. That is how a dive
        with beliefs carries on after it has won the race.
        """
        from xword_cp.engine.search import Search

        with self._lock:
            if query.problem is not self._problem:
                self._problem = query.problem
                self._idle = []
                self._last_fill = None
            alike = [idle for idle in self._idle if idle.search.strategy == strategy]
            may_go_on = self._idle if path else alike
            paused_here = [idle for idle in may_go_on if idle.paused_at == (query, path)]
            if paused_here or alike:
                chosen = (paused_here or alike)[0]
                self._idle.remove(chosen)
                return chosen
        if strategy == Strategy.BEAM:
            from xword_cp.engine.beam import Beam

            return _Idle(Beam(query, variant, self.deadline), None)
        return _Idle(Search(query, strategy, variant, self.deadline), None)


def enumerate_cube(
    query: Query, cube: Cube, accept: Callable[[Positions], object], deadline: Deadline
) -> None:
    """Have CP-SAT hand `accept` each fill of a cube, until that returns False."""
    from xword_cp.engine import model

    built = model.Model(query.problem, cube, query.seed, query.hinted_letters)
    enumeration = model.Enumeration(built, accept)
    try:
        if not enumeration.run(deadline) and not enumeration.declined:
            raise RuntimeError("CP-SAT stopped before the end of a cube")
    finally:
        number = query.viewer.next_number() if query.viewer else None
        if query.viewer and number:
            from xword_cp.engine.description import describe

            query.viewer(describe(built, enumeration, number))
