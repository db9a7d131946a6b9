"""`search`."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from xword_cp import api
from xword_cp.cli import exits, options, running, signals
from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Status, Stopped
from xword_cp.errors import XwordError
from xword_cp.formats.reading import Reading
from xword_cp.formats.words.wordlist import is_bundled
from xword_cp.messages import counted
from xword_cp.store import files
from xword_cp.store.files import STDOUT
from xword_cp.wordsearch.answer_key import answer_key
from xword_cp.wordsearch.reading import USUAL_GRID, load_word_search
from xword_cp.wordsearch.values import Findings, Hit, Letters

# More repeated words than this share one notice.
MOST_NOTICES = 10


def search(
    words: options.Words = "searchedwords.txt",
    grid: Annotated[
        str | None,
        typer.Argument(
            metavar="GRID",
            help="A grid of letters; without one, WORDS has it too, or else puzzle.txt.",
        ),
    ] = None,
    out: Annotated[
        str, typer.Option("--out", metavar="FILE", help="Where the places go; - for stdout.")
    ] = "foundWordsInfo.txt",
    every_place: Annotated[bool, options.flag("--all", help="Every place of each word.")] = False,
    svg: Annotated[
        str | None, typer.Option("--svg", metavar="FILE", help="Draw the answer key.")
    ] = None,
    leftover: Annotated[bool, options.flag("--leftover", help="Print the unused letters.")] = False,
    discover: Annotated[
        bool, options.flag("--discover", help="WORDS is a dictionary: no word is missing.")
    ] = False,
    min_length: Annotated[
        int, typer.Option("--min-length", metavar="N", min=1, help="Ignore shorter words.")
    ] = 1,
    first: options.First = None,
    time_limit: options.TimeLimit = None,
    fold_accents: options.FoldAccents = False,
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
) -> int:
    """Find the words of a list in a word-search grid, in all eight directions."""
    if [as_json, out == STDOUT, svg == STDOUT].count(True) > 1:
        raise XwordError("only one of --json, --out - and --svg - can have standard output")
    discover = discover or is_bundled(words)
    reading = Reading(first=first, fold_accents=fold_accents, columns=columns, encoding=encoding)
    screen = Screen(quiet, as_json)
    run = running.Run(screen, time_limit)
    try:
        with run.showing(lambda now: f"searching, {now.seconds:.0f} s"):
            targets, letters = run.deadline.wait_for(
                lambda: load_word_search(words, grid, reading, discover)
            )
            screen.notice(*targets.notices, *letters.notices)
            files.check_outputs(
                [n for n in (out, svg) if n not in (None, STDOUT)], [words, grid or USUAL_GRID]
            )
            findings = api.search(
                targets,
                letters,
                every_place=every_place,
                min_length=min_length,
                discover=discover,
                fold_accents=fold_accents,
                time_limit=run.deadline.left,
                cancel=signals.cancel,
            )
        if findings.status != Status.COMPLETE:
            raise Stopped(findings.status)
    except Stopped as stop:
        return running.report_stop(screen, stop.status, "the search was done")

    contents = {out: "".join(f"{hit}\n" for hit in findings.found)}
    if svg is not None:
        contents[svg] = answer_key(letters, findings.found)
    streamed = contents.pop(STDOUT, None)
    files.write_files({name: text.encode() for name, text in contents.items()})
    if as_json:
        screen.json(_json_fields(findings, leftover))
    else:
        _show(screen, letters, findings, streamed, leftover, out)
    _note_repeats(screen, findings.repeated)
    for word in findings.missing:
        screen.aside(f"missing: {word}", always=True)
    return exits.Exit.NO if findings.missing else exits.Exit.OK


def _show(
    screen: Screen,
    letters: Letters,
    findings: Findings,
    streamed: str | None,
    leftover: bool,
    out: str,
) -> None:
    if streamed is not None:
        screen.write(streamed)
    elif screen.chatty and screen.is_terminal:
        from xword_cp.cli.terminal.drawing import draw_hits

        screen.show(draw_hits(letters, findings.found))
    if leftover:
        screen.write(findings.leftover + "\n")
    found = len({hit.word for hit in findings.found})
    summary = f"{counted(found, 'word')} found"
    summary += f" in {len(findings.found):,} places" if len(findings.found) > found else ""
    summary += f", {len(findings.missing):,} missing" if findings.missing else ""
    summary += "" if out == STDOUT else f"; see {out}"
    # What a script reads from stdout stays bare.
    (screen.say if streamed is None and not leftover else screen.aside)(summary)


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
