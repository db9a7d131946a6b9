"""A slot's domain in its two forms, a sparse bitset and a list: filtering it, and reading it.

A bitset is filtered a cell at a time, as in Compact-Table (Demeulenaere and others, 2016). A list
is filtered a word at a time, with eight of the word's letters side by side.

`slot.blocks or slot.words` is the room that a domain of either form takes on the stack. A filter
writes each word or block to the next free place, and moves on from that place only if it is kept.
That compiles to a loop without a branch, which the processor could not predict.
"""

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.kernel.jit.lanes import count_each, letter_sets, load, nonzero, spread, store
from xword_cp.engine.kernel.jit.primitives import (
    bit,
    count_bits,
    highest,
    inlined,
    lowest,
    shifted,
    tail,
    without_lowest,
)
from xword_cp.engine.kernel.state import LANES, NONE, Record, State


@inlined
def filter_domain(state: State, number: int) -> None:
    """Drop the words that a slot's cells no longer allow and, from a list, the claimed ones."""
    slot = state.slots[number]
    source = make_writable(state, number)
    if slot.blocks:
        _filter_bitset(state, slot, source)
        if not 0 < slot.words <= state.run[0].list_words:
            return
        _make_list(state, slot)
    else:
        for first in range(slot.first_arc, slot.end_arc, LANES):
            _filter_list(state, slot, source, first)
            source = slot.start
        if not slot.words:
            # A list does not tell which cell emptied it, so each that changed takes the blame.
            for index in range(slot.first_arc, slot.end_arc):
                if state.lost[index]:
                    _blame(state, index)
            return
    if not slot.exempt:
        _drop_claimed(state, slot)
        if not slot.words:
            slot.claim_dead_ends += 1


@inlined
def keep_or_drop(state: State, number: int, word: int, keep: bool) -> None:
    """Leave a slot only one word if `keep`, and otherwise all but that word."""
    slot = state.slots[number]
    source = make_writable(state, number)
    kept = 0
    for i in range(source, source + (slot.blocks or slot.words)):
        word_or_block = state.numbers[slot.start + kept] = state.numbers[i]
        if slot.blocks:
            words_bit = bit(word & 63) if word_or_block == word >> 6 else 0
            bits = state.blocks[i] & (words_bit if keep else ~words_bit)
            state.blocks[slot.start + kept] = bits
            if bits:
                kept += 1
        elif (word_or_block == word) == keep:
            kept += 1
    if slot.blocks and kept:
        slot.blocks = kept  # The words are counted when the slot is revised.
    else:
        slot.blocks = 0
        slot.words = kept


@inlined
def words_of(state: State, slot: Record) -> NDArray[np.uint32]:
    """Give a domain as a list. That of a bitset is only valid until the next call."""
    if not slot.blocks:
        return tail(state.numbers, slot.start)
    _list_words(state, slot, tail(state.listed, 0))
    return tail(state.listed, 0)


@inlined
def has_word(state: State, slot: Record, word: int) -> bool:
    state.run[0].work += slot.blocks or slot.words
    for i in range(slot.start, slot.start + (slot.blocks or slot.words)):
        if state.numbers[i] == (word >> 6 if slot.blocks else word):
            return bool(not slot.blocks or state.blocks[i] & bit(word & 63))
    return False


@inlined
def count_unclaimed(state: State, slot: Record) -> int:
    """Count the words of a list that no claim rules out. Some claims may be newer than the list."""
    words = 0
    for i in range(slot.start, slot.start + slot.words):
        if slot.exempt or state.claims[slot.shelf + state.numbers[i]] == 0:
            words += 1
    state.run[0].work += slot.words
    return words


@inlined
def find_letters(state: State, slot: Record, first: int, found: NDArray[np.int64]) -> int:
    """Put in `found` the letters that a slot's words have at the LANES arcs from `first` on.

    Return the set of the lanes whose cell allows a letter that was not found. For a bitset, only
    some words are looked at, so `probe` must still look for those letters.
    """
    numbers = tail(state.numbers, slot.start)
    letters = tail(state.letters, state.arcs[first].column)
    allowed = load(tail(state.allowed, 0), first)
    seen = spread(0)
    if slot.blocks:  # Two words of each block show most of the letters.
        blocks = tail(state.blocks, slot.start)
        for i in range(slot.blocks):
            seen |= letter_sets(letters, LANES * (64 * numbers[i] + lowest(blocks[i])))
            seen |= letter_sets(letters, LANES * (64 * numbers[i] + highest(blocks[i])))
    else:
        for i in range(slot.words):
            seen |= letter_sets(letters, LANES * numbers[i])
    state.run[0].work += 2 * slot.blocks or slot.words
    store(found, 0, seen)
    open_lanes: int = state.arcs[first].open_lanes
    return nonzero(allowed ^ seen) & open_lanes


@inlined
def probe(state: State, slot: Record, index: int, letters: int) -> int:
    """Find out which of `letters` some word of a bitset has at an arc.

    Letters are probed LANES at a time, so the result may have other letters of the words as well.
    """
    run = state.run[0]
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    width = run.width
    found = 0
    while letters:
        group = lowest(letters) & -LANES  # The first of the LANES letters that are probed together.
        supports = tail(state.supports, state.arcs[index].supports + group)
        hits = spread(0)
        for i in range(slot.blocks):
            hits |= load(supports, width * numbers[i]) & spread(blocks[i])
        found |= shifted(nonzero(hits), group)
        letters &= ~shifted(2**LANES - 1, group)
        run.work += slot.blocks
    return found


