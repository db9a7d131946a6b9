"""One layout that is being annealed, and the best that it has been."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from xword_cp.puzzle.cells import OUTSIDE, Rows
from xword_cp.tasks.crisscross import annealing
from xword_cp.tasks.crisscross.annealing import NONE, Layout, Weights, Words


class Laid(NamedTuple):
    """Better layouts compare higher."""

    words: int
    crossings: int
    compactness: int  # Minus the area.
    cells: Rows


def numbered(words: Sequence[str], short_first: bool) -> Words:
    """With `short_first`, a short word is tried more often."""
    alphabet = {letter: number for number, letter in enumerate(sorted({*"".join(words)}), 1)}
    letters = np.zeros((len(words), max(map(len, words))), np.int32)
    for row, word in zip(letters, words, strict=True):
        row[: len(word)] = [alphabet[letter] for letter in word]
    uses = np.argwhere(letters)[np.argsort(letters[letters > 0], kind="stable")]
    lengths = np.array(list(map(len, words)), np.int32)
    if short_first:
        usual = np.quantile(lengths, 0.3)
        uses = np.repeat(
            uses, np.clip(8 * (usual / lengths[uses[:, 0]]) ** 3, 1, 16).astype(int), 0
        )
    first_use = np.bincount(letters[tuple(uses.T)] + 1).cumsum()
    return Words(letters, lengths, uses.astype(np.int32), first_use.astype(np.int32))


class Board:
    """It starts with one word in the middle."""

    def __init__(
        self, words: Sequence[str], size: tuple[int, int], chance: random.Random, short_first: bool
    ) -> None:
        self._words, self._size, self._chance = words, size, chance
        self._numbered = numbered(words, short_first)
        (height, width), self._pitch = size, size[1] + 2
        first = chance.randrange(len(words))
        length = len(words[first])
        down = length > width
        row, column = (
            (height - (length if down else 1)) // 2,
            (width - (1 if down else length)) // 2,
        )
        spots = np.full(len(words), NONE, np.int32)
        spots[first] = 2 * ((row + 1) * self._pitch + column + 1) + down
        owners = np.full(((height + 2) * self._pitch, 2), NONE, np.int32)
        owners[list(self._cells(first, spots[first])), int(down)] = first
        self._layout = Layout(owners, spots, spots.copy(), np.array([1, 0, -length], np.int32))

    def anneal(self, weights: Weights, heat: float, moves: int) -> None:
        seed = self._chance.getrandbits(60)
        annealing.anneal(self._numbered, self._layout, *self._size, weights, heat, moves, seed)

    @property
    def record(self) -> tuple[int, ...]:
        return tuple(self._layout.record.tolist())

    def best(self) -> Laid:
        letters = {
            divmod(cell, self._pitch): letter
            for word, spot in enumerate(self._layout.best.tolist())
            if spot != NONE
            for cell, letter in zip(self._cells(word, spot), self._words[word], strict=True)
        }
        rows, columns = (range(min(x), max(x) + 1) for x in zip(*letters, strict=True))
        cells = tuple(tuple(letters.get((r, c), OUTSIDE) for c in columns) for r in rows)
        words, crossings, compactness = self.record
        return Laid(words, crossings, compactness, cells)

    def _cells(self, word: int, spot: int) -> Iterable[int]:
        step = self._pitch if spot % 2 else 1
        return range(spot // 2, spot // 2 + step * len(self._words[word]), step)
