"""Who does a job's work: so many threads of this process, or a cluster."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from xword_cp.control import Watch
    from xword_cp.engine.parallel.race import Quest
    from xword_cp.engine.parallel.units import Report, Unit

# A search that ends sooner stays on one core, and so gives the same fills every time.
SOLO_SECONDS = 0.5


class Pool(Protocol):
    """The workers on one quest."""

    @property
    def size(self) -> int:
        """How many units it can do at once, just now."""

    @property
    def steps(self) -> int:
        """How long a unit should be, so that handing it over costs little."""

    def submit(self, unit: "Unit") -> Future[Any]: ...

    def collect(self, done: Future[Any]) -> "Report": ...


@dataclass(frozen=True)
class Crew:
    """A search has `jobs` threads once it has run for `solo_seconds`; or else the `cluster`."""

    jobs: int = 1
    solo_seconds: float = 0.0
    cluster: Callable[["Quest", "Watch"], AbstractContextManager[Pool]] | None = None

    @classmethod
    def of(cls, jobs: int | None) -> "Crew":
        """That many threads from the start; or for None, all cores once a search proves long."""
        return cls(jobs) if jobs else cls(_cores(), SOLO_SECONDS)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
