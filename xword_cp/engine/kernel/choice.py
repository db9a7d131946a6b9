"""What a dive for a good fill tries next: the likeliest word of the surest slot."""

import math

from xword_cp.engine.kernel.beliefs import doubt, weigh_words
from xword_cp.engine.kernel.chance import JITTER, draw, random_factor
from xword_cp.engine.kernel.jit.primitives import inlined, without_lowest
from xword_cp.engine.kernel.state import NONE, Record, State

SLOT_JITTER = 0.3
# No open crossing is quite sure.
LEAST_DOUBT = 0.02
# As in dom/wdeg, each past dead end makes a slot this much more urgent.
DEAD_END_WEIGHT = 0.3
# The cost of a slot whose open cells are all unchecked, which comes last.
UNCROSSED = 1e9


@inlined
def surest_slot(state: State) -> int:
    """The slot with the most open crossings and the least doubt about them; NONE if all are set."""
    run, best, least = state.run[0], NONE, math.inf
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if slot.words <= 1:
            continue
        doubts, crossings, cost = 0.0, 0, math.inf
        for index in range(slot.first_arc, slot.end_arc):
            if state.arcs[index].cell != NONE and without_lowest(state.allowed[index]):
                cell, cost = state.cells[state.arcs[index].cell], UNCROSSED
                if cell.other_arc != NONE:
                    doubts, crossings = doubts + doubt(state, cell) + LEAST_DOUBT, crossings + 1
        if crossings:
            cost = doubts / crossings**2 * (1 + SLOT_JITTER * draw(run))
            cost /= 1 + DEAD_END_WEIGHT * (slot.crossing_dead_ends + slot.claim_dead_ends)
        run.work += 16 * crossings
        if cost < least:
            best, least = number, cost
    return best


@inlined
def likeliest_word(state: State, slot: Record) -> int:
    run, words = state.run[0], weigh_words(state, slot)
    best, most = words[0], 0.0
    for i in range(slot.words):
        if state.beliefs[i] * (1 + JITTER) > most or run.random_decisions:
            claimed = not slot.exempt and state.claims[slot.shelf + words[i]]
            belief = 0 if claimed else state.beliefs[i] * random_factor(run)
            if belief > most:
                best, most = words[i], belief
    run.random_decisions -= run.random_decisions > 0
    return int(best)
