"""Loopy belief propagation: which letters the good fills are likely to have.

A word has a *weight*, which grows with its score. The *belief* in a word is its weight times the
messages about its letters. A slot sends a *message* to each slot that crosses it: for each letter,
the sum of the beliefs in its words with that letter there, leaving out what that slot told it.
A slot's *residual* says how much its words and messages have changed since it last sent any.

Messages only steer the search, so they may be stale, or come from a sample of the words.
"""

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.kernel.domains import words_of
from xword_cp.engine.kernel.jit.primitives import (
    inlined,
    square_root,
    tail,
    vectorised,
    without_lowest,
)
from xword_cp.engine.kernel.modes import Mode, Strategy
from xword_cp.engine.kernel.state import LANES, LETTERS, NONE, Record, State

# A slot with a smaller residual would send much the same messages again, so it sends none.
LEAST_RESIDUAL = 0.3
# No letter that a cell still allows is believed less, since a sample may have missed its words.
LEAST_BELIEF = 1e-9


@inlined
def has_beliefs(run: Record) -> bool:
    return bool(run.strategy == Strategy.BELIEF or run.strategy == Strategy.BEAM)


@inlined
def revise_beliefs(state: State) -> None:
    """Renew the messages of the slot that needs it most, if any does.

    An estimate first needs those of every stale slot, and the slot's factor with them.
    """
    run = state.run[0]
    number = _smallest_stale(state) if run.mode == Mode.ESTIMATE else NONE
    if number == NONE:
        number = _neediest(state)
        run.belief_updates -= 1
    if number == NONE:
        run.belief_updates = 0
        return
    slot = state.slots[number]
    state.residuals[number] = 0
    slot.is_stale = slot.summed_words = 0
    cells = _note_undecided(state, slot)
    factor = _sum_words(state, slot, cells)
    for i in range(cells):
        _send(state, state.open_arcs[i], tail(state.sums, i * LETTERS))
        if run.mode == Mode.ESTIMATE:
            factor /= agreement(state, state.cells[state.arcs[state.open_arcs[i]].cell])
    if run.mode == Mode.ESTIMATE:
        state.factors[run.depth * len(state.slots) + number] = factor


@inlined
def _smallest_stale(state: State) -> int:
    """Find the stale slot with the fewest words, which has most to tell the others."""
    number, fewest = NONE, 2**62
    for other in range(len(state.slots)):
        slot = state.slots[other]
        if slot.is_stale and 1 < slot.words < fewest:
            number, fewest = other, slot.words
    return number


@inlined
def _neediest(state: State) -> int:
    """Find the slot with the highest residual for its size, since a large one is slow to sum."""
    residuals = tail(state.residuals, 0)
    number, most = NONE, 0.0
    for other in range(len(state.slots)):
        if residuals[other] > LEAST_RESIDUAL and state.slots[other].words > 1:
            need = residuals[other] / square_root(state.slots[other].words)
            if need > most:
                number, most = other, need
    state.run[0].work += len(state.slots)
    return number


@inlined
def restore_beliefs(state: State, frame: Record) -> None:
    """Put the messages back as they were before a decision."""
    run = state.run[0]
    for i in range(run.saved_messages - 1, frame.saved_messages - 1, -1):
        message = tail(state.messages, state.old_arcs[i] * run.width)
        _copy(tail(state.old_messages, i * run.width), message, run.width)
    run.saved_messages = frame.saved_messages
    for number in range(len(state.slots)):
        state.residuals[number] = 0
        state.slots[number].is_stale = state.slots[number].summed_words = 0


@inlined
def agreement(state: State, cell: Record) -> float:
    """Give the chance that two letters agree, if they are drawn by a crossing's two messages."""
    width = state.run[0].width
    across = tail(state.messages, cell.arc * width)
    down = tail(state.messages, cell.other_arc * width)
    return _sum_of_products(across, down, width)


@inlined
def uncertainty(state: State, cell: Record) -> float:
    """Estimate -log(p), where p is the probability of a crossing's likeliest letter.

    A logarithm would call the C library, and 4 * (y ** 0.25 - 1) is close enough to log(y).
    """
    width = state.run[0].width
    across = tail(state.messages, cell.arc * width)
    down = tail(state.messages, cell.other_arc * width)
    return 4 * (square_root(square_root(_total_over_most(across, down, width))) - 1)


@inlined
def weigh_words(state: State, slot: Record) -> NDArray[np.uint32]:
    """List a slot's words, and put the belief in each of them in `state.beliefs`."""
    cells = _note_undecided(state, slot)
    words = words_of(state, slot)
    for i in range(slot.words):
        state.beliefs[i] = _belief(state, slot, words[i], cells)
    state.run[0].work += slot.words * cells
    return words


