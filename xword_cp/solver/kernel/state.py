"""The kernel's memory: flat arrays that hold a problem and a search in progress.

An *arc* is one open cell of one slot. A slot's *domain*, the candidates it has left, is a sparse
bitset: the blocks of 64 words that are not empty, with their numbers. Domains live on a stack and
are copied when a decision first changes them, so undoing that restores three integers.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

LETTERS = 64
NONE = -1
# The two choices of a frame that places a required word, as if they were letters.
TAKE, LEAVE = 1, 2

Record = Any
Records = np.recarray[Any, Any]


class Strategy(IntEnum):
    """How the next cell is chosen."""

    DIVE = 0  # For a first fill: go where the dead ends have been, and restart now and then.
    SWEEP = 1  # For a proof or a count: keep the whole tree small.
    NARROW = 2  # Decide nothing: the first consistent node is the cube.


class Outcome(IntEnum):
    """Why `step` returned."""

    PAUSED = 0  # The budget is spent.
    CUBE = 1  # The domains are a cube. The next step goes on behind it.
    FULL = 2  # The stacks need more room.
    DONE = 3  # The space is exhausted.


def _record(*names: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.int64) for name in names])


SLOT = _record(
    "first_arc",
    "end_arc",
    "shelf",  # Where its shelf starts in `taken`, in blocks.
    "start",  # Where its domain starts on the stack,
    "length",  # how many blocks it has,
    "words",  # and how many words.
    "word",  # The word that it has claimed, or NONE.
    "repeats",  # How often other slots have taken all of its words.
    "queued",
    "across",
    "given",
    "unchecked",  # Whether it has an open cell that no other slot crosses.
)
ARC = _record(
    "slot",
    "cell",
    "having",  # Where its bitsets start in `having`, one per letter,
    "stride",  # each of this many blocks.
    "column",  # Where its letter of every word starts in `letters`.
    "lost",  # Letters that the cell has lost since the slot was last revised.
    "dead_ends",  # How often narrowing this cell has left the slot without a word.
)
CELL = _record(
    "letters",
    "arc",
    "other_arc",  # NONE if the cell is unchecked.
    "former",  # The letter that it held at the last restart, as a set.
)
FRAME = _record(
    "cell",  # NONE if the decision is whether a slot takes a required word:
    "slot",
    "word",
    "choices",  # How many letters the cell had,
    "untried",  # and which of them are left.
    "small",  # Whether the region above this decision could be a cube.
    "top",  # The heights of the three stacks before the decision.
    "saved_slots",
    "saved_cells",
)
REQUIRED = _record("shelf", "word", "holder")  # The holder is the slot that it was last tried in.
SAVED_SLOT = _record("slot", "start", "length", "words")
SAVED_CELL = _record("cell", "letters")
RUN = _record(
    "strategy",
    "counting",  # Count the fills, and hand over no cubes.
    "alphabet",  # The number of letters in use.
    "cube_rows",  # The most table rows of a cube,
    "cube_fills",  # and the most fills.
    "most_alike",  # In how many slots a fill may agree with an earlier one.
    "headroom",  # The most that one decision can add to the domain stack.
    "depth",
    "floor",  # Domains from here up were copied for the current decision.
    "top",
    "saved_slots",
    "saved_cells",
    "queued",
    "finished",  # Whether the current node is done with, so that the search must back up.
    "patience",  # Dead ends left until the next restart; NONE for never.
    "restart_after",
    "random",
    "work",  # Blocks and words looked at: a clock that is the same on every machine.
    "nodes",
    "fills",
)


class State(NamedTuple):
    """Everything that `step` reads and writes."""

    # The words, never changed.
    having: NDArray[np.int64]  # By length, position and letter: the words that have it there.
    letters: NDArray[np.uint8]  # By length, position and word.
    appeal: NDArray[np.float32]  # By word: how much its score and its letters speak for it.
    # The rules, as in `Problem` and `Keys`.
    word_starts: NDArray[np.int64]
    of_word: NDArray[np.int64]
    key_starts: NDArray[np.int64]
    of_key: NDArray[np.int64]
    required: Records
    earlier: NDArray[np.int64]  # By earlier fill and slot: a word's index, or NONE.
    # The current node.
    alike: NDArray[np.int64]  # By earlier fill: how many slots have claimed the same word.
    claims: NDArray[np.int32]  # By word: how many claims rule it out.
    run: Records  # A single RUN.
    slots: Records
    arcs: Records
    cells: Records  # Longest crossings first.
    numbers: NDArray[np.uint32]  # The domain stack: each block's number,
    blocks: NDArray[np.int64]  # and its bits.
    taken: NDArray[np.int64]  # The words that some claim rules out.
    queue: NDArray[np.int64]  # The slots to revise.
    # The way back.
    frames: Records
    saved_slots: Records
    saved_cells: Records
    # Scratch space.
    listed: NDArray[np.uint32]
    tallies: NDArray[np.float64]
