"""A *brief* is what the user asks of a designed grid.

A *span* is a straight run of cells that could become a slot. A *placement* gives each theme entry a
span, and perhaps some included words too. The *twin* of a cell or of a span is its image under the
grid's symmetry: a pattern has a block or a slot at both, or at neither.
"""

import functools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from xword_cp.errors import XwordError
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.cells import BLOCK, OPEN, OUTSIDE, WILD, Place
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.pattern import Measures, Style, Symmetry, measures
from xword_cp.puzzle.words import capital
from xword_cp.tasks.design.norms import Norms, norms_for

# Editors take no shorter entry.
SHORTEST = 3
# The side of the largest grids that newspapers print.
LONGEST_SIDE = 25
# Theme entries of this length or more should stand out, so no other across entry may be longer.
STANDS_OUT = 9


class Span(NamedTuple):
    """Where a slot could be: its direction, its row or column, its first cell there, its length."""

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
        """The cells before and after the span. For a slot, each is a block or beyond the edge."""
        return self.place(-1), self.place(self.length)


@functools.cache
def _places(span: Span) -> tuple[Place, ...]:
    return tuple(map(span.place, range(span.length)))


Placement = tuple[tuple[str, Span], ...]
"""Some words, each with its span."""


def letters_by_place(placement: Placement) -> dict[Place, str]:
    return {
        place: letter
        for word, span in placement
        for place, letter in zip(span.places, word, strict=True)
    }


