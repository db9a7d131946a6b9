"""Pages as PDF, set by Typst. Users' text reaches its template as data, never as markup."""

import functools
import json
import re
from collections.abc import Sequence
from dataclasses import replace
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

# The font has every character up to this one, so those need not be tried.
_LAST_OF_LATIN = "\u017f"
# A notice names this many of the characters that no font has.
_MOST_NAMED = 5
# Control characters, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def crossword_pdf(grid: Grid, printing: Printing, sheet: Sheet | None = None) -> bytes:
    return pdf_bytes(crossword_pages(grid, sheet, printing), printing.paper)


def pdf_bytes(pages: Sequence[Page], paper: str) -> bytes:
    data = {
        "paper": "us-letter" if paper == "letter" else paper,
        "font": FONT,
        "pages": [_printable(vars(_in_our_font(page))) for page in pages],
    }
    text = json.dumps(data, ensure_ascii=False)
    _mention_missing_glyphs(text)
    try:
        return typst.compile(TEMPLATE.read_bytes(), font_paths=_fonts(), sys_inputs={"data": text})
    except typst.TypstError as error:
        raise OutputError(f"the sheet cannot be set: {error}") from None


def _in_our_font(page: Page) -> Page:
    return replace(page, picture=page.picture.replace('"sans-serif"', f'"{FONT}"', 1))


def _mention_missing_glyphs(text: str) -> None:
    unusual = sorted(character for character in set(text) if character > _LAST_OF_LATIN)
    missing = [character for character in unusual if not _has_glyph(character)]
    if missing:
        named = ", ".join(
            f"{character} (U+{ord(character):04X})" for character in missing[:_MOST_NAMED]
        )
        if len(missing) > _MOST_NAMED:
            named += " and more"
        notice(f"no font here has {named}; install one that does")


def _printable(value: object) -> object:
    """A value for JSON, with what cannot be printed taken out of all its texts."""
    if isinstance(value, dict):
        return {key: _printable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_printable, value))
    return _UNPRINTABLE.sub("", value) if isinstance(value, str) else value


@functools.cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


@functools.cache
def _has_glyph(character: str) -> bool:
    """Whether a font has a character. Typst silently draws a box if not, but refuses in PDF/A."""
    probe = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"
    try:
        typst.compile(
            probe, font_paths=_fonts(), sys_inputs={"text": character}, pdf_standards=["a-2b"]
        )
    except typst.TypstError as error:
        return "font" not in str(error)
    return True
