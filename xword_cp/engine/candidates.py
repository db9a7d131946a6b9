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
from xword_cp.puzzle.rules import Rules, admits


def problem_of(
    lexicon: Lexicon, slots: Sequence[Slot], rules: Rules, overlay: Overlay | None = None
) -> Problem:
    """Find each slot's candidates. Grids that have one `overlay` share its tables."""
    overlay = overlay or lexicon.overlay(slots, rules.include)

    @functools.cache
    def admitted(length: int) -> NDArray[np.bool_]:
        shelf = overlay.shelves[length]
        may: NDArray[np.bool_] = admits(rules, shelf.scores)
        may[shelf.listed :] = False
        if len(rules.exclude) < len(may) // 30:  # Looking one up costs as much as scanning 30.
            may[
                [overlay.position(x) for x in rules.exclude if len(x) == length and x in overlay]
            ] = 0
        elif rules.exclude:
            may &= ~np.fromiter(map(rules.exclude.__contains__, shelf.words), np.bool_, len(may))
        may[[overlay.position(word) for word in rules.include if len(word) == length]] = True
        return may

    def candidates(slot: Slot) -> Candidates:
        if slot.given:
            return np.array([overlay.position(slot.pattern)])[: slot.pattern != slot.avoid]
        shelf = overlay.shelves[len(slot.pattern)]
        fits = _fitting(shelf, slot)
        if slot.wild:
            return _one_of_each(shelf, slot, np.flatnonzero(fits[: shelf.listed]))
        may = admitted(len(slot.pattern)).copy()
        if slot.keep and slot.keep not in rules.exclude:
            kept = overlay.position(slot.keep)
            may[kept] |= kept >= shelf.listed or rules.min_score is None
        if slot.avoid and slot.avoid in overlay:
            may[overlay.position(slot.avoid)] = False
        return np.flatnonzero(fits & may)

    # Slots that ask the same share one array, which matters in a very large grid.
    demands = [(slot.pattern, slot.subsets, slot.keep, slot.avoid) for slot in slots]
    found = {key: candidates(slot) for key, slot in dict(zip(demands, slots, strict=True)).items()}
    allowed = tuple(map(found.__getitem__, demands))
    former = tuple(overlay.position(slot.former) if slot.former else NONE for slot in slots)
    reworked = len(former) - former.count(NONE)
    earlier = (Earlier(former, reworked - 1),) * bool(reworked)
    return Problem(overlay, rules, tuple(slots), allowed, tuple(rules.include), earlier)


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
