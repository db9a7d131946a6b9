"""The solver's core: what can be asked about one problem. Every job is a client of this.

OR-Tools and the kernel are slow to import, so each is imported only when it is needed.
"""

import contextlib
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from xword_cp.control import Watch
from xword_cp.engine.problem import Cube, Indices, Problem, plain_reason
from xword_cp.engine.tuning import OutOfSteps, Tuning

if TYPE_CHECKING:
    from xword_cp.engine.model import Solve

Accept = Callable[[Indices], bool | None]
"""Takes a fill, and says False if no more are wanted."""


class Core:
    """Each method raises `Stopped` when the watch says so. `steps` bounds the kernel's work."""

    def __init__(self, watch: Watch, tuning: Tuning, whole_model: bool = False) -> None:
        self.watch, self.tuning, self._whole_model = watch, tuning, whole_model
        self._solves: list[Solve] = []

    def abort(self) -> None:
        """Stop CP-SAT, from another thread."""
        for solve in self._solves.copy():
            solve.abort()

    def run(self, solve: "Solve") -> bool:
        """Whether CP-SAT got to the end. A stopped search can claim that, so the watch decides."""
        self._solves.append(solve)
        try:
            self.watch.check()
            ended = solve.run()
        finally:
            self._solves.remove(solve)
        self.watch.check()
        return ended

    def enumerate(
        self,
        problem: Problem,
        limit: int | None,
        accept: Accept,
        seed: int = 0,
        steps: int | None = None,
    ) -> int:
        """Hand over up to `limit` fills, and return their number."""
        return self.conquer(problem, self._cubes(problem, limit, seed, steps), limit, accept)

    def conquer(
        self, problem: Problem, cubes: Iterable[Cube], limit: int | None, accept: Accept
    ) -> int:
        """The same, for some cubes."""
        found = 0

        def take(fill: Indices) -> bool:
            nonlocal found
            if found == limit:  # CP-SAT may call once more after being told to stop.
                return False
            found += 1
            return accept(fill) is not False and found != limit

        for cube in cubes:
            from xword_cp.engine import model

            self.watch.cubes += 1
            exhausted = self.run(model.Enumeration(model.Model(problem, cube), take))
            if found == limit:
                break
            if not exhausted:
                raise RuntimeError("CP-SAT stopped before the end of a cube")
        return found

    def has_fill(self, problem: Problem, steps: int | None = None) -> bool | None:
        """None if `steps` were not enough to tell."""
        self.watch.check()
        if plain_reason(problem):
            return False
        if not problem.slots:
            return True
        with contextlib.suppress(OutOfSteps):
            if self._kernel_decides(problem):
                return any(True for _ in self._cubes(problem, 1, 0, steps))
            return bool(self.enumerate(problem, 1, lambda fill: True, steps=steps))
        return None

    def first_fill(self, problem: Problem, seed: int, steps: int) -> Indices | None:
        """A fill, if there is one that `steps` are enough to find."""
        found: list[Indices] = []
        if not plain_reason(problem):
            with contextlib.suppress(OutOfSteps):
                self.enumerate(problem, 1, found.append, seed, steps)
        return found[0] if found else None

    def tightened(self, problem: Problem) -> Cube | None:
        """`consistent`, unless the problem is small as it is."""
        return problem.whole if self.tuning.is_small(problem.whole) else self.consistent(problem)

    def consistent(self, problem: Problem) -> Cube | None:
        """The candidates less those that crossings rule out at once; None if a slot has none."""
        from xword_cp.engine.parallel import race as split

        return (
            split.consistent(problem, self.tuning, self.watch)
            if all(map(len, problem.whole))
            else None
        )

    def is_one_cube(self, problem: Problem, limit: int | None) -> bool:
        return self._whole_model or self.tuning.needs_no_split(problem.whole, limit)

    def _kernel_decides(self, problem: Problem) -> bool:
        from xword_cp.engine.kernel.build import is_exact

        return not self.is_one_cube(problem, 1) and is_exact(problem)

    def _cubes(
        self, problem: Problem, limit: int | None, seed: int, steps: int | None
    ) -> Iterable[Cube]:
        if self.is_one_cube(problem, limit):
            return [problem.whole]
        from xword_cp.engine.parallel import race as split

        quest = split.Quest(problem, self.tuning, limit, seed)
        return filter(None, split.race(quest, self.watch, steps).onward())
