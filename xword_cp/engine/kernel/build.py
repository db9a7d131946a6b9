"""From a problem to the kernel's arrays, and from those arrays back to a cube."""

from collections import defaultdict
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.kernel import state as layout
from xword_cp.engine.kernel.state import LANES, LETTERS, NONE, Records, State
from xword_cp.engine.kernel.tables import Tables, aligned, in_whole_lanes, pack
from xword_cp.engine.problem import Candidates, Cube, Problem
from xword_cp.puzzle.cells import Place


def new_state(problem: Problem, tables: Tables, list_words: int, believing: bool) -> State:
    """A search that has decided nothing, with every slot waiting to be revised."""
    slots = _slots(problem)
    roots, numbers, blocks = _domains(problem)
    arcs, cells = _arcs(problem, tables, slots), len(problem.open_places)
    run = _records(layout.RUN, 1)
    run.width, run.list_words, run.first_top = tables.width, list_words, len(blocks)
    run.headroom = headroom = int((roots.blocks + np.minimum(roots.words, list_words)).sum())
    # A path may narrow a cell before it is decided.
    most_frames = 2 * cells + len(problem.required) * (len(slots) + 1) + 4
    earlier = np.array([fill for fill, _ in problem.earlier], np.int64).reshape(-1, len(slots))
    longest = max(problem.overlay.shelves)
    state = State(
        supports=tables.supports,
        letters=tables.letters,
        appeal=tables.appeal,
        points=np.zeros(0, np.int64),
        weights=np.ones(problem.overlay.size * believing, np.float32),
        **problem.keys._asdict(),
        required=_records(layout.REQUIRED, 0),
        earlier=np.where(slots.wild, NONE, earlier).ravel(),
        first_domains=roots,
        alike=np.zeros(len(earlier), np.int64),
        claims=np.empty(problem.overlay.size, np.int32),
        run=run,
        slots=slots,
        arcs=arcs,
        cells=_records(layout.CELL, 0),
        allowed=aligned(len(arcs)),
        lost=np.empty(len(arcs), np.int64),
        numbers=_longer(numbers, len(blocks) + 4 * headroom),
        blocks=_longer(blocks, len(blocks) + 4 * headroom),
        queue=np.empty(len(slots), np.int64),
        expected_words=np.empty(len(slots)),
        messages=np.empty(len(arcs) * tables.width * believing, np.float32),
        residuals=np.zeros(len(slots)),
        frames=_records(layout.FRAME, most_frames),
        priorities=np.zeros(most_frames * LETTERS, np.float32),
        shares=np.zeros(most_frames * LETTERS),
        covered=np.zeros(1 + most_frames),
        saved_slots=_records(layout.SAVED_SLOT, 8 * len(slots)),
        # Along one path a cell can lose each of its letters but once.
        saved_cells=_records(layout.SAVED_CELL, cells * tables.width),
        old_arcs=np.empty(4 * len(arcs) * believing, np.int64),
        old_messages=np.empty(4 * len(arcs) * tables.width * believing, np.float32),
        open_arcs=np.empty(longest, np.int64),
        open_columns=np.empty(longest, np.int64),
        open_rows=np.empty(longest, np.int64),
        beliefs=np.empty(roots.words.max()),
        listed=np.empty(roots.words.max(), np.uint32),
        tallies=np.zeros(2 * LETTERS, np.int64),
        sums=np.zeros(longest * LETTERS),
    )
    return with_root(state, problem, problem)


def with_root(state: State, problem: Problem, part: Problem) -> State:
    """The same memory, at the start of a search of `part`. The other slots are left no word."""
    names = {slot.name for slot in part.slots}
    present = np.array([slot.name in names for slot in problem.slots])
    slots, run = state.slots.view(np.ndarray), state.run[0]
    for field in ("start", "blocks", "words"):
        slots[field] = state.first_domains[field] * present
    slots["word"], slots["queued"] = NONE, present
    run.queued, run.writable_from, run.top = len(names), run.first_top, run.first_top
    run.depth = run.saved_slots = run.saved_cells = run.finished = run.root_holds = 0
    state.queue[: len(names)], state.expected_words[:] = np.flatnonzero(present), slots["words"]
    state.claims[:], state.lost[:] = part.barred, 0
    state.alike[:] = [-most_alike for _, most_alike in problem.earlier]
    state.messages[:], run.saved_messages, run.belief_updates = 1, 0, 0
    cells = _cells(state, part, slots["first_arc"][present].tolist())
    required = [(part.overlay.offsets[len(x)], part.overlay.position(x), 0) for x in part.required]
    return state._replace(cells=cells, required=_as_records(required, layout.REQUIRED))


def with_more_room(state: State) -> State:
    """The same search, with twice the space on the stacks whose need is not known beforehand."""
    run, stacks = state.run[0], ["old_arcs", "old_messages"]
    if run.depth + 2 >= len(state.frames):  # Each word that beliefs rule out takes a frame.
        stacks = ["frames", "priorities", "shares", "covered"]
    elif run.top + run.headroom > len(state.blocks):
        stacks = ["numbers", "blocks"]
    elif run.saved_slots + len(state.slots) > len(state.saved_slots):
        stacks = ["saved_slots"]
    arrays = {name: getattr(state, name) for name in stacks}
    return state._replace(**{name: _longer(x, 2 * len(x)) for name, x in arrays.items()})


