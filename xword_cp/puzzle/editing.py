"""Changes to a grid before it is filled: writing entries in, and asking for other ones."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from xword_cp.errors import XwordError, counted, quoted
from xword_cp.puzzle.grid import BLANK, OPEN, SOLID, Grid, Place, Slot
from xword_cp.puzzle.words import fold, letters_of, squeeze

ALL = "all"


def find_slot(grid: Grid, name: str) -> Slot:
    """The slot called `17A`, `17a` or `17-Across`."""
    wanted = squeeze(name.upper())
    for slot in grid.slots:
        if wanted in (squeeze(slot.name.upper()), squeeze(slot.title.upper())):
            return slot
    number = wanted.rstrip("ACDNORSW")
    near = [slot.name for slot in grid.slots if slot.name[:-1] == number]
    hint = (
        f"there is {' and '.join(near)}" if near else f"a slot is named like {grid.slots[-1].name}"
    )
    raise XwordError(f"the grid has no slot {quoted(name)}; {hint}")


def edited(
    grid: Grid, entries: Iterable[tuple[str, str]], refill: Sequence[str], fold_accents: bool
) -> Grid:
    """Clear the slots that `refill` names, or all of them, then write `entries` in."""
    written = [(find_slot(grid, name), word) for name, word in entries]
    for slot, times in Counter(slot for slot, _ in dict.fromkeys(written)).items():
        if times > 1:
            raise XwordError(f"{slot.title} is set twice; choose one word")
    keep, avoid = dict(grid.keep), dict(grid.avoid)
    if ALL in (name.lower() for name in refill):
        changes = {at: OPEN for at in grid.places() if grid[at] not in SOLID + BLANK}
        keep, avoid = {}, {}
    else:
        cleared = [find_slot(grid, name) for name in refill]
        if both := [slot for slot, _ in written if slot in cleared]:
            raise XwordError(f"{both[0].title} is both set and refilled; choose one")
        # A rebus is part of the theme, and its crossing entry could not do without it.
        letters = (at for slot in cleared for at in slot.cells if grid[at] not in BLANK)
        changes = {at: OPEN for at in letters if len(grid[at]) == 1}
        for slot in grid.slots:
            if slot.given and slot in cleared:
                avoid[slot.name] = slot.pattern
            elif slot.given and not changes.keys().isdisjoint(slot.cells):
                keep[slot.name] = slot.pattern

    writers: dict[Place, Slot] = {}
    for slot, word in written:
        for place, cell in _spread(grid, slot, word, fold_accents).items():
            if place in writers and changes[place] != cell:
                clash = f"{changes[place].upper()} and {cell.upper()}"
                where = f"row {place[0] + 1}, column {place[1] + 1}"
                raise XwordError(f"{writers[place].title} and {slot.title} put {clash} in {where}")
            changes[place], writers[place] = cell, slot
        avoid.pop(slot.name, None)
    subsets = {place: letters for place, letters in grid.subsets.items() if place not in writers}
    return replace(grid, cells=grid.with_cells(changes), subsets=subsets, keep=keep, avoid=avoid)


def _spread(grid: Grid, slot: Slot, written: str, fold_accents: bool) -> dict[Place, str]:
    """A word over a slot's cells: a letter each, or several in a cell that is a rebus now."""
    word = letters_of(fold(written, fold_accents))
    if not word.isalnum():
        raise XwordError(f"{quoted(written)} cannot go in {slot.title}: write letters or digits")
    if len(word) == len(slot.cells):
        return dict(zip(slot.cells, word, strict=True))
    cells = dict.fromkeys(slot.cells, "")
    for place, letter in zip(slot.places, word, strict=False):
        cells[place] += letter
    rebuses_stay = all(cell == grid[at] for at, cell in cells.items() if len(grid[at]) > 1)
    if len(word) != len(slot.places) or not rebuses_stay:
        sizes = (
            f"{counted(len(word), 'letter')}, but {slot.title} has {counted(len(cells), 'cell')}"
        )
        raise XwordError(f"{quoted(written)} has {sizes}")
    return cells
