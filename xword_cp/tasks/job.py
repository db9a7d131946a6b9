"""A *job* is one run of one task on a user's puzzle. This is what all tasks need for that."""

import contextlib
import math
from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from xword_cp.control import Deadline, Statistics, Status, Stopped
from xword_cp.engine.candidates import problem_of
from xword_cp.engine.lexicon import Ties, lexicon_of
from xword_cp.engine.parallel.executors import Executor, Local
from xword_cp.engine.parallel.units import Worker
from xword_cp.engine.problem import Positions, Problem
from xword_cp.engine.query import Query
from xword_cp.engine.solver import Solver
from xword_cp.engine.tuning import Tuning
from xword_cp.engine.viewer import ModelViewer
from xword_cp.errors import ClusterError
from xword_cp.messages import Message, Option
from xword_cp.puzzle.cells import Place
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.printing import USUAL_PRINTING, Printing
from xword_cp.puzzle.results import Progress, Result
from xword_cp.puzzle.rules import Rules, sources_of
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.background import in_background
from xword_cp.tasks.wanted import Wanted

T = TypeVar("T")

# The least time between two reports of progress.
PROGRESS_SECONDS = 0.1


@dataclass
class Job:
    """One run of a task.

    `cores` is its number of threads; None starts with one, and takes all if the search proves
    long. With the address of a Dask `cluster`, the search runs there instead.
    """

    words: WordList
    grid: Grid
    rules: Rules = field(default_factory=Rules)
    seed: int = 0
    tuning: Tuning = field(default_factory=Tuning)
    cores: int | None = 1
    cluster: str | None = None
    prefer_common: bool | None = False  # None prefers them if the list is English.
    repairs: bool = False  # Whether to clear first what breaks the rules; see `tasks.repair`.
    want: WordList | None = None  # With these, `words` and `rules` become those that are searched.
    hint: Mapping[Place, str] = field(default_factory=dict)  # Letters to try first.
    viewer: ModelViewer | None = None
    printing: Printing = USUAL_PRINTING
    deadline: Deadline = field(default_factory=Deadline)
    progress: Callable[[Progress], object] | None = None

    def __post_init__(self) -> None:
        self.statistics = Statistics()
        self.leader: Fill | None = None  # The best fill so far, where the task has one.
        self.executor: Executor = Local(Worker(self.deadline), self.cores)
        self._result: Result | None = None
        self._reported_at = 0.0
        self.wanted: Wanted | None = None
        if self.want is not None:
            self.wanted = Wanted(self.want, self.words, self.grid, self.rules, self.ties)
            self.words, self.rules = self.wanted.searched_words, self.wanted.searched_rules

    @cached_property
    def problem(self) -> Problem:
        lexicon = lexicon_of(self.words, self.ties, has_prizes=bool(self.wanted))
        return problem_of(lexicon, self.grid.slots, self.rules)

    @property
    def ties(self) -> Ties | None:
        """What ranks the words of equal score, if anything does."""
        if self.wanted:
            return self.wanted.ties
        if self.prefer_common is None or self.prefer_common:
            from xword_cp.tasks.commonness import common_first, is_english

            if self.prefer_common or is_english(self.words):
                return common_first
        return None

    @cached_property
    def solver(self) -> Solver:
        return self.solver_of(self.problem)

    @property
    def sources(self) -> list[str]:
        """The input files, which no output may replace."""
        return [*self.words.sources, *self.grid.sources, *sources_of(self.rules)]

    def turn_to(self, grid: Grid) -> None:
        """Give the job another grid, before anything has been worked out from its first."""
        assert "problem" not in vars(self)
        self.grid = grid

    def solver_of(
        self, problem: Problem, variant: int = 0, tuning: Tuning | None = None, hinted: bool = True
    ) -> Solver:
        """A solver of another problem than the job's own. Each `variant` has another seed.

        A hinted search pays little heed to scores, and is slow to leave the hint's letters. So one
        for a better fill than the hint, or a quite different one, should not be `hinted`.
        """
        seed = self.seed + 7919 * variant  # A prime, so that near seeds do not share variants.
        hint = self.hint if hinted else {}
        base = Query(problem, tuning or self.tuning, seed, hint=hint, show_model=self.viewer)
        return Solver(base, self.deadline, self.statistics)

    def fill(self, positions: Positions) -> Fill:
        return self.fill_of(self.problem.entries(positions))

    def fill_of(self, slot_words: tuple[str, ...], grid: Grid | None = None) -> Fill:
        """A fill of the job's grid, or of a `grid` that the task has made."""
        words = self.wanted.shown_words if self.wanted else self.words
        return Fill(grid or self.grid, slot_words, words, self.printing)

    def worth(self, fill: Fill) -> tuple[float, float]:
        """What ranks fills: the value of their wanted words, and then their total score."""
        value = self.wanted.value_of(fill.entries.values()) if self.wanted else 0
        return value, math.fsum(fill.scores.values())

    @property
    def ended(self) -> bool:
        return self._result is not None

    @property
    def result(self) -> Result:
        assert self._result, "the job has not ended"
        return self._result

    @contextlib.contextmanager
    def running(self, limit: int | None = None) -> Iterator[None]:
        """Enclose the whole of a task. A stop ends it quietly, and `result` says how it ended."""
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
                seconds=self.deadline.reported,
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

    def wait_for(self, work: Callable[[], T], meanwhile: Callable[[], None] | None = None) -> T:
        """Do one step of a task in the background, and call `meanwhile` often until it is done."""
        outcome: list[T] = []
        for _ in self.stream(lambda put: outcome.append(work()), meanwhile):
            pass  # Nothing is handed over on the way.
        return outcome[0]

    def run(self, work: Callable[[], object]) -> Status:
        """Run the whole of a task that hands over nothing on the way."""
        with self.running():
            self.wait_for(work)
        return self.result.status

    def poll(self) -> None:
        """For the caller's thread: stop if it is time, and report the progress if that is due."""
        self.deadline.check()
        if self.progress and self.deadline.elapsed >= self._reported_at + PROGRESS_SECONDS:
            self._report()

    def _report(self) -> None:
        self._reported_at = self.deadline.elapsed
        if self.progress:
            now = Progress(
                seconds=self.deadline.reported, best=self.leader, **vars(self.statistics)
            )
            self.progress(replace(now, covered=min(now.covered, 1)))

    def _connect(self) -> Executor:
        try:
            from xword_cp.engine.parallel.cluster import Cluster
        except ModuleNotFoundError as error:
            advice = "in xword-cp's folder, run pip install '.[cluster]'"
            raise ClusterError(
                Message(Option("scheduler"), f" needs Dask ({error})", advice=[advice])
            ) from None
        return Cluster(str(self.cluster))
