"""The crossword tasks. Each imports its own, so that a call loads only what it uses.

All take a `time_limit` in seconds from the call, an event to `cancel` them from any thread, and a
function that is called with their `progress`.
"""

import math
import operator
import os
from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Literal

from xword_cp.api.arguments import (
    FilePath,
    Words,
    as_deadline,
    as_grid,
    as_word_list,
    refuse_with,
    require_count,
)
from xword_cp.api.fills import Fills
from xword_cp.formats.grids.crossword import FillFormat, losses
from xword_cp.formats.reading import Reading
from xword_cp.puzzle.editing import find_slot
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.results import Explanation, Progress, Ranking, Result, Suggestions, Verdict
from xword_cp.puzzle.rules import Rules

if TYPE_CHECKING:
    from xword_cp.tasks.job import Job
    from xword_cp.tasks.output import Output

OnProgress = Callable[[Progress], object]


def solve(
    words: Words,
    grid: Grid,
    limit: int | None = 1,
    *,
    rules: Rules | None = None,
    min_difference: int | None = None,
    prefer_common: bool = False,
    seed: int = 0,
    out: FilePath | None = None,
    format: str = "txt",
    checkpoint: FilePath | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    whole_model: bool = False,
    time_limit: float | None = None,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Fills:
    """Up to `limit` fills of `grid`, or all of them for None. Better words are tried first.

    Any two differ in `min_difference` entries at least. Another `seed` gives the fills in another
    order. With more `jobs` than one, or with None for all cores, that differs from run to run.
    Each fill is written to the folder `out` as it is taken; a `checkpoint` needs that folder.
    """
    from xword_cp.tasks.fill import fills

    require_count("limit", limit)
    require_count("min_difference", min_difference)
    unsplit = {"min_difference": min_difference, "no_reuse": rules and rules.no_reuse}
    refuse_with("checkpoint", checkpoint, **unsplit, whole_model=whole_model)
    refuse_with("scheduler", scheduler, **unsplit, whole_model=whole_model)
    if checkpoint and out is None:
        raise ValueError("a checkpoint needs `out`, the folder that keeps the fills so far")
    job = new_job(
        words, grid, rules, time_limit, cancel, progress, seed, jobs, scheduler, whole_model
    )
    job.prefer_common = prefer_common
    name = os.fspath(checkpoint) if checkpoint else None
    return Fills(job, fills(job, limit, min_difference, new_output(grid, out, format), name))


def best(
    words: Words,
    grid: Grid,
    limit: int | None = 1,
    *,
    rules: Rules | None = None,
    min_difference: int | None = None,
    best_floor: bool = False,
    prefer_common: bool = False,
    seed: int = 0,
    out: FilePath | None = None,
    format: str = "txt",
    jobs: int | None = None,
    whole_model: bool = False,
    time_limit: float | None = 30,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Ranking:
    """The `limit` fills of highest total score that can be found in the time.

    With `best_floor`, only those with the highest lowest score that it can reach. The folder `out`
    has the best so far at any time.
    """
    from xword_cp.tasks.best.ranking import best

    require_count("limit", limit)
    require_count("min_difference", min_difference)
    if (min_difference or (rules and rules.no_reuse)) and limit is None:
        raise ValueError("min_difference and no_reuse need a number for limit")
    job = new_job(words, grid, rules, time_limit, cancel, progress, seed, jobs, None, whole_model)
    job.prefer_common = prefer_common
    return best(job, limit, new_output(grid, out, format), min_difference, best_floor)


def count(
    words: Words,
    grid: Grid,
    *,
    rules: Rules | None = None,
    checkpoint: FilePath | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    whole_model: bool = False,
    time_limit: float | None = None,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Result:
    """Count the fills of `grid`, on `jobs` cores. It is exact if the status is `COMPLETE`."""
    from xword_cp.tasks.count.task import count

    refuse_with("whole_model", whole_model, checkpoint=checkpoint, scheduler=scheduler)
    job = new_job(words, grid, rules, time_limit, cancel, progress, 0, jobs, scheduler, whole_model)
    return count(job, os.fspath(checkpoint) if checkpoint else None)


def explain(
    words: Words,
    grid: Grid,
    *,
    rules: Rules | None = None,
    time_limit: float | None = None,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Explanation:
    """Why `grid` has no fill and what to change; or, if it has one, where it is tightest."""
    from xword_cp.tasks.explain import explain

    return explain(new_job(words, grid, rules, time_limit, cancel, progress))


def suggest(
    words: Words,
    grid: Grid,
    slot: str,
    *,
    top: int | None = None,
    prefer_common: bool = False,
    rules: Rules | None = None,
    time_limit: float | None = 10,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Suggestions:
    """The words for a slot such as `"17A"`, or the `top` best, each tested for a full fill."""
    from xword_cp.tasks.suggest import suggest

    require_count("top", top)
    job = new_job(words, grid, rules, time_limit, cancel, progress)
    job.prefer_common = prefer_common
    return suggest(job, find_slot(grid, slot), top)


def check(
    words: Words,
    grid: Grid,
    folder: FilePath,
    *,
    rules: Rules | None = None,
    expect: int | Literal["all"] | None = None,
    fold_accents: bool = False,
    encoding: str | None = None,
    time_limit: float | None = None,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Verdict:
    """Verify a folder's solution files, and that they are `expect` many, or all there are."""
    from xword_cp.tasks.check import check

    if expect != "all":
        require_count("expect", expect, least=0)
    job = new_job(words, grid, rules, time_limit, cancel, progress)
    reading = Reading(fold_accents=fold_accents, encoding=encoding)
    return check(job, Path(folder), math.inf if expect == "all" else expect, reading)


def new_job(
    words: Words,
    grid: Grid,
    rules: Rules | None,
    time_limit: float | None,
    cancel: Event | None,
    progress: OnProgress | None,
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
    whole_model: bool = False,
) -> "Job":
    from xword_cp.engine.tuning import Tuning
    from xword_cp.tasks.job import Job

    require_count("jobs", jobs)
    if not (progress is None or callable(progress)):
        raise TypeError("progress must be a function that takes a Progress")
    return Job(
        deadline=as_deadline(time_limit, cancel),
        words=as_word_list(words),
        grid=as_grid(grid),
        rules=rules or Rules(),
        seed=operator.index(seed),
        tuning=Tuning(whole_model=whole_model),
        cores=jobs,
        cluster=scheduler,
        progress=progress,
    )


def new_output(grid: Grid, out: FilePath | None, format: str) -> "Output | None":
    if format not in list(FillFormat):
        raise ValueError(f"format must be one of {', '.join(FillFormat)}, not {format!r}")
    if out is None:
        return None
    from xword_cp.tasks.output import Output

    if os.fspath(out) in ("", "-"):
        raise ValueError(f"out must name a folder, not {out!r}")
    losses(grid, kind := FillFormat(format))
    return Output(Path(out), kind)
