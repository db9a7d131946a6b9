"""A *span* is a straight run of cells that could become a slot.

A *placement* gives each theme entry a span, and perhaps some included words too.
"""

import functools
from typing import NamedTuple

from xword_cp.puzzle.cells import Place
from xword_cp.puzzle.grid import Slot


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


def span_of(slot: Slot) -> Span:
    row, column = slot.cells[0]
    if slot.across:
        return Span(True, row, column, len(slot.cells))
    return Span(False, column, row, len(slot.cells))


Placement = tuple[tuple[str, Span], ...]
"""Some words, each with its span."""


def letters_by_place(placement: Placement) -> dict[Place, str]:
    return {
        place: letter
        for word, span in placement
        for place, letter in zip(span.places, word, strict=True)
    }
