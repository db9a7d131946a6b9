"""`make-search`."""

import os
from dataclasses import replace
from typing import Annotated

from xword_cp import api
from xword_cp.cli import exits, options, running, signals
from xword_cp.cli.sheets import Paper, PaperSize, Title
from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Status, Stopped
from xword_cp.errors import XwordError
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import paths_of
from xword_cp.formats.words.wordlist import list_text
from xword_cp.messages import counted
from xword_cp.puzzle.words import fold
from xword_cp.store.files import STDOUT
from xword_cp.wordsearch.targets import parse_targets


def make_search(
    words: options.Words,
    out: Annotated[str, options.option("--out", "FOLDER", "Where its files go.")] = "WordSearch",
    kind: Annotated[
        str, options.option("--format", "txt|pdf", "With pdf, a sheet and its key too.")
    ] = "txt",
    size: options.Size = None,
    directions: Annotated[
        str, options.option("--directions", "NAMES", "2, 4 or 8; or as in right,down or E,S,SE.")
    ] = "8",
    message: Annotated[
        str, options.option("--message", "TEXT", "The leftover letters start with it.")
    ] = "",
    seed: Annotated[int, options.option("--seed", "N", "Another seed, another grid.")] = 0,
    title: Title = None,
    paper: Paper = PaperSize.A4,
    time_limit: options.TimeLimit = 10,
    first: options.First = None,
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    fold_accents: options.FoldAccents = False,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
) -> int:
    """Make a word search that hides each word of a list once."""
    if out in (STDOUT, "") or kind not in ("txt", "pdf"):
        raise XwordError("make-search takes a folder for --out, and txt or pdf for --format")
    reading = Reading(first=first, columns=columns, encoding=encoding, fold_accents=fold_accents)
    screen, shape = Screen(quiet, as_json), options.size_of(size)
    run = running.Run(screen, time_limit)
    try:
        with run.showing(lambda now: f"hiding the words, {now.seconds:.0f} s"):
            targets = run.deadline.wait_for(
                lambda: parse_targets(list_text(words, reading), reading, clued=True)
            )
            screen.notice(*targets.notices)
            made = api.make_search(
                replace(targets, sources=paths_of(words)),
                size=shape,
                directions=directions,
                message=fold(message, True) if fold_accents else message,
                seed=seed,
                out=out,
                format=kind,
                title=title or "",
                paper=paper,
                time_limit=run.deadline.left,
                cancel=signals.cancel,
            )
        if made.status != Status.COMPLETE:
            raise Stopped(made.status)
    except Stopped as stop:
        return running.report_stop(
            screen, stop.status, "each word was hidden just once; try a larger --size"
        )

    hidden = [{"word": hit.word, "start": hit.start, "end": hit.end} for hit in made.hidden]
    screen.json({"status": made.status.value, "rows": made.rows, "hidden": hidden})
    for row in made.rows:
        screen.say(" ".join(row))
    where = os.path.join(out, "puzzle.pdf" if kind == "pdf" else "")
    screen.say(
        f"{counted(len(hidden), 'word')} in {len(made.rows)}x{len(made.rows[0])}; see {where}"
    )
    return exits.Exit.OK
