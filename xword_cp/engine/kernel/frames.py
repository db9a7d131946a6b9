"""From cells, letters and paths to the kernel's numbers, and back."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine import paths
from xword_cp.engine.kernel.state import LETTERS, NONE, State
from xword_cp.engine.paths import Decision, Path
from xword_cp.engine.problem import Problem
from xword_cp.puzzle.cells import Place

# The part of a frame that a path holds.
_PATH = ["cell", "slot", "word", "chosen", "untried"]
# In the order of their bits in the kernel.
_HOLDING = (paths.TAKE, paths.LEAVE)


class Translator:
    """The kernel numbers the slots of the whole problem, and the cells of its `part`."""

    def __init__(self, problem: Problem, part: Problem, alphabet: str) -> None:
        self._problem, self._places = problem, part.open_places
        self._cells = {place: number for number, place in enumerate(self._places)}
        self._letters = [alphabet[bit::LETTERS] for bit in range(LETTERS)]
        self._bits = {letter: number % LETTERS for number, letter in enumerate(alphabet)}

    def assume(self, state: State, letters: Mapping[Place, str]) -> None:
        assumed = state.cells["assumed"]
        assumed[:] = -1
        assumed[[self._cells[place] for place in letters]] = list(map(self._set, letters.values()))

    def lay_down(self, state: State, path: Path) -> None:
        _lay_down(state, list(map(self._frame, path.decisions)))

    def lay_down_letters(self, state: State, letters: Mapping[Place, str]) -> None:
        """Have a search try these letters first, in this order, and all the others later."""
        frames = []
        for place, letter in letters.items():
            chosen = self._set(letter)
            frames.append((self._cells[place], NONE, NONE, chosen, ~chosen))
        _lay_down(state, frames)

    def by_arc(self, state: State, letters: Mapping[Place, str]) -> NDArray[np.int64]:
        """Give the letter of each arc's cell as a set, or -1 if `letters` has none for it."""
        sets = np.full(len(state.arcs), -1)
        first_arcs = state.cells["arc"][[self._cells[place] for place in letters]]
        sets[first_arcs] = list(map(self._set, letters.values()))
        return sets

    def decisions(self, state: State) -> tuple[Decision, ...]:
        frames = state.frames[_PATH][1 : state.run[0].depth]
        return tuple(self._decision(*frame) for frame in frames.tolist())

    def _decision(self, cell: int, slot: int, word: int, chosen: int, untried: int) -> Decision:
        names = _HOLDING if cell == NONE else self._letters
        choice, later = "".join(_named(chosen, names)), _named(untried, names)
        if cell != NONE:
            return Decision(self._places[cell], choice, later)
        holder = self._problem.slots[slot]
        return Decision((holder.name, self._problem.shelf(holder).words[word]), choice, later)

    def _frame(self, decision: Decision) -> tuple[int, int, int, int, int]:
        (name, word), choice, later = decision
        if isinstance(word, str):
            slot = [slot.name for slot in self._problem.slots].index(str(name))
            chosen, untried = (_as_set(map(_HOLDING.index, some)) for some in ([choice], later))
            return NONE, slot, self._problem.overlay.position(word), chosen, untried
        return (
            self._cells[int(name), word],
            NONE,
            NONE,
            self._set(choice),
            self._set("".join(later)),
        )

    def _set(self, letters: str) -> int:
        return _as_set(self._bits[letter] for letter in letters if letter in self._bits)


def _lay_down(state: State, frames: list[tuple[int, int, int, int, int]]) -> None:
    """Write decisions into the frames that follow the first, which is that of the assumptions."""
    end = 1 + len(frames)
    state.run[0]["laid_down"] = end
    state.frames[_PATH][1:end] = frames


def _named(bits: int, names: Sequence[str]) -> tuple[str, ...]:
    named, bits = [], bits % 2**LETTERS
    while bits:
        named.append(names[(bits & -bits).bit_length() - 1])
        bits &= bits - 1
    return tuple(named)


def _as_set(members: Iterable[int]) -> int:
    """A set as the kernel has it, in a signed integer."""
    bits = sum({1 << member for member in members})
    return bits - (bits >> 63 << 64)
