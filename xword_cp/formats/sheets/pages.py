"""What is on the sheets of a crossword, whichever format they go to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from xword_cp.formats.grids.clues import clue_text, clued_slots
from xword_cp.puzzle.cells import BLOCK, OPEN, OUTSIDE
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.picture import given_cells, picture
from xword_cp.puzzle.printing import Printing
from xword_cp.puzzle.words import capital

# A grid with a larger share of blocks is a free-form one, and is printed without them.
MOST_BLOCKS = 0.42


class Sheet(StrEnum):
    PUZZLE = "puzzle"  # The empty grid, and the clues.
    KEY = "key"  # The filled grid, and the answers.
    SUBMISSION = "submission"  # The filled grid, and the clues with their answers.


class ListRow(NamedTuple):
    """One row of a list under a grid. Any of its parts may be empty."""

    number: str = ""
    clue: str = ""
    answer: str = ""


class PageList(NamedTuple):
    """A list under a grid, such as that of the across clues."""

    heading: str
    rows: Sequence[ListRow]


@dataclass(frozen=True)
class Page:
    """What one sheet shows. If that is much, a PDF runs on to further pages of paper."""

    kind: str  # The value of a `Sheet`, or "search" for the puzzle of a word search.
    title: str
    picture: str  # The grid, in SVG.
    rows: int
    columns: int
    author: str = ""
    notes: str = ""
    copyright: str = ""
    lists: Sequence[PageList] = ()


def crossword_pages(grid: Grid, sheet: Sheet | None, printing: Printing) -> list[Page]:
    """The page of one `sheet`. By default it is the puzzle, and its key if it has any letter."""
    if sheet:
        sheets = [sheet]
    elif given_cells(grid):
        sheets = [Sheet.PUZZLE, Sheet.KEY]
    else:
        sheets = [Sheet.PUZZLE]
    blocks = [place for place in grid.places() if grid[place] == BLOCK]
    if len(blocks) > MOST_BLOCKS * grid.height * grid.width:
        grid = replace(grid, rows=grid.with_cells(dict.fromkeys(blocks, OUTSIDE)))
    return [_page(grid, sheet, printing) for sheet in sheets]


def key_title(title: str) -> str:
    return f"{title}: answers" if title else "Answers"


def _page(grid: Grid, sheet: Sheet, printing: Printing) -> Page:
    marked = [slot for slot in grid.slots if slot.pattern in printing.marked]
    shaded = {place for slot in marked for place in slot.cells}
    is_key = sheet == Sheet.KEY
    return Page(
        kind=sheet.value,
        title=key_title(grid.title) if is_key else grid.title,
        picture=picture(grid, shaded, letters=sheet != Sheet.PUZZLE),
        rows=grid.height,
        columns=grid.width,
        author=grid.author,
        notes="" if is_key else grid.notes,
        copyright=grid.copyright,
        lists=[each for each in _lists(grid, sheet, printing.word_bank) if each.rows],
    )


def _lists(grid: Grid, sheet: Sheet, word_bank: bool) -> list[PageList]:
    def row(slot: Slot) -> ListRow:
        return ListRow(
            number=slot.name[:-1],
            clue="" if sheet == Sheet.KEY else clue_text(grid, slot.name),
            answer="" if sheet == Sheet.PUZZLE else _answer(slot),
        )

    slots = clued_slots(grid)
    lists = []
    # A puzzle without any clue would have lists of bare numbers.
    if sheet != Sheet.PUZZLE or any(clue_text(grid, slot.name) for slot in slots):
        lists.append(PageList("Across", [row(slot) for slot in slots if slot.across]))
        lists.append(PageList("Down", [row(slot) for slot in slots if not slot.across]))
    if sheet == Sheet.PUZZLE and word_bank:
        words = [_answer(slot) for slot in slots if slot.given]
        words.sort(key=lambda word: (len(word), word))
        lists.append(PageList("Word bank", [ListRow(clue=word) for word in words]))
    return lists


def _answer(slot: Slot) -> str:
    return capital(slot.pattern).replace(OPEN, "_")
