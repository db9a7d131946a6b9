"""What to try next: where a required word goes, or else a cell, and which of its letters."""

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
    """The number of a required word that no slot has claimed, or NONE."""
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
    """A slot that can still take a required word, by chance; NONE if there is none."""
    if state.claims[required.shelf + required.word]:
        return NONE
    chosen, able = NONE, 0
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if _is_for(slot, required) and has_word(state, slot, required.word):
            able += 1
            if state.run[0].mode == Mode.RETRACE and number == required.holder:
                return number
            if draw(state.run[0]) * able < 1:
                chosen = number
    return chosen


@inlined
def _has_claimed(slot: Record, required: Record) -> bool:
    return bool(_is_for(slot, required) and slot.word == required.word)


@inlined
def _is_for(slot: Record, required: Record) -> bool:
    return bool(slot.shelf == required.shelf and not slot.wild)


@inlined
def choose_cell(state: State) -> int:
    """The cell to decide next, or NONE if every cell is decided."""
    cell = NONE
    if state.run[0].strategy != Strategy.SWEEP:
        cell = _cell_by_dead_ends(state)
    return _cheapest_cell(state) if cell == NONE else cell


@inlined
def share_out(state: State, number: int, share: float) -> None:
    """Divide the next frame's share among a cell's letters, by the pairs of words that meet."""
    cell, shares = state.cells[number], tail(state.shares, state.run[0].depth * LETTERS)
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
    """Give each letter of the next frame's cell a promise: the appeal of the words it leaves."""
    run, cell = state.run[0], state.cells[number]
    promise = tail(state.priorities, run.depth * LETTERS)
    for letter in range(run.width):
        promise[letter] = random_factor(run) if run.jitter else 1
    run.random_decisions -= run.random_decisions > 0
    for index in (cell.arc, cell.other_arc):
        if run.strategy == Strategy.BELIEF and cell.other_arc != NONE:
            for letter in range(run.width):
                promise[letter] *= state.messages[index * run.width + letter]
        elif index != NONE:
            tally_appeal(state, index)
            for letter in range(run.width):
                promise[letter] *= state.sums[letter]


@inlined
def choose_letter(state: State, frame: Record) -> int:
    """The most promising letter that the top frame has not tried."""
    run, letters = state.run[0], frame.untried
    former = state.arcs[state.cells[frame.cell].arc].preferred
    if run.mode == Mode.COUNT:
        return lowest(letters)
    if former & letters:  # Phase saving: a restart keeps the corners that were filled.
        return lowest(former & letters)
    best, promise = lowest(letters), tail(state.priorities, (run.depth - 1) * LETTERS)
    while letters:
        if promise[lowest(letters)] > promise[best]:
            best = lowest(letters)
        letters = without_lowest(letters)
    return best


@inlined
def _cell_by_dead_ends(state: State) -> int:
    """dom/wdeg (Boussemart and others, 2004): the slot with the fewest words per past dead end."""
    best, least = NONE, math.inf
    for number in range(len(state.slots)):
        slot = state.slots[number]
        heaviest = slot.end_arc - slot.first_arc + slot.crossing_dead_ends + slot.claim_dead_ends
        if slot.words <= 1 or slot.words >= least * heaviest:
            continue
        weight, chosen, fewest = 0, NONE, LETTERS + 1
        for index in range(slot.first_arc, slot.end_arc):
            letters = state.allowed[index]
            if not without_lowest(letters) or state.arcs[index].cell == NONE:
                continue
            cell = state.cells[state.arcs[index].cell]
            if cell.other_arc != NONE:
                weight += 1 + state.arcs[cell.arc].dead_ends + state.arcs[cell.other_arc].dead_ends
                if count_bits(letters) < fewest:
                    chosen, fewest = state.arcs[index].cell, count_bits(letters)
            elif chosen == NONE and state.run[0].dead_ends_left != NONE:
                # Settling such a slot early shows a repeated word early. After a fill, cubes
                # gain more from leaving it open.
                chosen = state.arcs[index].cell
        weight = max(weight, 1) + slot.claim_dead_ends
        if chosen != NONE and slot.words / weight < least:
            best, least = chosen, slot.words / weight
    state.run[0].work += 4 * len(state.slots)
    return best


@inlined
def _cheapest_cell(state: State) -> int:
    """Among the longest open crossings, the one whose letters leave the least to search."""
    best, least, compared = NONE, math.inf, 0
    for number in range(len(state.cells)):
        cell = state.cells[number]
        if not without_lowest(state.allowed[cell.arc]):
            continue
        if cell.other_arc == NONE:  # The unchecked cells come last.
            return _loosest_cell(state, number) if best == NONE else best
        cost = _cost(state, cell)
        if cost < least:
            best, least = number, cost
        compared += 1
        if compared == WINDOW:
            break
    return best


@inlined
def _cost(state: State, cell: Record) -> float:
    """Orca sums the pairs of words that meet in each letter. But a search grows more slowly.

    So this sums their roots, and discounts a cell that splits large domains. The powers, 1/2 and
    3/8, were found by trial, and take square roots alone, which every machine rounds alike.
    """
    across, down = tail(state.tallies, 0), tail(state.tallies, LETTERS)
    tally_letters(state, cell.arc, across)
    tally_letters(state, cell.other_arc, down)
    total, letters = 0.0, state.allowed[cell.arc]
    while letters:
        total += square_root(across[lowest(letters)] * down[lowest(letters)])
        letters = without_lowest(letters)
    pairs = state.slots[state.arcs[cell.arc].slot].words
    pairs *= state.slots[state.arcs[cell.other_arc].slot].words
    fourth_root = square_root(square_root(pairs))
    return total / (fourth_root * square_root(fourth_root))


@inlined
def _loosest_cell(state: State, first: int) -> int:
    """Split the largest domain: even domains give a cube the most fills for its rows.

    A count splits the smallest, since the words of the last slot cost it next to nothing.
    """
    best, most, sign = NONE, -math.inf, -1 if state.run[0].mode == Mode.COUNT else 1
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
