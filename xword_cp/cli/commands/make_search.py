"""`make-search`."""

import os
from typing import Annotated, Any

import xword_cp
from xword_cp import WordSearch, XwordError
from xword_cp.cli import exits, options, signals
from xword_cp.cli.options import STDOUT
from xword_cp.cli.running import Run, require_complete
from xword_cp.cli.sheets import Headings, NoReveal, Paper, Title, class_set_line
from xword_cp.cli.wanted import show_left_out
from xword_cp.cli.wording import counted, worded

# The API makes no larger grid.
LARGEST_SIDE = 200


def make_search(
    words: options.Words,
    k: Annotated[int, options.argument("K", "How many versions to make, for a class.", min=1)] = 1,
    out: Annotated[
        str, options.option("--out", "FOLDER", "The folder to write to.")
    ] = "WordSearch",
    kind: Annotated[
        str | None,
        options.option(
            "--format",
            "txt|pdf|html",
            "pdf also writes a sheet to print, with its key, and html a page to solve."
            " By default it is txt, or pdf with K or --definitions.",
        ),
    ] = None,
    definitions: Annotated[
        bool, options.flag("--definitions", help="List the definitions in place of the words.")
    ] = False,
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
    no_reveal: NoReveal = False,
    headings: Headings = None,
    time_limit: options.TimeLimit = 10,
    my_words: options.MyWords = None,
    first: options.First = None,
    columns: options.Columns = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
    fold_accents: options.FoldAccents = False,
    *,
    run: Run,
) -> int:
    """Make a word search that hides each word of a list once."""
    if kind is None:
        kind = "pdf" if k > 1 or definitions else "txt"
    if out in (STDOUT, "") or kind not in ("txt", "pdf", "html"):
        raise XwordError("make-search takes a folder for --out, and txt, pdf or html for --format")
    screen, shape = run.screen, options.size_of(size)
    is_largest = shape is not None and min(shape) >= LARGEST_SIDE
    remedy = "fewer words" if is_largest else "a larger --size"
    goal = f"each word was hidden just once; try {remedy}"
    with run.working(time_limit, lambda now: f"hiding the words, {now.seconds:.0f} s", goal):
        made = xword_cp.make_search(
            words,
            k,
            size=shape,
            directions=directions,
            message=message,
            seed=seed,
            out=out,
            format=kind,
            title=title or "",
            definitions=definitions,
            paper=paper,
            reveal=not no_reveal,
            headings=headings,
            my_words=options.my_words_file(my_words),
            first=first,
            fold_accents=fold_accents,
            columns=columns,
            header=header,
            encoding=encoding,
            time_limit=run.seconds_left,
            cancel=signals.cancel,
        )
    require_complete(made.status)
    left_out = {word: worded(reason) for word, reason in made.left_out.items()}
    versions = list(map(_fields, made.versions))
    screen.json(
        {"status": made.status.value, **_fields(made), "left_out": left_out, "versions": versions}
    )
    for row in made.rows:
        screen.say(" ".join(row))
    show_left_out(made.left_out, screen)
    words_hidden = counted(len(made.hidden) + len(left_out), "word")
    if left_out:
        words_hidden = f"{len(made.hidden):,} of {words_hidden}"
    line = f"{words_hidden} in {len(made.rows)}x{len(made.rows[0])}"
    if k > 1:
        line += f", in {k} versions"
    name = f"puzzle.{kind}" if kind != "txt" and k == 1 else ""
    screen.say(f"{line}; see {os.path.join(out, name)}")
    if k > 1 and kind == "pdf":
        screen.say(class_set_line(out))
    return exits.Exit.NO if left_out else exits.Exit.OK


def _fields(made: WordSearch) -> dict[str, Any]:
    hidden = [{"word": hit.word, "start": hit.start, "end": hit.end} for hit in made.hidden]
    return {"rows": made.rows, "hidden": hidden}
