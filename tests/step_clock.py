"""The clock that the package reads under test. It goes by work, and not by the wall.

So a time limit ends a search at the same point on any machine, however busy. Time passes only
while a search works: a test that needs more to pass calls `advance`.
"""

import functools
import threading

# About what a full step of the kernel takes.
STEP_SECONDS = 0.01


class StepClock:
    def __init__(self):
        self.steps = 0
        self.on_step = None  # A function to call after each piece of work.
        self._lock = threading.Lock()

    def monotonic(self):
        return self.steps * STEP_SECONDS

    def advance(self, seconds=STEP_SECONDS):
        with self._lock:
            self.steps += max(1, round(seconds / STEP_SECONDS))

    def install(self):
        """Stand in for `time` wherever it steers a task, for the rest of the process."""
        from xword_cp import control
        from xword_cp.cli import compiling, running
        from xword_cp.engine.beam import Beam
        from xword_cp.engine.cp_sat import cp_model
        from xword_cp.engine.lines.search import LineSearch
        from xword_cp.engine.search import Search
        from xword_cp.tasks import runner
        from xword_cp.tasks.crisscross.board import Board
        from xword_cp.wordsearch.making import _Maker

        control.time = compiling.time = running.time = runner.time = self
        Search.step = self._counted(Search.step)
        # A beam's steps are no calls of that method, and may be of any length.
        Beam._tally = self._counted(Beam._tally, lambda beam: min(beam._steps, 10) * STEP_SECONDS)
        LineSearch._one_step = self._counted(LineSearch._one_step)
        Board.anneal = self._counted(Board.anneal)
        _Maker._hide_the_rest = self._counted(_Maker._hide_the_rest)
        # A layout of blocks may take CP-SAT many steps' worth, which it measures by its own work.
        solver = cp_model.CpSolver
        solver.solve = self._counted(solver.solve, lambda run: run.deterministic_time)

    def _counted(self, method, seconds_of=lambda owner: STEP_SECONDS):
        @functools.wraps(method)
        def counted(owner, *arguments, **options):
            outcome = method(owner, *arguments, **options)
            self.advance(seconds_of(owner))
            if self.on_step:
                self.on_step()
            return outcome

        return counted


CLOCK = StepClock()