@inlined
def _note_undecided(state: State, slot: Record) -> int:
    """Note a slot's undecided crossings in the scratch space, and return their number.

    For each, that is its arc, its column in `letters` and its row in `messages`.
    """
    cells = 0
    for index in range(slot.first_arc, slot.end_arc):
        arc = state.arcs[index]
        crossed = arc.cell != NONE and state.cells[arc.cell].other_arc != NONE
        if crossed and without_lowest(state.allowed[index]):
            state.open_arcs[cells] = index
            state.open_columns[cells] = arc.column
            state.open_rows[cells] = index * state.run[0].width
            cells += 1
    return cells


@inlined
def _belief(state: State, slot: Record, word: int, cells: int) -> float:
    letters = tail(state.letters, LANES * word)
    messages = tail(state.messages, 0)
    columns, rows = tail(state.open_columns, 0), tail(state.open_rows, 0)
    belief = np.float64(1 if slot.wild else tail(state.weights, slot.shelf)[word])
    for i in range(cells):
        belief *= messages[rows[i] + letters[columns[i]]]
    return belief


@inlined
def _sum_words(state: State, slot: Record, cells: int) -> float:
    """Sum the beliefs in a slot's words into `state.sums`, by cell and letter. Return their total.

    The best words weigh most, so each of them is counted. Further down, one word stands for two,
    then for four, and so on.
    """
    run = state.run[0]
    sums = tail(state.sums, 0)
    columns = tail(state.open_columns, 0)
    for i in range(cells * LETTERS):
        sums[i] = 0
    words = words_of(state, slot)
    total = 0.0
    start = 0
    stride = 1
    while (cells or run.mode == Mode.ESTIMATE) and start < slot.words:
        end = start + run.sample * stride
        if end > slot.words:
            end = slot.words
        for at in range(start, end, stride):
            belief = stride * _belief(state, slot, words[at], cells)
            total += belief
            letters = tail(state.letters, LANES * words[at])
            for i in range(cells):
                sums[i * LETTERS + letters[columns[i]]] += belief
        run.work += (end - start) // stride * (4 + 2 * cells)
        start = end
        stride *= 2
    return total


@inlined
def _send(state: State, index: int, sums: NDArray[np.float64]) -> None:
    """Send an arc's sums to the crossing slot. The old message is saved, once for each node."""
    run = state.run[0]
    width = run.width
    cell = state.cells[state.arcs[index].cell]
    other = cell.arc + cell.other_arc - index
    message = tail(state.messages, other * width)
    if state.arcs[other].saved_at != run.decisions:
        state.arcs[other].saved_at = run.decisions
        state.old_arcs[run.saved_messages] = other
        _copy(message, tail(state.old_messages, run.saved_messages * width), width)
        run.saved_messages += 1
    heard = tail(state.messages, index * width)
    change = _renew(message, sums, heard, state.allowed[index], width)
    state.residuals[state.arcs[other].slot] += change
    run.work += 4 * width


@vectorised
def _renew(
    message: NDArray[np.float32],
    sums: NDArray[np.float64],
    heard: NDArray[np.float32],
    allowed: int,
    width: int,
) -> float:
    """Make `message` the sums without what the slot has `heard`. Return its relative change."""
    total = size = 1e-300  # Not 0, since these are divided by.
    change = 0.0
    for letter in range(width):
        sums[letter] /= max(heard[letter], LEAST_BELIEF)
        total += sums[letter]
    for letter in range(width):
        # The factor is 0 for a letter that the cell has lost. An `if` would not be vectorised.
        new = max(sums[letter] / total, LEAST_BELIEF) * (allowed >> letter & 1)
        change += abs(new - message[letter]) * heard[letter]
        size += new * heard[letter]
        message[letter] = new
    return min(change / size, 1e3)


@vectorised
def _total_over_most(across: NDArray[np.float32], down: NDArray[np.float32], width: int) -> float:
    """Divide the belief in all of a crossing's letters by the belief in its likeliest one."""
    total = most = np.float32(1e-30)
    for letter in range(width):
        total += across[letter] * down[letter]
        most = max(most, across[letter] * down[letter])
    return float(total / most)


@vectorised
def _sum_of_products(across: NDArray[np.float32], down: NDArray[np.float32], width: int) -> float:
    total = np.float32(1e-30)
    for letter in range(width):
        total += across[letter] * down[letter]
    return float(total)


@vectorised
def _copy(source: NDArray[np.float32], target: NDArray[np.float32], width: int) -> None:
    for letter in range(width):
        target[letter] = source[letter]
