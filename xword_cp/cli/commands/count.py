"""`count`."""

import sys
from dataclasses import replace

import xword_cp
from xword_cp import (
    Status,
)
from xword_cp.cli import exits, options
from xword_cp.cli.hints import no_fill_hints
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.running import Run, Stopped, result_fields
from xword_cp.cli.terminal.progress import ProgressLine
from xword_cp.cli.wording import counted, stop_cause

# Python refuses to print a number of more than 4,300 digits, unless that limit is raised.
# The count of the largest grid has fewer than this.
MOST_DIGITS = 300_000


def count(
    words: options.Words,
    grid: options.GridFile,
    time_limit: options.TimeLimit = None,
    jobs: options.Jobs = None,
    checkpoint: options.Checkpoint = None,
    scheduler: options.Scheduler = None,
    whole_model: options.WholeModel = False,
    *,
    run: Run,
    inputs: Inputs,
) -> int:
    """Print the exact number of fills of a grid."""
    screen = run.screen
    try:
        with run.working(time_limit, ProgressLine()):
            word_list, crossword, rules = inputs.read(words, grid, run)
            sys.set_int_max_str_digits(MOST_DIGITS)
            counted_up = xword_cp.count(
                word_list,
                crossword,
                rules=rules,
                checkpoint=checkpoint,
                jobs=jobs,
                scheduler=scheduler,
                whole_model=whole_model,
                **run.controls,
            )
        result = replace(counted_up, seconds=run.seconds)
    except Stopped as stop:
        result = run.result(stop.status)
    estimate = {"estimate": result.estimate} if result.status == Status.TIMEOUT else {}
    screen.json(result_fields(result, run.progress.cubes) | estimate)
    if result.status != Status.COMPLETE:
        # Nothing goes to stdout, where a script would take it for the exact number.
        so_far = f" with {counted(result.fills, 'fill')} counted so far"
        unknown = checkpoint and not result.fills  # It may have stopped before reading the file.
        screen.aside(stop_cause(result.status) + ("" if unknown else so_far))
        if result.estimate is not None:
            screen.aside(f"An estimate, not a count: about {_roughly(result.estimate)} in all")
        run.say_how_to_go_on(result, checkpoint)
        return exits.for_stop(result.status)
    if not screen.as_json:
        screen.write(f"{result.fills}\n")
    if result.reason:
        screen.notice(result.reason)
    if not result.fills:
        screen.notice(*no_fill_hints(word_list, crossword, rules, result.reason))
    return exits.Exit.OK


def _roughly(number: int) -> str:
    """An estimate as `1,200`, or from a thousand billion on as `1.2e+15`."""
    from decimal import Decimal

    return f"{number:,}" if number < 10**12 else f"{Decimal(number):.1e}"
