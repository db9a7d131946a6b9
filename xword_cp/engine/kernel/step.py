"""Depth-first search over the letters of cells, on an explicit stack so that it can pause.

The first frame holds the query's assumptions, so that undoing it leaves the propagated root. The
others are the path to the current node: a cell each, with the letters that are still to be tried
there. The caller may lay some down, to search a part of the space. Below those, required words are
placed, and then cells are decided. For a good fill, beliefs decide whole words instead.
"""

from xword_cp.engine.kernel.beliefs import revise_beliefs
from xword_cp.engine.kernel.bound import tighten
from xword_cp.engine.kernel.branch import (
    choose_cell,
    choose_holder,
    choose_letter,
    last_open_list,
    share_out,
    unplaced_word,
    weigh_letters,
)
from xword_cp.engine.kernel.choice import likeliest_word, surest_slot
from xword_cp.engine.kernel.cubes import is_small, widen_to_cube
from xword_cp.engine.kernel.domains import count_unclaimed
from xword_cp.engine.kernel.jit.primitives import bit, inlined, lowest, tail, without_lowest
from xword_cp.engine.kernel.propagate import place, restrict, revise_next, undo
from xword_cp.engine.kernel.restarts import restart
from xword_cp.engine.kernel.state import (
    LEAVE,
    LETTERS,
    NONE,
    TAKE,
    Outcome,
    Record,
    State,
    Strategy,
)

# How often each slot may renew its messages before the first decision.
ROOT_UPDATES = 4
# How many slots may do so after beliefs have placed a word, and after any other decision.
WORD_UPDATES, OTHER_UPDATES = 20, 3


@inlined
def step(state: State, budget: int) -> Outcome:
    """Search on until `budget` units of work are spent, a cube is found or nothing is left."""
    run = state.run[0]
    pause_at = run.work + budget
    while run.work < pause_at:
        if run.queued:
            if not revise_next(state):
                _dead_end(state)
        elif not _has_room(state):
            return Outcome.FULL
        elif run.finished and not _back_up(state):
            return Outcome.DONE
        elif not run.depth:
            _assume(state)
        elif run.bound_due:
            if not tighten(state):
                _dead_end(state)
        elif run.belief_updates:
            revise_beliefs(state)
        elif run.narrowing:
            return Outcome.CUBE
        elif run.dead_ends_left == 0:
            restart(state, False)
        elif run.finished or _open_frame(state):
            frame = state.frames[run.depth - 1]
            _pick(state, frame)
            if run.winding_up and _can_rest(run, frame):
                run.finished = 1  # The next step backs up to this frame.
                return Outcome.RESTING
            _try(state, frame)
        elif run.strategy == Strategy.BELIEF and not run.bounded and run.depth > 1:
            # Paths are short only if they decide cells, so a plain dive walks to this fill again.
            restart(state, True)
            run.strategy, run.retracing, run.fills = Strategy.DIVE, 1, 0
        else:
            run.dead_ends_left = NONE  # A restart from now on would find this fill again.
            if not run.counting:
                widen_to_cube(state)
            _finish(state)
            if not run.counting:
                return Outcome.CUBE
    return Outcome.PAUSED


@inlined
def _finish(state: State) -> None:
    run = state.run[0]
    run.finished, run.bound_due, run.belief_updates = 1, 0, 0
    state.covered[0] += _share(state)


@inlined
def _dead_end(state: State) -> None:
    _finish(state)
    state.run[0].dead_ends_left -= state.run[0].dead_ends_left > 0


@inlined
def _share(state: State) -> float:
    """The current node's share of the search."""
    above = state.run[0].depth - 1
    if above < 1:
        return 1.0
    share, letters = 0.0, state.frames[above].chosen
    while letters:
        share += state.shares[above * LETTERS + lowest(letters)]
        letters = without_lowest(letters)
    return share


@inlined
def _open_frame(state: State) -> bool:
    """Push the next decision. False if none is needed: the node's fills have been counted."""
    run = state.run[0]
    frame, laid_down = state.frames[run.depth], run.depth < run.laid_down
    if not laid_down and not _choose(state, frame):
        return False
    if frame.cell == NONE:
        shares = tail(state.shares, run.depth * LETTERS)
        shares[lowest(TAKE)] = shares[lowest(LEAVE)] = _share(state) / 2
    else:
        frame.untried &= state.allowed[state.cells[frame.cell].arc]
        share_out(state, frame.cell, _share(state))
        if frame.untried and not run.counting:
            weigh_letters(state, frame.cell)
    frame.fits_cube = not (run.counting or laid_down) and is_small(state)
    _push(state, frame)
    if run.depth > run.deepest and run.dead_ends_left != NONE:
        # Only a search that is stuck restarts. In a large grid, dead ends add up on the way.
        run.deepest, run.dead_ends_left = run.depth, run.restart_limit
    return True