def current_cube(state: State) -> Cube:
    """The candidates that each slot has left."""
    cube = []
    columns = (np.asarray(state.slots)[field].tolist() for field in ("start", "blocks", "words"))
    for start, blocks, words in zip(*columns, strict=True):
        if blocks:
            octets = state.blocks[start : start + blocks].astype("<i8").view(np.uint8)
            bits = np.flatnonzero(np.unpackbits(octets, bitorder="little").view(np.bool_))
            firsts = 64 * state.numbers[start : start + blocks].astype(np.intp)
            cube.append(firsts.take(bits >> 6) + (bits & 63))
        else:
            cube.append(state.numbers[start : start + words].astype(np.intp))
    return tuple(cube)


def _slots(problem: Problem) -> Records:
    lengths = [len(slot.pattern) for slot in problem.slots]
    slots = _records(layout.SLOT, len(lengths))
    slots.first_arc = list(accumulate(map(in_whole_lanes, lengths), initial=0))[:-1]
    slots.end_arc = slots.first_arc + lengths
    slots.shelf = [problem.offset(slot) for slot in problem.slots]
    slots.assumed = NONE
    slots.across = [slot.across for slot in problem.slots]
    slots.wild = [slot.wild for slot in problem.slots]
    slots.exempt = [slot.wild or slot.given for slot in problem.slots]
    return slots


def _domains(problem: Problem) -> tuple[Records, NDArray[np.uint32], NDArray[np.int64]]:
    """Where each slot's first domain is, and the bottom of the stack, which has each only once."""
    numbers, blocks, top = [], [], 0
    places: dict[int, tuple[int, int, int]] = {}
    shared: dict[int, Candidates] = {id(each): each for each in problem.allowed}
    for some in shared.values():
        if len(some) > 1:
            members = np.zeros(some[-1] // 64 * 64 + 64, np.bool_)
            members[some] = True
            bits = pack(members)
            entries, bits = np.flatnonzero(bits), bits[bits != 0]
        else:  # As a list. A grid that is being reworked has mostly these.
            entries = bits = some
        places[id(some)] = top, len(entries) * (len(some) > 1), len(some)
        numbers.append(entries)
        blocks.append(bits)
        top += len(entries)
    roots = [(number, *places[id(some)]) for number, some in enumerate(problem.allowed)]
    stack = np.concatenate(numbers).astype(np.uint32), np.concatenate(blocks)
    return _as_records(roots, layout.SAVED_SLOT), *stack


def _arcs(problem: Problem, tables: Tables, slots: Records) -> Records:
    arcs = _records(layout.ARC, in_whole_lanes(slots[-1].end_arc))
    arcs.slot = np.repeat(range(len(slots)), np.diff([*slots.first_arc, len(arcs)]))
    positions = np.arange(len(arcs)) - slots.first_arc[arcs.slot]
    extents = np.array([tables.extents[len(slot.pattern)] for slot in problem.slots])
    blocks, having, letters = extents[arcs.slot].T
    arcs.supports = having + positions * blocks * tables.width
    arcs.column = letters + positions // LANES * LANES * 64 * blocks + positions % LANES
    return arcs


def _cells(state: State, part: Problem, first_arcs: list[int]) -> Records:
    """The open cells. Their arcs and slots are told of them."""
    arcs_at: dict[Place, list[int]] = defaultdict(list)
    for start, slot in zip(first_arcs, part.slots, strict=True):
        for arc, place in enumerate(slot.places, start):
            arcs_at[place].append(arc)
    cells = _as_records([(*[*arcs_at[at], NONE][:2], -1) for at in part.open_places], layout.CELL)
    arcs, first, other = state.arcs.view(np.ndarray), cells["arc"], cells["other_arc"]
    crossed = np.not_equal(other, NONE)
    arcs["cell"] = NONE
    arcs["cell"][first], arcs["cell"][other[crossed]] = range(len(cells)), np.flatnonzero(crossed)
    is_open = arcs["cell"] != NONE
    arcs["open_lanes"][::LANES] = np.packbits(is_open, bitorder="little")
    state.allowed[:] = np.where(is_open, pack(np.arange(64) < state.run[0].width), -1)
    state.slots["unchecked"] = np.bincount(arcs["slot"][first[~crossed]], None, len(state.slots))
    return cells


def _records(kind: np.dtype[np.void], length: int) -> Records:
    return np.zeros(length, kind).view(np.recarray)


def _as_records(rows: list[Any], kind: np.dtype[np.void]) -> Records:
    return np.array(rows, kind).view(np.recarray)


def _longer(array: NDArray[Any], length: int) -> Any:
    longer = np.empty_like(array, shape=length)
    longer[: len(array)] = array
    return longer
