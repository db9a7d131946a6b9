"""K free-form layouts of a list, best first, saved as they come."""

import contextlib
import functools
import math
import random
from typing import Any, NamedTuple

from numba.core import event

from xword_cp.control import compiling, notice
from xword_cp.errors import XwordError
from xword_cp.messages import Message, Option, counted
from xword_cp.puzzle.cells import MAX_SIDE
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.pattern import linked
from xword_cp.puzzle.results import Layouts
from xword_cp.tasks.crisscross.annealing import Weights, anneal
from xword_cp.tasks.crisscross.board import Board, Laid
from xword_cp.tasks.job import Job
from xword_cp.tasks.output import Output
from xword_cp.tasks.runner import AnytimeSearch, Leaderboard, Workers, run

MOST_WORDS = 2000
# About how long Numba takes to compile the annealing, as the user is told.
COMPILE_SECONDS = 10
# Moves between two looks at the clock; a round has this many looks at first, for each word.
MOVES, FIRST_LOOKS = 100_000, 0.5
# Each round is this many times as long as the last, until so many in a row have gained nothing.
GROWTH, PATIENCE = 4, 2
# Without a size, the grid starts with this many cells for each letter of the list.
CELLS_PER_LETTER = 2.3


class Schedule(NamedTuple):
    """The weights, and the first and last temperature. All were found by trial."""

    weights: Weights
    hot: float
    cold: float


# For a list with far more letters than the grid has cells; for one that hardly fits; one that does.
PLENTY = Schedule(Weights(crossing=0.1, letter=0.05, piece=0.3), 0.14, 0.05)
TIGHT = Schedule(Weights(crossing=0.2, letter=0.0, piece=0.2), 0.33, 0.17)
ROOMY = Schedule(Weights(crossing=1.0, letter=0.0, piece=0.5), 0.42, 0.17)


class _Placeholder(str):
    """A letter that stands for an option's value, and so is shown without quotes."""

    def __repr__(self) -> str:
        return str(self)


def crisscross(
    job: Job, size: tuple[int, int] | None, limit: int, output: Output | None
) -> Layouts:
    """The job's grid has just the paper for the layouts."""
    if len(job.words) > MOST_WORDS:
        fact = f"the list has {len(job.words):,} words, past the limit of {MOST_WORDS:,}"
        advice = Option("first", _Placeholder("M")), " takes its first ones"
        raise XwordError(Message(fact, advice=advice))
    reasons = _misfits(job, size)
    search = _Search(job, [word for word in job.words if word not in reasons], size, limit)
    fills = run(job, search, output)
    placed = set(job.leader.entries.values()) if job.leader else set()
    bare = [word for word in job.words if word in placed and not job.words.clues.get(word)]
    if bare and not job.printing.word_bank:
        fact = f"the list has no clue for {', '.join(bare)}"
        notice(Message(fact, advice=["add that, or ", Option("word_bank", True)]))
    no_room = "no room was found for it" + (f" in {size[0]}x{size[1]}" if size else "")
    return Layouts(
        status=job.result.status,
        fills=tuple(fills),
        crossings=tuple(map(_crossings, fills)),
        left_out={
            x: reasons.get(x, no_room)
            for x in job.words
            if x not in placed and (fills or x in reasons)
        },
    )


def _fill(job: Job, laid: Laid) -> Fill:
    grid = Grid(laid.cells, about=job.grid.about)
    return job.fill_of(tuple(slot.pattern for slot in grid.slots), grid)


def _crossings(fill: Fill) -> int:
    cells = [place for slot in fill.unfilled.slots for place in slot.cells]
    return len(cells) - len(set(cells))


def _misfits(job: Job, size: tuple[int, int] | None) -> dict[str, str]:
    """The words that no layout can have, with the reason."""
    reasons, room = {}, max(size or (MAX_SIDE,))
    for word, score in job.words.items():
        if score <= 0:
            reasons[word] = f"its score is {score:g}, which means never"
        elif not 1 < len(word) <= room:
            reasons[word] = (
                f"it has {counted(len(word), 'letter')}, and an entry here has 2 to {room}"
            )
    words = [word for word in job.words if word not in reasons]
    firsts: dict[str, int] = {}
    links = [
        (firsts.setdefault(x, number), number) for number, word in enumerate(words) for x in word
    ]
    groups = linked(len(words), links)
    largest = max(groups, key=groups.count, default=None)
    apart = (word for word, group in zip(words, groups, strict=True) if group != largest)
    return reasons | dict.fromkeys(apart, "it shares no letter with the words that were placed")


