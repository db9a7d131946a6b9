"""A *grid* is a rectangle of cells.

A *slot* is a run of cells that takes one word, and its *entry* is the word that stands in it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from xword_cp.errors import XwordError
from xword_cp.messages import quoted
from xword_cp.puzzle.alphabets import is_right_to_left
from xword_cp.puzzle.cells import BLANK, MAX_SIDE, OPEN, SOLID, WILD, Bar, Place, Rows, shown
from xword_cp.puzzle.words import capital, squeeze


class Clue(NamedTuple):
    """A clue, and the entry that it was written for."""

    entry: str
    text: str
    linked: tuple[tuple[str, str], ...] = ()  # The other slots that it covers, with their entries.
    enumeration: str = ""  # As in `3,5`.


@dataclass(frozen=True)
class About:
    """What a puzzle has besides its cells. The search never looks at it.

    Any of its texts, and those of its clues, may be `Styled`.
    """

    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    circles: frozenset[Place] = frozenset()
    clues: Mapping[str, Clue] = field(default_factory=dict)  # By the slot's name.
    # How an entry is written outside the grid, such as `ice cream` for `icecream`.
    spellings: Mapping[str, str] = field(default_factory=dict, compare=False)
    theme: frozenset[str] = field(default=frozenset(), compare=False)  # Its entries, where known.
    instructions: str = ""
    shades: Mapping[Place, str] = field(default_factory=dict)  # Colours such as `#d4d4d4`.
    starters: frozenset[Place] = frozenset()
    diagramless: bool = False  # Whether the solver is to find the blocks too.
    shows_enumerations: bool = False
    turkish: bool = False  # Whether its i is known to be the one whose capital is İ.
    native: Any = None  # What only the file's own format can hold, for writing it again.
    native_parts: tuple[str, ...] = ()  # What a solver would miss of that, such as "hints".


@dataclass(frozen=True)
class Cleared:
    """The entries that an edit has cleared, each by its slot's name. See `Slot` for their use."""

    keep: Mapping[str, str] = field(default_factory=dict)
    avoid: Mapping[str, str] = field(default_factory=dict)
    former: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Slot:
    """A run of cells that takes one word."""

    name: str  # As in `17A`.
    title: str  # As in `17-Across`.
    across: bool
    places: tuple[Place, ...]  # The cell of each letter, so that of a rebus comes several times.
    pattern: str  # As in `q??z`.
    subsets: tuple[tuple[int, str], ...] = ()  # The positions that take only certain letters.
    keep: str | None = None  # A cleared entry that it may take again, even if the list lacks it.
    avoid: str | None = None  # A cleared entry that it may not take again.
    former: str | None = None  # Its entry before a rework. At least one such entry must change.
    clue: str = field(default="", compare=False)  # Empty unless it was written for this entry.
    keep_clue: str = field(default="", compare=False, repr=False)  # The clue of `keep`, if any.

    @cached_property
    def cells(self) -> tuple[Place, ...]:
        return tuple(dict.fromkeys(self.places))

    @cached_property
    def wild(self) -> bool:
        return WILD in self.pattern

    @property
    def given(self) -> bool:
        """Whether the grid has the whole entry."""
        return OPEN not in self.pattern and not self.wild

    @property
    def shown(self) -> str:
        """The pattern for a message, as in `q[ua]?z`."""
        symbols = list(self.pattern.replace(WILD, OPEN))
        for position, letters in self.subsets:
            symbols[position] = f"[{letters}]"
        return "".join(symbols)


class _Run(NamedTuple):
    """The cells of a slot, and what it is called."""

    name: str
    title: str
    across: bool
    cells: Sequence[Place]


