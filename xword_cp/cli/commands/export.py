"""`export`."""

from typing import Annotated

import typer

import xword_cp
from xword_cp.cli import exits, options
from xword_cp.cli.inputs import Entries, GridKind, Inputs, Symbols
from xword_cp.cli.running import Run
from xword_cp.cli.sheets import PANEL, Sheets


def export(
    grid: options.GridFile,
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="The file to write: .pdf, .svg, .puz, .ipuz, .txt, or .csv for a table of clues.",
        ),
    ],
    sheet: Annotated[
        str | None,
        options.option(
            "--sheet",
            "NAME",
            "The sheet to print: puzzle, key or submission. By default, the puzzle and its key.",
            PANEL,
            parser=options.one_of(options.SHEETS),
        ),
    ] = None,
    clues: Annotated[
        str | None,
        options.option(
            "--clues", "FILE", "Take the clues from a .csv table, as export writes it.", PANEL
        ),
    ] = None,
    words: Annotated[
        str | None,
        options.option(
            "--words",
            "LIST",
            "Take clues from this word list, for the entries that have none.",
            PANEL,
        ),
    ] = None,
    my_words: options.MyWords = None,
    entries: Entries = None,
    grid_format: GridKind = None,
    symbols: Symbols = None,
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    fold_accents: options.FoldAccents = False,
    *,
    run: Run,
    sheets: Sheets,
) -> int:
    """Write a puzzle as a sheet to print, in another format, or as a table for its clues."""
    inputs = Inputs(
        entries=entries,
        my_words=my_words,
        grid_format=grid_format,
        symbols=symbols,
        columns=columns,
        encoding=encoding,
        fold_accents=fold_accents,
    )
    screen = run.screen

    def work() -> None:
        puzzle = inputs.read_grid(grid)
        # `english` has no clues, so with it only the user's own count.
        source = words or (options.my_words_file(my_words) and "english")
        listed = inputs.read_words(source).words if source else None
        screen.notice(*puzzle.notices, *(listed.notices if listed else ()))
        xword_cp.export(
            puzzle,
            file,
            sheet=sheet,
            clues=clues,
            words=listed,
            encoding=encoding,
            title=sheets.title,
            author=sheets.author,
            **sheets.arguments,
        )

    with run.working(goal=f"{file} was written"):
        run.wait_for(work)
    screen.json({"status": "complete", "file": file})
    screen.say(f"Written to {file}")
    return exits.Exit.OK
