"""`solve`, and `ex14q1`, its name for lab checkers."""

import contextlib
import functools
import os
from typing import TYPE_CHECKING, Annotated, Any

from xword_cp.cli import exits, options, running
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.summary import Seen, closing_line, score_fields, score_line
from xword_cp.cli.terminal.progress import ProgressLine
from xword_cp.cli.terminal.screen import Screen
from xword_cp.cli.writing import Destination
from xword_cp.control import Stopped
from xword_cp.errors import XwordError
from xword_cp.formats.grids.crossword import FillFormat, losses
from xword_cp.puzzle.fill import Fill, entry_scores
from xword_cp.puzzle.grid import Grid
from xword_cp.store import files
from xword_cp.store.files import STDOUT

if TYPE_CHECKING:
    from xword_cp.tasks.job import Job

BEST_SECONDS = 30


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
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    checkpoint: options.Checkpoint = None,
    scheduler: options.Scheduler = None,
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
        (report and not report.lower().endswith((".html", ".htm")), "--report takes a FILE.html"),
    ):
        if clash:
            raise XwordError(message)
    options.refuse_with("--min-difference", min_difference, {"--best": best})
    unsplit = {"--best": best, "--min-difference": min_difference, "--whole-model": whole_model}
    options.refuse_with("--scheduler", scheduler, unsplit)
    options.refuse_with(
        "--checkpoint", checkpoint, unsplit | {"--out -": out == STDOUT, "--report": report}
    )
    screen, seen, job = Screen(quiet, as_json), Seen(), None
    watch = running.start_watch(screen, time_limit or (BEST_SECONDS if best else None))
    sources = [words, grid, *inputs.sources]

    line = ProgressLine(watch, limit, one_search=not min_difference)
    progress = screen.progress(lambda: score_line(seen) + line.seconds() if best else line())
    with contextlib.ExitStack() as stack:
        if best or out != STDOUT or not screen.is_terminal:
            stack.enter_context(progress)
        try:
            job = inputs.job(words, grid, watch, seed or 0, whole_model)
            repeatable = seed is not None and not best
            job.crew = stack.enter_context(running.crew(jobs, repeatable, scheduler, watch))
            screen.notice(*losses(job.grid, kind))
            if report:
                from xword_cp.formats.sheets.report import room

                files.check_outputs([report], sources)
                seen.room = room(job.grid)
            destination = Destination(out, kind, job.words, sources, screen)
            drawn = screen if out != STDOUT else Screen(quiet=True)
            note = functools.partial(_note, seen, drawn, job.grid)
            if best:
                _write_best(job, limit, destination, seen, drawn)
            elif checkpoint:
                destination.go_on(job, checkpoint, limit, note)
            else:
                destination.write(job.fills(limit, min_difference or 0), watch, not limit, note)
            result = job.result
        except Stopped as stop:
            result = running.stopped_early(stop, watch)

    if report and job:
        from xword_cp.formats.sheets.report import report_page

        summary = closing_line(result, seen, STDOUT, kind)
        page = report_page(
            os.path.basename(grid), job.grid, job.words, seen.fills, summary, result.fills
        )
        files.write_files({report: page.encode("utf-8", "replace")})
    screen.json(running.json_fields(result, watch) | (score_fields(seen) if best else {}))
    (screen.aside if out == STDOUT else screen.say)(closing_line(result, seen, out, kind))
    running.say_how_to_go_on(screen, result, checkpoint)
    if (code := exits.for_fills(result)) == exits.Exit.NO:
        screen.notice(
            "`xword-cp explain`, with the same words, grid and rules, says what to change"
        )
    return code


@functools.wraps(solve)
def ex14q1(**arguments: Any) -> int:
    code = solve(**arguments)
    return exits.Exit.OK if code == exits.Exit.NO else code  # To a lab, "no fill" is an answer.


def _note(seen: Seen, screen: Screen, grid: Grid, fill: Fill) -> None:
    if not seen.fills:
        _draw(screen, grid, fill)
    if len(seen.fills) < seen.room:
        seen.fills.append(fill)


def _write_best(
    job: "Job", limit: int | None, destination: Destination, seen: Seen, screen: Screen
) -> None:
    from xword_cp.tasks.best.search import Best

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
        from xword_cp.cli.terminal.drawing import draw_fill

        screen.show(draw_fill(grid, fill))
    elif screen.chatty:
        screen.write(f"{fill}\n")
