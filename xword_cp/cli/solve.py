"""`solve`, and `ex14q1`, its name for lab checkers."""

import contextlib
import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from xword_cp.cli import exits, options, session
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.screen import Screen
from xword_cp.errors import XwordError, counted
from xword_cp.fill import Fill
from xword_cp.formats.crossword import FillFormat, fill_bytes, losses
from xword_cp.formats.text import STDOUT
from xword_cp.grid import Grid
from xword_cp.result import Result, Status
from xword_cp.watch import Stopped

if TYPE_CHECKING:
    from xword_cp.solver.jobs import Job

MANY_FILES = 100_000

Out = Annotated[
    str, typer.Option("--out", metavar="PATH", help="The folder for the fills; - streams them.")
]


def solve(
    words: options.Words,
    grid: options.GridFile,
    k: options.Limit = "1",
    m: options.FirstArgument = None,
    out: Out = "Solutions",
    kind: options.Format = FillFormat.TXT,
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
    if out == STDOUT and as_json:
        raise XwordError("--json and --out - both need standard output; use one of them")
    if out == STDOUT and kind != FillFormat.TXT and limit != 1:
        raise XwordError(f"--out - can stream only one .{kind} file; name a folder for more")
    screen = Screen(quiet, as_json)
    watch = session.start_watch(screen, time_limit)
    streaming_to_terminal = out == STDOUT and screen.is_terminal
    progress = screen.progress(lambda: session.progress_line(watch))
    with contextlib.nullcontext() if streaming_to_terminal else progress:
        try:
            word_list, crossword = inputs.read(words, grid, watch)
            from xword_cp.solver.jobs import Job

            screen.notice(*losses(crossword, kind))
            job = Job(word_list, crossword, watch, seed, whole_model)
            if out == STDOUT:
                result = _stream(job, limit, kind, screen)
            else:
                draw = functools.partial(_draw, screen, crossword)
                result = write_fills(job, limit, kind, Path(out), [words, grid], draw)
        except Stopped as stop:
            result = session.stopped_early(stop, watch)
    screen.json(session.json_fields(result, watch))
    (screen.aside if out == STDOUT else screen.say)(_summary(result, out, kind))
    return exits.for_fills(result)


@functools.wraps(solve)
def ex14q1(**arguments: Any) -> int:
    code = solve(**arguments)
    return exits.Exit.OK if code == exits.Exit.NO else code  # To a lab, "no fill" is an answer.


def write_fills(
    job: "Job",
    limit: int | None,
    kind: FillFormat,
    path: Path,
    inputs: list[str],
    on_first: Callable[[Fill], None],
) -> Result:
    from xword_cp.formats.folder import OutputFolder

    with (
        OutputFolder(path, inputs, job.watch) as folder,
        contextlib.closing(job.fills(limit)) as fills,
    ):
        for fill in fills:
            folder.add(fill_bytes(fill, kind, job.words.clues), kind)
            if folder.written == 1:
                on_first(fill)
            if folder.written == MANY_FILES and limit is None:
                job.watch.notify(
                    f"{MANY_FILES:,} files so far; `xword-cp count` counts fills without writing "
                    "them, and `--out -` streams them"
                )
    assert job.result
    return job.result


def _stream(job: "Job", limit: int | None, kind: FillFormat, screen: Screen) -> Result:
    with contextlib.closing(job.fills(limit)) as fills:
        for number, fill in enumerate(fills):
            screen.write(b"\n" * bool(number) + fill_bytes(fill, kind, job.words.clues))
    assert job.result
    return job.result


def _draw(screen: Screen, grid: Grid, fill: Fill) -> None:
    if screen.chatty and screen.is_terminal:
        from xword_cp.cli.drawing import draw_fill

        screen.show(draw_fill(grid, fill))
    elif screen.chatty:
        screen.write(f"{fill}\n")


def _summary(result: Result, out: str, kind: FillFormat) -> str:
    took = f"({result.seconds:.1f} s)"
    if not result.fills:
        if result.status == Status.COMPLETE:
            return f"No fill: {result.reason or 'every possibility was ruled out'} {took}"
        return f"{session.stop_cause(result.status)} before a fill was found {took}"
    fills = counted(result.fills, "fill")
    if out != STDOUT:
        fills += " written to " + os.path.join(out, f"sol1.{kind}" if result.fills == 1 else "")
    if result.status == Status.COMPLETE:
        return f"{fills}; there are no more {took}"
    if result.status == Status.LIMIT:
        return f"{fills} {took}"
    return f"{session.stop_cause(result.status)} with {fills} {took}"
