"""The markup of an .xd file's texts, such as `{/italic/}`. Its spans may be nested."""

import re

from xword_cp.puzzle.styled import Run, run_in, stripped, text_of

# The sign of each kind of span, with its style. Small capitals, links and pictures have none.
_STYLES = {
    "/": "i",
    "*": "b",
    "_": "u",
    "-": "s",
    "~": "sub",
    "^": "sup",
    "=": "",
    "@": "",
    "!": "",
}
_SIGN = f"[{re.escape(''.join(_STYLES))}]"
# A literal, whose content is not markup; the start of a span; or the end of one.
_TOKEN = re.compile(
    rf"\{{\\(?P<literal>.{{0,500}}?)\\\}}|\{{(?P<opens>{_SIGN})|(?P<closes>{_SIGN})\}}"
)
# A link or a picture has its address after its text and a bar, up to the end of its span.
_AFTER_BAR = re.compile(r"(?<!\s)\s*+\|[^{}]*+\}?")
# Deeper spans than this are taken for text.
_MOST_NESTED = 10


def from_xd(marked_up: str) -> str:
    """A text with its styles. A link or a picture leaves just its text."""
    if re.search(r"\{[@!]", marked_up):
        marked_up = _AFTER_BAR.sub(_without_address, marked_up)
    last_ends = {sign: marked_up.rfind(sign + "}") for sign in _STYLES}
    runs: list[Run] = []
    signs: list[str] = []  # Those of the spans that are open.

    def add(text: str) -> None:
        runs.append(run_in((_STYLES[sign] for sign in signs), text))

    start = 0
    for token in _TOKEN.finditer(marked_up):
        add(marked_up[start : token.start()])
        start = token.end()
        if token["literal"] is not None:
            add(token["literal"] or "\n")
        elif token["opens"] and last_ends[token["opens"]] >= start and len(signs) < _MOST_NESTED:
            signs.append(token["opens"])
        elif signs and token["closes"] == signs[-1]:
            signs.pop()
        else:
            add(token[0])
    add(marked_up[start:])
    return stripped(text_of(runs))


def _without_address(after_bar: re.Match[str]) -> str:
    text = after_bar[0]
    return text[-2:] if text.endswith(("@}", "!}")) else text
