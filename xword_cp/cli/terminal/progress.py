"""The line that shows how far a search has come, and how long it may still take."""

import math

from xword_cp.control import Watch
from xword_cp.errors import counted

# A forecast waits for this much to go by.
SAMPLE_SECONDS = 1.0
# Below this share, the number of letters tried says more.
LEAST_SHARE = 1e-4
_UNITS = (("years", 31_557_600), ("days", 86_400), ("h", 3600), ("min", 60))


class ProgressLine:
    """Call it for the line. The share covered tells of the end only in `one_search`."""

    def __init__(self, watch: Watch, limit: int | None = None, one_search: bool = True) -> None:
        self._watch, self._limit, self._one_search = watch, limit, one_search
        self._first: tuple[float, float, int] | None = None

    def __call__(self) -> str:
        watch, parts = self._watch, []
        if self._one_search and watch.covered >= LEAST_SHARE:
            share = min(watch.covered, 0.999)  # It is an estimate, and the search is not over.
            parts.append(f"{share:.{1 if share >= 0.01 else 2}%} searched")
        elif watch.nodes:
            parts.append(f"{watch.nodes:,} letters tried")
        if watch.fills:
            parts.append(counted(watch.fills, "fill"))
        parts = [*(parts or ["working"]), self.seconds()]
        # Before the first of a few fills, the search may end at any moment.
        bound = "at most about" if self._limit and not watch.fills else "about"
        if (left := self._seconds_left()) < 1000 * _UNITS[0][1]:
            parts.append(f"{bound} {_duration(left)} left")
        return ", ".join(parts)

    def seconds(self) -> str:
        return _duration(self._watch.seconds)

    def _seconds_left(self) -> float:
        """Until the space is covered or K is reached, at the pace since the search got going."""
        watch = self._watch
        if not self._first and watch.nodes:
            self._first = watch.seconds, watch.covered, watch.fills
        if not self._first or (spent := watch.seconds - self._first[0]) < SAMPLE_SECONDS:
            return math.inf
        _, covered, fills = self._first
        ahead = [math.inf]
        if self._one_search and covered < watch.covered < 1:
            ahead.append((1 - watch.covered) / (watch.covered - covered))
        if self._limit and watch.fills > fills:
            ahead.append(max(0, self._limit - watch.fills) / (watch.fills - fills))
        return spent * min(ahead)


def _duration(seconds: float) -> str:
    for unit, size in _UNITS:
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} s"
