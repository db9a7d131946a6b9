"""`make-search`."""

import os
from typing import Annotated

import xword_cp
from xword_cp import (
    XwordError,
)
from xword_cp.cli import exits, options, signals
from xword_cp.cli.options import STDOUT
from xword_cp.cli.running import Run, require_complete
from xword_cp.cli.sheets import Paper, Title
from xword_cp.cli.wording import counted


def make_search(
    words: options.Words,
    out: Annotated[
        str, options.option("--out", "FOLDER", "The folder to write to.")
    ] = "WordSearch",
    kind: Annotated[
        str,
        options.option("--format", "txt|pdf", "pdf also writes a sheet to print, with its key."),
    ] = "txt",
    size: options.Size = None,
    directions: Annotated[
        str,
        options.option(
            "--directions",
            "NAMES",
            "The directions that words may run in: 2, 4, 8, or names such as right,down or E,S,SE.",
        ),
    ] = "8",
    message: Annotated[
        str,
        options.option("--message", "TEXT", "Hide this message in the letters that no word uses."),
    ] = "",
    seed: Annotated[int, options.option("--seed", "N", "Another seed gives another grid.")] = 0,
    title: Title = None,
    paper: Paper = "a4",
    time_limit: options.TimeLimit = 10,
    my_words: options.MyWords = None,
    first: options.First = None,
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    fold_accents: options.FoldAccents = False,
    *,
    run: Run,
) -> int:
    """Make a word search that hides each word of a list once."""
    if out in (STDOUT, "") or kind not in ("txt", "pdf"):
        raise XwordError("make-search takes a folder for --out, and txt or pdf for --format")
    screen, shape = run.screen, options.size_of(size)
    goal = "each word was hidden just once; try a larger --size"
    with run.working(time_limit, lambda now: f"hiding the words, {now.seconds:.0f} s", goal):
        made = xword_cp.make_search(
            words,
            size=shape,
            directions=directions,
            message=message,
            seed=seed,
            out=out,
            format=kind,
            title=title or "",
            paper=paper,
            my_words=options.my_words_file(my_words),
            first=first,
            fold_accents=fold_accents,
            columns=columns,
            encoding=encoding,
            time_limit=run.seconds_left,
            cancel=signals.cancel,
        )
    require_complete(made.status)
    hidden = [{"word": hit.word, "start": hit.start, "end": hit.end} for hit in made.hidden]
    screen.json({"status": made.status.value, "rows": made.rows, "hidden": hidden})
    for row in made.rows:
        screen.say(" ".join(row))
    where = os.path.join(out, "puzzle.pdf" if kind == "pdf" else "")
    screen.say(
        f"{counted(len(hidden), 'word')} in {len(made.rows)}x{len(made.rows[0])}; see {where}"
    )
    return exits.Exit.OK
