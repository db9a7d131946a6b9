"""Depth-first search over the letters of cells, on an explicit stack so that it can pause.

The first frame holds the query's assumptions, so that undoing it leaves the propagated root. The
others are the path to the current node: a cell each, with the letters that are still to be tried
there. The caller may lay some frames down, to search a part of the space or to follow a hint.
After those, required words are placed, and then cells are decided. A search for a good fill
decides whole words instead of cells, and for a beam every decision is laid down.
`modes` lists the kinds of search.
"""

from xword_cp.engine.kernel.beliefs import has_beliefs, revise_beliefs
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
from xword_cp.engine.kernel.estimate import assess
from xword_cp.engine.kernel.jit.primitives import bit, inlined, lowest, tail, without_lowest
from xword_cp.engine.kernel.modes import Mode, Strategy
from xword_cp.engine.kernel.propagate import place, restrict, revise_next, undo
from xword_cp.engine.kernel.restarts import restart
from xword_cp.engine.kernel.state import LEAVE, LETTERS, NONE, TAKE, Outcome, Record, State

# Before the first decision, each slot may renew its messages about this often. They start out flat,
# and all later beliefs build on them.
ROOT_UPDATES = 4
# Placing a whole word changes much, so this many slots may then renew their messages.
WORD_UPDATES = 20
# Any other decision changes little, and is followed by only this many updates. So is a beam's word,
# after which the stale slots have renewed their messages anyway.
OTHER_UPDATES = 3


@inlined
def step(state: State, budget: int) -> Outcome:
    """Search on until `budget` units of work are spent, a cube is found or nothing is left.

    Each turn of the loop does the first thing that is due, so the search can pause after any turn.
    """
    run = state.run[0]
    pause_at = run.work + budget
    while run.work < pause_at:
        # First, make the node consistent, or else back up to one that is.
        if run.queued:
            if not revise_next(state):
                _dead_end(state)
        elif not _has_room(state):
            return Outcome.FULL
        elif run.back_to:
            _go_back(state)
        elif run.finished and (_is_led(run) or not _back_up(state)):
            return Outcome.DONE
        elif not run.depth:
            _assume(state)
        elif run.bound_due:
            if not tighten(state):
                _dead_end(state)
        elif run.belief_updates:
            revise_beliefs(state)
        # Then go on from it: to the caller, to the root, or to the next decision.
        elif run.mode == Mode.NARROW or run.mode == Mode.NARROW_ON_TARGET:
            return Outcome.CUBE
        elif run.mode == Mode.ESTIMATE and run.depth >= run.laid_down:
            assess(state)
            return Outcome.CUBE
        elif run.dead_ends_left == 0:
            restart(state)
        elif run.finished or _open_frame(state):
            frame = state.frames[run.depth - 1]
            _pick(state, frame)
            if run.winding_up and _can_rest(run, frame):
                run.finished = 1  # The next step backs up to this frame.
                return Outcome.RESTING
            _try(state, frame)
        # A node that leaves nothing to decide is a fill.
        elif _take_fill(state):
            return Outcome.CUBE
    return Outcome.PAUSED


@inlined
def _take_fill(state: State) -> bool:
    """Do with a fill what the mode asks for. Return whether there is a cube for the caller."""
    run = state.run[0]
    if run.strategy == Strategy.BELIEF and run.mode != Mode.ON_TARGET and run.depth > 1:
        # Beliefs take a frame for each word that they rule out, which would make a very long path.
        # So a plain dive walks to this fill again, by the letters that a restart remembers.
        run.mode = Mode.RETRACE
        run.strategy = Strategy.DIVE
        run.fills = 0
        restart(state)
        return False
    run.dead_ends_left = NONE  # A restart from now on would find this fill again.
    if run.mode != Mode.COUNT:
        widen_to_cube(state)
    _finish(state)
    return bool(run.mode != Mode.COUNT)


@inlined
def _finish(state: State) -> None:
    """Be done with the current node, and count its share of the search as covered."""
    run = state.run[0]
    run.finished = 1
    run.bound_due = run.belief_updates = 0
    state.covered[0] += _share(state)


