"""Counting half of a grid that equals its transpose, whose fills come in mirrored pairs."""

import numpy as np

from xword_cp.engine.kernel.state import WINDOW
from xword_cp.engine.paths import Decision, Path
from xword_cp.engine.problem import Problem
from xword_cp.puzzle.cells import Place
from xword_cp.puzzle.grid import Slot


def halved(problem: Problem) -> tuple[Path, ...]:
    """Weighted paths that count like the whole space.

    Of two cells that mirror each other, the first has the earlier letter in as many fills as it
    has the later one. So those count twice, and the fills where the two agree count once.
    """
    # A sweep starts among the first cells, so a decision there is not wasted. Two neighbours are
    # soon both decided, and on open grids the second such pair saved the most.
    places = [(r, c) for r, c in problem.open_places[:WINDOW] if c == r + 1][:2]
    if not places or problem.earlier or not _is_symmetric(problem):
        return (Path(),)
    place, letters = places[-1], problem.alphabet
    paths = []
    for number, letter in enumerate(letters):
        first, later = Decision(place, letter), letters[number + 1 :]
        paths.append(Path((first, Decision(_mirror(place), letter))))
        if later:
            paths.append(Path((first, Decision(_mirror(place), later)), 2))
    return tuple(paths)


def _is_symmetric(problem: Problem) -> bool:
    """The other rules treat all slots alike, so equal candidates are enough."""
    numbers = {slot.places: number for number, slot in enumerate(problem.slots)}

    def has_twin(number: int, slot: Slot) -> bool:
        twin = numbers.get(tuple(map(_mirror, slot.places)))
        return (
            twin is not None
            and problem.slots[twin].pattern == slot.pattern
            and np.array_equal(problem.whole[twin], problem.whole[number])
        )

    return all(has_twin(number, slot) for number, slot in enumerate(problem.slots))


def _mirror(place: Place) -> Place:
    return place[1], place[0]
