"""A *fill* gives every slot of a grid an entry."""

import re
from collections.abc import Mapping
from dataclasses import replace

from xword_cp.puzzle.cells import OPEN, Rows
from xword_cp.puzzle.grid import Clue, Grid, is_pointer
from xword_cp.puzzle.words import DEFAULT_SCORE, WordList, enumeration

_ENUMERATED = re.compile(r"\(\d[\d ,'-]*( words)?\)\s*$")


class Fill:
    """One way to fill a grid. `str(fill)` is its rows, as a solution file has them."""

    __slots__ = ("_words", "unfilled")

    def __init__(self, grid: Grid, words: tuple[str, ...]) -> None:
        self.unfilled, self._words = grid, words

    @property
    def entries(self) -> dict[str, str]:
        """The word in each slot that has no wild cell, by its name: `{"1A": "cat", ...}`."""
        pairs = zip(self.unfilled.slots, self._words, strict=True)
        return {slot.name: word for slot, word in pairs if not slot.wild}

    @property
    def rows(self) -> Rows:
        """The cells row by row: lower-case letters, `*` for a block, `0` for a wild cell."""
        return tuple(map(tuple, self._rows()))

    def _rows(self) -> list[list[str]]:
        letters = "".join(self._words)
        return [
            [cell if isinstance(cell, str) else letters[cell] for cell in row]
            for row in self.unfilled.layout
        ]

    def __str__(self) -> str:
        return self.unfilled.template.format(*"".join(self._words))

    def __repr__(self) -> str:
        return f"Fill({self.entries})"

    def _repr_svg_(self) -> str:
        """For notebooks."""
        from xword_cp.puzzle.picture import given_cells, picture

        return picture(filled_grid(self), given_cells(self.unfilled))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fill) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)


def entry_scores(fill: Fill, scores: Mapping[str, float]) -> list[float]:
    """The score of each entry. One that the list lacks counts as a word without a score does."""
    return [scores.get(word, DEFAULT_SCORE) for word in fill.entries.values()]


def filled_grid(fill: Fill, words: WordList | None = None) -> Grid:
    """The finished puzzle."""
    grid, rows = fill.unfilled, fill.rows
    cells = grid.with_cells({(r, c): rows[r][c] for r, c in grid.places() if grid[r, c] == OPEN})
    return clued(Grid(cells, bars=grid.bars, labels=grid.labels, about=grid.about), words)


def clued(grid: Grid, words: WordList | None) -> Grid:
    """A clue stays only with the entries that it was written for. Others get that of `words`."""
    about, words = grid.about, WordList({}) if words is None else words
    clues, entries = {}, {slot.name: slot.pattern for slot in grid.slots}
    for name, entry in entries.items():
        clue = about.clues.get(name, Clue("", ""))
        if clue.entry != entry or any(entries.get(other) != its for other, its in clue.linked):
            clue = Clue(entry, "")
        lengths = enumeration(about.spellings.get(entry) or words.spellings.get(entry, ""))
        lengths = clue.enumeration or ("" if clue.linked or lengths.isdigit() else lengths)
        if (text := clue.text or words.clues.get(entry, "")) or lengths:
            clues[name] = Clue(entry, text, clue.linked, lengths)
    return replace(grid, about=replace(about, clues=clues))


def enumerated(grid: Grid) -> Grid:
    """If the grid asks for it, with `(3,5)` after each clue that has no such ending."""
    if not grid.about.enumerated:
        return grid
    clues = dict(grid.about.clues)
    for slot in grid.slots:
        clue = clues.get(slot.name, Clue(slot.pattern, ""))
        if not (_ENUMERATED.search(clue.text) or (clue.linked and is_pointer(clue.text))):
            lengths = ",".join(str(len(x)) for x in (slot.pattern, *dict(clue.linked).values()))
            text = f"{clue.text} ({clue.enumeration or lengths})".lstrip()
            clues[slot.name] = Clue(clue.entry, text, clue.linked)
    return replace(grid, about=replace(grid.about, clues=clues))