@inlined
def _dead_end(state: State) -> None:
    _finish(state)
    if state.run[0].dead_ends_left > 0:
        state.run[0].dead_ends_left -= 1


@inlined
def _share(state: State) -> float:
    """Estimate the current node's share of the search."""
    above = state.run[0].depth - 1
    if above < 1:
        return 1.0
    share = 0.0
    letters = state.frames[above].chosen
    while letters:
        share += state.shares[above * LETTERS + lowest(letters)]
        letters = without_lowest(letters)
    return share


@inlined
def _open_frame(state: State) -> bool:
    """Push the next decision. Return False if none is needed, with the node's fills counted."""
    run = state.run[0]
    frame = state.frames[run.depth]
    is_laid_down = run.depth < run.laid_down
    if not is_laid_down and not _choose(state, frame):
        return False
    if frame.cell == NONE:
        shares = tail(state.shares, run.depth * LETTERS)
        shares[lowest(TAKE)] = shares[lowest(LEAVE)] = _share(state) / 2
    else:
        frame.untried &= state.allowed[state.cells[frame.cell].arc]
        share_out(state, frame.cell, _share(state))
        if frame.untried and run.mode != Mode.COUNT:
            weigh_letters(state, frame.cell)
    frame.fits_cube = run.mode != Mode.COUNT and not is_laid_down and is_small(state)
    _push(state, frame)
    if run.depth > run.deepest and run.dead_ends_left != NONE:
        # Only a search that is stuck restarts. In a large grid, dead ends add up on the way.
        run.deepest = run.depth
        run.dead_ends_left = run.restart_limit
    return True


@inlined
def _push(state: State, frame: Record) -> None:
    run = state.run[0]
    frame.top = run.top
    frame.saved_slots = run.saved_slots
    frame.saved_cells = run.saved_cells
    frame.saved_messages = run.saved_messages
    run.depth += 1
    state.covered[run.depth] = state.covered[0]
    if run.mode == Mode.ESTIMATE:  # The new node starts with the factors of the one above.
        slots = len(state.slots)
        for at in range(run.depth * slots, (run.depth + 1) * slots):
            state.factors[at] = state.factors[at - slots]


@inlined
def _enter(state: State, frame: Record, belief_updates: int) -> None:
    """Begin a new node, and note what is due there once propagation is done."""
    run = state.run[0]
    run.writable_from = frame.top
    run.finished = 0
    run.bound_due = run.mode == Mode.ON_TARGET or run.mode == Mode.NARROW_ON_TARGET
    run.belief_updates = belief_updates if has_beliefs(run) else 0
    run.decisions += 1


@inlined
def _assume(state: State) -> None:
    """Apply all assumptions at once, so that each slot is revised for them only once."""
    run = state.run[0]
    _push(state, state.frames[0])
    run.root_holds = 1
    _enter(state, state.frames[0], ROOT_UPDATES * len(state.slots))
    for number in range(len(state.slots)):
        state.residuals[number] = 1
        state.slots[number].is_stale = 1
    for number in range(len(state.cells)):
        if not state.allowed[state.cells[number].arc] & state.cells[number].assumed:
            _dead_end(state)
            return
    for number in range(len(state.slots)):
        if state.slots[number].assumed != NONE and state.slots[number].words > 1:
            place(state, number, state.slots[number].assumed, True)
    for number in range(len(state.cells)):
        letters = state.allowed[state.cells[number].arc]
        assumed = state.cells[number].assumed
        if letters & ~assumed:
            restrict(state, number, letters & assumed, NONE)


