"""`export`."""

from typing import Annotated

import typer

import xword_cp
from xword_cp import Grid, WordList, XwordError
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
            help="The file to write: .pdf or .svg to print, .html to solve on a screen,"
            " .puz, .ipuz, .txt, or .csv for a table of clues.",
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
    address: Annotated[
        list[str] | None,
        options.option(
            "--address", "LINE", "Your address, for a submission. Repeat it for each line.", PANEL
        ),
    ] = None,
    email: Annotated[
        str, options.option("--email", "TEXT", "Your email address, for a submission.", PANEL)
    ] = "",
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
    mark: options.Mark = False,
    theme: Annotated[
        list[str] | None,
        options.option("--theme", "ENTRIES", "The theme entries, for --mark.", PANEL),
    ] = None,
    want: Annotated[
        str | None,
        options.option(
            "--want", "FILE", "The wanted words, for --mark. Their clues are taken too.", PANEL
        ),
    ] = None,
    my_words: options.MyWords = None,
    entries: Entries = None,
    grid_format: GridKind = None,
    symbols: Symbols = None,
    columns: options.Columns = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
    fold_accents: options.FoldAccents = False,
    *,
    run: Run,
    sheets: Sheets,
) -> int:
    """Write a puzzle as a sheet, as a page to solve, in another format, or as a table of clues."""
    inputs = Inputs(
        entries=entries,
        my_words=my_words,
        add=[want] if want else None,
        grid_format=grid_format,
        symbols=symbols,
        columns=columns,
        header=header,
        encoding=encoding,
        fold_accents=fold_accents,
    )
    screen = run.screen

    def work() -> None:
        puzzle = inputs.read_grid(grid)
        # `english` has no clues, so with it only the user's own count.
        source = words or ((want or options.my_words_file(my_words)) and "english")
        listed = inputs.read_words(source).words if source else None
        screen.notice(*puzzle.notices, *(listed.notices if listed else ()))
        if listed and options.my_words_file(my_words):
            puzzle = _without_clues_of_daily(puzzle, listed)
        marked = []
        if mark:
            marked = [entry.word for entry in xword_cp.inspect([], puzzle).entries if entry.theme]
            marked += inputs.folded(theme)
            if want:
                marked += xword_cp.read_words(want, fold_accents=fold_accents, encoding=encoding)
            if not marked:
                raise XwordError("--mark needs --theme or --want, to say which entries to shade")
        xword_cp.export(
            puzzle,
            file,
            sheet=sheet,
            address="\n".join(address or ()),
            email=email,
            clues=clues,
            words=listed,
            mark=marked,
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


def _without_clues_of_daily(puzzle: Grid, listed: WordList) -> Grid:
    """A clue that came from `daily` is not the user's own, and gives way to one that is."""
    daily = xword_cp.read_words("daily").clues
    replaced = [
        slot.name
        for slot in puzzle.slots
        if slot.clue == daily.get(slot.pattern) and slot.pattern in listed.clues
    ]
    return xword_cp.edit(puzzle, clues=dict.fromkeys(replaced, ""))
