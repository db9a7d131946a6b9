"""Across Lite's `.puz`, through puzpy.

A file has a header, the *solution* and the solver's *fill* with a byte for each cell, and then its
texts, each ended by a zero. *Extensions* follow, for rebuses, circles and the like.
"""

import contextlib
import re
import struct

import puz

from xword_cp.errors import InputError, OutputError
from xword_cp.formats.grids.cells import CellReader, check_size, stored_cells
from xword_cp.formats.grids.clues import FileClue, clued_slots, with_clues
from xword_cp.formats.grids.shown_clues import shown_clues
from xword_cp.formats.headings import ENGLISH, Headings
from xword_cp.formats.text import PUZ_MARK
from xword_cp.messages import Message, Option, counted
from xword_cp.puzzle.cells import BLANK, BLOCK, OPEN, SOLID, Place
from xword_cp.puzzle.grid import About, Grid, Slot
from xword_cp.puzzle.styled import paragraphs

_BLOCKS = (puz.BLACKSQUARE, puz.BLACKSQUARE2)
# A cell names its rebus in one byte, and zero is for none.
_MOST_REBUSES = 255
# What puzpy may raise on a damaged file.
_DAMAGE = (puz.PuzzleFormatError, ValueError, LookupError, struct.error)
# The codes of the extensions for rebus cells, rebuses, circles, the timer and a solver's rebuses.
_EXTENSIONS = (b"GRBS", b"RTBL", b"GEXT", b"LTIM", b"RUSR")
# How many bytes after the start of the file's mark its version stands.
_VERSION_OFFSET = 22
# Besides its clues, a file has a title, an author, a copyright and notes.
_OTHER_TEXTS = 4
# A file without a solution may have an X in every cell. Up to this many could be a real one.
_MOST_REAL_XS = 8
# Files before version 2 are Latin-1 by the book, but Windows wrote its dashes and quotes in them.
_FROM_WINDOWS = {byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0xA0)}
_TO_WINDOWS = {ord(text): byte for byte, text in _FROM_WINDOWS.items() if text != "\ufffd"}
_BEYOND_LATIN_1 = re.compile("[^\x00-\xff]")


def parse_puz(name: str, data: bytes, fold_accents: bool = False) -> Grid:
    data, version = _as_version_1(data)
    try:
        puzzle, checksums_match = _load(data)
        texts = [_decoded(text, version) for text in _cell_texts(puzzle)]
    except _DAMAGE as error:
        detail = error.message if isinstance(error, puz.PuzzleFormatError) else "it is cut short"
        cause = f"this .puz file is damaged ({detail}); save it again from your editor"
        raise InputError(name, cause) from None
    check_size(name, puzzle.height, puzzle.width)

    notices = []
    if not checksums_match:
        notices.append(f"{name}: its checksums do not match")
    reader = CellReader(fold_accents, texts)
    if _has_solution(puzzle, texts):
        cells = [BLOCK if text in _BLOCKS else reader.cell(text) for text in texts]
    else:
        state = "scrambled" if puzzle.is_solution_locked() else "absent"
        notices.append(f"{name}: the solution is {state}, so only the grid's shape is used")
        cells = [BLOCK if text in _BLOCKS else OPEN for text in texts]
    width = puzzle.width
    rows = tuple(tuple(cells[start : start + width]) for start in range(0, len(cells), width))
    title, author, rights, notes = (
        _decoded(text, version)
        for text in (puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes)
    )
    about = About(
        title,
        author,
        rights,
        notes,
        _circles(puzzle),
        diagramless=puzzle.puzzletype == puz.PuzzleType.Diagramless,
        turkish=reader.turkish,
    )
    grid = Grid(rows, about=about)

    slots = _in_clue_order(grid)
    clues = []
    if len(slots) == len(puzzle.clues):
        for slot, text in zip(slots, puzzle.clues, strict=True):
            clues.append(FileClue([slot], _decoded(text, version)))
    elif any(puzzle.clues):
        mismatch = f"{counted(len(puzzle.clues), 'clue')} for {counted(len(slots), 'slot')}"
        notices.append(f"{name}: there are {mismatch}, so none is kept")
    return with_clues(grid, clues, name, notices + reader.notices(name))


