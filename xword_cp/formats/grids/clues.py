"""Putting a puzzle file's clues on its slots.

Slots are *linked* if one clue covers them all. The first has that clue, and each other may have a
*pointer* to it, such as "See 1".
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from xword_cp.messages import counted
from xword_cp.puzzle.clues import ends_with_enumeration
from xword_cp.puzzle.grid import Clue, Grid, Slot, is_pointer

# Programs write an enumeration as `3,5`, `3, 5` or `3 5`.
_SPACE_BETWEEN_LENGTHS = re.compile(r"(?<=\d),? (?=\d)")
_ONLY_LENGTHS = re.compile(r"\s*\([\d ,-]+\)\s*")


class FileClue(NamedTuple):
    """A clue as a file gives it."""

    slots: Sequence[Slot]  # Several if they are linked, and none if the grid has no place for it.
    text: str
    enumeration: str = ""


def with_clues(
    grid: Grid, file_clues: Sequence[FileClue], name: str, notices: Iterable[str]
) -> Grid:
    """Finish reading the file `name`: give its grid its clues and its notices.

    Each clue is tied to the entries that its slots have now, so that it goes when they change. A
    pointer is tied to all the entries of the clue that it points to.
    """
    linked_with = {slot.name: clue.slots for clue in file_clues for slot in clue.slots[1:]}
    clues: dict[str, Clue] = {}
    for slots, text, enumeration in file_clues:
        if slots and _is_only_an_enumeration(text, slots):
            text, enumeration = "", text.strip().strip("()")
        if slots and (text or enumeration) and slots[0].name not in clues:
            own = slots[0]
            group = linked_with.get(own.name, ()) if is_pointer(text) else slots
            linked = tuple((slot.name, slot.pattern) for slot in group if slot != own)
            lengths = _SPACE_BETWEEN_LENGTHS.sub(",", enumeration.strip("() "))
            clues[own.name] = Clue(own.pattern, text, linked, lengths)
    notices = list(notices)
    if lost := [clue for clue in file_clues if not clue.slots]:
        notices.append(f"{name}: left out {counted(len(lost), 'clue')} without a slot")
    return replace(grid, about=replace(grid.about, clues=clues), notices=tuple(notices))


def _is_only_an_enumeration(text: str, slots: Sequence[Slot]) -> bool:
    """Whether a clue is like `(3,5)`, as some programs write one that is still missing."""
    letters = sum(len(slot.pattern) for slot in slots)
    return bool(_ONLY_LENGTHS.fullmatch(text)) and ends_with_enumeration(text, letters)


def clued_slots(grid: Grid) -> list[Slot]:
    """The slots that take a clue. A cell that stands alone has no number, and so takes none."""
    return [slot for slot in grid.slots if len(slot.cells) > 1]


def clue_text(grid: Grid, name: str) -> str:
    return grid.about.clues[name].text if name in grid.about.clues else ""
