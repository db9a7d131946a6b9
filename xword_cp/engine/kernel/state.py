"""The kernel's memory: flat arrays that hold a problem and a search in progress.

An *arc* is one position of one slot. A slot's arcs lie in a row, padded to a multiple of LANES.

A slot's *domain* is the candidates that it has left. A large domain is a sparse bitset: the
*blocks* of 64 words that are not empty, each with its number. A small one is a plain list of words.
Domains live on a stack, where one takes `blocks` places if it is a bitset and `words` if it is a
list. A decision copies a domain when it first changes it, so undoing restores just three integers.

A slot that is down to one word *claims* it, which takes that word from all other slots.
A *frame* holds one decision, and a *node* is the state that some decisions lead to.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# The letters that the kernel can tell apart, since a set of them is one 64-bit integer.
LETTERS = 64
# The integers that one vector operation handles. Eight of 64 bits fill a cache line.
LANES = 8
# Stands for no slot, cell, arc or word, and for no limit.
NONE = -1
# A frame that decides whether a slot has some word has these two choices, as if they were letters.
TAKE = 1
LEAVE = 2
# A sweep compares this many open cells. More would scatter its decisions over the grid.
WINDOW = 16

Record = Any
Records = np.recarray[Any, Any]


class Outcome(IntEnum):
    """Why `step` returned. Numba returns 0 after an exception, so that is no outcome."""

    PAUSED = 1  # The budget is spent.
    CUBE = 2  # The domains are a cube. The next step goes on behind it.
    FULL = 3  # The stacks need more room.
    DONE = 4  # The space is exhausted.
    RESTING = 5  # As `winding_up` asked, the frames are now the path to what is left.


def _record(*names: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.int64) for name in names])


SLOT = _record(
    "first_arc",
    "end_arc",
    "shelf",  # The index of its shelf's first word.
    "start",  # Where its domain starts on the stack.
    "blocks",  # The number of blocks in its domain, or 0 if that is a list.
    "words",  # The number of words in its domain.
    "word",  # The word that it has claimed, or NONE.
    "claim_dead_ends",  # How often claims, or an earlier fill, have left it without a word.
    "assumed",  # The word that the assumed letters spell, to save looking for it; or NONE.
    "least_points",  # In a search with a target, the fewest points that its word may have.
    "crossing_dead_ends",  # The dead ends at its crossings, of this slot or of the other.
    "queued",  # Whether it waits in the queue to be revised.
    "summed_words",  # For a beam: its words when this node began, or when they were last summed.
    "is_stale",  # For a beam: whether its factor in the estimate must be worked out anew.
    "across",
    "wild",
    "exempt",  # Whether it is wild or given, and so neither makes nor heeds claims.
    "unchecked",  # Whether it has an open cell that no other slot crosses.
)
ARC = _record(
    "slot",
    "cell",  # NONE if the letter is not open.
    "supports",  # Where its bitsets start in the state's `supports`.
    "column",  # Where its letter of the shelf's first word is in the state's `letters`.
    "dead_ends",  # How often narrowing this cell has left the slot without a word.
    "preferred",  # The letter to try first, as a set: that of a hint, or of the last restart.
    "saved_at",  # The value of `decisions` when its message was last saved.
    "open_lanes",  # In the first of LANES arcs: the set of those that have a cell.
)
CELL = _record(
    "arc",
    "other_arc",  # A later arc, or NONE if the cell is unchecked.
    "assumed",  # The letters that the query allows it.
)
FRAME = _record(
    "cell",  # The cell to decide, or NONE if the decision is whether `slot` takes `word`.
    "slot",
    "word",
    "chosen",  # The letter that is being tried, or the letters that a path lays down.
    "untried",  # The letters that are left to try.
    "fits_cube",  # Whether the node before this decision is small enough to be a cube.
    # The heights of the four stacks before the decision.
    "top",
    "saved_slots",
    "saved_cells",
    "saved_messages",
)
REQUIRED = _record(
    "shelf",
    "word",
    "holder",  # The slot that was last seen to hold the word.
)
SAVED_SLOT = _record("slot", "start", "blocks", "words")
SAVED_CELL = _record("cell", "letters")
RUN = _record(
    # The kind of search. See `modes`.
    "mode",
    "strategy",
    # Sizes.
    "width",  # The number of letters in use, rounded up to whole lanes.
    "list_words",  # The most words of a domain that is a list.
    "cube_rows",  # The most table rows of a cube.
    "cube_fills",  # The most fills of a cube.
    "sample",  # Beliefs go by this many of a slot's words, then by every second one, and so on.
    "headroom",  # The most that one decision can add to the domain stack.
    # What the caller asks of this search.
    "target",  # The points that a fill must have, in a mode with a target.
    "laid_down",  # How many frames the caller has filled in, up to `untried`, to be followed.
    "winding_up",  # Whether to return at the next point from which another search can go on.
    # What a beam and the kernel tell each other.
    "back_to",  # If not 0, the depth to take the decisions back to, before all else.
    "next_slot",  # NONE if the node is a fill.
    "listed",  # The number of that slot's words, in the state's `listed` and `beliefs`.
    "fingerprint",  # Nodes that have the same one have the same future.
    # Chance.
    "random",  # The state of the generator.
    "jitter",  # Whether chance has a say in the order of letters.
    "random_decisions",  # How many more decisions are drawn by lot, so that seeds differ.
    # Restarts.
    "restart_limit",  # The dead ends that it takes to cause a restart.
    "dead_ends_left",  # The dead ends until the next restart, or NONE if there will be none.
    "deepest",  # The greatest depth since the last restart.
    # The current node.
    "depth",  # The number of frames in use.
    "queued",  # The number of slots in the queue.
    "bound_due",  # Whether the bound has yet to be held against the target.
    "upper_bound",  # The most points that a fill can have, when the bound was last worked out.
    "belief_updates",  # How many more slots may renew their messages.
    "finished",  # Whether the node is done with, so that the search must back up.
    "root_holds",  # Whether propagation got through before any assumption.
    # The stacks.
    "first_top",  # Below here, the domain stack has the first domains, which never change.
    "writable_from",  # Domains from here up were copied for the current decision.
    "top",
    "saved_slots",
    "saved_cells",
    "saved_messages",
    # Counters.
    "decisions",  # Never reset, so that it tells one node from another.
    "work",  # Blocks and words looked at: a clock that is the same on every machine.
    "nodes",
    "fills",
)


class State(NamedTuple):
    """Everything that `step` reads and writes."""

    # The words, which the kernel only reads.
    supports: NDArray[np.int64]  # By length, position, block and letter: the words that have it.
    letters: NDArray[np.uint8]  # By length, group of LANES positions, word and position.
    appeal: NDArray[np.float32]  # By word: how much its score and its letters speak for it.
    points: NDArray[np.int64]  # By word. Empty unless the search may have a target.
    weights: NDArray[np.float32]  # By word. Empty unless the search has beliefs.
    # The rules, as in `Problem` and `Keys`.
    word_starts: NDArray[np.int64]
    of_word: NDArray[np.int64]
    key_starts: NDArray[np.int64]
    of_key: NDArray[np.int64]
    required: Records
    earlier: NDArray[np.int64]  # By earlier fill and slot: a word, or NONE.
    first_domains: Records  # By slot: its domain before any propagation.
    # The current node.
    alike: NDArray[np.int64]  # By earlier fill: the slots that agree with it, less those allowed.
    claims: NDArray[np.int32]  # By word: how many claims rule it out.
    run: Records  # A single RUN.
    slots: Records
    arcs: Records
    cells: Records  # Longest crossings first.
    allowed: NDArray[np.int64]  # By arc: the letters that its cell has left; all if it has no cell.
    lost: NDArray[np.int64]  # By arc: the letters that its cell has lost since the slot was queued.
    numbers: NDArray[np.uint32]  # The domain stack: each word of a list, or each block's number.
    blocks: NDArray[np.int64]  # Beside that stack: each block's bits.
    queue: NDArray[np.int64]  # The slots to revise.
    expected_words: NDArray[np.float64]  # By queued slot: about how many words it will keep.
    messages: NDArray[np.float32]  # By arc and letter: what the crossing slot believes.
    residuals: NDArray[np.float64]  # By slot: how much has changed since it sent its messages.
    # For a beam. These are empty in any other search.
    factors: NDArray[np.float64]  # By depth and slot: its factor in the estimate.
    estimate: NDArray[np.float64]  # One number: the eighth root of the node's fills.
    favour: NDArray[np.float64]  # By slot: how early it is to be filled.
    # The way back.
    frames: Records
    priorities: NDArray[np.float32]  # By frame and letter: the highest is tried first.
    shares: NDArray[np.float64]  # By frame and letter: its estimated share of the search.
    covered: NDArray[np.float64]  # The share that is done; then that share as each frame opened.
    saved_slots: Records
    saved_cells: Records
    old_arcs: NDArray[np.int64]  # The arcs whose messages were saved.
    old_messages: NDArray[np.float32]
    # Scratch space.
    open_arcs: NDArray[np.int64]
    open_columns: NDArray[np.int64]
    open_rows: NDArray[np.int64]
    beliefs: NDArray[np.float64]
    listed: NDArray[np.uint32]
    tallies: NDArray[np.int64]
    sums: NDArray[np.float64]
