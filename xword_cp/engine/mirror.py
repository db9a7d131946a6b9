"""Counting half of a grid that equals its transpose, whose fills come in mirrored pairs."""

import numpy as np

from xword_cp.engine.kernel.state import WINDOW
from xword_cp.engine.paths import Decision, Path
from xword_cp.engine.problem import Problem
from xword_cp.puzzle.cells import Place
from xword_cp.puzzle.grid import Slot


def halved(problem: Problem) -> tuple[Path, ...]:
    """Make weighted paths that give the count of the whole space, with about half the search.

    Take two cells that mirror each other. The first has the earlier letter in just as many fills as
    it has the later one. So the fills where it has the earlier letter count twice, and those where
    the two cells agree count once. A problem that is not symmetric gets the one path to all fills.
    """
    # A sweep starts among the first cells, so a decision there is not wasted. A cell next to the
    # diagonal is close to its mirror image, and on open grids the second such cell saved the most.
    places = [(row, column) for row, column in problem.open_places[:WINDOW] if column == row + 1]
    if not places or not _is_symmetric(problem):
        return (Path(),)
    place = places[1] if len(places) > 1 else places[0]
    paths = []
    for number, letter in enumerate(problem.alphabet):
        first = Decision(place, letter)
        paths.append(Path((first, Decision(_mirror(place), letter))))
        if later_letters := problem.alphabet[number + 1 :]:
            paths.append(Path((first, Decision(_mirror(place), later_letters)), weight=2))
    return tuple(paths)


def _is_symmetric(problem: Problem) -> bool:
    """Whether the transpose of every fill is a fill too.

    Keys and required words treat all slots alike, so for them equal candidates are enough. An
    earlier fill does not, since it bars other words across than down.
    """
    if problem.earlier:
        return False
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
    row, column = place
    return column, row
