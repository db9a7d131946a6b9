"""The line search's entry point: make a decision and propagate, or else take one back."""

from typing import Any

from numpy.typing import NDArray

from xword_cp.engine.kernel.chance import draw
from xword_cp.engine.kernel.jit.primitives import bit, inlined, lowest, tail, vectorised
from xword_cp.engine.lines.cells import is_settled, narrow, tell_line
from xword_cp.engine.lines.propagate import bar, propagate
from xword_cp.engine.lines.state import (
    ACROSS,
    DOWN,
    FRAMES,
    MOST_BANS,
    NONE,
    Outcome,
    Record,
    Records,
    State,
)
from xword_cp.engine.lines.sweep import block_factor

# Chance has this much less say in the choice of a cell than in that of a prized word.
CELL_NOISE_SHARE = 0.3

# Twice the difference of two draws, times this, has a deviation of 1.
_PER_DEVIATION = 1.22


@inlined
def step(state: State, budget: int) -> Outcome:
    """Search for about `budget` units of work. At FILLED, each cell has one symbol left."""
    run, node = state.run[0], state.node[0]
    pause_at = run.work + budget
    while run.work < pause_at:
        is_new = run.is_new
        if is_new:
            _begin(state)
        revisions = run.first_revisions if is_new else run.revisions
        if propagate(state, revisions) and _hope(state) >= run.least_hope:
            if not (_choose_word(state) or _choose_cell(state)):
                return Outcome.FILLED
            _save(state)
            if _decide(state):
                continue
        if not run.frames_kept or run.decisions_left <= 0 or node.bans == MOST_BANS:
            return Outcome.FAILED
        _take_back(state)
        _rule_out(state)
    return Outcome.PAUSED


