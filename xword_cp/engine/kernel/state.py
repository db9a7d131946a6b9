"""The kernel's memory: flat arrays that hold a problem and a search in progress.

An *arc* is one position of one slot. A slot's arcs lie in a row, padded to a multiple of LANES.
Its *domain*, the candidates it has left, is a sparse bitset while it is large: the blocks of 64
words that are not empty, with their numbers. Once small, it is a plain list of words. Domains live
on a stack and are copied when a decision first changes them, so undoing restores three integers.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# The letters that the kernel can tell apart: a set of them is one 64-bit integer.
LETTERS = 64
LANES = 8
NONE = -1
# The two choices of a frame that places a required word, as if they were letters.
TAKE, LEAVE = 1, 2
# A sweep compares this many open cells. More would scatter its decisions over the grid.
WINDOW = 16

Record = Any
Records = np.recarray[Any, Any]


class Strategy(IntEnum):
    """How the next cell is chosen."""

    DIVE = 0  # For a first fill: go where the dead ends have been, and restart now and then.
    SWEEP = 1  # For a proof or a count: keep the whole tree small.
    BELIEF = 2  # For a good fill: a dive that goes by beliefs.


class Outcome(IntEnum):
    """Why `step` returned. Numba returns 0 after an exception, so that is no outcome."""

    PAUSED = 1  # The budget is spent.
    CUBE = 2  # The domains are a cube. The next step goes on behind it.
    FULL = 3  # The stacks need more room.
    DONE = 4  # The space is exhausted.
    RESTING = 5  # As `winding_up` asked: the frames are the path to what is left.


def _record(*names: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.int64) for name in names])


SLOT = _record(
    "first_arc",
    "end_arc",
    "shelf",  # The index of its shelf's first word.
    "start",  # Where its domain starts on the stack,
    "blocks",  # how many blocks it has, or 0 if it is a list,
    "words",  # and how many words.
    "word",  # The word that it has claimed, or NONE.
    "claim_dead_ends",  # How often other slots have taken all of its words.
    "assumed",  # The word that the assumed letters spell, to save looking for it; or NONE.
    "least_points",  # In a bounded search, the fewest points that its word may have.
    "crossing_dead_ends",  # The dead ends of its cells, in either direction.
    "queued",
    "across",
    "wild",
    "exempt",  # Whether it is wild or given, and so neither makes nor heeds claims.
    "unchecked",  # Whether it has an open cell that no other slot crosses.
)
ARC = _record(
    "slot",
    "cell",  # NONE if the letter is not open.
    "supports",  # Where its bitsets start in `having`.
    "column",  # Where its letter of the first word is in `letters`.
    "dead_ends",  # How often narrowing this cell has left the slot without a word.
    "preferred",  # The letter that it held at the last restart, as a set.
    "saved_at",  # The decision for which its message was last saved.
    "open_lanes",  # In the first of LANES arcs: the set of those that have a cell.
)
CELL = _record(
    "arc",
    "other_arc",  # A later one, or NONE if the cell is unchecked.
    "assumed",  # The letters that the query allows it.
)
FRAME = _record(
    "cell",  # NONE if the decision is whether a slot takes a word:
    "slot",
    "word",
    "chosen",  # The letter that is being tried, or those that a path lays down,
    "untried",  # and those that are left.
    "fits_cube",  # Whether the region above this decision could be a cube.
    "top",  # The heights of the stacks before the decision.
    "saved_slots",
    "saved_cells",
    "saved_messages",
)
REQUIRED = _record("shelf", "word", "holder")  # The holder is the slot that it was last tried in.
SAVED_SLOT = _record("slot", "start", "blocks", "words")
SAVED_CELL = _record("cell", "letters")
RUN = _record(
    "strategy",
    "jitter",  # Whether chance has a say in the order of letters.
    "random_decisions",  # How many more decisions are drawn by lot, so that seeds differ.
    "retracing",  # Whether the former letters are those of a fill.
    "sample",  # Beliefs go by this many of a slot's words, then by every second one, and so on.
    "by_score",  # Whether beliefs look for a good fill, word by word, or for any, cell by cell.
    "belief_updates",  # How many slots may still renew their messages at this node.
    "decisions",
    "bounded",  # Whether fills must have
    "target",  # this many points.
    "upper_bound",  # The most that the current node can have,
    "bound_due",  # unless it has yet to be held against the target.
    "narrowing",  # Decide nothing: the first consistent node is the cube.
    "counting",  # Count the fills, and hand over no cubes.
    "width",  # The number of letters in use, rounded up to whole lanes.
    "list_words",  # The most words of a domain that is a list.
    "cube_rows",  # The most table rows of a cube,
    "cube_fills",  # and the most fills.
    "headroom",  # The most that one decision can add to the domain stack.
    "first_top",  # Below here, the domain stack has the first domains, which never change.
    "depth",
    "laid_down",  # How many frames the caller has filled in, up to `untried`, as a path to follow.
    "winding_up",  # Whether to return at the next point where a later search can go on.
    "writable_from",  # Domains from here up were copied for the current decision.
    "top",
    "saved_slots",
    "saved_cells",
    "saved_messages",
    "queued",
    "finished",  # Whether the current node is done with, so that the search must back up.
    "root_holds",  # Whether propagation got through before any assumption.
    "dead_ends_left",  # Dead ends left until the next restart; NONE for never.
    "restart_limit",
    "deepest",  # The greatest depth since the last restart.
    "random",
    "work",  # Blocks and words looked at: a clock that is the same on every machine.
    "nodes",
    "fills",
)


class State(NamedTuple):
    """Everything that `step` reads and writes."""

    # The words, never changed.
    supports: NDArray[np.int64]  # By length, position, block and letter: the words that have it.
    letters: NDArray[np.uint8]  # By length, group of LANES positions, word and position.
    appeal: NDArray[np.float32]  # By word: how much its score and its letters speak for it.
    points: NDArray[np.int64]  # By word, in a bounded search,
    weights: NDArray[np.float32]  # and in one with beliefs.
    # The rules, as in `Problem` and `Keys`.
    word_starts: NDArray[np.int64]
    of_word: NDArray[np.int64]
    key_starts: NDArray[np.int64]
    of_key: NDArray[np.int64]
    required: Records
    earlier: NDArray[np.int64]  # By earlier fill and slot: a word, or NONE.
    first_domains: Records  # By slot: its first domain.
    # The current node.
    alike: NDArray[np.int64]  # By earlier fill: the slots with the same word, less those allowed.
    claims: NDArray[np.int32]  # By word: how many claims rule it out.
    run: Records  # A single RUN.
    slots: Records
    arcs: Records
    cells: Records  # Longest crossings first.
    allowed: NDArray[np.int64]  # By arc: the letters that its cell has left, or all if none,
    lost: NDArray[np.int64]  # and those that it has lost since the slot was queued.
    numbers: NDArray[np.uint32]  # The domain stack: each word, or each block's number
    blocks: NDArray[np.int64]  # and its bits.
    queue: NDArray[np.int64]  # The slots to revise,
    expected_words: NDArray[np.float64]  # and by slot, how many words that may leave it.
    messages: NDArray[np.float32]  # By arc and letter: what the crossing slot believes.
    residuals: NDArray[np.float64]  # By slot: how much has changed since it sent its messages.
    # The way back.
    frames: Records
    priorities: NDArray[np.float32]  # By frame and letter: which to try first,
    shares: NDArray[np.float64]  # and its estimated share of the search.
    covered: NDArray[np.float64]  # The share that lies behind; then, as each frame opened.
    saved_slots: Records
    saved_cells: Records
    old_arcs: NDArray[np.int64]
    old_messages: NDArray[np.float32]
    # Scratch space.
    open_arcs: NDArray[np.int64]
    open_columns: NDArray[np.int64]
    open_rows: NDArray[np.int64]
    beliefs: NDArray[np.float64]
    listed: NDArray[np.uint32]
    tallies: NDArray[np.int64]
    sums: NDArray[np.float64]
