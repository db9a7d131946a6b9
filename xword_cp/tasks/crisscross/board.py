"""A *board* is the grid on which one layout is annealed. It remembers the best that it has held."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from xword_cp.puzzle.cells import OUTSIDE, Rows
from xword_cp.tasks.crisscross import annealing
from xword_cp.tasks.crisscross.annealing import ACROSS, DOWN, NONE, State, Weights, Words

Size = tuple[int, int]
"""A height and a width."""

# Where short words are preferred, a word counts as short if this share of the list is no longer.
SHORT_SHARE = 0.3
# Such a word is tried this many times as often as a very long one, and a shorter one up to twice
# that. In between, the odds fall with the cube of the length.
SHORT_ODDS = 8


class Layout(NamedTuple):
    """A finished layout. Better ones compare higher."""

    words: int
    crossings: int
    compactness: int  # Minus the area.
    rows: Rows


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
        spots = np.full(len(words), NONE, np.int32)
        spots[first] = 2 * ((row + 1) * self._pitch + column + 1) + direction
        owners = np.full(((height + 2) * self._pitch, 2), NONE, np.int32)
        owners[list(self._cells(first, spots[first])), direction] = first
        self._state = State(owners, spots, spots.copy(), np.array([1, 0, -length], np.int32))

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

    def best(self) -> Layout:
        """The best layout so far, cut down to the rows and columns that it uses."""
        letters = {
            divmod(cell, self._pitch): letter
            for word, spot in enumerate(self._state.best_spots.tolist())
            if spot != NONE
            for cell, letter in zip(self._cells(word, spot), self._words[word], strict=True)
        }
        used_rows, used_columns = zip(*letters, strict=True)
        columns = range(min(used_columns), max(used_columns) + 1)
        rows = tuple(
            tuple(letters.get((row, column), OUTSIDE) for column in columns)
            for row in range(min(used_rows), max(used_rows) + 1)
        )
        words, crossings, compactness = self._state.record.tolist()
        return Layout(words, crossings, compactness, rows)

    def _cells(self, word: int, spot: int) -> Iterable[int]:
        first, direction = divmod(spot, 2)
        step = self._pitch if direction == DOWN else 1
        return range(first, first + step * len(self._words[word]), step)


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
