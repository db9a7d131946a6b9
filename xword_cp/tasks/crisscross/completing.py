"""A layout is *complete* when no word that it leaves out fits anywhere. Only such are offered."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from xword_cp.puzzle.cells import OUTSIDE, Rows
from xword_cp.tasks.crisscross import greedy
from xword_cp.tasks.crisscross.annealing import DOWN, NONE, Words

Size = tuple[int, int]
"""A height and a width."""

# So many words look for a spot between two looks at the deadline.
WORDS_A_CALL = 50
# A greedy layout holds about this many letters of the list for each cell of its size.
LETTERS_PER_CELL = 0.6


class Position(NamedTuple):
    """The first cell of a word, and its direction."""

    row: int
    column: int
    direction: int


Positions = dict[int, Position]
"""The placed words by their numbers, with row and column 0 at the edges of the layout or beyond."""


class Layout(NamedTuple):
    """A finished layout. Better ones compare higher."""

    words: int
    crossings: int
    compactness: int  # Minus the area.
    rows: Rows


def greedy_order(words: Sequence[str], size: Size, chance: random.Random) -> list[int]:
    """The numbers of the words, in the order in which to place them.

    Long words go first, while there is still room for them. But if the size cannot hold the whole
    list, the longest go last, since each would take the room of several others.
    """
    numbers = chance.sample(range(len(words)), len(words))
    numbers.sort(key=lambda number: len(words[number]))
    letters_so_far = np.cumsum([len(words[number]) for number in numbers])
    held = int((letters_so_far <= LETTERS_PER_CELL * size[0] * size[1]).sum())
    return numbers[:held][::-1] + numbers[held:]


def complete(
    words: Words,
    positions: Positions,
    order: list[int],
    size: Size,
    check: Callable[[], None] = lambda: None,
) -> Positions:
    """Add words in `order` until none fits. `check` is called often, and may raise to stop this.

    The layout may grow on any side while it stays within `size`, wherever it lay before.
    """
    if len(positions) == len(order):
        return positions
    # The layout may grow by its size either way, and a word may be tried beyond that.
    margin = max(size) + int(words.lengths.max())
    pitch = 2 * margin + max(size)
    canvas = greedy.Canvas(
        letters=np.zeros(pitch * pitch, np.int32),
        directions=np.zeros(pitch * pitch, np.int32),
        first_site=np.full(words.letters.max() + 1, NONE, np.int32),
        next_site=np.zeros(pitch * pitch, np.int32),
        ages=np.zeros(pitch * pitch, np.int32),
        tried=np.zeros(len(order), np.int32),
        placed=np.zeros(1, np.int32),
        spots=np.full(len(order), NONE, np.int32),
        bounds=np.array([pitch, 0, pitch, 0], np.int32),
    )
    for word, (row, column, direction) in positions.items():
        canvas.spots[word] = 2 * ((margin + row) * pitch + margin + column) + direction
    greedy.place(words, canvas, np.array(list(positions), np.int32), pitch, *size)

    # A word that is placed may give an earlier one something to cross, so go round again.
    waiting = np.array([word for word in order if word not in positions], np.int32)
    while True:
        for start in range(0, len(waiting), WORDS_A_CALL):
            check()
            greedy.place(words, canvas, waiting[start : start + WORDS_A_CALL], pitch, *size)
        still_waiting = waiting[canvas.spots[waiting] == NONE]
        if len(still_waiting) == len(waiting):
            break
        waiting = still_waiting
    top, _, left, _ = canvas.bounds.tolist()
    return positions_of(canvas.spots.tolist(), pitch, top, left)


def positions_of(spots: list[int], pitch: int, top: int, left: int) -> Positions:
    """The positions of the words that have a spot, counted from row `top` and column `left`."""
    positions = {}
    for word, spot in enumerate(spots):
        if spot != NONE:
            first, direction = divmod(spot, 2)
            row, column = divmod(first, pitch)
            positions[word] = Position(row - top, column - left, direction)
    return positions


def as_layout(words: Sequence[str], positions: Positions) -> Layout:
    """The layout, cut down to the rows and columns that it uses."""
    letters = {
        (row + index, column) if direction == DOWN else (row, column + index): letter
        for word, (row, column, direction) in positions.items()
        for index, letter in enumerate(words[word])
    }
    used_rows, used_columns = zip(*letters, strict=True)
    columns = range(min(used_columns), max(used_columns) + 1)
    rows = tuple(
        tuple(letters.get((row, column), OUTSIDE) for column in columns)
        for row in range(min(used_rows), max(used_rows) + 1)
    )
    crossings = sum(len(words[word]) for word in positions) - len(letters)
    return Layout(len(positions), crossings, -len(rows) * len(columns), rows)
