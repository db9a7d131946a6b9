"""What is on the sheets of a crossword, whichever format they go to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from xword_cp.formats.grids.clues import clued_slots
from xword_cp.formats.grids.shown_clues import shown_clues
from xword_cp.formats.headings import Headings
from xword_cp.puzzle.alphabets import alphabetical, is_right_to_left
from xword_cp.puzzle.cells import BLOCK, OPEN, OUTSIDE
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.picture import blank_picture, given_cells, picture
from xword_cp.puzzle.printing import Printing
from xword_cp.puzzle.styled import joined, paragraphs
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

    kind: str  # The value of a `Sheet`, or for a word search "search" or "definitions".
    title: str
    picture: str  # The grid, in SVG.
    rows: int
    columns: int
    author: str = ""
    notes: str = ""
    copyright: str = ""
    lists: Sequence[PageList] = ()
    version: str = ""  # As in `Version A`.
    name: str = ""  # What stands before the line for the pupil's name, if there is such a line.
    contact: Sequence[str] = ()

    @property
    def right_to_left(self) -> bool:
        """Whether the lists start on the right. Their language may not be that of the grid."""
        rows = [row for each in self.lists for row in each.rows]
        return bool(is_right_to_left("".join(x.clue or x.answer for x in rows) or self.title))


def crossword_pages(grid: Grid, sheet: Sheet | None, printing: Printing) -> list[Page]:
    """The page of one `sheet`. By default it is the puzzle, and its key if it has any letter."""
    if sheet:
        sheets = [sheet]
    elif given_cells(grid):
        sheets = [Sheet.PUZZLE, Sheet.KEY]
    else:
        sheets = [Sheet.PUZZLE]
    drawn = as_drawn(grid)
    return [labelled(_page(drawn, sheet, printing), printing) for sheet in sheets]


def labelled(page: Page, printing: Printing) -> Page:
    """Finish a page: give a key its title, and any page what it needs in a class set."""
    headings = Headings(printing.headings)
    version = f"{headings['version']} {printing.version}" if printing.version else ""
    if page.kind == Sheet.KEY:
        return replace(page, title=_key_title(page.title, headings["answers"]), version=version)
    if page.kind == Sheet.SUBMISSION:
        return replace(page, contact=printing.contact)
    has_name_line = printing.version or "name" in headings.own
    return replace(page, version=version, name=headings["name"] if has_name_line else "")


def as_drawn(grid: Grid) -> Grid:
    """A free-form grid is drawn without its blocks."""
    blocks = [place for place in grid.places() if grid[place] == BLOCK]
    if len(blocks) > MOST_BLOCKS * grid.height * grid.width:
        return replace(grid, rows=grid.with_cells(dict.fromkeys(blocks, OUTSIDE)))
    return grid


def word_bank(grid: Grid) -> list[Slot]:
    """The slots whose answers a word bank lists: by their lengths, and then as in the alphabet."""
    slots = [slot for slot in clued_slots(grid) if slot.given]
    return sorted(slots, key=lambda slot: (len(slot.pattern), alphabetical(slot.pattern)))


def spelt_answer(grid: Grid, slot: Slot) -> str:
    """An answer as it is written outside the grid, such as `(TO) BORROW`."""
    spelling = grid.about.spellings.get(slot.pattern, slot.pattern.replace(OPEN, "_"))
    return grid.capitals(spelling)


def list_heading(headings: Headings, name: str) -> str:
    return capital(headings[name], turkish=headings.language == "tr")


def _key_title(title: str, answers: str) -> str:
    if not title:
        return answers
    if answers == "Answers":  # Other languages may have their reasons for a capital.
        answers = "answers"
    return joined(title, f" ({answers})" if title[-1] in ".!?:…" else f": {answers}")


def _page(grid: Grid, sheet: Sheet, printing: Printing) -> Page:
    about = grid.about
    if sheet == Sheet.PUZZLE and about.diagramless:
        drawing = blank_picture(grid.height, grid.width)
    else:
        drawing = picture(grid, letters=sheet != Sheet.PUZZLE)
    return Page(
        kind=sheet.value,
        title=about.title,
        picture=drawing,
        rows=grid.height,
        columns=grid.width,
        author=about.author,
        notes="" if sheet == Sheet.KEY else paragraphs(about.instructions, about.notes),
        copyright=about.copyright,
        lists=[each for each in _lists(grid, sheet, printing) if each.rows],
    )


def _lists(grid: Grid, sheet: Sheet, printing: Printing) -> list[PageList]:
    headings = Headings(printing.headings)
    clues = shown_clues(grid, headings)

    def row(slot: Slot) -> ListRow:
        clue = clues[slot.name]
        if sheet == Sheet.KEY:
            return ListRow(slot.name[:-1], answer=spelt_answer(grid, slot))
        # An editor reads a submission's answers against the grid, so they are spelt as there.
        answer = "" if sheet == Sheet.PUZZLE else grid.capitals(slot.pattern.replace(OPEN, "_"))
        return ListRow(clue.numbers, clue.with_enumeration, answer)

    lists = []
    # A puzzle without any clue would have lists of bare numbers.
    if sheet != Sheet.PUZZLE or any(clue.with_enumeration for clue in clues.values()):
        for name, across in (("across", True), ("down", False)):
            rows = [row(slot) for slot in clued_slots(grid) if slot.across == across]
            lists.append(PageList(list_heading(headings, name), rows))
    if sheet == Sheet.PUZZLE and printing.word_bank:
        rows = [ListRow(clue=spelt_answer(grid, slot)) for slot in word_bank(grid)]
        lists.append(PageList(list_heading(headings, "word_bank"), rows))
    return lists
