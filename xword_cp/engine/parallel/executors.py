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
        """How many units it can do at once, just now."""

    @property
    def slowness(self) -> int:
        """How many times as long as a local one a unit must be, for handing it over to pay."""

    def submit(self, query: Query, unit: Unit) -> Future[Any]: ...

    def collect(self, unit: Unit, done: Future[Any]) -> Advance: ...

    def close(self) -> None: ...


class Local:
    """Inline at first, then on `jobs` threads; for None, on all cores once a search proves long.

    The kernel and CP-SAT release the interpreter lock. Threads start at once and share the worker,
    with its tables and its dive, where a process would need most of a second.
    """

    slowness = 1

    def __init__(self, worker: Worker, jobs: int | None) -> None:
        self.size, self._worker, self._jobs = 1, worker, jobs
        self._solo_until: float | None = None
        self._threads: ThreadPoolExecutor | None = None

    def submit(self, query: Query, unit: Unit) -> Future[Advance]:
        if self._threads:
            return self._threads.submit(self._worker.do, query, unit)
        done: Future[Advance] = Future()
        done.set_result(self._worker.do(query, unit))
        now = self._worker.deadline.spent
        self._solo_until = self._solo_until or now + (0 if self._jobs else SOLO_SECONDS)
        if now >= self._solo_until and (size := self._jobs or cores()) > 1:
            self.size, self._threads = size, ThreadPoolExecutor(size, "xword-cp")
        return done

    def collect(self, unit: Unit, done: Future[Advance]) -> Advance:
        return done.result()

    def close(self) -> None:
        if self._threads:
            self._threads.shutdown(wait=False, cancel_futures=True)


@functools.cache
def cores() -> int:
    """Those that this process may use, by its affinity and by a container's quota."""
    import loky

    return int(loky.cpu_count())
