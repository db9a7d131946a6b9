"""`export`."""

from typing import Annotated

import typer

from xword_cp import api
from xword_cp.cli import exits, options, running
from xword_cp.cli.inputs import Entries, GridKind, Inputs, Symbols
from xword_cp.cli.sheets import PANEL, Sheets
from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Stopped
from xword_cp.formats.sheets.pages import Sheet


def export(
    grid: options.GridFile,
    file: Annotated[
        str,
        typer.Argument(metavar="FILE", help="A .pdf, .svg, .puz, .ipuz, .txt, or .csv of clues."),
    ],
    sheet: Annotated[
        Sheet | None,
        options.option(
            "--sheet",
            "NAME",
            "puzzle, key or submission; by default the first two.",
            PANEL,
            parser=options.one_of(Sheet),
        ),
    ] = None,
    clues: Annotated[
        str | None, options.option("--clues", "FILE", "The clues, from such a .csv.", PANEL)
    ] = None,
    words: Annotated[
        str | None, options.option("--words", "LIST", "Or from a word list.", PANEL)
    ] = None,
    entries: Entries = None,
    grid_format: GridKind = None,
    symbols: Symbols = None,
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    fold_accents: options.FoldAccents = False,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
    *,
    sheets: Sheets,
) -> int:
    """Write a puzzle as a sheet to print, in another format, or as a table for its clues."""
    inputs = Inputs(
        entries=entries,
        grid_format=grid_format,
        symbols=symbols,
        columns=columns,
        encoding=encoding,
        fold_accents=fold_accents,
    )
    screen = Screen(quiet, as_json)
    run = running.Run(screen, None)

    def work() -> None:
        puzzle, listed = inputs.read_grid(grid), inputs.read_words(words)[0] if words else None
        screen.notice(*puzzle.notices, *(listed.notices if listed else ()))
        api.export(
            puzzle,
            file,
            sheet=sheet,
            clues=clues,
            words=listed,
            encoding=encoding,
            **sheets.arguments,
        )

    try:
        with run.showing(None):
            run.deadline.wait_for(work)
    except Stopped as stop:
        return running.report_stop(screen, stop.status, f"{file} was written")
    screen.json({"status": "complete", "file": file})
    screen.say(f"Written to {file}")
    return exits.Exit.OK
