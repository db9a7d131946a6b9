"""A *job* is one run of one task on a user's puzzle. This is what all tasks need for that."""

import contextlib
from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from xword_cp.control import Deadline, Statistics, Status, Stopped
from xword_cp.engine.candidates import problem_of
from xword_cp.engine.lexicon import MOST_TIE, lexicon_of
from xword_cp.engine.parallel.executors import Executor, Local
from xword_cp.engine.parallel.units import Worker
from xword_cp.engine.problem import Positions, Problem
from xword_cp.engine.query import Query
from xword_cp.engine.solver import Solver
from xword_cp.engine.tuning import Tuning
from xword_cp.errors import ClusterError
from xword_cp.formats.words.wordlist import BUNDLED, load_words
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.results import Progress, Result
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.background import in_background

T = TypeVar("T")

PROGRESS_SECONDS = 0.1
# Longer entries are often phrases, which the bundled list cannot judge.
SHORT_WORD = 6


def commonness() -> dict[str, int]:
    """Numbers that break ties among short words. Long ones have none, and so are all alike."""
    bundled = load_words(BUNDLED).scores
    top = max(bundled.values())
    return {x: int(MOST_TIE * score / top) for x, score in bundled.items() if len(x) <= SHORT_WORD}


@dataclass
class Job:
    """It has `cores` threads, all in a long run for None, or the Dask `cluster` at an address."""

    words: WordList
    grid: Grid
    rules: Rules = field(default_factory=Rules)
    seed: int = 0
    tuning: Tuning = field(default_factory=Tuning)
    cores: int | None = 1
    cluster: str | None = None
    prefer_common: bool = False
    deadline: Deadline = field(default_factory=Deadline)
    progress: Callable[[Progress], object] | None = None

    def __post_init__(self) -> None:
        self.statistics = Statistics()
        self.leader: Fill | None = None  # The best fill so far, where the task has one.
        self.executor: Executor = Local(Worker(self.deadline), self.cores)
        self._result: Result | None = None
        self._reported_at = 0.0

    @cached_property
    def problem(self) -> Problem:
        lexicon = lexicon_of(self.words, commonness if self.prefer_common else None)
        return problem_of(lexicon, self.grid.slots, self.rules)

    @cached_property
    def solver(self) -> Solver:
        return self.solver_of(self.problem)

    @property
    def sources(self) -> list[str]:
        """The input files, which no output may replace."""
        return [*self.words.sources, *self.grid.sources]

    def solver_of(self, problem: Problem, variant: int = 0, tuning: Tuning | None = None) -> Solver:
        base = Query(problem, tuning or self.tuning, self.seed + 7919 * variant)
        return Solver(base, self.deadline, self.statistics)

    def fill(self, positions: Positions) -> Fill:
        return Fill(self.grid, self.problem.entries(positions))

    @property
    def ended(self) -> bool:
        return self._result is not None

    @property
    def result(self) -> Result:
        assert self._result, "the job has not ended"
        return self._result

    @contextlib.contextmanager
    def running(self, limit: int | None = None) -> Iterator[None]:
        """The whole of a task. A stop ends it quietly, and `result` then says how it ended."""
        status = Status.INTERRUPTED
        try:
            yield
            status = Status.COMPLETE
        except Stopped as stop:
            status = stop.status
        finally:
            self.deadline.cancel()
            self.executor.close()
            fills, solver = self.statistics.fills, vars(self).get("solver")
            self._result = Result(
                status=Status.LIMIT if limit and fills >= limit else status,
                fills=fills,
                seconds=self.deadline.elapsed,
                reason=solver.reason if solver else None,
            )
        self._report()

    def connect(self) -> None:
        if self.cluster:
            self.executor = self.deadline.wait_for(self._connect)

    def stream(
        self,
        work: Callable[[Callable[[T], None]], object],
        meanwhile: Callable[[], None] | None = None,
    ) -> Generator[T, None, None]:
        """Do `work` in the background, and yield what it hands to its argument."""

        def poll() -> None:
            if meanwhile:
                meanwhile()
            self.poll()

        return in_background(work, self.deadline, poll)

    def wait_for(self, work: Callable[[], T]) -> T:
        """Do one step of a task in the background."""
        outcome: list[T] = []
        deque(self.stream(lambda put: outcome.append(work())))
        return outcome[0]

    def run(self, work: Callable[[], object]) -> Status:
        """The whole of a task that hands over nothing on the way."""
        with self.running():
            self.wait_for(work)
        return self.result.status

    def poll(self) -> None:
        """For the caller's thread: stop if it is time, and report the progress if that is due."""
        self.deadline.check()
        if self.progress and self.deadline.elapsed >= self._reported_at + PROGRESS_SECONDS:
            self._report()

    def _report(self) -> None:
        self._reported_at = seconds = self.deadline.elapsed
        if self.progress:
            now = Progress(seconds=seconds, best=self.leader, **vars(self.statistics))
            self.progress(replace(now, covered=min(now.covered, 1)))

    def _connect(self) -> Executor:
        try:
            from xword_cp.engine.parallel.cluster import Cluster
        except ModuleNotFoundError as error:
            advice = "in xword-cp's folder, run pip install '.[cluster]'"
            raise ClusterError(f"--scheduler needs Dask ({error}); {advice}") from None
        return Cluster(str(self.cluster))
