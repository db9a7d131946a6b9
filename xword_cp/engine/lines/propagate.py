"""Revising the lines until they about agree, claiming settled words, and pricing the blocks."""

from xword_cp.engine.kernel.jit.primitives import bit, count_bits, inlined, square_root
from xword_cp.engine.lines.cells import is_settled, settle_blocks, tell_line
from xword_cp.engine.lines.state import ACROSS, DOWN, NONE, State
from xword_cp.engine.lines.sweep import Stretch, block_factor, sweep

# The price of a block is set anew after so many revisions.
REVISIONS_PER_PRICE = 6
LOWEST_PRICE = 1e-7
HIGHEST_PRICE = 30.0


@inlined
def propagate(state: State, spare_revisions: int) -> bool:
    """Revise the lines that must be, and then some with much news. Return False at a dead end."""
    revisions = 0
    while settle_blocks(state):
        number = _most_urgent(state)
        line = state.lines[number]
        is_over = not line.must and (spare_revisions <= 0 or line.news < state.run[0].least_news)
        revisions += 1
        if is_over or revisions % REVISIONS_PER_PRICE == 0:
            _reprice(state)
        if is_over:
            return True
        if not line.must:
            spare_revisions -= 1
        if not _revise(state, number):
            return False
    if state.run[0].depth:  # The blocks break a rule, most likely near the last decision.
        state.blame[state.node[0].side % state.run[0].cells] += 1
    return False


@inlined
def _most_urgent(state: State) -> int:
    """Of the lines that must be revised, the one with the fewest open cells. Or the most news."""
    run = state.run[0]
    best, highest = 0, -1.0
    for number in range(len(state.lines)):
        line = state.lines[number]
        urgency = line.news
        if line.must:
            first, step, length, _ = _whole_line(state, number)
            urgency += 10_000
            for position in range(length):
                urgency -= count_bits(state.allowed[first + position * step])
        if urgency > highest:
            best, highest = number, urgency
    run.work += len(state.lines)
    return best


@inlined
def _whole_line(state: State, number: int) -> Stretch:
    run = state.run[0]
    if number < run.height:
        return Stretch(number * run.width, 1, run.width, ACROSS)
    return Stretch(number - run.height, run.width, run.height, DOWN)


@inlined
def _revise(state: State, number: int) -> bool:
    """Revise each stretch of a line that has news, or has it from a block at its end."""
    line = state.lines[number]
    first, step, length, way = _whole_line(state, number)
    block = bit(state.run[0].block)
    stale = line.stale if state.has_slots[number] else 0
    line.stale = line.must = 0
    line.news = 0
    start = 0
    for end in range(length + 1):
        if end < length and state.allowed[first + end * step] != block:
            continue
        with_ends = (bit(end + 1) - 1) & ~(bit(max(start - 1, 0)) - 1)
        stretch = Stretch(first + start * step, step, end - start, way)
        if end < length:  # A block starts no word.
            side = state.sides[way * state.run[0].cells + first + end * step]
            side.pick, side.hope = NONE, 0
        if end > start and stale & with_ends and not _revise_stretch(state, stretch):
            for position in range(start, end):
                state.blame[first + position * step] += 1
            return False
        start = end + 1
    return True


@inlined
def _revise_stretch(state: State, stretch: Stretch) -> bool:
    """A sweep starts from the end that has more settled letters, since those prune the trie."""
    first, step, length, way = stretch
    last = first + (length - 1) * step
    at_start = at_end = 0
    while at_start < length and is_settled(state.allowed[first + at_start * step]):
        at_start += 1
    if at_start == length:
        return _claim(state, stretch)
    while is_settled(state.allowed[last - at_end * step]):
        at_end += 1
    return sweep(state, Stretch(last, -step, length, way) if at_end > at_start else stretch)


@inlined
def _claim(state: State, stretch: Stretch) -> bool:
    """Take the word that a stretch spells. Return False if it is none, or may not be used."""
    run, node = state.run[0], state.node[0]
    first_side = stretch.way * run.cells + stretch.first
    if state.sides[first_side].owned != NONE:
        return True
    number = 0
    for position in range(stretch.length):
        letter = state.allowed[stretch.first + position * stretch.step]
        branch = state.branches[number]
        if not branch.letters & letter:
            return False
        number = branch.first + count_bits(branch.letters & (letter - 1))
        side = state.sides[first_side + position * stretch.step]
        side.pick, side.hope = NONE, 0
    word = state.branches[number].word
    if word == NONE or state.bars[word]:
        return False
    state.sides[first_side].owned = word
    state.sides[first_side].hope = state.gains[word]
    if stretch.length > 1:  # A letter that stands alone is no entry, and may come again.
        state.claims[node.claims] = word
        node.claims += 1
        bar(state, word, 1)
        for other in range(2 * run.cells if state.gains[word] else 0):
            if state.sides[other].pick == word:
                tell_line(state, other % run.cells, other // run.cells, 0.0, True)
    return True


@inlined
def bar(state: State, word: int, change: int) -> None:
    """Count a settled word in or out, for itself and for all that share a key with it."""
    state.bars[word] += change
    for at in range(state.word_starts[word], state.word_starts[word + 1]):
        key = state.of_word[at]
        for other in range(state.key_starts[key], state.key_starts[key + 1]):
            state.bars[state.of_key[other]] += change


@inlined
def _reprice(state: State) -> None:
    """Raise the price of a block while more are expected than are left, or else lower it."""
    run, node = state.run[0], state.node[0]
    block = bit(run.block)
    expected = 1e-9
    for cell in range(run.cells):
        if state.allowed[cell] > block:
            odds = state.odds[cell] * block_factor(state, cell)
            expected += odds / (1 + odds)
    root = square_root((run.most_blocks - node.blocks + 0.01) / expected)
    # A step to the power of 3/4 settles sooner than a whole one, which would overshoot.
    node.price = min(max(node.price * root * square_root(root), LOWEST_PRICE), HIGHEST_PRICE)
