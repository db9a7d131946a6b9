"""Greedy placing of words in a layout, compiled by Numba. No word is ever taken out here.

A word *fits* at a spot if it crosses a placed word, has nothing in its way, and keeps the layout
within a size. Cells and spots are numbered as in `annealing`. A *site* is a cell that only one word
has, so that another may yet cross there.

A word that fits nowhere can come to fit only by crossing a cell that gets its letter later. So no
word tries a site twice, and a site at which nothing fits is dropped for good.
"""

from typing import NamedTuple

import numpy as np

from xword_cp.tasks.crisscross.annealing import (
    ACROSS,
    DOWN,
    NONE,
    Numbers,
    Words,
    compiled,
    inlined,
)

# The letter of a cell that no word has.
EMPTY = 0
# The directions of a cell at which two words cross.
BOTH_DIRECTIONS = 1 << ACROSS | 1 << DOWN


class Canvas(NamedTuple):
    """A layout with room around it. The sites of each letter are chained, the newest first."""

    letters: Numbers  # By cell: its letter, or EMPTY.
    directions: Numbers  # By cell: a bit for each direction in which a word lies there.
    first_site: Numbers  # By letter: the cell that heads its list, or NONE.
    next_site: Numbers  # By cell: the next in its list, or NONE.
    ages: Numbers  # By cell: how many words were on the canvas before it got its letter.
    tried: Numbers  # By word: how many words were on the canvas when it last looked for a spot.
    placed: Numbers  # One number: how many words are on the canvas.
    spots: Numbers  # By word: its spot, or NONE.
    bounds: Numbers  # The top and bottom rows of the layout, and its left and right columns.


@inlined
def _bounds_with(canvas: Canvas, spot: int, length: int, pitch: int) -> tuple[int, int, int, int]:
    """The bounds that the layout would have with a word at a spot."""
    row, column = divmod(spot >> 1, pitch)
    last_row = row + length - 1 if spot & 1 == DOWN else row
    last_column = column + length - 1 if spot & 1 == ACROSS else column
    bounds = canvas.bounds
    return (
        min(bounds[0], row),
        max(bounds[1], last_row),
        min(bounds[2], column),
        max(bounds[3], last_column),
    )


@inlined
def _put(words: Words, canvas: Canvas, word: int, spot: int, pitch: int) -> None:
    direction = spot & 1
    step = pitch if direction == DOWN else 1
    for position in range(words.lengths[word]):
        cell = (spot >> 1) + position * step
        letter = words.letters[word, position]
        if canvas.letters[cell] == EMPTY:
            canvas.letters[cell] = letter
            canvas.ages[cell] = canvas.placed[0]
            canvas.next_site[cell] = canvas.first_site[letter]
            canvas.first_site[letter] = cell
        canvas.directions[cell] |= 1 << direction
    canvas.spots[word] = spot
    canvas.placed[0] += 1
    bounds = canvas.bounds
    bounds[0], bounds[1], bounds[2], bounds[3] = _bounds_with(
        canvas, spot, words.lengths[word], pitch
    )


@inlined
def _crossings_if_free(words: Words, canvas: Canvas, word: int, spot: int, pitch: int) -> int:
    """Count the words that a word would cross at a spot, or return 0 if any is in its way."""
    letters = canvas.letters
    length = words.lengths[word]
    direction = spot & 1
    first = spot >> 1
    step, sideways = (pitch, 1) if direction == DOWN else (1, pitch)
    if letters[first - step] != EMPTY or letters[first + length * step] != EMPTY:
        return 0
    crossings = 0
    for position in range(length):
        cell = first + position * step
        if letters[cell] == EMPTY:
            if letters[cell - sideways] != EMPTY or letters[cell + sideways] != EMPTY:
                return 0
        elif letters[cell] != words.letters[word, position]:
            return 0
        elif canvas.directions[cell] & 1 << direction:
            return 0  # A word lies along this one.
        else:
            crossings += 1
    return crossings


@inlined
def _is_hemmed_in(canvas: Canvas, cell: int, sideways: int) -> bool:
    """Whether a cell is empty, and a letter at its side keeps a word from running through it."""
    letters = canvas.letters
    has_neighbour = letters[cell - sideways] != EMPTY or letters[cell + sideways] != EMPTY
    return bool(letters[cell] == EMPTY and has_neighbour)


@inlined
def _is_dead(canvas: Canvas, cell: int, pitch: int) -> bool:
    """Whether no word at all can cross at a site."""
    if canvas.directions[cell] == BOTH_DIRECTIONS:
        return True
    step, sideways = (1, pitch) if canvas.directions[cell] & 1 << DOWN else (pitch, 1)
    before, after = cell - step, cell + step
    return _is_hemmed_in(canvas, before, sideways) and _is_hemmed_in(canvas, after, sideways)


@inlined
def _drop_dead_sites(canvas: Canvas, pitch: int) -> None:
    for letter in range(len(canvas.first_site)):
        cell = canvas.first_site[letter]
        while cell != NONE:
            following = canvas.next_site[cell]
            if following != NONE and _is_dead(canvas, following, pitch):
                canvas.next_site[cell] = canvas.next_site[following]
            else:
                cell = following


@inlined
def _best_spot(words: Words, canvas: Canvas, word: int, pitch: int, height: int, width: int) -> int:
    """Where a word fits with the most crossings, and then nearest the centre. NONE if nowhere."""
    length = words.lengths[word]
    bounds = canvas.bounds
    best_spot = NONE
    most_crossings = 1
    least_distance = np.inf
    for position in range(length):
        cell = canvas.first_site[words.letters[word, position]]
        while cell != NONE and canvas.ages[cell] >= canvas.tried[word]:
            direction = ACROSS if canvas.directions[cell] & 1 << DOWN else DOWN
            spot = 2 * (cell - position * (pitch if direction == DOWN else 1)) + direction
            cell = canvas.next_site[cell]
            crossings = _crossings_if_free(words, canvas, word, spot, pitch)
            if crossings < most_crossings:
                continue
            top, bottom, left, right = _bounds_with(canvas, spot, length, pitch)
            if bottom - top >= height or right - left >= width:
                continue
            # The distance is from the word's middle to the layout's, as a share of the size. Taking
            # the greater of the two axes makes the layout grow in the shape of its size.
            row, column = divmod(spot >> 1, pitch)
            rows_off = 2 * row + (length - 1) * direction - bounds[0] - bounds[1]
            columns_off = 2 * column + (length - 1) * (1 - direction) - bounds[2] - bounds[3]
            distance = max(abs(rows_off) / height, abs(columns_off) / width)
            if crossings > most_crossings or distance < least_distance:
                best_spot, most_crossings, least_distance = spot, crossings, distance
    canvas.tried[word] = canvas.placed[0]
    return best_spot


@compiled
def place(
    words: Words, canvas: Canvas, order: Numbers, pitch: int, height: int, width: int
) -> None:
    """Put the words of `order` on the canvas: each at the spot that it has, or else at its best.

    A word that fits nowhere is passed over. Around any layout of this `height` and `width`, the
    canvas must have room for the longest word and a border.
    """
    _drop_dead_sites(canvas, pitch)
    for word in order:
        spot = canvas.spots[word]
        if spot == NONE:
            spot = _best_spot(words, canvas, word, pitch, height, width)
        if spot != NONE:
            _put(words, canvas, word, spot, pitch)
