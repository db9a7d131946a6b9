"""The best fills that a search has met."""

import heapq
import threading
from collections.abc import Callable

from xword_cp.engine.problem import Positions


class Pool:
    """It keeps `limit` of them, or all for None. Any thread may use it. `vet` sees each first."""

    def __init__(self, limit: int | None, vet: Callable[[Positions], object] | None = None) -> None:
        self._vet = vet
        self.limit, self.changes = limit, 0
        self._lock = threading.Lock()
        self._heap: list[tuple[int, Positions]] = []  # The worst that is kept comes first.
        self._kept: set[Positions] = set()

    @property
    def entry_points(self) -> int:
        """What a fill needs to get in."""
        return self._heap[0][0] + 1 if len(self._heap) == self.limit else 0

    def offer(self, points: int, fill: Positions) -> None:
        with self._lock:
            if points < self.entry_points or fill in self._kept:
                return
            if self._vet:
                self._vet(fill)
            if len(self._heap) == self.limit:
                self._kept.remove(heapq.heapreplace(self._heap, (points, fill))[1])
            else:
                heapq.heappush(self._heap, (points, fill))
            self._kept.add(fill)
            self.changes += 1

    def ranking(self) -> list[Positions]:
        with self._lock:
            return [fill for _, fill in sorted(self._heap, reverse=True)]
