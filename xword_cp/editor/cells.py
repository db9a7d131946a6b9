"""The symbols of `Grid.rows`, and how the page refers to cells and slots.

A *place* is a cell's row and column, from 0. A slot's *key* is made of its first place, its
direction and its length, as in `0,4,A,5`. Unlike a name such as `5A`, it stays the same when a
block elsewhere changes the numbers.
"""

from xword_cp import Grid, Slot, fold, parse_grid

BLOCK = "*"
OUTSIDE = "_"
OPEN = "?"
WILD = "~"
SOLID = (BLOCK, OUTSIDE)
SYMBOLS = (*SOLID, OPEN, WILD)  # Any other cell holds letters.

Place = tuple[int, int]


def by_place(grid: Grid) -> dict[Place, str]:
    return {(r, c): cell for r, row in enumerate(grid.rows) for c, cell in enumerate(row)}


def key_of(slot: Slot) -> str:
    cells = slot.cells
    row, column = cells[0]
    return f"{row},{column},{'A' if slot.across else 'D'},{len(cells)}"


def blank_grid(height: int, width: int) -> Grid:
    return parse_grid("\n".join(["0" * width] * height))


def capital(text: str) -> str:
    """Put a text in upper case, but for a letter that would not read back the same, such as ß."""
    return "".join(letter.upper() if fold(letter.upper()) == letter else letter for letter in text)
