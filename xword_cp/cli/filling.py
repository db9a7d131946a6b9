"""What `solve` and `batch` do alike: turn their options into those of the API's search."""

from dataclasses import dataclass
from typing import Any

from xword_cp.cli import options
from xword_cp.cli.sheets import Sheets


@dataclass(frozen=True)
class Filling:
    """A command that takes a `Filling` gets each of these fields as an option."""

    kind: options.Format = "txt"
    best: options.Best = False
    best_floor: options.BestFloor = False
    prefer_common: options.PreferCommon = False
    time_limit: options.TimeLimit = None
    seed: options.Seed = None
    jobs: options.Jobs = None
    scheduler: options.Scheduler = None
    whole_model: options.WholeModel = False

    @property
    def seeks_best(self) -> bool:
        return self.best or self.best_floor

    @property
    def seconds(self) -> float | None:
        return self.time_limit or (options.BEST_SECONDS if self.seeks_best else None)

    def refuse_with_best(self, name: str, given: object) -> None:
        """Refuse an option that only `xword_cp.solve` has, if the call goes to `xword_cp.best`."""
        options.refuse_with(name, given, {"--best-floor": self.best_floor, "--best": self.best})

    def arguments(self, sheets: Sheets) -> dict[str, Any]:
        """The arguments for `xword_cp.best` if it `seeks_best`, or else for `xword_cp.solve`."""
        self.refuse_with_best("--scheduler", self.scheduler)
        shared = {
            "format": self.kind,
            "prefer_common": self.prefer_common,
            "seed": self.seed or 0,
            "whole_model": self.whole_model,
            **sheets.arguments,
        }
        if self.seeks_best:
            return shared | {"best_floor": self.best_floor, "jobs": self.jobs}
        # A seed promises the same fills each time, which takes one core.
        jobs = self.jobs or (None if self.seed is None else 1)
        return shared | {"jobs": jobs, "scheduler": self.scheduler}