@dataclass(frozen=True)
class Grid:
    """A crossword, empty or filled. Get one from `read_grid` or `parse_grid`."""

    rows: Rows
    notices: tuple[str, ...] = field(default=(), compare=False)
    bars: frozenset[Bar] = frozenset()
    # The letters that an open cell may take, for the cells that do not take all.
    subsets: Mapping[Place, str] = field(default_factory=dict, hash=False)
    labels: Mapping[Place, str] = field(default_factory=dict, hash=False)  # A file's own numbers.
    about: About = field(default_factory=About, hash=False)
    cleared: Cleared = field(default_factory=Cleared, hash=False)
    sources: tuple[str, ...] = field(default=(), compare=False)  # No output may replace these.
    dialect: str = field(default="", compare=False)  # That of its file, if that is a text grid.

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def title(self) -> str:
        return str(self.about.title)

    @property
    def author(self) -> str:
        return str(self.about.author)

    @property
    def copyright(self) -> str:
        return str(self.about.copyright)

    @property
    def notes(self) -> str:
        return str(self.about.notes)

    @property
    def circles(self) -> frozenset[Place]:
        return self.about.circles

    @property
    def instructions(self) -> str:
        return str(self.about.instructions)

    @property
    def shades(self) -> Mapping[Place, str]:
        return self.about.shades

    @property
    def starters(self) -> frozenset[Place]:
        return frozenset(place for place in self.about.starters if self[place] not in SOLID + BLANK)

    @cached_property
    def right_to_left(self) -> bool:
        """Whether column 0 is shown on the right. A grid without letters goes by its clues."""
        from_the_right = is_right_to_left("".join(map("".join, self.rows)))
        if from_the_right is None:
            return bool(is_right_to_left("".join(clue.text for clue in self.about.clues.values())))
        return from_the_right

    def capitals(self, text: str) -> str:
        """A text in this puzzle's upper case, which differs from the usual one in Turkish."""
        return capital(text, self.is_turkish)

    @cached_property
    def is_turkish(self) -> bool:
        return self.about.turkish or any("ı" in cell for row in self.rows for cell in row)

    def __getitem__(self, place: Place) -> str:
        return self.rows[place[0]][place[1]]

    def _repr_svg_(self) -> str:
        """The drawing that a notebook shows."""
        from xword_cp.puzzle.picture import given_cells, picture

        return picture(self, given_cells(self))

    def places(self) -> Iterator[Place]:
        """Every cell's row and column, in reading order."""
        return ((row, column) for row in range(self.height) for column in range(self.width))

    def with_cells(self, changes: Mapping[Place, str]) -> Rows:
        """The rows, with some cells changed."""
        return tuple(
            tuple(changes.get((r, c), cell) for c, cell in enumerate(row))
            for r, row in enumerate(self.rows)
        )

    @cached_property
    def numbers(self) -> dict[Place, str]:
        """The clue numbers: the file's own if they tell the slots apart, or else as in print."""
        starts = sorted({cells[0] for runs in self._long_runs.values() for cells in runs})
        distinct_labels = {self.labels[place].upper() for place in starts if place in self.labels}
        if len(distinct_labels) == len(starts):
            return {place: self.labels[place] for place in starts}
        return {place: str(number) for number, place in enumerate(starts, 1)}

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        """The across slots, the down slots, then the open cells that stand alone."""
        return tuple(map(self._slot, self._runs))

    def slot(self, name: str) -> Slot:
        """The slot called `17A`, `17a` or `17-Across`. Raises `XwordError` if there is none."""
        if not isinstance(name, str):
            raise TypeError(f"give a slot's name, such as '17A', not {name!r}")
        wanted = squeeze(name.upper())
        if wanted in self._slots_by_name:
            return self._slots_by_name[wanted]
        number = wanted.rstrip("ACDNORSW")  # The letters of ACROSS and DOWN.
        if near := [slot.name for slot in self.slots if slot.name[:-1] == number]:
            hint = f"; there is {' and '.join(near)}"
        else:
            hint = f"; a slot is named like {self.slots[-1].name}" if self.slots else ""
        raise XwordError(f"the grid has no slot {quoted(name)}{hint}")

    @cached_property
    def valid_clues(self) -> dict[str, Clue]:
        """By slot, the clues whose entries are still those that they were written for."""
        if not self.about.clues:
            return {}
        entries = {run.name: "".join(map(self.__getitem__, run.cells)) for run in self._runs}
        return {
            name: clue
            for name, clue in self.about.clues.items()
            if all(entries.get(slot) == entry for slot, entry in ((name, clue.entry), *clue.linked))
        }

    @cached_property
    def continuations(self) -> frozenset[str]:
        """The names of the slots that carry on the answer to another slot's clue."""
        clues = [clue for clue in self.about.clues.values() if not is_pointer(clue.text)]
        return frozenset(name for clue in clues for name, _ in clue.linked)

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

    @cached_property
    def _slots_by_name(self) -> dict[str, Slot]:
        return {
            squeeze(name.upper()): slot
            for slot in reversed(self.slots)
            for name in (slot.title, slot.name)
        }

    def _slot(self, run: _Run) -> Slot:
        name, rows, cleared = run.name, self.rows, self.cleared
        texts = [rows[row][column] for row, column in run.cells]
        places = tuple([place for place, text in zip(run.cells, texts, strict=True) for _ in text])
        clue, any_clue = self.valid_clues.get(name), self.about.clues.get(name)
        return Slot(
            name,
            run.title,
            run.across,
            places,
            "".join(texts),
            tuple((i, self.subsets[at]) for i, at in enumerate(places) if at in self.subsets),
            cleared.keep.get(name),
            cleared.avoid.get(name),
            cleared.former.get(name),
            str(clue.text) if clue else "",
            str(any_clue.text) if any_clue and any_clue.entry == cleared.keep.get(name) else "",
        )

    @cached_property
    def _runs(self) -> list[_Run]:
        runs = []
        for across, direction in ((True, "Across"), (False, "Down")):
            for cells in self._long_runs[across]:
                number = self.numbers[cells[0]]
                runs.append(_Run(number + direction[0], f"{number}-{direction}", across, cells))
        covered = {place for run in runs for place in run.cells}
        for row, column in self.places():
            if self[row, column] == OPEN and (row, column) not in covered:
                # Printed crosswords give these no number, so they go by their place.
                name, title = f"R{row + 1}C{column + 1}", f"row {row + 1}, column {column + 1}"
                runs.append(_Run(name, title, True, [(row, column)]))
        return runs

    @cached_property
    def _long_runs(self) -> dict[bool, list[list[Place]]]:
        """The runs of two cells or more in reading order: across under True, down under False."""
        return {True: self._runs_along(across=True), False: self._runs_along(across=False)}

    def _runs_along(self, across: bool) -> list[list[Place]]:
        runs: list[list[Place]] = []
        lines = self.rows if across else tuple(zip(*self.rows, strict=True))
        for line, cells in enumerate(lines):
            runs.append([])
            for offset, cell in enumerate(cells):
                place = (line, offset) if across else (offset, line)
                if cell in SOLID or (place, across) in self.bars:
                    runs.append([])
                if cell not in SOLID:
                    runs[-1].append(place)
        return sorted(run for run in runs if len(run) > 1)


def blank_grid(height: int, width: int) -> Grid:
    if max(height, width) > MAX_SIDE:
        raise XwordError(f"a grid has at most {MAX_SIDE} cells a side")
    return Grid(((OPEN,) * width,) * height)


def is_pointer(clue: str) -> bool:
    """Whether a clue only points to another, as "See 1" does."""
    return bool(re.match(r"\W*see\b", clue, re.IGNORECASE))
