"""The iterator that `solve` returns."""

import ctypes
import inspect
import os
import threading
import weakref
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
        self._lock = threading.RLock()
        _ALIVE.add(self)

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
        with self._lock:
            # It is running if this call comes from its own `progress`. The cancel then ends it.
            if inspect.getgeneratorstate(self._fills) != inspect.GEN_RUNNING:
                self._fills.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _leave_to_parent(self) -> None:
        """Keep a forked child from running the search's clean-up, which would hang.

        The child has none of the search's threads, and the locks that they held stay shut. Freeing
        the generator would run the clean-up, so the child keeps a reference to it for ever.
        """
        self._lock = threading.RLock()
        if inspect.getgeneratorstate(self._fills) != inspect.GEN_CREATED:
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._fills))
            self._fills = (fill for fill in list[Fill]())


def _after_fork() -> None:
    for fills in _ALIVE:
        fills._leave_to_parent()


_ALIVE: weakref.WeakSet[Fills] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
