"""What a designed grid must be like, and how published ones look."""

import functools
import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from xword_cp.errors import XwordError
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.cells import BLOCK, OPEN, OUTSIDE, WILD, Place
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.pattern import Measures, Style, Symmetry, measures, most_words
from xword_cp.puzzle.words import capital

SHORTEST, LONGEST_SIDE = 3, 25
# From this length on, no other across entry may be longer than a theme entry.
STANDS_OUT = 9

# The median and the 95th percentile of the New York Times's 15x15s of 2014 to 2017. Those of a
# lattice are our own choice.
_THEMED = (
    Measures(words=78, blocks=38, threes=17, cheaters=2, wall=3, clump=4, chokes=0),
    Measures(words=78, blocks=40, threes=26, cheaters=8, wall=4, clump=5, chokes=4),
)
_THEMELESS = (
    Measures(words=70, blocks=30, threes=12, cheaters=2, wall=3, clump=4, chokes=0),
    Measures(words=72, blocks=36, threes=18, cheaters=14, wall=5, clump=7, chokes=2),
)
_LATTICE = (
    Measures(words=30, blocks=66, threes=0, cheaters=30, wall=3, clump=5, chokes=0),
    Measures(words=32, blocks=76, threes=2, cheaters=76, wall=4, clump=7, chokes=4),
)


class Span(NamedTuple):
    """Where a slot could be: in which row or column, from where, and how long."""

    across: bool
    line: int
    start: int
    length: int

    def place(self, offset: int) -> Place:
        return (self.line, self.start + offset) if self.across else (self.start + offset, self.line)

    @property
    def places(self) -> tuple[Place, ...]:
        return _places(self)

    @property
    def ends(self) -> tuple[Place, Place]:
        """The blocks around it, which may lie beyond the edge."""
        return self.place(-1), self.place(self.length)


@functools.cache
def _places(span: Span) -> tuple[Place, ...]:
    return tuple(map(span.place, range(span.length)))


Placement = tuple[tuple[str, Span], ...]
"""Where the theme entries are, and perhaps the included words."""


