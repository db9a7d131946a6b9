"""Pages as PDF, set by Typst. Users' text reaches its template as data, never as markup."""

import functools
import json
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import typst

from xword_cp.control import notice
from xword_cp.errors import OutputError
from xword_cp.formats.sheets.pages import Page, crossword_pages
from xword_cp.puzzle.alphabets import isolating_marks
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.printing import Printing
from xword_cp.puzzle.styled import Run, runs_of, with_own_figures

TEMPLATE = Path(__file__).with_name("pages.typ")
# Typst brings this font, which has Latin, Greek and Cyrillic. It looks for others on the machine.
FONT = "Libertinus Serif"

# The font has every character up to this one, so those need not be tried.
_LAST_OF_LATIN = "\u017f"
# A notice names this many of the characters that no font has.
_MOST_NAMED = 5
# Control characters, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def crossword_pdf(grid: Grid, printing: Printing) -> bytes:
    return pdf_bytes(crossword_pages(grid, None, printing), printing)


def pdf_bytes(pages: Sequence[Page], printing: Printing) -> bytes:
    data = {
        "paper": "us-letter" if printing.paper == "letter" else printing.paper,
        "font": FONT,
        "title": _UNPRINTABLE.sub("", pages[0].title),
        "pages": list(map(_page_data, pages)),
    }
    text = json.dumps(data, ensure_ascii=False)
    _mention_missing_glyphs(text)
    try:
        return typst.compile(TEMPLATE.read_bytes(), font_paths=_fonts(), sys_inputs={"data": text})
    except typst.TypstError as error:
        raise OutputError(f"the sheet cannot be set: {error}") from None


def _page_data(page: Page) -> dict[str, object]:
    """A page for the template, in which each text is a list of runs. An empty one has none."""
    right_to_left = page.right_to_left

    def runs(text: str) -> list[Run]:
        # The marks reach only to the end of a line, so each line needs its own.
        before, after = isolating_marks(text, right_to_left)
        marked = [Run(before), *map(with_own_figures, runs_of(text)), Run(after)]
        return [
            Run(printable.replace("\n", f"{after}\n{before}"), styles)
            for letters, styles in marked
            if (printable := _UNPRINTABLE.sub("", letters))
        ]

    texts = ("title", "author", "notes", "copyright", "version", "name")
    return {
        "kind": page.kind,
        "picture": page.picture.replace('"sans-serif"', f'"{FONT}"', 1),
        "rows": page.rows,
        "columns": page.columns,
        "right-to-left": right_to_left,
        "contact": list(map(runs, page.contact)),
        "lists": [
            (runs(heading), [list(map(runs, row)) for row in rows]) for heading, rows in page.lists
        ],
        **{name: runs(getattr(page, name)) for name in texts},
    }


def _mention_missing_glyphs(text: str) -> None:
    unusual = sorted(character for character in set(text) if character > _LAST_OF_LATIN)
    # Marks of direction and the like are never drawn.
    drawn = [character for character in unusual if unicodedata.category(character) != "Cf"]
    missing = [character for character in drawn if not _has_glyph(character)]
    if missing:
        named = ", ".join(
            f"{character} (U+{ord(character):04X})" for character in missing[:_MOST_NAMED]
        )
        if len(missing) > _MOST_NAMED:
            named += " and more"
        notice(f"no font here has {named}; install one that does")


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
