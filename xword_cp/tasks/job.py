"""A *job* is one run of the solver on a user's puzzle. Filling and counting are here."""

import contextlib
from collections.abc import Callable, Generator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from xword_cp.control import Status, Stopped, Watch
from xword_cp.engine.core import Accept, Core
from xword_cp.engine.lexicon import shelve
from xword_cp.engine.parallel.crew import Crew
from xword_cp.engine.paths import Progress
from xword_cp.engine.problem import Indices, Problem, narrow, plain_reason
from xword_cp.engine.tuning import Tuning
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.results import Result
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.background import Background


@dataclass
class Job:
    """It runs once, in the background. Afterwards `result` says how it ended."""

    words: WordList
    grid: Grid
    watch: Watch = field(default_factory=Watch)
    seed: int = 0
    whole_model: bool = False
    rules: Rules = field(default_factory=Rules)
    tuning: Tuning = field(default_factory=Tuning)
    crew: Crew = field(default_factory=Crew)

    def __post_init__(self) -> None:
        self.core = Core(self.watch, self.tuning, self.whole_model)
        self.reason: str | None = None
        self.status: Status | None = None
        self._background: Background[Any] = Background(self.watch, self.core.abort)
        self.put = self._background.put

    @cached_property
    def problem(self) -> Problem:
        lexicon = shelve(self.words, self.grid, self.rules.include, self.seed)
        problem = narrow(lexicon, self.grid.slots, self.rules)
        self.reason = plain_reason(problem)
        return problem

    @property
    def result(self) -> Result:
        assert self.status, "the job has not ended"
        return Result(
            status=self.status, fills=self.watch.fills, seconds=self._seconds, reason=self.reason
        )

    def fill(self, indices: Indices) -> Fill:
        return Fill(self.grid, tuple(map(self.problem.lexicon.words.__getitem__, indices)))

    def stream(self, work: Callable[[Problem], object]) -> Generator[Any, None, None]:
        """Do `work`, and yield what it hands to `put`."""
        status = Status.INTERRUPTED
        try:
            yield from self._background.stream(lambda: work(self.problem))
            status = Status.COMPLETE
        except Stopped as stop:
            status = stop.status
        finally:
            self.status, self._seconds = status, self.watch.seconds

    def run(self, work: Callable[[Problem], object]) -> Status:
        for _ in self.stream(work):
            pass
        return self.result.status

    def count(self) -> Result:
        def tally(_fill: Indices) -> None:
            self.watch.fills += 1

        self.run(lambda problem: self._pursue(problem, None, tally, counting=True))
        return self.result

    def fills(self, limit: int | None, min_difference: int = 0) -> Generator[Fill, None, None]:
        """Up to `limit` fills as they are found, any two unlike in `min_difference` entries."""

        def work(problem: Problem) -> None:
            if not min_difference:
                self._pursue(problem, limit, self.put)
            elif not self.reason:
                self._vary(problem, limit, min_difference)

        try:
            with contextlib.closing(self.stream(work)) as found:
                for indices in found:
                    self.watch.fills += 1
                    yield self.fill(indices)
        finally:
            self.note_limit(limit)

    def note_limit(self, limit: int | None) -> None:
        """However the search ended, with K fills delivered the job has ended at its limit."""
        if limit and self.watch.fills >= limit:
            self.status = Status.LIMIT

    def resume(
        self, start: Progress | None, limit: int | None, counting: bool = False
    ) -> Generator[Fill | Progress, None, None]:
        """Go on from `start`, or begin. Each `Progress` holds once the fills before it are kept.

        Those may pass `limit`, since a unit of work is never cut short.
        """
        from xword_cp.engine.parallel import race as split
        from xword_cp.engine.parallel import scheduler as sharing

        def work(problem: Problem) -> None:
            quest = split.Quest(problem, self.tuning, limit, self.seed, counting)
            first = start or Progress(() if self.reason else quest.paths())
            self.watch.covered = first.covered
            self.put(first)
            for fills, progress in sharing.advances(quest, first, self.crew, self.watch):
                for item in (*fills, progress):
                    self.put(item)

        with contextlib.closing(self.stream(work)) as items:
            for item in items:
                yield item if isinstance(item, Progress) else self.fill(item)

    def _pursue(
        self, problem: Problem, limit: int | None, accept: Accept, counting: bool = False
    ) -> None:
        if self.reason:
            return
        if self.core.is_one_cube(problem, limit) and not self.crew.cluster:
            self.core.enumerate(problem, limit, accept)
            return
        from xword_cp.engine.parallel import race as split
        from xword_cp.engine.parallel import scheduler as sharing

        quest = split.Quest(problem, self.tuning, limit, self.seed, counting)
        sharing.pursue(quest, self.core, self.crew, accept)

    def _vary(self, problem: Problem, limit: int | None, min_difference: int) -> None:
        """A fresh search for each fill, with the rule that it be unlike each earlier one."""
        compared = [number for number, slot in enumerate(problem.slots) if not slot.wild]
        earlier: list[dict[int, int]] = []

        def keep(fill: Indices) -> bool:
            earlier.append({number: fill[number] for number in compared})
            return self.put(fill)

        while len(earlier) != limit:
            unlike = replace(
                problem, earlier=tuple(earlier), most_alike=len(compared) - min_difference
            )
            if not self.core.enumerate(unlike, 1, keep, self.seed + 7919 * len(earlier)):
                return
            if unlike.most_alike < 0:  # There are fewer entries than would have to differ.
                return