@dataclass(frozen=True)
class Brief:
    """`start` has the size, and the blocks and letters that must stay."""

    start: Grid
    theme: tuple[str, ...]
    symmetry: Symmetry
    style: Style
    max_words: int | None

    def __post_init__(self) -> None:
        grid = self.start
        if (
            not SHORTEST
            <= min(grid.height, grid.width)
            <= max(grid.height, grid.width)
            <= LONGEST_SIDE
        ):
            raise XwordError(f"a designed grid has {SHORTEST} to {LONGEST_SIDE} cells a side")
        if grid.bars or any(cell in (WILD, OUTSIDE) for row in grid.rows for cell in row):
            raise XwordError("design lays out blocks, so it takes no bars, wild cells or gaps")
        if self.style == Style.BRITISH and not all(x % 2 == 0 for x in self.twin((0, 0))):
            raise XwordError("a symmetric lattice needs an odd size, such as 13 or 15")
        for word, times in Counter(self.theme).items():
            if not (word.isalpha() and SHORTEST <= len(word) <= grid.width):
                room = f"{SHORTEST} to {grid.width} letters" + ", and no other signs" * (
                    not word.isalpha()
                )
                raise XwordError(
                    f"the theme entry {quoted(word)} cannot run across: it takes {room}"
                )
            if times > 1:
                raise XwordError(f"{quoted(word)} is in the theme twice")
        if lone := self._without_partner():
            lengths = ", ".join(f"{len(word)} ({capital(word)})" for word in lone)
            fault = f"the theme does not pair off; at fault are the lengths {lengths}. "
            raise XwordError(Message(fault, self._pairing()))

    def twin(self, place: Place) -> Place:
        return self.symmetry.twin(place, self.start.height, self.start.width)

    @cached_property
    def given_entries(self) -> frozenset[str]:
        """The entries that the author wrote: the theme, and the whole entries of the start."""
        whole = (slot.pattern for slot in self.start.slots if slot.given)
        return frozenset([*self.theme, *whole])

    @cached_property
    def twins(self) -> dict[Span, Span]:
        """The twin of each span that agrees with the blocks and letters of the start."""
        height, width, twins = self.start.height, self.start.width, {}
        for across, lines, size in ((True, height, width), (False, width, height)):
            for line in range(0, lines, 1 + (self.style == Style.BRITISH)):
                for start, end in combinations(range(size + 1), 2):
                    span = Span(across, line, start, end - start)
                    first = min(self.twin(span.place(0)), self.twin(span.place(end - start - 1)))
                    other, its_start = first if across else first[::-1]
                    overlaps = other == line and 0 < abs(its_start - start) <= span.length
                    if span.length >= SHORTEST and not overlaps and self._admits(span):
                        twins[span] = Span(across, other, its_start, span.length)
        return twins

    def _admits(self, span: Span) -> bool:
        return self.blocks.isdisjoint(span.places) and self.lettered.isdisjoint(span.ends)

    @cached_property
    def blocks(self) -> frozenset[Place]:
        """Those that every pattern has."""
        lattice, grid = self.style == Style.BRITISH, self.start
        own = [x for x in grid.places() if grid[x] == BLOCK or (lattice and x[0] % 2 and x[1] % 2)]
        return frozenset([*own, *map(self.twin, own)])

    @cached_property
    def lettered(self) -> frozenset[Place]:
        """The cells that no pattern has a block in."""
        grid = self.start
        own = [x for x in grid.places() if grid[x] not in (BLOCK, OPEN) or x in grid.subsets]
        return frozenset([*own, *map(self.twin, own)])

    @property
    def longest_across(self) -> int:
        """Of an entry that is not of the theme."""
        shortest = min(map(len, self.theme), default=0)
        return shortest if shortest >= STANDS_OUT else self.start.width

    @cached_property
    def usual(self) -> Measures:
        return self._scaled(0)

    @cached_property
    def limits(self) -> Measures:
        """Only that of the words is a rule."""
        limits = self._scaled(1)
        # Editors set no number for a lattice, so one to start from need not lose any entry.
        usual = max(limits.words, self.own.words) if self.style == Style.BRITISH else limits.words
        return replace(limits, words=self.max_words or usual)

    @cached_property
    def own(self) -> Measures:
        """Those of the blocks that every pattern has."""
        return measures(Grid(self.start.with_cells(dict.fromkeys(self.blocks, BLOCK))))

    def oddness(self, found: Measures) -> float:
        """For each measure, 0 at the median or below, and 1 at the 95th percentile."""
        trios = zip(*(vars(x).values() for x in (found, self.usual, self.limits)), strict=True)
        return sum(max(0, x - usual) / max(2, most - usual) for x, usual, most in list(trios)[1:])

    def _scaled(self, which: int) -> Measures:
        grid = self.start
        themed = self.theme or self.lettered or grid.height * grid.width < 169
        base = (_LATTICE if self.style == Style.BRITISH else _THEMED if themed else _THEMELESS)[
            which
        ]
        share = grid.height * grid.width / 225
        return replace(
            base,
            words=round(base.words * most_words(grid.height, grid.width) / 78),
            blocks=max(math.ceil(base.blocks * share), 6 * which),
            threes=max(math.ceil(base.threes * share), 6 * which * (self.style == Style.AMERICAN)),
            cheaters=max(math.ceil(base.cheaters * share), 6 * which),
            clump=base.clump + (share > 1.5),
        )

    def _without_partner(self) -> list[str]:
        height, width = self.start.height, self.start.width
        times = Counter(map(len, self.theme))
        lone = [word for word in self.theme if times[len(word)] % 2]
        if self.symmetry == Symmetry.MIRROR:
            return [
                x for x in self.theme if (width - len(x)) % 2 and (x in lone or 2 * len(x) >= width)
            ]
        if self.symmetry == Symmetry.NONE or not lone:
            return []
        centred = len({*map(len, lone)}) == 1 and height % 2 and (width - len(lone[0])) % 2 == 0
        return [] if centred else lone

    def _pairing(self) -> str:
        height, width = self.start.height, self.start.width
        parity = "an odd" if width % 2 else "an even"
        if self.symmetry == Symmetry.MIRROR:
            return f"An entry is centred, with {parity} length, or shares its row with one as long"
        centre = f", but for one of {parity} length in the centre" * (height % 2)
        return Message(
            f"Each entry needs another as long{centre}",
            advice=["or try ", Option("symmetry", "mirror")],
        )
