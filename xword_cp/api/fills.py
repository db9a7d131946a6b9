"""The iterator that `solve` returns."""

import inspect
import os
import threading
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Self

from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.results import Result

if TYPE_CHECKING:
    from xword_cp.tasks.job import Job


class Fills(Iterator[Fill]):
    """The fills of one search, as they are found. `close`, or leaving a `with`, stops it."""

    def __init__(self, job: "Job", fills: Generator[Fill, None, None]) -> None:
        self._job, self._fills = job, fills
        self._lock, self._process = threading.RLock(), os.getpid()

    def __next__(self) -> Fill:
        with self._lock:
            return next(self._fills)

    @property
    def result(self) -> Result | None:
        """How the search ended; None until it has."""
        return self._job.result if self._job.ended else None

    def close(self) -> None:
        """Stop the search, from any thread. One that waits for a fill sees the iterator end."""
        self._job.deadline.cancel()
        if os.getpid() != self._process:  # A forked child has neither the search nor the lock.
            return
        with self._lock:
            if inspect.getgeneratorstate(self._fills) != inspect.GEN_RUNNING:  # As in a callback.
                self._fills.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
