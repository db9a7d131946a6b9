"""Filling each grid of a folder."""

import functools
import inspect
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event
from typing import Any

from xword_cp.api import solving
from xword_cp.api.arguments import (
    FilePath,
    Puzzle,
    Words,
    as_deadline,
    as_grid,
    as_rules,
    as_word_list,
)
from xword_cp.api.reading import read_grid
from xword_cp.control import Stopped
from xword_cp.errors import ClusterError
from xword_cp.formats.grid_folder import grid_files
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.results import Outcome, Ranking, Result
from xword_cp.puzzle.rules import Rules, sources_of
from xword_cp.puzzle.words import WordList


def batch(
    words: Words,
    folder: FilePath,
    limit: int | None = 1,
    *,
    out: FilePath,
    best: bool = False,
    read: Callable[[Path], Puzzle] = read_grid,
    rules: Rules | None = None,
    time_limit: float | None = None,
    cancel: Event | None = None,
    **options: Any,
) -> list[Outcome]:
    """Fill each grid file of a folder, into a folder of the grid's name inside `out`.

    Each grid comes from `read`, and goes to `solve` with the other `options`, or with `best` to
    the function of that name. The `time_limit` is for each grid. A grid that fails does not stop
    the others: its outcome has the error.
    """
    word_list, rules = as_word_list(words), as_rules(rules)
    if options.get("checkpoint"):
        raise TypeError("batch takes no checkpoint, since that belongs to one grid")
    if best and time_limit is None:
        time_limit = solving.BEST_SECONDS
    task = solving.best if best else solving.solve
    inspect.signature(task).bind_partial(**options)  # A misspelt option is no fault of a grid.

    paths = grid_files(Path(folder), not_grids=[*word_list.sources, *sources_of(rules)])
    inputs = (*map(os.path.abspath, paths.values()), *sources_of(rules))
    filler = _Filler(word_list, rules, limit, best, options | {"cancel": cancel})
    outcomes: list[Outcome] = []
    for name, path in paths.items():
        if cancel and cancel.is_set():
            outcomes.append(Outcome(name=name, path=path))
            continue
        deadline = as_deadline(time_limit, cancel)
        grid = result = ranking = error = None
        try:
            grid = as_grid(deadline.wait_for(functools.partial(read, path)))
            grid = replace(grid, sources=inputs)  # No grid's output may replace another grid.
            result, ranking = filler.fill(grid, Path(out, name), deadline.left)
        except Stopped as stop:
            result = Result(status=stop.status, fills=0, seconds=0)
        except Exception as caught:
            if _would_fail_every_grid(caught, outcomes):
                raise
            error = caught
        seconds = deadline.reported
        outcomes.append(
            Outcome(
                name=name,
                path=path,
                grid=grid,
                result=result and replace(result, seconds=seconds),
                ranking=ranking,
                error=error,
                seconds=seconds,
            )
        )
    return outcomes


def _would_fail_every_grid(error: Exception, earlier: list[Outcome]) -> bool:
    if isinstance(error, ClusterError):
        has_worked = any(outcome.result for outcome in earlier)
        return not has_worked
    return isinstance(error, ValueError)  # The API's word for a wrong argument.


@dataclass
class _Filler:
    """Fills one grid after another. Under `no_reuse`, each goes without the earlier ones' words."""

    words: WordList
    rules: Rules
    limit: int | None
    best: bool
    options: dict[str, Any]

    def fill(self, grid: Grid, out: Path, seconds: float) -> tuple[Result, Ranking | None]:
        options = self.options.copy()
        options.update(rules=self.rules, out=out, time_limit=seconds)
        if self.best:
            ranking = solving.best(self.words, grid, self.limit, **options)
            self._take(ranking.fills)
            found = len(ranking.fills)
            result = Result(status=ranking.status, fills=found, seconds=0, reason=ranking.reason)
            return result, ranking
        with solving.solve(self.words, grid, self.limit, **options) as fills:
            self._take(fills)
        assert fills.result
        return fills.result, None

    def _take(self, fills: Iterable[Fill]) -> None:
        """Go through all the fills, since each is written as it is taken."""
        rules = self.rules
        used: set[str] = set()
        for fill in fills:
            if rules.no_reuse:
                used.update(filter(str.isalnum, fill.entries.values()))
        if used:
            self.rules = replace(rules, exclude=used.difference(rules.include).union(rules.exclude))
