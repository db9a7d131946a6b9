"""Split: the first half of cube-and-conquer (Heule and others, 2011), driven from Python.

The cubes are disjoint and together hold every fill, because they all come from one depth-first
search. Two searches race to be that one: a *dive*, which is quick to find a first fill, and a
*sweep*, which is quick to exhaust the space.
"""

import itertools
from collections.abc import Iterator

from xword_cp.solver.kernel import build
from xword_cp.solver.kernel.compiled import bind_step
from xword_cp.solver.kernel.state import NONE, Outcome, Strategy
from xword_cp.solver.narrow import Cube, Problem
from xword_cp.solver.tuning import OutOfSteps, Tuning
from xword_cp.watch import Watch

# A sweep that covers less of the space in a step is stuck in a corner, and a dive will do better.
HEADWAY = 1e-7
# The favourite of the race gets all but one in this many steps.
ROUND = 8


class Search:
    """One run of the kernel over a problem."""

    def __init__(
        self,
        problem: Problem,
        strategy: Strategy,
        seed: int,
        tuning: Tuning,
        watch: Watch,
    ) -> None:
        tables = problem.lexicon.once(build.Tables, lambda: build.word_tables(problem.lexicon))
        self._state = build.root_state(problem, tables)
        self._step = bind_step(self._state, watch)
        self._work, self._watch = tuning.step_work, watch
        self.run = self._state.run[0]
        self.run.strategy = strategy
        self.run.cube_rows, self.run.cube_fills = tuning.cube_rows, tuning.cube_fills
        self.run.patience = tuning.patience if strategy == Strategy.DIVE else NONE
        self.run.restart_after = tuning.patience
        self.run.random = 1 + seed % (2**31 - 2)
        self.outcome = Outcome.PAUSED

    def step(self) -> None:
        self._watch.check()
        nodes = self.run.nodes
        self.outcome = Outcome(self._step(self._work))
        self._watch.nodes += int(self.run.nodes - nodes)
        if self.outcome == Outcome.FULL:
            self._state = build.with_more_room(self._state)
            self._step = bind_step(self._state, self._watch)

    @property
    def decided(self) -> bool:
        """Whether it has shown that there is a fill, or that there is none."""
        return bool(self.run.fills) or self.outcome == Outcome.DONE

    @property
    def covered(self) -> float:
        """The share of the space that lies behind, taking a cell's letters as equally likely."""
        share, width = 0.0, 1.0
        for choices, untried in self._state.frames[: self.run.depth][
            ["choices", "untried"]
        ].tolist():
            width /= choices
            share += width * (choices - 1 - (untried % 2**64).bit_count())
        return share

    def cube(self) -> Cube:
        return build.current_cube(self._state)


def cubes(
    problem: Problem,
    exhaustive: bool,
    seed: int,
    tuning: Tuning,
    watch: Watch,
    steps: int | None = None,
) -> Iterator[Cube]:
    """Small sub-problems that between them hold each fill once, found as they are asked for."""
    dive, sweep = _contenders(problem, seed, tuning, watch)
    search, sweep_leads = _race(dive, sweep, steps)
    if exhaustive and sweep_leads and search.outcome != Outcome.DONE:
        search = sweep
    del dive, sweep
    while search.outcome != Outcome.DONE:
        if search.outcome == Outcome.CUBE:
            yield search.cube()
        search.step()


def count_in_kernel(problem: Problem, tuning: Tuning, watch: Watch) -> None:
    """Count the fills in `watch.fills`, without CP-SAT."""
    dive, sweep = _contenders(problem, 0, tuning, watch)
    sweep.run.counting = 1
    # The dive may prove at once that one corner has no fill, where the sweep never gets.
    if _race(dive, sweep)[0] is dive and dive.outcome == Outcome.DONE:
        return
    watch.fills = int(sweep.run.fills)
    while sweep.outcome != Outcome.DONE:
        sweep.step()
        watch.fills = int(sweep.run.fills)


def consistent(problem: Problem, tuning: Tuning, watch: Watch) -> Cube | None:
    """The problem made arc consistent, or None if that leaves a slot without a word."""
    search = Search(problem, Strategy.NARROW, 0, tuning, watch)
    while search.outcome not in (Outcome.CUBE, Outcome.DONE):
        search.step()
    return search.cube() if search.outcome == Outcome.CUBE else None


def _contenders(problem: Problem, seed: int, tuning: Tuning, watch: Watch) -> list[Search]:
    return [Search(problem, how, seed, tuning, watch) for how in (Strategy.DIVE, Strategy.SWEEP)]


def _race(dive: Search, sweep: Search, steps: int | None = None) -> tuple[Search, bool]:
    """The first search to find a fill or to end, and whether the sweep was making headway.

    Turns go by work done, not by time, so the same search wins on every machine.
    """
    sweep_leads = False
    for turn in itertools.count(1):
        if (turn % ROUND == 0) == sweep_leads:
            dive.step()
        else:
            before = sweep.covered
            sweep.step()
            sweep_leads = sweep.covered - before > HEADWAY
        if dive.decided or sweep.decided:
            break
        if turn == steps:
            raise OutOfSteps
    return dive if dive.decided else sweep, sweep_leads
