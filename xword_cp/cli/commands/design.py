"""`design`."""

from pathlib import Path
from typing import Annotated

import typer

import xword_cp
from xword_cp import (
    Fill,
    Inspection,
    Result,
    Status,
    XwordError,
)
from xword_cp.cli import exits, options
from xword_cp.cli.inputs import NO_CLUES, Inputs
from xword_cp.cli.options import STDOUT
from xword_cp.cli.running import Run, Stopped, result_fields
from xword_cp.cli.sheets import Sheets
from xword_cp.cli.showing import check_report, show_fills
from xword_cp.cli.summary import best_so_far, score_fields, score_phrases, written
from xword_cp.cli.wanted import show_wanted, wanted_fields
from xword_cp.cli.wording import counted, stop_cause

_PATTERN = "The pattern"
# What the JSON says of each pattern.
MEASURES = ("words", "blocks", "threes", "cheaters", "wall", "clump", "chokes")


def design(
    words: options.Words,
    k: Annotated[int, typer.Argument(metavar="K", min=1, help="How many grids to write.")] = 1,
    theme: Annotated[
        list[str] | None,
        options.option(
            "--theme",
            "ENTRIES",
            'The theme entries, such as "SMART COOKIE,COUCH POTATO".',
            _PATTERN,
        ),
    ] = None,
    size: Annotated[
        str | None,
        options.option(
            "--size", "N|RxC", "The grid's size, such as 21 or 15x16. By default, 15.", _PATTERN
        ),
    ] = None,
    start: Annotated[
        str | None,
        options.option(
            "--from", "GRID", "Start from this grid, and keep its blocks and letters.", _PATTERN
        ),
    ] = None,
    max_words: Annotated[
        int | None,
        options.option(
            "--max-words",
            "N",
            "The most entries allowed. In a 15x15 the default is 78, or 72 without a theme.",
            _PATTERN,
            min=1,
        ),
    ] = None,
    max_blocks: Annotated[
        int | None,
        options.option(
            "--max-blocks",
            "N",
            "The most blocks allowed. In the dense style the default is a fifth of the cells.",
            _PATTERN,
            min=0,
        ),
    ] = None,
    symmetry: Annotated[
        str | None,
        options.option(
            "--symmetry",
            "NAME",
            "The symmetry of the blocks: rotational, mirror or none. By default rotational,"
            " or none in the dense style.",
            _PATTERN,
            parser=options.one_of(options.SYMMETRIES),
        ),
    ] = None,
    style: options.GridStyle = "american",
    allow_dupes: Annotated[
        bool,
        options.flag(
            "--allow-dupes",
            help="Turn off --no-dupes, which design has on by default.",
            panel="Rules",
        ),
    ] = False,
    want: options.Want = None,
    mark: options.Mark = False,
    out: options.Out = "Solutions",
    kind: options.Format = "txt",
    prefer_common: options.PreferCommon = None,
    report: options.Report = None,
    time_limit: options.TimeLimit = options.BEST_SECONDS,
    seed: Annotated[int, options.option("--seed", "N", "Another seed gives other grids.")] = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    *,
    run: Run,
    sheets: Sheets,
    inputs: Inputs,
) -> int:
    """Lay out the blocks of a grid, with or without a theme, and fill it."""
    screen, streams = run.screen, out == STDOUT
    options.check_output(out, kind, k, screen.as_json, report)
    options.refuse_with("--allow-dupes", allow_dupes, {"--no-dupes": inputs.no_dupes})
    if inputs.edits_the_grid and not start:
        raise XwordError("--set, --refill, --rework and --keep change the grid of --from; name one")
    shape = options.size_of(size)
    grid = ranking = wanted = None
    try:
        with run.working(time_limit, best_so_far):
            listed = run.wait_for(lambda: inputs.read_words(words))
            if inputs.clued and not listed.words.clues:
                raise XwordError(NO_CLUES)
            if start:
                grid = run.wait_for(lambda: inputs.read_grid(start))
            screen.notice(*listed.notices, *(grid.notices if grid else ()))
            wanted = inputs.read_wanted(want, run)
            if report:
                check_report(report, [words, start or words, want or words, *inputs.other_lists])
            ranking = xword_cp.design(
                listed.words,
                k,
                theme=filter(None, inputs.folded(theme)),
                want=wanted,
                size=shape,
                start=grid,
                max_words=max_words,
                max_blocks=max_blocks,
                symmetry=symmetry,
                style=style,
                rules=listed.rules,
                allow_dupes=allow_dupes,
                prefer_common=prefer_common,
                seed=seed,
                out=None if streams else Path(out),
                format=kind,
                title=sheets.title,
                author=sheets.author,
                mark=mark,
                jobs=jobs,
                scheduler=scheduler,
                **sheets.arguments,
                **run.controls,
            )
            result = run.result(ranking.status, ranking.reason)
            show_fills(ranking.fills, screen, streamed_as=kind if streams else None)
    except Stopped as stop:
        result = run.result(stop.status)

    fills = ranking.fills if ranking else ()
    inspections = [xword_cp.inspect([], fill) for fill in fills]  # A pattern needs no list.
    best = _described(fills[0], inspections[0]) if fills else ""
    if report and fills:
        title, summary = fills[0].grid.title or "Designs", _closing_line(result, best, STDOUT, kind)
        xword_cp.report(
            listed.words, fills, report, rules=listed.rules, title=title, summary=summary
        )
    patterns = [{name: getattr(found, name) for name in MEASURES} for found in inspections]
    fields = result_fields(result, run.progress.cubes) | score_fields(ranking)
    screen.json(fields | {"patterns": patterns} | wanted_fields(wanted, ranking))
    show_wanted(wanted, ranking, screen)
    screen.conclude(_closing_line(result, best, out, kind), stdout_is_taken=streams)
    if not fills and result.status == Status.TIMEOUT:
        is_about_blocks = (style == "dense" or max_blocks is not None) and not max_words
        more = "--max-blocks" if is_about_blocks else "--max-words"
        screen.notice(f"a longer --time-limit, a lower --min-score or more {more} may help")
    elif not fills and grid and style == "american":
        its_style = xword_cp.inspect([], grid).style
        if its_style != style:
            screen.notice(f"{start} has unchecked cells or short slots; try --style {its_style}")
    return exits.for_fills(result)


def _described(fill: Fill, found: Inspection) -> str:
    pattern = [counted(found.words, "word"), counted(found.blocks, "block")]
    return ", ".join(pattern + score_phrases(fill))


def _closing_line(result: Result, best: str, out: str, kind: str) -> str:
    """`best` describes the best grid, if there is one."""
    took = f"({result.seconds:.1f} s)"
    if best:
        return f"{written(result, 'grid', out, kind)}: {best} {took}"
    if result.status == Status.COMPLETE:
        return f"No grid: {result.reason} {took}"
    return f"{stop_cause(result.status)} before a grid was filled {took}"
