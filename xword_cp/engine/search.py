"""One depth-first search in the kernel, driven from Python."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xword_cp.control import Deadline
from xword_cp.engine.hint import farthest_first
from xword_cp.engine.kernel import build
from xword_cp.engine.kernel.frames import Translator
from xword_cp.engine.kernel.jit.loader import bind_step
from xword_cp.engine.kernel.state import LANES, NONE, Outcome, State, Strategy
from xword_cp.engine.kernel.tables import word_tables
from xword_cp.engine.paths import Path
from xword_cp.engine.problem import Candidates, Cube, Positions
from xword_cp.engine.query import Goal, Query

# With a seed, this many first decisions are drawn by lot.
RANDOM_DECISIONS = 6
# Beliefs restart this many times sooner than a plain dive, and within a region sooner still.
BELIEF_RESTART_RATE, REGION_RESTART_RATE = 4, 30


class Tally(NamedTuple):
    """What one step came to. `steps` is less than 1 if it ended early."""

    outcome: Outcome
    fills: int
    covered: float
    nodes: int
    steps: float


class Search:
    """It serves any number of queries about one problem, in turn. `variant` varies its chances."""

    def __init__(
        self,
        query: Query,
        strategy: Strategy,
        variant: int,
        deadline: Deadline,
        bounded: bool = False,
    ) -> None:
        self.strategy, self._tuning, self._deadline = strategy, query.tuning, deadline
        self._tables = word_tables(query.problem, query.seed)
        self._problem = self._part = query.problem
        believing = strategy == Strategy.BELIEF
        state = build.new_state(query.problem, self._tables, query.tuning.list_words, believing)
        self._bind(state._replace(points=query.scoring.points) if bounded else state)
        self._translator = Translator(query.problem, query.problem, self._tables.alphabet)
        run = self.run
        run.cube_fills, run.sample, run.bounded = (
            query.tuning.cube_fills,
            query.tuning.sample,
            bounded,
        )
        run.jitter = strategy != Strategy.SWEEP or query.seed != 0
        run.random_decisions = RANDOM_DECISIONS * (query.seed != 0 and not bounded)
        run.random = 1 + (7919 * query.seed + 7907 * variant) * 48271**2 % (2**31 - 2)
        run.by_score = 1
        self._weight, self._sharpness = 1, math.inf

    def sharpen(self, query: Query, sharpness: float) -> None:
        """Weigh the words anew, unless that would change little. At 0, any fill will do."""
        self.run["by_score"] = sharpness > 0
        if not 0.85 * self._sharpness <= sharpness <= self._sharpness and query.scoring.matters:
            self.state.weights[:] = query.scoring.weights(sharpness, query.seed)
            self._sharpness = sharpness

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
        believing = self.strategy == Strategy.BELIEF
        tuning, bounded = self._tuning, run["bounded"]
        patience = (
            tuning.restart_dead_ends
            if not believing
            else tuning.restart_dead_ends
            // (REGION_RESTART_RATE if bounded else BELIEF_RESTART_RATE)
            + 1
        )
        run["strategy"], run["retracing"], run["deepest"] = self.strategy, 0, 0
        run["counting"] = query.goal == Goal.COUNT and not query.needs_model
        run["dead_ends_left"], run["restart_limit"] = NONE if path else patience, patience
        # The fill that beliefs find is a cube to itself, so that it comes first.
        self._cube_rows = self._tuning.cube_rows * (query.needs_model and not bounded)
        run["cube_rows"] = 0 if believing else self._cube_rows
        self.state.covered[0] = 0  # Or a tiny share would be lost in the sum.

    def step(self, winding_up: bool = False, most: float = 1) -> Tally:
        """Search on, to a cube, the end, or that of the step's work; if `winding_up`, to a rest."""
        run, covered = self.run, self.state.covered
        run["winding_up"], run["nodes"], run["fills"], run["work"] = winding_up, 0, 0, 0
        before, outcome = covered[0], self._call(min(most, 1))
        covered = self.state.covered
        if outcome == Outcome.CUBE:
            run["cube_rows"] = self._cube_rows
        fills, share = self._weight * int(run["fills"]), self._weight * float(covered[0] - before)
        steps = min(1, int(run["work"]) / self._tuning.step_work)
        return Tally(outcome, fills, share, int(run["nodes"]), steps)

    def cube(self) -> Cube:
        return build.current_cube(self.state)

    def fill(self) -> Positions:
        """The cube, where that is one fill."""
        return tuple(np.asarray(self.state.slots)["word"].tolist())

    def rest(self) -> Path:
        """What is left of a search that rests. The next step goes on with just that."""
        path = Path(self._translator.decisions(self.state), self._weight)
        top = self.state.frames[self.run.depth - 1]
        top.untried |= top.chosen
        return path

    def letters(self) -> NDArray[np.int64]:
        """Those of the current fill, for `prefer`."""
        return self.state.allowed.copy()

    def prefer(self, letters: NDArray[np.int64]) -> None:
        np.copyto(self.state.arcs["preferred"], letters, where=letters != -1)

    def follow_hint(self, query: Query) -> None:
        """Have a dive that has just started, without a path, walk along the query's hint."""
        hint = {**query.hinted_letters, **query.letters}
        self.prefer(self._translator.by_arc(self.state, hint))
        in_order = {place: hint[place] for place in farthest_first(self._part, hint)}
        self._translator.lay_down_letters(self.state, in_order)

    def beliefs(self, number: int, candidates: Candidates) -> NDArray[np.float64]:
        """The product of the messages that each candidate of a slot has at its cells."""
        state, slot = self.state, self.state.slots[number]
        arcs = np.arange(slot.first_arc, slot.end_arc)
        letters = state.letters[state.arcs["column"][arcs] + LANES * candidates[:, None]]
        messages = state.messages[arcs * self._tables.width + letters]
        beliefs: NDArray[np.float64] = np.prod(messages, axis=1, dtype=np.float64)
        return beliefs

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
            run.finished, run.bound_due, run.belief_updates = 1, 0, 0
            while self._call() != Outcome.DONE:
                pass
        if run.root_holds:  # A dead end before any assumption cannot be taken back.
            run.finished = 0

    def _call(self, steps: float = 1) -> Outcome:
        self._deadline.check()
        work = math.ceil(steps * self._tuning.step_work)
        while (outcome := Outcome(self._step(work))) == Outcome.FULL:
            self._bind(build.with_more_room(self.state))
        return outcome

    def _bind(self, state: State) -> None:
        self.state, self.run = state, state.run[0]
        self._step = bind_step(state, self._deadline)
