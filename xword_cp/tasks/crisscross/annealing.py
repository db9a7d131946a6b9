"""Simulated annealing of a free-form layout, compiled by Numba.

A *move* lays a word across a letter of another, and takes out every word that is in its way. So
every run of letters is a word. The layout may fall apart meanwhile, at a cost for each extra piece.

Cells are numbered row by row. The grid has an empty border, so that every cell of a word has four
neighbours, and the *pitch* is the length of a row with its border. A word's *spot* says where it
lies: twice the number of its first cell, plus its direction.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

# No word, or no spot. All its bits are set.
NONE = -1
# The directions. Each is 1 less the other.
ACROSS = 0
DOWN = 1
# A move that would take out more words than this is not worth weighing.
MOST_IN_THE_WAY = 4
# The room for the words in a move's way. One cell may add six before their number is looked at.
ROOM_IN_THE_WAY = 16
# One random number of 63 bits gives three draws of this many bits.
DRAW_BITS = 21
DRAW_MASK = (1 << DRAW_BITS) - 1

Numbers = NDArray[np.int32]
Function = TypeVar("Function", bound=Callable[..., Any])


def inlined(function: Function) -> Function:
    """Compile a helper into its caller, without counting the references to its arrays."""
    return cast(Function, njit(forceinline=True, error_model="numpy", _nrt=False)(function))


def compiled(function: Function) -> Function:
    return cast(Function, njit(cache=True, nogil=True, error_model="numpy")(function))


class Words(NamedTuple):
    """The list in numbers. A *use* of a letter is a word and a position that has it."""

    letters: Numbers  # By word and position. Letters are numbered from 1.
    lengths: Numbers
    uses: Numbers  # The uses of all letters, in the order of the letters.
    first_use: Numbers  # For each letter, where its uses start.


class State(NamedTuple):
    """The present layout, and the best so far that was in one piece."""

    owners: Numbers  # By cell and direction: the word that lies there, or NONE.
    spots: Numbers  # By word: its spot, or NONE.
    best_spots: Numbers
    record: Numbers  # The best layout's words, its crossings, and minus its area.


class Weights(NamedTuple):
    """What a crossing gains, and what a letter and an extra piece cost. Placing a word gains 1."""

    crossing: float
    letter: float
    piece: float


@inlined
def _step(direction: int, pitch: int) -> int:
    """The distance from one cell to the next in a direction."""
    return pitch if direction == DOWN else 1


@inlined
def _set_owner(words: Words, state: State, word: int, spot: int, pitch: int, owner: int) -> None:
    """Put a word in at a spot if it is the `owner`, or take it out if that is NONE."""
    direction = spot & 1
    step = _step(direction, pitch)
    for position in range(words.lengths[word]):
        state.owners[(spot >> 1) + position * step, direction] = owner
    state.spots[word] = spot if owner != NONE else NONE


@inlined
def _add(found: Numbers, size: int, word: int) -> int:
    """Add a word to the first `size` of `found`, unless it is there or NONE. Return the size."""
    for index in range(size):
        word = NONE if found[index] == word else word
    # Storing in any case, and adding 0 or 1, spares a branch, which would be hard to predict.
    found[size] = word
    return size + int(word != NONE)


@inlined
def _add_owners(found: Numbers, size: int, owners: Numbers, cell: int) -> int:
    size = _add(found, size, owners[cell, ACROSS])
    return _add(found, size, owners[cell, DOWN])


@inlined
def _in_the_way(
    words: Words, state: State, word: int, spot: int, pitch: int, found: Numbers, most: int
) -> int:
    """Put in `found` the words that must go for a word to take a spot, and return their number.

    If the word lies elsewhere now, it is the first of them. The search gives up past `most`.
    """
    owners, spots = state.owners, state.spots
    length = words.lengths[word]
    direction = spot & 1
    first = spot >> 1
    step = _step(direction, pitch)
    sideways = _step(1 - direction, pitch)
    size = _add(found, 0, word if spots[word] != NONE else NONE)
    size = _add_owners(found, size, owners, first - step)
    size = _add_owners(found, size, owners, first + length * step)
    for position in range(length):
        if size > most:
            break
        cell = first + position * step
        size = _add(found, size, owners[cell, direction])
        crosser = owners[cell, 1 - direction]
        if crosser != NONE and crosser != word:
            distance = cell - (spots[crosser] >> 1)
            its_position = distance if direction == DOWN else distance // pitch
            if words.letters[crosser, its_position] == words.letters[word, position]:
                continue
        # No word crosses here with the right letter, so the cells on both sides must be empty.
        for neighbour in (cell - sideways, cell + sideways):
            if owners[neighbour, ACROSS] & owners[neighbour, DOWN] != NONE:  # Either is a word.
                size = _add_owners(found, size, owners, neighbour)
    return size


@inlined
def _crossings(words: Words, state: State, word: int, spot: int, pitch: int) -> int:
    """Count the words that cross a word's cells at a spot."""
    direction = spot & 1
    step = _step(direction, pitch)
    crossings = 0
    for position in range(words.lengths[word]):
        if state.owners[(spot >> 1) + position * step, 1 - direction] != NONE:
            crossings += 1
    return crossings


