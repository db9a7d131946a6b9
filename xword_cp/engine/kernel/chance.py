"""The kernel's random numbers."""

from xword_cp.engine.kernel.jit.primitives import inlined
from xword_cp.engine.kernel.state import Record

# Chance may multiply a choice's priority by up to 1 + JITTER, so that restarts differ.
JITTER = 0.5


@inlined
def random_factor(run: Record) -> float:
    """Draw a factor for a choice's priority.

    Mostly it is close to 1. While decisions are drawn by lot it may have any size, and each choice
    then wins about in proportion to its priority.
    """
    number = draw(run)
    return number / (1 - number) if run.random_decisions else 1 + JITTER * number


@inlined
def draw(run: Record) -> float:
    """Draw a number between 0 and 1 from the MINSTD generator, whose products fit in 64 bits."""
    run.random = run.random * 48271 % 2147483647
    return float(run.random / 2147483647)
