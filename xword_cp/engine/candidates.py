"""From slots and rules to a problem: the words that each slot could take."""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.kernel.state import NONE
from xword_cp.engine.lexicon import Lexicon, Overlay, Shelf
from xword_cp.engine.problem import Candidates, Earlier, Problem
from xword_cp.puzzle.cells import BLANK, WILD
from xword_cp.puzzle.grid import Slot
from xword_cp.puzzle.rules import Rules, refusal, word_rules
from xword_cp.puzzle.rules.kinds import WordTable


def problem_of(
    lexicon: Lexicon, slots: Sequence[Slot], rules: Rules, overlay: Overlay | None = None
) -> Problem:
    """Find each slot's candidates. Grids that have one `overlay` share its tables."""
    overlay = overlay or lexicon.overlay(slots, rules.include)
    admitted = functools.cache(functools.partial(_admitted, overlay, rules))

    def candidates(slot: Slot) -> Candidates:
        if slot.given:
            positions = [] if slot.pattern == slot.avoid else [overlay.position(slot.pattern)]
            return np.array(positions, np.intp)
        shelf = overlay.shelves[len(slot.pattern)]
        fits = _fitting(shelf, slot)
        if slot.wild:  # Any listed word will do, whatever the rules say.
            return _one_of_each(shelf, slot, np.flatnonzero(fits[: shelf.listed]))
        allowed = admitted(len(slot.pattern)).copy()
        for word in (slot.keep, slot.avoid):
            if word and len(word) == len(slot.pattern) and word in overlay:
                allowed[overlay.position(word)] = not refusal(lexicon, rules, slot, word)
        return np.flatnonzero(fits & allowed)

    # Slots that ask the same share one array, which matters in a very large grid.
    demands = [(slot.pattern, slot.subsets, slot.keep, slot.avoid) for slot in slots]
    one_slot_of_each = dict(zip(demands, slots, strict=True))
    found = {demand: candidates(slot) for demand, slot in one_slot_of_each.items()}
    allowed = tuple(found[demand] for demand in demands)
    earlier = _before_the_rework(overlay, slots)
    return Problem(overlay, rules, tuple(slots), allowed, tuple(rules.include), earlier)


def _admitted(overlay: Overlay, rules: Rules, length: int) -> NDArray[np.bool_]:
    """For each word of a shelf, whether the rules let any slot take it."""
    shelf = overlay.shelves[length]

    def position(word: str) -> int | None:
        is_here = len(word) == length and word in overlay.lexicon.scores
        return overlay.position(word) if is_here else None

    listed = overlay.lexicon.shelf(length)
    table = WordTable(listed.words, listed.scores, overlay.lexicon.clues, position)
    admitted = np.zeros(len(shelf.words), np.bool_)
    admitted[: shelf.listed] = True
    for rule in word_rules(rules):
        admitted[: shelf.listed] &= rule.allowed(table)
    admitted[[overlay.position(word) for word in rules.include if len(word) == length]] = True
    return admitted


def _before_the_rework(overlay: Overlay, slots: Sequence[Slot]) -> tuple[Earlier, ...]:
    """The reworked entries as an earlier fill, with which a new one may agree in all but one."""
    reworked = [slot for slot in slots if slot.former]
    if not reworked:
        return ()
    fill = tuple(overlay.position(slot.former) if slot.former else NONE for slot in slots)
    return (Earlier(fill, len(reworked) - 1),)


def _fitting(shelf: Shelf, slot: Slot) -> NDArray[np.bool_]:
    fits = np.ones(len(shelf.words), np.bool_)
    for column, letter in zip(shelf.letters.T, slot.pattern, strict=True):
        if letter not in BLANK:
            fits &= column == ord(letter)
    for position, letters in slot.subsets:
        fits &= np.isin(shelf.letters[:, position], list(map(ord, letters)))
    return fits


def _one_of_each(shelf: Shelf, slot: Slot, fitting: Candidates) -> Candidates:
    """Of words that differ only in a slot's wild cells one is enough; more would multiply fills."""
    letters = shelf.letters[fitting] * np.array([symbol != WILD for symbol in slot.pattern])
    # Sorted as whole rows of bytes, which is far quicker than `unique` along an axis.
    as_bytes = letters.view(f"V{letters.itemsize * len(slot.pattern)}").ravel()
    return fitting[np.sort(np.unique(as_bytes, return_index=True)[1])]
