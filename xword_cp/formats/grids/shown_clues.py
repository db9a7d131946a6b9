"""A puzzle's clues as the solver gets them, on a sheet, on a page or in a .puz."""

from typing import NamedTuple

from xword_cp.formats.grids.clues import clued_slots
from xword_cp.formats.headings import ENGLISH, Headings
from xword_cp.puzzle.clues import ends_with_enumeration
from xword_cp.puzzle.grid import Clue, Grid, Slot, is_pointer
from xword_cp.puzzle.styled import joined


class ShownClue(NamedTuple):
    numbers: str  # As in `1`, or `1,3` for linked slots.
    text: str  # Empty if the clue is missing.
    enumeration: str  # Empty unless it is to be shown.
    group: tuple[str, ...]  # The names of the slots that spell its answer, in order.

    @property
    def with_enumeration(self) -> str:
        if not self.enumeration:
            return self.text
        return joined(self.text, " " if self.text else "", f"({self.enumeration})")


def shown_clues(grid: Grid, headings: Headings = ENGLISH) -> dict[str, ShownClue]:
    """The clue of each slot, by its name. One that only continues another gets a pointer."""
    groups = {name: _group(name, clue) for name, clue in grid.about.clues.items()}
    continues = {other: group for group in groups.values() for other in group[1:]}
    shown = {}
    for slot in clued_slots(grid):
        clue = grid.about.clues.get(slot.name, Clue(slot.pattern, ""))
        group = groups.get(slot.name, (slot.name,))
        numbers = ",".join(_number(grid.slot(name), slot, headings) for name in group)
        text = clue.text
        if slot.name in continues and (not text or is_pointer(text)):
            group = continues[slot.name]
            text = text or f"{headings['see']} {_number(grid.slot(group[0]), slot, headings)}"
        shown[slot.name] = ShownClue(numbers, text, enumeration_shown(grid, slot), group)
    return shown


def enumeration_shown(grid: Grid, slot: Slot) -> str:
    """The lengths to put after a clue: none if it has them already, or continues another."""
    if not grid.about.shows_enumerations:
        return ""
    clue = grid.about.clues.get(slot.name, Clue(slot.pattern, ""))
    entries = [slot.pattern, *(entry for _, entry in clue.linked)]
    if clue.linked and is_pointer(clue.text):
        return ""
    if ends_with_enumeration(clue.text, sum(map(len, entries))):
        return ""
    if not (clue.enumeration or clue.linked) and slot.name in grid.continuations:
        return ""
    return clue.enumeration or ",".join(str(len(entry)) for entry in entries)


def _group(name: str, clue: Clue) -> tuple[str, ...]:
    if is_pointer(clue.text):  # It is tied to the slots of another clue, but does not lead them.
        return (name,)
    return (name, *(other for other, _ in clue.linked))


def _number(slot: Slot, clued: Slot, headings: Headings) -> str:
    """A slot's number, with its direction if that is not the one of the `clued` slot's list."""
    number = slot.name[:-1]
    if slot.across == clued.across:
        return number
    return f"{number} {headings['across' if slot.across else 'down']}"
