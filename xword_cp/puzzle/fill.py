"""A *fill* gives every slot of a grid an entry."""

from typing import Any

from xword_cp.puzzle.cells import OPEN, Rows
from xword_cp.puzzle.clues import clued
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.printing import USUAL_PRINTING, Printing
from xword_cp.puzzle.words import DEFAULT_SCORE, NO_WORDS, WordList


class Fill:
    """One way to fill a grid. `str(fill)` is its rows, as a solution file has them.

    A search may make millions, so a fill holds only its words and works out the rest when asked.
    """

    __slots__ = ("_grid", "printing", "slot_words", "unfilled", "word_list")

    def __init__(
        self,
        unfilled: Grid,
        slot_words: tuple[str, ...],
        word_list: WordList = NO_WORDS,
        printing: Printing = USUAL_PRINTING,
    ) -> None:
        self.unfilled = unfilled  # The grid that was filled.
        self.slot_words = slot_words  # In the order of its slots, wild ones too.
        self.word_list = word_list  # It has the entries' scores, clues and spellings.
        self.printing = printing  # How the call that found the fill would write it.
        self._grid: Grid | None = None

    @property
    def entries(self) -> dict[str, str]:
        """The word in each slot that has no wild cell, by its name: `{"1A": "cat", ...}`."""
        pairs = zip(self.unfilled.slots, self.slot_words, strict=True)
        return {slot.name: word for slot, word in pairs if not slot.wild}

    @property
    def scores(self) -> dict[str, float]:
        """The score of each entry, by its slot. An unlisted one has the default score."""
        listed = self.word_list.scores
        return {name: listed.get(word, DEFAULT_SCORE) for name, word in self.entries.items()}

    @property
    def rows(self) -> Rows:
        """The cells row by row: lower-case letters, `*` for a block, `0` for a wild cell."""
        letters = "".join(self.slot_words)
        return tuple(
            tuple([cell if isinstance(cell, str) else letters[cell] for cell in row])
            for row in self.unfilled.layout
        )

    @property
    def grid(self) -> Grid:
        """The finished puzzle, in which new entries have the list's clues and spellings."""
        if self._grid is None:
            self._grid = self.grid_clued_by(NO_WORDS)
        return self._grid

    def grid_clued_by(self, words: WordList) -> Grid:
        """The finished puzzle, with the clues of `words` before those of the fill's own list."""
        unfilled, rows = self.unfilled, self.rows
        letters = {(r, c): rows[r][c] for r, c in unfilled.places() if unfilled[r, c] == OPEN}
        grid = Grid(
            unfilled.with_cells(letters),
            bars=unfilled.bars,
            labels=unfilled.labels,
            about=unfilled.about,
            sources=(*unfilled.sources, *self.word_list.sources),
        )
        if words:
            grid = clued(grid, words)
        return clued(grid, self.word_list)

    def __str__(self) -> str:
        return self.unfilled.template.format(*"".join(self.slot_words))

    def __repr__(self) -> str:
        return f"Fill({self.entries})"

    def _repr_svg_(self) -> str:
        """The drawing that a notebook shows."""
        from xword_cp.puzzle.picture import given_cells, picture

        return picture(self.grid, given_cells(self.unfilled))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fill) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled or copied fill takes its own words along, and not the whole list."""
        own = self.word_list.only(self.slot_words)
        return Fill, (self.unfilled, self.slot_words, own, self.printing)