@inlined
def _choose(state: State, frame: Record) -> bool:
    """Write the next decision into a frame. If none is needed, count the fills and return False."""
    run = state.run[0]
    unplaced = unplaced_word(state)
    if unplaced != NONE:
        frame.cell = NONE
        frame.slot = choose_holder(state, state.required[unplaced])
        frame.word = state.required[unplaced].word
        frame.untried = TAKE if frame.slot == NONE else TAKE | LEAVE
        return True
    if run.strategy == Strategy.BELIEF and run.mode != Mode.ANY_FILL:
        frame.cell = NONE
        frame.slot = surest_slot(state)
        if frame.slot == NONE:
            run.fills += 1
            return False
        frame.word = likeliest_word(state, state.slots[frame.slot])
        frame.untried = TAKE | LEAVE
        return True
    frame.cell = choose_cell(state)
    frame.untried = -1  # All letters.
    if frame.cell == NONE:
        run.fills += 1
        return False
    last = last_open_list(state, frame.cell) if run.mode == Mode.COUNT else NONE
    if last != NONE:
        run.fills += count_unclaimed(state, state.slots[last])
    return last == NONE


@inlined
def _pick(state: State, frame: Record) -> None:
    """Take the top frame's next letter. A frame that is laid down has its first one already."""
    run = state.run[0]
    if run.finished:
        run.laid_down = 0  # The rest of the path lay under the letter before.
    if run.depth > run.laid_down:
        letter = lowest(frame.untried) if frame.cell == NONE else choose_letter(state, frame)
        frame.chosen = bit(letter)
        frame.untried &= ~frame.chosen


@inlined
def _can_rest(run: Record, frame: Record) -> bool:
    """Whether the frames may be handed back as a path.

    The search must be at a decision of its own, or it might never get anywhere. And it must be
    outside any future cube, which would otherwise be cut in two.
    """
    decides = frame.cell != NONE or frame.slot != NONE
    return bool(decides and run.depth > run.laid_down and not frame.fits_cube)


@inlined
def _try(state: State, frame: Record) -> None:
    """Act on a frame's choice. A path may ask for what propagation has settled by now."""
    run = state.run[0]
    is_by_words = run.mode != Mode.ANY_FILL and run.mode != Mode.ESTIMATE
    takes_word = is_by_words and frame.chosen == TAKE
    _enter(state, frame, WORD_UPDATES if takes_word else OTHER_UPDATES)
    run.nodes += 1
    if frame.cell != NONE:
        letters = state.allowed[state.cells[frame.cell].arc]
        if not letters & frame.chosen:
            _dead_end(state)
        elif letters & ~frame.chosen:
            restrict(state, frame.cell, letters & frame.chosen, NONE)
    elif frame.slot == NONE:  # No slot is left for a required word.
        _dead_end(state)
    elif state.slots[frame.slot].word == NONE:
        place(state, frame.slot, frame.word, frame.chosen == TAKE)
    elif frame.chosen != (TAKE if state.slots[frame.slot].word == frame.word else LEAVE):
        _dead_end(state)


@inlined
def _back_up(state: State) -> bool:
    """Go back to the nearest frame with a letter left to try. Without one, return False."""
    run = state.run[0]
    if run.depth:
        while run.depth and not state.frames[run.depth - 1].untried:
            run.depth -= 1
        undo(state, state.frames[max(run.depth - 1, 0)])
    return bool(run.depth)


@inlined
def _is_led(run: Record) -> bool:
    """Whether a beam has laid the decisions down, and so is to hear of a dead end."""
    return bool(run.mode == Mode.ESTIMATE and run.laid_down)


@inlined
def _go_back(state: State) -> None:
    """Take back the decisions below the depth that a beam wants to go on from."""
    run = state.run[0]
    undo(state, state.frames[run.back_to])
    run.depth = run.back_to
    run.back_to = run.finished = 0


@inlined
def _has_room(state: State) -> bool:
    """Whether the stacks can hold whatever one more decision does."""
    run = state.run[0]
    new_messages = len(state.arcs) if has_beliefs(run) else 0
    return bool(
        run.top + run.headroom <= len(state.blocks)
        and run.saved_slots + len(state.slots) <= len(state.saved_slots)
        and run.depth + 2 < len(state.frames)
        and run.saved_messages + new_messages <= len(state.old_arcs)
    )
