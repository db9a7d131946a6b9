"""The remedies that add or remove a block around a conflict, together with its symmetric twin."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xword_cp.puzzle.cells import BLOCK, OPEN, WILD, Place
from xword_cp.puzzle.editing import with_pattern
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.inspection import pattern_flaws, style_of
from xword_cp.puzzle.pattern import Style, symmetry_of


class BlockChange(NamedTuple):
    places: list[Place]  # A cell, and its twin if that is another.
    adds_blocks: bool
    grid: Grid  # The grid after the change.


def block_changes(grid: Grid, conflict: Sequence[Slot]) -> Iterator[BlockChange]:
    """Find the changes that keep the given entries, and make the grid no worse to an editor."""
    if grid.bars or any(WILD in row for row in grid.rows):
        return
    symmetry = symmetry_of(grid)
    style = style_of(grid)
    flaws_before = _flaws(grid, style)
    tried: set[Place] = set()
    for place in _places_to_try(grid, conflict):
        pair = sorted({place, symmetry.twin(place, grid.height, grid.width)})
        if pair[0] in tried or {grid[each] for each in pair} not in ({OPEN}, {BLOCK}):
            continue
        tried.add(pair[0])
        adds_blocks = grid[place] == OPEN
        changed = with_pattern(grid, dict.fromkeys(pair, BLOCK if adds_blocks else OPEN))
        keeps_entries = changed.slots and _given_entries(changed) == _given_entries(grid)
        if keeps_entries and _flaws(changed, style) <= flaws_before:
            yield BlockChange(pair, adds_blocks, changed)


def _places_to_try(grid: Grid, conflict: Sequence[Slot]) -> Iterator[Place]:
    """The cells of the conflict, its crossings first; then those just beyond its slots' ends."""
    slots_through = Counter(place for slot in conflict for place in slot.cells)
    for place, _ in slots_through.most_common():
        yield place
    inside = set(grid.places())
    for slot in conflict:
        for (row, column), step in ((slot.places[0], -1), (slot.places[-1], 1)):
            beyond = (row, column + step) if slot.across else (row + step, column)
            if beyond in inside:
                yield beyond


def _flaws(grid: Grid, style: Style) -> Counter[str]:
    """The size of each kind of flaw. A flaw of the whole grid has no cells, so it counts 1."""
    flaws = pattern_flaws(grid, style)
    return Counter({flaw.kind: 1 + len(flaw.cells) + len(flaw.slots) for flaw in flaws})


def _given_entries(grid: Grid) -> set[str]:
    return {slot.pattern for slot in grid.slots if slot.given}