@inlined
def _leaves_a_run(words: Words, state: State, word: int, spot: int, pitch: int) -> bool:
    """Whether two letters of a word that has gone still stand side by side, in no word."""
    owners = state.owners
    direction = spot & 1
    step = _step(direction, pitch)
    follows_a_letter = False
    found = False
    for position in range(words.lengths[word]):
        cell = (spot >> 1) + position * step
        has_letter = owners[cell, 1 - direction] != NONE
        is_in_no_word = min(owners[cell, direction], owners[cell - step, direction]) == NONE
        # A branch here is hard to predict, and slows the whole search by nearly a tenth.
        found |= has_letter & follows_a_letter & is_in_no_word
        follows_a_letter = has_letter
    return found


@inlined
def _pieces(words: Words, state: State, pitch: int, stack: Numbers, seen: Numbers) -> int:
    """Count the pieces of the layout. `stack` and `seen` are room to work in."""
    seen[:] = 0
    pieces = 0
    for first in range(len(seen)):
        if state.spots[first] == NONE or seen[first]:
            continue
        pieces += 1
        seen[first] = 1
        stack[0] = first
        size = 1
        while size:
            size -= 1
            word = stack[size]
            spot = state.spots[word]
            direction = spot & 1
            step = _step(direction, pitch)
            for position in range(words.lengths[word]):
                crosser = state.owners[(spot >> 1) + position * step, 1 - direction]
                if crosser != NONE and not seen[crosser]:
                    seen[crosser] = 1
                    stack[size] = crosser
                    size += 1
    return pieces


@inlined
def _area(words: Words, state: State, pitch: int) -> int:
    """The area of the smallest rectangle around the layout."""
    top = left = len(state.owners)
    bottom = right = 0
    for word in range(len(state.spots)):
        spot = state.spots[word]
        if spot == NONE:
            continue
        first = spot >> 1
        row, column = divmod(first, pitch)
        further = words.lengths[word] - 1
        top = min(top, row)
        left = min(left, column)
        bottom = max(bottom, row + further if spot & 1 == DOWN else row)
        right = max(right, column + further if spot & 1 == ACROSS else column)
    return (bottom - top + 1) * (right - left + 1)


@inlined
def _keep_if_best(words: Words, state: State, pitch: int, placed: int, crossings: int) -> None:
    record = state.record
    if (placed, crossings) < (record[0], record[1]):
        return
    area = _area(words, state, pitch)
    if (placed, crossings, -area) > (record[0], record[1], record[2]):
        record[0], record[1], record[2] = placed, crossings, -area
        for word in range(len(state.spots)):
            state.best_spots[word] = state.spots[word]


@inlined
def _below(draw: int, end: int) -> int:
    """Turn a draw into a number from 0 up to but not including `end`."""
    return draw * end >> DRAW_BITS


