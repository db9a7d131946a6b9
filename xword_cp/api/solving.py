"""The crossword tasks. Each imports its own, so that a call loads only what it uses.

All take a `time_limit` in seconds from the call, an event to `cancel` them from any thread, and a
function that is called with their `progress`.
"""

import math
import os
from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import Literal

from xword_cp.api.arguments import (
    FilePath,
    HeadingTexts,
    Puzzle,
    Words,
    as_printing,
    as_rules,
    refuse_together,
    require_count_or_none,
)
from xword_cp.api.fills import Fills
from xword_cp.api.jobs import OnProgress, mark_entries, new_job, new_output
from xword_cp.errors import OptionsError
from xword_cp.formats.reading import Reading
from xword_cp.messages import Message, Option
from xword_cp.puzzle.results import Explanation, Ranking, Result, Suggestions, Verdict
from xword_cp.puzzle.rules import Rules, mention_run_rules, run_rules

# Without another time limit, `best` and `design` go on for this long.
BEST_SECONDS = 30


def solve(
    words: Words,
    grid: Puzzle,
    limit: int | None = 1,
    *,
    rules: Rules | None = None,
    repair: bool = False,
    hint: Puzzle | None = None,
    min_difference: int | None = None,
    prefer_common: bool | None = False,
    seed: int = 0,
    out: FilePath | None = None,
    format: str = "txt",
    enumerations: bool = False,
    word_bank: bool = False,
    paper: str = "a4",
    reveal: bool = True,
    headings: HeadingTexts = None,
    mark: bool = False,
    checkpoint: FilePath | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    whole_model: bool = False,
    show_model: Callable[[str], object] | None = None,
    time_limit: float | None = None,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Fills:
    """Up to `limit` fills of `grid`, or all of them for None. Better words are tried first.

    With `repair`, the entries that break the rules are replaced, and as few others as possible.

    A `hint` is an earlier fill, whose letters are tried before any others. Any two fills differ in
    `min_difference` entries at least. Another `seed` gives the fills in another order. With more
    `jobs` than one, or with None for all cores, the order differs from run to run.

    Each fill is written to the folder `out` as it is taken. A `checkpoint` needs that folder.
    `show_model` is called with a description of each of the first models that CP-SAT is given.
    """
    from xword_cp.tasks.fill import fills

    require_count_or_none("limit", limit)
    require_count_or_none("min_difference", min_difference)
    # Only a search that splits into independent parts can be saved, or shared among machines.
    refuse_together(
        {"scheduler": scheduler, "checkpoint": checkpoint},
        {**_rules_between_fills(rules, min_difference), "whole_model": whole_model},
    )
    refuse_together({"scheduler": scheduler}, {"show_model": show_model})
    refuse_together({"checkpoint": checkpoint}, {"repair": repair})
    if checkpoint and out is None:
        why = ", the folder that keeps the fills so far"
        raise OptionsError(Message(Option("checkpoint"), " needs ", Option("out"), why))
    job = new_job(
        words,
        grid,
        rules,
        time_limit,
        cancel,
        progress,
        hint=hint,
        prefer_common=prefer_common,
        repair=repair,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
        whole_model=whole_model,
        show_model=show_model,
        printing=as_printing(enumerations, word_bank, paper, reveal, headings),
    )
    if mark:
        mark_entries(job, format)
    output = new_output(job.grid, out, format, hint)
    name = os.fspath(checkpoint) if checkpoint else None
    return Fills(job, fills(job, limit, min_difference, output, name))


def best(
    words: Words,
    grid: Puzzle,
    limit: int | None = 1,
    *,
    rules: Rules | None = None,
    repair: bool = False,
    hint: Puzzle | None = None,
    min_difference: int | None = None,
    best_floor: bool = False,
    want: Words | None = None,
    prefer_common: bool | None = False,
    seed: int = 0,
    out: FilePath | None = None,
    format: str = "txt",
    enumerations: bool = False,
    word_bank: bool = False,
    paper: str = "a4",
    reveal: bool = True,
    headings: HeadingTexts = None,
    mark: bool = False,
    jobs: int | None = None,
    whole_model: bool = False,
    show_model: Callable[[str], object] | None = None,
    time_limit: float | None = BEST_SECONDS,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Ranking:
    """The `limit` fills of highest total score that can be found in the time.

    The search starts from the `hint`, if that is a fill of this grid. With `best_floor` it first
    raises the lowest score in the fill as far as it can. The folder `out` always has the best
    fills so far. `repair` is as in `solve`.

    With `want`, the best fill is the one with most of those words, by their lengths or scores.
    """
    from xword_cp.tasks.best.task import best

    require_count_or_none("limit", limit)
    require_count_or_none("min_difference", min_difference)
    refuse_together({"want": want is not None}, {"best_floor": best_floor, "repair": repair})
    for name, given in _rules_between_fills(rules, min_difference).items():
        if given and limit is None:
            with_best = Message(Option(name), " with ", Option("best"))
            wanted = Message(" takes a number for ", Option("limit"), ", and cannot give all fills")
            raise OptionsError(Message(with_best, wanted))
    job = new_job(
        words,
        grid,
        rules,
        time_limit,
        cancel,
        progress,
        hint=hint,
        prefer_common=prefer_common,
        repair=repair,
        want=want,
        seed=seed,
        jobs=jobs,
        whole_model=whole_model,
        show_model=show_model,
        printing=as_printing(enumerations, word_bank, paper, reveal, headings),
    )
    if mark:
        mark_entries(job, format)
    return best(job, limit, new_output(job.grid, out, format, hint), min_difference, best_floor)


def count(
    words: Words,
    grid: Puzzle,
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

    refuse_together(
        {"scheduler": scheduler, "checkpoint": checkpoint}, {"whole_model": whole_model}
    )
    job = new_job(
        words,
        grid,
        rules,
        time_limit,
        cancel,
        progress,
        jobs=jobs,
        scheduler=scheduler,
        whole_model=whole_model,
    )
    mention_run_rules(job.rules)
    return count(job, os.fspath(checkpoint) if checkpoint else None)


def explain(
    words: Words,
    grid: Puzzle,
    *,
    rules: Rules | None = None,
    hint: Puzzle | None = None,
    time_limit: float | None = None,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Explanation:
    """Why `grid` has no fill and what to change; or, if it has one, where it is tightest."""
    from xword_cp.tasks.explain import explain

    job = new_job(words, grid, rules, time_limit, cancel, progress, hint=hint)
    mention_run_rules(job.rules)
    return explain(job)


def suggest(
    words: Words,
    grid: Puzzle,
    slot: str,
    *,
    top: int | None = None,
    prefer_common: bool | None = False,
    rules: Rules | None = None,
    hint: Puzzle | None = None,
    time_limit: float | None = 10,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Suggestions:
    """The words for a slot such as `"17A"`, or the `top` best, each tested for a full fill."""
    from xword_cp.tasks.suggest import suggest

    require_count_or_none("top", top)
    job = new_job(
        words, grid, rules, time_limit, cancel, progress, hint=hint, prefer_common=prefer_common
    )
    mention_run_rules(job.rules)
    return suggest(job, job.grid.slot(slot), top)


def check(
    words: Words,
    grid: Puzzle,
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
        require_count_or_none("expect", expect, least=0)
    job = new_job(words, grid, rules, time_limit, cancel, progress)
    reading = Reading(fold_accents=fold_accents, encoding=encoding)
    return check(job, Path(folder), math.inf if expect == "all" else expect, reading)


def _rules_between_fills(rules: Rules | None, min_difference: int | None) -> dict[str, object]:
    in_force = {rule.name: rule.value for rule in run_rules(as_rules(rules))}
    return {"min_difference": min_difference, **in_force}