def _as_version_1(data: bytes) -> tuple[bytes, bytes]:
    """Return a file with its version set to 1, and the version that it had.

    Editors mix encodings, or give no version. In version 1, puzpy takes any byte for a character,
    which leaves it to `_decoded` to make sense of each text.
    """
    start = data.find(PUZ_MARK) + _VERSION_OFFSET
    end = start + len(b"1.3")
    version = data[start:end]
    if re.fullmatch(rb"1\.\d", version):
        return data, version
    return data[:start] + b"1.3" + data[end:], version


def _decoded(latin_1: str, version: bytes) -> str:
    """A text that puzpy has read as Latin-1, in the encoding that it is really in."""
    if re.fullmatch(rb"[2-9]\.\d", version):
        with contextlib.suppress(UnicodeDecodeError):
            return latin_1.encode("latin-1").decode()
    return latin_1.translate(_FROM_WINDOWS)


def _load(data: bytes) -> tuple[puz.Puzzle, bool]:
    """The puzzle, and whether its checksums match. Several editors write none, or wrong ones."""
    puzzle = puz.Puzzle()
    checksums_match = True
    try:
        puzzle.load(data)  # It has read all by the time that it checks them.
    except puz.PuzzleFormatError as error:
        if "checksum" not in error.message:
            raise puz.PuzzleFormatError("it has no header") from None
        # puzpy takes any bytes at the end for an extension, whose checksum is then wrong.
        has_extension = any(code in puzzle.extensions for code in _EXTENSIONS)
        checksums_match = "extension" in error.message and not has_extension
    if _ends_in_an_extension(data, puzzle) or (not checksums_match and _lacks_texts(data, puzzle)):
        raise puz.PuzzleFormatError("it is cut short")
    if not checksums_match:
        for answer, cell in zip(puzzle.solution, puzzle.fill, strict=True):
            if cell in _BLOCKS and answer not in _BLOCKS:
                raise puz.PuzzleFormatError("its two grids differ")
    return puzzle, checksums_match


def _lacks_texts(data: bytes, puzzle: puz.Puzzle) -> bool:
    """Whether a file ends among its texts. puzpy takes the missing ones for empty."""
    start = len(puzzle.preamble) + struct.calcsize(puz.HEADER_FORMAT) + 2 * len(puzzle.solution)
    return data.count(b"\0", start) < len(puzzle.clues) + _OTHER_TEXTS


def _ends_in_an_extension(data: bytes, puzzle: puz.Puzzle) -> bool:
    """Whether a file ends within an extension's content or its header. puzpy notices neither."""
    for code in _EXTENSIONS:
        if code in puzzle.extensions:
            header = code + struct.pack("<H", len(puzzle.extensions[code]))
            if header not in data:  # The file announced another length than was read.
                return True
        if puzzle.postscript and code.startswith(puzzle.postscript[: len(code)]):
            return True
    return False


def _cell_texts(puzzle: puz.Puzzle) -> list[str]:
    """What the solution has in each cell, in reading order, with its rebuses written out."""
    texts = list(puzzle.solution)
    if len(texts) != puzzle.width * puzzle.height:
        raise puz.PuzzleFormatError("the solution is not the size of the grid")
    if puzzle.has_rebus():
        rebus = puzzle.rebus()
        for index in rebus.get_rebus_squares():
            if texts[index] not in _BLOCKS:
                texts[index] = rebus.solutions.get(rebus.table[index] - 1)
                if not texts[index]:
                    raise puz.PuzzleFormatError("it does not give the letters of a rebus cell")
    return texts


