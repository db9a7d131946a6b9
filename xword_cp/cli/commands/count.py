"""`count`."""

import sys
from dataclasses import replace

from xword_cp import api
from xword_cp.cli import exits, options, running
from xword_cp.cli.hints import no_fill_hints
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.terminal.progress import ProgressLine
from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Status, Stopped
from xword_cp.messages import counted, roughly

# Python writes no longer number than 4,300 digits unasked. The largest grid stays below this.
MOST_DIGITS = 300_000


def count(
    words: options.Words,
    grid: options.GridFile,
    time_limit: options.TimeLimit = None,
    jobs: options.Jobs = None,
    checkpoint: options.Checkpoint = None,
    scheduler: options.Scheduler = None,
    whole_model: options.WholeModel = False,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
    *,
    inputs: Inputs,
) -> int:
    """Print the exact number of fills of a grid."""
    options.refuse_with("--scheduler", scheduler, {"--whole-model": whole_model})
    options.refuse_with("--checkpoint", checkpoint, {"--whole-model": whole_model})
    screen = Screen(quiet, as_json)
    run = running.Run(screen, time_limit)
    try:
        with run.showing(ProgressLine()):
            word_list, crossword, rules = inputs.read(words, grid, run)
            sys.set_int_max_str_digits(MOST_DIGITS)
            counted_up = api.count(
                word_list,
                crossword,
                rules=rules,
                checkpoint=checkpoint,
                jobs=jobs,
                scheduler=scheduler,
                whole_model=whole_model,
                **run.controls,
            )
        result = replace(counted_up, seconds=run.deadline.elapsed)
    except Stopped as stop:
        result = run.result(stop.status)
    estimate = {"estimate": result.estimate} if result.status == Status.TIMEOUT else {}
    screen.json(run.json_fields(result) | estimate)
    if result.status != Status.COMPLETE:
        # Nothing goes to stdout, where a script would take it for the exact number.
        so_far = f" with {counted(result.fills, 'fill')} counted so far"
        unknown = checkpoint and not result.fills  # It may have stopped before reading the file.
        screen.aside(running.stop_cause(result.status) + ("" if unknown else so_far))
        if result.estimate is not None:
            screen.aside(f"An estimate, not a count: about {roughly(result.estimate)} in all")
        running.say_how_to_go_on(screen, result, checkpoint)
        return exits.for_stop(result.status)
    if not as_json:
        screen.write(f"{result.fills}\n")
    if result.reason:
        screen.notice(result.reason)
    if not result.fills:
        screen.notice(*no_fill_hints(word_list, crossword, rules, result.reason))
    return exits.Exit.OK
