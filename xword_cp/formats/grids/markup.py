"""The HTML that puzzle files have in their titles and clues."""

import html
import re

_NAMES = "a|br?|big|code|del|div|em|font|h[1-6]|i|img|li|ol|p|s|small|span|strike|strong|su[bp]|ul?"
_ATTRIBUTE = r"""\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>]+)"""
# Only known names make a tag, since a text may have `<jo@example.org>` or `a<b and c>d`.
_TAG = re.compile(rf"</?({_NAMES})(?:{_ATTRIBUTE})*+\s*/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")
_LIKE_MARKUP = re.compile(r"<[a-zA-Z/!]|&#?\w+;")


def plain(marked_up: str) -> str:
    """Drop a text's tags and spell out its entities. A `<br>` becomes a line break."""
    text = _TAG.sub(lambda tag: "\n" if tag[1].lower() == "br" else "", marked_up)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def escaped(text: str) -> str:
    """Escape a text only if it could pass for markup, since some programs show `&amp;` as it is."""
    return html.escape(text, quote=False) if _LIKE_MARKUP.search(text) else text
