"""Starting a dive over, with what it has learnt."""

from xword_cp.engine.kernel.chance import draw
from xword_cp.engine.kernel.jit.primitives import inlined, without_lowest
from xword_cp.engine.kernel.propagate import undo
from xword_cp.engine.kernel.state import State, Strategy

# Each restart may meet this many times the dead ends of the one before, so one of them finishes.
GROWTH, FORGETFUL_GROWTH = 1.1, 1.02
# The share of its dead ends that a forgetful dive remembers.
MEMORY = 0.9


@inlined
def restart(state: State, filled: bool) -> None:
    """Take back every decision, but remember where the dead ends were and what was filled.

    Beliefs that look for any fill are *forgetful*: they forget, and so roam where the plain dive
    does not.
    """
    run = state.run[0]
    forgetful = run.strategy == Strategy.BELIEF and not (run.by_score or filled)
    forgets = forgetful and draw(run) < 0.5
    for index in range(len(state.arcs)):
        arc = state.arcs[index]
        if forgets or not without_lowest(state.allowed[index]):
            arc.preferred = 0 if forgets else state.allowed[index]
        if forgetful:
            arc.dead_ends = int(MEMORY * arc.dead_ends)
    undo(state, state.frames[1])
    run.depth = 1
    run.deepest = run.finished = state.covered[0] = 0
    run.restart_limit = int(run.restart_limit * (FORGETFUL_GROWTH if forgetful else GROWTH)) + 1
    run.dead_ends_left = run.restart_limit
