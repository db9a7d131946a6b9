"""Branch and bound: a fill can have no more points than the best words that its slots have left.

A shelf has its listed words first, from best to worst, and then a grid's own words, which all have
one score. So the best word of a domain is at one of its two ends.
"""

from xword_cp.engine.kernel.domains import copy_domain, make_writable
from xword_cp.engine.kernel.jit.primitives import bit, highest, inlined, lowest, tail
from xword_cp.engine.kernel.propagate import enqueue
from xword_cp.engine.kernel.state import Record, State


@inlined
def tighten(state: State) -> bool:
    """Drop the words that would put the target out of reach. Return False if it is so already."""
    run = state.run[0]
    run.upper_bound = 0
    for number in range(len(state.slots)):
        points = _best_points(state, state.slots[number])
        if points < state.slots[number].least_points:
            return False
        run.upper_bound += points
    run.work += 4 * len(state.slots)
    slack = run.upper_bound - run.target
    if slack < 0:
        return False
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if slot.words > 1 and not slot.wild:
            least = max(slot.least_points, _best_points(state, slot) - slack)
            if state.points[slot.shelf + _last_word(state, slot)] < least:
                _drop_worst(state, number, least)
                enqueue(state, number)
    run.bound_due = run.queued > 0  # Revising those slots may lower the bound again.
    return True


@inlined
def _best_points(state: State, slot: Record) -> int:
    if slot.wild:
        return 0
    points = tail(state.points, slot.shelf)
    best: int = max(points[_first_word(state, slot)], points[_last_word(state, slot)])
    return best


@inlined
def _drop_worst(state: State, number: int, least: int) -> None:
    """Drop a slot's last words while they have fewer points than `least`, which one must reach."""
    slot = state.slots[number]
    points = tail(state.points, slot.shelf)
    copy_domain(state, slot, make_writable(state, number))
    while points[_last_word(state, slot)] < least:
        end = slot.start + slot.blocks - 1
        if not slot.blocks:
            slot.words -= 1
        elif points[64 * state.numbers[end] + lowest(state.blocks[end])] < least:
            slot.blocks -= 1  # Even the first word of the last block is too poor.
        else:
            state.blocks[end] ^= bit(highest(state.blocks[end]))


@inlined
def _first_word(state: State, slot: Record) -> int:
    number: int = state.numbers[slot.start]
    return 64 * number + lowest(state.blocks[slot.start]) if slot.blocks else number


@inlined
def _last_word(state: State, slot: Record) -> int:
    end = slot.start + (slot.blocks or slot.words) - 1
    number: int = state.numbers[end]
    return 64 * number + highest(state.blocks[end]) if slot.blocks else number
