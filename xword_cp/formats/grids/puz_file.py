"""Across Lite's `.puz`, through puzpy."""

import contextlib
import re
import struct

import puz

from xword_cp.errors import InputError, OutputError
from xword_cp.formats.grids.cells import CellReader, check_size
from xword_cp.formats.grids.clues import Written, clue_text, clued_slots, with_clues
from xword_cp.formats.text import PUZ_MARK
from xword_cp.messages import Message, Option, counted
from xword_cp.puzzle.cells import BLANK, BLOCK, OPEN, SOLID
from xword_cp.puzzle.grid import About, Grid, Slot
from xword_cp.puzzle.words import capital

_BLOCKS = (puz.BLACKSQUARE, puz.BLACKSQUARE2)
_MOST_REBUSES = 255
_DAMAGE = (puz.PuzzleFormatError, ValueError, LookupError, struct.error)
_EXTENSIONS = (b"GRBS", b"RTBL", b"GEXT", b"LTIM", b"RUSR")
_VERSION_AT = 22  # From the file's mark.
# Files before version 2 are Latin-1 by the book, but Windows wrote its dashes and quotes in them.
_WINDOWS = {byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0xA0)}
_FROM_WINDOWS = {ord(text): byte for byte, text in _WINDOWS.items() if text != "\ufffd"}
_BEYOND_LATIN_1 = re.compile("[^\x00-\xff]")


def parse_puz(name: str, data: bytes, fold_accents: bool = False) -> Grid:
    at = data.find(PUZ_MARK) + _VERSION_AT
    version = data[at : at + 3]

    def plain(text: str) -> str:
        if re.fullmatch(rb"[2-9]\.\d", version):
            with contextlib.suppress(UnicodeDecodeError):
                return text.encode("latin-1").decode()
        return text.translate(_WINDOWS)

    try:
        # As version 1, in which any byte is a character: editors mix encodings, or give no version.
        old = version if re.fullmatch(rb"1\.\d", version) else b"1.3"
        puzzle, sound = _load(data[:at] + old + data[at + 3 :])
        texts = list(map(plain, _cell_texts(puzzle)))
    except _DAMAGE as error:
        detail = error.message if isinstance(error, puz.PuzzleFormatError) else "it is cut short"
        cause = f"this .puz file is damaged ({detail}); save it again from your editor"
        raise InputError(name, cause) from None
    check_size(name, puzzle.height, puzzle.width)

    reader, notices = (
        CellReader(fold_accents),
        [f"{name}: its checksums do not match"] * (not sound),
    )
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

    marks = puzzle.extensions.get(puz.Extensions.Markup, b"")[: len(cells)]
    circles = (divmod(i, puzzle.width) for i, x in enumerate(marks) if x & puz.GridMarkup.Circled)
    title, author, rights, notes = map(
        plain, (puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes)
    )
    grid = Grid(rows, about=About(title, author, rights, notes, frozenset(circles)))
    slots, clues = _in_clue_order(grid), []
    if len(slots) == len(puzzle.clues):
        clues = [Written([x], plain(text)) for x, text in zip(slots, puzzle.clues, strict=True)]
    elif any(puzzle.clues):
        mismatch = f"{counted(len(puzzle.clues), 'clue')} for {counted(len(slots), 'slot')}"
        notices.append(f"{name}: there are {mismatch}, so none is kept")
    return with_clues(grid, clues, name, notices + reader.notices(name))


def _load(data: bytes) -> tuple[puz.Puzzle, bool]:
    """The puzzle, and whether its checksums match. Several editors write none, or wrong ones."""
    puzzle, sound = puz.Puzzle(), True
    try:
        puzzle.load(data)  # It has read all by the time that it checks them.
    except puz.PuzzleFormatError as error:
        if "checksum" not in error.message:
            raise puz.PuzzleFormatError("it has no header") from None
        # Trailing bytes pass for an extension.
        sound = "extension" in error.message and not any(
            x in puzzle.extensions for x in _EXTENSIONS
        )
    if _is_cut(data, puzzle, sound):
        raise puz.PuzzleFormatError("it is cut short")
    shown = zip(puzzle.solution, puzzle.fill, strict=True)
    if not sound and any(cell in _BLOCKS and answer not in _BLOCKS for answer, cell in shown):
        raise puz.PuzzleFormatError("its two grids differ")
    return puzzle, sound


def _is_cut(data: bytes, puzzle: puz.Puzzle, sound: bool) -> bool:
    """puzpy takes the end of the file for that of whatever it is reading."""
    texts_at = len(puzzle.preamble) + struct.calcsize(puz.HEADER_FORMAT) + 2 * len(puzzle.solution)
    extensions = [(x, puzzle.extensions[x]) for x in _EXTENSIONS if x in puzzle.extensions]
    return (
        (not sound and data.count(0, texts_at) < len(puzzle.clues) + 4)
        or any(code + struct.pack("<H", len(content)) not in data for code, content in extensions)
        or any(puzzle.postscript and x.startswith(puzzle.postscript[:4]) for x in _EXTENSIONS)
    )


def _cell_texts(puzzle: puz.Puzzle) -> list[str]:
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


def _in_clue_order(grid: Grid) -> list[Slot]:
    return sorted(clued_slots(grid), key=lambda slot: (slot.places[0], not slot.across))


def puz_bytes(grid: Grid) -> bytes:
    """Version 1.3, which every program reads, while the text fits Windows-1252; then version 2."""
    about = grid.about
    texts = [about.title, about.author, about.copyright, about.notes]
    texts += [clue_text(grid, slot.name) for slot in _in_clue_order(grid)]
    texts = [text.replace("\0", "") for text in texts]
    cells = [
        puz.BLACKSQUARE if cell in SOLID else puz.BLANKSQUARE if cell in BLANK else capital(cell)
        for row in grid.rows
        for cell in row
    ]
    in_windows = [text.translate(_FROM_WINDOWS) for text in texts]
    fits = not _BEYOND_LATIN_1.search("".join(in_windows + cells))
    fits = fits and [text.translate(_WINDOWS) for text in in_windows] == texts
    puzzle, texts = (puz.Puzzle("1.3"), in_windows) if fits else (puz.Puzzle("2.0"), texts)
    puzzle.height, puzzle.width = grid.height, grid.width
    puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes, *puzzle.clues = texts
    puzzle.fill = "".join(x if x == puz.BLACKSQUARE else puz.BLANKSQUARE for x in cells)

    # A cell is one byte, so a letter that takes more is stored like a rebus.
    rebuses = {index: cell for index, cell in enumerate(cells) if len(puzzle.encode(cell)) > 1}
    if len(set(rebuses.values())) > _MOST_REBUSES:
        fact = f".puz holds at most {_MOST_REBUSES} special cells"
        raise OutputError(Message(fact, advice=["use ", Option("format", "ipuz")]))
    for index, cell in rebuses.items():
        puzzle.rebus().add_rebus_squares(index, cell)
        cells[index] = cell[0] if cell[0].isascii() and cell[0].isalnum() else "Z"
    puzzle.solution = "".join(cells)
    if about.circles:
        marks = (puz.GridMarkup.Circled * (place in about.circles) for place in grid.places())
        puzzle.extensions[puz.Extensions.Markup] = bytes(marks)
    return bytes(puzzle.tobytes())
