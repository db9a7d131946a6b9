"""A block more or less around a conflict, with its symmetric twin."""

from collections import Counter
from collections.abc import Iterator, Sequence

from xword_cp.puzzle.cells import BLOCK, OPEN, WILD, Place
from xword_cp.puzzle.editing import with_pattern
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.inspection import pattern_flaws, style_of
from xword_cp.puzzle.pattern import symmetry_of


def block_changes(grid: Grid, conflict: Sequence[Slot]) -> Iterator[tuple[list[Place], bool, Grid]]:
    """The cells, whether they become blocks, and the grid. None is worse to an editor."""
    if grid.bars or any(WILD in row for row in grid.rows):
        return
    symmetry, style = symmetry_of(grid), style_of(grid)

    def flaws(some: Grid) -> Counter[str]:
        return Counter(
            {x.kind: 1 + len(x.cells) + len(x.slots) for x in pattern_flaws(some, style)}
        )

    def given(some: Grid) -> set[str]:
        return {slot.pattern for slot in some.slots if slot.given}

    crowded = Counter(place for slot in conflict for place in slot.cells).most_common()
    ends = [
        (row + step * (not slot.across), column + step * slot.across)
        for slot in conflict
        for (row, column), step in ((slot.places[0], -1), (slot.places[-1], 1))
    ]
    inside, before, tried = set(grid.places()), flaws(grid), set()
    for place in (*(at for at, _ in crowded), *filter(inside.__contains__, ends)):
        pair = sorted({place, symmetry.twin(place, grid.height, grid.width)})
        if pair[0] not in tried and {grid[at] for at in pair} in ({OPEN}, {BLOCK}):
            tried.add(pair[0])
            adds = grid[place] == OPEN
            changed = with_pattern(grid, dict.fromkeys(pair, BLOCK if adds else OPEN))
            if changed.slots and given(changed) == given(grid) and flaws(changed) <= before:
                yield pair, adds, changed