@inlined
def _push(state: State, frame: Record) -> None:
    run = state.run[0]
    frame.top, frame.saved_slots, frame.saved_cells = run.top, run.saved_slots, run.saved_cells
    frame.saved_messages = run.saved_messages
    run.depth += 1
    state.covered[run.depth] = state.covered[0]


@inlined
def _enter(run: Record, frame: Record, revisions: int) -> None:
    """Begin a new node."""
    run.writable_from, run.finished, run.bound_due = frame.top, 0, run.bounded
    run.belief_updates = revisions if run.strategy == Strategy.BELIEF else 0
    run.decisions += 1


@inlined
def _assume(state: State) -> None:
    """Apply all assumptions at once, so that each slot is revised for them only once."""
    run = state.run[0]
    _push(state, state.frames[0])
    run.root_holds = 1
    _enter(run, state.frames[0], ROOT_UPDATES * len(state.slots))
    for number in range(len(state.slots)):
        state.residuals[number] = 1
    for number in range(len(state.cells)):
        if not state.allowed[state.cells[number].arc] & state.cells[number].assumed:
            _dead_end(state)
            return
    for number in range(len(state.slots)):
        if state.slots[number].assumed != NONE and state.slots[number].words > 1:
            place(state, number, state.slots[number].assumed, True)
    for number in range(len(state.cells)):
        letters, assumed = state.allowed[state.cells[number].arc], state.cells[number].assumed
        if letters & ~assumed:
            restrict(state, number, letters & assumed, NONE)


@inlined
def _choose(state: State, frame: Record) -> bool:
    run, unplaced = state.run[0], unplaced_word(state)
    if unplaced != NONE:
        required = state.required[unplaced]
        frame.cell, frame.slot, frame.word = NONE, choose_holder(state, required), required.word
        frame.untried = TAKE if frame.slot == NONE else TAKE | LEAVE
        return True
    if run.by_score and run.strategy == Strategy.BELIEF:
        frame.cell, frame.slot, frame.untried = NONE, surest_slot(state), TAKE | LEAVE
        run.fills += frame.slot == NONE
        if frame.slot != NONE:
            frame.word = likeliest_word(state, state.slots[frame.slot])
        return bool(frame.slot != NONE)
    frame.cell, frame.untried = choose_cell(state), -1
    if frame.cell == NONE:
        run.fills += 1
        return False
    last = last_open_list(state, frame.cell) if run.counting else NONE
    if last != NONE:
        run.fills += count_unclaimed(state, state.slots[last])
    return last == NONE


@inlined
def _pick(state: State, frame: Record) -> None:
    """Take the top frame's next letter. One that is laid down has its first."""
    run = state.run[0]
    if run.finished:
        run.laid_down = 0  # The rest of the path lay under the letter before.
    if run.depth > run.laid_down:
        letter = lowest(frame.untried) if frame.cell == NONE else choose_letter(state, frame)
        frame.chosen = bit(letter)
        frame.untried &= ~frame.chosen


@inlined
def _can_rest(run: Record, frame: Record) -> bool:
    """At a decision of its own, so that it has got somewhere, and outside any future cube."""
    decides = frame.cell != NONE or frame.slot != NONE
    return bool(decides and run.depth > run.laid_down and not frame.fits_cube)


@inlined
def _try(state: State, frame: Record) -> None:
    """Act on a frame's choice. A path may ask for what propagation has settled by now."""
    run = state.run[0]
    takes_word = run.by_score and frame.chosen == TAKE
    _enter(run, frame, WORD_UPDATES if takes_word else OTHER_UPDATES)
    run.nodes += 1
    if frame.cell != NONE:
        letters = state.allowed[state.cells[frame.cell].arc]
        if not letters & frame.chosen:
            _dead_end(state)
        elif letters & ~frame.chosen:
            restrict(state, frame.cell, letters & frame.chosen, NONE)
    elif frame.slot == NONE:
        _dead_end(state)
    elif state.slots[frame.slot].word == NONE:
        place(state, frame.slot, frame.word, frame.chosen == TAKE)
    elif frame.chosen != (TAKE if state.slots[frame.slot].word == frame.word else LEAVE):
        _dead_end(state)


@inlined
def _back_up(state: State) -> bool:
    """Return to the nearest frame with a letter left to try, or else to the root, and say False."""
    run = state.run[0]
    if run.depth:
        while run.depth and not state.frames[run.depth - 1].untried:
            run.depth -= 1
        undo(state, state.frames[max(run.depth - 1, 0)])
    return bool(run.depth)


@inlined
def _has_room(state: State) -> bool:
    """Whether the stacks can hold whatever one more decision does."""
    run = state.run[0]
    believing = run.strategy == Strategy.BELIEF
    return bool(
        run.top + run.headroom <= len(state.blocks)
        and run.saved_slots + len(state.slots) <= len(state.saved_slots)
        and run.depth + 2 < len(state.frames)
        and run.saved_messages + len(state.arcs) * believing <= len(state.old_arcs)
    )
