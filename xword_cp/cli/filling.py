"""What `solve` and `batch` do alike: fill one grid through the API, plainly or at its best."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xword_cp import api
from xword_cp.api import Fill, Grid, Ranking, Result, Rules, WordList
from xword_cp.cli.running import Run


@dataclass(frozen=True, kw_only=True)
class Filling:
    """The options that say how a grid is filled."""

    limit: int | None
    kind: str
    best: bool
    best_floor: bool
    prefer_common: bool
    seed: int | None
    jobs: int | None
    scheduler: str | None
    whole_model: bool
    min_difference: int | None = None
    checkpoint: str | None = None

    def fill(
        self,
        puzzle: tuple[WordList, Grid, Rules],
        out: Path | None,
        run: Run,
        take: Callable[[Iterable[Fill]], object],
    ) -> tuple[Result, Ranking | None]:
        """`take` gets the fills, and must go through them all."""
        words, grid, rules = puzzle
        shared: dict[str, Any] = {
            "rules": rules,
            "min_difference": self.min_difference,
            "prefer_common": self.prefer_common,
            "seed": self.seed or 0,
            "out": out,
            "format": self.kind,
            "whole_model": self.whole_model,
            **run.controls,
        }
        if self.best:
            ranking = api.best(
                words, grid, self.limit, best_floor=self.best_floor, jobs=self.jobs, **shared
            )
            take(ranking.fills)
            return run.result(ranking.status, ranking.reason), ranking
        # A seed promises the same fills each time, which takes one core.
        jobs = self.jobs or (None if self.seed is None else 1)
        shared |= {"jobs": jobs, "checkpoint": self.checkpoint, "scheduler": self.scheduler}
        with api.solve(words, grid, self.limit, **shared) as fills:
            take(fills)
        assert fills.result
        return run.result(fills.result.status, fills.result.reason), None
