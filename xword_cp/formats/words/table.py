"""A list's *table* is its text with one row on each line, and the layout of those lines."""

import re
from dataclasses import replace
from typing import NamedTuple

from xword_cp.formats.reading import Reading
from xword_cp.formats.text import Text
from xword_cp.formats.words.broken_rows import with_whole_rows
from xword_cp.formats.words.columns import Columns
from xword_cp.formats.words.headings import by_headings
from xword_cp.formats.words.layout import layout_of


class _Dressing(NamedTuple):
    """A *dressing* is what is only the layout of a list that was copied from a document."""

    pattern: str
    left: str = ""  # What stays of it.
    least: int = 1  # On fewer lines than this, it is rather part of an entry.


_DRESSINGS = [
    _Dressing(r"^```\w*$"),  # Markdown's fence,
    _Dressing(r"^(?=.*\|)\|?(?: *+:?-{3,}+:? *+\|?)++$"),  # the rule of its tables,
    _Dressing(r"^\| *+(.*)\|$", left=r"\1"),  # and their edges.
    # Bullets. Word's own are private characters, and on its second level the letter o.
    _Dressing(r"^ *(?:[•◦‣⁃▪■●○·➢✓\uf0a7\uf0b7][ \t]*|[-–*+][ \t]+(?=[^\W\d]|\*\*|\())"),
    _Dressing(r"^o\t(?=.*(?:[\t:=–—]| - ))", least=2),
    _Dressing(r"^[a-z][.)][ \t]+(?=.*(?:[\t:=–—]| - ))", least=3),  # Letters that number lines.
    _Dressing(r"^((?:\d+[.)] +)?)\*\*([^*\n]+)\*\*", left=r"\1\2"),  # A word in Markdown's bold.
]
# A list that has a dressing shows it within this many characters of its start.
_DRESSING_WITHIN = 2000
# A first line such as `#,Clue,Answer`, which looks like a comment.
_HEADED_BY_NUMBER_SIGN = re.compile(r'"?#"?([,;\t].{1,200})')


class Table(NamedTuple):
    text: Text
    columns: Columns


def table_of(text: Text, reading: Reading) -> Table:
    text = replace(text, content=_undressed(text.content))
    if cards := _flashcards(text):
        return Table(cards, layout_of(cards, replace(reading, header=bool(reading.header))))
    text = with_whole_rows(text)
    return Table(text, layout_of(text, reading))


def _undressed(content: str) -> str:
    for pattern, left, least in _DRESSINGS:
        dressing = re.compile(pattern, re.MULTILINE)
        if len(dressing.findall(content, 0, _DRESSING_WITHIN)) >= least:
            content = dressing.sub(left, content)
    first_line = _HEADED_BY_NUMBER_SIGN.match(content)
    if first_line and by_headings([f"No{first_line[1]}"]):
        return "No" + content[first_line.start(1) :]
    return content


def _flashcards(text: Text) -> Text | None:
    start = text.content[:_DRESSING_WITHIN].lstrip()
    if not start.startswith(("#", '"#')) and "\n" in start.rstrip():
        return None
    from xword_cp.formats.words.flashcards import from_anki, from_quizlet

    return from_anki(text) or from_quizlet(text)
