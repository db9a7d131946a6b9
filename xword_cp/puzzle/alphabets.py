"""What differs between alphabets: their direction, their order, and Turkish capitals."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable

from xword_cp.puzzle.words import fold

# A third of Turkish words have ı or İ. A long list with fewer than this just has some names.
_LEAST_TURKISH_SHARE = 0.02


def has_turkish_i(text: str) -> bool:
    return "ı" in text or "İ" in text


def are_turkish(words: Collection[str]) -> bool:
    """Whether the capital I of some words, as they are written, is that of ı."""
    count = sum(map(has_turkish_i, words))
    return count > 0 and count >= _LEAST_TURKISH_SHARE * len(words)


def is_turkish_grid(texts: Iterable[object], fold_accents: bool) -> bool:
    """The same for the texts of a grid's file. If one has İ, then I is the capital of ı."""
    return not fold_accents and any("İ" in str(text) for text in texts)


def is_right_to_left(text: str) -> bool | None:
    """Whether most of a text's letters are written from the right. None if it has no letter."""
    if text.isascii():
        return False if any(map(str.isalpha, text)) else None
    kinds = Counter(map(unicodedata.bidirectional, text))
    from_the_right = kinds["R"] + kinds["AL"]
    return from_the_right > kinds["L"] if from_the_right or kinds["L"] else None


def alphabetical(text: str) -> tuple[str, str]:
    """A key for sorting, by which an accented letter stands with its plain one."""
    return fold(text, accents=True), fold(text)


def isolating_marks(text: str, among_right_to_left: bool) -> tuple[str, str]:
    """What to put before and after a text that runs the other way than the texts around it.

    Without these marks, its final full stop would be set at its start.
    """
    if is_right_to_left(text) in (None, among_right_to_left):
        return "", ""
    start = "\N{LEFT-TO-RIGHT ISOLATE}" if among_right_to_left else "\N{RIGHT-TO-LEFT ISOLATE}"
    return start, "\N{POP DIRECTIONAL ISOLATE}"
