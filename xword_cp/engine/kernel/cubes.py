"""How much around a fill goes to CP-SAT as one cube."""

from xword_cp.engine.kernel.jit.primitives import inlined
from xword_cp.engine.kernel.propagate import undo
from xword_cp.engine.kernel.state import State


@inlined
def widen_to_cube(state: State) -> None:
    """Climb from a fill to the highest node that is small enough for a cube.

    The kernel gives up its own search below that node. No earlier cube lies there, since that one
    would have climbed to the same node.
    """
    run = state.run[0]
    while run.depth and state.frames[run.depth - 1].fits_cube:
        run.depth -= 1
        undo(state, state.frames[run.depth])
        state.covered[0] = state.covered[1 + run.depth]


@inlined
def is_small(state: State) -> bool:
    """Whether the current node has few enough table rows and fills to be a cube."""
    run = state.run[0]
    rows = 0
    # The entries of one direction fix every cell, except the other direction's unchecked ones.
    # So each of these two products is a bound on the number of fills.
    by_across = by_down = 1.0
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if slot.words > 1:
            rows += slot.words
            if rows > run.cube_rows:
                return False
            if slot.across or slot.unchecked:
                by_across *= slot.words
            if not slot.across or slot.unchecked:
                by_down *= slot.words
    return bool(min(by_across, by_down) <= run.cube_fills)
