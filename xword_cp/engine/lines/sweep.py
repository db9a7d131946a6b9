"""The sums over one stretch of a line: the forward-backward algorithm, on the trie.

A *path* is the beginning of a word, laid on the stretch from some start. Going forward, each path
grows by every letter that the next cell may take, and a block there ends those that are whole
words. Faint paths are dropped, as in a beam search. Going back, each path learns the weight of all
that can follow it. The product of the two, added up by letter, is the message to a cell.

Positions count from the end of the stretch at which the sweep begins.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.kernel.chance import draw
from xword_cp.engine.kernel.jit.primitives import (
    bit,
    count_bits,
    highest,
    inlined,
    lowest,
    tail,
    unsigned,
    vectorised,
    without_lowest,
)
from xword_cp.engine.lines.cells import is_settled, narrow, tell_line
from xword_cp.engine.lines.state import (
    LONGEST_LINE,
    MOST_LETTERS,
    MOST_PATHS,
    NONE,
    OCTAVES,
    Record,
    State,
)

# A new message has this share in the one that is kept, which damps swings.
NEW_SHARE = 0.75
# No message says less than this, so that a product of a few stays within a float's range.
LEAST_MESSAGE = 1e-9
# Odds stay within this factor of even, so that products of them fit in a float.
MOST_ODDS = 1e6
# Setting up a position costs about as much as this many paths.
POSITION_WORK = 20

_LAST_OCTAVE = 2.0 ** (OCTAVES - 1)


class Stretch(NamedTuple):
    """The cell at a position is `first + position * step`. The step may be negative."""

    first: int
    step: int
    length: int
    way: int


@inlined
def sweep(state: State, stretch: Stretch) -> bool:
    """Renew the messages of a stretch. Return False if no words were found for it."""
    closings = _read_crossings(state, stretch)
    _forward(state, stretch, closings)
    total = _backward(state, stretch)
    return total > 0 and _send_messages(state, stretch)


@vectorised
def _read_crossings(state: State, stretch: Stretch) -> int:
    """Fill in the inputs. Return the set of the positions before which a word can end."""
    run = state.run[0]
    closings = bit(stretch.length)
    for position in range(stretch.length):
        cell = stretch.first + position * stretch.step
        symbols = state.allowed[cell]
        crossing = tail(state.messages, ((1 - stretch.way) * run.cells + cell) * run.stride)
        inputs = tail(state.inputs, position * run.stride)
        outputs = tail(state.outputs, position * run.stride)
        total = np.float32(0)
        for symbol in range(run.stride):
            inputs[symbol] = crossing[symbol] if symbols >> symbol & 1 else np.float32(0)
            outputs[symbol] = 0
            total += inputs[symbol]
        if symbols & bit(run.block):
            closings |= bit(position)
            priced = np.float32(inputs[run.block] * block_factor(state, cell))
            total = priced
            for letter in range(run.block):
                total += inputs[letter]
            inputs[run.block] = priced
        share = np.float32(1) / total
        for symbol in range(run.stride):
            inputs[symbol] *= share
    return closings


@inlined
def block_factor(state: State, cell: int) -> float:
    """What a block in a cell is worth beyond what its own lines say: its price, and its twin's."""
    price: float = state.node[0].price
    twin = state.twins[cell]
    return price if twin == cell else price * price * float(state.odds[twin])


@inlined
def _word_weight(state: State, stretch: Stretch, path: Record, end: int) -> float:
    """The weight of the word that a path spells up to the position `end`, or 0."""
    word = state.branches[path.branch].word
    if word == NONE or state.bars[word]:
        return 0.0
    if state.gains[word]:
        side = _first_side(state, stretch, path.start, end)
        for ban in range(state.node[0].bans):
            if state.bans[2 * ban] == word and state.bans[2 * ban + 1] == side:
                return 0.0
    return float(state.weights[word])


@inlined
def _first_side(state: State, stretch: Stretch, start: int, end: int) -> int:
    """The side of the first letter of a word that has the positions from `start` up to `end`."""
    cell = stretch.first + (start if stretch.step > 0 else end - 1) * stretch.step
    return int(stretch.way * state.run[0].cells + cell)


