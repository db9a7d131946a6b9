"""Arc consistency between slots and cells, and the way to take it back.

Each slot is a table constraint, filtered on sparse bitsets as in Compact-Table (Demeulenaere and
others, 2016). The smallest domain is revised first, as in Orca, since it is the cheapest and the
likeliest to run empty.
"""

from xword_cp.solver.kernel.claims import claim
from xword_cp.solver.kernel.primitives import bit, count_bits, inlined, lowest, tail, without_lowest
from xword_cp.solver.kernel.state import NONE, Record, State

# Up to this many words, reading their letters beats asking each letter's bitset.
FEW_WORDS = 100
# What a revision costs besides its blocks and words, in the same unit.
REVISION_WORK = 40


@inlined
def restrict(state: State, number: int, letters: int, cause: int) -> None:
    """Leave a cell only `letters`, and queue its slots, except the one of the arc `cause`."""
    run, cell = state.run[0], state.cells[number]
    saved = state.saved_cells[run.saved_cells]
    saved.cell, saved.letters = number, cell.letters
    run.saved_cells += 1
    lost = cell.letters & ~letters
    cell.letters = letters
    for index in (cell.arc, cell.other_arc):
        if index != NONE and index != cause:
            arc = state.arcs[index]
            arc.lost |= lost
            _enqueue(state, arc.slot)


@inlined
def place(state: State, number: int, word: int, take: bool) -> None:
    """Leave a slot only one word, or all but that word."""
    _copy_untaken(state, number)
    slot = state.slots[number]
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    for i in range(slot.length):
        here = bit(word & 63) if numbers[i] == word >> 6 else 0
        blocks[i] &= here if take else ~here
    _enqueue(state, number)


@inlined
def revise_next(state: State) -> bool:
    """Bring the queued slot with the fewest words in line with its cells. False at a dead end."""
    number = _pop_smallest(state)
    slot = state.slots[number]
    size = slot.words
    _copy_untaken(state, number)
    slot.repeats += slot.length == 0
    for index in range(slot.first_arc, slot.end_arc):
        arc = state.arcs[index]
        if arc.lost:
            _sift(state, slot, arc)
            arc.lost = 0
            if slot.length == 0:
                arc.dead_ends += 1
                break
    if slot.length == 0:
        _abandon_queue(state, slot)
        return False

    blocks = tail(state.blocks, slot.start)
    left = 0
    for i in range(slot.length):
        left += count_bits(blocks[i])
    slot.words = left
    if left < size:
        _narrow_cells(state, slot)
        if left == 1:
            slot.word = 64 * state.numbers[slot.start] + lowest(blocks[0])
            if not claim(state, number, 1):
                slot.repeats += 1
                _abandon_queue(state, slot)
                return False
    return True


@inlined
def undo(state: State, frame: Record) -> None:
    """Put the slots and cells back as they were before a decision."""
    run = state.run[0]
    while run.saved_slots > frame.saved_slots:
        run.saved_slots -= 1
        saved = state.saved_slots[run.saved_slots]
        slot = state.slots[saved.slot]
        slot.start, slot.length, slot.words = saved.start, saved.length, saved.words
        if slot.word != NONE:
            claim(state, saved.slot, -1)
            slot.word = NONE
    while run.saved_cells > frame.saved_cells:
        run.saved_cells -= 1
        saved_cell = state.saved_cells[run.saved_cells]
        state.cells[saved_cell.cell].letters = saved_cell.letters
    run.top = frame.top


@inlined
def list_words(state: State, slot: Record) -> None:
    """Write out a slot's domain in `state.listed`."""
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    words = tail(state.listed, 0)
    found = 0
    for i in range(slot.length):
        bits = blocks[i]
        while bits:
            words[found] = 64 * numbers[i] + lowest(bits)
            found += 1
            bits = without_lowest(bits)
    state.run[0].work += found


