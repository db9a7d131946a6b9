"""`design`."""

from pathlib import Path
from typing import Annotated

import typer

from xword_cp import api
from xword_cp.cli import exits, options, running
from xword_cp.cli.inputs import Inputs, split
from xword_cp.cli.sheets import Sheets
from xword_cp.cli.showing import show_fills, write_report
from xword_cp.cli.summary import Seen, score_fields, written
from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Status, Stopped
from xword_cp.errors import XwordError
from xword_cp.formats.grids.crossword import FillFormat
from xword_cp.messages import counted
from xword_cp.puzzle.grid import blank_grid
from xword_cp.puzzle.inspection import style_of
from xword_cp.puzzle.pattern import Style, Symmetry, measures
from xword_cp.puzzle.results import Result
from xword_cp.puzzle.words import fold
from xword_cp.store import files
from xword_cp.store.files import STDOUT

_PATTERN = "The pattern"


def design(
    words: options.Words,
    k: Annotated[int, typer.Argument(metavar="K", min=1, help="How many grids.")] = 1,
    theme: Annotated[
        list[str] | None,
        options.option("--theme", "ENTRIES", 'As in "SMART COOKIE,COUCH POTATO".', _PATTERN),
    ] = None,
    size: Annotated[
        str | None, options.option("--size", "N|RxC", "15 by default.", _PATTERN)
    ] = None,
    start: Annotated[
        str | None, options.option("--from", "GRID", "Keep its blocks and letters.", _PATTERN)
    ] = None,
    max_words: Annotated[
        int | None,
        options.option("--max-words", "N", "In 15x15, 78; without a theme, 72.", _PATTERN, min=1),
    ] = None,
    symmetry: Annotated[
        Symmetry,
        options.option(
            "--symmetry",
            "NAME",
            "rotational, mirror or none.",
            _PATTERN,
            parser=options.one_of(Symmetry),
        ),
    ] = Symmetry.ROTATIONAL,
    style: options.GridStyle = Style.AMERICAN,
    allow_dupes: Annotated[
        bool, options.flag("--allow-dupes", help="Turn --no-dupes off.", panel="Rules")
    ] = False,
    out: options.Out = "Solutions",
    kind: options.Format = FillFormat.TXT,
    prefer_common: options.PreferCommon = False,
    report: options.Report = None,
    time_limit: options.TimeLimit = options.BEST_SECONDS,
    seed: Annotated[int, options.option("--seed", "N", "Another seed, other grids.")] = 0,
    jobs: options.Jobs = None,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
    *,
    sheets: Sheets,
    inputs: Inputs,
) -> int:
    """Lay out a grid around a theme, or a themeless one, and fill it."""
    options.check_output(out, kind, k, as_json, report)
    options.refuse_with("--allow-dupes", allow_dupes, {"--no-dupes": inputs.no_dupes})
    if not start and (inputs.entries or inputs.refill or inputs.rework or inputs.keep):
        raise XwordError("--set, --refill, --rework and --keep change the grid of --from; name one")
    screen, seen, shape = Screen(quiet, as_json), Seen(room=k), options.size_of(size)
    run, grid = running.Run(screen, time_limit), None
    try:
        with run.showing(seen.progress_line):
            seen.words, rules = run.deadline.wait_for(lambda: inputs.read_words(words))
            grid = run.deadline.wait_for(lambda: inputs.read_grid(start)) if start else None
            screen.notice(*seen.words.notices, *(grid.notices if grid else ()))
            files.check_outputs(
                [report] if report else [], [*seen.words.sources, *(grid.sources if grid else ())]
            )
            seen.ranking = api.design(
                seen.words,
                k,
                theme=[fold(entry, inputs.fold_accents) for entry in split(theme) if entry],
                size=shape,
                start=sheets.applied(grid or blank_grid(*(shape or (15, 15)))),
                max_words=max_words,
                symmetry=symmetry,
                style=style,
                rules=rules,
                allow_dupes=allow_dupes,
                prefer_common=prefer_common,
                seed=seed,
                out=None if out == STDOUT else Path(out),
                format=kind,
                jobs=jobs,
                **run.controls,
            )
        result = run.result(seen.ranking.status, seen.ranking.reason)
        show_fills(seen.ranking.fills, seen, screen, kind if out == STDOUT else None)
    except Stopped as stop:
        result = run.result(stop.status)

    if report and seen.fills:
        write_report(
            report, "Designs", seen, rules, _closing_line(result, seen, STDOUT, kind), result.fills
        )
    patterns = [vars(measures(fill.unfilled)) for fill in seen.fills]
    scores = {key: value for key, value in score_fields(seen, False).items() if "scores" in key}
    screen.json(run.json_fields(result) | scores | {"patterns": patterns})
    (screen.aside if out == STDOUT else screen.say)(_closing_line(result, seen, out, kind))
    if not result.fills and result.status == Status.TIMEOUT:
        screen.notice("a longer --time-limit, a lower --min-score or more --max-words may help")
    elif not result.fills and grid and style == Style.AMERICAN and style_of(grid) != style:
        screen.notice(f"{start} has many unchecked cells; --style british allows those")
    return exits.for_fills(result)


def _closing_line(result: Result, seen: Seen, out: str, kind: FillFormat) -> str:
    took = f"({result.seconds:.1f} s)"
    if not seen.fills:
        if result.status == Status.COMPLETE:
            return f"No grid: {result.reason} {took}"
        return f"{running.stop_cause(result.status)} before a grid was filled {took}"
    grids, found = written(result, "grid", out, kind), measures(seen.fills[0].unfilled)
    pattern = f"{counted(found.words, 'word')}, {counted(found.blocks, 'block')}"
    return f"{grids}: {pattern}, {seen.score_line(seen.fills[0]).rstrip('; ')} {took}"
