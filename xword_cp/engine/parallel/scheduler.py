"""A search from end to end: alone while it is short, then in units that a pool of workers shares.

One thread deals out the units and takes in their reports, so at any time it knows which fills have
been found and which paths hold the others.
"""

import contextlib
import functools
import itertools
import math
import queue
import time
import zlib
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from xword_cp.control import POLL_SECONDS, Watch
from xword_cp.engine.core import Accept, Core
from xword_cp.engine.kernel.state import Strategy
from xword_cp.engine.parallel.crew import Crew, Pool
from xword_cp.engine.parallel.executors import Threads
from xword_cp.engine.parallel.race import Quest, Turns, race
from xword_cp.engine.parallel.units import Report, Unit
from xword_cp.engine.paths import Path, Progress
from xword_cp.engine.problem import Cube, Indices

# A unit winds up once it has this many fills, which bounds the memory of its report.
UNIT_FILLS = 1000
# While some worker has no path, units are this many times shorter, so that it soon gets one.
HURRY = 8
# One report gives up to this many paths to others.
MOST_SPLITS = 4


def pursue(quest: Quest, core: Core, crew: Crew, accept: Accept) -> None:
    """Hand over the quest's fills. Those of a count are in `watch.fills` at the end."""
    start = Progress(quest.paths()) if crew.cluster else _alone(quest, core, crew, accept)
    found, at_once = start.fills, replace(crew, solo_seconds=0)
    with contextlib.closing(advances(quest, start, at_once, core.watch)) as reports:
        for fills, progress in reports:
            for fill in fills[: None if quest.limit is None else quest.limit - found]:
                accept(fill)
            found = progress.fills


def advances(
    quest: Quest, start: Progress, crew: Crew, watch: Watch
) -> Generator[tuple[list[Indices], Progress], None, None]:
    """The fills of each unit, and where the search stands with them. The last may pass K."""
    if not start.paths or start.fills >= (quest.limit or math.inf):
        return
    with crew.cluster(quest, watch) if crew.cluster else Threads(quest, watch, crew) as pool:
        yield from _Dealer(quest, start, pool, watch).run()


def _alone(quest: Quest, core: Core, crew: Crew, accept: Accept) -> Progress:
    started = functools.cache(time.monotonic)  # At the first step, when the kernel has compiled.

    def proves_long() -> bool:
        return crew.jobs > 1 and started() + crew.solo_seconds <= time.monotonic()

    def cubes() -> Iterator[Cube]:
        for cube in search.onward(proves_long):
            core.watch.covered = search.covered
            if quest.kernel_counts:
                core.watch.fills = search.fills
            elif cube:
                yield cube

    search = race(quest, core.watch, until=proves_long)
    fills = core.conquer(quest.problem, cubes(), quest.limit, accept)
    rest = () if fills == quest.limit else search.rest()
    return Progress(
        rest, search.fills if quest.kernel_counts else fills, search.covered, search.diving
    )


class _Dealer:
    """Each path is either waiting or in a running unit, until a report replaces it by its rest."""

    def __init__(self, quest: Quest, start: Progress, pool: Pool, watch: Watch) -> None:
        self._quest, self._pool, self._watch = quest, pool, watch
        self._waiting = deque(start.paths)
        self._running: dict[Future[Any], Unit] = {}
        self._done: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        self._fills, self._covered, self._diving = start.fills, start.covered, start.diving
        self._racing = not (start.fills or start.diving)
        self._turns = Turns(quest)
        # A unit's number seeds a new dive, which must not be the one that failed before a stop.
        so_far = "".join(repr(decision) for path in start.paths for decision in path.decisions)
        self._numbers = itertools.count(zlib.crc32(so_far.encode("utf-8", "replace")))

    def run(self) -> Iterator[tuple[list[Indices], Progress]]:
        while self._wanted and (self._waiting or any(unit.path for unit in self._running.values())):
            self._watch.check()
            self._deal()
            try:
                future = self._done.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            if unit := self._running.pop(future, None):
                fills = self._take_in(unit, self._pool.collect(future))
                self._deal()  # The workers need not wait for the fills to be written.
                yield fills, self._progress()

    @property
    def _wanted(self) -> int:
        limit = self._quest.limit
        return UNIT_FILLS if limit is None else max(0, min(UNIT_FILLS, limit - self._fills))

    def _progress(self) -> Progress:
        running = [unit.path for unit in self._running.values() if unit.path]
        return Progress((*running, *self._waiting), self._fills, self._covered, self._diving)

    def _deal(self) -> None:
        while self._wanted and self._waiting and len(self._running) < self._pool.size:
            path = None if self._racing and self._turns.dive_is_next() else self._waiting.popleft()
            strategy = Strategy.DIVE if self._diving or not path else Strategy.SWEEP
            hungry = len(self._running) + 1 + len(self._waiting) < self._pool.size
            steps = max(1, self._pool.steps // (HURRY if hungry else 1))
            unit = Unit(next(self._numbers), path, strategy, steps, self._wanted)
            future = self._pool.submit(unit)
            self._running[future] = unit
            future.add_done_callback(self._done.put)

    def _take_in(self, unit: Unit, report: Report) -> list[Indices]:
        """Put a report in its unit's place, and return those of its fills that count."""
        self._watch.nodes += report.nodes
        if report.rest is None:
            self._waiting.extendleft([unit.path] if unit.path else [])
            return []
        if not unit.path and not self._end_race(report):
            return []
        if unit.path and report.rest:
            self._turns.swept(report.covered, report.steps)
        self._fills += report.count
        self._covered += report.covered
        self._racing = self._racing and not self._fills
        for path in report.rest:
            self._put_back(path)
        self._watch.cubes += report.cubes
        self._watch.covered = self._covered
        if self._quest.counting:
            self._watch.fills = self._fills
        return report.fills

    def _end_race(self, dive: Report) -> bool:
        """Whether a dive's paths replace all others. They can, as long as no fill has counted."""
        takes_over = self._racing and (self._turns.dive_takes_over or not dive.rest)
        self._racing = False
        if takes_over:
            self._waiting.clear()
            self._running.clear()
            self._covered, self._diving = 0.0, True
        return takes_over

    def _put_back(self, path: Path) -> None:
        """It goes on first. Parts of it are set aside, so that a worker that ends has another."""
        for _ in range(MOST_SPLITS):
            enough = len(self._waiting) + len(self._running) >= 2 * (self._pool.size - 1)
            if enough or not (halves := path.split()):
                break
            path, spare = halves
            self._waiting.append(spare)
        self._waiting.appendleft(path)
