"""A slot's domain in its two forms, a sparse bitset and a list: filtering it, and reading it.

A bitset is filtered a cell at a time, as in Compact-Table (Demeulenaere and others, 2016). A list
is filtered a word at a time, with eight of the word's letters side by side.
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
        slot.claim_dead_ends += slot.words == 0


@inlined
def keep_or_drop(state: State, number: int, word: int, keep: bool) -> None:
    """Leave a slot only one word, or all but that word."""
    slot = state.slots[number]
    source, kept = make_writable(state, number), 0
    for i in range(source, source + (slot.blocks or slot.words)):
        entry = state.numbers[slot.start + kept] = state.numbers[i]
        if slot.blocks:
            here = bit(word & 63) if entry == word >> 6 else 0
            state.blocks[slot.start + kept] = state.blocks[i] & (here if keep else ~here)
            kept += state.blocks[slot.start + kept] != 0
        else:
            kept += (entry == word) == keep
    if slot.blocks and kept:
        slot.blocks = kept
    else:
        slot.blocks, slot.words = 0, kept


@inlined
def words_of(state: State, slot: Record) -> NDArray[np.uint32]:
    """A domain as a list, which for a bitset holds until the next call."""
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
    """How many words of a list nothing rules out. It may have been filtered before some claims."""
    words = 0
    for i in range(slot.start, slot.start + slot.words):
        words += slot.exempt != 0 or state.claims[slot.shelf + state.numbers[i]] == 0
    state.run[0].work += slot.words
    return words


@inlined
def find_letters(state: State, slot: Record, first: int, found: NDArray[np.int64]) -> int:
    """Put in `found` the letters that the words have at LANES arcs. Which arcs allow more?"""
    numbers, letters = (
        tail(state.numbers, slot.start),
        tail(state.letters, state.arcs[first].column),
    )
    allowed, seen = load(tail(state.allowed, 0), first), spread(0)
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
    return int(nonzero(allowed ^ seen) & state.arcs[first].open_lanes)


@inlined
def probe(state: State, slot: Record, index: int, letters: int) -> int:
    """Those of `letters` that some word of a bitset has at an arc."""
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    run, found = state.run[0], 0
    alphabet = run.width
    while letters:
        group = lowest(letters) & -LANES
        having, hits = tail(state.supports, state.arcs[index].supports + group), spread(0)
        for i in range(slot.blocks):
            hits |= load(having, alphabet * numbers[i]) & spread(blocks[i])
        found |= shifted(nonzero(hits), group)
        letters &= ~shifted(2**LANES - 1, group)
        run.work += slot.blocks
    return found


@inlined
def tally_letters(state: State, index: int, tallies: NDArray[np.int64]) -> None:
    """Count a slot's words by their letter at one arc."""
    run, arc = state.run[0], state.arcs[index]
    slot, alphabet = state.slots[arc.slot], run.width
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    for group in range(0, alphabet, LANES):
        having, counts = tail(state.supports, arc.supports + group), spread(0)
        for i in range(slot.blocks):
            counts += count_each(load(having, alphabet * numbers[i]) & spread(blocks[i]))
        store(tallies, group, counts)
    if not slot.blocks:
        letters = tail(state.letters, arc.column)
        for i in range(slot.words):
            tallies[letters[LANES * numbers[i]]] += 1
    run.work += slot.blocks * alphabet // LANES or slot.words


@inlined
def tally_appeal(state: State, index: int) -> None:
    """Sum the appeal of a slot's words in `state.sums`, by their letter at one arc."""
    run, arc, sums = state.run[0], state.arcs[index], tail(state.sums, 0)
    slot = state.slots[arc.slot]
    letters, appeal = tail(state.letters, arc.column), tail(state.appeal, slot.shelf)
    for letter in range(run.width):
        sums[letter] = 0
    words = words_of(state, slot)
    for i in range(slot.words):
        sums[letters[LANES * words[i]]] += appeal[words[i]]
    run.work += slot.words


@inlined
def make_writable(state: State, number: int) -> int:
    """Give a slot room that this decision may change, and return where its domain still is."""
    run, slot = state.run[0], state.slots[number]
    source: int = slot.start
    if source < run.writable_from:
        saved = state.saved_slots[run.saved_slots]
        saved.slot, saved.start, saved.blocks, saved.words = number, source, slot.blocks, slot.words
        run.saved_slots += 1
        slot.start = run.top
        run.top += slot.blocks or slot.words
    return source


@inlined
def copy_domain(state: State, slot: Record, source: int) -> None:
    for i in range((slot.blocks or slot.words) * (source != slot.start)):
        state.numbers[slot.start + i] = state.numbers[source + i]
        state.blocks[slot.start + i] = state.blocks[source + i]


@inlined
def _filter_bitset(state: State, slot: Record, source: int) -> None:
    for index in range(slot.first_arc, slot.end_arc):
        if state.lost[index]:
            _sift(state, slot, source, index)
            source = slot.start
            if not slot.blocks:
                _blame(state, index)
                break
    copy_domain(state, slot, source)  # At the root no letter is lost yet, so none was sifted.
    blocks, words = tail(state.blocks, slot.start), 0
    for i in range(slot.blocks):
        words += count_bits(blocks[i])
    slot.words = words


@inlined
def _sift(state: State, slot: Record, source: int, index: int) -> None:
    """Drop the words whose letter a cell has lost, going by the lost or the kept, if fewer."""
    letters, flip, alphabet = state.allowed[index], 0, state.run[0].width
    if count_bits(state.lost[index]) < count_bits(letters):
        letters, flip = state.lost[index], -1
    old_numbers, old_blocks = tail(state.numbers, source), tail(state.blocks, source)
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    having, kept = tail(state.supports, state.arcs[index].supports), 0
    for i in range(slot.blocks):
        block, matching, rest = old_numbers[i], 0, letters
        while rest:
            matching |= having[alphabet * block + lowest(rest)]
            rest = without_lowest(rest)
        bits = old_blocks[i] & (matching ^ flip)
        numbers[kept], blocks[kept] = block, bits
        kept += bits != 0
    state.run[0].work += slot.blocks * count_bits(letters)
    slot.blocks = kept


@inlined
def _make_list(state: State, slot: Record) -> None:
    run = state.run[0]
    _list_words(state, slot, tail(state.numbers, run.top))
    slot.start, slot.blocks = run.top, 0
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
    old, new = tail(state.numbers, source), tail(state.numbers, slot.start)
    letters = tail(state.letters, state.arcs[first].column)
    barred, kept = load(tail(state.allowed, 0), first) ^ spread(-1), 0
    for i in range(slot.words):
        word = new[kept] = old[i]
        kept += nonzero(letter_sets(letters, LANES * word) & barred) == 0
    state.run[0].work += slot.words
    slot.words = kept


@inlined
def _drop_claimed(state: State, slot: Record) -> None:
    words, claims, kept = tail(state.numbers, slot.start), tail(state.claims, slot.shelf), 0
    for i in range(slot.words):
        word = words[kept] = words[i]
        kept += claims[word] == 0
    slot.words = kept


@inlined
def _blame(state: State, index: int) -> None:
    state.arcs[index].dead_ends += 1
    cell = state.cells[state.arcs[index].cell]
    if cell.other_arc != NONE:
        state.slots[state.arcs[cell.arc].slot].crossing_dead_ends += 1
        state.slots[state.arcs[cell.other_arc].slot].crossing_dead_ends += 1
