"""`batch`."""

import os
import statistics
from pathlib import Path
from typing import Annotated, Any

import typer

import xword_cp
from xword_cp import Grid, Outcome, Progress, Status, XwordError
from xword_cp.cli import exits, options, signals
from xword_cp.cli.exits import Exit
from xword_cp.cli.filling import Filling
from xword_cp.cli.hints import no_fill_hints
from xword_cp.cli.inputs import Inputs, notices_before_filling
from xword_cp.cli.running import Run, Stopped, result_fields
from xword_cp.cli.sheets import Sheets
from xword_cp.cli.summary import best_fields, best_so_far, how_good
from xword_cp.cli.terminal.progress import ProgressLine
from xword_cp.cli.terminal.screen import Screen, printable
from xword_cp.cli.wording import counted, stop_cause

# A batch exits with the first of these that any grid had.
WORST_FIRST = (Exit.INTERNAL, Exit.BAD_INPUT, Exit.TIMEOUT, Exit.NO, Exit.OK)

Folder = Annotated[str, typer.Argument(metavar="FOLDER", help="A folder of grid files.")]
Out = Annotated[
    str,
    typer.Option(
        "--out", metavar="PATH", help="The folder to write to. Each grid gets a subfolder."
    ),
]


class _Watcher:
    """Follows a batch from grid to grid, for the progress line and each grid's `cubes`."""

    def __init__(self, limit: int | None, seeks_best: bool) -> None:
        self._limit, self._seeks_best = limit, seeks_best
        self.cubes: dict[Path, int] = {}
        self.turn_to(Path())

    def turn_to(self, path: Path) -> None:
        self._path, self._progress = path, Progress()
        self._line = best_so_far if self._seeks_best else ProgressLine(self._limit)

    def note(self, progress: Progress) -> None:
        self._progress = progress
        self.cubes[self._path] = progress.cubes

    def line(self, _of_the_whole_run: Progress) -> str:
        line = self._line(self._progress)
        return f"{self._path.name}: {line}" if self._path.name else line


def batch(
    words: options.Words,
    folder: Folder,
    k: options.Limit = "1",
    m: options.FirstArgument = None,
    out: Out = "Solutions",
    *,
    filling: Filling,
    run: Run,
    sheets: Sheets,
    inputs: Inputs,
) -> int:
    """Solve each grid of a folder into Solutions/<grid name>/. The time limit is per grid."""
    limit, inputs = options.number_or_all("K", k), inputs.with_first(m)
    if out == options.STDOUT:
        raise XwordError("batch writes a folder for each grid, so --out takes a folder, not -")
    screen, watcher = run.screen, _Watcher(limit, filling.seeks_best)
    arguments = filling.arguments(sheets)

    def read(path: Path) -> Grid:
        watcher.turn_to(path)
        screen.subject = f"{path}: "
        grid = sheets.titled(inputs.read_grid(path))
        screen.notice(*grid.notices, *notices_before_filling(listed.words, grid, listed.rules))
        return grid

    try:
        with run.working(line=watcher.line):
            listed = run.wait_for(lambda: inputs.read_words(words))
            screen.notice(*listed.notices)
            outcomes = xword_cp.batch(
                listed.words,
                folder,
                limit,
                out=out,
                best=filling.seeks_best,
                read=read,
                rules=listed.rules,
                time_limit=filling.seconds,
                cancel=signals.cancel,
                progress=watcher.note,
                **arguments,
            )
    except Stopped:
        outcomes = []

    begun = [outcome for outcome in outcomes if outcome.result or outcome.error]
    codes, records = [], []
    for outcome in begun:
        screen.subject = f"{outcome.path}: "
        if outcome.error:
            code = exits.report(outcome.error)
            fields = _error_fields(outcome.error, outcome.seconds)
        else:
            assert outcome.result
            code = exits.for_fills(outcome.result)
            fields = result_fields(outcome.result, watcher.cubes.get(outcome.path, 0))
            if outcome.ranking:
                fields |= best_fields(outcome.ranking, filling.best_floor)
            if code == Exit.NO and outcome.grid:
                reason = outcome.result.reason
                screen.notice(*no_fill_hints(listed.words, outcome.grid, listed.rules, reason))
        codes.append(code)
        records.append({"name": outcome.name, "exit": code, **fields})
    screen.json({"grids": records})
    if screen.chatty:
        _show_table(screen, begun, codes)
        filled = [outcome for outcome in begun if outcome.result and outcome.result.fills]
        grids = counted(len(outcomes), "grid")
        screen.say(f"{len(filled)} of {grids} filled, in {os.path.join(out, '')}")
    if signals.cancel.is_set():
        return signals.exit_code()
    return min(codes, key=WORST_FIRST.index)


def _error_fields(error: Exception, seconds: float) -> dict[str, Any]:
    message = exits.describe(error)
    return {"status": "error", "fills": 0, "seconds": round(seconds, 3), "error": message}


def _show_table(screen: Screen, outcomes: list[Outcome], codes: list[int]) -> None:
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    titles = ["fills", "seconds"]
    scored = any(outcome.ranking and outcome.ranking.fills for outcome in outcomes)
    if scored:
        titles += ["total", "mean", "lowest"]
    numbers = [Column(title, justify="right") for title in titles]
    table = Table("grid", *numbers, "", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for outcome, code in zip(outcomes, codes, strict=True):
        figures = [f"{outcome.result.fills if outcome.result else 0:,}", f"{outcome.seconds:.2f}"]
        if scored:
            figures += _scores_of_the_best(outcome)
        colour = {Exit.OK.value: "", Exit.NO.value: "yellow"}.get(code, "red")
        remark = Text(printable(_remark(outcome)), colour)
        table.add_row(Text(printable(outcome.name)), *figures, remark)
    screen.show(table)


def _scores_of_the_best(outcome: Outcome) -> list[str]:
    """The total, the mean and the lowest."""
    if not (outcome.ranking and outcome.ranking.fills):
        return ["", "", ""]
    scores = list(outcome.ranking.fills[0].scores.values()) or [0]
    figures = outcome.ranking.scores[0], round(statistics.fmean(scores), 1), min(scores)
    return [f"{figure:,g}" for figure in figures]


def _remark(outcome: Outcome) -> str:
    if outcome.error:
        return f"error: {exits.describe(outcome.error)}"
    if outcome.ranking and outcome.ranking.fills:
        return how_good(outcome.ranking)
    result = outcome.result
    if not result or result.status == Status.LIMIT:
        return ""
    if result.status != Status.COMPLETE:
        return stop_cause(result.status).lower()
    return "all there are" if result.fills else f"no fill: {result.reason or 'all ruled out'}"
