"""Arc consistency between slots and cells, and the way to take it back.

To *revise* a slot is to drop the words that its cells forbid, and then to take from its cells the
letters that none of its words has. A cell that loses a letter queues its other slot for revision.

The slot that will be left with the fewest words is revised first, since it is the likeliest to run
empty. Orca goes by the words that a slot has; a guess at those that it will keep does better.
"""

from xword_cp.engine.kernel.beliefs import has_beliefs, restore_beliefs
from xword_cp.engine.kernel.claims import claim
from xword_cp.engine.kernel.domains import filter_domain, find_letters, keep_or_drop, probe
from xword_cp.engine.kernel.jit.lanes import spread, store
from xword_cp.engine.kernel.jit.primitives import count_bits, inlined, lowest, tail, without_lowest
from xword_cp.engine.kernel.state import LANES, NONE, Record, State

# What a revision costs besides its blocks and words, in the same unit. Without it, a step among
# tiny domains would take far longer than any other.
REVISION_WORK = 40
# A beam sums a slot's words anew once less than this share of them is left. Summing is its main
# cost, and most revisions take away only words with rare letters, which hardly count in the sum.
STALE_SHARE = 0.35
# With fewer words than this, any one may matter, and summing them costs little.
FEW_WORDS = 30


@inlined
def restrict(state: State, number: int, letters: int, cause: int) -> None:
    """Leave a cell only `letters`, and queue its slots, except the slot of the arc `cause`."""
    run = state.run[0]
    cell = state.cells[number]
    before = state.allowed[cell.arc]
    saved = state.saved_cells[run.saved_cells]
    saved.cell, saved.letters = number, before
    run.saved_cells += 1
    for index in (cell.arc, cell.other_arc):
        if index != NONE:
            state.allowed[index] = letters
            if not without_lowest(letters):  # The crossing drops out of the estimate.
                state.slots[state.arcs[index].slot].is_stale = 1
            if index != cause:
                slot = state.arcs[index].slot
                enqueue(state, slot)
                state.lost[index] |= before & ~letters
                state.expected_words[slot] *= count_bits(letters) / count_bits(before)


@inlined
def place(state: State, number: int, word: int, take: bool) -> None:
    """Have a slot take a word or else leave it, and queue the slot."""
    keep_or_drop(state, number, word, take)
    enqueue(state, number)


@inlined
def revise_next(state: State) -> bool:
    """Revise one queued slot. Return False at a dead end."""
    number = _pop_smallest(state)
    slot = state.slots[number]
    if not slot.summed_words:
        slot.summed_words = slot.words
    filter_domain(state, number)
    state.residuals[number] += 1
    if slot.words < FEW_WORDS or slot.words < STALE_SHARE * slot.summed_words:
        slot.is_stale = 1
    if slot.words == 1:
        slot.word = state.numbers[slot.start]
        if not claim(state, number, 1):
            slot.claim_dead_ends += 1
            slot.words = 0
    if not slot.words:
        _abandon_queue(state)
        return False
    _narrow_cells(state, slot)
    return True


@inlined
def undo(state: State, frame: Record) -> None:
    """Put the slots, cells and messages back as they were before a frame's decision."""
    run = state.run[0]
    for i in range(run.saved_slots - 1, frame.saved_slots - 1, -1):
        saved = state.saved_slots[i]
        slot = state.slots[saved.slot]
        slot.start, slot.blocks, slot.words = saved.start, saved.blocks, saved.words
        if slot.word != NONE:
            claim(state, saved.slot, -1)
            slot.word = NONE
    for i in range(run.saved_cells - 1, frame.saved_cells - 1, -1):
        cell = state.cells[state.saved_cells[i].cell]
        letters = state.saved_cells[i].letters
        state.allowed[cell.arc] = state.allowed[max(cell.arc, cell.other_arc)] = letters
    if run.saved_messages or has_beliefs(run):
        restore_beliefs(state, frame)
    run.top = frame.top
    run.saved_slots = frame.saved_slots
    run.saved_cells = frame.saved_cells


@inlined
def enqueue(state: State, number: int) -> None:
    """Queue a slot for revision, unless it is waiting already."""
    run = state.run[0]
    slot = state.slots[number]
    if not slot.queued:
        slot.queued = 1
        state.queue[run.queued] = number
        run.queued += 1
        state.expected_words[number] = slot.words
        for first in range(slot.first_arc, slot.end_arc, LANES):
            store(tail(state.lost, 0), first, spread(0))


@inlined
def _pop_smallest(state: State) -> int:
    """Take from the queue the slot that is expected to keep the fewest words."""
    run = state.run[0]
    queue = tail(state.queue, 0)
    expected = tail(state.expected_words, 0)
    best, least = 0, expected[queue[0]]
    for i in range(1, run.queued):
        if expected[queue[i]] < least:
            best, least = i, expected[queue[i]]
    number: int = queue[best]
    run.work += REVISION_WORK + run.queued
    run.queued -= 1
    queue[best] = queue[run.queued]
    state.slots[number].queued = 0
    return number


@inlined
def _abandon_queue(state: State) -> None:
    run = state.run[0]
    for i in range(run.queued):
        state.slots[state.queue[i]].queued = 0
    run.queued = 0


@inlined
def _narrow_cells(state: State, slot: Record) -> None:
    """Take from a slot's cells the letters that none of its words has there."""
    found = tail(state.tallies, 0)
    for first in range(slot.first_arc, slot.end_arc, LANES):
        lanes = find_letters(state, slot, first, found)
        while lanes:
            index = first + lowest(lanes)
            letters = found[lowest(lanes)]
            if slot.blocks:
                letters |= probe(state, slot, index, state.allowed[index] & ~letters)
            if letters != state.allowed[index]:
                restrict(state, state.arcs[index].cell, letters, index)
            lanes = without_lowest(lanes)
