"""`count`."""

import contextlib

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
    watch = running.start_watch(screen, time_limit)
    with screen.progress(ProgressLine(watch)), contextlib.ExitStack() as stack:
        try:
            job = inputs.job(words, grid, watch, whole_model=whole_model)
            job.crew = stack.enter_context(running.crew(jobs, False, scheduler, watch))
            if checkpoint:
                from xword_cp.cli import resuming

                resuming.count(job, checkpoint, [words, grid, *inputs.sources])
            else:
                job.count()
            result = job.result
        except Stopped as stop:
            result = running.stopped_early(stop, watch)
    screen.json(running.json_fields(result, watch))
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
