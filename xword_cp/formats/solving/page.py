"""Putting a page to solve together: its template, its styles and its scripts, in one file."""

import base64
import functools
import hashlib
import json
import re
from pathlib import Path
from typing import Any, Literal

import jinja2

from xword_cp.formats.headings import Headings
from xword_cp.formats.sheets.pages import Page
from xword_cp.formats.solving.secrets import digest, scrambled
from xword_cp.puzzle.alphabets import is_right_to_left
from xword_cp.puzzle.printing import Printing
from xword_cp.puzzle.styled import runs_of

PAGES = Path(__file__).parents[2] / "pages"

_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def solving_page(
    kind: Literal["crossword", "search"],
    page: Page,
    printing: Printing,
    data: dict[str, Any],
    secrets: dict[str, Any],
) -> bytes:
    """The page has the texts of a sheet. Its script gets `data` as it is, `secrets` scrambled."""
    headings = Headings(printing.headings)
    texts = headings.all()
    # A browser keeps progress under this number, which a corrected clue does not change.
    number = digest(json.dumps([data, secrets, page.title, page.version]))
    script = _script(kind)
    html = _template().render(
        kind=kind,
        page=page,
        reveal=printing.reveal,
        language=headings.language,
        headings=texts,
        data=data | {"id": number, "headings": texts, "secrets": scrambled(secrets, number)},
        style=_text("shared/board.css") + _text("solving/page.css"),
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        runs_of=runs_of,
        direction=lambda text: "rtl" if is_right_to_left(text) else "ltr",
    )
    return html.encode("utf-8", "replace")


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(_text("solving/page.html"))


@functools.cache
def _script(kind: str) -> str:
    """A module and all that it imports, as one. So they must not use one name for two things."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in sources:
            source = path.read_text("utf-8")
            for imported in _IMPORT.findall(source):
                add((path.parent / imported).resolve())
            sources[path] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(PAGES / f"solving/{kind}.js")
    return "\n".join(sources.values())


def _text(name: str) -> str:
    return (PAGES / name).read_text("utf-8")
