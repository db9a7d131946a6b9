"""The search for layouts, in *rounds* that cool their boards ever more slowly.

A round anneals a fresh board on each core, and more if more layouts are wanted than there are
cores. A short round soon has a fair layout, and a long one finds a better. The search ends once
longer rounds have stopped gaining anything.

A greedy layout is offered before the first round. A board usually starts from one word, and may
split into pieces that join as it cools. But those of a long list never join, nor do those of words
that are hard to link. Then the boards are kept *whole*: each starts from a greedy layout of its
own, and no move may split it.
"""

import contextlib
import functools
import math
import random
from dataclasses import replace
from typing import Any, NamedTuple

from numba.core import event

from xword_cp.control import compiling
from xword_cp.puzzle.cells import MAX_SIDE
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.printing import version_letter
from xword_cp.tasks.crisscross.annealing import Weights, anneal
from xword_cp.tasks.crisscross.board import Board
from xword_cp.tasks.crisscross.completing import Layout, Size
from xword_cp.tasks.crisscross.greedy import place
from xword_cp.tasks.crisscross.versions import chosen
from xword_cp.tasks.job import Job
from xword_cp.tasks.runner import AnytimeSearch, Leaderboard, Workers

# A *batch* is this many moves at one temperature, between two looks at the deadline.
BATCH_MOVES = 100_000
# Boards are whole from the start if the greedy layout has more words than this. The time of a move
# grows with the words, so such a board also has fewer moves in a batch, in proportion.
MANY_WORDS = 120
# Boards are whole from then on if one ends with this many times the words of the best that was in
# one piece. A list that only just fits ends with a word or two more, which is no such sign.
FALLEN_APART = 1.4
# What an extra piece costs on a whole board, which is more than any move can gain.
SPLIT_COST = 1000.0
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
# For each version of a class set, this many layouts are kept to choose from,
SPARE_LAYOUTS = 12
# and this many greedy ones are made.
GREEDY_LAYOUTS = 6
# About how long Numba takes to compile the search, as the user is told.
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
# The same three for whole boards. They stay cooler, since they are slow to regain a lost word.
WHOLE_OVERFULL = Schedule(Weights(crossing=0.2, letter=0.05, piece=SPLIT_COST), hot=0.18, cold=0.06)
WHOLE_TIGHT = Schedule(Weights(crossing=0.4, letter=0.0, piece=SPLIT_COST), hot=0.27, cold=0.1)
WHOLE_ROOMY = Schedule(Weights(crossing=1.0, letter=0.0, piece=SPLIT_COST), hot=0.27, cold=0.1)


