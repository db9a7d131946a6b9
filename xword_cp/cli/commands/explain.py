"""`explain`."""

import dataclasses

import xword_cp
from xword_cp import (
    Explanation,
    Grid,
    Slot,
    Status,
)
from xword_cp.cli import exits, options
from xword_cp.cli.cells import BLANK, SOLID, described
from xword_cp.cli.hints import no_fill_hints
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.running import Run, Stopped
from xword_cp.cli.terminal.progress import ProgressLine
from xword_cp.cli.terminal.screen import Screen
from xword_cp.cli.wording import counted, stop_cause, worded

_PLAIN_SYMBOLS = dict.fromkeys(SOLID, "#") | dict.fromkeys(BLANK, ".")


def explain(
    words: options.Words,
    grid: options.GridFile,
    time_limit: options.TimeLimit = None,
    *,
    run: Run,
    inputs: Inputs,
) -> int:
    """Say why a grid has no fill, and what to change."""
    screen = run.screen
    try:
        with run.working(time_limit, ProgressLine()):
            word_list, crossword, rules = inputs.read(words, grid, run)
            found = xword_cp.explain(word_list, crossword, rules=rules, **run.controls)
    except Stopped as stop:
        found = Explanation(status=stop.status)

    change = found.change and worded(found.change)
    screen.json(dataclasses.asdict(found) | {"change": change})
    if found.fillable is None:
        screen.aside(f"{stop_cause(found.status)} before it was known if there is a fill")
        return exits.for_stop(found.status)
    marked = [slot for slot in crossword.slots if slot.name in (found.conflict or found.tightest)]
    if screen.chatty and marked:
        _draw(screen, crossword, marked, "light_sky_blue1" if found.fillable else "light_coral")
    if not screen.as_json:
        lines = (
            _fills(found, crossword, marked)
            if found.fillable
            else _conflict(found, crossword, marked)
        )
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
        line = ""
        for c, cell in enumerate(row):
            symbol = _PLAIN_SYMBOLS.get(cell, cell)
            line += f"[{symbol}]" if (r, c) in marks else f" {symbol} "
        screen.say(line.rstrip())


def _fills(found: Explanation, grid: Grid, slots: list[Slot]) -> list[str]:
    lines = ["This grid has a fill. Its tightest slots:" if slots else "This grid has a fill."]
    for slot in sorted(slots, key=lambda slot: found.tightest[slot.name]):
        lines.append(f"  {described(grid, slot)}: {counted(found.tightest[slot.name], 'word')}")
    return lines


def _conflict(found: Explanation, grid: Grid, slots: list[Slot]) -> list[str]:
    lines = [f"No fill: {found.reason}." if found.reason else "No fill."]
    if len(slots) > 1 or (slots and not found.reason):
        lines.append(
            f"These {len(slots)} slots cannot be filled together:"
            if len(slots) > 1
            else "This slot cannot be filled:"
        )
        lines += [f"  {described(grid, slot)}" for slot in slots]
    if not found.minimal:
        lines.append(f"{stop_cause(found.status)}, so this set may not be minimal.")
    elif not found.change:
        lines.append("No single change was found that resolves it; try a block, or a larger list.")
    else:
        rest = (
            "The whole grid then fills."
            if found.change_fills_grid
            else "The grid may have other conflicts."
        )
        lines.append(f"To resolve it, {worded(found.change)}. {rest}")
    return lines
