"""The HTML that puzzle files and flashcards have in their texts."""

import html
import re
from collections import Counter
from collections.abc import Iterator

from xword_cp.puzzle.styled import Run, Styled, run_in, stripped, text_of

# The tags that are another name for a style.
SAME_STYLE = {"em": "i", "strong": "b", "del": "s", "strike": "s", "cite": "i"}
# The tags whose content starts a line of its own.
BLOCKS = ("div", "p", "li", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "tr", "blockquote")

# The tags that have no effect here.
_OTHERS = (
    "a big center code font img mark o:p ol q rp rt ruby small span table tbody td th thead ul"
)
_NAMES = "|".join(
    [*SAME_STYLE, *SAME_STYLE.values(), "u", "sub", "sup", "br", *BLOCKS, *_OTHERS.split()]
)
_ATTRIBUTE = r"""\s+(?:[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>]+)|hidden)"""
_COMMENT = re.compile(r"<!--[^<>]*+(?<=--)>")
# Only known names make a tag, since a text may have `<jo@example.org>` or `a<b and c>d`.
_TAG = re.compile(rf"<(/?)({_NAMES})(?:{_ATTRIBUTE})*+\s*(/?)>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")
_LIKE_MARKUP = re.compile(r"<[a-zA-Z/!]|&#?\w+;")


def from_html(marked_up: str) -> str:
    """A text with its styles and its line breaks. Its other tags are dropped."""
    text = text_of(_runs(_COMMENT.sub("", marked_up)))
    return stripped(text) if _TAG.search(marked_up) else text


def has_picture(marked_up: str) -> bool:
    return any(tag[2].lower() == "img" for tag in _TAG.finditer(marked_up))


def as_html(text: str) -> str:
    """A text as an .ipuz has it."""
    if isinstance(text, Styled):
        text = "".join(map(_tagged, text.runs))
    elif _LIKE_MARKUP.search(text):  # Others stay as they are, since some programs show `&amp;`.
        text = html.escape(text, quote=False)
    # A break at an end would be stripped on reading, if it were a tag.
    return re.sub(r"(?<=\S)\n(?=\S)", "<br>", text) if text == text.strip() else text


def _tagged(run: Run) -> str:
    text = html.escape(run.text, quote=False)
    for style in reversed(run.styles):
        text = f"<{style}>{text}</{style}>"
    return text


def _runs(marked_up: str) -> Iterator[Run]:
    depths: Counter[str] = Counter()  # How many elements of each name are open.
    has_line_ended = True
    for text, is_closing, name, is_empty in _texts_and_tags(marked_up):
        if text:
            yield run_in(+depths, _ENTITY.sub(_character, text))
            has_line_ended = text.endswith("\n")
        if name == "br" or (name in BLOCKS and not has_line_ended):
            yield Run("\n")
            has_line_ended = True
        elif name in ("td", "th", "rt") and not (is_closing or has_line_ended):
            yield Run(" ")
        if not is_empty:
            depths[name] = max(0, depths[name] + (-1 if is_closing else 1))


def _texts_and_tags(marked_up: str) -> Iterator[tuple[str, bool, str, bool]]:
    """Each text with the tag after it: whether that closes, its name, and whether it is empty."""
    start = 0
    for tag in _TAG.finditer(marked_up):
        name = tag[2].lower()
        yield marked_up[start : tag.start()], bool(tag[1]), SAME_STYLE.get(name, name), bool(tag[3])
        start = tag.end()
    yield marked_up[start:], False, "", True


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0])
