"""One depth-first search in the kernel, driven from Python.

`Search` is the kernel's only driver: nothing outside it and `kernel` touches the kernel's arrays.
"""

import math
import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xword_cp.control import Deadline
from xword_cp.engine.hint import farthest_first
from xword_cp.engine.kernel import build
from xword_cp.engine.kernel.frames import Lead, Placed, Translator
from xword_cp.engine.kernel.jit.loader import SEARCH_KERNEL, bind_step
from xword_cp.engine.kernel.modes import Mode, Scope, Strategy, heed_scores, set_mode
from xword_cp.engine.kernel.state import LANES, NONE, Outcome, State
from xword_cp.engine.kernel.tables import word_tables
from xword_cp.engine.paths import Path
from xword_cp.engine.problem import Candidates, Cube, Positions
from xword_cp.engine.query import Goal, Query

# With a seed, this many first decisions are drawn by lot, so that seeds give unlike fills.
RANDOM_DECISIONS = 6
# A node with beliefs costs several plain ones, so such a dive restarts this many times sooner.
BELIEF_RESTART_RATE = 4
# With a target it has only some milliseconds in all, and restarts this many times sooner.
TARGET_RESTART_RATE = 30
# Weighing all words takes a while, so their weights stay until the sharpness falls to this share.
STALE_SHARPNESS = 0.85


class Tally(NamedTuple):
    """What one step came to. `steps` is less than 1 if it ended early."""

    outcome: Outcome
    fills: int
    covered: float
    nodes: int
    steps: float
    log_fills: float | None = None  # A beam's estimate for the whole query, as a logarithm.


class Assessment(NamedTuple):
    """What the kernel makes of some placed words. See `kernel.estimate`."""

    placed: Placed
    log_fills: float  # The natural logarithm of the fills that are left, by Bethe's estimate.
    fingerprint: int
    next_slot: int | None  # None if the grid is full.
    words: NDArray[np.uint32]  # The words that are left to that slot,
    beliefs: NDArray[np.float64]  # and the belief in each.


