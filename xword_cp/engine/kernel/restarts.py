"""Starting a dive over, with what it has learnt."""

from xword_cp.engine.kernel.chance import draw
from xword_cp.engine.kernel.jit.primitives import inlined, without_lowest
from xword_cp.engine.kernel.modes import Mode, Strategy
from xword_cp.engine.kernel.propagate import undo
from xword_cp.engine.kernel.state import State

# Each restart may meet this many times the dead ends of the one before, so one of them finishes.
GROWTH = 1.1
# A forgetful dive is there to roam, not to finish, so its limit grows more slowly.
FORGETFUL_GROWTH = 1.02
# At each restart a forgetful dive keeps this share of its dead ends, so that old ones fade.
DEAD_END_DECAY = 0.9
# At this share of its restarts it also drops its preferred letters, and starts somewhere new.
FRESH_STARTS = 0.5


@inlined
def restart(state: State) -> None:
    """Take back every decision, but remember where the dead ends were and what was filled.

    A dive with beliefs that looks for any fill is *forgetful*: it remembers less of both, and so
    goes where the plain dive does not.
    """
    run = state.run[0]
    is_forgetful = run.strategy == Strategy.BELIEF and run.mode == Mode.ANY_FILL
    drops_letters = is_forgetful and draw(run) < FRESH_STARTS
    for index in range(len(state.arcs)):
        arc = state.arcs[index]
        if drops_letters:
            arc.preferred = 0
        elif not without_lowest(state.allowed[index]):
            arc.preferred = state.allowed[index]
        if is_forgetful:
            arc.dead_ends = int(DEAD_END_DECAY * arc.dead_ends)
    undo(state, state.frames[1])
    run.depth = 1
    run.deepest = run.finished = state.covered[0] = 0
    growth = FORGETFUL_GROWTH if is_forgetful else GROWTH
    run.restart_limit = int(run.restart_limit * growth) + 1
    run.dead_ends_left = run.restart_limit
