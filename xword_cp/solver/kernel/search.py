"""Depth-first search over the letters of cells, on an explicit stack so that it can pause.

The frames on the stack are the path to the current node: a cell each, with the letters that are
still to be tried there. Required words are placed before any cell is decided.
"""

from xword_cp.solver.kernel.branch import choose_cell, choose_holder, choose_letter, unplaced_word
from xword_cp.solver.kernel.primitives import bit, count_bits, inlined, without_lowest
from xword_cp.solver.kernel.propagate import place, restrict, revise_next, undo
from xword_cp.solver.kernel.state import LEAVE, NONE, TAKE, Outcome, Record, State, Strategy

# Each restart may meet this many times the dead ends of the one before, so one of them finishes.
RESTART_GROWTH = 1.1


@inlined
def step(state: State, budget: int) -> Outcome:
    """Search on until `budget` units of work are spent, a cube is found or nothing is left."""
    run = state.run[0]
    pause_at = run.work + budget
    while run.work < pause_at:
        if run.queued:
            if not revise_next(state):
                _dead_end(run)
        elif not _has_room(state):
            return Outcome.FULL
        elif run.finished and not _back_up(state):
            return Outcome.DONE
        elif run.strategy == Strategy.NARROW:
            return Outcome.CUBE
        elif run.patience == 0:
            _restart(state)
        elif run.finished or _open_frame(state):
            _try_next(state)
        else:
            run.fills += 1
            run.finished = 1
            run.patience = NONE  # A restart from now on would find this fill again.
            if not run.counting:
                _widen_to_cube(state)
                return Outcome.CUBE
    return Outcome.PAUSED


@inlined
def _dead_end(run: Record) -> None:
    run.finished = 1
    if run.patience > 0:
        run.patience -= 1


@inlined
def _open_frame(state: State) -> bool:
    """Push the next decision. False if there is none: the node is a fill."""
    run = state.run[0]
    frame = state.frames[run.depth]
    unplaced = unplaced_word(state)
    if unplaced != NONE:
        required = state.required[unplaced]
        frame.cell, frame.slot, frame.word = NONE, choose_holder(state, required), required.word
        frame.untried = TAKE if frame.slot == NONE else TAKE | LEAVE
    else:
        frame.cell = choose_cell(state)
        if frame.cell == NONE:
            return False
        frame.untried = state.cells[frame.cell].letters
    frame.choices = count_bits(frame.untried)
    frame.small = not run.counting and _is_small(state)
    frame.top, frame.saved_slots, frame.saved_cells = run.top, run.saved_slots, run.saved_cells
    run.depth += 1
    return True


@inlined
def _try_next(state: State) -> None:
    run = state.run[0]
    frame = state.frames[run.depth - 1]
    run.floor, run.finished = frame.top, 0
    run.nodes += 1
    if frame.cell != NONE:
        letter = bit(choose_letter(state, frame.cell, frame.untried))
        frame.untried &= ~letter
        restrict(state, frame.cell, letter, NONE)
        return
    take = bool(frame.untried & TAKE)
    frame.untried = without_lowest(frame.untried)
    if frame.slot == NONE:
        _dead_end(run)
    else:
        place(state, frame.slot, frame.word, take)


@inlined
def _back_up(state: State) -> bool:
    """Return to the nearest frame with a letter left to try. False if there is none."""
    run = state.run[0]
    while run.depth and not state.frames[run.depth - 1].untried:
        run.depth -= 1
    if run.depth:
        undo(state, state.frames[run.depth - 1])
    return bool(run.depth)


@inlined
def _restart(state: State) -> None:
    """Take back every decision, but remember where the dead ends were and what was filled."""
    run = state.run[0]
    for number in range(len(state.cells)):
        cell = state.cells[number]
        if not without_lowest(cell.letters):
            cell.former = cell.letters
    undo(state, state.frames[0])
    run.depth = run.finished = 0
    run.restart_after = int(run.restart_after * RESTART_GROWTH) + 1
    run.patience = run.restart_after


@inlined
def _widen_to_cube(state: State) -> None:
    """Climb from a fill to the largest small region around it, and give up searching that.

    No earlier cube lies in the region, since that one would have climbed to the same frame.
    """
    run = state.run[0]
    while run.depth and state.frames[run.depth - 1].small:
        run.depth -= 1
        undo(state, state.frames[run.depth])


@inlined
def _is_small(state: State) -> bool:
    """Whether the current node has few table rows, and a bounded number of fills."""
    run = state.run[0]
    rows, by_across, by_down = 0, 1.0, 1.0
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if slot.words > 1:
            rows += slot.words
            if rows > run.cube_rows:
                return False
            # The entries of one direction fix every cell, but for the other's unchecked ones.
            if slot.across or slot.unchecked:
                by_across *= slot.words
            if not slot.across or slot.unchecked:
                by_down *= slot.words
    return bool(min(by_across, by_down) <= run.cube_fills)


@inlined
def _has_room(state: State) -> bool:
    """Whether the stacks can hold whatever one more decision does."""
    run = state.run[0]
    return bool(
        run.top + run.headroom <= len(state.blocks)
        and run.saved_slots + len(state.slots) <= len(state.saved_slots)
    )