def _has_solution(puzzle: puz.Puzzle, texts: list[str]) -> bool:
    if puzzle.solution_state != puz.SolutionState.Unlocked:
        return False
    letters = [text for text in texts if text not in _BLOCKS]
    return set(letters) != {"X"} or len(letters) <= _MOST_REAL_XS


def _circles(puzzle: puz.Puzzle) -> frozenset[Place]:
    marks = puzzle.extensions.get(puz.Extensions.Markup, b"")[: puzzle.height * puzzle.width]
    return frozenset(
        divmod(index, puzzle.width)
        for index, mark in enumerate(marks)
        if mark & puz.GridMarkup.Circled
    )


def _in_clue_order(grid: Grid) -> list[Slot]:
    """The slots by their first cells, and across before down, as a file has their clues."""
    return sorted(clued_slots(grid), key=lambda slot: (slot.places[0], not slot.across))


def puz_bytes(grid: Grid, headings: Headings = ENGLISH) -> bytes:
    """Write version 1.3, which every program reads, or 2.0 if the text is beyond Windows-1252."""
    about = grid.about
    clues = shown_clues(grid, headings)
    texts = [
        about.title,
        about.author,
        about.copyright,
        paragraphs(about.instructions, about.notes),
    ]
    for slot in _in_clue_order(grid):
        clue = clues[slot.name]
        texts.append(clue.with_enumeration if clue.text else "")
    texts = [text.replace("\0", "") for text in texts]
    block = puz.BLACKSQUARE2 if about.diagramless else puz.BLACKSQUARE
    cells = [_cell_text(cell, block) for cell in stored_cells(grid).values()]
    if all(map(_fits_windows, texts)) and not _BEYOND_LATIN_1.search("".join(cells)):
        puzzle = puz.Puzzle("1.3")
        texts = [text.translate(_TO_WINDOWS) for text in texts]
    else:
        puzzle = puz.Puzzle("2.0")
    puzzle.height, puzzle.width = grid.height, grid.width
    puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes, *puzzle.clues = texts
    if about.diagramless:
        puzzle.puzzletype = puz.PuzzleType.Diagramless
    _set_solution(puzzle, cells)
    starters = grid.starters
    puzzle.fill = "".join(
        letter if cell == block or (place in starters and letter == cell) else puz.BLANKSQUARE
        for place, cell, letter in zip(grid.places(), cells, puzzle.solution, strict=True)
    )
    if circles := about.circles or about.shades:
        marks = [puz.GridMarkup.Circled if place in circles else 0 for place in grid.places()]
        puzzle.extensions[puz.Extensions.Markup] = bytes(marks)
    return bytes(puzzle.tobytes())


def _cell_text(cell: str, block: str) -> str:
    if cell in SOLID:
        return block
    return str(puz.BLANKSQUARE) if cell in BLANK else cell


def _fits_windows(text: str) -> bool:
    """Whether a text would come back unchanged from a file in Windows-1252."""
    stored = text.translate(_TO_WINDOWS)
    return not _BEYOND_LATIN_1.search(stored) and stored.translate(_FROM_WINDOWS) == text


def _set_solution(puzzle: puz.Puzzle, cells: list[str]) -> None:
    """Store the cells. Each gets one byte, so a letter that takes more is stored as a rebus."""
    rebuses = {index: cell for index, cell in enumerate(cells) if len(puzzle.encode(cell)) > 1}
    if len(set(rebuses.values())) > _MOST_REBUSES:
        fact = f".puz holds at most {_MOST_REBUSES} special cells"
        raise OutputError(Message(fact, advice=["use ", Option("format", "ipuz")]))
    solution = list(cells)
    for index, cell in rebuses.items():
        puzzle.rebus().add_rebus_squares(index, cell)
        # A program that knows no rebuses shows this letter instead.
        solution[index] = cell[0] if cell[0].isascii() and cell[0].isalnum() else "Z"
    puzzle.solution = "".join(solution)
