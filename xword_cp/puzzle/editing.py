"""Changes to a grid before it is filled: writing entries in, and asking for other ones."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product

from xword_cp.errors import XwordError
from xword_cp.messages import counted, quoted
from xword_cp.puzzle.cells import BLANK, OPEN, SOLID, Place
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.words import fold, letters_of, squeeze

ALL = "all"
_RANGE = re.compile(r"R(\d{1,9})C(\d{1,9})(?::R(\d{1,9})C(\d{1,9}))?", re.IGNORECASE)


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
    grid: Grid,
    entries: Iterable[tuple[str, str]] = (),
    refill: Sequence[str] = (),
    rework: Sequence[str] = (),
    held: Sequence[str] = (),
    fold_accents: bool = False,
) -> Grid:
    """Clear what `refill` and `rework` name, but for the `held` slots; then write `entries` in."""
    written = [(find_slot(grid, name), word) for name, word in entries]
    for slot, times in Counter(slot for slot, _ in dict.fromkeys(written)).items():
        if times > 1:
            raise XwordError(f"{slot.title} is set twice; choose one word")
    everything = ALL in (name.lower() for name in refill)
    refilled = [] if everything else [find_slot(grid, name) for name in refill]
    if both := [slot for slot, _ in written if slot in refilled]:
        raise XwordError(f"{both[0].title} is both set and refilled; choose one")
    reworked = {place for name in rework for place in _cells_named(grid, name)}
    cleared = reworked.union(*(slot.cells for slot in refilled))
    # A rebus is part of the theme, and its crossing entry could not do without it.
    cleared = set(grid.places()) if everything else {at for at in cleared if len(grid[at]) == 1}
    cleared -= _held_cells(grid, held, refilled)
    changes = {at: OPEN for at in cleared if grid[at] not in SOLID + BLANK}
    if reworked and all(changes.get(at, grid[at]) != OPEN for at in reworked):
        raise XwordError("the part to rework has no letter that may change")

    keep, avoid, former = (
        {} if everything else dict(x) for x in (grid.keep, grid.avoid, grid.former)
    )
    for slot in (slot for slot in grid.slots if slot.given and not everything):
        if slot in refilled:
            avoid[slot.name] = slot.pattern
        elif touched := changes.keys() & slot.cells:
            keep[slot.name] = slot.pattern
            former |= {slot.name: slot.pattern} if touched & reworked else {}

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
    cells = grid.with_cells(changes)
    spelt = [fold(word, fold_accents) for _, word in written]
    spellings = {**grid.about.spellings, **{letters_of(x): x for x in spelt if not x.isalnum()}}
    about = replace(grid.about, spellings=spellings)
    return replace(
        grid, rows=cells, subsets=subsets, about=about, keep=keep, avoid=avoid, former=former
    )


def with_pattern(grid: Grid, changes: Mapping[Place, str]) -> Grid:
    """With other blocks. What belongs to a slot goes with it, if it has the same cells."""
    bare = replace(grid, rows=grid.with_cells(changes), labels={}, keep={}, avoid={}, former={})
    now = {slot.places: slot.name for slot in bare.slots}
    names = {slot.name: now[slot.places] for slot in grid.slots if slot.places in now}
    keep, avoid, former = (
        {names[name]: word for name, word in words.items() if name in names}
        for words in (grid.keep, grid.avoid, grid.former)
    )
    clues = {
        names[name]: clue._replace(linked=tuple((names[x], entry) for x, entry in clue.linked))
        for name, clue in grid.about.clues.items()
        if name in names and all(x in names for x, _ in clue.linked)
    }
    circles = frozenset(at for at in grid.about.circles if bare[at] not in SOLID)
    about = replace(grid.about, clues=clues, circles=circles)
    return replace(bare, keep=keep, avoid=avoid, former=former, about=about)


def _cells_named(grid: Grid, name: str) -> Iterable[Place]:
    """Those of a slot, of a range such as `R1C1:R5C5`, or all."""
    if name.lower() == ALL:
        return grid.places()
    if not (found := _RANGE.fullmatch(name.strip())):
        if ":" in name:
            raise XwordError(f"{quoted(name)} is not a range; write one like R1C1:R5C5")
        return find_slot(grid, name).cells
    top, left, bottom, right = map(int, found.groups() if found[3] else found.groups()[:2] * 2)
    (top, bottom), (left, right) = sorted((top, bottom)), sorted((left, right))
    if min(top, left) < 1 or bottom > grid.height or right > grid.width:
        raise XwordError(f"{quoted(name)} is not within R1C1:R{grid.height}C{grid.width}")
    return product(range(top - 1, bottom), range(left - 1, right))


def _held_cells(grid: Grid, names: Sequence[str], refilled: list[Slot]) -> set[Place]:
    slots = [find_slot(grid, name) for name in names]
    for slot in slots:
        if not slot.given:
            raise XwordError(f"{slot.title} has no whole entry to keep; --set writes one in")
        if slot in refilled:
            raise XwordError(f"{slot.title} is both kept and refilled; choose one")
    return {place for slot in slots for place in slot.cells}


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