@inlined
def _save(state: State) -> None:
    """Keep the node in a frame, before its decision is carried out."""
    run = state.run[0]
    _copy_frame(state, run.depth % FRAMES, saving=True)
    run.depth += 1
    run.frames_kept = min(run.frames_kept + 1, FRAMES)
    run.decisions += 1
    run.decisions_left -= 1
    if run.forces_novelty:
        # A novel word is never taken back. The other picks were drawn by lot, and are of no use.
        run.forces_novelty = run.frames_kept = 0
        for side in range(len(state.sides)):
            if state.sides[side].pick != NONE:
                state.sides[side].pick_chance = 0
                tell_line(state, side % run.cells, side // run.cells, 0.0, False)


@inlined
def _take_back(state: State) -> None:
    run, node = state.run[0], state.node[0]
    claims = node.claims
    run.depth -= 1
    run.frames_kept -= 1
    _copy_frame(state, run.depth % FRAMES, saving=False)
    for claim in range(node.claims, claims):
        bar(state, state.claims[claim], -1)


@inlined
def _begin(state: State) -> None:
    """Forget the last search, but for the cells and the price, which the caller has set."""
    run, node = state.run[0], state.node[0]
    for claim in range(node.claims):
        bar(state, state.claims[claim], -1)
    node.claims = node.bans = run.depth = run.frames_kept = run.is_new = 0
    node.blocks = NONE
    for number in range(len(state.sides)):
        side = state.sides[number]
        side.owned = side.pick = NONE
        side.hope = 0
    for number in range(len(state.lines)):
        line = state.lines[number]
        line.stale, line.must, line.news = NONE, 1, 0.0


@inlined
def _hope(state: State) -> float:
    hope = 0.0
    for side in range(len(state.sides)):
        hope += state.sides[side].hope
    return hope


@inlined
def _jitter(run: Record, noise: float) -> float:
    """A random factor around 1, whose logarithm has a deviation of about `noise`."""
    half = noise * _PER_DEVIATION * (draw(run) - draw(run))
    return (1 + half) / (1 - half)


@inlined
def _choose_word(state: State) -> bool:
    """Choose the likeliest pick, if any is likely enough. A novel one is drawn by lot instead."""
    run, node = state.run[0], state.node[0]
    node.word = NONE
    highest, total = run.least_pick, 0.0
    for number in range(len(state.sides)):
        side = state.sides[number]
        if side.pick == NONE or state.bars[side.pick]:
            continue
        if run.forces_novelty:
            total += side.pick_chance
            is_chosen = draw(run) * total <= side.pick_chance
        else:
            merit = side.pick_chance * _jitter(run, run.noise)
            is_chosen = merit > highest
            highest = max(highest, merit)
        if is_chosen:
            node.side, node.word = number, side.pick
    return bool(node.word != NONE)


@vectorised
def _choose_cell(state: State) -> bool:
    """Choose the open cell whose lines agree best on one symbol, if any cell is open.

    Cells with dead ends come first, or each decision elsewhere would meet the same ones again.
    """
    run, node = state.run[0], state.node[0]
    node.side = NONE
    highest = -1.0
    for cell in range(run.cells):
        symbols = state.allowed[cell]
        if is_settled(symbols):
            continue
        across = tail(state.messages, cell * run.stride)
        down = tail(state.messages, (run.cells + cell) * run.stride)
        best, most, total = lowest(symbols), 0.0, 0.0
        for symbol in range(run.block + 1):
            belief = float(across[symbol]) * down[symbol] if symbols >> symbol & 1 else 0.0
            if symbol == run.block:
                belief *= block_factor(state, cell)
            total += belief
            if belief > most:
                best, most = symbol, belief
        merit = most / total
        if best == run.block:
            # A block is far likelier than any one letter even where nothing is known. Without this
            # the whole pattern would be laid out first, blind to the words.
            merit *= merit
            merit *= merit
        merit = merit * _jitter(run, CELL_NOISE_SHARE * run.noise) + state.blame[cell]
        if merit > highest or node.side == NONE:
            highest, node.side, node.symbol = merit, cell, best
    return bool(node.side != NONE)


@inlined
def _decide(state: State) -> bool:
    """Carry out the node's decision. Return False if a cell cannot take its part of it."""
    run, node = state.run[0], state.node[0]
    if node.word == NONE:
        return narrow(state, node.side, bit(node.symbol))
    way, first = node.side // run.cells, node.side % run.cells
    step = 1 if way == ACROSS else run.width
    start = first % run.width if way == ACROSS else first // run.width
    room = run.width if way == ACROSS else run.height
    spelling = state.spelling_starts[node.word]
    length = state.spelling_starts[node.word + 1] - spelling
    tell_line(state, first, way, 0.0, True)
    for offset in range(-1 if start else 0, min(length + 1, room - start)):
        symbol = state.spellings[spelling + offset] if 0 <= offset < length else run.block
        if not narrow(state, first + offset * step, bit(symbol)):
            return False
    return True


@inlined
def _rule_out(state: State) -> None:
    """Do the opposite of the node's decision. A cell that was decided had another symbol."""
    run, node = state.run[0], state.node[0]
    cell = node.side % run.cells
    if node.word == NONE:
        narrow(state, cell, ~bit(node.symbol))
        tell_line(state, cell, DOWN, 0.0, True)
    else:
        state.bans[2 * node.bans], state.bans[2 * node.bans + 1] = node.word, node.side
        node.bans += 1
    tell_line(state, cell, node.side // run.cells, 0.0, True)


@inlined
def _copy_frame(state: State, frame: int, saving: bool) -> None:
    _copy_records(state.node, state.saved_node, frame, saving)
    _copy(state.allowed, state.saved_allowed, frame, saving)
    _copy(state.messages, state.saved_messages, frame, saving)
    _copy(state.odds, state.saved_odds, frame, saving)
    _copy_records(state.sides, state.saved_sides, frame, saving)
    _copy_records(state.lines, state.saved_lines, frame, saving)


@inlined
def _copy(present: NDArray[Any], frames: NDArray[Any], frame: int, saving: bool) -> None:
    own, saved = tail(present, 0), tail(frames, frame * len(present))
    source, target = (own, saved) if saving else (saved, own)
    for number in range(len(present)):
        target[number] = source[number]


@inlined
def _copy_records(present: Records, frames: Records, frame: int, saving: bool) -> None:
    """Numba cannot reach records through the bare pointers that make `_copy` quick."""
    for number in range(len(present)):
        if saving:
            frames[frame * len(present) + number] = present[number]
        else:
            present[number] = frames[frame * len(present) + number]
