"""Simulated annealing of a free-form layout, compiled by Numba.

A move lays a word across a letter of another, and takes out every word that is in its way. So
every run is a word. The layout may fall apart meanwhile, at a cost for each extra piece.

Cells are numbered row by row, with an empty border. Direction 0 is across and 1 is down.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

NONE = -1
# A move that would take out more words is not worth weighing.
MOST_IN_THE_WAY = 4

Numbers = NDArray[np.int32]
F = TypeVar("F", bound=Callable[..., Any])


def inlined(function: F) -> F:
    return cast(F, njit(forceinline=True, error_model="numpy", _nrt=False)(function))


def compiled(function: F) -> F:
    return cast(F, njit(cache=True, nogil=True, error_model="numpy")(function))


class Words(NamedTuple):
    letters: Numbers  # By word and position, from 1.
    lengths: Numbers
    uses: Numbers  # A word and a position for each letter of the list, in the order of letters,
    first_use: Numbers  # and by letter, where those start.


class Layout(NamedTuple):
    owners: Numbers  # By cell and direction: a word, or NONE.
    spots: Numbers  # By word: twice its first cell, plus its direction; or NONE.
    best: Numbers  # The spots of the best layout in one piece,
    record: Numbers  # and its words, its crossings, and minus its area.


class Weights(NamedTuple):
    """In words."""

    crossing: float
    letter: float
    piece: float


@inlined
def _mark(words: Words, layout: Layout, word: int, spot: int, pitch: int, owner: int) -> None:
    way, step = spot & 1, pitch if spot & 1 else 1
    for position in range(words.lengths[word]):
        layout.owners[(spot >> 1) + position * step, way] = owner
    layout.spots[word] = spot if owner != NONE else NONE


@inlined
def _note(found: Numbers, size: int, word: int) -> int:
    """Add a word to the first `size` of `found`, unless it is there."""
    for at in range(size):
        word = NONE if found[at] == word else word
    found[size] = word
    return size + (word != NONE)


@inlined
def _in_the_way(
    words: Words, layout: Layout, word: int, spot: int, pitch: int, found: Numbers, most: int
) -> int:
    """The words that must go, itself first if it is placed. It gives up past `most`."""
    owners, spots, length = layout.owners, layout.spots, words.lengths[word]
    way, first = spot & 1, spot >> 1
    step, side = (pitch, 1) if way else (1, pitch)
    size = _note(found, 0, word if spots[word] != NONE else NONE)
    for cell in (first - step, first + length * step):
        size = _note(found, _note(found, size, owners[cell, 0]), owners[cell, 1])
    for position in range(length):
        if size > most:
            break
        cell = first + position * step
        size, other = _note(found, size, owners[cell, way]), owners[cell, 1 - way]
        if other != NONE and other != word:
            at = (cell - (spots[other] >> 1)) // side
            if words.letters[other, at] == words.letters[word, position]:
                continue
        for near in (cell - side, cell + side):
            if owners[near, 0] & owners[near, 1] != NONE:
                size = _note(found, _note(found, size, owners[near, 0]), owners[near, 1])
    return size


@inlined
def _crossings(words: Words, layout: Layout, word: int, spot: int, pitch: int) -> int:
    way, step, found = spot & 1, pitch if spot & 1 else 1, 0
    for position in range(words.lengths[word]):
        found += layout.owners[(spot >> 1) + position * step, 1 - way] != NONE
    return found


@inlined
def _leaves_a_run(words: Words, layout: Layout, word: int, spot: int, pitch: int) -> bool:
    """Whether two letters of a word that has gone still stand side by side, in no word."""
    way, step, before, bare = spot & 1, pitch if spot & 1 else 1, False, False
    for position in range(words.lengths[word]):
        cell = (spot >> 1) + position * step
        filled = layout.owners[cell, 1 - way] != NONE
        bare |= (
            before
            and filled
            and min(layout.owners[cell, way], layout.owners[cell - step, way]) == NONE
        )
        before = filled
    return bare


@inlined
def _pieces(words: Words, layout: Layout, pitch: int, queue: Numbers, seen: Numbers) -> int:
    seen[:] = 0
    pieces = 0
    for first in range(len(seen)):
        if layout.spots[first] == NONE or seen[first]:
            continue
        pieces, queue[0], seen[first], size = pieces + 1, first, 1, 1
        while size:
            size -= 1
            spot, length = layout.spots[queue[size]], words.lengths[queue[size]]
            for position in range(length):
                other = layout.owners[
                    (spot >> 1) + position * (pitch if spot & 1 else 1), 1 - (spot & 1)
                ]
                if other != NONE and not seen[other]:
                    queue[size], seen[other], size = other, 1, size + 1
    return pieces


@inlined
def _area(words: Words, layout: Layout, pitch: int) -> int:
    top, left, bottom, right = 1 << 20, 1 << 20, 0, 0
    for word in range(len(layout.spots)):
        spot, rest = layout.spots[word], words.lengths[word] - 1
        if spot != NONE:
            row, column = divmod(spot >> 1, pitch)
            top, bottom = min(top, row), max(bottom, row + rest * (spot & 1))
            left, right = min(left, column), max(right, column + rest * (1 - (spot & 1)))
    return (bottom - top + 1) * (right - left + 1)


@compiled
def anneal(
    words: Words,
    layout: Layout,
    height: int,
    width: int,
    weights: Weights,
    heat: float,
    moves: int,
    seed: int,
) -> None:
    """Make some moves at one temperature. The layout has a word at least."""
    pitch, spots, owners, record = width + 2, layout.spots, layout.owners, layout.record
    queue, seen = np.empty(len(spots), np.int32), np.empty(len(spots), np.int32)
    gone, were = np.empty(16, np.int32), np.empty(16, np.int32)
    placed, pieces = int((spots != NONE).sum()), _pieces(words, layout, pitch, queue, seen)
    crossings = int(((owners[:, 0] != NONE) & (owners[:, 1] != NONE)).sum())
    lot = np.uint64(2 * seed + 1) * np.uint64(0x9E3779B97F4A7C15)
    for _ in range(moves):
        # Marsaglia's xorshift, whose 64 bits make three choices.
        lot ^= lot << np.uint64(13)
        lot ^= lot >> np.uint64(7)
        lot ^= lot << np.uint64(17)
        bits = np.int64(lot >> np.uint64(1))
        first, second, third = bits & 0x1FFFFF, bits >> 21 & 0x1FFFFF, bits >> 42
        host = first * len(spots) >> 21
        if spots[host] == NONE:
            continue
        at, way = second * words.lengths[host] >> 21, 1 - (spots[host] & 1)
        cell, letter = (spots[host] >> 1) + at * (1 if way else pitch), words.letters[host, at]
        use = words.first_use[letter] + (
            third * (words.first_use[letter + 1] - words.first_use[letter]) >> 21
        )
        word, position = words.uses[use, 0], words.uses[use, 1]
        start = (cell // pitch if way else cell % pitch) - position
        spot = 2 * (cell - position * (pitch if way else 1)) + way
        if start < 1 or start + words.lengths[word] > 1 + (height if way else width):
            continue
        if word == host or spot == spots[word]:
            continue
        slack = -heat * math.log((1 + (first * 2654435761 + third & 0xFFFF)) / 65537)
        most = min(MOST_IN_THE_WAY, int(1.5 + slack))
        size = _in_the_way(words, layout, word, spot, pitch, gone, most)
        if size > most:
            continue

        crossed, letters = 0, words.lengths[word]
        for i in range(size):
            were[i] = spots[gone[i]]
            _mark(words, layout, gone[i], were[i], pitch, NONE)
            crossed -= _crossings(words, layout, gone[i], were[i], pitch)
            letters -= words.lengths[gone[i]]
        crossed += _crossings(words, layout, word, spot, pitch)
        gain = 1 - size + weights.crossing * crossed - weights.letter * letters + slack
        # A word that crosses two may join two pieces.
        sound = gain + weights.piece * min(1, pieces - 1) > 0
        after = pieces
        if sound:
            _mark(words, layout, word, spot, pitch, word)
            for i in range(size):
                sound = sound and not _leaves_a_run(words, layout, gone[i], were[i], pitch)
            after = _pieces(words, layout, pitch, queue, seen) if sound else pieces
            sound = sound and gain > weights.piece * (after - pieces)
            if not sound:
                _mark(words, layout, word, spot, pitch, NONE)
        if not sound:
            for i in range(size):
                _mark(words, layout, gone[i], were[i], pitch, gone[i])
            continue
        placed, crossings, pieces = placed + 1 - size, crossings + crossed, after
        if pieces == 1 and (placed, crossings) >= (record[0], record[1]):
            area = _area(words, layout, pitch)
            if (placed, crossings, -area) > (record[0], record[1], record[2]):
                record[0], record[1], record[2] = placed, crossings, -area
                layout.best[:] = spots