@inlined
def _enqueue(state: State, number: int) -> None:
    run, slot = state.run[0], state.slots[number]
    if not slot.queued:
        slot.queued = 1
        state.queue[run.queued] = number
        run.queued += 1


@inlined
def _pop_smallest(state: State) -> int:
    run, queue = state.run[0], tail(state.queue, 0)
    best, least = 0, state.slots[queue[0]].words
    for i in range(1, run.queued):
        size = state.slots[queue[i]].words
        if size < least:
            best, least = i, size
    number: int = queue[best]
    run.work += REVISION_WORK + run.queued
    run.queued -= 1
    queue[best] = queue[run.queued]
    state.slots[number].queued = 0
    return number


@inlined
def _abandon_queue(state: State, emptied: Record) -> None:
    run = state.run[0]
    for i in range(run.queued + 1):
        slot = state.slots[state.queue[i]] if i < run.queued else emptied
        slot.queued = 0
        for index in range(slot.first_arc, slot.end_arc):
            state.arcs[index].lost = 0
    run.queued = 0


@inlined
def _copy_untaken(state: State, number: int) -> None:
    """Give a slot a domain that this decision may change, less the words that others hold."""
    run, slot = state.run[0], state.slots[number]
    old_numbers, old_blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    if slot.start < run.floor:
        saved = state.saved_slots[run.saved_slots]
        saved.slot = number
        saved.start, saved.length, saved.words = slot.start, slot.length, slot.words
        run.saved_slots += 1
        slot.start = run.top
        run.top += slot.length
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    taken = tail(state.taken, slot.shelf)
    kept = 0
    for i in range(slot.length):
        block = old_numbers[i]
        bits = old_blocks[i] & ~taken[block]
        numbers[kept], blocks[kept] = block, bits
        kept += bits != 0
    run.work += slot.length
    slot.length = kept


@inlined
def _sift(state: State, slot: Record, arc: Record) -> None:
    """Drop the words whose letter a cell has lost, going by the lost or the kept, if fewer."""
    letters, flip = state.cells[arc.cell].letters, 0
    if count_bits(arc.lost) < count_bits(letters):
        letters, flip = arc.lost, -1
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    having, stride = tail(state.having, arc.having), arc.stride
    kept = 0
    for i in range(slot.length):
        block, matching, rest = numbers[i], 0, letters
        while rest:
            matching |= having[lowest(rest) * stride + block]
            rest = without_lowest(rest)
        bits = blocks[i] & (matching ^ flip)
        numbers[kept], blocks[kept] = block, bits
        kept += bits != 0
    state.run[0].work += slot.length * count_bits(letters)
    slot.length = kept


@inlined
def _narrow_cells(state: State, slot: Record) -> None:
    """Take from a slot's cells the letters that none of its words has there."""
    few = slot.words <= FEW_WORDS
    if few:
        list_words(state, slot)
    for index in range(slot.first_arc, slot.end_arc):
        arc = state.arcs[index]
        letters = state.cells[arc.cell].letters
        if without_lowest(letters):
            found = _read_letters(state, slot, arc) if few else _probe(state, slot, arc, letters)
            if found != letters:
                restrict(state, arc.cell, found, index)


@inlined
def _read_letters(state: State, slot: Record, arc: Record) -> int:
    column, words = tail(state.letters, arc.column), tail(state.listed, 0)
    found = 0
    for i in range(slot.words):
        found |= bit(column[words[i]])
    state.run[0].work += slot.words
    return found


@inlined
def _probe(state: State, slot: Record, arc: Record, letters: int) -> int:
    numbers, blocks = tail(state.numbers, slot.start), tail(state.blocks, slot.start)
    found, work = 0, 0
    while letters:
        having = tail(state.having, arc.having + lowest(letters) * arc.stride)
        for i in range(slot.length):
            work += 1
            if blocks[i] & having[numbers[i]]:
                found |= bit(lowest(letters))
                break
        letters = without_lowest(letters)
    state.run[0].work += work
    return found
