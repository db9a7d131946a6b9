"""The line that shows how far a search has come, and how long it may still take."""

import math

from xword_cp import Progress
from xword_cp.cli.wording import counted

# There is no forecast until the search has run for this long.
SAMPLE_SECONDS = 1.0
# Below this share, the number of letters tried says more.
LEAST_SHARE = 1e-4
# A thousand years. A longer forecast tells nothing more.
LONGEST_FORECAST = 1000 * 31_557_600
_UNITS = (("years", 31_557_600), ("days", 86_400), ("h", 3600), ("min", 60))


class ProgressLine:
    """A function from a search's progress to a line about it. `limit` is K."""

    def __init__(self, limit: int | None = None) -> None:
        self._limit = limit
        self._first: Progress | None = None

    def __call__(self, now: Progress) -> str:
        parts = []
        if now.covered >= LEAST_SHARE:
            share = min(now.covered, 0.999)  # It is an estimate, and the search is not over.
            parts.append(f"{share:.{1 if share >= 0.01 else 2}%} searched")
        elif now.nodes:
            parts.append(f"{now.nodes:,} letters tried")
        if now.fills:
            parts.append(counted(now.fills, "fill"))
        parts = [*(parts or ["working"]), duration(now.seconds)]
        # Before the first of a few fills, the search may end at any moment.
        bound = "at most about" if self._limit and not now.fills else "about"
        if (left := self._seconds_left(now)) < LONGEST_FORECAST:
            parts.append(f"{bound} {duration(left)} left")
        return ", ".join(parts)

    def _seconds_left(self, now: Progress) -> float:
        """Until the space is covered or K is reached, at the pace since the search got going."""
        if not self._first and now.nodes:
            self._first = now
        first = self._first
        if not first or (spent := now.seconds - first.seconds) < SAMPLE_SECONDS:
            return math.inf
        ahead = [math.inf]
        if first.covered < now.covered < 1:
            ahead.append((1 - now.covered) / (now.covered - first.covered))
        if self._limit and now.fills > first.fills:
            ahead.append(max(0, self._limit - now.fills) / (now.fills - first.fills))
        return spent * min(ahead)


def duration(seconds: float) -> str:
    for unit, size in _UNITS:
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} s"