class _Announcer(event.Listener):  # type: ignore[misc]
    """Opens a compilation on a stack if Numba starts one, for want of the code in its cache."""

    def __init__(self, stack: contextlib.ExitStack) -> None:
        self._stack = stack

    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"] is anneal:
            self._stack.enter_context(compiling("the layout search", COMPILE_SECONDS))

    def on_end(self, compilation: Any) -> None:
        """Numba asks for this too."""


class _Search(AnytimeSearch):
    """Rounds of annealing, each on a fresh board for each core. `ranking` holds at any time."""

    def __init__(
        self, job: Job, words: list[str], size: tuple[int, int] | None, limit: int
    ) -> None:
        self._job, self._words, self._limit, self._may_grow = job, words, limit, size is None
        self._letters = sum(map(len, words))
        side = max([math.ceil(math.sqrt(CELLS_PER_LETTER * self._letters)), *map(len, words)])
        self._size = size or (min(side, MAX_SIDE),) * 2
        self._board = Leaderboard[Laid](limit, key=lambda laid: laid)
        self._workers = Workers(job)
        self._fill_of = functools.cache(functools.partial(_fill, job))

    @property
    def version(self) -> int:
        return self._board.changes

    def best_fills(self) -> list[Fill]:
        return list(map(self._fill_of, self.ranking))

    @property
    def ranking(self) -> list[Laid]:
        return self._board.best_first()

    def work(self) -> None:
        if not self._words:
            return
        job, looks, idle, boards = self._job, math.ceil(FIRST_LOOKS * len(self._words)), 0, 0
        self._compile()
        workers = self._workers.count
        while idle < PATIENCE:
            started, before = job.deadline.spent, [laid[:2] for laid in self.ranking]
            turns = -(-self._limit // workers)
            for turn in range(turns):
                numbers = range(boards, boards := boards + workers)
                self._workers.run(
                    [
                        functools.partial(self._anneal, number, looks, turns - turn)
                        for number in numbers
                    ]
                )
            took = job.deadline.spent - started
            if self._may_grow and self.ranking[0].words < len(self._words) and not idle:
                self._size = (min(MAX_SIDE, math.ceil(1.1 * self._size[0])),) * 2
            idle = idle + 1 if before == [laid[:2] for laid in self.ranking] else 0
            # The last round that there is time for takes all that is left.
            looks *= GROWTH if took * GROWTH * 3 < job.deadline.left else GROWTH**3

    def _anneal(self, number: int, looks: int, turns: int) -> None:
        """It is cooled sooner if time would run out before `turns` such boards are done."""
        deadline, (height, width) = self._job.deadline, self._size
        whole = bool(self.ranking) and self.ranking[0].words == len(self._words)
        plenty = self._letters > 1.1 * height * width
        schedule = PLENTY if plenty else ROOMY if whole and number % 4 else TIGHT
        board = Board(self._words, self._size, random.Random(f"{self._job.seed} {number}"), plenty)
        started, seconds, done = deadline.spent, 0.98 * deadline.left / turns, 0.0
        for look in range(1, looks + 1):
            self._workers.check()
            weights = schedule.weights._replace(piece=schedule.weights.piece * (1 + done**4))
            board.anneal(weights, schedule.hot * (schedule.cold / schedule.hot) ** done, MOVES)
            if (done := max(look / looks, (deadline.spent - started) / (seconds + 1e-9))) >= 1:
                break
            if (
                not look % 20
                and self._limit == 1
                and board.record[:2] > max(self.ranking, default=(0,))[:2]
            ):
                self._board.offer(board.best())
        self._board.offer(board.best())

    def _compile(self) -> None:
        if not getattr(anneal, "signatures", True):
            with (
                self._job.deadline.paused(),
                contextlib.ExitStack() as stack,
                event.install_listener("numba:compile", _Announcer(stack)),
            ):
                Board(["ab"], (2, 2), random.Random(), False).anneal(TIGHT.weights, 1.0, 0)
