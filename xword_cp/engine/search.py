"""One depth-first search in the kernel, driven from Python."""

from typing import NamedTuple

import numpy as np

from xword_cp.control import Deadline
from xword_cp.engine.kernel import build
from xword_cp.engine.kernel.frames import Translator
from xword_cp.engine.kernel.jit.loader import bind_step
from xword_cp.engine.kernel.state import NONE, Outcome, State, Strategy
from xword_cp.engine.kernel.tables import word_tables
from xword_cp.engine.paths import Path
from xword_cp.engine.problem import Cube
from xword_cp.engine.query import Goal, Query


class Tally(NamedTuple):
    """What one step came to. `steps` is less than 1 if it ended early."""

    outcome: Outcome
    fills: int
    covered: float
    nodes: int
    steps: float


class Search:
    """It serves any number of queries about one problem, in turn. `variant` varies its chances."""

    def __init__(self, query: Query, strategy: Strategy, variant: int, deadline: Deadline) -> None:
        self.strategy, self._tuning, self._deadline = strategy, query.tuning, deadline
        self._tables = word_tables(query.problem, query.seed)
        self._problem = self._part = query.problem
        self._bind(build.new_state(query.problem, self._tables, query.tuning.list_words))
        self._translator = Translator(query.problem, query.problem, self._tables.alphabet)
        self.run.strategy, self.run.cube_fills = strategy, query.tuning.cube_fills
        self.run.jitter = strategy == Strategy.DIVE or query.seed != 0
        self.run.random = 1 + (query.seed + 7907 * variant) % (2**31 - 2)
        self._weight = 1

    def start(self, query: Query, path: Path | None) -> None:
        """Retract all, assume what `query` does, and follow `path`. Without one it may restart."""
        if (part := query.part or self._problem) is self._part:
            self._retract()
        else:
            self._bind(build.with_root(self.state, self._problem, part))
            self._part = part
            self._translator = Translator(self._problem, part, self._tables.alphabet)
        self._translator.assume(self.state, query.letters)
        self._translator.lay_down(self.state, path or Path())
        self._weight, run = path.weight if path else 1, self.run
        run.counting = query.goal == Goal.COUNT and not query.needs_model
        run.cube_rows = self._tuning.cube_rows if query.needs_model else 0
        run.patience = NONE if path else self._tuning.patience
        run.restart_after, run.deepest = self._tuning.patience, 0
        self.state.covered[0] = 0  # Or a tiny share would be lost in the sum.

    def step(self, winding_up: bool = False) -> Tally:
        """Search on, to a cube, the end, or that of the step's work; if `winding_up`, to a rest."""
        run, covered = self.run, self.state.covered
        run["winding_up"], run["nodes"], run["fills"], run["work"] = winding_up, 0, 0, 0
        before, outcome = covered[0], self._call()
        fills, share = self._weight * int(run["fills"]), self._weight * float(covered[0] - before)
        steps = min(1, int(run["work"]) / self._tuning.step_work)
        return Tally(outcome, fills, share, int(run["nodes"]), steps)

    def cube(self) -> Cube:
        return build.current_cube(self.state)

    def rest(self) -> Path:
        """What is left of a search that rests. The next step goes on with just that."""
        path = Path(self._translator.decisions(self.state), self._weight)
        top = self.state.frames[self.run.depth - 1]
        top.untried |= top.chosen
        return path

    def remember_fill(self) -> None:
        """Try this fill's letters first from now on: the next query will be much like this one."""
        np.copyto(self.state.arcs.former, self.state.allowed, where=self.state.allowed != -1)

    def narrowed(self, query: Query) -> Cube | None:
        self.start(query, Path())
        self.run.narrowing = 1
        while (outcome := self._call()) == Outcome.PAUSED:
            pass
        self.run.narrowing = 0
        return self.cube() if outcome == Outcome.CUBE else None

    def _retract(self) -> None:
        run = self.run
        if run.depth:
            self.state.frames.untried[: run.depth] = 0
            run.finished = 1
            while self._call() != Outcome.DONE:
                pass
        if run.root_holds:  # A dead end before any assumption cannot be taken back.
            run.finished = 0

    def _call(self) -> Outcome:
        self._deadline.check()
        while (outcome := Outcome(self._step(self._tuning.step_work))) == Outcome.FULL:
            self._bind(build.with_more_room(self.state))
        return outcome

    def _bind(self, state: State) -> None:
        self.state, self.run = state, state.run[0]
        self._step = bind_step(state, self._deadline)
