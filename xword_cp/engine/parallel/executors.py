"""The local pool. The kernel and CP-SAT release the interpreter lock, so threads are enough.

They start at once and share the word tables, where a process would need most of a second.
"""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self

from xword_cp.control import Watch
from xword_cp.engine.kernel.state import Strategy
from xword_cp.engine.parallel.crew import Crew
from xword_cp.engine.parallel.race import Quest
from xword_cp.engine.parallel.units import Report, Unit, Worker


class Threads:
    """A `Pool`."""

    def __init__(self, quest: Quest, watch: Watch, crew: Crew) -> None:
        self.steps, self._jobs = quest.tuning.unit_steps, crew.jobs
        # This compiles the kernel under the job's watch, and builds the tables only once.
        quest.search(Strategy.SWEEP, watch)
        self._worker = Worker(quest)
        self._executor = ThreadPoolExecutor(crew.jobs, "xword-cp")
        self._solo_until = time.monotonic() + crew.solo_seconds

    @property
    def size(self) -> int:
        return 1 if time.monotonic() < self._solo_until else self._jobs

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._worker.watch.interrupted = True
        self._executor.shutdown(cancel_futures=True)

    def submit(self, unit: Unit) -> Future[Report]:
        return self._executor.submit(self._worker.do, unit)

    def collect(self, done: Future[Report]) -> Report:
        return done.result()
