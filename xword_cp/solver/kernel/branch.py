"""What to try next: where a required word goes, or else a cell, and which of its letters."""

import math

from xword_cp.solver.kernel.primitives import bit, count_bits, inlined, lowest, tail, without_lowest
from xword_cp.solver.kernel.propagate import list_words
from xword_cp.solver.kernel.state import LETTERS, NONE, Record, State, Strategy

# A sweep compares this many open cells. More would scatter its decisions over the grid.
WINDOW = 15
# Chance may multiply a letter's promise by up to 1 + JITTER, so that restarts differ.
JITTER = 0.5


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
    if state.claims[64 * required.shelf + required.word]:
        return NONE
    chosen, able = NONE, 0
    for number in range(len(state.slots)):
        slot = state.slots[number]
        for i in range(slot.start, slot.start + slot.length * (slot.shelf == required.shelf)):
            if state.numbers[i] == required.word >> 6 and state.blocks[i] & bit(required.word & 63):
                able += 1
                if _random(state.run[0]) * able < 1:
                    chosen = number
        state.run[0].work += slot.length
    return chosen


@inlined
def _has_claimed(slot: Record, required: Record) -> bool:
    return bool(slot.shelf == required.shelf and slot.word == required.word)


@inlined
def choose_cell(state: State) -> int:
    """The cell to decide next, or NONE if every cell is decided."""
    cell = NONE
    if state.run[0].strategy == Strategy.DIVE:
        cell = _most_troubled_cell(state)
    return _cheapest_cell(state) if cell == NONE else cell


@inlined
def choose_letter(state: State, number: int, letters: int) -> int:
    """Of `letters`, the one that leaves a cell's slots the most words, and the best."""
    run, cell = state.run[0], state.cells[number]
    if run.counting or not without_lowest(letters):
        return lowest(letters)
    if cell.former & letters:  # Phase saving: a restart keeps the corners that were filled.
        return lowest(cell.former)
    promise = tail(state.tallies, LETTERS)
    for letter in range(run.alphabet):
        promise[letter] = 1 + JITTER * _random(run)
    for index in (cell.arc, cell.other_arc):
        if index != NONE:
            _tally_appeal(state, state.arcs[index])
            for letter in range(run.alphabet):
                promise[letter] *= state.tallies[letter]
    best = lowest(letters)
    while letters:
        if promise[lowest(letters)] > promise[best]:
            best = lowest(letters)
        letters = without_lowest(letters)
    return best


@inlined
def _most_troubled_cell(state: State) -> int:
    """dom/wdeg (Boussemart and others, 2004): the slot with the fewest words per past dead end."""
    best, least = NONE, math.inf
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if slot.words == 1:
            continue
        weight, chosen, fewest = 0, NONE, LETTERS + 1
        for index in range(slot.first_arc, slot.end_arc):
            cell = state.cells[state.arcs[index].cell]
            if not without_lowest(cell.letters):
                continue
            if cell.other_arc != NONE:
                weight += 1 + state.arcs[cell.arc].dead_ends + state.arcs[cell.other_arc].dead_ends
                if count_bits(cell.letters) < fewest:
                    chosen, fewest = state.arcs[index].cell, count_bits(cell.letters)
            elif chosen == NONE and not state.run[0].fills:
                # Settling such a slot early shows a repeated word early. Later, cubes gain more
                # from leaving it open.
                chosen = state.arcs[index].cell
        weight = max(weight, 1) + slot.repeats
        if chosen != NONE and slot.words / weight < least:
            best, least = chosen, slot.words / weight
    state.run[0].work += len(state.arcs)
    return best


@inlined
def _cheapest_cell(state: State) -> int:
    """Orca's rule: among the longest open crossings, the one where the fewest word pairs meet."""
    best, least, compared = NONE, math.inf, 0
    for number in range(len(state.cells)):
        cell = state.cells[number]
        if not without_lowest(cell.letters):
            continue
        if cell.other_arc == NONE:  # The unchecked cells come last.
            return _loosest_cell(state, number) if best == NONE else best
        pairs, letters = 0, cell.letters
        while letters and pairs < least:
            across = _count_having(state, state.arcs[cell.arc], lowest(letters))
            pairs += across * _count_having(state, state.arcs[cell.other_arc], lowest(letters))
            letters = without_lowest(letters)
        if pairs < least:
            best, least = number, pairs
        compared += 1
        if compared == WINDOW:
            break
    return best


@inlined
def _loosest_cell(state: State, first: int) -> int:
    """Split the largest domain: even domains give a cube the most fills for its rows."""
    best, most = NONE, 0
    for number in range(first, len(state.cells)):
        cell = state.cells[number]
        words = state.slots[state.arcs[cell.arc].slot].words
        if words > most and without_lowest(cell.letters):
            best, most = number, words
    return best


@inlined
def _count_having(state: State, arc: Record, letter: int) -> int:
    slot = state.slots[arc.slot]
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    having = tail(state.having, arc.having + letter * arc.stride)
    words = 0
    for i in range(slot.length):
        words += count_bits(blocks[i] & having[numbers[i]])
    state.run[0].work += slot.length
    return words


@inlined
def _tally_appeal(state: State, arc: Record) -> None:
    """Sum the appeal of a slot's words in `state.tallies`, by their letter in one cell."""
    slot, tallies = state.slots[arc.slot], tail(state.tallies, 0)
    column, appeal = tail(state.letters, arc.column), tail(state.appeal, 64 * slot.shelf)
    for letter in range(state.run[0].alphabet):
        tallies[letter] = 0
    list_words(state, slot)
    for i in range(slot.words):
        tallies[column[state.listed[i]]] += appeal[state.listed[i]]


@inlined
def _random(run: Record) -> float:
    """The next number below 1 from the MINSTD generator, whose products fit in 64 bits."""
    run.random = run.random * 48271 % 2147483647
    return float(run.random / 2147483647)
