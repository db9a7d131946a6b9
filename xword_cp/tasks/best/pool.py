"""A *pool* is the leaderboard of the fills of one problem, by their points."""

from collections.abc import Callable
from typing import NamedTuple

from xword_cp.engine.problem import Positions
from xword_cp.tasks.runner import Leaderboard


class Scored(NamedTuple):
    """A fill with its points. Better ones compare higher."""

    points: int
    fill: Positions


class Pool(Leaderboard[Scored]):
    """The best `limit` fills, or all for None. `on_entry` is called with each that gets in."""

    def __init__(
        self, limit: int | None, on_entry: Callable[[Positions], object] | None = None
    ) -> None:
        def entered(scored: Scored) -> None:
            if on_entry:
                on_entry(scored.fill)

        # Fills with equal points are ordered by their words, whichever thread met them first.
        super().__init__(limit, key=lambda scored: scored, on_entry=entered)

    @property
    def entry_points(self) -> int:
        """The points that a fill needs to get in."""
        return 0 if self.to_beat is None else self.to_beat.points + 1

    def offer(self, item: Scored) -> None:
        """A fill that only ties with the worst one stays out, as saving it would gain nothing."""
        if item.points >= self.entry_points:
            super().offer(item)

    def fills(self) -> list[Positions]:
        """The fills, best first."""
        return [scored.fill for scored in self.best_first()]