@dataclass(frozen=True)
class Brief:
    """The user's wishes, and what follows from them for every pattern.

    Making a brief raises `XwordError` if no grid could meet it for a plain reason.
    """

    start: Grid  # It has the size, and the blocks and letters that must stay.
    theme: tuple[str, ...]
    symmetry: Symmetry
    style: Style
    max_words: int | None  # None leaves it to the norms.

    def __post_init__(self) -> None:
        self._check_start()
        self._check_theme_entries()
        if unpaired := self._unpaired_entries():
            lengths = ", ".join(f"{len(word)} ({capital(word)})" for word in unpaired)
            fault = f"the theme does not pair off; at fault are the lengths {lengths}. "
            raise XwordError(Message(fault, self._rule_of_pairing()))

    def twin(self, place: Place) -> Place:
        return self.symmetry.twin(place, self.start.height, self.start.width)

    def lines_with_slots(self, lines: int) -> range:
        """Which of so many rows or columns have slots. In a lattice, only every second one has."""
        return range(0, lines, 2 if self.style == Style.BRITISH else 1)

    @cached_property
    def given_entries(self) -> frozenset[str]:
        """The entries that the author wrote: the theme, and the whole entries of the start."""
        whole = (slot.pattern for slot in self.start.slots if slot.given)
        return frozenset([*self.theme, *whole])

    @cached_property
    def twins(self) -> dict[Span, Span]:
        """Every span that some pattern could have as a slot, with its twin."""
        twins = {}
        for span in self._all_spans():
            first_cell = min(self.twin(span.place(0)), self.twin(span.place(span.length - 1)))
            line, start = first_cell if span.across else first_cell[::-1]
            # Two slots in one line need a block between them.
            if line == span.line and 0 < abs(start - span.start) <= span.length:
                continue
            if self.blocks.isdisjoint(span.places) and self.lettered.isdisjoint(span.ends):
                twins[span] = Span(span.across, line, start, span.length)
        return twins

    def _all_spans(self) -> Iterator[Span]:
        height, width = self.start.height, self.start.width
        for across, lines, size in ((True, height, width), (False, width, height)):
            for line in self.lines_with_slots(lines):
                for start, end in combinations(range(size + 1), 2):
                    if end - start >= SHORTEST:
                        yield Span(across, line, start, end - start)

    @cached_property
    def blocks(self) -> frozenset[Place]:
        """The blocks that every pattern has: those of the start or the lattice, and their twins."""
        grid = self.start
        is_lattice = self.style == Style.BRITISH
        places = [
            (row, column)
            for row, column in grid.places()
            if grid[row, column] == BLOCK or (is_lattice and row % 2 == column % 2 == 1)
        ]
        return frozenset([*places, *map(self.twin, places)])

    @cached_property
    def lettered(self) -> frozenset[Place]:
        """The cells that are never blocks: the start's letters and subsets, and their twins."""
        grid = self.start
        places = [
            place
            for place in grid.places()
            if grid[place] not in (BLOCK, OPEN) or place in grid.subsets
        ]
        return frozenset([*places, *map(self.twin, places)])

    @property
    def longest_across(self) -> int:
        """The greatest length of an across entry that is not of the theme."""
        shortest = min(map(len, self.theme), default=0)
        return shortest if shortest >= STANDS_OUT else self.start.width

    @cached_property
    def limits(self) -> Measures:
        """The most that a pattern should have of each measure. Only that of `words` is a rule."""
        most = self._norms.most
        if self.max_words:
            return replace(most, words=self.max_words)
        if self.style == Style.BRITISH:
            # Editors set no number for a lattice, so one to start from need not lose any entry.
            return replace(most, words=max(most.words, self.start_measures.words))
        return most

    @cached_property
    def start_measures(self) -> Measures:
        """The measures of the pattern that has only the blocks that every pattern has."""
        return measures(Grid(self.start.with_cells(dict.fromkeys(self.blocks, BLOCK))))

    def oddness(self, found: Measures) -> float:
        """How unusual a pattern looks: a sum over its measures, but for the number of words.

        A measure adds 0 up to its usual value, and at most 1 up to its limit.
        """
        usual, limits = vars(self._norms.usual), vars(self.limits)
        return sum(
            max(0, value - usual[name]) / max(2, limits[name] - usual[name])
            for name, value in vars(found).items()
            if name != "words"
        )

    @cached_property
    def _norms(self) -> Norms:
        is_themed = bool(self.theme or self.lettered)
        return norms_for(self.start.height, self.start.width, self.style, is_themed)

    def _check_start(self) -> None:
        grid = self.start
        if not all(SHORTEST <= side <= LONGEST_SIDE for side in (grid.height, grid.width)):
            raise XwordError(f"a designed grid has {SHORTEST} to {LONGEST_SIDE} cells a side")
        if grid.bars or any(cell in (WILD, OUTSIDE) for row in grid.rows for cell in row):
            raise XwordError("design lays out blocks, so it takes no bars, wild cells or gaps")
        row, column = self.twin((0, 0))
        if self.style == Style.BRITISH and (row % 2 or column % 2):
            raise XwordError("a symmetric lattice needs an odd size, such as 13 or 15")

    def _check_theme_entries(self) -> None:
        width = self.start.width
        for word, times in Counter(self.theme).items():
            if not (word.isalpha() and SHORTEST <= len(word) <= width):
                room = f"{SHORTEST} to {width} letters"
                if not word.isalpha():
                    room += ", and no other signs"
                raise XwordError(
                    f"the theme entry {quoted(word)} cannot run across: it takes {room}"
                )
            if times > 1:
                raise XwordError(f"{quoted(word)} is in the theme twice")

    def _unpaired_entries(self) -> list[str]:
        """The theme entries that may find no other as their twin, and cannot be their own."""
        height, width = self.start.height, self.start.width
        of_length = Counter(map(len, self.theme))
        odd_ones = [word for word in self.theme if of_length[len(word)] % 2]

        def can_be_centred(word: str) -> bool:
            return (width - len(word)) % 2 == 0

        def can_share_a_row(word: str) -> bool:
            return word not in odd_ones and 2 * len(word) < width

        if self.symmetry == Symmetry.MIRROR:
            return [
                word for word in self.theme if not (can_be_centred(word) or can_share_a_row(word))
            ]
        if self.symmetry == Symmetry.NONE or not odd_ones:
            return []
        # Under rotation, just one entry can be its own twin, in the centre of the middle row.
        one_is_left_over = len(set(map(len, odd_ones))) == 1
        if one_is_left_over and height % 2 and can_be_centred(odd_ones[0]):
            return []
        return odd_ones

    def _rule_of_pairing(self) -> str:
        parity = "an odd" if self.start.width % 2 else "an even"
        if self.symmetry == Symmetry.MIRROR:
            return f"An entry is centred, with {parity} length, or shares its row with one as long"
        rule = "Each entry needs another as long"
        if self.start.height % 2:
            rule += f", but for one of {parity} length in the centre"
        return Message(rule, advice=["or try ", Option("symmetry", "mirror")])
