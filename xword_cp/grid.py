"""The vocabulary of a crossword.

A *grid* is a rectangle of *cells*, each a *block*, open, or a given letter. A *slot* is a run of
cells that takes one word, and its *entry* is the word that stands in it. A *fill* gives every slot
an entry.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

BLOCK = "*"
OPEN = "?"
MAX_SIDE = 200

Place = tuple[int, int]
Rows = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Slot:
    """`name` is as in `17A`, `title` as in `17-Across`, and `pattern` as in `q??z`."""

    name: str
    title: str
    across: bool
    places: tuple[Place, ...]
    pattern: str

    @property
    def given(self) -> bool:
        """Whether the author wrote the whole entry."""
        return OPEN not in self.pattern


@dataclass(frozen=True)
class Grid:
    """A crossword to fill. Get one from `read_grid` or `parse_grid`."""

    cells: Rows
    notices: tuple[str, ...] = field(default=(), compare=False)

    @property
    def height(self) -> int:
        return len(self.cells)

    @property
    def width(self) -> int:
        return len(self.cells[0])

    def __getitem__(self, place: Place) -> str:
        return self.cells[place[0]][place[1]]

    def places(self) -> Iterator[Place]:
        """Every cell's row and column, in reading order."""
        return ((row, column) for row in range(self.height) for column in range(self.width))

    @cached_property
    def numbers(self) -> dict[Place, int]:
        """The clue numbers, as a printed crossword has them."""
        starts = sorted({run[0] for across in (True, False) for run in self._runs(across)})
        return {place: number for number, place in enumerate(starts, 1)}

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        """The across slots, the down slots, then the open cells that stand alone."""
        slots = []
        for across, direction in ((True, "Across"), (False, "Down")):
            for run in sorted(self._runs(across)):
                number = self.numbers[run[0]]
                name, title = f"{number}{direction[0]}", f"{number}-{direction}"
                slots.append(Slot(name, title, across, run, "".join(self[at] for at in run)))
        covered = {place for slot in slots for place in slot.places}
        for row, column in self.places():
            if self[row, column] == OPEN and (row, column) not in covered:
                # Printed crosswords give these no number, so they go by their place.
                name, title = f"R{row + 1}C{column + 1}", f"row {row + 1}, column {column + 1}"
                slots.append(Slot(name, title, True, ((row, column),), OPEN))
        return tuple(slots)

    @cached_property
    def layout(self) -> tuple[tuple[str | int, ...], ...]:
        """Each cell's fixed text or, if it is open, its offset in all the entries joined."""
        chain = (place for slot in self.slots for place in slot.places)
        offsets = {place: offset for offset, place in enumerate(chain)}
        return tuple(
            tuple(offsets[r, c] if cell == OPEN else cell for c, cell in enumerate(row))
            for r, row in enumerate(self.cells)
        )

    def _runs(self, across: bool) -> Iterator[tuple[Place, ...]]:
        lines, length = (self.height, self.width) if across else (self.width, self.height)
        for line in range(lines):
            places = [(line, i) if across else (i, line) for i in range(length)]
            for blocked, group in groupby(places, lambda place: self[place] == BLOCK):
                run = tuple(group)
                if not blocked and len(run) > 1:
                    yield run


class Fill:
    """One way to fill a grid. `str(fill)` is its rows, as a solution file has them."""

    __slots__ = ("_grid", "_words")

    def __init__(self, grid: Grid, words: tuple[str, ...]) -> None:
        self._grid, self._words = grid, words

    @property
    def entries(self) -> dict[str, str]:
        """The word in each slot, by the slot's name: `{"1A": "cat", ...}`."""
        return {slot.name: word for slot, word in zip(self._grid.slots, self._words, strict=True)}

    @property
    def rows(self) -> Rows:
        """The cells row by row: a lower-case letter, or `*` for a block."""
        return tuple(map(tuple, self._rows()))

    def _rows(self) -> list[list[str]]:
        letters = "".join(self._words)
        return [
            [cell if isinstance(cell, str) else letters[cell] for cell in row]
            for row in self._grid.layout
        ]

    def __str__(self) -> str:
        return "\n".join(map(" ".join, self._rows()))

    def __repr__(self) -> str:
        return f"Fill({self.entries})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fill) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)
