"""Loopy belief propagation: which letters the good fills are likely to have.

A word has a weight, which grows with its score. Each slot sends each crossing slot a *message*: for
each letter, the sum over its words with that letter there, of the word's weight times the messages
at its other cells. Messages only steer the search, so they may be stale or sampled.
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
from xword_cp.engine.kernel.state import LANES, LETTERS, NONE, Record, State

# A slot whose words or messages have moved less than this is not revised.
SETTLED = 0.3
# No letter that a cell still allows is believed less.
LEAST = 1e-9


@inlined
def revise_beliefs(state: State) -> None:
    """Renew the messages of the slot that needs it most, if any does."""
    run, moved = state.run[0], tail(state.residuals, 0)
    number, most = NONE, 0.0
    for other in range(len(state.slots)):
        if moved[other] > SETTLED and state.slots[other].words > 1:
            need = moved[other] / square_root(state.slots[other].words)
            if need > most:
                number, most = other, need
    run.work += len(state.slots)
    run.belief_updates = 0 if number == NONE else run.belief_updates - 1
    if number != NONE:
        moved[number] = 0
        cells = _undecided(state, state.slots[number])
        _sum_words(state, state.slots[number], cells)
        for i in range(cells):
            _send(state, state.open_arcs[i], tail(state.sums, i * LETTERS))


@inlined
def forget_beliefs(state: State, frame: Record) -> None:
    """Put the messages back as they were before a decision."""
    run = state.run[0]
    for i in range(run.saved_messages - 1, frame.saved_messages - 1, -1):
        saved, index = tail(state.old_messages, i * run.width), state.old_arcs[i]
        _copy(saved, tail(state.messages, index * run.width), run.width)
    run.saved_messages = frame.saved_messages
    for number in range(len(state.slots)):
        state.residuals[number] = 0


@inlined
def doubt(state: State, cell: Record) -> float:
    """About the logarithm of one over the belief in a crossing's likeliest letter."""
    width = state.run[0].width
    across, down = (
        tail(state.messages, cell.arc * width),
        tail(state.messages, cell.other_arc * width),
    )
    return 4 * (square_root(square_root(_total_over_most(across, down, width))) - 1)


@inlined
def weigh_words(state: State, slot: Record) -> NDArray[np.uint32]:
    """A slot's words, with the belief in each in `state.beliefs`."""
    cells, words = _undecided(state, slot), words_of(state, slot)
    for i in range(slot.words):
        state.beliefs[i] = _belief(state, slot, words[i], cells)
    state.run[0].work += slot.words * cells
    return words


@inlined
def _undecided(state: State, slot: Record) -> int:
    """Note a slot's crossed cells that have several letters left, and return their number."""
    cells = 0
    for index in range(slot.first_arc, slot.end_arc):
        arc = state.arcs[index]
        crossed = arc.cell != NONE and state.cells[arc.cell].other_arc != NONE
        if crossed and without_lowest(state.allowed[index]):
            state.open_arcs[cells], state.open_columns[cells] = index, arc.column
            state.open_rows[cells] = index * state.run[0].width
            cells += 1
    return cells


@inlined
def _belief(state: State, slot: Record, word: int, cells: int) -> float:
    letters, messages = tail(state.letters, LANES * word), tail(state.messages, 0)
    columns, rows = tail(state.open_columns, 0), tail(state.open_rows, 0)
    belief = np.float64(1 if slot.wild else tail(state.weights, slot.shelf)[word])
    for i in range(cells):
        belief *= messages[rows[i] + letters[columns[i]]]
    return belief


@inlined
def _sum_words(state: State, slot: Record, cells: int) -> None:
    """Sum the beliefs by cell and letter. Of ever worse words, ever fewer stand for the others."""
    run, sums, columns = state.run[0], tail(state.sums, 0), tail(state.open_columns, 0)
    for i in range(cells * LETTERS):
        sums[i] = 0
    words, start, stride = words_of(state, slot), 0, 1
    while cells and start < slot.words:
        end = min(slot.words, start + run.sample * stride)
        for at in range(start, end, stride):
            belief = stride * _belief(state, slot, words[at], cells)
            letters = tail(state.letters, LANES * words[at])
            for i in range(cells):
                sums[i * LETTERS + letters[columns[i]]] += belief
        run.work += (end - start) // stride * (4 + 2 * cells)
        start, stride = end, 2 * stride


@inlined
def _send(state: State, index: int, sums: NDArray[np.float64]) -> None:
    run, cell = state.run[0], state.cells[state.arcs[index].cell]
    other, width = cell.arc + cell.other_arc - index, run.width
    message = tail(state.messages, other * width)
    if state.arcs[other].saved_at != run.decisions:
        state.arcs[other].saved_at, state.old_arcs[run.saved_messages] = run.decisions, other
        _copy(message, tail(state.old_messages, run.saved_messages * width), width)
        run.saved_messages += 1
    heard = tail(state.messages, index * width)
    state.residuals[state.arcs[other].slot] += _renew(
        message, sums, heard, state.allowed[index], width
    )
    run.work += 4 * width


@vectorised
def _renew(
    message: NDArray[np.float32],
    sums: NDArray[np.float64],
    heard: NDArray[np.float32],
    allowed: int,
    width: int,
) -> float:
    """Make `message` the sums without what the slot has `heard`. Return how far that moves it."""
    total, moved, size = 1e-300, 0.0, 1e-300
    for letter in range(width):
        sums[letter] /= max(heard[letter], LEAST)
        total += sums[letter]
    for letter in range(width):
        new = max(sums[letter] / total, LEAST) * (allowed >> letter & 1)
        moved += abs(new - message[letter]) * heard[letter]
        size += new * heard[letter]
        message[letter] = new
    return min(moved / size, 1e3)


@vectorised
def _total_over_most(across: NDArray[np.float32], down: NDArray[np.float32], width: int) -> float:
    total = most = np.float32(1e-30)
    for letter in range(width):
        total += across[letter] * down[letter]
        most = max(most, across[letter] * down[letter])
    return float(total / most)


@vectorised
def _copy(source: NDArray[np.float32], target: NDArray[np.float32], width: int) -> None:
    for letter in range(width):
        target[letter] = source[letter]
