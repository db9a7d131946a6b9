"""What a beam asks of each node: how many fills it has left, and which slot to fill next.

The number is Bethe's estimate. It has a factor for each slot, which is the sum of the beliefs in
the slot's words, and a factor for each undecided crossing, which is the chance that its two slots
agree. `beliefs` works out a slot's factor whenever the slot sends its messages. That of a settled
slot is just its word's weight.
"""

import math

from xword_cp.engine.kernel.beliefs import agreement, uncertainty, weigh_words
from xword_cp.engine.kernel.choice import LEAST_UNCERTAINTY, UNCROSSED_COST
from xword_cp.engine.kernel.jit.primitives import inlined, square_root, tail, without_lowest
from xword_cp.engine.kernel.state import NONE, State

# The fingerprint is a polynomial in this number, modulo this prime. Its products fit in 64 bits.
_BASE = 48271
_PRIME = 140_737_488_355_213


@inlined
def assess(state: State) -> None:
    """Write a node's estimate, its fingerprint and its next slot, with the beliefs in that one."""
    run = state.run[0]
    state.estimate[0] = _eighth_root_of_fills(state)
    run.fingerprint = _fingerprint(state)
    run.next_slot = _next_slot(state)
    if run.next_slot != NONE:
        slot = state.slots[run.next_slot]
        words = weigh_words(state, slot)
        for i in range(slot.words):
            state.listed[i] = words[i]
        run.listed = slot.words
    run.work += run.width * len(state.cells)


@inlined
def _eighth_root_of_fills(state: State) -> float:
    """Give a root, since the estimate could overflow, and a logarithm needs the C library."""
    factors = tail(state.factors, state.run[0].depth * len(state.slots))
    total = 1.0
    for number in range(len(state.slots)):
        slot = state.slots[number]
        fills = factors[number]
        if slot.words <= 1:
            has_weight = slot.word != NONE and not slot.wild
            fills = state.weights[slot.shelf + slot.word] if has_weight else 1.0
        for index in range(slot.first_arc, slot.end_arc):
            if slot.words > 1 and _is_undecided_crossing(state, index):
                # The crossing's other slot brings the other half.
                fills *= square_root(agreement(state, state.cells[state.arcs[index].cell]))
        total *= square_root(square_root(square_root(fills)))
    return total


@inlined
def _fingerprint(state: State) -> int:
    """Hash the letters that are left to the unsettled slots, which is all that their future is."""
    total = 0
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if slot.words > 1:
            for index in range(slot.first_arc, slot.end_arc):
                total = (total * _BASE + state.allowed[index] % _PRIME + index) % _PRIME
    return total


@inlined
def _next_slot(state: State) -> int:
    """Find the unsettled slot whose crossings are surest, for their `favour`; or NONE.

    No chance comes into it, so the nodes of a beam mostly fill the same slots, and can be compared.
    """
    best, least_cost = NONE, math.inf
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if slot.words <= 1:
            continue
        doubt = favour = 0.0
        crossings = 0
        for index in range(slot.first_arc, slot.end_arc):
            if _is_undecided_crossing(state, index):
                cell = state.cells[state.arcs[index].cell]
                favour += state.favour[state.arcs[cell.arc].slot]
                favour += state.favour[state.arcs[cell.other_arc].slot]
                doubt += uncertainty(state, cell) + LEAST_UNCERTAINTY
                crossings += 1
        cost = doubt / crossings / favour if crossings else UNCROSSED_COST
        if cost < least_cost:
            best, least_cost = number, cost
    return best


@inlined
def _is_undecided_crossing(state: State, index: int) -> bool:
    cell = state.arcs[index].cell
    is_crossing = cell != NONE and state.cells[cell].other_arc != NONE
    return bool(is_crossing and without_lowest(state.allowed[index]))
