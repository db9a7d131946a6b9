"""The symbols of `Grid.rows`, and how the command line shows cells and slots."""

from xword_cp import Grid, Slot, fold

BLOCK, OUTSIDE, OPEN, WILD = "*", "_", "?", "~"
SOLID = (BLOCK, OUTSIDE)
BLANK = (OPEN, WILD)

Place = tuple[int, int]


def by_place(grid: Grid) -> dict[Place, str]:
    return {(r, c): cell for r, row in enumerate(grid.rows) for c, cell in enumerate(row)}


def capital(text: str) -> str:
    """Upper case, but for a letter that would not read back the same, such as ß."""
    return "".join(letter.upper() if fold(letter.upper()) == letter else letter for letter in text)


def described(grid: Grid, slot: Slot) -> str:
    """A slot with its pattern, as in 17-Across, `q[ua]?z`."""
    symbols = []
    for row, column in slot.cells:
        subset = grid.subsets.get((row, column))
        symbols.append(f"[{subset}]" if subset else grid.rows[row][column].replace(WILD, OPEN))
    return f"{slot.title}, `{''.join(symbols)}`"
