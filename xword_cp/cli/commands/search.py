"""`search`."""

import io
from collections.abc import Sequence
from typing import Annotated, Any

import typer

import xword_cp
from xword_cp import (
    Findings,
    Hit,
    Status,
    XwordError,
)
from xword_cp.cli import exits, options, signals
from xword_cp.cli.options import STDOUT
from xword_cp.cli.running import Run, require_complete
from xword_cp.cli.terminal.screen import Screen
from xword_cp.cli.wording import counted

# More repeated words than this share one notice.
MOST_NOTICES = 10
# The name that labs give to the grid, when the list is searchedwords.txt.
USUAL_GRID = "puzzle.txt"


def search(
    words: options.Words = "searchedwords.txt",
    grid: Annotated[
        str | None,
        typer.Argument(
            metavar="GRID",
            help="A grid of letters. By default, the grid in the file WORDS, or else puzzle.txt.",
        ),
    ] = None,
    out: Annotated[
        str,
        typer.Option(
            "--out",
            metavar="FILE",
            help="The file that says where each word is, or - for standard output.",
        ),
    ] = "foundWordsInfo.txt",
    every_place: Annotated[
        bool, options.flag("--all", help="Report every place of each word, not only the first.")
    ] = False,
    svg: Annotated[
        str | None,
        typer.Option("--svg", metavar="FILE", help="Draw the answer key in this SVG file."),
    ] = None,
    leftover: Annotated[
        bool, options.flag("--leftover", help="Print the letters that no found word uses.")
    ] = False,
    discover: Annotated[
        bool,
        options.flag(
            "--discover",
            help="Treat WORDS as a dictionary: do not report the words that are absent.",
        ),
    ] = False,
    min_length: Annotated[
        int,
        typer.Option(
            "--min-length", metavar="N", min=1, help="Ignore words of fewer than N letters."
        ),
    ] = 1,
    my_words: options.MyWords = None,
    first: options.First = None,
    time_limit: options.TimeLimit = None,
    fold_accents: options.FoldAccents = False,
    columns: options.Columns = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
    *,
    run: Run,
) -> int:
    """Find the words of a list in a word-search grid, in all eight directions."""
    screen = run.screen
    if [screen.as_json, out == STDOUT, svg == STDOUT].count(True) > 1:
        raise XwordError("only one of --json, --out - and --svg - can have standard output")
    stream = io.BytesIO()
    with run.working(
        time_limit, lambda now: f"searching, {now.seconds:.0f} s", "the search was done"
    ):
        findings = xword_cp.search(
            words,
            grid,
            default_grid=USUAL_GRID,
            every_place=every_place,
            min_length=min_length,
            discover=discover,
            out=stream if out == STDOUT else out,
            svg=stream if svg == STDOUT else svg,
            my_words=options.my_words_file(my_words),
            first=first,
            fold_accents=fold_accents,
            columns=columns,
            header=header,
            encoding=encoding,
            time_limit=run.seconds_left,
            cancel=signals.cancel,
        )
    require_complete(findings.status)
    streamed = stream.getvalue() if STDOUT in (out, svg) else None
    if screen.as_json:
        screen.json(_json_fields(findings, leftover))
    else:
        _show(screen, findings, streamed, leftover, out)
    _note_repeats(screen, findings.repeated)
    for word in findings.missing:
        screen.aside(f"missing: {word}", always=True)
    return exits.Exit.NO if findings.missing else exits.Exit.OK


def _show(
    screen: Screen,
    findings: Findings,
    streamed: bytes | None,
    leftover: bool,
    out: str,
) -> None:
    if streamed is not None:
        screen.write(streamed)
    elif screen.chatty and screen.is_terminal:
        from xword_cp.cli.terminal.drawing import draw_hits

        screen.show(draw_hits(findings))
    if leftover:
        screen.write(findings.leftover + "\n")
    found = len({hit.word for hit in findings.found})
    summary = f"{counted(found, 'word')} found"
    if len(findings.found) > found:
        summary += f" in {len(findings.found):,} places"
    if findings.missing:
        summary += f", {len(findings.missing):,} missing"
    if out != STDOUT:
        summary += f"; see {out}"
    screen.conclude(summary, stdout_is_taken=streamed is not None or leftover)


def _note_repeats(screen: Screen, repeated: Sequence[Hit]) -> None:
    notices = [f"a second place: {hit}" for hit in repeated[:MOST_NOTICES]]
    if len(repeated) > MOST_NOTICES:
        notices = [f"{len(repeated):,} words have a second place, such as {repeated[0]}"]
    screen.notice(*(f"{text}; --all reports every place" for text in notices))


def _json_fields(findings: Findings, leftover: bool) -> dict[str, Any]:
    found = [
        {"word": h.word, "id": h.id, "direction": h.direction, "start": h.start, "end": h.end}
        for h in findings.found
    ]
    fields = {"status": Status.COMPLETE, "found": found, "missing": findings.missing}
    return {**fields, "leftover": findings.leftover} if leftover else fields
