"""Narrow: find each slot's *candidates*, the words that its given letters and the rules allow."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xword_cp.errors import counted
from xword_cp.grid import OPEN, Slot
from xword_cp.rules import usable
from xword_cp.solver.lexicon import Lexicon, Shelf

Candidates = NDArray[np.intp]
"""Positions on a slot's shelf, in rising order."""

Cube = tuple[Candidates, ...]
"""A sub-problem: the candidates that are left to each slot."""


@dataclass(frozen=True)
class Problem:
    """Slots to fill. `whole` is the cube that holds every fill."""

    lexicon: Lexicon
    slots: tuple[Slot, ...]
    whole: Cube

    def shelf(self, slot: Slot) -> Shelf:
        return self.lexicon.shelf(slot)


def narrow(lexicon: Lexicon, slots: Sequence[Slot]) -> Problem:
    allowed = {shelf: shelf.listed & usable(shelf.scores) for shelf in lexicon.shelves.values()}
    for slot in slots:
        if slot.given:
            allowed[lexicon.shelf(slot)][lexicon.position(slot.pattern)] = False
    # Slots that ask the same share one array, which matters in a very large grid.
    alike = {_demand(lexicon, slot): slot for slot in slots}
    found = {
        demand: _candidates(lexicon, slot, allowed[lexicon.shelf(slot)])
        for demand, slot in alike.items()
    }
    return Problem(lexicon, tuple(slots), tuple(found[_demand(lexicon, slot)] for slot in slots))


def _demand(lexicon: Lexicon, slot: Slot) -> object:
    return lexicon.shelf(slot), slot.pattern, slot.subsets, slot.keep, slot.avoid


def _candidates(lexicon: Lexicon, slot: Slot, allowed: NDArray[np.bool_]) -> Candidates:
    if slot.given:
        return lexicon.position(slot.pattern)[: slot.pattern != slot.avoid]
    shelf, fits = lexicon.shelf(slot), allowed.copy()
    for word, may in ((slot.keep, True), (slot.avoid, False)):
        if word:
            fits[lexicon.position(word)] = may
    fits &= lexicon.fitting(shelf, slot.pattern)
    for position, letters in slot.subsets:
        fits &= np.isin(shelf.letters[:, position], [lexicon.alphabet.find(x) for x in letters])
    return np.flatnonzero(fits)


def plain_reason(problem: Problem) -> str | None:
    """Why there is no fill, in the user's terms, if the candidates alone prove that."""
    by_shelf: dict[Shelf, list[int]] = defaultdict(list)
    by_pattern: dict[tuple[Shelf, str], list[int]] = defaultdict(list)
    for number, slot in enumerate(problem.slots):
        by_shelf[problem.shelf(slot)].append(number)
        (twins := by_pattern[problem.shelf(slot), slot.shown]).append(number)
        if slot.given and len(twins) > 1:
            return f"{problem.slots[twins[0]].title} and {slot.title} are both `{slot.pattern}`"
        if not len(problem.whole[number]):
            return f"no {'other ' * bool(slot.avoid)}word fits {slot.title}, `{slot.shown}`"

    for (_, pattern), numbers in by_pattern.items():
        if pattern.strip(OPEN) and (found := _supply(problem, numbers)) < len(numbers):
            return f"{len(numbers)} slots like `{pattern}`, but {counted(found, 'such word')}"
    for shelf, numbers in by_shelf.items():
        if (found := _supply(problem, numbers)) < len(numbers):
            words = counted(found, "such word") + " left for them" * (found < len(shelf.letters))
            return f"{len(numbers)} slots of length {shelf.letters.shape[1]}, but {words}"
    return None


def _supply(problem: Problem, numbers: list[int]) -> int:
    """How many words some slots have between them; at least their number, if that is plain."""
    groups = [problem.whole[number] for number in numbers]
    most = max(map(len, groups))
    return most if most >= len(groups) else len(np.unique(np.concatenate(groups)))