@inlined
def tally_letters(state: State, index: int, tallies: NDArray[np.int64]) -> None:
    """Count a slot's words by their letter at one arc."""
    run = state.run[0]
    arc = state.arcs[index]
    slot = state.slots[arc.slot]
    width = run.width
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    for group in range(0, width, LANES):  # For a list, this only clears the tallies.
        supports = tail(state.supports, arc.supports + group)
        counts = spread(0)
        for i in range(slot.blocks):
            counts += count_each(load(supports, width * numbers[i]) & spread(blocks[i]))
        store(tallies, group, counts)
    if not slot.blocks:
        letters = tail(state.letters, arc.column)
        for i in range(slot.words):
            tallies[letters[LANES * numbers[i]]] += 1
    run.work += slot.blocks * width // LANES or slot.words


@inlined
def tally_appeal(state: State, index: int) -> None:
    """Sum the appeal of a slot's words in `state.sums`, by their letter at one arc."""
    run = state.run[0]
    arc = state.arcs[index]
    slot = state.slots[arc.slot]
    sums = tail(state.sums, 0)
    letters = tail(state.letters, arc.column)
    appeal = tail(state.appeal, slot.shelf)
    for letter in range(run.width):
        sums[letter] = 0
    words = words_of(state, slot)
    for i in range(slot.words):
        sums[letters[LANES * words[i]]] += appeal[words[i]]
    run.work += slot.words


@inlined
def make_writable(state: State, number: int) -> int:
    """Give a slot room that this decision may change, and return where its domain still is.

    The caller then copies the domain into that room, and mostly filters it on the way.
    """
    run = state.run[0]
    slot = state.slots[number]
    source: int = slot.start
    if source < run.writable_from:
        saved = state.saved_slots[run.saved_slots]
        saved.slot = number
        saved.start, saved.blocks, saved.words = source, slot.blocks, slot.words
        run.saved_slots += 1
        slot.start = run.top
        run.top += slot.blocks or slot.words
    return source


@inlined
def copy_domain(state: State, slot: Record, source: int) -> None:
    if source != slot.start:
        for i in range(slot.blocks or slot.words):
            state.numbers[slot.start + i] = state.numbers[source + i]
            state.blocks[slot.start + i] = state.blocks[source + i]


@inlined
def _filter_bitset(state: State, slot: Record, source: int) -> None:
    for index in range(slot.first_arc, slot.end_arc):
        if state.lost[index]:
            _filter_by_cell(state, slot, source, index)
            source = slot.start
            if not slot.blocks:
                _blame(state, index)
                break
    copy_domain(state, slot, source)  # If no cell has lost a letter, nothing has copied it yet.
    blocks = tail(state.blocks, slot.start)
    words = 0
    for i in range(slot.blocks):
        words += count_bits(blocks[i])
    slot.words = words


@inlined
def _filter_by_cell(state: State, slot: Record, source: int, index: int) -> None:
    """Drop from a bitset the words whose letter one cell has lost.

    The work grows with the letters, so this goes by those that are left or by those that are lost,
    whichever are fewer. For the lost, `flip` turns the words that have them into the others.
    """
    width = state.run[0].width
    letters, flip = state.allowed[index], 0
    if count_bits(state.lost[index]) < count_bits(letters):
        letters, flip = state.lost[index], -1
    old_numbers, old_blocks = tail(state.numbers, source), tail(state.blocks, source)
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    supports = tail(state.supports, state.arcs[index].supports)
    kept = 0
    for i in range(slot.blocks):
        block = old_numbers[i]
        matching = 0
        rest = letters
        while rest:
            matching |= supports[width * block + lowest(rest)]
            rest = without_lowest(rest)
        bits = old_blocks[i] & (matching ^ flip)
        numbers[kept], blocks[kept] = block, bits
        if bits:
            kept += 1
    state.run[0].work += slot.blocks * count_bits(letters)
    slot.blocks = kept


@inlined
def _make_list(state: State, slot: Record) -> None:
    """Turn a bitset into a list, at the top of the stack."""
    run = state.run[0]
    _list_words(state, slot, tail(state.numbers, run.top))
    slot.start = run.top
    slot.blocks = 0
    run.top += slot.words


@inlined
def _list_words(state: State, slot: Record, words: NDArray[np.uint32]) -> None:
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    found = 0
    for i in range(slot.blocks):
        bits = blocks[i]
        while bits:
            words[found] = 64 * numbers[i] + lowest(bits)
            found += 1
            bits = without_lowest(bits)
    state.run[0].work += found


@inlined
def _filter_list(state: State, slot: Record, source: int, first: int) -> None:
    """Drop from a list the words that one of the LANES cells from the arc `first` on forbids."""
    old, new = tail(state.numbers, source), tail(state.numbers, slot.start)
    letters = tail(state.letters, state.arcs[first].column)
    forbidden = load(tail(state.allowed, 0), first) ^ spread(-1)
    kept = 0
    for i in range(slot.words):
        word = new[kept] = old[i]
        if not nonzero(letter_sets(letters, LANES * word) & forbidden):
            kept += 1
    state.run[0].work += slot.words
    slot.words = kept


@inlined
def _drop_claimed(state: State, slot: Record) -> None:
    words = tail(state.numbers, slot.start)
    claims = tail(state.claims, slot.shelf)
    kept = 0
    for i in range(slot.words):
        word = words[kept] = words[i]
        if not claims[word]:
            kept += 1
    slot.words = kept


@inlined
def _blame(state: State, index: int) -> None:
    """Count a dead end against an arc, and against both slots that cross there."""
    state.arcs[index].dead_ends += 1
    cell = state.cells[state.arcs[index].cell]
    if cell.other_arc != NONE:
        state.slots[state.arcs[cell.arc].slot].crossing_dead_ends += 1
        state.slots[state.arcs[cell.other_arc].slot].crossing_dead_ends += 1
