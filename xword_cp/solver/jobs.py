"""The solver's jobs: narrow, split if that is needed, and let CP-SAT enumerate each cube.

OR-Tools and the kernel are slow to import, so each is imported only when it is needed.
"""

import contextlib
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field

from xword_cp.fill import Fill
from xword_cp.grid import Grid
from xword_cp.result import Result, Status
from xword_cp.solver.background import Background
from xword_cp.solver.lexicon import shelve
from xword_cp.solver.narrow import Cube, Problem, narrow, plain_reason
from xword_cp.solver.tuning import Tuning
from xword_cp.watch import Stopped, Watch
from xword_cp.words import WordList

Words = tuple[str, ...]

# Past this K, the time to all the fills matters more than the time to the first.
MANY_FILLS = 1000


@dataclass
class Job:
    """One search for the fills of a grid. It runs once, by `fills` or by `count`."""

    words: WordList
    grid: Grid
    watch: Watch = field(default_factory=Watch)
    seed: int = 0
    whole_model: bool = False
    tuning: Tuning = field(default_factory=Tuning)
    result: Result | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self._background: Background[Words] = Background(self.watch)
        self._reason: str | None = None

    def fills(self, limit: int | None) -> Generator[Fill, None, None]:
        """Up to `limit` fills, as they are found. Afterwards `result` says how it ended."""
        with contextlib.closing(self._run(lambda: self._solve(limit), limit)) as found:
            for words in found:
                yield Fill(self.grid, words)

    def count(self) -> Result:
        for _ in self._run(self._count, None):
            pass
        assert self.result
        return self.result

    def _run(self, produce: Callable[[], None], limit: int | None) -> Generator[Words, None, None]:
        status = Status.INTERRUPTED
        try:
            with contextlib.closing(self._background.stream(produce)) as found:
                for words in found:
                    self.watch.fills += 1
                    yield words
            status = Status.COMPLETE
        except Stopped as stop:
            status = stop.status
        finally:
            fills = self.watch.fills
            status = Status.LIMIT if fills == limit else status
            seconds = self.watch.seconds
            self.result = Result(status=status, fills=fills, seconds=seconds, reason=self._reason)

    def _narrow(self) -> Problem | None:
        problem = narrow(shelve(self.words, self.grid, self.seed), self.grid.slots)
        self._reason = plain_reason(problem)
        self.watch.check()
        return None if self._reason else problem

    def _is_one_cube(self, problem: Problem, limit: int | None) -> bool:
        return self.whole_model or self.tuning.needs_no_split(problem.whole, limit)

    def _solve(self, limit: int | None) -> None:
        if problem := self._narrow():
            self._conquer(problem, self._cubes(problem, limit), limit)

    def _count(self) -> None:
        if not (problem := self._narrow()):
            return
        if not self._is_one_cube(problem, None):
            from xword_cp.solver import split
            from xword_cp.solver.kernel.build import is_exact

            if is_exact(problem):
                split.count_in_kernel(problem, self.tuning, self.watch)
                return
        self._conquer(problem, self._cubes(problem, None), None)

    def _cubes(self, problem: Problem, limit: int | None) -> Iterable[Cube]:
        if self._is_one_cube(problem, limit):
            return [problem.whole]
        from xword_cp.solver import split

        return split.cubes(
            problem, limit is None or limit > MANY_FILLS, self.seed, self.tuning, self.watch
        )

    def _conquer(self, problem: Problem, cubes: Iterable[Cube], limit: int | None) -> None:
        found = 0

        def accept(words: Words) -> bool:
            nonlocal found
            if found == limit:  # CP-SAT may call once more after being told to stop.
                return False
            found += 1
            return self._background.put(words) and found != limit

        for cube in cubes:
            from xword_cp.solver import model

            self.watch.cubes += 1
            enumeration = model.Enumeration(model.Model(problem, cube), accept)
            self._background.abort = enumeration.abort
            self.watch.check()
            exhausted = enumeration.run()
            if found == limit:
                return
            # A search that was stopped can report OPTIMAL, so the watch has the first word.
            self.watch.check()
            if not exhausted:
                raise RuntimeError("CP-SAT stopped before the end of a cube")
