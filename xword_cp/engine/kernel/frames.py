"""From cells, letters and paths to the kernel's numbers, and back."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine import paths
from xword_cp.engine.kernel.state import LANES, LETTERS, NONE, TAKE, State
from xword_cp.engine.paths import Decision, Path
from xword_cp.engine.problem import Positions, Problem
from xword_cp.puzzle.cells import Place

# The fields of a frame that a path holds.
_PATH_FIELDS = ["cell", "slot", "word", "chosen", "untried"]
_Frame = tuple[int, int, int, int, int]
# What a slot can do with a word, in the order of their bits in the kernel.
_WORD_CHOICES = (paths.TAKE, paths.LEAVE)
# The set of all letters.
_ANY_LETTER = -1

Placed = tuple[tuple[int, int], ...]
"""Words in the order of their placing: each a slot's number, and a position on its shelf."""


class Translator:
    """Writes assumptions and decisions into the kernel's state, and reads decisions back.

    The kernel numbers the slots of the whole `problem`, but only the cells of its `part`.
    """

    def __init__(self, problem: Problem, part: Problem, alphabet: str) -> None:
        self._problem = problem
        self._places = part.open_places
        self._cells = {place: number for number, place in enumerate(self._places)}
        self._letters = [alphabet[bit::LETTERS] for bit in range(LETTERS)]
        self._bits = {letter: number % LETTERS for number, letter in enumerate(alphabet)}

    def assume(self, state: State, letters: Mapping[Place, str]) -> None:
        """Replace all assumptions by these letters."""
        slots = np.asarray(state.slots)
        slots["assumed"] = NONE
        slots["least_points"] = 0
        assumed = np.asarray(state.cells)["assumed"]
        assumed[:] = _ANY_LETTER
        assumed[[self._cells[place] for place in letters]] = list(map(self._set, letters.values()))

    def assume_fill(self, state: State, fill: Positions, free: NDArray[np.bool_]) -> None:
        """Assume the letters of a fill in all cells but the `free` ones."""
        cells = np.asarray(state.cells)
        slots_by_cell = self.slots_by_cell(state)
        words = np.asarray(state.slots)["assumed"]
        words[:] = fill
        columns = np.asarray(state.arcs)["column"][cells["arc"]]
        letters = state.letters[columns + LANES * words[slots_by_cell[0]]]
        cells["assumed"] = np.where(free, _ANY_LETTER, np.left_shift(1, letters.astype(np.int64)))
        words[slots_by_cell[:, free]] = NONE

    def slots_by_cell(self, state: State) -> NDArray[np.int64]:
        """Give two rows, with the two slots of each cell. An unchecked cell has its own twice."""
        cells = np.asarray(state.cells)
        arcs = np.array([cells["arc"], np.maximum(cells["arc"], cells["other_arc"])])
        slots: NDArray[np.int64] = np.asarray(state.arcs)["slot"][arcs]
        return slots

    def by_arc(self, state: State, letters: Mapping[Place, str]) -> NDArray[np.int64]:
        """Put each cell's letter, as a set, at the cell's first arc. All other arcs get -1."""
        sets = np.full(len(state.arcs), _ANY_LETTER)
        first_arcs = state.cells["arc"][[self._cells[place] for place in letters]]
        sets[first_arcs] = list(map(self._set, letters.values()))
        return sets

    def lay_down(self, state: State, path: Path) -> None:
        """Have a search follow a path, and keep within it."""
        _lay_down(state, list(map(self._frame, path.decisions)))

    def lay_down_letters(self, state: State, letters: Mapping[Place, str]) -> None:
        """Have a search try these letters first, in this order, and all the others later."""
        frames = []
        for place, letter in letters.items():
            chosen = self._set(letter)
            frames.append((self._cells[place], NONE, NONE, chosen, ~chosen))
        _lay_down(state, frames)

    def decisions(self, state: State) -> tuple[Decision, ...]:
        """Read the decisions that lead to the current node."""
        frames = state.frames[_PATH_FIELDS][1 : state.run[0].depth]
        return tuple(self._decision(*frame) for frame in frames.tolist())

    def _decision(self, cell: int, slot: int, word: int, chosen: int, untried: int) -> Decision:
        names = _WORD_CHOICES if cell == NONE else self._letters
        choice = "".join(_named(chosen, names))
        later = _named(untried, names)
        if cell != NONE:
            return Decision(self._places[cell], choice, later)
        holder = self._problem.slots[slot]
        return Decision((holder.name, self._problem.shelf(holder).words[word]), choice, later)

    def _frame(self, decision: Decision) -> _Frame:
        (row_or_name, column_or_word), choice, later = decision
        if isinstance(column_or_word, str):
            slot = [slot.name for slot in self._problem.slots].index(str(row_or_name))
            word = self._problem.overlay.position(column_or_word)
            chosen = _as_set([_WORD_CHOICES.index(choice)])
            return NONE, slot, word, chosen, _as_set(map(_WORD_CHOICES.index, later))
        cell = self._cells[int(row_or_name), column_or_word]
        return cell, NONE, NONE, self._set(choice), self._set("".join(later))

    def _set(self, letters: str) -> int:
        return _as_set(self._bits[letter] for letter in letters if letter in self._bits)


def _lay_down(state: State, frames: list[_Frame]) -> None:
    """Write decisions into the frames that follow the first, which is that of the assumptions."""
    end = 1 + len(frames)
    state.run[0]["laid_down"] = end
    state.frames[_PATH_FIELDS][1:end] = frames


def _named(bits: int, names: Sequence[str]) -> tuple[str, ...]:
    """Give the names of the members of one of the kernel's sets."""
    named = []
    bits %= 2**LETTERS  # The last member is the sign bit.
    while bits:
        lowest = (bits & -bits).bit_length() - 1
        named.append(names[lowest])
        bits &= bits - 1
    return tuple(named)


def _as_set(members: Iterable[int]) -> int:
    """Make a set as the kernel has it, in a signed 64-bit integer."""
    bits = sum({1 << member for member in members})
    return bits - 2**64 if bits >= 2**63 else bits


class Lead:
    """Has the kernel go from one list of placed words to another, by the shortest way.

    A beam does this thousands of times a second, so the fields are looked up just once. The frames
    never need more room, since each word decides a cell.
    """

    def __init__(self, state: State) -> None:
        frames = np.asarray(state.frames)
        frames[_PATH_FIELDS][1:] = NONE, NONE, NONE, TAKE, 0
        self._slots, self._words = frames["slot"], frames["word"]
        run = np.asarray(state.run)
        self._depth, self._back_to, self._laid_down = run["depth"], run["back_to"], run["laid_down"]
        self._placed: Placed = ()

    def to(self, placed: Placed) -> None:
        # A dead end may have kept the kernel from getting to the end of the last list.
        reached = self._placed[: max(0, self._depth[0] - 1)]
        shared = 0
        for here, there in zip(reached, placed, strict=False):
            if here != there:
                break
            shared += 1
        if shared < len(reached):
            self._back_to[0] = 1 + shared
        for frame, (slot, word) in enumerate(placed[shared:], 1 + shared):
            self._slots[frame] = slot
            self._words[frame] = word
        self._laid_down[0] = 1 + len(placed)
        self._placed = placed
