"""The rules of a fill once more, cell by cell and sharing no code with the solver."""

import random
import re
from dataclasses import replace

from support import grid, random_puzzle
from xword_cp import edit
from xword_cp.puzzle.cells import OPEN, OUTSIDE, WILD, Bar


def fancy_puzzle(seed):
    """A random puzzle with bars, subsets, rebus and wild cells, and sometimes a refill."""
    scores, rows = random_puzzle(seed)
    chance, plain = random.Random(seed), grid(rows)
    rare = [place for place in plain.places() if place[0] or place[1] > 1]
    rare = chance.sample(rare, min(len(rare), 4))
    cells = plain.with_cells(
        {at: chance.choice([WILD, WILD, OUTSIDE, "ab", "b"]) for at in rare[:2]}
    )
    bars = frozenset(Bar(at, chance.random() < 0.5) for at in rare[2:])
    crossword = replace(
        plain, rows=cells, bars=bars, subsets={(0, 0): chance.choice(["ab", "bcz"])}
    )
    if seed % 5 == 0:
        name, letters = crossword.slots[0].name, len(crossword.slots[0].cells)
        word = "".join(chance.choices("ab", k=letters))
        crossword = edit(edit(crossword, entries={name: word}), refill=crossword.slots[-1].name)
    return scores, crossword


def all_fills(scores, crossword, slots=None, allowed=None, extra=()):
    """Each fill of some slots, or of all, as the entry of each slot that is not wild."""
    slots = crossword.slots if slots is None else slots
    letters = sorted(set("".join([*scores, *crossword.cleared.keep.values(), *extra])))
    cells = {place: crossword[place] for slot in slots for place in slot.cells}
    blanks = sorted(place for place, cell in cells.items() if cell == OPEN)
    choices = {}
    for slot in slots:
        if slot.given or slot.wild:
            words = {slot.pattern} if slot.given else set(scores)
        elif allowed:
            words = {word for word in (*scores, *extra, slot.keep or "") if allowed(slot, word)}
        else:
            words = {word for word, score in scores.items() if score > 0} | {slot.keep or ""}
        choices[slot.name] = "\n".join(words - {slot.avoid})

    def entry(slot):
        return "".join(cells[place] for place in slot.cells)

    def possible(slot):
        pattern = re.sub(f"[{OPEN}{WILD}]", ".", entry(slot))
        return re.search(f"^{pattern}$", choices[slot.name], re.MULTILINE)

    def extend(done):
        entries = {slot.name: entry(slot) for slot in slots if not slot.wild}
        whole = [word for word in entries.values() if OPEN not in word]
        if len(set(whole)) < len(whole) or not all(map(possible, slots)):
            return
        if done == len(blanks):
            yield entries
            return
        for letter in crossword.subsets.get(blanks[done], letters):
            cells[blanks[done]] = letter
            yield from extend(done + 1)
        cells[blanks[done]] = OPEN

    return extend(0)
