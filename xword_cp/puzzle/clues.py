"""Giving a grid its clues: from a word list or from the user, and with their enumerations."""

import re
from collections.abc import Mapping
from dataclasses import replace

from xword_cp.puzzle.grid import Clue, Grid, is_pointer
from xword_cp.puzzle.words import NO_WORDS, WordList, enumeration

_ENDS_WITH_ENUMERATION = re.compile(r"\(\d[\d ,'-]*( words)?\)\s*$")
_LENGTHS_AT_END = re.compile(r"(?<=\()\d{1,3}([ ,-]+\d{1,3})*(?=\)\s*$)")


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
    if clues == grid.about.clues and spellings == grid.about.spellings:
        return grid  # A copy would have to work its slots out again.
    return replace(grid, about=replace(grid.about, clues=clues, spellings=spellings))


def with_clue_texts(grid: Grid, texts: Mapping[str, str]) -> Grid:
    """Give some slots, by their names, another clue. An empty text takes a clue away.

    A slot's links and its enumeration stay, unless its entry has changed.
    """
    clues = dict(grid.about.clues)
    for name, text in texts.items():
        slot = grid.slot(name)
        clue = grid.valid_clues.get(slot.name, Clue(slot.pattern, ""))
        if text or clue.linked or clue.enumeration:
            clues[slot.name] = clue._replace(text=text)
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
    found = _LENGTHS_AT_END.search(text)
    # Numbers that do not add up to the entry are a part of the clue, as in `Top ten hit (45)`.
    if found and sum(map(int, re.findall(r"\d+", found[0]))) == len(clue.entry):
        text = _LENGTHS_AT_END.sub(lengths, text)
    return clue._replace(text=text, enumeration=lengths if clue.enumeration else "")


def enumerated(grid: Grid) -> Grid:
    """End each clue with its enumeration, as in `(3,5)`, unless it has one or points elsewhere."""
    clues = dict(grid.about.clues)
    for slot in grid.slots:
        clue = clues.get(slot.name, Clue(slot.pattern, ""))
        if _ENDS_WITH_ENUMERATION.search(clue.text) or (clue.linked and is_pointer(clue.text)):
            continue
        entries = [slot.pattern, *(entry for _, entry in clue.linked)]
        lengths = clue.enumeration or ",".join(str(len(entry)) for entry in entries)
        clues[slot.name] = Clue(clue.entry, f"{clue.text} ({lengths})".lstrip(), clue.linked)
    return replace(grid, about=replace(grid.about, clues=clues))
