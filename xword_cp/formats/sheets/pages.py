"""What is on the sheets of a crossword, whichever format they go to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from xword_cp.formats.grids.clues import clue_text, clued_slots
from xword_cp.puzzle.cells import BLOCK, OPEN, OUTSIDE
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.picture import given_cells, picture
from xword_cp.puzzle.words import capital

# A grid with a larger share of blocks is a free-form one, and is printed without them.
MOST_BLOCKS = 0.42


class Sheet(StrEnum):
    PUZZLE = "puzzle"
    KEY = "key"
    SUBMISSION = "submission"


@dataclass(frozen=True)
class Page:
    """`lists` have a heading, and rows of a number, a clue and an answer. Any may be empty."""

    kind: str
    title: str
    picture: str
    rows: int
    columns: int
    author: str = ""
    notes: str = ""
    copyright: str = ""
    lists: Sequence[tuple[str, Sequence[tuple[str, str, str]]]] = ()


def crossword_pages(grid: Grid, sheet: Sheet | None, word_bank: bool) -> list[Page]:
    """By default the puzzle, and then its key if it has any letter."""
    sheets = [sheet] if sheet else [Sheet.PUZZLE, Sheet.KEY][: 1 + bool(given_cells(grid))]
    blocks = [place for place in grid.places() if grid[place] == BLOCK]
    if len(blocks) > MOST_BLOCKS * grid.height * grid.width:
        grid = replace(grid, rows=grid.with_cells(dict.fromkeys(blocks, OUTSIDE)))
    return [_page(grid, each, word_bank) for each in sheets]


def _page(grid: Grid, sheet: Sheet, word_bank: bool) -> Page:
    about, is_puzzle = grid.about, sheet == Sheet.PUZZLE

    def answer(slot: Slot) -> str:
        return capital(slot.pattern).replace(OPEN, "_")

    def row(slot: Slot) -> tuple[str, str, str]:
        clue = "" if sheet == Sheet.KEY else clue_text(grid, slot.name)
        return slot.name[:-1], clue, "" if is_puzzle else answer(slot)

    slots = clued_slots(grid)
    lists = [
        (x, [row(s) for s in slots if s.across == (x == "Across")]) for x in ("Across", "Down")
    ]
    if is_puzzle and not any(clue for _, rows in lists for _, clue, _ in rows):
        lists = []
    if is_puzzle and word_bank:
        bank = sorted((answer(slot) for slot in slots if slot.given), key=lambda x: (len(x), x))
        lists.append(("Word bank", [("", word, "") for word in bank]))
    return Page(
        kind=sheet.value,
        title=key_title(about.title) if sheet == Sheet.KEY else about.title,
        picture=picture(grid, letters=not is_puzzle),
        rows=grid.height,
        columns=grid.width,
        author=about.author,
        notes=about.notes * (sheet != Sheet.KEY),
        copyright=about.copyright,
        lists=[(heading, rows) for heading, rows in lists if rows],
    )


def key_title(title: str) -> str:
    return f"{title}: answers" if title else "Answers"
