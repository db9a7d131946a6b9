"""The runner of the tasks that improve their fills until a deadline: best, design and crisscross.

Each of those tasks is an `AnytimeSearch`, which has an answer whenever it is stopped. It spreads
its work over `Workers`, and offers what they find to a `Leaderboard`. `run` lets it work in the
background, and meanwhile keeps the output folder and the job's progress up to date.
"""

import contextlib
import math
import threading
import time
from abc import ABC, abstractmethod
from bisect import insort_left
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from xword_cp.control import Stopped
from xword_cp.engine.parallel.executors import cores
from xword_cp.puzzle.fill import Fill
from xword_cp.tasks.job import Job
from xword_cp.tasks.side_effects import mention_side_effects

if TYPE_CHECKING:
    from xword_cp.store.folder import OutputFolder
    from xword_cp.tasks.output import Output

Item = TypeVar("Item", bound=Hashable)

# Improvements come in bursts, so those of this many seconds are saved together.
SAVE_SECONDS = 0.1
# Saving many fills or a PDF is slow, so it is kept to this share of the time.
SAVE_SHARE = 0.1


class AnytimeSearch(ABC):
    """A search whose best fills so far can be read by another thread while it works."""

    bound: float | None = None  # A total score that no fill is above, if the search knows one.

    @abstractmethod
    def work(self) -> None:
        """Search until nothing is left to gain. The job's deadline raises `Stopped`."""

    @property
    @abstractmethod
    def version(self) -> object:
        """A value that is quick to get, and changes whenever `best_fills` or `bound` does."""

    @abstractmethod
    def best_fills(self) -> list[Fill]:
        """The best fills so far, best first."""


def run(job: Job, search: AnytimeSearch, output: "Output | None") -> list[Fill]:
    """Run the whole of a task, and return its best fills. The folder has them at any time."""
    publisher = _Publisher(job, search, output)
    # What such a search finds depends on the clock, so its results cannot be made again.
    opened = output.folder(job, keep_results=True) if output else contextlib.nullcontext()
    with job.running(), opened as folder:
        try:
            job.wait_for(search.work, meanwhile=lambda: publisher.publish_if_due(folder))
        except Stopped:
            publisher.finish(folder)
            raise
        publisher.finish(folder)
    mention_side_effects(publisher.fills)
    return publisher.fills


def total_score(fill: Fill) -> float:
    return math.fsum(fill.scores.values())


class _Publisher:
    """Passes a search's best fills on to the output folder, and to the job for its progress."""

    def __init__(self, job: Job, search: AnytimeSearch, output: "Output | None") -> None:
        self._job = job
        self._search = search
        self._output = output
        self.fills: list[Fill] = []  # The fills that were published last,
        self._version: object = None  # and the search's version at that time.
        self._due_at = 0.0

    def publish_if_due(self, folder: "OutputFolder | None") -> None:
        if time.monotonic() >= self._due_at:
            self.publish(folder)

    def finish(self, folder: "OutputFolder | None") -> None:
        self.publish(folder)
        if self._output and folder:
            self._output.finish(folder, self.fills)

    def publish(self, folder: "OutputFolder | None") -> None:
        version = self._search.version
        if version == self._version:
            return
        started = time.monotonic()
        fills = self._search.best_fills()
        if self._output and folder:
            self._output.update(folder, self.fills, fills)
        self.fills = fills
        self._version = version
        self._job.leader = fills[0] if fills else None
        self._job.statistics.fills = len(fills)
        self._job.statistics.bound = self._search.bound
        if fills:  # The first fill is never kept waiting.
            self._due_at = started + max(SAVE_SECONDS, (time.monotonic() - started) / SAVE_SHARE)


class _Abandoned(Exception):
    """Unwinds a worker, because another one has failed."""


class Workers:
    """The threads of a search. If one of them fails, the others stop at their next `check`."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._one_has_failed = False

    @property
    def count(self) -> int:
        """How many threads may work at once."""
        return self._job.cores or cores()

    def run(self, calls: Sequence[Callable[[], object]]) -> None:
        """Give each call a thread, and wait for all. If one raises an error, so does this."""
        with ThreadPoolExecutor(len(calls), "xword-cp") as threads:
            list(threads.map(self._make_call, calls))

    def check(self) -> None:
        """End the calling worker if the deadline has come, or if another worker has failed."""
        self._job.deadline.check()
        if self._one_has_failed:
            raise _Abandoned

    def _make_call(self, call: Callable[[], object]) -> None:
        try:
            call()
        except _Abandoned:
            pass  # The error to report is that of the worker that failed.
        except BaseException:
            self._one_has_failed = True
            raise


class Leaderboard(Generic[Item]):
    """The best `limit` items that any thread has offered, or all of them for None.

    An item with a higher `key` is better, and of two with equal keys the earlier one is. Two items
    that `clash` are never both kept. `on_entry` is called with each item that gets in, before any
    other thread can see it.
    """

    def __init__(
        self,
        limit: int | None,
        key: Callable[[Item], Any],
        clash: Callable[[Item, Item], bool] | None = None,
        on_entry: Callable[[Item], object] | None = None,
    ) -> None:
        self.limit = limit
        self.changes = 0  # This number grows whenever the items change.
        self._key = key
        self._clash = clash
        self._on_entry = on_entry
        self._lock = threading.Lock()
        self._worst_first: list[Item] = []
        self._members: set[Item] = set()
        # The item that a new one must beat, or None while there is room. It needs no lock to read.
        self.to_beat: Item | None = None

    @property
    def is_full(self) -> bool:
        return self.to_beat is not None

    def best_first(self) -> list[Item]:
        with self._lock:
            return self._worst_first[::-1]

    def offer(self, item: Item) -> None:
        with self._lock:
            if self.to_beat is not None and self._key(item) <= self._key(self.to_beat):
                return
            if item in self._members:
                return
            rivals = self._rivals_of(item)
            # An item may take the place of one worse rival. Two would leave the board shorter.
            if len(rivals) > 1 or (rivals and self._key(item) <= self._key(rivals[0])):
                return
            if self._on_entry:
                self._on_entry(item)
            if rivals:
                self._remove(rivals[0])
            elif self.to_beat is not None:
                self._remove(self.to_beat)
            insort_left(self._worst_first, item, key=self._key)
            self._members.add(item)
            if len(self._worst_first) == self.limit:
                self.to_beat = self._worst_first[0]
            self.changes += 1

    def _rivals_of(self, item: Item) -> list[Item]:
        if not self._clash:
            return []
        return [other for other in self._worst_first if self._clash(item, other)]

    def _remove(self, item: Item) -> None:
        self._worst_first.remove(item)
        self._members.remove(item)
