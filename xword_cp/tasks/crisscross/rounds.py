"""The search for layouts, in *rounds* that cool their boards ever more slowly.

A round anneals a fresh board on each core, and more if more layouts are wanted than there are
cores. A short round soon has a fair layout, and a long one finds a better. The search ends once
longer rounds have stopped gaining anything.
"""

import contextlib
import functools
import math
import random
from typing import Any, NamedTuple

from numba.core import event

from xword_cp.control import compiling
from xword_cp.puzzle.cells import MAX_SIDE
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.tasks.crisscross.annealing import Weights, anneal
from xword_cp.tasks.crisscross.board import Board, Layout, Size
from xword_cp.tasks.job import Job
from xword_cp.tasks.runner import AnytimeSearch, Leaderboard, Workers

# A *batch* is this many moves at one temperature, between two looks at the deadline.
BATCH_MOVES = 100_000
# In the first round, a board gets this many batches for each word.
FIRST_BATCHES_PER_WORD = 0.5
# Each round is this many times as long as the one before.
ROUND_GROWTH = 4
# The search ends after this many rounds in a row that have gained nothing.
MOST_IDLE_ROUNDS = 2
# A board that is still being annealed shows its best layout after every so many batches.
SHOW_BATCHES = 20
# Boards are cooled within this share of the time that is left, so that the last one is not lost.
TIME_SHARE = 0.98
# Without a size, the grid starts with this many cells for each letter of the list.
CELLS_PER_LETTER = 2.3
# Its side is multiplied by this after a round that has left words out.
SIDE_GROWTH = 1.1
# A list with more than this many letters for each cell cannot nearly fit.
OVERFULL_LETTERS_PER_CELL = 1.1
# About how long Numba takes to compile the annealing, as the user is told.
COMPILE_SECONDS = 10


class Schedule(NamedTuple):
    """The weights, and the first and last temperature. All were found by trial."""

    weights: Weights
    hot: float
    cold: float


# For a list with more letters than the grid can hold. Short words are worth more here.
OVERFULL = Schedule(Weights(crossing=0.1, letter=0.05, piece=0.3), hot=0.14, cold=0.05)
# For a list that may just fit. What matters is to place every word.
TIGHT = Schedule(Weights(crossing=0.2, letter=0.0, piece=0.2), hot=0.33, cold=0.17)
# For a list that is known to fit. What is left to gain is crossings.
ROOMY = Schedule(Weights(crossing=1.0, letter=0.0, piece=0.5), hot=0.42, cold=0.17)


