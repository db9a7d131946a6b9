"""Starting a dive over, with what it has learnt."""

from xword_cp.engine.kernel.chance import draw
from xword_cp.engine.kernel.jit.primitives import inlined, without_lowest
from xword_cp.engine.kernel.propagate import undo
from xword_cp.engine.kernel.state import State, Strategy

# Each restart may meet this many times the dead ends of the one before, so one of them finishes.
GROWTH, RESTLESS_GROWTH = 1.1, 1.02
# The share of its dead ends that a restless dive remembers.
MEMORY = 0.9


@inlined
def restart(state: State, filled: bool) -> None:
    """Take back every decision, but remember where the dead ends were and what was filled.

    Beliefs that look for any fill are *restless*: they forget, and so roam where the plain dive
    does not.
    """
    run = state.run[0]
    restless = run.strategy == Strategy.BELIEF and not (run.by_score or filled)
    forgets = restless and draw(run) < 0.5
    for index in range(len(state.arcs)):
        arc = state.arcs[index]
        if forgets or not without_lowest(state.allowed[index]):
            arc.former = 0 if forgets else state.allowed[index]
        if restless:
            arc.dead_ends = int(MEMORY * arc.dead_ends)
    undo(state, state.frames[1])
    run.depth = 1
    run.deepest = run.finished = state.covered[0] = 0
    run.restart_after = int(run.restart_after * (RESTLESS_GROWTH if restless else GROWTH)) + 1
    run.patience = run.restart_after
