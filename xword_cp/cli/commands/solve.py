"""`solve`, and `ex14q1`, its name for lab checkers."""

import functools
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import xword_cp
from xword_cp import Fill, Progress, XwordError
from xword_cp.cli import exits, options
from xword_cp.cli.filling import Filling
from xword_cp.cli.hints import no_fill_hints
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.options import STDOUT
from xword_cp.cli.running import Run, Stopped, result_fields
from xword_cp.cli.sheets import Sheets
from xword_cp.cli.showing import check_report, show_fills
from xword_cp.cli.summary import best_fields, best_so_far, closing_line
from xword_cp.cli.terminal.progress import ProgressLine
from xword_cp.cli.terminal.screen import Screen, printable
from xword_cp.cli.wanted import show_wanted, wanted_fields

MinDifference = Annotated[
    int | None,
    options.option(
        "--min-difference", "N", "Any two fills must differ in at least N entries.", min=1
    ),
]
ShowModel = Annotated[
    bool, options.flag("--show-model", help="Print the first few models that CP-SAT is given.")
]
Repair = Annotated[
    bool,
    options.flag(
        "--repair",
        help="Replace the entries of a finished grid that break the rules, and as few others as"
        " possible.",
    ),
]


def solve(
    words: options.Words,
    grid: options.GridFile,
    k: options.Limit = "1",
    m: options.FirstArgument = None,
    out: options.Out = "Solutions",
    min_difference: MinDifference = None,
    repair: Repair = False,
    want: options.Want = None,
    mark: options.Mark = False,
    report: options.Report = None,
    checkpoint: options.Checkpoint = None,
    show_model: ShowModel = False,
    *,
    filling: Filling,
    run: Run,
    sheets: Sheets,
    inputs: Inputs,
) -> int:
    """Write up to K fills of a grid to Solutions/sol1.txt, sol2.txt and so on."""
    limit, inputs = options.number_or_all("K", k), inputs.with_first(m)
    if want:
        options.refuse_with(
            "--want", want, {"--checkpoint": checkpoint, "--scheduler": filling.scheduler}
        )
        filling = replace(filling, best=True)
    screen, kind, streams = run.screen, filling.kind, out == STDOUT
    options.check_output(out, kind, limit, screen.as_json, report)
    if min_difference and not limit:
        raise XwordError("--min-difference takes a number for K, not 'all'")
    filling.refuse_with_best("--checkpoint", checkpoint)
    options.refuse_with("--checkpoint", checkpoint, {"--out -": streams, "--report": report})
    arguments = filling.arguments(sheets)
    arguments |= {"out": None if streams else Path(out), "min_difference": min_difference}
    arguments |= {"repair": repair, "mark": mark}
    if show_model:
        arguments["show_model"] = functools.partial(_print_model, screen, streams)
    resumes = checkpoint and os.path.exists(checkpoint)  # Then the first fill is long past.
    show = functools.partial(
        show_fills,
        screen=screen,
        streamed_as=kind if streams else None,
        draws=not (resumes or show_model),
    )
    line = _progress_line(filling, limit, streams_to_terminal=streams and screen.is_terminal)

    crossword = ranking = wanted = None
    first_fills: list[Fill] = []
    try:
        with run.working(filling.seconds, line):
            word_list, crossword, rules = inputs.read(words, grid, run, to_fill=not repair)
            if repair:
                rules = inputs.rules_for_repair(word_list, crossword, rules)
            crossword = sheets.titled(crossword)
            if report:
                check_report(report, [words, grid, want or words, *inputs.other_lists])
            arguments |= {"rules": rules, **run.controls}
            if filling.seeks_best:
                wanted = inputs.read_wanted(want, run)
                ranking = xword_cp.best(word_list, crossword, limit, want=wanted, **arguments)
                first_fills = show(ranking.fills)
                result = run.result(ranking.status, ranking.reason)
            else:
                arguments["checkpoint"] = checkpoint
                with xword_cp.solve(word_list, crossword, limit, **arguments) as fills:
                    first_fills = show(fills)
                assert fills.result
                result = run.result(fills.result.status, fills.result.reason)
    except Stopped as stop:
        result = run.result(stop.status)

    if report and crossword:
        xword_cp.report(
            word_list,
            first_fills,
            report,
            rules=rules,
            title=crossword.title or os.path.basename(grid),
            summary=closing_line(result, ranking, STDOUT, kind),
            total=result.fills,
        )
    scores = best_fields(ranking, filling.best_floor) if filling.seeks_best else {}
    screen.json(result_fields(result, run.progress.cubes) | scores | wanted_fields(wanted, ranking))
    show_wanted(wanted, ranking, screen)
    screen.conclude(closing_line(result, ranking, out, kind), stdout_is_taken=streams)
    run.say_how_to_go_on(result, checkpoint)
    code = exits.for_fills(result)
    if code == exits.Exit.NO and repair:
        screen.notice("no repair keeps the theme and the kept entries; loosen a rule, or --rework")
    elif code == exits.Exit.NO and crossword:
        screen.notice(
            *no_fill_hints(word_list, crossword, rules, result.reason),
            "`xword-cp explain`, with the same words, grid and rules, says what to change",
        )
    return code


@functools.wraps(solve)
def ex14q1(**arguments: Any) -> int:
    code = solve(**arguments)
    return exits.Exit.OK if code == exits.Exit.NO else code  # To a lab, "no fill" is an answer.


def _progress_line(
    filling: Filling, limit: int | None, streams_to_terminal: bool
) -> Callable[[Progress], str] | None:
    if filling.seeks_best:
        return best_so_far
    return None if streams_to_terminal else ProgressLine(limit)  # The fills show the progress.


def _print_model(screen: Screen, streams: bool, description: str) -> None:
    """Print it even under --quiet, since it was asked for; on stderr if stdout is a script's."""
    lines = [*description.splitlines(), ""]
    if streams or screen.as_json:
        for line in lines:
            screen.aside(line, always=True)
    else:
        screen.write("".join(f"{printable(line)}\n" for line in lines))
