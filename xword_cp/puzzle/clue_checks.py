"""What a program can tell of a clue: whether it gives its answer away."""

import re

from xword_cp.puzzle.roots import dupes
from xword_cp.puzzle.words import fold, letters_of

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


def giveaway(entry: str, clue: str) -> str | None:
    """The part of a clue that is its answer, or shares an English word with it, if there is one."""
    words = [letters_of(word.removesuffix("'s")) for word in _WORD.findall(fold(clue))]
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + len(entry)) + 1):
            if "".join(words[start:end]) == entry:
                return " ".join(words[start:end])
    for first, second in dupes([entry, *words]):
        if first == 0:
            return words[second - 1]
    return None
