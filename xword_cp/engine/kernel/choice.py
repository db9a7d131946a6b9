"""What a dive for a good fill tries next: the likeliest word of the surest slot."""

import math

from xword_cp.engine.kernel.beliefs import uncertainty, weigh_words
from xword_cp.engine.kernel.chance import JITTER, draw, random_factor
from xword_cp.engine.kernel.jit.primitives import inlined, without_lowest
from xword_cp.engine.kernel.state import NONE, Record, State

# Chance may multiply a slot's cost by up to 1 + SLOT_JITTER, so that restarts begin elsewhere.
SLOT_JITTER = 0.3
# No open crossing counts as quite sure, or the number of crossings would have no say.
LEAST_UNCERTAINTY = 0.02
# As in dom/wdeg, each past dead end makes a slot this much more urgent.
DEAD_END_WEIGHT = 0.3
# The cost of a slot whose open cells are all unchecked. It constrains nothing, so it comes last.
UNCROSSED_COST = 1e9


@inlined
def surest_slot(state: State) -> int:
    """Find the slot with many open crossings and little uncertainty about them.

    Return NONE if every slot is down to one word.
    """
    run = state.run[0]
    best, least_cost = NONE, math.inf
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if slot.words <= 1:
            continue
        total = 0.0
        crossings = 0
        cost = math.inf
        for index in range(slot.first_arc, slot.end_arc):
            if state.arcs[index].cell != NONE and without_lowest(state.allowed[index]):
                cost = UNCROSSED_COST
                cell = state.cells[state.arcs[index].cell]
                if cell.other_arc != NONE:
                    total = total + uncertainty(state, cell) + LEAST_UNCERTAINTY
                    crossings += 1
        if crossings:
            cost = total / crossings**2 * (1 + SLOT_JITTER * draw(run))
            cost /= 1 + DEAD_END_WEIGHT * (slot.crossing_dead_ends + slot.claim_dead_ends)
        run.work += 16 * crossings
        if cost < least_cost:
            best, least_cost = number, cost
    return best


@inlined
def likeliest_word(state: State, slot: Record) -> int:
    """Find the slot's unclaimed word with the highest belief, after a random factor."""
    run = state.run[0]
    words = weigh_words(state, slot)
    best: int = words[0]
    most = 0.0
    for i in range(slot.words):
        # No factor is drawn for a word that could not win even with the largest.
        if state.beliefs[i] * (1 + JITTER) > most or run.random_decisions:
            claimed = not slot.exempt and state.claims[slot.shelf + words[i]]
            belief = 0 if claimed else state.beliefs[i] * random_factor(run)
            if belief > most:
                best, most = words[i], belief
    if run.random_decisions:
        run.random_decisions -= 1
    return best
