"""A *problem* is slots, each with its *candidates*: the words that its letters and rules allow.

A *cube* is a piece of a problem, in which each slot has only some of its candidates.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.kernel.state import LETTERS, NONE
from xword_cp.engine.keys import Keys, keys_of
from xword_cp.engine.lexicon import Memo, Overlay, Shelf
from xword_cp.puzzle.cells import OPEN, Place
from xword_cp.puzzle.grid import Slot
from xword_cp.puzzle.rules import Rules

Candidates = NDArray[np.intp]
"""Positions on a slot's shelf, in rising order."""

Cube = tuple[Candidates, ...]
"""The candidates that are left to each slot."""

Positions = tuple[int, ...]
"""A fill: the position of each slot's word on its shelf."""

SlotLetter = tuple[int, int]
"""One letter of one slot: the number of the slot, and of the letter within it."""


class Earlier(NamedTuple):
    """An earlier fill, which a new one may agree with in `most_alike` slots at most.

    The fill has NONE for each slot that does not count.
    """

    fill: Positions
    most_alike: int


@dataclass(frozen=True, eq=False)
class Problem:
    """Slots to fill, with all that the rules ask of them as data.

    `allowed` has the words that each slot could take, were it alone in the grid. Three rules
    concern several slots at once, and the kernel and the model both read them: some slot must hold
    each `required` word, a fill must differ from the `earlier` ones, and no two entries may share
    one of the `keys`.
    """

    overlay: Overlay
    rules: Rules
    slots: tuple[Slot, ...]
    allowed: Cube
    required: tuple[str, ...]
    earlier: tuple[Earlier, ...] = ()

    def shelf(self, slot: Slot) -> Shelf:
        return self.overlay.shelves[len(slot.pattern)]

    def offset(self, slot: Slot) -> int:
        return self.overlay.offsets[len(slot.pattern)]

    def entries(self, fill: Positions) -> tuple[str, ...]:
        return tuple(map(list.__getitem__, self._words, fill))

    @cached_property
    def memo(self) -> Memo:
        return Memo()

    @cached_property
    def _words(self) -> list[list[str]]:
        return [self.shelf(slot).words for slot in self.slots]

    @property
    def keys(self) -> Keys:
        return keys_of(self.overlay, self.rules)

    @cached_property
    def barred(self) -> NDArray[np.bool_]:
        """Flag by index the given entries, and the words that share a key with one."""
        barred = np.zeros(self.overlay.size, np.bool_)
        keys = self.keys
        for entry in (self.overlay.index(slot.pattern) for slot in self.slots if slot.given):
            barred[entry] = True
            for key in keys.keys(entry):
                barred[keys.words(key)] = True
        return barred

    @cached_property
    def whole(self) -> Cube:
        """The cube that holds every fill: the allowed words, less those that given entries bar."""
        if not any(slot.given for slot in self.slots):
            return self.allowed

        def is_free(slot: Slot, candidates: Candidates) -> bool | NDArray[np.bool_]:
            return slot.given or slot.wild or ~self.barred[self.offset(slot) + candidates]

        return self.filtered(is_free).allowed

    def filtered(self, keeps: Callable[[Slot, Candidates], bool | NDArray[np.bool_]]) -> "Problem":
        """Make the problem with only the candidates that `keeps` flags, or all if it says True.

        Slots that share an array of candidates are asked about once, and go on sharing.
        """
        left = {}
        for slot, candidates in self._distinct():
            kept = keeps(slot, candidates)
            left[id(candidates)] = candidates if kept is True else candidates[kept]
        return replace(self, allowed=tuple(left[id(candidates)] for candidates in self.allowed))

    @cached_property
    def open_places(self) -> list[Place]:
        """The cells to fill, in the kernel's order: longest crossings first, unchecked last."""
        lengths: dict[Place, list[int]] = defaultdict(list)
        for slot in self.slots:
            for place, letter in zip(slot.places, slot.pattern, strict=True):
                if letter == OPEN:
                    lengths[place].append(len(slot.pattern))
        return sorted(lengths, key=lambda at: (-len(lengths[at]), -sum(lengths[at]), at))

    @cached_property
    def crossings(self) -> list[tuple[SlotLetter, SlotLetter]]:
        """The open cells that two slots share, each as a letter of both."""
        firsts: dict[Place, SlotLetter] = {}
        crossings = []
        for number, slot in enumerate(self.slots):
            for at, (place, symbol) in enumerate(zip(slot.places, slot.pattern, strict=True)):
                if symbol == OPEN and firsts.setdefault(place, (number, at))[0] != number:
                    crossings.append((firsts[place], (number, at)))
        return crossings

    @cached_property
    def facing(self) -> dict[SlotLetter, SlotLetter]:
        """For each letter of a crossing, the same cell as a letter of the other slot."""
        return {one: other for pair in self.crossings for one, other in (pair, pair[::-1])}

    @cached_property
    def alphabet(self) -> str:
        """The letters that the kernel must tell apart, in order. There is always one at least.

        These are all the letters of the shelves, so that problems can share their tables. If that
        is too many, the letters that candidates have in open cells may still be few enough.
        """
        letters = set().union(*(shelf.alphabet for shelf in self.overlay.shelves.values()))
        if len(letters) > LETTERS:
            used: set[str] = set()
            for slot, candidates in self._distinct():
                is_open = [symbol == OPEN for symbol in slot.pattern]
                spelt = self.shelf(slot).letters[candidates][:, is_open]
                used.update(map(chr, np.unique(spelt).tolist()))
            if len(used) <= LETTERS:
                letters = used
        return "".join(sorted(letters)) or "a"

    @property
    def is_exact(self) -> bool:
        """Whether the kernel has a bit for each letter.

        If not, some letters share a bit. The kernel then loses no fill, but a cube may hold none.
        """
        return len(self.alphabet) <= LETTERS

    def holders(self, word: str) -> list[int]:
        """List the numbers of the slots that could take a required word."""
        of_its_length = [
            number
            for number, slot in enumerate(self.slots)
            if len(slot.pattern) == len(word) and not slot.wild
        ]
        if not of_its_length:
            return []
        position = self.overlay.position(word)
        return [number for number in of_its_length if position in self.whole[number]]

    def part(
        self, numbers: Iterable[int], required: Iterable[str], cube: Cube | None = None
    ) -> "Problem":
        """Make the problem of some slots alone, perhaps with the candidates of a cube.

        Each earlier fill still limits how many of these slots may agree with it. It is left out
        only if they could all agree with it and keep within that limit.
        """
        order = sorted(numbers)
        earlier = []
        for fill, most_alike in self.earlier:
            own = tuple(fill[number] for number in order)
            if len(own) - own.count(NONE) > most_alike:
                earlier.append(Earlier(own, most_alike))
        return replace(
            self,
            slots=tuple(self.slots[number] for number in order),
            allowed=tuple((cube or self.allowed)[number] for number in order),
            required=tuple(required),
            earlier=tuple(earlier),
        )

    def with_letters(self, letters: Mapping[Place, str]) -> "Problem":
        """Make the problem with only the candidates that have these letters."""
        allowed = []
        for slot, candidates in zip(self.slots, self.allowed, strict=True):
            for column, place in zip(self.shelf(slot).letters.T, slot.places, strict=True):
                if place in letters:
                    candidates = candidates[column[candidates] == ord(letters[place])]
            allowed.append(candidates)
        return replace(self, allowed=tuple(allowed))

    def _distinct(self) -> Iterable[tuple[Slot, Candidates]]:
        """Give each array of `allowed` once, with one of the slots that share it."""
        pairs = zip(self.slots, self.allowed, strict=True)
        return {id(candidates): (slot, candidates) for slot, candidates in pairs}.values()


def cube_of(fill: Iterable[int]) -> Cube:
    """Make the cube that holds just one fill."""
    return tuple(np.array([position]) for position in fill)


def table_rows(cube: Cube) -> int:
    """Count the candidates of the slots that have a choice, which is what CP-SAT's work follows."""
    return sum(len(candidates) for candidates in cube if len(candidates) > 1)
