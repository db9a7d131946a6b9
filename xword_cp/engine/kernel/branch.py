"""What to try next: where a required word goes, or else a cell, and which of its letters.

`without_lowest(letters)` is not empty just if a cell has several letters left, and so is undecided.
"""

import math

from xword_cp.engine.kernel.chance import draw, random_factor
from xword_cp.engine.kernel.domains import has_word, tally_appeal, tally_letters
from xword_cp.engine.kernel.jit.primitives import (
    count_bits,
    inlined,
    lowest,
    square_root,
    tail,
    without_lowest,
)
from xword_cp.engine.kernel.modes import Mode, Strategy
from xword_cp.engine.kernel.state import LETTERS, NONE, WINDOW, Record, State


@inlined
def unplaced_word(state: State) -> int:
    """Find the number of a required word that no slot has claimed, or NONE."""
    for number in range(len(state.required)):
        required = state.required[number]
        if not _has_claimed(state.slots[required.holder], required):
            for other in range(len(state.slots)):
                if _has_claimed(state.slots[other], required):
                    required.holder = other
            if not _has_claimed(state.slots[required.holder], required):
                return number
    return NONE


@inlined
def choose_holder(state: State, required: Record) -> int:
    """Draw one of the slots that can still take a required word. Return NONE if there is none."""
    if state.claims[required.shelf + required.word]:
        return NONE
    chosen = NONE
    able = 0
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if _has_length_of(slot, required) and has_word(state, slot, required.word):
            able += 1
            if state.run[0].mode == Mode.RETRACE and number == required.holder:
                return number
            if draw(state.run[0]) * able < 1:  # This gives every able slot the same odds.
                chosen = number
    return chosen


@inlined
def _has_claimed(slot: Record, required: Record) -> bool:
    return bool(_has_length_of(slot, required) and slot.word == required.word)


@inlined
def _has_length_of(slot: Record, required: Record) -> bool:
    """Whether a slot takes words of a required word's length. A wild slot takes no word at all."""
    return bool(slot.shelf == required.shelf and not slot.wild)


@inlined
def choose_cell(state: State) -> int:
    """Find the cell to decide next, or NONE if every cell is decided."""
    cell = NONE
    if state.run[0].strategy != Strategy.SWEEP:
        cell = _cell_by_dead_ends(state)
    return _cheapest_cell(state) if cell == NONE else cell


@inlined
def share_out(state: State, number: int, share: float) -> None:
    """Divide the next frame's share among a cell's letters, by the pairs of words that meet."""
    cell = state.cells[number]
    shares = tail(state.shares, state.run[0].depth * LETTERS)
    across, down = tail(state.tallies, 0), tail(state.tallies, LETTERS)
    tally_letters(state, cell.arc, across)
    tally_letters(state, max(cell.arc, cell.other_arc), down)
    pairs = 0
    for letter in range(state.run[0].width):
        pairs += across[letter] * down[letter]
    for letter in range(state.run[0].width):
        shares[letter] = across[letter] * down[letter] * (share / pairs)


@inlined
def weigh_letters(state: State, number: int) -> None:
    """Give each letter of the next frame's cell a priority.

    With beliefs, that is the product of the cell's two messages. Otherwise it is the product, over
    the cell's slots, of the appeal of the words that the letter would leave.
    """
    run = state.run[0]
    cell = state.cells[number]
    priorities = tail(state.priorities, run.depth * LETTERS)
    for letter in range(run.width):
        priorities[letter] = random_factor(run) if run.jitter else 1
    if run.random_decisions:
        run.random_decisions -= 1
    for index in (cell.arc, cell.other_arc):
        if run.strategy == Strategy.BELIEF and cell.other_arc != NONE:
            for letter in range(run.width):
                priorities[letter] *= state.messages[index * run.width + letter]
        elif index != NONE:
            tally_appeal(state, index)
            for letter in range(run.width):
                priorities[letter] *= state.sums[letter]


@inlined
def choose_letter(state: State, frame: Record) -> int:
    """Find the top frame's next letter: the preferred one, or else that of highest priority."""
    run = state.run[0]
    letters = frame.untried
    if run.mode == Mode.COUNT:  # A count tries every letter, so their order does not matter.
        return lowest(letters)
    preferred = letters & state.arcs[state.cells[frame.cell].arc].preferred
    if preferred:  # This is phase saving: a restart keeps the corners that were filled.
        return lowest(preferred)
    best = lowest(letters)
    priorities = tail(state.priorities, (run.depth - 1) * LETTERS)
    while letters:
        if priorities[lowest(letters)] > priorities[best]:
            best = lowest(letters)
        letters = without_lowest(letters)
    return best