class Rounds(AnytimeSearch):
    """The search for the `limit` best layouts of some words. Without a `size`, it picks one."""

    def __init__(
        self, job: Job, words: list[str], size: Size | None, limit: int, is_class_set: bool = False
    ) -> None:
        self._job = job
        self._words = words
        self._limit = limit
        self._letters = sum(map(len, words))
        self._may_grow = size is None
        self._size = size or self._first_size()
        self._largest_size = size or (MAX_SIDE, MAX_SIDE)
        self._greedy_words = 0  # How many words the first, greedy layout has.
        self._keeps_whole = False
        self._words_held: list[int] = []  # How many each board had at its end, in all its pieces.
        # The words and crossings of the best board before it was completed. These steer the
        # search, since a word that completing adds says nothing of what annealing can still gain.
        self._annealed = Leaderboard[tuple[int, int]](1, key=lambda achievement: achievement)
        self._layouts = Leaderboard[Layout](limit, key=lambda layout: layout)
        # The best layouts may be much alike, so a class set is chosen among more.
        self._is_class_set = is_class_set
        self._spare = Leaderboard[Layout](SPARE_LAYOUTS * limit, key=lambda layout: layout)
        self._workers = Workers(job)
        self._boards = 0  # How many have been started. A board's number is its seed.
        self._fills: dict[tuple[int, Layout], Fill] = {}  # What `best_fills` returned last.

    @property
    def version(self) -> int:
        return (self._spare if self._is_class_set else self._layouts).changes

    def best_fills(self) -> list[Fill]:
        if self._is_class_set:
            layouts = chosen(self._spare.best_first(), self._limit)
        else:
            layouts = self._layouts.best_first()
        self._fills = {
            numbered: self._fills.get(numbered) or self._as_fill(*numbered)
            for numbered in enumerate(layouts, 1)
        }
        return list(self._fills.values())

    def work(self) -> None:
        if not self._words:
            return
        self._compile()
        self._offer_greedy_layout()
        if self._is_class_set and not self._keeps_whole:
            self._offer_other_layouts()
        deadline = self._job.deadline
        batches = math.ceil(FIRST_BATCHES_PER_WORD * len(self._words))
        idle_rounds = 0
        while idle_rounds < MOST_IDLE_ROUNDS:
            started = deadline.spent
            before = self._achievements(), self._annealed.changes
            self._run_round(batches)
            seconds = deadline.spent - started
            self._keeps_whole = self._keeps_whole or self._has_fallen_apart
            if self._may_grow and not self._has_placed_all and not idle_rounds:
                side = min(MAX_SIDE, math.ceil(SIDE_GROWTH * self._size[0]))
                self._size = side, side
            after = self._achievements(), self._annealed.changes
            idle_rounds = idle_rounds + 1 if after == before else 0
            if seconds * ROUND_GROWTH * 3 < deadline.left:
                batches *= ROUND_GROWTH
            else:
                # The next round is the last that there is time for. With this many batches it is
                # cooled by the clock, and so takes all the time that is left.
                batches *= ROUND_GROWTH**3

    def _offer_greedy_layout(self) -> None:
        chance = random.Random(f"{self._job.seed} greedy")
        board = Board(self._words, self._size, chance, short_first=False)
        board.start_greedily(self._workers.check)
        self._greedy_words, _ = board.achievement
        if self._greedy_words > MANY_WORDS:
            self._keeps_whole = True
            self._annealed.offer(board.achievement)
        self._offer(board)

    def _offer_other_layouts(self) -> None:
        """Annealing tends to one best layout, so a class set also gets greedy ones, which vary."""
        for number in range(GREEDY_LAYOUTS * self._limit):
            chance = random.Random(f"{self._job.seed} greedy {number}")
            board = Board(self._words, self._size, chance, short_first=False)
            board.start_greedily(self._workers.check)
            self._spare.offer(board.completed(self._largest_size))

    def _offer(self, board: Board) -> None:
        layout = board.completed(self._largest_size)
        self._layouts.offer(layout)
        if self._is_class_set:
            self._spare.offer(layout)

    @property
    def _has_fallen_apart(self) -> bool:
        [(words, _)] = self._annealed.best_first()
        return max(self._words_held) >= FALLEN_APART * words

    def _first_size(self) -> Size:
        side = math.ceil(math.sqrt(CELLS_PER_LETTER * self._letters))
        side = min(max([side, *map(len, self._words)]), MAX_SIDE)
        return side, side

    def _achievements(self) -> list[tuple[int, int]]:
        """The words and crossings of the best layouts. A smaller area alone counts as no gain."""
        return [(layout.words, layout.crossings) for layout in self._layouts.best_first()]

    @property
    def _has_placed_all(self) -> bool:
        return any(words == len(self._words) for words, _ in self._annealed.best_first())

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
        board = Board(self._words, self._size, chance, short_first=self._is_overfull)
        if self._keeps_whole:
            board.start_greedily(self._workers.check)
        moves = BATCH_MOVES * MANY_WORDS // max(MANY_WORDS, self._greedy_words)
        share_done = 0.0
        for batch in range(1, batches + 1):
            self._workers.check()
            # Towards the end, an extra piece costs up to twice as much, so that the pieces join.
            weights = schedule.weights._replace(piece=schedule.weights.piece * (1 + share_done**4))
            temperature = schedule.hot * (schedule.cold / schedule.hot) ** share_done
            board.anneal(weights, temperature, moves)
            share_done = max(batch / batches, (deadline.spent - started) / (seconds + 1e-9))
            if share_done >= 1:
                break
            # If several layouts are wanted, the stages of one board would crowd the others out.
            if self._limit == 1 and batch % SHOW_BATCHES == 0 and self._is_ahead(board):
                self._offer(board)
        self._annealed.offer(board.achievement)
        self._words_held.append(board.words_held)
        self._offer(board)

    @property
    def _is_overfull(self) -> bool:
        height, width = self._size
        return self._letters > OVERFULL_LETTERS_PER_CELL * height * width

    def _schedule(self, number: int) -> Schedule:
        if self._is_overfull:
            return WHOLE_OVERFULL if self._keeps_whole else OVERFULL
        if self._keeps_whole:
            return WHOLE_ROOMY if self._has_placed_all else WHOLE_TIGHT
        # One board in four stays tight, since a roomy one may fail to place every word.
        if self._has_placed_all and number % 4:
            return ROOMY
        return TIGHT

    def _is_ahead(self, board: Board) -> bool:
        return all(board.achievement > achievement for achievement in self._achievements())

    def _as_fill(self, number: int, layout: Layout) -> Fill:
        grid = Grid(layout.rows, about=self._job.grid.about)
        fill = self._job.fill_of(tuple(slot.pattern for slot in grid.slots), grid)
        if self._is_class_set:
            fill.printing = replace(fill.printing, version=version_letter(number))
        return fill

    def _compile(self) -> None:
        """Have Numba compile the search, or load it. That does not count against the limit."""
        # With Numba turned off, `anneal` is a plain function, which has no signatures.
        if all(getattr(function, "signatures", True) for function in (anneal, place)):
            return
        with (
            self._job.deadline.paused(),
            contextlib.ExitStack() as stack,
            event.install_listener("numba:compile", _Announcer(stack)),
        ):
            board = Board(["ab", "ac"], (2, 2), random.Random(), short_first=False)
            board.start_greedily(check=lambda: None)
            board.anneal(TIGHT.weights, temperature=1.0, moves=0)


class _Announcer(event.Listener):  # type: ignore[misc]
    """Tells the user if Numba has to compile the search. That lasts until `stack` is closed."""

    def __init__(self, stack: contextlib.ExitStack) -> None:
        self._stack = stack
        self._has_told = False

    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"] in (anneal, place) and not self._has_told:
            self._has_told = True
            self._stack.enter_context(compiling("the layout search", COMPILE_SECONDS))

    def on_end(self, compilation: Any) -> None:
        """A listener must have this method too."""
