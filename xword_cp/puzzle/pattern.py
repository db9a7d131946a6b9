"""A *pattern* is where a grid's blocks are. These are the measures that editors go by."""

from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass
from enum import StrEnum
from itertools import count

from xword_cp.puzzle.cells import BLOCK, SOLID, Place, beside
from xword_cp.puzzle.grid import Grid


class Style(StrEnum):
    AMERICAN = "american"  # Every letter is *checked*: it is in two entries.
    BRITISH = "british"  # A lattice, in which every second letter is checked.
    DENSE = "dense"  # As in continental Europe: few blocks, none beside another, no symmetry.


class Symmetry(StrEnum):
    ROTATIONAL = "rotational"
    MIRROR = "mirror"
    NONE = "none"

    def twin(self, place: Place, height: int, width: int) -> Place:
        """The cell that must be a block whenever this one is."""
        row, column = place
        if self == Symmetry.ROTATIONAL:
            return height - 1 - row, width - 1 - column
        if self == Symmetry.MIRROR:
            return row, width - 1 - column
        return place


@dataclass(frozen=True, kw_only=True)
class Measures:
    """The figures of a pattern."""

    words: int
    blocks: int
    threes: int  # Words of three letters.
    cheaters: int  # Blocks that add no word.
    wall: int  # The longest straight run of blocks.
    clump: int  # The largest group of blocks.
    chokes: int  # Cells without which the grid would fall apart.


def measures(grid: Grid) -> Measures:
    lengths = [len(slot.cells) for slot in grid.slots if len(slot.cells) > 1]
    blocks = {place for place in grid.places() if grid[place] == BLOCK}
    white = white_cells(grid)
    return Measures(
        words=len(lengths),
        threes=lengths.count(3),
        chokes=len(chokes(white)),
        **block_measures(blocks, white),
    )


def block_measures(blocks: Set[Place], white: Set[Place]) -> dict[str, int]:
    """The measures that more blocks can only raise."""

    def run_of_blocks(row: int, column: int, down: int, right: int) -> int:
        return next(n for n in count() if (row + n * down, column + n * right) not in blocks)

    def parts_two_words(row: int, column: int) -> bool:
        above_and_below = {(row - 1, column), (row + 1, column)}
        left_and_right = {(row, column - 1), (row, column + 1)}
        return above_and_below <= white or left_and_right <= white

    walls = [run_of_blocks(*place, *step) for place in blocks for step in ((0, 1), (1, 0))]
    return {
        "blocks": len(blocks),
        "cheaters": len([place for place in blocks if not parts_two_words(*place)]),
        "wall": max(walls, default=0),
        "clump": max(map(len, groups(blocks)), default=0),
    }


def most_words(height: int, width: int) -> int:
    """Newspapers take 78 in 15x15 and 140 in 21x21. This curve goes through both."""
    exact = 78 * float((height * width / 225) ** 0.869)
    # A mini has hardly any blocks, and so a few words more than the curve allows.
    return round(exact) if height * width > 100 else int(exact) + 2


def white_cells(grid: Grid) -> set[Place]:
    return {place for place in grid.places() if grid[place] not in SOLID}


def symmetry_of(grid: Grid) -> Symmetry:
    """The first symmetry that a grid's slots have. Bars count, as well as blocks."""
    runs = {frozenset(slot.cells) for slot in grid.slots}
    height, width = grid.height, grid.width

    def has(symmetry: Symmetry) -> bool:
        return all(
            frozenset([symmetry.twin(place, height, width) for place in run]) in runs
            for run in runs
        )

    return next(filter(has, Symmetry))


def groups(cells: Collection[Place]) -> list[list[Place]]:
    """Divide some cells into the groups that hang together side by side, the largest first."""
    left, found = set(cells), []
    for first in sorted(cells):
        if first in left:
            left.remove(first)
            group = [first]
            for place in group:  # It grows while it is walked.
                near = [other for other in beside(place) if other in left]
                left.difference_update(near)
                group += near
            found.append(group)
    return sorted(found, key=len, reverse=True)


def touching_blocks(grid: Grid) -> set[Place]:
    blocks = {place for place in grid.places() if grid[place] == BLOCK}
    return {place for place in blocks if not blocks.isdisjoint(beside(place))}


def tight_chokes(white: Set[Place]) -> set[Place]:
    """The cells in which a block would leave two parts of two cells or more."""

    def large_parts(place: Place) -> int:
        return sum(len(group) > 1 for group in groups(white - {place}))

    return {place for place in chokes(white) if large_parts(place) > 1}


def linked(size: int, links: Iterable[tuple[int, int]]) -> list[int]:
    """For each number below `size`, the lowest that it has a chain of links to."""
    lower = list(range(size))
    for one, other in links:
        while lower[one] != one:
            one = lower[one]
        while lower[other] != other:
            other = lower[other]
        lower[max(one, other)] = min(one, other)
    for number in range(size):
        lower[number] = lower[lower[number]]
    return lower


def chokes(white: Collection[Place]) -> set[Place]:
    """The cells without which the others fall apart: the articulation points of their graph.

    This is the depth-first search of Hopcroft and Tarjan (1973). `lowest` is the least depth that
    can be reached from a cell or from those below it in the search. A cell is a choke if one of
    its branches reaches no higher than the cell itself.
    """
    depths: dict[Place, int] = {}
    lowest: dict[Place, int] = {}
    found: set[Place] = set()
    for root in white:
        if root in depths:
            continue
        depths[root] = lowest[root] = 0
        path = [(root, beside(root))]
        branches_of_root = 0
        while path:
            place, untried = path[-1]
            near = next(untried, None)
            if near is None:
                path.pop()
                if not path:
                    break
                above = path[-1][0]
                lowest[above] = min(lowest[above], lowest[place])
                if above == root:
                    branches_of_root += 1
                elif lowest[place] >= depths[above]:
                    found.add(above)
            elif near in depths:
                lowest[place] = min(lowest[place], depths[near])
            elif near in white:
                depths[near] = lowest[near] = len(path)
                path.append((near, beside(near)))
        if branches_of_root > 1:  # Nothing is higher than the root, so it has a rule of its own.
            found.add(root)
    return found