@inlined
def _cell_by_dead_ends(state: State) -> int:
    """Find a dive's next cell by dom/wdeg (Boussemart and others, 2004), or NONE.

    A slot's *weight* counts its undecided crossings and their past dead ends. The slot with the
    fewest words for its weight is chosen, and in it the crossing with the fewest letters.
    """
    best, least_ratio = NONE, math.inf
    for number in range(len(state.slots)):
        slot = state.slots[number]
        # Most slots could not win even with the most weight that they may have.
        most_weight = slot.end_arc - slot.first_arc + slot.crossing_dead_ends + slot.claim_dead_ends
        if slot.words <= 1 or slot.words >= least_ratio * most_weight:
            continue
        weight = 0
        chosen, fewest_letters = NONE, LETTERS + 1
        for index in range(slot.first_arc, slot.end_arc):
            letters = state.allowed[index]
            if not without_lowest(letters) or state.arcs[index].cell == NONE:
                continue
            cell = state.cells[state.arcs[index].cell]
            if cell.other_arc != NONE:
                weight += 1 + state.arcs[cell.arc].dead_ends + state.arcs[cell.other_arc].dead_ends
                if count_bits(letters) < fewest_letters:
                    chosen, fewest_letters = state.arcs[index].cell, count_bits(letters)
            elif chosen == NONE and state.run[0].dead_ends_left != NONE:
                # Until the first fill an unchecked cell may be chosen too, since settling its slot
                # shows a repeated word early. After that, cubes gain more from leaving it open.
                chosen = state.arcs[index].cell
        weight = max(weight, 1) + slot.claim_dead_ends
        if chosen != NONE and slot.words / weight < least_ratio:
            best, least_ratio = chosen, slot.words / weight
    state.run[0].work += 4 * len(state.slots)
    return best


@inlined
def _cheapest_cell(state: State) -> int:
    """Among the longest undecided crossings, find the one that leaves the least to search."""
    best, least_cost = NONE, math.inf
    compared = 0
    for number in range(len(state.cells)):
        cell = state.cells[number]
        if not without_lowest(state.allowed[cell.arc]):
            continue
        if cell.other_arc == NONE:  # The unchecked cells come last.
            return _unchecked_cell(state, number) if best == NONE else best
        cost = _cost(state, cell)
        if cost < least_cost:
            best, least_cost = number, cost
        compared += 1
        if compared == WINDOW:
            break
    return best


@inlined
def _cost(state: State, cell: Record) -> float:
    """Estimate the search that deciding a crossing would leave.

    Orca sums, over the letters, the pairs of words that meet in each. But a search grows more
    slowly than those pairs, so this sums their square roots. It then divides by a power of all the
    pairs, which favours a cell that splits large domains. The powers, 1/2 and 3/8, were found by
    trial. They take square roots alone, which every machine rounds alike.
    """
    across, down = tail(state.tallies, 0), tail(state.tallies, LETTERS)
    tally_letters(state, cell.arc, across)
    tally_letters(state, cell.other_arc, down)
    total = 0.0
    letters = state.allowed[cell.arc]
    while letters:
        total += square_root(across[lowest(letters)] * down[lowest(letters)])
        letters = without_lowest(letters)
    pairs = state.slots[state.arcs[cell.arc].slot].words
    pairs *= state.slots[state.arcs[cell.other_arc].slot].words
    fourth_root = square_root(square_root(pairs))
    return total / (fourth_root * square_root(fourth_root))


@inlined
def _unchecked_cell(state: State, first: int) -> int:
    """Choose among the unchecked cells, which start at `first`, once all crossings are decided.

    The largest domain is split, since even domains give a cube the most fills for its rows. A count
    splits the smallest instead, since the words of the last slot cost it next to nothing.
    """
    best, most = NONE, -math.inf
    sign = -1 if state.run[0].mode == Mode.COUNT else 1
    for number in range(first, len(state.cells)):
        cell = state.cells[number]
        words = sign * state.slots[state.arcs[cell.arc].slot].words
        if words > most and without_lowest(state.allowed[cell.arc]):
            best, most = number, words
    return best


@inlined
def last_open_list(state: State, number: int) -> int:
    """Return a cell's slot if each of its unclaimed words completes a fill, and NONE otherwise.

    A count then adds those words up without trying them. The slot must be a list, and all others
    settled. Required words are placed by now, and claims cover the keys.
    """
    cell = state.cells[number]
    last: int = state.arcs[cell.arc].slot
    if cell.other_arc != NONE or state.slots[last].blocks:
        return NONE
    for other in range(len(state.slots)):
        if other != last and state.slots[other].words > 1:
            return NONE
    for fill in range(len(state.alike)):
        # The word that an earlier fill has here would be one agreement too many.
        if state.alike[fill] == 0 and state.earlier[fill * len(state.slots) + last] != NONE:
            return NONE
    return last
