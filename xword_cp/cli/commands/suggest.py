"""`suggest`."""

import dataclasses
from typing import Annotated

import typer

from xword_cp import api
from xword_cp.api import Suggestion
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
    prefer_common: options.PreferCommon = False,
    time_limit: options.TimeLimit = 10,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
    *,
    inputs: Inputs,
) -> int:
    """Rank the words for one slot, and say which are proven to lead to a full fill."""
    screen = Screen(quiet, as_json)
    run = running.Run(screen, time_limit)
    top = top or (SCREENFUL if screen.is_terminal and not as_json else None)
    try:
        with run.showing(ProgressLine()):
            word_list, crossword, rules = inputs.read(words, grid, run)
            slot = find_slot(crossword, name)
            found = api.suggest(
                word_list,
                crossword,
                name,
                top=top,
                prefer_common=prefer_common,
                rules=rules,
                **run.controls,
            )
    except Stopped as stop:
        return running.report_stop(screen, stop.status, "any word was tried")

    screen.json({"slot": slot.name, **dataclasses.asdict(found)})
    if not as_json:
        screen.write("".join(f"{_line(candidate, screen)}\n" for candidate in found.candidates))
    proven = sum(candidate.proven for candidate in found.candidates)
    if found.candidates or found.status != Status.COMPLETE:
        more = "; a larger --top shows more" * (len(found.candidates) == top)
        tally = f"{proven:,} proven to lead to a fill, {len(found.candidates) - proven:,} undecided"
        screen.aside(f"{slot.title}, `{slot.shown}`: {tally}{more}")
    else:
        screen.aside(f"No word for {slot.title} leads to a fill; `xword-cp explain` says why")
    return exits.for_fills(dataclasses.replace(run.result(found.status), fills=proven))


def _line(candidate: Suggestion, screen: Screen) -> str:
    """A pipe gets three columns, and has --json for the rest."""
    line = (
        f"{candidate.word}  {candidate.score:>4g}  {'proven' if candidate.proven else 'undecided'}"
    )
    if candidate.proven and screen.is_terminal:
        line += f" by a fill of mean {candidate.mean_score:.1f}, lowest {candidate.lowest_score:g}"
    return line
