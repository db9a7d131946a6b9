"""The kinds of search that the kernel runs, and which of them are legal.

Three settings say what a search does. Its *mode* is what it looks for, its *strategy* is how it
picks the next decision, and its *scope* says whether it follows a path or may restart.

Python sets them only through the two functions here, so no illegal mix can arise. The kernel itself
changes them only at the first fill: restarts end, and a dive with beliefs turns into a RETRACE.
"""

from enum import Enum, IntEnum, auto

from xword_cp.engine.kernel.state import NONE, Record


class Mode(IntEnum):
    """What a search looks for, and so what it does when it gets there."""

    ANY_FILL = 0  # Return at each fill, with the cube around it.
    GOOD_FILL = 1  # The same, but decide whole words, as beliefs and scores suggest.
    RETRACE = 2  # Walk again, cell by cell, to the fill that beliefs found. Then as ANY_FILL.
    COUNT = 3  # Add the fills up, and return at none of them.
    NARROW = 4  # Decide nothing: return as soon as propagation is done.
    ON_TARGET = 5  # Return at each fill that has the target's points, and prune by the bound.
    NARROW_ON_TARGET = 6  # As NARROW, with the pruning of ON_TARGET.
    ESTIMATE = 7  # Follow the decisions that are laid down, and estimate the fills that are left.


class Strategy(IntEnum):
    """How a search picks its next decision."""

    DIVE = 0  # Go where the dead ends have been. This is quick to find a first fill.
    SWEEP = 1  # Keep the whole tree small. This suits a count, or a proof that there is no fill.
    BELIEF = 2  # Dive as belief propagation suggests. This finds fills with good scores.
    BEAM = 3  # Leave the decisions to Python, which keeps the most promising nodes. See `beam`.


class Scope(Enum):
    """Which fills a search is in charge of."""

    PATH = auto()  # Those of one path. It never restarts, so what is left is always a path again.
    ALL = auto()  # All of them, so that it is free to restart until it has found one.


_PATH, _ALL, _BOTH = {Scope.PATH}, {Scope.ALL}, set(Scope)

# The scopes that each mode allows with each strategy. The gaps have these reasons:
# - A sweep learns nothing from its dead ends, so a restart would only repeat its work.
# - Only beliefs can rank whole words, which is what GOOD_FILL decides by.
# - Beliefs retrace their first fill by restarting. That would leave a path, and spoil a count.
#   Under the bound they do not retrace, since that search is never saved or shared.
# - Narrowing makes no decision, so it has nothing to restart.
# - A beam decides everything itself, and needs only estimates.
# - Only the kernel can begin a RETRACE, since only it has the fill to walk to.
LEGAL: dict[Mode, dict[Strategy, set[Scope]]] = {
    Mode.ANY_FILL:         {Strategy.SWEEP: _PATH, Strategy.DIVE: _BOTH, Strategy.BELIEF: _ALL},
    Mode.GOOD_FILL:        {                                             Strategy.BELIEF: _ALL},
    Mode.RETRACE:          {},
    Mode.COUNT:            {Strategy.SWEEP: _PATH, Strategy.DIVE: _BOTH},
    Mode.NARROW:           {Strategy.SWEEP: _PATH, Strategy.DIVE: _PATH, Strategy.BELIEF: _PATH},
    Mode.ON_TARGET:        {Strategy.SWEEP: _PATH, Strategy.DIVE: _BOTH, Strategy.BELIEF: _BOTH},
    Mode.NARROW_ON_TARGET: {Strategy.SWEEP: _PATH, Strategy.DIVE: _PATH, Strategy.BELIEF: _PATH},
    Mode.ESTIMATE:         {Strategy.BEAM: _PATH},
}  # fmt: skip


def set_mode(run: Record, mode: Mode, strategy: Strategy, scope: Scope) -> None:
    """Set the kind of a search, or raise `ValueError` if that mix is not legal.

    A search of ALL fills first restarts after `run.restart_limit` dead ends.
    """
    if scope not in LEGAL[mode].get(strategy, ()):
        raise ValueError(f"the kernel cannot do {mode.name} by {strategy.name} over {scope.name}")
    run["mode"] = mode
    run["strategy"] = strategy
    run["dead_ends_left"] = run["restart_limit"] if scope == Scope.ALL else NONE


def heed_scores(run: Record, heeds: bool) -> None:
    """Switch a dive with beliefs between GOOD_FILL and ANY_FILL, where it stands.

    Any other search stays as it is, and so does a dive that has found its fill.
    """
    is_for_a_fill = run["mode"] in (Mode.ANY_FILL, Mode.GOOD_FILL)
    if is_for_a_fill and run["strategy"] == Strategy.BELIEF:
        run["mode"] = Mode.GOOD_FILL if heeds else Mode.ANY_FILL
