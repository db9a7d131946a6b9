"""A *problem* is slots, each with its *candidates*: the words that its letters and rules allow."""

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
"""A sub-problem: the candidates that are left to each slot."""

Positions = tuple[int, ...]
"""A fill: the position of each slot's word on its shelf."""

Position = tuple[int, int]
"""The number of a slot, and that of one of its letters."""


class Earlier(NamedTuple):
    """A fill, with NONE in slots that do not count, and in how many others a new one may agree."""

    fill: Positions
    most_alike: int


@dataclass(frozen=True, eq=False)
class Problem:
    """`allowed` has the words that each slot could take, were it alone in the grid.

    The fields after it are the rules that no filter can apply. Kernel and model both read them.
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
        """By index: the given entries, and the words that share a key with one."""
        barred, keys = np.zeros(self.overlay.size, np.bool_), self.keys
        for entry in (self.overlay.index(slot.pattern) for slot in self.slots if slot.given):
            barred[entry] = True
            for key in keys.keys(entry):
                barred[keys.words(key)] = True
        return barred

    @cached_property
    def whole(self) -> Cube:
        """The cube that holds every fill."""
        if not any(slot.given for slot in self.slots):
            return self.allowed
        return self.filtered(
            lambda slot, some: slot.given or slot.wild or ~self.barred[self.offset(slot) + some]
        ).allowed

    def filtered(self, keeps: Callable[[Slot, Candidates], bool | NDArray[np.bool_]]) -> "Problem":
        """With the candidates that pass a test, or all for True. Slots that share them still do."""
        shared = {
            id(some): (slot, some) for slot, some in zip(self.slots, self.allowed, strict=True)
        }
        left = {
            key: x if (kept := keeps(slot, x)) is True else x[kept]
            for key, (slot, x) in shared.items()
        }
        return replace(self, allowed=tuple(left[id(some)] for some in self.allowed))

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
    def crossings(self) -> list[tuple[Position, Position]]:
        """The open cells that two slots share, each as its position in both."""
        firsts: dict[Place, Position] = {}
        crossings = []
        for number, slot in enumerate(self.slots):
            for at, (place, symbol) in enumerate(zip(slot.places, slot.pattern, strict=True)):
                if symbol == OPEN and firsts.setdefault(place, (number, at))[0] != number:
                    crossings.append((firsts[place], (number, at)))
        return crossings

    @cached_property
    def alphabet(self) -> str:
        """The shelves' letters. If those are too many, the candidates' may still be few enough."""
        letters = set().union(*(shelf.alphabet for shelf in self.overlay.shelves.values()))
        if len(letters) > LETTERS:
            used: set[str] = set()
            shared = {id(x): (s, x) for s, x in zip(self.slots, self.allowed, strict=True)}
            for slot, some in shared.values():
                spelt = self.shelf(slot).letters[some][:, [x == OPEN for x in slot.pattern]]
                used.update(map(chr, np.unique(spelt).tolist()))
            letters = used if len(used) <= LETTERS else letters
        return "".join(sorted(letters)) or "a"

    @property
    def is_exact(self) -> bool:
        """If not, letters share bits. The kernel then loses no fill, but a cube may hold none."""
        return len(self.alphabet) <= LETTERS

    def holders(self, word: str) -> list[int]:
        """The slots that could take a required word."""
        able = [n for n, x in enumerate(self.slots) if len(x.pattern) == len(word) and not x.wild]
        position = self.overlay.position(word) if able else None
        return [number for number in able if position in self.whole[number]]

    def part(
        self, numbers: Iterable[int], required: Iterable[str], cube: Cube | None = None
    ) -> "Problem":
        """The problem of some slots alone, perhaps with the candidates of a cube.

        Each earlier fill still limits how many of these slots may agree with it. It is left out
        only if they could all agree with it and keep within that limit.
        """
        order, cube = sorted(numbers), cube or self.allowed
        slots, allowed = tuple(self.slots[n] for n in order), tuple(cube[n] for n in order)
        earlier = []
        for fill, most_alike in self.earlier:
            own = tuple(fill[number] for number in order)
            if len(own) - own.count(NONE) > most_alike:
                earlier.append(Earlier(own, most_alike))
        return replace(
            self, slots=slots, allowed=allowed, required=tuple(required), earlier=tuple(earlier)
        )

    def with_letters(self, letters: Mapping[Place, str]) -> "Problem":
        allowed = []
        for slot, some in zip(self.slots, self.allowed, strict=True):
            for column, place in zip(self.shelf(slot).letters.T, slot.places, strict=True):
                if place in letters:
                    some = some[column[some] == ord(letters[place])]
            allowed.append(some)
        return replace(self, allowed=tuple(allowed))


def cube_of(fill: Iterable[int]) -> Cube:
    return tuple(np.array([position]) for position in fill)


def table_rows(cube: Cube) -> int:
    return sum(len(candidates) for candidates in cube if len(candidates) > 1)
