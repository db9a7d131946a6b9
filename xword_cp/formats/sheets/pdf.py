"""Pages as PDF, set by Typst. Users' text reaches its template as data, never as markup."""

import functools
import json
import re
from collections.abc import Sequence
from pathlib import Path

import typst

from xword_cp.control import notice
from xword_cp.errors import OutputError
from xword_cp.formats.sheets.pages import Page, Sheet, crossword_pages
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.printing import Printing

TEMPLATE = Path(__file__).with_name("pages.typ")
# Typst brings this font, which has Latin, Greek and Cyrillic. It looks for others on the machine.
FONT = "Libertinus Serif"

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def crossword_pdf(grid: Grid, printing: Printing, sheet: Sheet | None = None) -> bytes:
    return pdf_bytes(crossword_pages(grid, sheet, printing.word_bank), printing.paper)


def pdf_bytes(pages: Sequence[Page], paper: str) -> bytes:
    fields = [
        vars(page) | {"picture": page.picture.replace('"sans-serif"', f'"{FONT}"', 1)}
        for page in pages
    ]
    data = {
        "paper": "us-letter" if paper == "letter" else paper,
        "font": FONT,
        "pages": _printable(fields),
    }
    text = json.dumps(data, ensure_ascii=False)
    if missing := [x for x in sorted(set(text)) if x > "\u017f" and not _has_glyph(x)]:
        some = ", ".join(f"{x} (U+{ord(x):04X})" for x in missing[:5])
        notice(f"no font here has {some}{' and more' * (len(missing) > 5)}; install one that does")
    try:
        return typst.compile(TEMPLATE.read_bytes(), font_paths=_fonts(), sys_inputs={"data": text})
    except typst.TypstError as error:
        raise OutputError(f"the sheet cannot be set: {error}") from None


def _printable(value: object) -> object:
    if isinstance(value, dict):
        return {key: _printable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_printable, value))
    return _CONTROL.sub("", value) if isinstance(value, str) else value


@functools.cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


@functools.cache
def _has_glyph(character: str) -> bool:
    """Typst draws a box without a word, unless it is asked for PDF/A."""
    probe = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"
    try:
        typst.compile(
            probe, font_paths=_fonts(), sys_inputs={"text": character}, pdf_standards=["a-2b"]
        )
    except typst.TypstError as error:
        return "font" not in str(error)
    return True
