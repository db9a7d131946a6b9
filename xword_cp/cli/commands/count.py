"""`count`."""

from xword_cp import api
from xword_cp.cli import exits, options, running
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.terminal.progress import ProgressLine
from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Status, Stopped
from xword_cp.errors import counted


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
        result = run.result(counted_up.status, counted_up.reason)
    except Stopped as stop:
        result = run.result(stop.status)
    screen.json(run.json_fields(result))
    if result.status != Status.COMPLETE:
        # Nothing goes to stdout, where a script would take it for the exact number.
        so_far = f" with {counted(result.fills, 'fill')} counted so far"
        unknown = checkpoint and not result.fills  # It may have stopped before reading the file.
        screen.aside(running.stop_cause(result.status) + ("" if unknown else so_far))
        running.say_how_to_go_on(screen, result, checkpoint)
        return exits.for_stop(result.status)
    if not as_json:
        screen.write(f"{result.fills}\n")
    if result.reason:
        screen.notice(result.reason)
    return exits.Exit.OK
