"""What a cell can hold, and where it is.

A cell is a *block*, *open*, or *given*: a letter, or several in a *rebus*. It may also lie
*outside* the grid, or be *wild*: it stays unfilled, and any letter will do. A *place* is a cell's
row and column, from 0.

A cell may have a circle, and a *shade*, which is the colour of its paper. A *starter* is a cell
whose letter the solver is shown from the start.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

BLOCK = "*"
OPEN = "?"
OUTSIDE = "_"
WILD = "~"
SOLID = (BLOCK, OUTSIDE)
BLANK = (OPEN, WILD)
MAX_SIDE = 200
MAX_REBUS = 40
# The shade of a cell for which no colour is named.
GREY = "#d4d4d4"

# These signs mean something else in a grid, or in a solution file.
_RESERVED = re.compile(r'[*?~_,;:"#.]')

Place = tuple[int, int]
Rows = tuple[tuple[str, ...], ...]


class Bar(NamedTuple):
    """A bar on the left of a cell, if it parts `across` slots; otherwise on its top."""

    place: Place
    across: bool


def beside(place: Place) -> Iterator[Place]:
    """The four places that share an edge with a place. They may lie beyond the grid."""
    row, column = place
    return iter(((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)))


def shown(cell: str) -> str:
    """A cell as a solution file has it."""
    if cell in SOLID:
        return BLOCK
    return "0" if cell in BLANK else cell


def can_be_given(text: str) -> bool:
    """Whether a text can stand in a cell: letters, digits, or a sign that is not reserved."""
    return text.isprintable() and len(text) <= MAX_REBUS and not _RESERVED.search(text)
