"""A *fill* gives every slot of a grid an entry."""

from collections.abc import Mapping
from dataclasses import replace

from xword_cp.puzzle.grid import OPEN, Clue, Grid, Rows
from xword_cp.puzzle.words import DEFAULT_SCORE


class Fill:
    """One way to fill a grid. `str(fill)` is its rows, as a solution file has them."""

    __slots__ = ("_grid", "_words")

    def __init__(self, grid: Grid, words: tuple[str, ...]) -> None:
        self._grid, self._words = grid, words

    @property
    def entries(self) -> dict[str, str]:
        """The word in each slot that has no wild cell, by its name: `{"1A": "cat", ...}`."""
        pairs = zip(self._grid.slots, self._words, strict=True)
        return {slot.name: word for slot, word in pairs if not slot.wild}

    @property
    def rows(self) -> Rows:
        """The cells row by row: lower-case letters, `*` for a block, `0` for a wild cell."""
        return tuple(map(tuple, self._rows()))

    def _rows(self) -> list[list[str]]:
        letters = "".join(self._words)
        return [
            [cell if isinstance(cell, str) else letters[cell] for cell in row]
            for row in self._grid.layout
        ]

    def __str__(self) -> str:
        return self._grid.template.format(*"".join(self._words))

    def __repr__(self) -> str:
        return f"Fill({self.entries})"

    def _repr_svg_(self) -> str:
        """For notebooks."""
        from xword_cp.puzzle.picture import picture

        return picture(self._grid, filled_grid(self, {}))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fill) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)


def entry_scores(fill: Fill, scores: Mapping[str, float]) -> list[float]:
    """The score of each entry. One that the list lacks counts as a word without a score does."""
    return [scores.get(word, DEFAULT_SCORE) for word in fill.entries.values()]


def filled_grid(fill: Fill, listed_clues: Mapping[str, str]) -> Grid:
    """The finished puzzle. A clue stays only with the entries that it was written for."""
    grid, rows = fill._grid, fill.rows
    clues, entries = {}, fill.entries
    for name, entry in entries.items():
        old = grid.paper.clues.get(name)
        if old and old.entry == entry and all(entries.get(x) == y for x, y in old.linked):
            clues[name] = old
        elif entry in listed_clues:
            clues[name] = Clue(entry, listed_clues[entry])
    cells = grid.with_cells({(r, c): rows[r][c] for r, c in grid.places() if grid[r, c] == OPEN})
    paper = replace(grid.paper, clues=clues)
    return Grid(cells, bars=grid.bars, labels=grid.labels, paper=paper)
