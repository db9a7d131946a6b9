"""Putting a puzzle file's clues on its slots."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from xword_cp.messages import counted
from xword_cp.puzzle.grid import Clue, Grid, Slot, is_pointer


class Written(NamedTuple):
    """A clue for one slot, or for several that are linked; for none, if it has no place here."""

    slots: Sequence[Slot]
    text: str
    enumeration: str = ""


def with_clues(grid: Grid, written: Iterable[Written], name: str, notices: Iterable[str]) -> Grid:
    """Tie each clue to the entries that its slots have now, and "See 1" to those of 1."""
    written, clues = list(written), dict[str, Clue]()
    groups = {slot.name: each.slots for each in written for slot in each.slots[1:]}
    for slots, text, enumeration in written:
        if slots and (text or enumeration) and slots[0].name not in clues:
            own = slots[0]
            others = groups.get(own.name, ()) if is_pointer(text) else slots
            linked = tuple((slot.name, slot.pattern) for slot in others if slot != own)
            lengths = re.sub(r"(?<=\d),? (?=\d)", ",", enumeration)
            clues[own.name] = Clue(own.pattern, text, linked, lengths)
    lost = sum(not each.slots for each in written)
    left_out = [f"{name}: left out {counted(lost, 'clue')} without a slot"] * bool(lost)
    return replace(grid, about=replace(grid.about, clues=clues), notices=(*notices, *left_out))


def clued_slots(grid: Grid) -> list[Slot]:
    """A cell that stands alone has no number, and so no clue."""
    return [slot for slot in grid.slots if len(slot.cells) > 1]


def clue_text(grid: Grid, name: str) -> str:
    return grid.about.clues[name].text if name in grid.about.clues else ""
