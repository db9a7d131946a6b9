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
from xword_cp.cli.sheets import Sheets, class_set_line
from xword_cp.cli.showing import show_fills
from xword_cp.cli.summary import written
from xword_cp.cli.wanted import show_left_out
from xword_cp.cli.wording import counted, stop_cause, worded

_HOW_MANY = "How many layouts to write. As pdf or html, they are the versions of a class set."


def crisscross(
    words: options.Words,
    k: Annotated[int, typer.Argument(metavar="K", min=1, help=_HOW_MANY)] = 1,
    size: options.Size = None,
    out: options.Out = "Solutions",
    kind: options.Format = "txt",
    time_limit: options.TimeLimit = 10,
    seed: Annotated[int, options.option("--seed", "N", "Another seed gives other layouts.")] = 0,
    jobs: options.Jobs = None,
    my_words: options.MyWords = None,
    first: options.First = None,
    columns: options.Columns = None,
    header: options.Header = None,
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
        header=header,
        encoding=encoding,
        fold_accents=fold_accents,
        my_words=my_words,
    )
    shape = options.size_of(size)
    with run.working(time_limit, _progress_line, "the list was read"):
        word_list = run.wait_for(lambda: inputs.read_words(words, to_lay_out=True)).words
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
    left_out = {word: worded(reason) for word, reason in found.left_out.items()}
    layouts = {"placed": placed, "crossings": found.crossings, "left_out": left_out}
    screen.json(result_fields(result, run.progress.cubes) | layouts)
    spellings = word_list.spellings
    show_left_out({spellings.get(x, x): reason for x, reason in found.left_out.items()}, screen)
    if found.fills:
        grid, crossings = found.fills[0].grid, counted(found.crossings[0], "crossing")
        share = f"{placed[0]:,} of {counted(len(word_list) + len(word_list.left_out), 'word')}"
        best = f"{share} with {crossings} in {grid.height}x{grid.width}"
        line = f"{written(result, 'layout', out, kind)}: {best} ({result.seconds:.1f} s)"
        screen.conclude(line, stdout_is_taken=streams)
        if k > 1 and kind == "pdf":
            screen.say(class_set_line(out))
    elif found.status != Status.COMPLETE:
        screen.aside(f"{stop_cause(found.status)} before a layout was found")
    code = exits.for_fills(result)
    return exits.Exit.NO if found.left_out and code == exits.Exit.OK else code


def _progress_line(now: Progress) -> str:
    placed = len(now.best.entries) if now.best else 0
    return f"{counted(placed, 'word')} placed, {now.seconds:.0f} s"
