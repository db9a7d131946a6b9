"""What the commands do alike: keep the time, show the API's progress and notices, and report."""

import contextlib
import os
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypedDict

from xword_cp.api import Progress, Result, Status
from xword_cp.cli import exits, signals
from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Deadline, listening


class Controls(TypedDict):
    time_limit: float
    cancel: threading.Event
    progress: Callable[[Progress], object]


class Run:
    """One call of the API, with the reading before it. The time limit is for both."""

    def __init__(self, screen: Screen, time_limit: float | None) -> None:
        self.screen, self.deadline = screen, Deadline(time_limit, signals.cancel)
        self.progress = Progress()

    @property
    def controls(self) -> Controls:
        return Controls(time_limit=self.deadline.left, cancel=signals.cancel, progress=self._note)

    @contextlib.contextmanager
    def showing(self, line: Callable[[Progress], str] | None) -> Iterator[None]:
        """Show the API's notices, and a progress line."""
        with (
            listening(self.screen.notice),
            self.screen.progress(line and (lambda: line(self._now()))),
        ):
            yield

    def result(self, status: Status, reason: str | None = None) -> Result:
        now = self._now()
        return Result(status=status, fills=now.fills, seconds=now.seconds, reason=reason)

    def json_fields(self, result: Result) -> dict[str, Any]:
        return {
            "status": result.status.value,
            "fills": result.fills,
            "seconds": round(result.seconds, 3),
            "reason": result.reason,
            "cubes": self.progress.cubes,
        }

    def _note(self, progress: Progress) -> None:
        self.progress = progress
        self.screen.flush()

    def _now(self) -> Progress:
        return replace(self.progress, seconds=self.deadline.elapsed)


def say_how_to_go_on(screen: Screen, result: Result, checkpoint: str | None) -> None:
    stopped = result.status in (Status.TIMEOUT, Status.INTERRUPTED)
    if stopped and checkpoint and os.path.exists(checkpoint):
        screen.notice(f"the same command goes on from {checkpoint}")


def stop_cause(status: Status) -> str:
    return "Time ran out" if status == Status.TIMEOUT else "Interrupted"


def report_stop(screen: Screen, status: Status, unfinished: str) -> int:
    """End a job that has nothing to show until it is done."""
    screen.json({"status": status.value})
    screen.aside(f"{stop_cause(status)} before {unfinished}")
    return exits.for_stop(status)