class Search:
    """A search that serves any number of queries about one problem, one after another.

    Searches with another `variant` draw other random numbers. A search that `has_target` meets only
    the fills that have at least `target` points.
    """

    def __init__(
        self,
        query: Query,
        strategy: Strategy,
        variant: int,
        deadline: Deadline,
        has_target: bool = False,
    ) -> None:
        self.strategy = strategy
        self._has_target = has_target
        self._finds_good_fills = strategy in (Strategy.BELIEF, Strategy.BEAM)
        self._tuning = query.tuning
        self._deadline = deadline
        self._problem = self._part = query.problem
        self._tables = word_tables(query.problem, query.seed)
        self._translator = Translator(query.problem, query.problem, self._tables.alphabet)
        self._path_weight = 1
        self._cube_rows = 0
        self._lead: Lead | None = None
        self._sharpness = math.inf  # That of the present weights, of which there are none yet.

        state = build.new_state(query.problem, self._tables, query.tuning.list_words, strategy)
        self._bind(state._replace(points=query.scoring.points) if has_target else state)
        self.run["cube_fills"] = query.tuning.cube_fills
        self.run["sample"] = query.tuning.sample
        self.run["jitter"] = strategy != Strategy.SWEEP or query.seed != 0
        if query.seed and not has_target:
            self.run["random_decisions"] = RANDOM_DECISIONS
        self.run["random"] = _generator_state(query.seed, variant)

    # Starting on a query.

    def start(self, query: Query, path: Path | None) -> None:
        """Begin to search `path` under the query's assumptions; for None, the whole space."""
        if self.strategy == Strategy.BEAM:
            mode, path = Mode.ESTIMATE, Path()
            self.run["winding_up"] = 0
        elif self._has_target:
            mode = Mode.ON_TARGET
        elif query.goal == Goal.COUNT and not query.needs_model:
            mode = Mode.COUNT
        else:
            mode = Mode.ANY_FILL
        self._begin(query, path, mode)

    def start_near(
        self, query: Query, fill: Positions, free: NDArray[np.bool_], least: ArrayLike
    ) -> None:
        """Begin to search the fills that differ from `fill` only in the `free` cells.

        `least` gives the fewest points that each slot's word may have.
        """
        self.start(query, None)
        self._translator.assume_fill(self.state, fill, free)
        slots = np.asarray(self.state.slots)
        slots["least_points"] = least
        # The dead ends of other areas would draw the search to slots that are now settled.
        slots["crossing_dead_ends"] = slots["claim_dead_ends"] = 0

    def narrowed(self, query: Query) -> Cube | None:
        """Find the candidates that propagation alone leaves, or None if it leaves a slot none."""
        self._begin(query, Path(), Mode.NARROW_ON_TARGET if self._has_target else Mode.NARROW)
        outcome = self._call()
        while outcome == Outcome.PAUSED:
            outcome = self._call()
        return self.cube() if outcome == Outcome.CUBE else None

    def retrace(self, query: Query) -> None:
        """Begin a plain dive that walks straight to the fill that the search is at."""
        letters = self.letters()
        self._begin(query, None, Mode.ANY_FILL, Strategy.DIVE)
        self.prefer(letters)

    # Steering.

    def favour(self, by_slot: ArrayLike) -> None:
        """Say how `assess` is to choose the next slot. One with more favour comes sooner."""
        self.state.favour[:] = by_slot

    def prefer(self, letters: NDArray[np.int64]) -> None:
        """Try these letters first. They are by arc, as `letters` gives them, with -1 for none."""
        np.copyto(self.state.arcs["preferred"], letters, where=letters != -1)

    def follow_hint(self, query: Query) -> None:
        """Have a dive that has just started, without a path, walk along the query's hint."""
        hint = {**query.hinted_letters, **query.letters}
        self.prefer(self._translator.by_arc(self.state, hint))
        in_order = {place: hint[place] for place in farthest_first(self._part, hint)}
        self._translator.lay_down_letters(self.state, in_order)

    def weigh(self, weights: ArrayLike) -> None:
        """Give beliefs a weight for each word, by its index."""
        self.state.weights[:] = weights

    def sharpen(self, query: Query, sharpness: float) -> None:
        """Have beliefs care for scores as much as `sharpness` says. At 0, any fill will do."""
        heed_scores(self.run, sharpness > 0)
        is_fresh = STALE_SHARPNESS * self._sharpness <= sharpness <= self._sharpness
        if not is_fresh and query.scoring.matters:
            self.weigh(query.scoring.weights(sharpness, query.seed))
            self._sharpness = sharpness

    @property
    def target(self) -> int:
        """The points that a fill must have. They may be raised between any two steps."""
        return int(self.run["target"])

    @target.setter
    def target(self, points: int) -> None:
        self.run["target"] = points

    # Searching.

    def step(self, winding_up: bool = False, most: float = 1) -> Tally:
        """Search on to the next cube or to the end, for `most` of one step's work at the longest.

        If `winding_up`, also stop at the first point where the search can `rest`.
        """
        run = self.run
        run["winding_up"] = winding_up
        run["nodes"] = run["fills"] = run["work"] = 0
        covered_before = self.state.covered[0]
        outcome = self._call(min(most, 1))
        if outcome == Outcome.CUBE:
            run["cube_rows"] = self._cube_rows
        return Tally(
            outcome,
            fills=self._path_weight * int(run["fills"]),
            covered=self._path_weight * float(self.state.covered[0] - covered_before),
            nodes=int(run["nodes"]),
            steps=min(1, int(run["work"]) / self._tuning.step_work),
        )

    def assess(self, placed: Placed) -> Assessment | None:
        """For a beam, place some words and look at what is left. Return None at a dead end."""
        if not self._lead:
            self._lead = Lead(self.state)
        self._lead.to(placed)
        outcome = self._call()
        while outcome == Outcome.PAUSED:
            outcome = self._call()
        if outcome == Outcome.DONE:
            return None
        run, state = self.run, self.state
        slot, words = int(run["next_slot"]), run["listed"]
        return Assessment(
            placed,
            log_fills=8 * math.log(max(state.estimate[0], sys.float_info.min)),
            fingerprint=int(run["fingerprint"]),
            next_slot=None if slot == NONE else slot,
            words=state.listed[:words].copy(),
            beliefs=state.beliefs[:words].copy(),
        )

    def rest(self) -> Path:
        """Describe what is left of a search that rests. The next step goes on with just that."""
        path = Path(self._translator.decisions(self.state), self._path_weight)
        top = self.state.frames[self.run.depth - 1]
        top.untried |= top.chosen
        return path

    # Reading the current node.

    def cube(self) -> Cube:
        return build.current_cube(self.state)

    def fill(self) -> Positions:
        """Read the current cube as a fill. Each slot must be down to one word."""
        return tuple(np.asarray(self.state.slots)["word"].tolist())

    def letters(self) -> NDArray[np.int64]:
        """Copy the letters of the current fill, in the form that `prefer` takes."""
        return self.state.allowed.copy()

    def beliefs(self, number: int, candidates: Candidates) -> NDArray[np.float64]:
        """For each candidate of a slot, multiply the messages about its letters."""
        state = self.state
        arcs = np.arange(state.slots[number].first_arc, state.slots[number].end_arc)
        letters = state.letters[state.arcs["column"][arcs] + LANES * candidates[:, None]]
        messages = state.messages[arcs * self._tables.width + letters]
        beliefs: NDArray[np.float64] = np.prod(messages, axis=1, dtype=np.float64)
        return beliefs

    @property
    def upper_bound(self) -> int:
        """The most points that a fill can have, as far as the last `narrowed` could tell."""
        return int(self.run["upper_bound"])

    def dead_ends(self) -> NDArray[np.int64]:
        """Count the dead ends that each slot has had a part in."""
        slots = np.asarray(self.state.slots)
        dead_ends: NDArray[np.int64] = slots["crossing_dead_ends"] + slots["claim_dead_ends"]
        return dead_ends

    def slots_by_cell(self) -> NDArray[np.int64]:
        """Give two rows, with the two slots of each open cell, or its only slot twice."""
        return self._translator.slots_by_cell(self.state)

    def _begin(
        self, query: Query, path: Path | None, mode: Mode, strategy: Strategy | None = None
    ) -> None:
        """Take back the last query, and set the kernel up for this one."""
        part = query.part or self._problem
        if part is self._part:
            self._retract()
        else:
            self._bind(build.with_root(self.state, self._problem, part))
            self._part = part
            self._translator = Translator(self._problem, part, self._tables.alphabet)
        self._lead = None
        self._translator.assume(self.state, query.letters)
        self._translator.lay_down(self.state, path or Path())
        self._path_weight = path.weight if path else 1
        self.state.covered[0] = 0  # Or a tiny share would be lost in the sum.

        self.run["restart_limit"] = self._first_restart_limit()
        self.run["deepest"] = 0
        set_mode(
            self.run,
            mode,
            self.strategy if strategy is None else strategy,
            Scope.PATH if path else Scope.ALL,
        )

        # Only CP-SAT has a use for cubes that are larger than one fill.
        wants_cubes = query.needs_model and not self._has_target
        self._cube_rows = self._tuning.cube_rows if wants_cubes else 0
        # The good fill that beliefs find is a cube to itself, so that it is the first one listed.
        self.run["cube_rows"] = 0 if self._finds_good_fills else self._cube_rows

    def _first_restart_limit(self) -> int:
        dead_ends = self._tuning.restart_dead_ends
        if self.strategy != Strategy.BELIEF:
            return dead_ends
        return dead_ends // (TARGET_RESTART_RATE if self._has_target else BELIEF_RESTART_RATE) + 1

    def _retract(self) -> None:
        """Have the kernel back up to the root, by leaving it no letter to try on the way."""
        run = self.run
        if run.depth:
            self.state.frames.untried[: run.depth] = 0
            run.finished = 1
            run.laid_down = 0
            run.bound_due = run.belief_updates = 0
            while self._call() != Outcome.DONE:
                pass
        if run.root_holds:  # A dead end before any assumption cannot be taken back.
            run.finished = 0

    def _call(self, steps: float = 1) -> Outcome:
        """Run the kernel once, and give it more room as often as it asks for that."""
        self._deadline.check()
        work = math.ceil(steps * self._tuning.step_work)
        outcome = Outcome(self._step(work))
        while outcome == Outcome.FULL:
            self._bind(build.with_more_room(self.state))
            outcome = Outcome(self._step(work))
        return outcome

    def _bind(self, state: State) -> None:
        self.state = state
        self.run = state.run[0]
        self._step = bind_step(SEARCH_KERNEL, state, self._deadline)


def _generator_state(seed: int, variant: int) -> int:
    """Turn a seed and a variant into a state of the kernel's generator, from 1 to 2**31 - 2.

    Two primes keep the pairs apart, and two rounds of the generator's multiplier spread small ones.
    """
    return 1 + (7919 * seed + 7907 * variant) * 48271**2 % (2**31 - 2)
