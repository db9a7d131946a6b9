"""The options that say how the word list and a crossword are read, and reading them that way."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Self

from xword_cp.cli import options
from xword_cp.editing import edited
from xword_cp.errors import XwordError, quoted
from xword_cp.formats.crossword import GridFormat, load_grid
from xword_cp.formats.inputs import load_both
from xword_cp.formats.wordlist import list_text, parse_words
from xword_cp.grid import Grid
from xword_cp.watch import Watch
from xword_cp.words import WordList

_GRID = "The grid"


@dataclass(frozen=True)
class Inputs:
    """A command that takes an `Inputs` gets each of these fields as an option."""

    first: options.First = None
    fold_accents: options.FoldAccents = False
    grid_format: Annotated[
        GridFormat | None,
        options.option("--grid-format", "NAME", f"One of {', '.join(GridFormat)}.", _GRID),
    ] = None
    entries: Annotated[
        list[str] | None,
        options.option("--set", "SLOT=WORD", 'Write an entry in, as 17A="ICE CREAM".', _GRID),
    ] = None
    refill: Annotated[
        list[str] | None,
        options.option("--refill", "SLOTS", "Other words for 1A,2D; or 'all' to clear.", _GRID),
    ] = None

    def with_first(self, m: int | None) -> Self:
        """M may be an argument too."""
        if m and self.first and m != self.first:
            raise XwordError(f"M is {m} but --first is {self.first}; give only one of them")
        return replace(self, first=m or self.first)

    def read(self, words_source: str, grid_source: str, watch: Watch) -> tuple[WordList, Grid]:
        words, grid = watch.wait_for(
            lambda: load_both(
                words_source, grid_source, self.first, self.fold_accents, self.grid_format
            )
        )
        grid = self._edited(grid)
        for notice in (*words.notices, *grid_notices(words, grid)):
            watch.notify(notice)
        return words, grid

    def read_words(self, source: str) -> WordList:
        return parse_words(list_text(source), self.first, self.fold_accents)

    def read_grid(self, path: Path) -> Grid:
        return self._edited(load_grid(path, self.grid_format, self.fold_accents))

    def _edited(self, grid: Grid) -> Grid:
        if not (self.entries or self.refill):
            return grid
        entries = []
        for entry in self.entries or ():
            name, equals, word = entry.partition("=")
            if not equals:
                raise XwordError(f"--set takes SLOT=WORD, such as 17A=CAT, not {quoted(entry)}")
            entries.append((name, word))
        refill = [name.strip() for names in self.refill or () for name in names.split(",")]
        return edited(grid, entries, refill, self.fold_accents)


def grid_notices(words: WordList, grid: Grid) -> list[str]:
    notices = list(grid.notices)
    unlisted = [
        f"{s.title} `{s.pattern}`" for s in grid.slots if s.given and s.pattern not in words
    ]
    if unlisted:
        more = f" and {len(unlisted) - 5} more" if len(unlisted) > 5 else ""
        notices.append(f"not in the list, but kept as given: {', '.join(unlisted[:5])}{more}")
    if all(slot.given for slot in grid.slots):
        some = grid.slots[0].name
        notices.append(f"the grid is full; --refill {some} or --refill all asks for other words")
    return notices