@inlined
def _draw_move(words: Words, state: State, height: int, width: int, bits: int) -> tuple[int, int]:
    """Draw a word and a spot for it, where it crosses a placed word. The word is NONE if in vain.

    The three draws pick the placed word, one of its letters, and another use of that letter.
    """
    pitch = width + 2
    spots = state.spots
    host = _below(bits & DRAW_MASK, len(spots))
    if spots[host] == NONE:
        return NONE, NONE
    host_position = _below(bits >> DRAW_BITS & DRAW_MASK, words.lengths[host])
    direction = 1 - (spots[host] & 1)
    cell = (spots[host] >> 1) + host_position * _step(1 - direction, pitch)
    letter = words.letters[host, host_position]
    uses = words.first_use[letter + 1] - words.first_use[letter]
    use = words.first_use[letter] + _below(bits >> 2 * DRAW_BITS, uses)
    word, position = words.uses[use, 0], words.uses[use, 1]
    # The word must lie within the border, which is row and column 0.
    start = (cell // pitch if direction == DOWN else cell % pitch) - position
    room = height if direction == DOWN else width
    if start < 1 or start + words.lengths[word] > 1 + room:
        return NONE, NONE
    spot = 2 * (cell - position * _step(direction, pitch)) + direction
    if word == host or spot == spots[word]:
        return NONE, NONE
    return word, spot


@inlined
def _bearable_loss(temperature: float, bits: int) -> float:
    """Draw the greatest loss that a move may bring. By Metropolis's rule, it is exponential."""
    # The move has used all the bits, so a fourth draw is mixed from two of them by Knuth's hash.
    mixed = (bits & DRAW_MASK) * 2654435761 + (bits >> 2 * DRAW_BITS) & 0xFFFF
    return -temperature * math.log((1 + mixed) / 65537)


@compiled
def anneal(
    words: Words,
    state: State,
    height: int,
    width: int,
    weights: Weights,
    temperature: float,
    moves: int,
    seed: int,
) -> None:
    """Try some moves at one temperature. The layout must have a word at least."""
    pitch = width + 2
    spots, owners = state.spots, state.owners
    stack = np.empty(len(spots), np.int32)
    seen = np.empty(len(spots), np.int32)
    gone = np.empty(ROOM_IN_THE_WAY, np.int32)  # The words that a move takes out,
    old_spots = np.empty(ROOM_IN_THE_WAY, np.int32)  # and where they were.
    placed = int((spots != NONE).sum())
    crossings = int(((owners[:, ACROSS] != NONE) & (owners[:, DOWN] != NONE)).sum())
    pieces = _pieces(words, state, pitch, stack, seen)
    # The generator is Marsaglia's xorshift, which must not start at 0.
    generator = np.uint64(2 * seed + 1) * np.uint64(0x9E3779B97F4A7C15)
    for _ in range(moves):
        generator ^= generator << np.uint64(13)
        generator ^= generator >> np.uint64(7)
        generator ^= generator << np.uint64(17)
        bits = int(np.int64(generator >> np.uint64(1)))
        word, spot = _draw_move(words, state, height, width, bits)
        if word == NONE:
            continue
        bearable_loss = _bearable_loss(temperature, bits)
        # Each word that goes loses 1, so most moves are seen to lose too much before they are made.
        most = min(MOST_IN_THE_WAY, int(1.5 + bearable_loss))
        number_gone = _in_the_way(words, state, word, spot, pitch, gone, most)
        if number_gone > most:
            continue

        # Take out the words in the way, and weigh the move.
        more_crossings = 0
        more_letters = words.lengths[word]
        may_split = False  # Only a word that crosses two others can hold a piece together.
        for i in range(number_gone):
            old_spots[i] = spots[gone[i]]
            _set_owner(words, state, gone[i], old_spots[i], pitch, NONE)
            lost_crossings = _crossings(words, state, gone[i], old_spots[i], pitch)
            may_split |= lost_crossings > 1
            more_crossings -= lost_crossings
            more_letters -= words.lengths[gone[i]]
        its_crossings = _crossings(words, state, word, spot, pitch)
        more_crossings += its_crossings
        gain = 1 - number_gone + weights.crossing * more_crossings - weights.letter * more_letters
        margin = gain + bearable_loss  # The move is accepted if this outweighs any new pieces.

        # Counting the pieces is slow, so first assume the best: that the word joins two of them.
        is_accepted = margin + weights.piece * min(1, pieces - 1) > 0
        new_pieces = pieces
        if is_accepted:
            _set_owner(words, state, word, spot, pitch, word)
            for i in range(number_gone):
                is_accepted = is_accepted and not _leaves_a_run(
                    words, state, gone[i], old_spots[i], pitch
                )
            if is_accepted:
                if pieces > 1 or may_split or its_crossings == 0:
                    new_pieces = _pieces(words, state, pitch, stack, seen)
                is_accepted = margin > weights.piece * (new_pieces - pieces)
            if not is_accepted:
                _set_owner(words, state, word, spot, pitch, NONE)
        if not is_accepted:
            for i in range(number_gone):
                _set_owner(words, state, gone[i], old_spots[i], pitch, gone[i])
            continue

        placed += 1 - number_gone
        crossings += more_crossings
        pieces = new_pieces
        if pieces == 1:
            _keep_if_best(words, state, pitch, placed, crossings)
