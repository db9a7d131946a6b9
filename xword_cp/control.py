"""What ties a running job to whoever waits for it: its deadline, its statistics and notices."""

import contextlib
import logging
import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")

# How often a thread that waits looks at the deadline.
POLL_SECONDS = 0.01

LOGGER = logging.getLogger("xword_cp")
notice = LOGGER.info
# A front end listens here to learn when a compilation starts and ends. These are not notices.
_COMPILING = logging.getLogger("xword_cp.compiling")
_COMPILING.propagate = False
_COMPILING.setLevel(logging.INFO)


class Status(StrEnum):
    """Why a search stopped. Only `COMPLETE` says anything about the fills not found."""

    COMPLETE = "complete"
    LIMIT = "limit"
    TIMEOUT = "timeout"
    INTERRUPTED = "interrupted"


class Stopped(Exception):
    """Unwinds a job whose time ran out, or that was cancelled."""

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self.status = status


@dataclass
class Statistics:
    """The figures behind a `Progress`. The engine adds up `nodes` and `cubes`, a task the rest."""

    nodes: int = 0
    cubes: int = 0
    fills: int = 0
    covered: float = 0.0  # An estimate of the share of the space that has been searched.
    bound: float | None = None  # No fill has a higher total score.


class _CompileClock:
    """A clock that runs only during a compilation. One serves all jobs, as they all wait for it."""

    def __init__(self) -> None:
        # The seconds up to the last change, the time of that, and the compilations under way since.
        self._state = 0.0, 0.0, 0
        self._lock = threading.Lock()

    def seconds(self) -> float:
        earlier, since, under_way = self._state
        return earlier + time.monotonic() - since if under_way else earlier

    def count(self, change: int) -> int:
        """Count a compilation in or out. Return how many are then under way."""
        with self._lock:
            under_way = self._state[2] + change
            self._state = self.seconds(), time.monotonic(), under_way
            return under_way

    def stop_in_child(self) -> None:
        """A forked child does not have the thread that was compiling."""
        self._state = self.seconds(), 0.0, 0
        self._lock = threading.Lock()


_compile_clock = _CompileClock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_compile_clock.stop_in_child)


@contextlib.contextmanager
def compiling(what: str, expected_seconds: int) -> Iterator[None]:
    """Announce a compilation, and keep its time out of all that is reported."""
    _compile_clock.count(+1)
    try:
        _COMPILING.info("compiling %s", what, extra={"expected_seconds": expected_seconds})
        notice(f"compiling {what}; this takes about {expected_seconds} s, once")
        yield
    finally:
        if not _compile_clock.count(-1):
            _COMPILING.info("the compiling has ended", extra={"expected_seconds": 0})


class Deadline:
    """When work must stop: after `seconds`, at `cancel()`, or once the caller's `event` is set."""

    def __init__(self, seconds: float | None = None, event: threading.Event | None = None) -> None:
        self._allowed = math.inf if seconds is None else seconds
        self._event = event
        self._cancelled = False
        self._started = time.monotonic()
        self._compiled_before = _compile_clock.seconds()
        # For each thread that is in a pause, what was `spent` when its pause began.
        self._pauses: list[float] = []
        self._paused_seconds = 0.0
        # A call that cannot `check`, such as a run of CP-SAT, puts here a function that stops it.
        self.aborts: list[Callable[[], object]] = []

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def reported(self) -> float:
        """The seconds that a user is told: all but those in which the process was compiling."""
        compiled = _compile_clock.seconds() - self._compiled_before
        return max(0.0, self.elapsed - compiled)

    @property
    def spent(self) -> float:
        """The seconds that count against the limit."""
        return min(self._pauses, default=self.elapsed - self._paused_seconds)

    @property
    def left(self) -> float:
        return max(0, self._allowed - self.spent)

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock, for work that the user's limit is not meant for, such as compiling."""
        spent = self.spent
        self._pauses.append(spent)
        try:
            yield
        finally:
            self._paused_seconds = self.elapsed - spent
            self._pauses.remove(spent)

    def cancel(self) -> None:
        self._cancelled = True

    def check(self) -> None:
        """Raise `Stopped` if it is time to stop."""
        if self._cancelled or (self._event and self._event.is_set()):
            raise Stopped(Status.INTERRUPTED)
        if self.spent >= self._allowed:
            raise Stopped(Status.TIMEOUT)

    def wait_for(self, work: Callable[[], T]) -> T:
        """Do work that cannot call `check` in a thread, which is left behind at the deadline."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

        self.check()
        threading.Thread(target=run, name="xword-cp", daemon=True).start()
        while not wait([outcome], POLL_SECONDS).done:
            self.check()
        return outcome.result()
