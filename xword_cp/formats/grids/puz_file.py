"""Across Lite's `.puz`, through puzpy."""

import re
import struct

import puz

from xword_cp.errors import InputError, OutputError, counted
from xword_cp.formats.grids.cells import CellReader, check_size, clue_text, with_clues
from xword_cp.puzzle.grid import BLANK, BLOCK, OPEN, SOLID, Grid, Paper, Slot
from xword_cp.puzzle.words import capital

_BLOCKS = (puz.BLACKSQUARE, puz.BLACKSQUARE2)
_MOST_REBUSES = 255
_DAMAGE = (puz.PuzzleFormatError, ValueError, LookupError, struct.error)
_NEEDS_UTF8 = re.compile("[^\x00-\x7f\xa0-\xff]")
# Files before version 2 are Latin-1 by the book, but Windows wrote its dashes and quotes in them.
_WINDOWS = {byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0xA0)}


def parse_puz(name: str, data: bytes, fold_accents: bool = False) -> Grid:
    try:
        puzzle = puz.load(data)
        texts = _cell_texts(puzzle)
    except _DAMAGE as error:
        detail = error.message if isinstance(error, puz.PuzzleFormatError) else "it is malformed"
        cause = f"this .puz file is damaged ({detail}); save it again from your editor"
        raise InputError(name, cause) from None
    check_size(name, puzzle.height, puzzle.width)

    reader, notices = CellReader(fold_accents), []
    letters = [text for text in texts if text not in _BLOCKS]
    # A file without a solution may say so, or just have an X in every cell.
    hidden = puzzle.solution_state != puz.SolutionState.Unlocked or (
        set(letters) == {"X"} and len(letters) > 8
    )
    if hidden:
        state = "scrambled" if puzzle.is_solution_locked() else "absent"
        notices.append(f"{name}: the solution is {state}, so only the grid's shape is used")
    cells = [BLOCK if x in _BLOCKS else OPEN if hidden else reader.cell(x) for x in texts]
    rows = tuple(tuple(cells[at : at + puzzle.width]) for at in range(0, len(cells), puzzle.width))

    def plain(text: str) -> str:
        return text if puzzle.encoding == puz.ENCODING_UTF8 else text.translate(_WINDOWS)

    marks = puzzle.extensions.get(puz.Extensions.Markup, b"")[: len(cells)]
    circles = (divmod(i, puzzle.width) for i, x in enumerate(marks) if x & puz.GridMarkup.Circled)
    title, author, rights, notes = map(
        plain, (puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes)
    )
    grid = Grid(rows, paper=Paper(title, author, rights, notes, frozenset(circles)))
    slots, clues = _in_clue_order(grid), {}
    if len(slots) == len(puzzle.clues):
        clues = {slot.name: plain(text) for slot, text in zip(slots, puzzle.clues, strict=True)}
    elif any(puzzle.clues):
        mismatch = f"{counted(len(puzzle.clues), 'clue')} for {counted(len(slots), 'slot')}"
        notices.append(f"{name}: there are {mismatch}, so none is kept")
    return with_clues(grid, clues, notices + reader.notices(name))


def _cell_texts(puzzle: puz.Puzzle) -> list[str]:
    texts = list(puzzle.solution)
    if len(texts) != puzzle.width * puzzle.height:
        raise puz.PuzzleFormatError("the solution is not the size of the grid")
    if puzzle.has_rebus():
        rebus = puzzle.rebus()
        for index in rebus.get_rebus_squares():
            if texts[index] not in _BLOCKS:
                texts[index] = rebus.solutions.get(rebus.table[index] - 1) or texts[index]
    return texts


def _in_clue_order(grid: Grid) -> list[Slot]:
    numbered = (slot for slot in grid.slots if len(slot.cells) > 1)
    return sorted(numbered, key=lambda slot: (slot.places[0], not slot.across))


def puz_bytes(grid: Grid) -> bytes:
    """Version 1.3, which every program reads, unless the text needs the UTF-8 of version 2."""
    paper = grid.paper
    texts = [paper.title, paper.author, paper.copyright, paper.notes]
    texts += [clue_text(grid, slot.name) for slot in _in_clue_order(grid)]
    texts = [text.replace("\0", "") for text in texts]
    cells = [
        puz.BLACKSQUARE if cell in SOLID else puz.BLANKSQUARE if cell in BLANK else capital(cell)
        for row in grid.cells
        for cell in row
    ]
    puzzle = puz.Puzzle("2.0" if _NEEDS_UTF8.search("".join(texts + cells)) else "1.3")
    puzzle.height, puzzle.width = grid.height, grid.width
    puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes, *puzzle.clues = texts
    puzzle.fill = "".join(x if x == puz.BLACKSQUARE else puz.BLANKSQUARE for x in cells)

    # A cell is one byte, so a letter that takes more is stored like a rebus.
    rebuses = {index: cell for index, cell in enumerate(cells) if len(puzzle.encode(cell)) > 1}
    if len(set(rebuses.values())) > _MOST_REBUSES:
        raise OutputError(f".puz holds at most {_MOST_REBUSES} special cells; use --format ipuz")
    for index, cell in rebuses.items():
        puzzle.rebus().add_rebus_squares(index, cell)
        cells[index] = cell[0] if cell[0].isascii() and cell[0].isalnum() else "Z"
    puzzle.solution = "".join(cells)
    if paper.circles:
        marks = (puz.GridMarkup.Circled * (place in paper.circles) for place in grid.places())
        puzzle.extensions[puz.Extensions.Markup] = bytes(marks)
    return bytes(puzzle.tobytes())
