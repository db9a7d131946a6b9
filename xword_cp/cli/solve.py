"""`solve`, and `ex14q1`, its name for lab checkers."""

import contextlib
import functools
import os
import statistics
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any

from xword_cp.cli import exits, options, running
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.screen import Screen
from xword_cp.cli.writing import Destination
from xword_cp.errors import XwordError, counted
from xword_cp.fill import Fill, entry_scores
from xword_cp.formats import files
from xword_cp.formats.crossword import FillFormat, losses
from xword_cp.formats.text import STDOUT
from xword_cp.grid import Grid
from xword_cp.result import Result, Status
from xword_cp.watch import Stopped

if TYPE_CHECKING:
    from xword_cp.solver.jobs import Job

BEST_SECONDS = 30


@dataclass
class _Seen:
    """What is remembered of the fills: the first `room` of them, and with --best their scores."""

    room: int = 1
    fills: list[Fill] = field(default_factory=list)
    scores: list[list[float]] = field(default_factory=list)
    optimal: bool = False


def solve(
    words: options.Words,
    grid: options.GridFile,
    k: options.Limit = "1",
    m: options.FirstArgument = None,
    out: Annotated[
        str, options.option("--out", "PATH", "The folder for the fills; - streams them.")
    ] = "Solutions",
    kind: options.Format = FillFormat.TXT,
    best: Annotated[
        bool,
        options.flag("--best", help=f"Improve the total score, for {BEST_SECONDS} s by default."),
    ] = False,
    min_difference: Annotated[
        int | None,
        options.option("--min-difference", "N", "Fills differ in N entries at least.", min=1),
    ] = None,
    report: Annotated[
        str | None, options.option("--report", "FILE", "An HTML page of the fills.")
    ] = None,
    time_limit: options.TimeLimit = None,
    seed: options.Seed = 0,
    whole_model: options.WholeModel = False,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
    *,
    inputs: Inputs,
) -> int:
    """Write up to K fills of a grid to Solutions/sol1.txt and on."""
    limit, inputs = options.number_or_all("K", k), inputs.with_first(m)
    for clash, message in (
        (
            out == STDOUT and as_json,
            "--json and --out - both need standard output; use one of them",
        ),
        (
            out == STDOUT and kind != FillFormat.TXT and limit != 1,
            f"--out - takes one .{kind} file only",
        ),
        (min_difference and not limit, "--min-difference takes a number for K, not 'all'"),
        (min_difference and best, "--min-difference and --best do not go together"),
        (report and not report.lower().endswith((".html", ".htm")), "--report takes a FILE.html"),
    ):
        if clash:
            raise XwordError(message)
    screen, seen, job = Screen(quiet, as_json), _Seen(), None
    watch = running.start_watch(screen, time_limit or (BEST_SECONDS if best else None))
    sources = [words, grid, *inputs.sources]

    progress = screen.progress(lambda: _score_line(seen) + running.progress_line(watch, best))
    with (
        contextlib.nullcontext() if out == STDOUT and screen.is_terminal and not best else progress
    ):
        try:
            job = inputs.job(words, grid, watch, seed, whole_model)
            screen.notice(*losses(job.grid, kind))
            if report:
                from xword_cp.formats.report import room

                files.check_outputs([report], sources)
                seen.room = room(job.grid)
            destination = Destination(out, kind, job.words, sources, screen)
            drawn = screen if out != STDOUT else Screen(quiet=True)
            if best:
                _write_best(job, limit, destination, seen, drawn)
            else:
                note = functools.partial(_note, seen, drawn, job.grid)
                destination.write(job.fills(limit, min_difference or 0), watch, not limit, note)
            result = job.result
        except Stopped as stop:
            result = running.stopped_early(stop, watch)

    if report and job:
        from xword_cp.formats.report import report_page

        summary = _summary(result, seen, STDOUT, kind)
        page = report_page(
            os.path.basename(grid), job.grid, job.words, seen.fills, summary, result.fills
        )
        files.write_files({report: page.encode("utf-8", "replace")})
    screen.json(running.json_fields(result, watch) | (_score_fields(seen) if best else {}))
    (screen.aside if out == STDOUT else screen.say)(_summary(result, seen, out, kind))
    if (code := exits.for_fills(result)) == exits.Exit.NO:
        screen.notice(
            "`xword-cp explain`, with the same words, grid and rules, says what to change"
        )
    return code


@functools.wraps(solve)
def ex14q1(**arguments: Any) -> int:
    code = solve(**arguments)
    return exits.Exit.OK if code == exits.Exit.NO else code  # To a lab, "no fill" is an answer.


def _note(seen: _Seen, screen: Screen, grid: Grid, fill: Fill) -> None:
    if not seen.fills:
        _draw(screen, grid, fill)
    if len(seen.fills) < seen.room:
        seen.fills.append(fill)


def _write_best(
    job: "Job", limit: int | None, destination: Destination, seen: _Seen, screen: Screen
) -> None:
    from xword_cp.solver.best import Best

    def show_rise(leader: Fill) -> None:
        seen.scores = [entry_scores(leader, job.words.scores)]

    search = Best(job, limit)
    ranking = destination.keep_up(search.rankings(), job.watch, show_rise)
    seen.scores = [entry_scores(fill, job.words.scores) for fill in ranking]
    seen.optimal = search.optimal
    for fill in ranking[: seen.room]:
        _note(seen, screen, job.grid, fill)


def _draw(screen: Screen, grid: Grid, fill: Fill) -> None:
    if screen.chatty and screen.is_terminal:
        from xword_cp.cli.drawing import draw_fill

        screen.show(draw_fill(grid, fill))
    elif screen.chatty:
        screen.write(f"{fill}\n")


def _score_line(seen: _Seen) -> str:
    if not (scores := seen.scores[0] if seen.scores else []):
        return ""
    mean = statistics.fmean(scores)
    return f"total score {sum(scores):,g}, mean {mean:.1f}, lowest {min(scores):g}; "


def _score_fields(seen: _Seen) -> dict[str, Any]:
    return {
        "optimal": seen.optimal,
        "scores": [round(sum(scores), 6) for scores in seen.scores],
        "mean_scores": [round(statistics.fmean(scores or [0]), 3) for scores in seen.scores],
        "lowest_scores": [min(scores, default=0) for scores in seen.scores],
    }


def _summary(result: Result, seen: _Seen, out: str, kind: FillFormat) -> str:
    took = f"({result.seconds:.1f} s)"
    if not result.fills:
        if result.status == Status.COMPLETE:
            return f"No fill: {result.reason or 'every possibility was ruled out'} {took}"
        return f"{running.stop_cause(result.status)} before a fill was found {took}"
    fills = counted(result.fills, "fill")
    if out != STDOUT:
        fills += " written to " + os.path.join(out, f"sol1.{kind}" if result.fills == 1 else "")
    if seen.scores:
        proof = "proven the best" if seen.optimal else "the best found"
        return f"{fills}: {_score_line(seen)}{proof} {took}"
    if result.status == Status.COMPLETE:
        return f"{fills}; there are no more {took}"
    if result.status == Status.LIMIT:
        return f"{fills} {took}"
    return f"{running.stop_cause(result.status)} with {fills} {took}"
