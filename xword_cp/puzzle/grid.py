"""The vocabulary of a crossword.

A *grid* is a rectangle of *cells*. A cell is a *block*, open, or given: a letter, or several in a
*rebus*. It may also lie outside the grid, or be *wild*: it stays unfilled, and any letter will do.
A *slot* is a run of cells that takes one word, and its *entry* is the word that stands in it.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from xword_cp.errors import XwordError
from xword_cp.puzzle.cells import MAX_SIDE, OPEN, SOLID, WILD, Bar, Place, Rows, shown


class Clue(NamedTuple):
    """A clue, the entry that it was written for, and those of the slots that it is linked with."""

    entry: str
    text: str
    linked: tuple[tuple[str, str], ...] = ()
    enumeration: str = ""  # As in `3,5`.


@dataclass(frozen=True)
class About:
    """What a puzzle file says besides its cells. The solver never looks at it."""

    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    circles: frozenset[Place] = frozenset()
    clues: Mapping[str, Clue] = field(default_factory=dict)  # By the slot's name.
    # As in `ice cream`, by the entry.
    spellings: Mapping[str, str] = field(default_factory=dict, compare=False)
    enumerated: bool = False  # Whether a written clue ends as in `(3,5)`.
    word_bank: bool = False  # Whether a sheet lists the answers, in order of length.
    size: str = "a4"
    native: Any = None  # What only the file's own format can hold, for writing it again.


@dataclass(frozen=True)
class Slot:
    """`name` is as in `17A`, `title` as in `17-Across`, and `pattern` as in `q??z`.

    `places` has the cell of each letter of the pattern, so that of a rebus comes several times.
    """

    name: str
    title: str
    across: bool
    places: tuple[Place, ...]
    pattern: str
    subsets: tuple[tuple[int, str], ...] = ()  # Positions that take only certain letters.
    keep: str | None = None  # A word that it may take even if the list lacks it,
    avoid: str | None = None  # and one that it may not take.
    former: str | None = None  # Not all slots that have this may take it again.

    @property
    def cells(self) -> tuple[Place, ...]:
        return tuple(dict.fromkeys(self.places))

    @property
    def wild(self) -> bool:
        return WILD in self.pattern

    @property
    def given(self) -> bool:
        """Whether the author wrote the whole entry."""
        return OPEN not in self.pattern and not self.wild

    @property
    def shown(self) -> str:
        """The pattern for a message, as in `q[ua]?z`."""
        symbols = list(self.pattern.replace(WILD, OPEN))
        for position, letters in self.subsets:
            symbols[position] = f"[{letters}]"
        return "".join(symbols)


@dataclass(frozen=True)
class Grid:
    """A crossword to fill. Get one from `read_grid` or `parse_grid`."""

    rows: Rows
    notices: tuple[str, ...] = field(default=(), compare=False)
    bars: frozenset[Bar] = frozenset()
    subsets: Mapping[Place, str] = field(default_factory=dict, hash=False)
    labels: Mapping[Place, str] = field(default_factory=dict, hash=False)  # A file's own numbers.
    about: About = field(default_factory=About, hash=False)
    keep: Mapping[str, str] = field(default_factory=dict, hash=False)  # As in Slot, by its name.
    avoid: Mapping[str, str] = field(default_factory=dict, hash=False)
    former: Mapping[str, str] = field(default_factory=dict, hash=False)
    sources: tuple[str, ...] = field(default=(), compare=False)  # The file that it was read from,
    format: str = field(default="", compare=False)  # and its dialect, if that is text.

    def _repr_svg_(self) -> str:
        """For notebooks."""
        from xword_cp.puzzle.picture import given_cells, picture

        return picture(self, given_cells(self))

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def __getitem__(self, place: Place) -> str:
        return self.rows[place[0]][place[1]]

    def places(self) -> Iterator[Place]:
        """Every cell's row and column, in reading order."""
        return ((row, column) for row in range(self.height) for column in range(self.width))

    @cached_property
    def numbers(self) -> dict[Place, str]:
        """The clue numbers: the file's own if they tell the slots apart, or else as in print."""
        starts = sorted({run[0] for some in self._runs.values() for run in some})
        if len({self.labels[place].upper() for place in starts if place in self.labels}) == len(
            starts
        ):
            return {place: self.labels[place] for place in starts}
        return {place: str(number) for number, place in enumerate(starts, 1)}

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        """The across slots, the down slots, then the open cells that stand alone."""
        slots = []
        for across, direction in ((True, "Across"), (False, "Down")):
            for run in self._runs[across]:
                number = self.numbers[run[0]]
                slots.append(
                    self._slot(number + direction[0], f"{number}-{direction}", across, run)
                )
        covered = {place for slot in slots for place in slot.places}
        for row, column in self.places():
            if self[row, column] == OPEN and (row, column) not in covered:
                # Printed crosswords give these no number, so they go by their place.
                name, title = f"R{row + 1}C{column + 1}", f"row {row + 1}, column {column + 1}"
                slots.append(self._slot(name, title, True, [(row, column)]))
        return tuple(slots)

    @cached_property
    def layout(self) -> tuple[tuple[str | int, ...], ...]:
        """Each cell as a solution file shows it or, if open, its offset in all entries joined."""
        chain = (place for slot in self.slots for place in slot.places)
        offsets = {place: offset for offset, place in enumerate(chain)}
        return tuple(
            tuple(offsets[r, c] if cell == OPEN else shown(cell) for c, cell in enumerate(row))
            for r, row in enumerate(self.rows)
        )

    @cached_property
    def template(self) -> str:
        """The `layout` as a format string, which is the quickest way to a solution file."""

        def part(cell: str | int) -> str:
            return f"{{{cell}}}" if isinstance(cell, int) else re.sub("([{}])", r"\1\1", cell)

        return "\n".join(" ".join(map(part, row)) for row in self.layout)

    def with_cells(self, changes: Mapping[Place, str]) -> Rows:
        return tuple(
            tuple(changes.get((r, c), cell) for c, cell in enumerate(row))
            for r, row in enumerate(self.rows)
        )

    def _slot(self, name: str, title: str, across: bool, run: list[Place]) -> Slot:
        cells = [self.rows[row][column] for row, column in run]
        places = tuple([place for place, cell in zip(run, cells, strict=True) for _ in cell])
        pattern = "".join(cells)
        subsets = tuple((i, self.subsets[at]) for i, at in enumerate(places) if at in self.subsets)
        words = self.keep.get(name), self.avoid.get(name), self.former.get(name)
        return Slot(name, title, across, places, pattern, subsets, *words)

    @cached_property
    def _runs(self) -> dict[bool, list[list[Place]]]:
        """Those across and those down, each in reading order."""
        runs: dict[bool, list[list[Place]]] = {True: [], False: []}
        for across, some in runs.items():
            for line, cells in enumerate(self.rows if across else zip(*self.rows, strict=True)):
                some.append([])
                for i, cell in enumerate(cells):
                    place = (line, i) if across else (i, line)
                    if cell in SOLID or (place, across) in self.bars:
                        some.append([])
                    if cell not in SOLID:
                        some[-1].append(place)
        return {across: sorted(x for x in some if len(x) > 1) for across, some in runs.items()}


def blank_grid(height: int, width: int) -> Grid:
    if max(height, width) > MAX_SIDE:
        raise XwordError(f"a grid has at most {MAX_SIDE} cells a side")
    return Grid(((OPEN,) * width,) * height)


def is_pointer(clue: str) -> bool:
    """Whether it is like "See 1"."""
    return bool(re.match(r"\W*see\b", clue, re.IGNORECASE))
