"""`explain`."""

import dataclasses

from xword_cp import api
from xword_cp.cli import exits, options, running
from xword_cp.cli.hints import no_fill_hints
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.terminal.progress import ProgressLine
from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Status, Stopped
from xword_cp.messages import counted
from xword_cp.puzzle.cells import BLANK, SOLID
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.results import Explanation


def explain(
    words: options.Words,
    grid: options.GridFile,
    time_limit: options.TimeLimit = None,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
    *,
    inputs: Inputs,
) -> int:
    """Say why a grid has no fill, and what to change."""
    screen = Screen(quiet, as_json)
    run = running.Run(screen, time_limit)
    try:
        with run.showing(ProgressLine()):
            word_list, crossword, rules = inputs.read(words, grid, run)
            found = api.explain(word_list, crossword, rules=rules, **run.controls)
    except Stopped as stop:
        found = Explanation(status=stop.status)

    screen.json(dataclasses.asdict(found))
    if found.fillable is None:
        screen.aside(f"{running.stop_cause(found.status)} before it was known if there is a fill")
        return exits.for_stop(found.status)
    marked = [slot for slot in crossword.slots if slot.name in (found.conflict or found.tightest)]
    if screen.chatty and marked:
        _draw(screen, crossword, marked, "light_sky_blue1" if found.fillable else "light_coral")
    if not as_json:
        lines = _fills(found, marked) if found.fillable else _conflict(found, marked)
        screen.write("".join(f"{line}\n" for line in lines))
    if not found.fillable:
        screen.notice(*no_fill_hints(word_list, crossword, rules, found.reason))
    if found.status == Status.INTERRUPTED:
        return exits.for_stop(found.status)
    return exits.Exit.OK if found.fillable else exits.Exit.NO


def _draw(screen: Screen, grid: Grid, slots: list[Slot], colour: str) -> None:
    marks = {place: colour for slot in slots for place in slot.cells}
    if screen.is_terminal:
        from xword_cp.cli.terminal.drawing import draw_grid, given_marks

        screen.show(draw_grid(grid, given_marks(grid) | marks))
        return
    for r, row in enumerate(grid.rows):
        cells = ["#" if cell in SOLID else "." if cell in BLANK else cell for cell in row]
        screen.say(
            "".join(f"[{x}]" if (r, c) in marks else f" {x} " for c, x in enumerate(cells)).rstrip()
        )


def _fills(found: Explanation, slots: list[Slot]) -> list[str]:
    lines = ["This grid has a fill." + " Its tightest slots:" * bool(slots)]
    for slot in sorted(slots, key=lambda slot: found.tightest[slot.name]):
        lines.append(
            f"  {slot.title}, `{slot.shown}`: {counted(found.tightest[slot.name], 'word')}"
        )
    return lines


def _conflict(found: Explanation, slots: list[Slot]) -> list[str]:
    lines = [f"No fill: {found.reason}." if found.reason else "No fill."]
    if len(slots) > 1 or (slots and not found.reason):
        lines.append(
            f"These {len(slots)} slots cannot be filled together:"
            if len(slots) > 1
            else "This slot cannot be filled:"
        )
        lines += [f"  {slot.title}, `{slot.shown}`" for slot in slots]
    if not found.minimal:
        lines.append(f"{running.stop_cause(found.status)}, so this set may not be minimal.")
    elif not found.change:
        lines.append("No single change was found that resolves it; try a block, or a larger list.")
    else:
        rest = (
            "The whole grid then fills."
            if found.change_fills_grid
            else "The grid may have other conflicts."
        )
        lines.append(f"To resolve it, {found.change}. {rest}")
    return lines
