"""From a call's arguments to the job that a task runs on, and to its output folder."""

import operator
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from xword_cp.api.arguments import (
    FilePath,
    Puzzle,
    Words,
    as_deadline,
    as_fill_format,
    as_grid,
    as_rules,
    as_word_list,
    require_count_or_none,
)
from xword_cp.control import notice
from xword_cp.errors import OptionsError, XwordError
from xword_cp.formats.grids.losses import losses_of_fills
from xword_cp.messages import Message, Option
from xword_cp.puzzle.cells import Place
from xword_cp.puzzle.editing import with_spellings
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.printing import USUAL_PRINTING, Printing
from xword_cp.puzzle.results import Progress
from xword_cp.puzzle.rules import Rules

if TYPE_CHECKING:
    from xword_cp.tasks.job import Job
    from xword_cp.tasks.output import Output

OnProgress = Callable[[Progress], object]


def new_job(
    words: Words,
    grid: Puzzle,
    rules: Rules | None,
    time_limit: float | None,
    cancel: Event | None,
    progress: OnProgress | None,
    *,
    hint: Puzzle | None = None,
    prefer_common: bool | None = False,
    repair: bool = False,
    want: Words | None = None,
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
    whole_model: bool = False,
    show_model: Callable[[str], object] | None = None,
    printing: Printing = USUAL_PRINTING,
) -> "Job":
    from xword_cp.engine.tuning import Tuning
    from xword_cp.engine.viewer import ModelViewer
    from xword_cp.tasks.job import Job

    deadline = as_deadline(time_limit, cancel)
    require_count_or_none("jobs", jobs)
    if not (progress is None or callable(progress)):
        raise TypeError("progress must be a function that takes a Progress")
    if show_model and not callable(show_model):
        raise TypeError("show_model must be a function that takes a text, such as print")
    word_list, grid = as_word_list(words), as_grid(grid)
    if not grid.slots:
        raise XwordError("the grid has no slot to fill")
    rules = as_rules(rules)
    return Job(
        words=word_list,
        grid=with_spellings(grid, rules.spellings.values()),
        rules=rules,
        hint={} if hint is None else _letters(hint),
        prefer_common=prefer_common,
        repairs=repair,
        want=None if want is None else as_word_list(want),
        seed=operator.index(seed),
        tuning=Tuning(whole_model=whole_model),
        cores=jobs,
        cluster=scheduler,
        viewer=ModelViewer(show_model) if show_model else None,
        printing=printing,
        deadline=deadline,
        progress=progress,
    )


def mark_entries(job: "Job", format: str) -> None:
    """Have the job's sheets shade the user's own words, or without any the given entries."""
    if format not in ("pdf", "html", "ipuz"):
        needed = Option("format", "pdf")
        raise OptionsError(Message(Option("mark"), " needs ", needed, ", html or ipuz"))
    marked = job.grid.about.theme.union(job.want or (), job.rules.include)
    given = frozenset(slot.pattern for slot in job.grid.slots if slot.given)
    job.printing = replace(job.printing, marked=marked or given)


def new_output(
    grid: Grid, out: FilePath | None, format: str, hint: Puzzle | None = None
) -> "Output | None":
    """Check that the format can hold the grid, and give notice of what it will drop."""
    kind = as_fill_format(format)
    if out is None:
        return None
    from xword_cp.tasks.output import Output

    if os.fspath(out) in ("", "-"):
        raise ValueError(f"out must name a folder, not {out!r}")
    for loss in losses_of_fills(grid, kind):
        notice(loss)
    return Output(Path(out), kind, hint.sources if isinstance(hint, Grid) else ())


def _letters(hint: Puzzle) -> dict[Place, str]:
    """An editor gives a hint at every keystroke, so a fill is not made into a grid just for it."""
    rows = hint.rows if isinstance(hint, Fill) else as_grid(hint).rows
    return {
        (r, c): cell
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
        if len(cell) == 1 and cell.isalpha()
    }
