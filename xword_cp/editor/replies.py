"""A *reply* is one JSON object for the page. Its texts speak of the page's own controls."""

import re
import traceback
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from xword_cp import Message, XwordError
from xword_cp.editor.cells import capital

Reply = dict[str, Any]
Send = Callable[[Reply], object]

# What the page calls those options of the API that it has a control for.
_CONTROLS = {
    "min_score": "the floor",
    "no_dupes": "“No dupes”",
    "symmetry": "the symmetry",
    "style": "the style",
    "enumerations": "“Lengths”",
    "word_bank": "“Word bank”",
}
# The page has no control for `format`, but a button for each of these values.
_DOWNLOAD_FORMATS = ("puz", "ipuz", "pdf", "html")
# The API puts an entry between backticks, where the page shows it in capitals.
_QUOTED_ENTRY = re.compile("`([^`]*)`")


def worded(text: str) -> str:
    """Put a text of the API in the page's words, without advice that the page cannot follow.

    Every such text goes through here, also because msgspec cannot encode a `Message`.
    """
    message = text if isinstance(text, Message) else Message(text)
    if not all(_control(name, value) for name, value in message.options.items()):
        message = message.fact
    return _QUOTED_ENTRY.sub(lambda entry: capital(entry[1]), message.worded(_option_name))


def joined(notices: Iterable[str]) -> str:
    return "; ".join(map(worded, notices))


def counted(number: int, noun: str) -> str:
    """Give a number its noun: `1 word`, `1,200 words`."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def failure(error: Exception) -> Reply:
    if isinstance(error, XwordError):
        return {"error": worded(error.message)}
    if isinstance(error, msgspec.DecodeError):
        return {"error": str(error)}
    traceback.print_exception(error)
    return {"error": f"this is a bug in xword-cp: {error!r}"}


def _control(option: str, value: object) -> str | None:
    """Name the control that gives an option some value, if the page has one."""
    if option == "format" and value in _DOWNLOAD_FORMATS:
        return f".{value}"
    control = _CONTROLS.get(option)
    if control is None or value is None or value is True:
        return control
    return f"{control} “{value}”"


def _option_name(option: str, value: object) -> str:
    """A fact can mention an option that the page lacks, which must then be the command's."""
    return _control(option, value) or f"the command's option for {option.replace('_', ' ')}"
