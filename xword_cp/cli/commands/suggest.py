"""`suggest`."""

import dataclasses
from typing import Annotated

import typer

from xword_cp.cli import exits, options, running
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.terminal.progress import ProgressLine
from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Status, Stopped
from xword_cp.puzzle.editing import find_slot

# Without --top, a terminal gets a screenful; a pipe or --json gets them all.
SCREENFUL = 25


def suggest(
    words: options.Words,
    grid: options.GridFile,
    name: Annotated[str, typer.Argument(metavar="SLOT", help="A slot, such as 17A.")],
    top: Annotated[
        int | None, options.option("--top", "N", "Only the N best words.", min=1)
    ] = None,
    time_limit: options.TimeLimit = 10,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
    *,
    inputs: Inputs,
) -> int:
    """Rank the words for one slot, and say which are proven to lead to a full fill."""
    from xword_cp.tasks import suggest as solver

    screen = Screen(quiet, as_json)
    watch = running.start_watch(screen, time_limit)
    top = top or (SCREENFUL if screen.is_terminal and not as_json else None)
    try:
        with screen.progress(ProgressLine(watch, one_search=False)):
            job = inputs.job(words, grid, watch)
            if (slot := find_slot(job.grid, name)).given:
                screen.notice(f"{slot.title} is given; --refill {slot.name} asks for other words")
            found = solver.suggest(job, slot, top)
    except Stopped as stop:
        return running.report_stop(screen, stop, "any word was tried")

    screen.json({"slot": slot.name, **dataclasses.asdict(found)})
    if not as_json:
        verdicts = {True: "proven", False: "undecided"}
        screen.write(
            "".join(f"{x.word}  {x.score:>4g}  {verdicts[x.proven]}\n" for x in found.candidates)
        )
    proven = sum(candidate.proven for candidate in found.candidates)
    if found.candidates or found.status != Status.COMPLETE:
        more = "; a larger --top shows more" * (len(found.candidates) == top)
        tally = f"{proven:,} proven to lead to a fill, {len(found.candidates) - proven:,} undecided"
        screen.aside(f"{slot.title}, `{slot.shown}`: {tally}{more}")
    else:
        screen.aside(f"No word for {slot.title} leads to a fill; `xword-cp explain` says why")
    return exits.for_fills(dataclasses.replace(job.result, fills=proven))
