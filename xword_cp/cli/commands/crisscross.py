"""`crisscross`."""

from pathlib import Path
from typing import Annotated

import typer

import xword_cp
from xword_cp import (
    Progress,
    Status,
)
from xword_cp.cli import exits, options
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.options import STDOUT
from xword_cp.cli.running import Run, result_fields
from xword_cp.cli.sheets import Sheets
from xword_cp.cli.showing import show_fills
from xword_cp.cli.summary import written
from xword_cp.cli.wording import counted, stop_cause


def crisscross(
    words: options.Words,
    k: Annotated[int, typer.Argument(metavar="K", min=1, help="How many layouts to write.")] = 1,
    size: options.Size = None,
    out: options.Out = "Solutions",
    kind: options.Format = "txt",
    time_limit: options.TimeLimit = 10,
    seed: Annotated[int, options.option("--seed", "N", "Another seed gives other layouts.")] = 0,
    jobs: options.Jobs = None,
    my_words: options.MyWords = None,
    first: options.First = None,
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    fold_accents: options.FoldAccents = False,
    *,
    run: Run,
    sheets: Sheets,
) -> int:
    """Arrange the words of a list as a free-form crossword, with the list's clues."""
    screen, streams = run.screen, out == STDOUT
    options.check_output(out, kind, k, screen.as_json)
    inputs = Inputs(
        first=first,
        columns=columns,
        encoding=encoding,
        fold_accents=fold_accents,
        my_words=my_words,
    )
    shape = options.size_of(size)
    with run.working(time_limit, _progress_line, "the list was read"):
        word_list = run.wait_for(lambda: inputs.read_words(words, adds_my_words=False)).words
        screen.notice(*word_list.notices)
        found = xword_cp.crisscross(
            word_list,
            k,
            size=shape,
            seed=seed,
            out=None if streams else Path(out),
            format=kind,
            title=sheets.title or "",
            author=sheets.author or "",
            jobs=jobs,
            **sheets.arguments,
            **run.controls,
        )
        show_fills(found.fills, screen, streamed_as=kind if streams else None)

    result = run.result(found.status)
    placed = [len(fill.entries) for fill in found.fills]
    layouts = {"placed": placed, "crossings": found.crossings, "left_out": found.left_out}
    screen.json(result_fields(result, run.progress.cubes) | layouts)
    for word, reason in found.left_out.items():
        screen.aside(f"left out {word_list.spellings.get(word, word)}: {reason}", always=True)
    if found.fills:
        grid, crossings = found.fills[0].grid, counted(found.crossings[0], "crossing")
        share = f"{placed[0]:,} of {counted(len(word_list), 'word')}"
        best = f"{share} with {crossings} in {grid.height}x{grid.width}"
        line = f"{written(result, 'layout', out, kind)}: {best} ({result.seconds:.1f} s)"
        screen.conclude(line, stdout_is_taken=streams)
    elif found.status != Status.COMPLETE:
        screen.aside(f"{stop_cause(found.status)} before a layout was found")
    code = exits.for_fills(result)
    return exits.Exit.NO if found.left_out and code == exits.Exit.OK else code


def _progress_line(now: Progress) -> str:
    placed = len(now.best.entries) if now.best else 0
    return f"{counted(placed, 'word')} placed, {now.seconds:.0f} s"
