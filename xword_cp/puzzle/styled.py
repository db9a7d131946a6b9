"""Texts with italics, subscripts and the like.

A *run* is a part of a text whose letters all have the same *styles*. The styles have the names of
their tags in HTML. Wherever styles cannot be shown, a text stands in its *plain* form, which still
tells 10² from 102.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple, Self

STYLES = ("b", "i", "u", "s", "sub", "sup")

_FIGURES = "0123456789+-−=()n"
_RAISED = dict(zip(_FIGURES, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True))
_LOWERED = dict(zip(_FIGURES, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ", strict=True))
# These mean the same on the line as above it: the endings of 1st, 2e and Mme, and a few signs.
_SAME_ON_THE_LINE = {"st", "nd", "rd", "th", "e", "er", "re", "me", "o", "a", "TM", "®", "*", "†"}


class Run(NamedTuple):
    text: str
    styles: tuple[str, ...] = ()  # In the order of `STYLES`.


class Styled(str):
    """A text that has `runs`. As a string it is its plain form, and any change makes it plain."""

    runs: tuple[Run, ...]

    def __new__(cls, runs: Iterable[Run]) -> Self:
        runs = tuple(runs)
        text = super().__new__(cls, "".join(map(_plain, runs)))
        text.runs = runs
        return text

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (self.runs,)


def runs_of(text: str) -> tuple[Run, ...]:
    return text.runs if isinstance(text, Styled) else (Run(text),)


def text_of(runs: Iterable[Run]) -> str:
    """Join some runs. The result is an ordinary string unless one of them has a style."""
    merged = [
        Run("".join(run.text for run in alike), styles)
        for styles, alike in groupby((run for run in runs if run.text), lambda run: run.styles)
    ]
    if any(run.styles for run in merged):
        return Styled(merged)
    return "".join(run.text for run in merged)


def run_in(styles: Iterable[str], text: str) -> Run:
    """A run inside some elements, of which those that are no styles do not matter."""
    return Run(text, tuple(sorted(set(styles).intersection(STYLES), key=STYLES.index)))


def joined(*texts: str) -> str:
    """Put texts one after the other, each with its styles."""
    return text_of(run for text in texts for run in runs_of(text))


def paragraphs(*texts: str) -> str:
    """Put each text that is not empty on a line of its own. One that is repeated comes once."""
    lines = [text for text in dict.fromkeys(texts) if text]
    return joined(*[part for line in lines for part in ("\n", line)][1:])


def stripped(text: str) -> str:
    """A text without the space at its ends, with its styles."""
    runs = list(runs_of(text))
    while runs and not runs[0].text.strip():
        del runs[0]
    while runs and not runs[-1].text.strip():
        del runs[-1]
    if runs:
        runs[0] = runs[0]._replace(text=runs[0].text.lstrip())
        runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip())
    return text_of(runs)


def with_own_figures(run: Run) -> Run:
    """Write a raised or lowered run with Unicode's own figures, such as ², if it has them all.

    A 2 that is merely set higher would be copied from a PDF, or read aloud, as an ordinary one.
    """
    for style, forms in (("sup", _RAISED), ("sub", _LOWERED)):
        if style in run.styles and all(character in forms for character in run.text):
            others = tuple(each for each in run.styles if each not in ("sub", "sup"))
            return Run("".join(forms[character] for character in run.text), others)
    return run


def _plain(run: Run) -> str:
    text, styles = with_own_figures(run)
    if text.isspace() or not {"sub", "sup"}.intersection(styles):
        return text
    sign = "^" if "sup" in styles else "_"
    if sign == "^" and text in _SAME_ON_THE_LINE:
        return text
    return f"{sign}{text}" if len(text) == 1 else f"{sign}({text})"
