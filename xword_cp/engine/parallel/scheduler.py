"""The one driver of a search, wherever its units run.

It deals out units and takes in what they achieved. So at any time it knows which fills have been
found, and which paths hold the others: each path is either waiting or in a running unit.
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

# A unit winds up once it has this many fills, which bounds the memory.
UNIT_FILLS = 1000
# Units are this many times shorter while some worker has no path, and in a search's first steps.
HURRY, FIRST_STEPS = 8, 32
# One unit gives up to this many paths to others.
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
        self._query, self._executor = query, executor
        self._deadline, self._statistics = deadline, statistics
        kernel_counts = query.goal == Goal.COUNT and not query.needs_model
        # Assumptions need not be symmetric, even if the problem is.
        may_halve = kernel_counts and not (query.letters or query.part)
        start = start or Frontier(halved(query.problem) if may_halve else (Path(),))
        self._waiting = deque(start.paths)
        self._running: dict[Future[Any], Unit] = {}
        self._done: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        self._fills, self._covered, self._diving = start.fills, start.covered, start.diving
        self._race = None if start.fills or start.diving else Race(query)
        self._steps = 0.0
        # A unit's number seeds a new dive, which must not be the one that failed before a stop.
        so_far = "".join(repr(decision) for path in start.paths for decision in path.decisions)
        self._numbers = itertools.count(zlib.crc32(so_far.encode("utf-8", "replace")))

    def run(self, accept: Accept, steps: float = math.inf) -> Frontier:
        """Search to the end, to the query's limit for `steps` or until `accept` returns False.

        The last fills may pass K.
        """
        accept([], frontier := self._frontier())
        while frontier.paths and self._fills < (self._query.limit or math.inf):
            if self._steps >= steps:
                break
            self._deadline.check()
            self._deal()
            try:
                future = self._done.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            if unit := self._running.pop(future, None):
                fills = self._take_in(unit, self._executor.collect(unit, future))
                if accept(fills, frontier := self._frontier()) is False:
                    break
        return frontier

    def _frontier(self) -> Frontier:
        running = [unit.path for unit in self._running.values() if unit.path]
        return Frontier((*running, *self._waiting), self._fills, self._covered, self._diving)

    def _deal(self) -> None:
        query, size = self._query, self._executor.size
        if self._race and self._race.follows_hint:
            size = min(size, 1)
        while len(self._running) < size and (self._waiting or self._race):
            steps = query.tuning.unit_steps * self._executor.slowness
            if self._steps < FIRST_STEPS or len(self._running) + len(self._waiting) < size:
                steps = max(1, steps // HURRY)
            dive = self._race.next_dive(steps, not self._waiting) if self._race else None
            path = self._waiting.popleft() if dive is None else None
            strategy = dive or (Strategy.SWEEP if path and not self._diving else Strategy.DIVE)
            sharpness = self._race.sharpness if self._race else 0
            wanted = query.limit - self._fills if query.limit else None
            # The first fills come in small batches, since somebody may be waiting for them.
            batch = min(UNIT_FILLS, max(1, self._fills), wanted or UNIT_FILLS)
            enough = None if query.resumable else wanted
            unit = Unit(next(self._numbers), path, strategy, steps, batch, enough, sharpness)
            self._running[future := self._executor.submit(query, unit)] = unit
            future.add_done_callback(self._done.put)

    def _take_in(self, unit: Unit, advance: Advance) -> list[Positions]:
        """Put what is left of a unit in its place, and return those of its fills that count."""
        self._statistics.nodes += advance.nodes
        self._steps += advance.steps
        if advance.rest is None:
            if unit.path:
                self._waiting.appendleft(unit.path)
            elif self._race:
                self._race.dived(advance.nodes)
            return []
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
        """Whether a dive's paths replace all others. They can, as long as no fill has counted."""
        race, self._race = self._race, None
        if not (race and (race.dive_takes_over or not dive.rest)):
            return False
        self._waiting.clear()
        self._running.clear()
        self._covered, self._diving = 0.0, True
        return True

    def _put_back(self, path: Path) -> None:
        """It goes on first. Parts of it are set aside, so that a worker that ends has another."""
        for _ in range(MOST_SPLITS):
            enough = len(self._waiting) + len(self._running) >= 2 * (self._executor.size - 1)
            if enough or not (halves := path.split()):
                break
            path, spare = halves
            self._waiting.append(spare)
        self._waiting.appendleft(path)