@inlined
def _forward(state: State, stretch: Stretch, closings: int) -> None:
    """Grow the paths, and add up the weights before each position.

    The paths of a level all end before one position. The first of them is the empty path that
    starts there, whose chance is 0 if no word can.
    """
    run = state.run[0]
    paths, branches = state.paths, state.branches
    per_faint = np.float32(1 / run.faint)
    first, end = 0, 1
    opening, start_chance = 1.0, 1.0
    for position in range(stretch.length + 1):
        state.levels[position] = first
        state.openings[position] = opening
        state.scales[position] = opening / start_chance
        empty = paths[first]
        empty.branch = 0 if stretch.step > 0 else run.backward_root
        empty.start = position
        empty.chance = start_chance if opening > 0 else 0

        inputs = tail(state.inputs, position * run.stride)
        letters = 0
        if position < stretch.length:
            letters = state.allowed[stretch.first + position * stretch.step] & ~bit(run.block)
            _sort_into_octaves(state, inputs, letters)
        reachable = closings >> position
        size, ended = end + 1, 0.0
        for number in range(first if opening > 0 else first + 1, end):
            path = paths[unsigned(number)]
            branch = branches[path.branch]
            chance, start = path.chance, path.start
            path.weight = 0
            if branch.lengths & reachable & 1:
                path.weight = _word_weight(state, stretch, path, position)
                ended += state.scales[start] * chance * path.weight
            if branch.lengths & reachable < 2:
                continue
            strong = _strong_letters(state, chance * per_faint)
            if branch.prized:
                strong |= branch.prized & _strong_letters(state, chance * per_faint * branch.boost)
            if size > MOST_PATHS - 2 * MOST_LETTERS - LONGEST_LINE:
                strong = 0
            following, first_child = branch.letters, branch.first
            untried = following & strong
            while untried:
                letter = lowest(untried)
                untried = without_lowest(untried)
                grown = paths[unsigned(size)]
                grown.branch = first_child + count_bits(following & (bit(letter) - 1))
                grown.parent, grown.letter, grown.start = number, letter, start
                grown.chance = chance * inputs[letter]
                size += 1
        state.endings[position] = ended
        if size - end > MOST_PATHS // (2 * stretch.length):  # The later levels need room too.
            per_faint *= np.float32(0.5)
        first, end = end, size
        if position < stretch.length:
            start_chance = max(inputs[run.block], run.least_start)
            opening = (ended + opening * _touch(run, position)) * inputs[run.block]
    state.levels[stretch.length + 1] = first
    run.work += end + POSITION_WORK * stretch.length


@inlined
def _sort_into_octaves(state: State, inputs: NDArray[np.float32], letters: int) -> None:
    """Prepare `_strong_letters`, which then spares each path a test of each of its letters."""
    strong = tail(state.strong, 0)
    for octave in range(OCTAVES):
        strong[octave] = 0
    while letters:
        letter = lowest(letters)
        letters = without_lowest(letters)
        strong[_octave(1 / inputs[letter])] |= bit(letter)
    for octave in range(1, OCTAVES):
        strong[octave] |= strong[octave - 1]


@inlined
def _strong_letters(state: State, strength: float) -> int:
    """The letters whose input, times a path's `strength`, is about 1 or more."""
    return int(state.strong[unsigned(_octave(strength))]) if strength >= 0.5 else 0


@inlined
def _octave(number: float) -> int:
    return highest(int(min(number, _LAST_OCTAVE)) | 1)


@inlined
def _touch(run: Record, position: int) -> float:
    """The factor on a block at a position where a word could have started."""
    return 1.0 if position == 0 else float(run.touch)


