"""`suggest`."""

import dataclasses
from typing import Annotated

import typer

import xword_cp
from xword_cp import (
    Status,
    Suggestion,
)
from xword_cp.cli import exits, options
from xword_cp.cli.cells import described
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.running import Run
from xword_cp.cli.terminal.progress import ProgressLine
from xword_cp.cli.terminal.screen import Screen

# Without --top, a terminal gets a screenful; a pipe or --json gets them all.
SCREENFUL = 25


def suggest(
    words: options.Words,
    grid: options.GridFile,
    name: Annotated[str, typer.Argument(metavar="SLOT", help="A slot, such as 17A.")],
    top: Annotated[
        int | None,
        options.option(
            "--top",
            "N",
            f"List only the N best words; on a terminal, {SCREENFUL} by default.",
            min=1,
        ),
    ] = None,
    prefer_common: options.PreferCommon = False,
    time_limit: options.TimeLimit = 10,
    *,
    run: Run,
    inputs: Inputs,
) -> int:
    """Rank the words for one slot, and say which are proven to lead to a full fill."""
    screen = run.screen
    top = top or (SCREENFUL if screen.is_terminal and not screen.as_json else None)
    with run.working(time_limit, ProgressLine(), "any word was tried"):
        word_list, crossword, rules = inputs.read(words, grid, run)
        slot = crossword.slot(name)
        found = xword_cp.suggest(
            word_list,
            crossword,
            name,
            top=top,
            prefer_common=prefer_common,
            rules=rules,
            **run.controls,
        )
    screen.json({"slot": slot.name, **dataclasses.asdict(found)})
    if not screen.as_json:
        screen.write("".join(f"{_line(candidate, screen)}\n" for candidate in found.candidates))
    proven = sum(candidate.proven for candidate in found.candidates)
    if found.candidates or found.status != Status.COMPLETE:
        more = "; a larger --top shows more" if len(found.candidates) == top else ""
        tally = f"{proven:,} proven to lead to a fill, {len(found.candidates) - proven:,} undecided"
        screen.aside(f"{described(crossword, slot)}: {tally}{more}")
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
