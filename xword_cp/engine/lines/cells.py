"""Narrowing a cell, and the rules about blocks: their number, their twins and their neighbours."""

from xword_cp.engine.kernel.jit.primitives import bit, inlined, without_lowest
from xword_cp.engine.lines.state import ACROSS, NONE, Record, State

# The news for a line when one of its cells is settled, and when one only loses some symbols.
SETTLED_NEWS = 1.0
NARROWED_NEWS = 0.05


@inlined
def is_settled(symbols: int) -> bool:
    return without_lowest(symbols) == 0


@inlined
def line_of(run: Record, cell: int, way: int) -> int:
    return int(cell // run.width if way == ACROSS else run.height + cell % run.width)


@inlined
def tell_line(state: State, cell: int, way: int, news: float, must: bool) -> None:
    run = state.run[0]
    line = state.lines[line_of(run, cell, way)]
    line.stale |= bit(cell % run.width if way == ACROSS else cell // run.width)
    line.news += news
    if must:
        line.must = 1


@inlined
def neighbour(run: Record, cell: int, number: int) -> int:
    """One of a cell's four neighbours, or NONE beyond the edge."""
    if number == 0:
        return int(cell - run.width if cell >= run.width else NONE)
    if number == 1:
        return int(cell + run.width if cell + run.width < run.cells else NONE)
    if number == 2:
        return cell - 1 if cell % run.width else NONE
    return cell + 1 if (cell + 1) % run.width else NONE


@inlined
def narrow(state: State, cell: int, keep: int) -> bool:
    """Leave a cell only some symbols. Return False if it has none left.

    What follows from a new block is left to `settle_blocks`.
    """
    symbols = state.allowed[cell] & keep
    if symbols == 0:
        return False
    if symbols != state.allowed[cell]:
        state.allowed[cell] = symbols
        settled = is_settled(symbols)
        for way in range(2):
            tell_line(state, cell, way, SETTLED_NEWS if settled else NARROWED_NEWS, settled)
    return True


@inlined
def settle_blocks(state: State) -> bool:
    """Draw the conclusions from the cells that are blocks. Return False if they break a rule."""
    run, node = state.run[0], state.node[0]
    block = bit(run.block)
    blocks = 0
    for cell in range(run.cells):
        of_twin = state.allowed[state.twins[cell]]
        is_known = of_twin == block or not of_twin & block
        if is_known and not narrow(state, cell, block if of_twin == block else ~block):
            return False
        blocks += state.allowed[cell] == block
    if blocks == node.blocks:
        return True
    node.blocks = blocks
    if blocks > run.most_blocks:
        return False
    for cell in range(run.cells):
        is_block = state.allowed[cell] == block
        may_not_be = blocks == run.most_blocks and not is_block
        if run.touch == 0 and state.allowed[cell] & block:
            for number in range(4):
                near = neighbour(run, cell, number)
                if near != NONE and state.allowed[near] == block:
                    may_not_be = True
        if may_not_be and not narrow(state, cell, ~block):
            return False
    return _hangs_together(state)


@inlined
def _hangs_together(state: State) -> bool:
    """Whether the cells that are not blocks are connected, and as loosely as the style allows.

    Where chokes are not allowed, no further block may leave two parts of two cells or more. This
    is the depth-first search of Hopcroft and Tarjan (1973).
    """
    run, walk = state.run[0], state.walk
    block = bit(run.block)
    white = run.cells - state.node[0].blocks
    cell = NONE
    for each in range(run.cells):
        walk[each].order = 0
        if state.allowed[each] != block:
            cell = each
    if cell == NONE:
        return False
    reached = 1
    _reach(walk[cell], NONE, reached)
    while cell != NONE:
        here = walk[cell]
        if here.tried < 4:
            near = neighbour(run, cell, here.tried)
            here.tried += 1
            if near == NONE or state.allowed[near] == block:
                continue
            if walk[near].order:
                here.lowest = min(here.lowest, walk[near].order)
            else:
                reached += 1
                _reach(walk[near], cell, reached)
                cell = near
            continue
        remainder = white - 1 - here.cut_off
        if not run.allows_chokes and here.large_parts + (remainder > 1) > 1:
            return False
        cell = here.parent
        if cell != NONE:
            above = walk[cell]
            above.lowest = min(above.lowest, here.lowest)
            above.size += here.size
            if here.lowest >= above.order:
                above.cut_off += here.size
                above.large_parts += here.size > 1
    return bool(reached == white)


@inlined
def _reach(visit: Record, parent: int, order: int) -> None:
    visit.order = visit.lowest = order
    visit.parent = parent
    visit.size = 1
    visit.tried = visit.cut_off = visit.large_parts = 0
