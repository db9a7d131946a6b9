"""The arrays of the line search.

A *symbol* is a letter, by its number, or the block, whose number follows the last letter's. A *way*
is ACROSS or DOWN. A *line* is a row or a column; rows are numbered first. A *side* is a cell seen
one way, and its number is `way * cells + cell`. A *stretch* is the cells of a line between two
known blocks, or edges. A side's *message* is what its line says of each symbol.

The *node* is all that a decision changes. It is copied whole into a *frame* before each one.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

ACROSS = 0
DOWN = 1
NONE = -1
# A set of symbols is one 64-bit integer, of which the sign is not used.
MOST_LETTERS = 62
# The longest line. A set of lengths is one 32-bit integer.
LONGEST_LINE = 30
# Only so many of the latest decisions can be taken back. An earlier mistake costs a new start.
FRAMES = 16
# The most partial words in one sweep. Any further ones are dropped.
MOST_PATHS = 2**18
# Inputs are told apart by their powers of two, down to this many halvings.
OCTAVES = 48
# A search that has had this many prized words fail is given up.
MOST_BANS = 1000

Record = Any
Records = np.recarray[Any, Any]


class Outcome(IntEnum):
    """Why `step` returned. Numba returns 0 after an exception, so that is no outcome."""

    PAUSED = 1
    FILLED = 2
    FAILED = 3


def _record(whole: tuple[str, ...], real: tuple[str, ...] = ()) -> np.dtype[np.void]:
    return np.dtype([(name, np.int64) for name in whole] + [(name, np.float64) for name in real])


BRANCH = np.dtype(
    [
        ("letters", np.int64),  # The letters that can follow this beginning of a word.
        ("prized", np.int64),  # Those of them that lead on to a prized word.
        ("first", np.uint32),  # The branch for the first letter. The others follow it.
        ("lengths", np.int32),  # The numbers of further letters after which a word ends.
        ("word", np.int32),  # The word that ends here, or NONE.
        ("boost", np.float32),  # The highest weight of a word from here on.
    ],
    align=True,
)
PATH = np.dtype(
    [
        ("branch", np.uint32),
        ("parent", np.uint32),  # The path that is one letter shorter.
        ("letter", np.uint32),  # Its last letter.
        ("start", np.uint32),  # The position of its first letter in the stretch.
        ("chance", np.float32),  # That of a block before it and of its letters, by the crossings.
        ("weight", np.float32),  # That of the word that it spells, if a word can end here; or 0.
    ]
)
SIDE = _record(
    (
        "owned",  # The word that is settled from this cell on, or NONE.
        "pick",  # The likeliest prized word from this cell on, or NONE.
    ),
    (
        "pick_chance",
        "hope",  # The gain that is expected of a word from this cell on.
    ),
)
LINE = _record(
    (
        "stale",  # The positions whose cells have news for the line.
        "must",  # Whether one of those has been settled, so that the line has to be revised.
    ),
    ("news",),  # How much they have changed.
)
NODE = _record(
    (
        "blocks",
        "claims",  # The heights of two stacks.
        "bans",
        # The decision that was made here: a word from a side on, or else a symbol for a cell.
        "side",
        "word",
        "symbol",
    ),
    ("price",),  # The factor on the weight of each block.
)
WALK = _record(
    (
        "order",  # When the search for chokes reached this cell, from 1.
        "lowest",  # The least such order next to this cell or below it.
        "parent",
        "tried",  # How many of its neighbours have been looked at.
        "size",  # The cells below it in the search, with itself.
        "cut_off",  # The cells that a block here would cut off,
        "large_parts",  # and in how many parts of two cells or more.
    )
)
RUN = _record(
    (
        "height",
        "width",
        "cells",
        "block",  # The block's symbol.
        "stride",  # The room for one message, which is a whole number of vectors.
        "backward_root",  # The root of the trie of reversed words. That of the other trie is 0.
        "most_blocks",
        "allows_chokes",
        "is_new",  # Whether the caller has set the cells for another search.
        "decisions_left",
        "first_revisions",  # How many lines are revised beyond need, before the first decision
        "revisions",  # and after each.
        "forces_novelty",  # Whether the first decision is a prized word that `before` lacks.
        "depth",
        "frames_kept",
        "random",
        "decisions",
        "work",  # The paths that have been looked at: a clock that is the same on every machine.
    ),
    (
        "touch",  # The factor on the weight of a block that follows another.
        "faint",  # A path is dropped if its chance times its boost is less.
        "noise",  # The deviation of the logarithm of a random factor on each pick's chance.
        "least_start",  # A path begins with this chance at least, however unlikely its block is.
        "least_pick",  # A prized word with less chance is not placed.
        "least_hope",  # A node that expects less gain in all is given up.
        "least_news",  # A line with less is not worth revising.
    ),
)


class State(NamedTuple):
    run: Records
    # The words.
    branches: Records
    spellings: NDArray[np.int64]  # The letters of all words, end to end,
    spelling_starts: NDArray[np.int64]  # and where each word's begin.
    weights: NDArray[np.float32]
    gains: NDArray[np.float32]  # Above 0 for the prized words alone.
    word_starts: NDArray[np.int64]  # These four are the `Keys`.
    of_word: NDArray[np.int64]
    key_starts: NDArray[np.int64]
    of_key: NDArray[np.int64]
    # The grid.
    twins: NDArray[np.int64]  # For each cell, the one that is a block whenever it is.
    has_slots: NDArray[np.int64]  # For each line. In a lattice, every second one has none.
    before: NDArray[np.int64]  # For each side, its word in the grid that is being changed.
    # The node.
    node: Records
    allowed: NDArray[np.int64]  # For each cell, its symbols.
    messages: NDArray[np.float32]
    odds: NDArray[np.float32]  # For each cell, the odds of a block by its lines, at the price 1.
    sides: Records
    lines: Records
    # The frames, each of which has a copy of those six.
    saved_node: Records
    saved_allowed: NDArray[np.int64]
    saved_messages: NDArray[np.float32]
    saved_odds: NDArray[np.float32]
    saved_sides: Records
    saved_lines: Records
    # What decisions have ruled out.
    bars: NDArray[np.int32]  # For each word, how many settled words are it or share a key with it.
    claims: NDArray[np.int64]  # The stack of the settled words.
    bans: NDArray[np.int64]  # The stack of the prized words that failed, each with its side.
    blame: NDArray[np.float64]  # For each cell, how many dead ends its stretches have had.
    # Room to work in.
    paths: Records
    longer: NDArray[np.float64]  # By path: the weight of all that follows it, by a further letter.
    levels: NDArray[np.int64]  # Where the paths that end at each position begin.
    inputs: NDArray[np.float32]  # By position and symbol: what the crossing line says.
    strong: NDArray[np.int64]  # For each k, the letters whose input is about 2**-k or more.
    outputs: NDArray[np.float32]
    openings: NDArray[np.float64]  # By position: the weight of all before, if a word may start.
    endings: NDArray[np.float64]  # By position: the weight of all before, if a word has ended.
    scales: NDArray[np.float64]  # By position: what turns a path's chance into its whole weight.
    walk: Records
