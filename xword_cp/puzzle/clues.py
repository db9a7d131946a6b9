"""Giving a grid its clues: from a word list or from the user, and with their enumerations."""

import re
from collections.abc import Mapping
from dataclasses import replace

from xword_cp.puzzle.grid import Clue, Grid
from xword_cp.puzzle.styled import runs_of, text_of
from xword_cp.puzzle.words import NO_WORDS, WordList, enumeration

# As in `(2 words)`, `(9, two words)` or `(9, hyph.)`.
_COUNT_OF_WORDS = re.compile(r"\(\d[^()]{0,20} (words|wds\.?|hyph\.?|hyphenated)\)\s*$")
_LENGTHS_AT_END = re.compile(r"(?<=[(\[])\d{1,3}([ ,.'’–-]+\d{1,3})*(?=[)\]]\.?\s*$)")


def clued(grid: Grid, words: WordList = NO_WORDS) -> Grid:
    """Drop the clues of entries that have changed. An entry without one gets that of `words`."""
    spellings, clues = dict(grid.about.spellings), {}
    for slot in grid.slots:
        entry = slot.pattern
        if entry in words.spellings:
            spellings.setdefault(entry, words.spellings[entry])
        clue = grid.valid_clues.get(slot.name, Clue(entry, ""))
        lengths = clue.enumeration
        if not (lengths or clue.linked):
            lengths = enumeration(spellings.get(entry, ""))
            if lengths.isdigit():  # The length of a single word goes without saying.
                lengths = ""
        text = clue.text or words.clues.get(entry, "")
        if text or lengths:
            clues[slot.name] = Clue(entry, text, clue.linked, lengths)
    turkish = grid.about.turkish or words.turkish
    about = replace(grid.about, clues=clues, spellings=spellings, turkish=turkish)
    if about == grid.about and spellings == grid.about.spellings:
        return grid  # A copy would have to work its slots out again.
    return replace(grid, about=about)


def with_clue_texts(grid: Grid, texts: Mapping[str, str]) -> Grid:
    """Give some slots, by their names, another clue. An empty text takes a clue away.

    A slot's links and its enumeration stay, unless its entry has changed. So do the styles of a
    text that is given again as it was, as it is when a table of clues comes back.
    """
    clues = dict(grid.about.clues)
    for name, text in texts.items():
        slot = grid.slot(name)
        clue = grid.valid_clues.get(slot.name, Clue(slot.pattern, ""))
        if text or clue.linked or clue.enumeration:
            clues[slot.name] = clue if text == clue.text else clue._replace(text=text)
        else:
            clues.pop(slot.name, None)
    return replace(grid, about=replace(grid.about, clues=clues))


def respelt(clue: Clue, spelling: str) -> Clue:
    """Replace a clue's enumeration, also one at the end of its text, by that of a spelling."""
    lengths = enumeration(spelling)
    # `o'neil` says nothing of where words end, and a linked clue counts other slots' words too.
    if lengths.isdigit() or clue.linked:
        return clue
    text = clue.text
    if sum(_lengths_at_end(text)) == len(clue.entry):
        *runs, last = runs_of(text)
        text = text_of([*runs, last._replace(text=_LENGTHS_AT_END.sub(lengths, last.text))])
    return clue._replace(text=text, enumeration=lengths if clue.enumeration else "")


def ends_with_enumeration(text: str, letters: int) -> bool:
    """Whether a clue has its own enumeration. A number such as that of `Film (1937)` is none."""
    if _COUNT_OF_WORDS.search(text):
        return True
    lengths = _lengths_at_end(text)
    # Several lengths may count the letters of further slots, which only a `See 1` ties to it.
    return sum(lengths) == letters or (len(lengths) > 1 and sum(lengths) > letters)


def _lengths_at_end(text: str) -> list[int]:
    found = _LENGTHS_AT_END.search(text)
    return list(map(int, re.findall(r"\d+", found[0]))) if found else []
