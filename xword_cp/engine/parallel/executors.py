"""An *executor* gets units done. The local one is here, and that of a cluster in `cluster`."""

import functools
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol

from xword_cp.engine.parallel.units import Advance, Unit, Worker
from xword_cp.engine.query import Query

# A search that ends sooner stays on one core, and so gives the same fills every time.
SOLO_SECONDS = 0.5


class Executor(Protocol):
    @property
    def size(self) -> int:
        """How many units the executor can do at once, just now."""

    @property
    def slowness(self) -> int:
        """How many times as long as a local one a unit must be, for handing it over to pay."""

    def submit(self, query: Query, unit: Unit) -> Future[Any]:
        """Start on a unit."""

    def collect(self, unit: Unit, done: Future[Any]) -> Advance:
        """Get what a unit achieved from its future, once that is done."""

    def close(self) -> None: ...


class Local:
    """Does the first unit in the caller's thread, and later ones on `jobs` threads.

    With `jobs` None, it stays in the caller's thread, but takes all cores if a search proves long.

    Threads are enough, since the kernel and CP-SAT release the interpreter lock. They start at once
    and share the worker, with its tables and its dive, where a process would need most of a second.
    """

    slowness = 1

    def __init__(self, worker: Worker, jobs: int | None) -> None:
        self.size = 1
        self._worker = worker
        self._jobs = jobs
        self._solo_until: float | None = None
        self._threads: ThreadPoolExecutor | None = None

    def submit(self, query: Query, unit: Unit) -> Future[Advance]:
        if self._threads:
            return self._threads.submit(self._worker.do, query, unit)
        done: Future[Advance] = Future()
        done.set_result(self._worker.do(query, unit))
        now = self._worker.deadline.spent
        if self._solo_until is None:
            self._solo_until = now if self._jobs else now + SOLO_SECONDS
        if now >= self._solo_until:
            self.size = self._jobs or cores()
            if self.size > 1:
                self._threads = ThreadPoolExecutor(self.size, "xword-cp")
        return done

    def collect(self, unit: Unit, done: Future[Advance]) -> Advance:
        return done.result()

    def close(self) -> None:
        if self._threads:
            self._threads.shutdown(wait=False, cancel_futures=True)


@functools.cache
def cores() -> int:
    """Count the cores that this process may use, by its affinity and by a container's quota."""
    import loky

    return int(loky.cpu_count())