class Rounds(AnytimeSearch):
    """The search for the `limit` best layouts of some words. Without a `size`, it picks one."""

    def __init__(self, job: Job, words: list[str], size: Size | None, limit: int) -> None:
        self._job = job
        self._words = words
        self._limit = limit
        self._letters = sum(map(len, words))
        self._may_grow = size is None
        self._size = size or self._first_size()
        self._layouts = Leaderboard[Layout](limit, key=lambda layout: layout)
        self._workers = Workers(job)
        self._boards = 0  # How many have been started. A board's number is its seed.
        self._fills: dict[Layout, Fill] = {}  # What `best_fills` returned last.

    @property
    def version(self) -> int:
        return self._layouts.changes

    def best_fills(self) -> list[Fill]:
        self._fills = {
            layout: self._fills.get(layout) or self._as_fill(layout)
            for layout in self._layouts.best_first()
        }
        return list(self._fills.values())

    def work(self) -> None:
        if not self._words:
            return
        self._compile()
        deadline = self._job.deadline
        batches = math.ceil(FIRST_BATCHES_PER_WORD * len(self._words))
        idle_rounds = 0
        while idle_rounds < MOST_IDLE_ROUNDS:
            started = deadline.spent
            before = self._achievements()
            self._run_round(batches)
            seconds = deadline.spent - started
            if self._may_grow and not self._has_placed_all and not idle_rounds:
                side = min(MAX_SIDE, math.ceil(SIDE_GROWTH * self._size[0]))
                self._size = side, side
            idle_rounds = idle_rounds + 1 if self._achievements() == before else 0
            if seconds * ROUND_GROWTH * 3 < deadline.left:
                batches *= ROUND_GROWTH
            else:
                # The next round is the last that there is time for. With this many batches it is
                # cooled by the clock, and so takes all the time that is left.
                batches *= ROUND_GROWTH**3

    def _first_size(self) -> Size:
        side = math.ceil(math.sqrt(CELLS_PER_LETTER * self._letters))
        side = min(max([side, *map(len, self._words)]), MAX_SIDE)
        return side, side

    def _achievements(self) -> list[tuple[int, int]]:
        """The words and crossings of the best layouts. A smaller area alone counts as no gain."""
        return [(layout.words, layout.crossings) for layout in self._layouts.best_first()]

    @property
    def _has_placed_all(self) -> bool:
        return any(layout.words == len(self._words) for layout in self._layouts.best_first())

    def _run_round(self, batches: int) -> None:
        """Anneal at least as many boards as layouts are wanted, one on each core at a time."""
        cores = self._workers.count
        for turns_left in range(math.ceil(self._limit / cores), 0, -1):
            seconds = TIME_SHARE * self._job.deadline.left / turns_left
            numbers = range(self._boards, self._boards + cores)
            self._boards += cores
            self._workers.run(
                [functools.partial(self._anneal, number, batches, seconds) for number in numbers]
            )

    def _anneal(self, number: int, batches: int, seconds: float) -> None:
        """Cool one board in so many batches or so many seconds, whichever is over first."""
        deadline = self._job.deadline
        started = deadline.spent
        schedule = self._schedule(number)
        chance = random.Random(f"{self._job.seed} {number}")
        board = Board(self._words, self._size, chance, short_first=schedule is OVERFULL)
        share_done = 0.0
        for batch in range(1, batches + 1):
            self._workers.check()
            # Towards the end, an extra piece costs up to twice as much, so that the pieces join.
            weights = schedule.weights._replace(piece=schedule.weights.piece * (1 + share_done**4))
            temperature = schedule.hot * (schedule.cold / schedule.hot) ** share_done
            board.anneal(weights, temperature, BATCH_MOVES)
            share_done = max(batch / batches, (deadline.spent - started) / (seconds + 1e-9))
            if share_done >= 1:
                break
            # If several layouts are wanted, the stages of one board would crowd the others out.
            if self._limit == 1 and batch % SHOW_BATCHES == 0 and self._is_ahead(board):
                self._layouts.offer(board.best())
        self._layouts.offer(board.best())

    def _schedule(self, number: int) -> Schedule:
        height, width = self._size
        if self._letters > OVERFULL_LETTERS_PER_CELL * height * width:
            return OVERFULL
        # One board in four stays tight, since a roomy one may fail to place every word.
        if self._has_placed_all and number % 4:
            return ROOMY
        return TIGHT

    def _is_ahead(self, board: Board) -> bool:
        return all(board.achievement > achievement for achievement in self._achievements())

    def _as_fill(self, layout: Layout) -> Fill:
        grid = Grid(layout.rows, about=self._job.grid.about)
        return self._job.fill_of(tuple(slot.pattern for slot in grid.slots), grid)

    def _compile(self) -> None:
        """Have Numba compile the annealing, or load it. That does not count against the limit."""
        # With Numba turned off, `anneal` is a plain function, which has no signatures.
        if getattr(anneal, "signatures", True):
            return
        with (
            self._job.deadline.paused(),
            contextlib.ExitStack() as stack,
            event.install_listener("numba:compile", _Announcer(stack)),
        ):
            board = Board(["ab"], (2, 2), random.Random(), short_first=False)
            board.anneal(TIGHT.weights, temperature=1.0, moves=0)


class _Announcer(event.Listener):  # type: ignore[misc]
    """Tells the user if Numba has to compile the annealing. That lasts until `stack` is closed."""

    def __init__(self, stack: contextlib.ExitStack) -> None:
        self._stack = stack

    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"] is anneal:
            self._stack.enter_context(compiling("the layout search", COMPILE_SECONDS))

    def on_end(self, compilation: Any) -> None:
        """A listener must have this method too."""
