"""What ties a running job to whoever waits for it: its deadline, its statistics and notices."""

import contextlib
import logging
import math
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


class Deadline:
    """When work must stop: after `seconds`, at `cancel()`, or once the caller's `event` is set."""

    def __init__(self, seconds: float | None = None, event: threading.Event | None = None) -> None:
        self._allowed = math.inf if seconds is None else seconds
        self._event = event
        self._cancelled = False
        self._started = time.monotonic()
        # For each thread that is in a pause, what was `spent` when its pause began.
        self._pauses: list[float] = []
        self._paused_seconds = 0.0
        # A call that cannot `check`, such as a run of CP-SAT, puts here a function that stops it.
        self.aborts: list[Callable[[], object]] = []

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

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