@inlined
def _backward(state: State, stretch: Stretch) -> float:
    """Add up the outputs, and find the picks. Return the weight of the whole stretch.

    The outputs are divided by that weight, so that they fit in 32 bits.
    """
    run = state.run[0]
    paths = state.paths
    total = state.openings[stretch.length] + state.endings[stretch.length]
    if not total > 0:
        return 0.0
    for position in range(stretch.length):
        state.scales[position] /= total
        side = state.sides[_first_side(state, stretch, position, position + 1)]
        side.pick, side.pick_chance, side.hope = NONE, 0, 0

    # The weight of all from the position on: if a word ends before it, and if one may start at it.
    closing = following = 1.0
    for position in range(stretch.length, -1, -1):
        first, end = state.levels[position], state.levels[position + 1]
        if position < stretch.length:
            block = position * run.stride + run.block
            touch = _touch(run, position)
            before = state.endings[position] + state.openings[position] * touch
            state.outputs[block] = min(before * following / total, 1e30)
            closing = state.inputs[block] * following
            following = closing * touch
        inputs = tail(state.inputs, max(position - 1, 0) * run.stride)
        outputs = tail(state.outputs, max(position - 1, 0) * run.stride)
        following += state.longer[first]
        state.longer[first] = 0
        for number in range(first + 1, end):
            path = paths[unsigned(number)]
            rest = state.longer[unsigned(number)]
            state.longer[unsigned(number)] = 0
            if path.weight:
                ending = path.weight * closing
                rest += ending
                chance = state.scales[path.start] * path.chance * ending
                _note_if_prized(state, stretch, path, position, chance)
            state.longer[path.parent] += inputs[path.letter] * rest
            outputs[path.letter] += state.scales[path.start] * paths[path.parent].chance * rest
    return float(total)


@inlined
def _note_if_prized(state: State, stretch: Stretch, path: Record, end: int, chance: float) -> None:
    word = state.branches[path.branch].word
    if state.gains[word]:
        number = _first_side(state, stretch, path.start, end)
        side = state.sides[number]
        side.hope += chance * state.gains[word]
        run = state.run[0]
        if run.forces_novelty:  # One is drawn by lot, in proportion to its chance.
            if state.before[number] != word:
                side.pick_chance += chance
                if draw(run) * side.pick_chance <= chance:
                    side.pick = word
        elif chance > side.pick_chance:
            side.pick, side.pick_chance = word, chance


@vectorised
def _send_messages(state: State, stretch: Stretch) -> bool:
    """Mix the outputs into the messages, and take the symbols without weight out of the cells.

    Such a symbol may have had only faint paths, and so may be right. But a search that keeps it
    finds its dead ends much later, and fills far fewer grids.
    """
    run = state.run[0]
    for position in range(stretch.length):
        cell = stretch.first + position * stretch.step
        if is_settled(state.allowed[cell]):
            continue
        outputs = tail(state.outputs, position * run.stride)
        if not state.allowed[cell] & bit(run.block):
            outputs[run.block] = 0
        total = np.float32(0)
        supported = 0
        for symbol in range(run.stride):
            total += outputs[symbol]
            supported |= int(outputs[symbol] > 0) << symbol
        if not total > 0 or not narrow(state, cell, supported):
            return False
        message = tail(state.messages, (stretch.way * run.cells + cell) * run.stride)
        crossing = tail(state.messages, ((1 - stretch.way) * run.cells + cell) * run.stride)
        symbols = state.allowed[cell] & ~bit(run.block)
        share = np.float32(NEW_SHARE) / total
        change = of_letters = np.float32(0)
        for symbol in range(run.stride):
            old = message[symbol]
            kept = np.float32(1 - NEW_SHARE) * old if outputs[symbol] > 0 else np.float32(0)
            new = share * outputs[symbol] + kept + np.float32(LEAST_MESSAGE)
            change += abs(new - old)
            message[symbol] = new
            of_letters += new * crossing[symbol] if symbols >> symbol & 1 else np.float32(0)
        odds = message[run.block] * crossing[run.block] / max(of_letters, np.float32(1e-30))
        state.odds[cell] = min(max(odds, 1 / MOST_ODDS), MOST_ODDS)
        tell_line(state, cell, 1 - stretch.way, float(change), False)
    return True
