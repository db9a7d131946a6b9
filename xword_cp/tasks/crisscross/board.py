"""A *board* is the grid on which one layout is annealed. It remembers the best that it has held."""

import random
from collections.abc import Callable, Sequence

import numpy as np

from xword_cp.tasks.crisscross import annealing
from xword_cp.tasks.crisscross.annealing import ACROSS, DOWN, NONE, State, Weights, Words
from xword_cp.tasks.crisscross.completing import (
    Layout,
    Position,
    Positions,
    Size,
    as_layout,
    complete,
    greedy_order,
    positions_of,
)

# Where short words are preferred, a word counts as short if this share of the list is no longer.
SHORT_SHARE = 0.3
# Such a word is tried this many times as often as a very long one, and a shorter one up to twice
# that. In between, the odds fall with the cube of the length.
SHORT_ODDS = 8


class Board:
    """A board with one word in its middle. With `short_first`, its moves favour short words."""

    def __init__(
        self, words: Sequence[str], size: Size, chance: random.Random, short_first: bool
    ) -> None:
        height, width = size
        self._words = words
        self._size = size
        self._chance = chance
        self._numbered = _numbered(words, short_first)
        self._pitch = width + 2
        first = chance.randrange(len(words))
        length = len(words[first])
        if length > width:
            direction, row, column = DOWN, (height - length) // 2, (width - 1) // 2
        else:
            direction, row, column = ACROSS, (height - 1) // 2, (width - length) // 2
        self._start_from({first: Position(row, column, direction)})

    def start_greedily(self, check: Callable[[], None]) -> None:
        """Start anew, from a complete layout. `check` is called often, and may raise."""
        order = greedy_order(self._words, self._size, self._chance)
        direction = DOWN if len(self._words[order[0]]) > self._size[1] else ACROSS
        first = {order[0]: Position(0, 0, direction)}
        positions = complete(self._numbered, first, order, self._size, check)
        # In the middle of the board, the layout has room to grow on every side.
        rows = as_layout(self._words, positions).rows
        top, left = (self._size[0] - len(rows)) // 2, (self._size[1] - len(rows[0])) // 2
        self._start_from(
            {
                word: Position(top + row, left + column, direction)
                for word, (row, column, direction) in positions.items()
            }
        )

    def anneal(self, weights: Weights, temperature: float, moves: int) -> None:
        seed = self._chance.getrandbits(60)
        annealing.anneal(
            self._numbered, self._state, *self._size, weights, temperature, moves, seed
        )

    @property
    def achievement(self) -> tuple[int, int]:
        """The words and the crossings of the best layout, which are quicker to get than `best`."""
        words, crossings, _ = self._state.record.tolist()
        return words, crossings

    @property
    def words_held(self) -> int:
        """How many words are on the board now, in all its pieces."""
        return int((self._state.spots != NONE).sum())

    def best(self) -> Layout:
        """The best layout so far, as the annealing left it."""
        return as_layout(self._words, self._best_positions())

    def completed(self, largest: Size) -> Layout:
        """The best layout so far, with every further word that fits within the `largest` size.

        Few words are left to fit, so this is quick. It does not stop at the deadline, which would
        lose all the work of the last board.
        """
        # The board's own generator is left alone, so that looking does not change its course.
        order = greedy_order(self._words, self._size, random.Random(0))
        positions = complete(self._numbered, self._best_positions(), order, self._size)
        if largest != self._size:  # The layout outgrows its board only for words that need it to.
            positions = complete(self._numbered, positions, order, largest)
        return as_layout(self._words, positions)

    def _best_positions(self) -> Positions:
        return positions_of(self._state.best_spots.tolist(), self._pitch, top=1, left=1)

    def _start_from(self, positions: Positions) -> None:
        spots = np.full(len(self._words), NONE, np.int32)
        owners = np.full(((self._size[0] + 2) * self._pitch, 2), NONE, np.int32)
        for word, (row, column, direction) in positions.items():
            first = (row + 1) * self._pitch + column + 1
            step = self._pitch if direction == DOWN else 1
            spots[word] = 2 * first + direction
            owners[first : first + step * len(self._words[word]) : step, direction] = word
        layout = as_layout(self._words, positions)
        record = np.array([layout.words, layout.crossings, layout.compactness], np.int32)
        self._state = State(owners, spots, spots.copy(), record)


def _numbered(words: Sequence[str], short_first: bool) -> Words:
    alphabet = {letter: number for number, letter in enumerate(sorted(set("".join(words))), 1)}
    letters = np.zeros((len(words), max(map(len, words))), np.int32)
    for row, word in zip(letters, words, strict=True):
        row[: len(word)] = [alphabet[letter] for letter in word]
    lengths = np.array(list(map(len, words)), np.int32)
    uses = np.argwhere(letters)[np.argsort(letters[letters > 0], kind="stable")]
    if short_first:  # A move draws any one use of a letter, so repeated uses are drawn more often.
        odds = SHORT_ODDS * (np.quantile(lengths, SHORT_SHARE) / lengths[uses[:, 0]]) ** 3
        uses = np.repeat(uses, np.clip(odds, 1, 2 * SHORT_ODDS).astype(int), axis=0)
    first_use = np.bincount(letters[tuple(uses.T)] + 1).cumsum()
    return Words(letters, lengths, uses.astype(np.int32), first_use.astype(np.int32))
