"""The line search as Python sees it: give it a grid with some open cells, and get a full one."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xword_cp.control import Deadline
from xword_cp.engine.kernel.jit.loader import Program, bind_step
from xword_cp.engine.lines import state as layout
from xword_cp.engine.lines.state import FRAMES, MOST_PATHS, NONE, Outcome, Records, State
from xword_cp.engine.lines.vocabulary import Vocabulary

LINE_SEARCH = Program(
    "xword_cp.engine.lines", Path(__file__).parent, "the search for blocks and words", 12
)

# The work between two looks at the deadline, which takes about 10 ms.
STEP_WORK = 400_000
# A message is padded to a whole number of vectors of this many floats.
VECTOR = 8
# The price of a block before anything is known.
FIRST_PRICE = 0.1

Cells = NDArray[np.int64]
"""For each cell in reading order, its set of symbols."""


class Shape(NamedTuple):
    """The size of the grid, and the rules about its blocks."""

    height: int
    width: int
    twins: tuple[int, ...]
    has_slots: tuple[bool, ...]  # For each row, and then for each column.
    most_blocks: int
    touch: float  # The factor on the weight of a block beside another. 0 forbids that.
    allows_chokes: bool


class Effort(NamedTuple):
    """How one search goes about it. `state.RUN` says what each of these is."""

    decisions_left: int
    first_revisions: int
    revisions: int
    faint: float
    noise: float
    least_pick: float
    least_news: float
    least_start: float


class Filled(NamedTuple):
    cells: Cells
    words: NDArray[np.int64]  # For each side, the word that starts there, or NONE.


class LineSearch:
    """One thread's search, which serves any number of grids of one shape."""

    def __init__(self, words: Vocabulary, shape: Shape, deadline: Deadline) -> None:
        self._deadline = deadline
        self._state = _new_state(words, shape)
        self._run = self._state.run[0]
        message = np.full(self._run["stride"], 1 / (len(words.alphabet) + 1), np.float32)
        if not words.gains.any():  # Then nothing else would keep a long word from being faint.
            message[: len(words.alphabet)] = words.frequencies
        self._first_messages = np.tile(message, len(self._state.sides))
        self._step = bind_step(LINE_SEARCH, self._state, deadline)

    @property
    def decisions(self) -> int:
        return int(self._run["decisions"])

    @property
    def cells(self) -> Cells:
        """The cells as the last search left them, even if it failed."""
        return self._state.allowed.copy()

    @property
    def trouble(self) -> NDArray[np.bool_]:
        """The cells that the last search left open, and those where it met the most dead ends."""
        cells, blame = self._state.allowed, self._state.blame
        is_open: NDArray[np.bool_] = cells & (cells - 1) != 0
        return is_open | (blame == blame.max()) if blame.any() else is_open

    def seed(self, number: int) -> None:
        self._run["random"] = 1 + number % (2**31 - 2)

    def weigh(self, weights: NDArray[np.float32]) -> None:
        self._state.weights[:] = weights

    def fill(
        self, cells: Cells, effort: Effort, least_hope: float = 0, unlike: Filled | None = None
    ) -> Filled | None:
        """Look for a full grid within some `cells`, and give up on one that falls short of a gain.

        To be `unlike` an earlier grid, it starts with a prized word which that one lacks.
        """
        state, run = self._state, self._run
        state.allowed[:] = cells
        state.blame[:] = 0
        state.messages[:] = self._first_messages
        state.odds[:] = 1 / run["block"]
        state.node[0]["price"] = FIRST_PRICE
        if unlike:
            state.before[:] = unlike.words
        for name, value in zip(effort._fields, effort, strict=True):
            run[name] = value
        run["least_hope"], run["forces_novelty"], run["is_new"] = least_hope, bool(unlike), 1
        while (outcome := self._one_step()) == Outcome.PAUSED:
            pass
        if outcome == Outcome.FAILED:
            return None
        return Filled(state.allowed.copy(), state.sides["owned"].copy())

    def _one_step(self) -> Outcome:
        self._deadline.check()
        return Outcome(self._step(STEP_WORK))


def _new_state(words: Vocabulary, shape: Shape) -> State:
    cells, lines = shape.height * shape.width, shape.height + shape.width
    stride = -(-(len(words.alphabet) + 1) // VECTOR) * VECTOR
    positions = max(shape.height, shape.width) + 2
    run = _records(layout.RUN, 1)
    sizes = {"cells": cells, "block": len(words.alphabet), "stride": stride, "random": 1}
    for name, value in (sizes | {"backward_root": words.backward_root}).items():
        run[name] = value
    for name in ("height", "width", "most_blocks", "touch", "allows_chokes"):
        run[name] = getattr(shape, name)
    node: dict[str, Any] = {
        "node": _records(layout.NODE, 1),
        "allowed": np.zeros(cells, np.int64),
        "messages": np.zeros(2 * cells * stride, np.float32),
        "odds": np.zeros(cells, np.float32),
        "sides": _records(layout.SIDE, 2 * cells),
        "lines": _records(layout.LINE, lines),
    }
    frames: dict[str, Any] = {f"saved_{name}": np.tile(each, FRAMES) for name, each in node.items()}
    return State(
        run=run,
        branches=words.branches,
        spellings=words.spellings,
        spelling_starts=words.starts,
        weights=np.zeros(len(words.gains), np.float32),
        gains=words.gains,
        **words.keys._asdict(),
        twins=np.array(shape.twins, np.int64),
        has_slots=np.array(shape.has_slots, np.int64),
        before=np.full(2 * cells, NONE, np.int64),
        **node,
        **frames,
        bars=np.zeros(len(words.gains), np.int32),
        claims=np.zeros(2 * cells, np.int64),
        bans=np.zeros(2 * layout.MOST_BANS, np.int64),
        blame=np.zeros(cells),
        paths=_records(layout.PATH, MOST_PATHS),
        longer=np.zeros(MOST_PATHS, np.float64),
        levels=np.zeros(positions, np.int64),
        inputs=np.zeros(positions * stride, np.float32),
        strong=np.zeros(layout.OCTAVES, np.int64),
        outputs=np.zeros(positions * stride, np.float32),
        openings=np.zeros(positions),
        endings=np.zeros(positions),
        scales=np.zeros(positions),
        walk=_records(layout.WALK, cells),
    )


def _records(kind: np.dtype[np.void], size: int) -> Records:
    return np.zeros(size, kind).view(np.recarray)
