"""From a problem to the kernel's arrays, and from those arrays back to a cube."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.kernel import state as layout
from xword_cp.engine.kernel.state import LANES, LETTERS, NONE, Records, State
from xword_cp.engine.kernel.tables import Tables, aligned, in_whole_lanes, pack
from xword_cp.engine.problem import Cube, Problem, open_places
from xword_cp.puzzle.grid import OPEN, Place


def is_exact(problem: Problem) -> bool:
    """Whether the kernel can tell all the letters apart.

    If not, some share a bit. It then still loses no fill, but its cubes may hold none.
    """
    return len(problem.lexicon.alphabet) <= LETTERS


def root_state(problem: Problem, tables: Tables, list_words: int) -> State:
    """A search that has decided nothing, with every slot waiting to be revised."""
    slots, numbers, blocks = _slots(problem, tables)
    arcs, allowed = _arcs(problem, tables, slots)
    cells = _cells(problem, slots, arcs)
    run = _records(layout.RUN, 1)
    run.alphabet, run.list_words, run.queued = tables.alphabet, list_words, len(slots)
    run.headroom = len(blocks) + np.minimum(slots.words, list_words).sum()
    run.top = len(blocks)
    # Along one path a cell can lose each of its letters but once.
    most_changes = len(cells) * tables.alphabet
    # A path may narrow a cell before it is decided.
    most_frames = 2 * len(cells) + len(problem.required) * (len(slots) + 1) + 1
    run.most_alike = problem.most_alike
    required = _records(layout.REQUIRED, len(problem.required))
    for record, word in zip(required, problem.required, strict=True):
        record.shelf = problem.lexicon.shelves[len(word)].offset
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
        allowed=aligned(allowed),
        lost=np.zeros(len(arcs), np.int64),
        numbers=np.pad(numbers, (0, run[0].headroom)),
        blocks=np.pad(blocks, (0, run[0].headroom)),
        queue=np.arange(len(slots), dtype=np.int64),
        guesses=slots.words.astype(np.float64),
        frames=_records(layout.FRAME, most_frames),
        promise=np.zeros(most_frames * LETTERS, np.float32),
        shares=np.zeros(most_frames * LETTERS),
        covered=np.zeros(1 + most_frames),
        saved_slots=_records(layout.SAVED_SLOT, len(slots)),
        saved_cells=_records(layout.SAVED_CELL, most_changes),
        listed=np.zeros(max(map(len, problem.whole)), np.uint32),
        tallies=np.zeros(2 * LETTERS, np.int64),
        sums=np.zeros(LETTERS),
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
    for start, blocks, words in state.slots[["start", "blocks", "words"]].tolist():
        if blocks:
            octets = state.blocks[start : start + blocks].astype("<i8").view(np.uint8)
            bits = np.flatnonzero(np.unpackbits(octets, bitorder="little"))
            cube.append(64 * state.numbers[start + bits // 64].astype(np.intp) + bits % 64)
        else:
            cube.append(state.numbers[start : start + words].astype(np.intp))
    return tuple(cube)


def _slots(
    problem: Problem, tables: Tables
) -> tuple[Records, NDArray[np.uint32], NDArray[np.int64]]:
    """The slots, and the bottom of the domain stack."""
    extents = [tables.extents[problem.shelf(slot)] for slot in problem.slots]
    numbers, blocks = [], []
    for extent, candidates in zip(extents, problem.whole, strict=True):
        members = np.zeros(64 * extent.blocks, np.bool_)
        members[candidates] = True
        bits = pack(members)
        numbers.append(np.flatnonzero(bits).astype(np.uint32))
        blocks.append(bits[bits != 0])
    lengths = [len(slot.pattern) for slot in problem.slots]
    widths = list(map(in_whole_lanes, lengths))
    slots = _records(layout.SLOT, len(extents))
    slots.first_arc = np.cumsum(widths) - widths
    slots.end_arc = slots.first_arc + lengths
    slots.shelf = [problem.shelf(slot).offset for slot in problem.slots]
    slots.blocks = [len(some) for some in blocks]
    slots.start = np.cumsum(slots.blocks) - slots.blocks
    slots.words = [len(candidates) for candidates in problem.whole]
    slots.word, slots.queued = NONE, 1
    slots.given = [slot.given for slot in problem.slots]
    slots.across = [slot.across for slot in problem.slots]
    return slots, np.concatenate(numbers), np.concatenate(blocks)


def _arcs(problem: Problem, tables: Tables, slots: Records) -> tuple[Records, NDArray[np.int64]]:
    """The arcs, and their letters. One that is not open has the letter that all candidates have."""
    arcs = _records(layout.ARC, in_whole_lanes(slots[-1].end_arc))
    arcs.slot = np.repeat(range(len(slots)), np.diff([*slots.first_arc, len(arcs)]))
    arcs.cell = NONE
    positions = np.arange(len(arcs)) - slots.first_arc[arcs.slot]
    extents = np.array([tables.extents[problem.shelf(slot)] for slot in problem.slots])
    blocks, having, letters = extents[arcs.slot].T
    arcs.having = having + positions * blocks * tables.alphabet
    arcs.column = letters + positions // LANES * LANES * 64 * blocks + positions % LANES
    some_word = np.array([candidates[0] for candidates in problem.whole])[arcs.slot]
    fixed = np.left_shift(1, tables.letters[arcs.column + LANES * some_word].astype(np.int64))
    patterns = "".join(s.pattern.ljust(in_whole_lanes(len(s.pattern))) for s in problem.slots)
    is_open = [symbol == OPEN for symbol in patterns]
    return arcs, np.where(is_open, pack(np.arange(64) < tables.alphabet), fixed)


def _cells(problem: Problem, slots: Records, arcs: Records) -> Records:
    """The open cells. Their arcs and slots are told of them."""
    arcs_at: dict[Place, list[int]] = defaultdict(list)
    for first, slot in zip(slots.first_arc.tolist(), problem.slots, strict=True):
        for arc, place in enumerate(slot.places, first):
            arcs_at[place].append(arc)
    places = open_places(problem)
    cells = _records(layout.CELL, len(places))
    cells.arc = [arcs_at[place][0] for place in places]
    cells.other_arc = [[*arcs_at[place], NONE][1] for place in places]
    crossed = np.not_equal(cells.other_arc, NONE)
    arcs.cell[cells.arc] = np.arange(len(cells))
    arcs.cell[cells.other_arc[crossed]] = np.flatnonzero(crossed)
    slots.unchecked[arcs.slot[cells.arc[~crossed]]] = 1
    return cells


def _records(kind: np.dtype[np.void], length: int) -> Records:
    return np.zeros(length, kind).view(np.recarray)


def _doubled(array: NDArray[Any]) -> NDArray[Any]:
    larger = np.zeros(2 * len(array), array.dtype)
    larger[: len(array)] = array
    return larger
