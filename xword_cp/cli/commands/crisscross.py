"""`crisscross`."""

from pathlib import Path
from typing import Annotated

import typer

from xword_cp import api
from xword_cp.api import Progress, Status
from xword_cp.cli import exits, options, running
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.sheets import Sheets
from xword_cp.cli.showing import show_fills
from xword_cp.cli.summary import Seen, written
from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Stopped
from xword_cp.formats.grids.crossword import FillFormat
from xword_cp.messages import counted
from xword_cp.store.files import STDOUT


def crisscross(
    words: options.Words,
    k: Annotated[int, typer.Argument(metavar="K", min=1, help="How many layouts.")] = 1,
    size: options.Size = None,
    out: options.Out = "Solutions",
    kind: options.Format = FillFormat.TXT,
    time_limit: options.TimeLimit = 10,
    seed: Annotated[int, options.option("--seed", "N", "Another seed, other layouts.")] = 0,
    jobs: options.Jobs = None,
    first: options.First = None,
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    fold_accents: options.FoldAccents = False,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
    *,
    sheets: Sheets,
) -> int:
    """Lay a list out as a free-form crossword, with the list's clues."""
    options.check_output(out, kind, k, as_json)
    inputs = Inputs(first=first, columns=columns, encoding=encoding, fold_accents=fold_accents)
    screen, seen, shape = Screen(quiet, as_json), Seen(), options.size_of(size)
    run = running.Run(screen, time_limit)
    try:
        with run.showing(_progress_line):
            seen.words, _ = run.deadline.wait_for(lambda: inputs.read_words(words))
            screen.notice(*seen.words.notices)
            folder = None if out == STDOUT else Path(out)
            found = api.crisscross(
                seen.words,
                k,
                size=shape,
                seed=seed,
                out=folder,
                format=kind,
                jobs=jobs,
                **sheets.arguments,
                **run.controls,
            )
    except Stopped as stop:
        return running.report_stop(screen, stop.status, "the list was read")

    show_fills(found.fills, seen, screen, None if folder else kind)
    result, placed = run.result(found.status), [len(fill.entries) for fill in found.fills]
    screen.json(
        run.json_fields(result)
        | {"placed": placed, "crossings": found.crossings, "left_out": found.left_out}
    )
    for word, reason in found.left_out.items():
        screen.aside(f"left out {seen.words.spellings.get(word, word)}: {reason}", always=True)
    if found.fills:
        grid, crossings = found.fills[0].unfilled, counted(found.crossings[0], "crossing")
        share = f"{placed[0]:,} of {counted(len(seen.words), 'word')}"
        shape_of_best = f"{share} with {crossings} in {grid.height}x{grid.width}"
        (screen.say if folder else screen.aside)(
            f"{written(result, 'layout', out, kind)}: {shape_of_best} ({result.seconds:.1f} s)"
        )
    elif found.status != Status.COMPLETE:
        screen.aside(f"{running.stop_cause(found.status)} before a layout was found")
    code = exits.for_fills(result)
    return exits.Exit.NO if found.left_out and code == exits.Exit.OK else code


def _progress_line(now: Progress) -> str:
    return (
        f"{counted(len(now.best.entries) if now.best else 0, 'word')} placed, {now.seconds:.0f} s"
    )
