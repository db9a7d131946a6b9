"""Passing a finished fill through CP-SAT's model, as every fill must before it is written."""

from collections.abc import Mapping

from xword_cp.control import Deadline
from xword_cp.engine.parallel.units import enumerate_cube
from xword_cp.engine.problem import Cube, Positions, cube_of
from xword_cp.engine.query import Query
from xword_cp.puzzle.cells import Place
from xword_cp.tasks.job import Job


def verified(job: Job, query: Query, fill: Positions) -> Positions:
    """A fill that the kernel has found, as the model gives it."""
    solution = _solution(job, query, cube_of(fill))
    if solution is None:
        raise RuntimeError("CP-SAT refuses a fill that the kernel has found")
    return solution


def hinted_fill(job: Job) -> Positions | None:
    """The fill that the job's hint spells, if that is a fill of its grid under its rules."""
    if not job.hint or job.solver.reason:
        return None
    return fill_with(job, job.solver.base, job.hint)


def fill_with(job: Job, query: Query, letters: Mapping[Place, str]) -> Positions | None:
    """The fill of a query's problem that some letters spell, if they do."""
    places = query.problem.open_places
    if not all(place in letters for place in places):
        return None
    cube = query.problem.with_letters({place: letters[place] for place in places}).whole
    if not all(len(candidates) for candidates in cube):
        return None
    return _solution(job, query, cube)


def _solution(job: Job, query: Query, cube: Cube) -> Positions | None:
    """Solve a cube that has one word for each slot."""
    found: list[Positions] = []
    # This takes milliseconds, and has no deadline, since the last fills are verified after that.
    enumerate_cube(query, cube, found.append, Deadline())
    job.statistics.cubes += 1
    return found[0] if found else None
