"""Narrow: find each slot's *candidates*, the words that its given letters and the rules allow."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.keys import Keys, shared_runs
from xword_cp.engine.lexicon import Lexicon, Shelf
from xword_cp.errors import counted
from xword_cp.puzzle.grid import OPEN, Place, Slot
from xword_cp.puzzle.rules import Rules, admits

Candidates = NDArray[np.intp]
"""Positions on a slot's shelf, in rising order."""

Cube = tuple[Candidates, ...]
"""A sub-problem: the candidates that are left to each slot."""


Indices = tuple[int, ...]
"""A fill: the index of each slot's word."""


@dataclass(frozen=True)
class Problem:
    """Slots to fill. `whole` is the cube that holds every fill.

    The other fields are the rules that no filter can apply. Kernel and model both read them.
    """

    lexicon: Lexicon
    slots: tuple[Slot, ...]
    whole: Cube
    keys: Keys
    required: tuple[str, ...]
    earlier: tuple[dict[int, int], ...] = ()  # Fills, as a word index by slot number,
    most_alike: int = 0  # with each of which a fill may agree in this many slots.

    def shelf(self, slot: Slot) -> Shelf:
        return self.lexicon.shelf(slot)

    def cube_of(self, fill: Indices) -> Cube:
        pairs = zip(self.slots, fill, strict=True)
        return tuple(np.array([index - self.shelf(slot).offset]) for slot, index in pairs)


def table_rows(cube: Cube) -> int:
    return sum(len(candidates) for candidates in cube if len(candidates) > 1)


def open_places(problem: Problem) -> list[Place]:
    """The cells to fill, in the kernel's order: longest crossings first, unchecked ones last."""
    lengths: dict[Place, list[int]] = defaultdict(list)
    for slot in problem.slots:
        for place, letter in zip(slot.places, slot.pattern, strict=True):
            if letter == OPEN:
                lengths[place].append(len(slot.pattern))
    return sorted(lengths, key=lambda place: (-len(lengths[place]), -sum(lengths[place]), place))


def narrow(lexicon: Lexicon, slots: Sequence[Slot], rules: Rules) -> Problem:
    keys = shared_runs(lexicon, rules.max_shared)
    admitted, barred = _admitted(lexicon, rules), _barred(lexicon, slots, rules, keys)

    def candidates(slot: Slot) -> Candidates:
        if slot.given:
            return lexicon.position(slot.pattern)[: slot.pattern != slot.avoid]
        shelf = lexicon.shelf(slot)
        fits = lexicon.fitting(shelf, slot.pattern)
        for position, letters in slot.subsets:
            fits &= np.isin(shelf.letters[:, position], [lexicon.alphabet.find(x) for x in letters])
        if slot.wild:
            return np.flatnonzero(fits)
        span = slice(shelf.offset, shelf.offset + len(fits))
        may = admitted[span].copy()
        if slot.keep:
            kept = lexicon.position(slot.keep)
            may[kept] |= ~shelf.listed[kept] | (rules.min_score is None)
        if slot.avoid:
            may[lexicon.position(slot.avoid)] = False
        return np.flatnonzero(fits & may & ~barred[span])

    # Slots that ask the same share one array, which matters in a very large grid.
    alike = {_demand(lexicon, slot): slot for slot in slots}
    found = {demand: candidates(slot) for demand, slot in alike.items()}
    whole = tuple(found[_demand(lexicon, slot)] for slot in slots)
    return Problem(lexicon, tuple(slots), whole, keys, tuple(rules.include))


def _admitted(lexicon: Lexicon, rules: Rules) -> NDArray[np.bool_]:
    """By index: the listed words that score enough, and the included ones."""
    admitted = np.zeros(len(lexicon.words), np.bool_)
    for shelf in lexicon.shelves.values():
        admitted[shelf.offset + np.flatnonzero(shelf.listed & admits(rules, shelf.scores))] = True
    admitted[[lexicon.index(word) for word in rules.include if len(word) in lexicon.shelves]] = True
    return admitted


def _barred(lexicon: Lexicon, slots: Sequence[Slot], rules: Rules, keys: Keys) -> NDArray[np.bool_]:
    """By index: the excluded words, the given entries, and the words that share a run with one."""

    def excluded() -> NDArray[np.bool_]:
        return np.array([word in rules.exclude for word in lexicon.words], np.bool_)

    barred = np.zeros(len(lexicon.words), np.bool_)
    if rules.exclude:
        barred |= lexicon.once(frozenset(rules.exclude), excluded)
    for entry in (lexicon.index(slot.pattern) for slot in slots if slot.given):
        barred[entry] = True
        for key in keys.keys(entry):
            barred[keys.words(key)] = True
    return barred


def _demand(lexicon: Lexicon, slot: Slot) -> object:
    return lexicon.shelf(slot), slot.pattern, slot.subsets, slot.keep, slot.avoid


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

    for word in problem.required:
        shelf = problem.lexicon.shelves.get(len(word))
        able = by_shelf.get(shelf, []) if shelf else []
        if not any(problem.lexicon.position(word)[0] in problem.whole[number] for number in able):
            return f"no slot can take the included word `{word}`"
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
