"""The vocabulary of a word search: a grid of *letters*, the *targets* to look for, their *hits*."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from xword_cp.control import Status
from xword_cp.puzzle.cells import Place

MAX_SIDE = 5000


@dataclass(frozen=True)
class Letters:
    """The grid of a word search, with one character for each cell."""

    rows: tuple[str, ...]  # As they are written.
    folded: tuple[str, ...]  # As they are compared.
    notices: tuple[str, ...] = ()


class Target(NamedTuple):
    """A word as the list spells it, and its id if the list gives one."""

    spelling: str
    id: int | None
    shown: str = ""  # As a sheet lists it, in lower case: `(to) borrow`.
    clue: str = ""


@dataclass(frozen=True)
class Targets:
    """The words to look for, by their folded letters, in the order of the report."""

    by_letters: dict[str, Target]
    notices: tuple[str, ...] = ()
    left_out: dict[str, str] = field(default_factory=dict)  # As that of a `WordList`.
    turkish: bool = False


class Direction(StrEnum):
    HORIZONTAL = "HORIZONTAL"  # Along a row.
    VERTICAL = "VERTICAL"  # Along a column.
    DIAGONAL = "DIAGONAL"


@dataclass(frozen=True, kw_only=True, slots=True)
class Hit:
    """One place of a word: the row and column, from 0, of its first letter and of its last."""

    word: str
    id: int | None
    start: Place
    end: Place

    @property
    def direction(self) -> Direction:
        if self.start[0] == self.end[0]:
            return Direction.HORIZONTAL
        return Direction.VERTICAL if self.start[1] == self.end[1] else Direction.DIAGONAL

    @property
    def cells(self) -> tuple[Place, ...]:
        if self.start == self.end:
            return (self.start,)
        (row, column), (last_row, last_column) = self.start, self.end
        down, right = last_row - row, last_column - column
        steps = max(abs(down), abs(right))
        return tuple(
            (row + step * down // steps, column + step * right // steps)
            for step in range(steps + 1)
        )

    def __str__(self) -> str:
        (row, column), (last_row, last_column) = self.start, self.end
        return f"{self.word} {self.direction} [{row}][{column}] – [{last_row}][{last_column}]"


@dataclass(frozen=True, kw_only=True)
class WordSearch:
    """A puzzle that was made: its `rows`, and where its words are `hidden`. Empty after a stop.

    Of a class set, it is the first of the `versions`.
    """

    status: Status = Status.COMPLETE
    rows: tuple[str, ...] = ()
    hidden: tuple[Hit, ...] = ()
    left_out: dict[str, str] = field(default_factory=dict, hash=False)
    versions: tuple["WordSearch", ...] = field(default=(), repr=False)


@dataclass(frozen=True, kw_only=True)
class Findings:
    """The result of a search. `repeated` has the second place of words reported only once."""

    status: Status = Status.COMPLETE
    found: tuple[Hit, ...] = ()
    missing: tuple[str, ...] = ()
    repeated: tuple[Hit, ...] = ()
    leftover: str = ""
    rows: tuple[str, ...] = field(default=(), compare=False, repr=False)  # The grid searched.
