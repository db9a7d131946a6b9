"""The link between a running job and whoever waits for it: time limit, interruption, progress."""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.05


class Status(StrEnum):
    """Why a search stopped. Only `COMPLETE` says anything about the fills not found."""

    COMPLETE = "complete"
    LIMIT = "limit"
    TIMEOUT = "timeout"
    INTERRUPTED = "interrupted"


class Stopped(Exception):
    """Unwinds a job whose time ran out, or that was interrupted."""

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self.status = status


class Watch:
    """A job calls `check` between small pieces of work, and keeps the counters up to date."""

    def __init__(
        self, time_limit: float | None = None, notify: Callable[[str], None] = lambda text: None
    ) -> None:
        self.notify = notify
        self.interrupted = False
        self.fills = 0
        self.cubes = 0
        self.nodes = 0
        self.covered = 0.0  # An estimate of the share of the space that has been searched.
        self._started = time.monotonic()
        self._allowed = math.inf if time_limit is None else time_limit
        self._paused_at: float | None = None

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        self.pause()
        try:
            yield
        finally:
            self.resume()

    def pause(self) -> None:
        """Stop counting against the time limit, until `resume`."""
        if self._paused_at is None:
            self._paused_at = self.seconds

    def resume(self) -> None:
        if self._paused_at is not None:
            self._allowed += self.seconds - self._paused_at
            self._paused_at = None

    def check(self) -> None:
        """Raise `Stopped` if the job should end."""
        if self.interrupted:
            raise Stopped(Status.INTERRUPTED)
        if self._paused_at is None and self.seconds >= self._allowed:
            raise Stopped(Status.TIMEOUT)

    def wait_for(self, work: Callable[[], T]) -> T:
        """Do work that cannot call `check` in a thread, which is left behind if the job stops."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

        self.check()
        threading.Thread(target=run, daemon=True).start()
        while not wait([outcome], POLL_SECONDS).done:
            self.check()
        return outcome.result()
