"""From a problem to the kernel's arrays, and from those arrays back to a cube."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xword_cp.grid import OPEN, Place
from xword_cp.solver.kernel import state as layout
from xword_cp.solver.kernel.state import LETTERS, NONE, Records, State
from xword_cp.solver.lexicon import Lexicon, Shelf
from xword_cp.solver.narrow import Cube, Problem

# The list's best words count this many times as much as its worst when a letter is chosen.
SCORE_APPEAL = 1000.0
# A word of common letters is easier to cross. This is the power of their frequency that counts.
LETTER_APPEAL = 0.7


class Extent(NamedTuple):
    """Where one shelf lies in the word tables."""

    blocks: int
    first_column: int


class Tables(NamedTuple):
    """The part of the state that never changes, which searches of one problem share."""

    alphabet: int
    extents: dict[Shelf, Extent]
    having: NDArray[np.int64]
    letters: NDArray[np.uint8]
    appeal: NDArray[np.float32]


def is_exact(problem: Problem) -> bool:
    """Whether the kernel can tell all the letters apart.

    If not, some share a bit. It then still loses no fill, but its cubes may hold none.
    """
    return len(problem.lexicon.alphabet) <= LETTERS


def word_tables(lexicon: Lexicon) -> Tables:
    alphabet = min(len(lexicon.alphabet), LETTERS)
    extents, having, letters = {}, [], []
    first_column = 0
    for shelf in lexicon.shelves.values():
        blocks = -(-len(shelf.letters) // 64)
        columns = _in_whole_blocks((shelf.letters.T % LETTERS).astype(np.uint8))
        letters.append(columns.ravel())
        having += [
            _pack(column == np.arange(alphabet, dtype=np.uint8)[:, None]) for column in columns
        ]
        extents[shelf] = Extent(blocks, first_column)
        first_column += blocks * len(columns)
    return Tables(
        alphabet,
        extents,
        np.concatenate(having),
        np.concatenate(letters),
        _appeal(list(lexicon.shelves.values())),
    )


def root_state(problem: Problem, tables: Tables) -> State:
    """A search that has decided nothing, with every slot waiting to be revised."""
    slots, numbers, blocks = _slots(problem, tables)
    arcs, cells = _arcs_and_cells(problem, tables, slots)
    run = _records(layout.RUN, 1)
    run.alphabet, run.queued = tables.alphabet, len(slots)
    run.top = run.headroom = len(blocks)
    # Along one path a cell can lose each of its letters but once.
    most_changes = len(cells) * tables.alphabet
    run.most_alike = problem.most_alike
    required = _records(layout.REQUIRED, len(problem.required))
    for record, word in zip(required, problem.required, strict=True):
        record.shelf = problem.lexicon.shelves[len(word)].offset // 64
        record.word = problem.lexicon.position(word)[0]
    earlier = [fill.get(number, NONE) for fill in problem.earlier for number in range(len(slots))]
    return State(
        having=tables.having,
        letters=tables.letters,
        appeal=tables.appeal,
        **problem.keys._asdict(),
        required=required,
        earlier=np.array(earlier, np.int64),
        alike=np.zeros(len(problem.earlier), np.int64),
        claims=np.zeros(len(tables.appeal), np.int32),
        run=run,
        slots=slots,
        arcs=arcs,
        cells=cells,
        numbers=numbers,
        blocks=blocks,
        taken=np.zeros(len(tables.appeal) // 64, np.int64),
        queue=np.arange(len(slots), dtype=np.int64),
        frames=_records(layout.FRAME, len(cells) + len(required) * (len(slots) + 1) + 1),
        saved_slots=_records(layout.SAVED_SLOT, len(slots)),
        saved_cells=_records(layout.SAVED_CELL, most_changes),
        listed=np.zeros(max(map(len, problem.whole)), np.uint32),
        tallies=np.zeros(2 * LETTERS),
    )


def with_more_room(state: State) -> State:
    """The same search, with twice the space on the stacks whose need is not known beforehand."""
    return state._replace(
        numbers=_doubled(state.numbers),
        blocks=_doubled(state.blocks),
        saved_slots=_doubled(state.saved_slots).view(np.recarray),
    )


def current_cube(state: State) -> Cube:
    """The candidates that each slot has left."""
    cube = []
    for word, start, length in state.slots[["word", "start", "length"]].tolist():
        if word != NONE:
            cube.append(np.array([word], np.intp))
        else:
            octets = state.blocks[start : start + length].astype("<i8").view(np.uint8)
            bits = np.flatnonzero(np.unpackbits(octets, bitorder="little"))
            cube.append(64 * state.numbers[start + bits // 64].astype(np.intp) + bits % 64)
    return tuple(cube)


def _appeal(shelves: list[Shelf]) -> NDArray[np.float32]:
    scores = np.concatenate([shelf.scores for shelf in shelves])
    # A few outlying scores should not flatten the differences among the rest.
    worst, best = np.quantile(scores, [0.01, 0.99])
    if worst == best:
        worst, best = scores.min(), scores.max()
    frequency = np.bincount(np.concatenate([shelf.letters.ravel() for shelf in shelves]))
    ease = LETTER_APPEAL * np.log1p(frequency)
    appeal = []
    for shelf in shelves:
        merit = np.clip((shelf.scores - best) / (best - worst or 1), -2, 1)
        logarithm = merit * np.log(SCORE_APPEAL) + ease[shelf.letters].sum(axis=1)
        appeal.append(_in_whole_blocks(np.exp(logarithm - logarithm.max(initial=-np.inf))))
    return np.concatenate(appeal).astype(np.float32)


def _in_whole_blocks(by_word: NDArray[Any]) -> NDArray[Any]:
    return np.pad(by_word, [(0, 0)] * (by_word.ndim - 1) + [(0, -by_word.shape[-1] % 64)])


def _slots(
    problem: Problem, tables: Tables
) -> tuple[Records, NDArray[np.uint32], NDArray[np.int64]]:
    """The slots, and the bottom of the domain stack."""
    extents = [tables.extents[problem.shelf(slot)] for slot in problem.slots]
    numbers, blocks = [], []
    for extent, candidates in zip(extents, problem.whole, strict=True):
        members = np.zeros(64 * extent.blocks, np.bool_)
        members[candidates] = True
        bits = _pack(members)
        numbers.append(np.flatnonzero(bits).astype(np.uint32))
        blocks.append(bits[bits != 0])
    open_cells = [slot.pattern.count(OPEN) for slot in problem.slots]
    slots = _records(layout.SLOT, len(extents))
    slots.end_arc = np.cumsum(open_cells)
    slots.first_arc = slots.end_arc - open_cells
    slots.shelf = [problem.shelf(slot).offset // 64 for slot in problem.slots]
    slots.length = [len(some) for some in blocks]
    slots.start = np.cumsum(slots.length) - slots.length
    # One too many, so that the first revision sees a change and narrows the cells.
    slots.words = [len(candidates) + 1 for candidates in problem.whole]
    slots.word, slots.queued = NONE, 1
    slots.given = [slot.given for slot in problem.slots]
    slots.across = [slot.across for slot in problem.slots]
    return slots, np.concatenate(numbers), np.concatenate(blocks)


def _arcs_and_cells(problem: Problem, tables: Tables, slots: Records) -> tuple[Records, Records]:
    rows: list[tuple[int, int, int]] = []
    arcs_at: dict[Place, list[int]] = defaultdict(list)
    reach: dict[Place, int] = defaultdict(int)
    for number, slot in enumerate(problem.slots):
        extent = tables.extents[problem.shelf(slot)]
        for position, (place, letter) in enumerate(zip(slot.places, slot.pattern, strict=True)):
            if letter == OPEN:
                arcs_at[place].append(len(rows))
                reach[place] += len(slot.pattern)
                rows.append((number, extent.first_column + position * extent.blocks, extent.blocks))
    arcs = _records(layout.ARC, len(rows))
    arcs.slot, columns, arcs.stride = np.array(rows, np.int64).reshape(-1, 3).T
    arcs.having, arcs.column = tables.alphabet * columns, 64 * columns

    places = sorted(arcs_at, key=lambda place: (-len(arcs_at[place]), -reach[place], place))
    cells = _records(layout.CELL, len(places))
    cells.letters = _pack(np.arange(64) < tables.alphabet)
    cells.arc = [arcs_at[place][0] for place in places]
    cells.other_arc = [[*arcs_at[place], NONE][1] for place in places]
    crossed = np.not_equal(cells.other_arc, NONE)
    arcs.cell[cells.arc] = np.arange(len(cells))
    arcs.cell[cells.other_arc[crossed]] = np.flatnonzero(crossed)
    slots.unchecked[arcs.slot[cells.arc[~crossed]]] = 1
    return arcs, cells


def _pack(members: NDArray[np.bool_]) -> NDArray[np.int64]:
    return np.packbits(members, bitorder="little").view("<i8").astype(np.int64)


def _records(kind: np.dtype[np.void], length: int) -> Records:
    return np.zeros(length, kind).view(np.recarray)


def _doubled(array: NDArray[Any]) -> NDArray[Any]:
    larger = np.zeros(2 * len(array), array.dtype)
    larger[: len(array)] = array
    return larger
