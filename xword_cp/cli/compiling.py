"""Following the API's compilations, to show them and to leave them out of a run's time."""

import contextlib
import logging
import time
from typing import NamedTuple

from xword_cp.cli.terminal.progress import duration


class _UnderWay(NamedTuple):
    started: float
    expected_seconds: float


class Compilations(logging.Handler):
    """A handler for the logger `xword_cp.compiling`."""

    def __init__(self) -> None:
        super().__init__()
        self._under_way: _UnderWay | None = None
        self._earlier_seconds = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        expected_seconds = vars(record)["expected_seconds"]
        self._earlier_seconds = self.seconds
        self._under_way = None
        if expected_seconds:
            self._under_way = _UnderWay(time.monotonic(), expected_seconds)

    @property
    def seconds(self) -> float:
        """The time that all compilations have taken so far."""
        with self.lock or contextlib.nullcontext():  # Logging holds it during `emit`.
            if self._under_way:
                return self._earlier_seconds + time.monotonic() - self._under_way.started
            return self._earlier_seconds

    def line(self) -> str | None:
        """The progress line, if a compilation is under way."""
        under_way = self._under_way
        if not under_way:
            return None
        so_far = duration(time.monotonic() - under_way.started)
        return (
            f"compiling, {so_far} of about {duration(under_way.expected_seconds)}; only this once"
        )
