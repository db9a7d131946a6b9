"""A *pattern* is where a grid's blocks are. These are the measures that editors go by."""

from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass
from enum import StrEnum
from itertools import count

from xword_cp.puzzle.cells import BLOCK, SOLID, Place, beside
from xword_cp.puzzle.grid import Grid


class Style(StrEnum):
    AMERICAN = "american"  # Every letter is checked.
    BRITISH = "british"  # A lattice, in which every second letter is.


class Symmetry(StrEnum):
    ROTATIONAL = "rotational"
    MIRROR = "mirror"
    NONE = "none"

    def twin(self, place: Place, height: int, width: int) -> Place:
        if self == Symmetry.NONE:
            return place
        return place[0] if self == Symmetry.MIRROR else height - 1 - place[0], width - 1 - place[1]


@dataclass(frozen=True, kw_only=True)
class Measures:
    """A *cheater* is a block that adds no word. `wall` is the longest straight run of blocks,
    `clump` their largest group, and a *choke* a cell without which the grid falls apart.
    """

    words: int
    blocks: int
    threes: int
    cheaters: int
    wall: int
    clump: int
    chokes: int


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
    """Those that more blocks can only raise."""

    def wall(row: int, column: int, down: int) -> int:
        return next(n for n in count() if (row + n * down, column + n * (1 - down)) not in blocks)

    return {
        "blocks": len(blocks),
        "cheaters": sum(
            not ({(r - 1, c), (r + 1, c)} <= white or {(r, c - 1), (r, c + 1)} <= white)
            for r, c in blocks
        ),
        "wall": max((wall(*place, down) for place in blocks for down in (0, 1)), default=0),
        "clump": max(map(len, groups(blocks)), default=0),
    }


def most_words(height: int, width: int) -> int:
    """Newspapers take 78 in 15x15 and 140 in 21x21. This curve goes through both."""
    exact = 78 * float((height * width / 225) ** 0.869)
    return round(exact) if height * width > 100 else int(exact) + 2


def white_cells(grid: Grid) -> set[Place]:
    return {place for place in grid.places() if grid[place] not in SOLID}


def symmetry_of(grid: Grid) -> Symmetry:
    """The first that its slots have."""
    runs = {frozenset(slot.cells) for slot in grid.slots}

    def has(symmetry: Symmetry) -> bool:
        twins = (frozenset(symmetry.twin(at, grid.height, grid.width) for at in x) for x in runs)
        return runs.issuperset(twins)

    return next(filter(has, Symmetry))


def groups(cells: Collection[Place]) -> list[list[Place]]:
    """Those that hang together side by side, the largest first."""
    left, found = set(cells), []
    for first in sorted(cells):
        if first in left:
            left.remove(first)
            found.append(group := [first])
            for place in group:
                group += (near := [at for at in beside(place) if at in left])
                left.difference_update(near)
    return sorted(found, key=len, reverse=True)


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
    """The articulation points, after Hopcroft and Tarjan (1973)."""
    depths, lowest, found = dict[Place, int](), dict[Place, int](), set[Place]()
    for root in white:
        if root in depths:
            continue
        path, branches, depths[root], lowest[root] = [(root, beside(root))], 0, 0, 0
        while path:
            place, ahead = path[-1]
            if (near := next(ahead, None)) is None:
                path.pop()
                if path:
                    above = path[-1][0]
                    lowest[above] = min(lowest[above], lowest[place])
                    branches += above == root
                    if lowest[place] >= depths[above] and (above != root or branches > 1):
                        found.add(above)
            elif near in depths:
                lowest[place] = min(lowest[place], depths[near])
            elif near in white:
                depths[near] = lowest[near] = len(path)
                path.append((near, beside(near)))
    return found
