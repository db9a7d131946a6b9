"""A *unit* of work: one path, searched for a short while. It has no effect but its outcome.

So a unit can be lost, or done twice, and no fill is. OR-Tools and the kernel are slow to import, so
each is imported only when it is needed.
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

# CP-SAT's time on a cube, and Python's on each decision of a path, in the kernel's steps.
CUBE_STEPS, DECISION_STEPS = 0.2, 0.001


@dataclass(frozen=True)
class Unit:
    """It winds up after `steps` of the kernel, or with `fills` in hand, and ends at `enough`.

    Without a path, it is a turn of the race for a dive, which restarts and has the whole space.
    """

    number: int
    path: Path | None
    strategy: Strategy
    steps: int
    fills: int
    enough: int | None = None
    sharpness: float = 0.0  # Of the weights, in a dive with beliefs.


@dataclass
class Advance:
    """A unit had `count` fills, and the others are in `rest`. That is None if it got nowhere."""

    rest: tuple[Path, ...] | None = None
    count: int = 0
    fills: list[Positions] = field(default_factory=list)  # Empty in a count.
    covered: float = 0.0
    steps: float = 0.0
    nodes: int = 0
    cubes: int = 0


class _Idle(NamedTuple):
    """A search between units, and the query and path that it could simply go on with."""

    search: "Search"
    at: tuple[Query, Path | None] | None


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
        search, done = self._search_for(query, unit), Advance()

        def take(fill: Positions) -> bool:
            done.count += 1
            done.fills += [fill] if query.goal != Goal.COUNT else []
            return done.count != unit.enough

        # A dive without a fill has nothing to wind up: it has covered no part of the space.
        while done.rest is None and (unit.path or done.count or done.steps < unit.steps):
            tally = search.step(done.steps >= unit.steps or len(done.fills) >= unit.fills)
            done.covered += tally.covered
            done.nodes += tally.nodes
            done.steps += tally.steps
            if not query.needs_model:
                done.count += tally.fills
                done.fills += [search.fill()] if tally.outcome == Outcome.CUBE else []
            elif tally.outcome == Outcome.CUBE:
                enumerate_cube(query, search.cube(), take, self.deadline)
                done.cubes += 1
                done.steps += CUBE_STEPS
            if query.goal == Goal.DECIDE and done.count and query.problem is self._problem:
                self._last_fill = search.letters()
                self._last_hint = query.hint
            if tally.outcome == Outcome.DONE or done.count == unit.enough:
                done.rest = ()
            elif tally.outcome == Outcome.RESTING:
                done.rest = (path := search.rest(),)
                done.steps += DECISION_STEPS * len(path.decisions)
        at = None if done.rest == () else (query, done.rest[0] if done.rest else None)
        with self._lock:
            if query.problem is self._problem:
                self._idle.append(_Idle(search, at))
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

    def dead_ends(self) -> NDArray[np.int64]:
        """By slot, the dead ends that the searches of the last problem have met."""
        by_search = [idle.search.dead_ends() for idle in self._idle]
        dead_ends: NDArray[np.int64] = np.sum(by_search, axis=0)
        return dead_ends

    def _search_for(self, query: Query, unit: Unit) -> "Search":
        search, at = self._take(query, unit.strategy, unit.path, unit.number)
        if at != (query, unit.path):
            search.start(query, unit.path)
            if self._last_fill is not None and unit.strategy == Strategy.DIVE:
                search.prefer(self._last_fill)
            if unit.strategy == Strategy.DIVE and not unit.path and self._heeds_hint(query):
                search.follow_hint(query)
        if unit.strategy == Strategy.BELIEF:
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
        from xword_cp.engine.search import Search

        at = query, path
        with self._lock:
            if query.problem is not self._problem:
                self._problem, self._idle, self._last_fill = query.problem, [], None
            able = [x for x in self._idle if x.search.strategy == strategy or (path and x.at == at)]
            if able:
                self._idle.remove(chosen := next((x for x in able if x.at == at), able[0]))
                return chosen
        return _Idle(Search(query, strategy, variant, self.deadline), None)


def enumerate_cube(
    query: Query, cube: Cube, accept: Callable[[Positions], object], deadline: Deadline
) -> None:
    """Hand `accept` each fill of a cube, until it returns False."""
    from xword_cp.engine import model

    built = model.Model(query.problem, cube, query.seed, query.hinted_letters)
    enumeration = model.Enumeration(built, accept)
    try:
        if not enumeration.run(deadline) and not enumeration.declined:
            raise RuntimeError("CP-SAT stopped before the end of a cube")
    finally:
        if query.viewer and (number := query.viewer.next_number()):
            from xword_cp.engine.description import describe

            query.viewer(describe(built, enumeration, number))
