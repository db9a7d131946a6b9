"""The scheduler of one query's search, wherever its units run.

The scheduler deals out units and takes in what they achieved. So at any time it knows which fills
have been found, and which paths hold the others: each path is either waiting or in a running unit.
"""

import itertools
import math
import queue
import zlib
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from xword_cp.control import POLL_SECONDS, Deadline, Statistics
from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.mirror import halved
from xword_cp.engine.parallel.executors import Executor
from xword_cp.engine.parallel.race import Race
from xword_cp.engine.parallel.units import Advance, Unit
from xword_cp.engine.paths import Frontier, Path
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Goal, Query

Accept = Callable[[list[Positions], Frontier], object]
"""Gets some fills and the frontier behind them. It may return False to end the search."""

# A unit winds up once it has this many fills, which bounds the memory.
UNIT_FILLS = 1000
# While some worker has no path, units are this many times shorter, so that paths come back soon.
SHORT_UNITS = 8
# Units are short for this many steps at the start too, so that the race's turns change quickly.
FIRST_STEPS = 32
# A path that comes back is split at most this often, since each part costs a walk from the root.
MOST_SPLITS = 4


class Scheduler:
    def __init__(
        self,
        query: Query,
        executor: Executor,
        deadline: Deadline,
        statistics: Statistics,
        start: Frontier | None = None,
    ) -> None:
        self._query = query
        self._executor = executor
        self._deadline = deadline
        self._statistics = statistics
        resumed = start is not None
        start = start or Frontier(_first_paths(query))
        self._waiting = deque(start.paths)
        self._running: dict[Future[Any], Unit] = {}
        self._done: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        self._fills = start.fills
        self._covered = start.covered
        self._diving = start.diving
        self._race = None if start.fills or start.diving else Race(query, resumed)
        self._steps = 0.0
        # A unit's number seeds a new dive, which must not be the one that failed before a stop.
        so_far = "".join(repr(decision) for path in start.paths for decision in path.decisions)
        self._numbers = itertools.count(zlib.crc32(so_far.encode("utf-8", "replace")))

    def run(self, accept: Accept, steps: float = math.inf) -> Frontier:
        """Search to the end, to the query's limit, for `steps`, or until `accept` returns False.

        The last batch of fills may go past the limit.
        """
        frontier = self._frontier()
        accept([], frontier)
        limit = self._query.limit or math.inf
        while frontier.paths and self._fills < limit and self._steps < steps:
            self._deadline.check()
            self._deal()
            try:
                future = self._done.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            unit = self._running.pop(future, None)
            if not unit:  # A dive has won the race meanwhile, and its paths cover this unit's.
                continue
            fills = self._take_in(unit, self._executor.collect(unit, future))
            frontier = self._frontier()
            if accept(fills, frontier) is False:
                break
        if self._race:
            self._race.log("no fill")
        return frontier

    def _frontier(self) -> Frontier:
        running = [unit.path for unit in self._running.values() if unit.path]
        return Frontier((*running, *self._waiting), self._fills, self._covered, self._diving)

    def _deal(self) -> None:
        """Give each idle worker a unit, as long as there is work for one."""
        workers = self._executor.size
        if self._race and self._race.follows_hint:
            workers = min(workers, 1)
        while len(self._running) < workers and (self._waiting or self._race):
            unit = self._next_unit(workers)
            future = self._executor.submit(self._query, unit)
            self._running[future] = unit
            future.add_done_callback(self._done.put)

    def _next_unit(self, workers: int) -> Unit:
        """Make a turn for a dive if the race says so, and otherwise a unit of the next path."""
        query = self._query
        steps = query.tuning.unit_steps * self._executor.slowness
        if self._steps < FIRST_STEPS or len(self._running) + len(self._waiting) < workers:
            steps = max(1, steps // SHORT_UNITS)
        path = None
        strategy = self._race.next_seeker(steps, not self._waiting) if self._race else None
        if strategy is None:
            path = self._waiting.popleft()
            strategy = Strategy.DIVE if self._diving else Strategy.SWEEP
        wanted = query.limit - self._fills if query.limit else None
        return Unit(
            next(self._numbers),
            path,
            strategy,
            steps,
            # The first fills come in small batches, since somebody may be waiting for them.
            fills=min(UNIT_FILLS, max(1, self._fills), wanted or UNIT_FILLS),
            enough=None if query.resumable else wanted,
            sharpness=self._race.sharpness if self._race else 0,
        )

    def _take_in(self, unit: Unit, advance: Advance) -> list[Positions]:
        """Put what is left of a unit in its place, and return those of its fills that count."""
        self._statistics.nodes += advance.nodes
        self._steps += advance.steps
        if advance.rest is None:
            if unit.path:
                self._waiting.appendleft(unit.path)
            elif self._race:
                self._race.sought(advance.nodes, advance.log_fills)
            return []
        if self._race and (advance.count or not unit.path):
            self._race.log(f"{unit.strategy.name} won")
        if not unit.path and not self._end_race(advance):
            return []
        self._fills += advance.count
        self._covered += advance.covered
        self._statistics.cubes += advance.cubes
        if self._fills:
            self._race = None
        elif self._race:
            self._race.swept(advance.covered, advance.steps)
        for path in advance.rest:
            self._put_back(path)
        return advance.fills

    def _end_race(self, dive: Advance) -> bool:
        """End the race, since a dive has got somewhere. Return whether the dive takes over.

        A dive has the whole space, so its paths can replace all others as long as no fill has
        counted. If it does not take over, its fills are dropped, and the sweep finds them again.
        """
        race = self._race
        self._race = None
        if not race or (dive.rest and not race.seeker_takes_over):
            return False
        self._waiting.clear()
        self._running.clear()
        self._covered = 0.0
        self._diving = True
        return True

    def _put_back(self, path: Path) -> None:
        """Make a path the next to be dealt, less some spare parts for workers that run out."""
        for _ in range(MOST_SPLITS):
            if len(self._waiting) + len(self._running) >= 2 * (self._executor.size - 1):
                break
            halves = path.split()
            if not halves:
                break
            path, spare = halves
            self._waiting.append(spare)
        self._waiting.appendleft(path)


def _first_paths(query: Query) -> tuple[Path, ...]:
    kernel_counts = query.goal == Goal.COUNT and not query.needs_model
    # Assumptions need not be symmetric, even if the problem is.
    if kernel_counts and not (query.letters or query.part):
        return halved(query.problem)
    return (Path(),)
