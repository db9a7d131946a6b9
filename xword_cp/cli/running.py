"""What all commands do alike: keep the time, show notices and progress, and report a stop."""

import contextlib
import functools
import logging
import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from dataclasses import replace
from typing import Any, TypedDict, TypeVar

from xword_cp import Progress, Result, Status
from xword_cp.cli import exits, options, signals
from xword_cp.cli.compiling import Compilations
from xword_cp.cli.terminal.screen import Screen
from xword_cp.cli.wording import stop_cause

T = TypeVar("T")

# How often a command that waits for its files looks at the clock and for Ctrl-C.
POLL_SECONDS = 0.01


class Stopped(Exception):
    """The time ran out, or the user interrupted, before a command had its result."""

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self.status = status


class Controls(TypedDict):
    """The arguments that tie a call of the API to a run."""

    time_limit: float
    cancel: threading.Event
    progress: Callable[[Progress], object]


class Run:
    """One run of a command. A command that takes a `Run` gets these arguments as options."""

    def __init__(self, quiet: options.Quiet = False, as_json: options.Json = False) -> None:
        self.screen = Screen(quiet, as_json)
        self.progress = Progress()
        self._started = time.monotonic()
        self._compilations = Compilations()
        self._time_limit = math.inf
        self._goal = "the work was done"

    @contextlib.contextmanager
    def working(
        self,
        time_limit: float | None = None,
        line: Callable[[Progress], str] | None = None,
        goal: str | None = None,
    ) -> Iterator[None]:
        """Show the API's notices, and a `line` of progress, while a command reads and works.

        The time limit is for the reading too. If `Stopped` ends the command, its last message is
        "Time ran out before" and the `goal`.
        """
        self._time_limit = math.inf if time_limit is None else time_limit
        self._goal = goal or self._goal
        describe = functools.partial(self._progress_line, line) if line else None
        with self._listening(), self.screen.progress(describe):
            yield

    @property
    def seconds(self) -> float:
        """The time of the run so far, without that of compiling."""
        return time.monotonic() - self._started - self._compilations.seconds

    @property
    def seconds_left(self) -> float:
        return max(0, self._time_limit - self.seconds)

    @property
    def controls(self) -> Controls:
        return Controls(time_limit=self.seconds_left, cancel=signals.cancel, progress=self._note)

    def wait_for(self, work: Callable[[], T]) -> T:
        """Make a call that cannot be cancelled, in a thread that is left behind at a stop."""
        outcome: Future[T] = Future()

        def call() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

        self._stop_if_due()
        threading.Thread(target=call, name="xword-cp", daemon=True).start()
        while not wait([outcome], POLL_SECONDS).done:
            self._stop_if_due()
        return outcome.result()

    def result(self, status: Status, reason: str | None = None) -> Result:
        """The result of the whole run, whose seconds include the reading."""
        return Result(status=status, fills=self.progress.fills, seconds=self.seconds, reason=reason)

    def report_stop(self, status: Status) -> int:
        """End a command that has nothing to show until it is done. Return its exit code."""
        self.screen.json({"status": status.value})
        self.screen.aside(f"{stop_cause(status)} before {self._goal}")
        return exits.for_stop(status)

    def say_how_to_go_on(self, result: Result, checkpoint: str | None) -> None:
        stopped = result.status in (Status.TIMEOUT, Status.INTERRUPTED)
        if stopped and checkpoint and os.path.exists(checkpoint):
            self.screen.notice(f"the same command goes on from {checkpoint}")

    def _stop_if_due(self) -> None:
        if signals.cancel.is_set():
            raise Stopped(Status.INTERRUPTED)
        if not self.seconds_left:
            raise Stopped(Status.TIMEOUT)

    def _note(self, progress: Progress) -> None:
        self.progress = progress
        self.screen.flush()

    def _progress_line(self, line: Callable[[Progress], str]) -> str:
        return self._compilations.line() or line(replace(self.progress, seconds=self.seconds))

    @contextlib.contextmanager
    def _listening(self) -> Iterator[None]:
        logger, handler = logging.getLogger("xword_cp"), _NoticeHandler(self.screen)
        level = logger.level
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
        logger.getChild("compiling").addHandler(self._compilations)
        try:
            yield
        finally:
            logger.getChild("compiling").removeHandler(self._compilations)
            logger.removeHandler(handler)
            logger.setLevel(level)


class _NoticeHandler(logging.Handler):
    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._screen = screen
        self._said: set[tuple[str, str]] = set()

    def emit(self, record: logging.LogRecord) -> None:
        """A sheet is written anew at each improvement, but its notices are shown once."""
        notice = self._screen.subject, record.msg
        if notice not in self._said:
            self._said.add(notice)
            self._screen.notice(record.msg)


def require_complete(status: Status) -> None:
    """End a command whose result is of no use unless it is whole."""
    if status != Status.COMPLETE:
        raise Stopped(status)


def result_fields(result: Result, cubes: int) -> dict[str, Any]:
    """The keys that the JSON of every search for fills has."""
    return {
        "status": result.status.value,
        "fills": result.fills,
        "seconds": round(result.seconds, 3),
        "reason": result.reason,
        "cubes": cubes,
    }
