"""From a problem to the kernel's arrays, and from those arrays back to a cube."""

from collections import defaultdict
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.kernel import state as layout
from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.kernel.state import LANES, LETTERS, NONE, Records, State
from xword_cp.engine.kernel.tables import Tables, aligned, in_whole_lanes, pack
from xword_cp.engine.problem import Candidates, Cube, Problem
from xword_cp.puzzle.cells import Place

# The fields of a slot that say where its domain is.
_DOMAIN_FIELDS = ("start", "blocks", "words")


def new_state(problem: Problem, tables: Tables, list_words: int, strategy: Strategy) -> State:
    """Make the memory of a search that has decided nothing, with every slot waiting for revision.

    The stacks start with room for a few decisions, and grow when `step` asks for that.
    """
    slots = _slots(problem)
    arcs = _arcs(problem, tables, slots)
    first_domains, numbers, blocks = _first_domains(problem)
    cells = len(problem.open_places)
    longest = max(problem.overlay.shelves)
    earlier = np.array([fill for fill, _ in problem.earlier], np.int64).reshape(-1, len(slots))
    # One decision may copy every bitset, and then turn each into a list as well.
    headroom = int((first_domains.blocks + np.minimum(first_domains.words, list_words)).sum())
    # A cell may take two frames, since a path may narrow it before it is decided.
    most_frames = 2 * cells + len(problem.required) * (len(slots) + 1) + 4
    has_beliefs = strategy in (Strategy.BELIEF, Strategy.BEAM)
    beam_slots = len(slots) if strategy == Strategy.BEAM else 0
    weighed_words = problem.overlay.size if has_beliefs else 0
    messages = len(arcs) if has_beliefs else 0

    run = _records(layout.RUN, 1)
    run.width = tables.width
    run.list_words = list_words
    run.first_top = len(blocks)
    run.headroom = headroom
    state = State(
        supports=tables.supports,
        letters=tables.letters,
        appeal=tables.appeal,
        points=np.zeros(0, np.int64),
        weights=np.ones(weighed_words, np.float32),
        **problem.keys._asdict(),
        required=_records(layout.REQUIRED, 0),
        earlier=np.where(slots.wild, NONE, earlier).ravel(),
        first_domains=first_domains,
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
        messages=np.empty(messages * tables.width, np.float32),
        residuals=np.zeros(len(slots)),
        factors=np.zeros((beam_slots + 2) * beam_slots),
        estimate=np.zeros(1),
        favour=np.ones(beam_slots),
        frames=_records(layout.FRAME, most_frames),
        priorities=np.zeros(most_frames * LETTERS, np.float32),
        shares=np.zeros(most_frames * LETTERS),
        covered=np.zeros(1 + most_frames),
        saved_slots=_records(layout.SAVED_SLOT, 8 * len(slots)),
        # Along one path a cell can lose each of its letters only once.
        saved_cells=_records(layout.SAVED_CELL, cells * tables.width),
        old_arcs=np.empty(4 * messages, np.int64),
        old_messages=np.empty(4 * messages * tables.width, np.float32),
        open_arcs=np.empty(longest, np.int64),
        open_columns=np.empty(longest, np.int64),
        open_rows=np.empty(longest, np.int64),
        beliefs=np.empty(first_domains.words.max()),
        listed=np.empty(first_domains.words.max(), np.uint32),
        tallies=np.zeros(2 * LETTERS, np.int64),
        sums=np.zeros(longest * LETTERS),
    )
    return with_root(state, problem, problem)


def with_root(state: State, problem: Problem, part: Problem) -> State:
    """Reset the same memory to the start of a search of `part`.

    The slots outside the part are left no word and are never queued. So they claim nothing, and
    agree with no earlier fill, just as in the part's own problem.
    """
    names = {slot.name for slot in part.slots}
    present = np.array([slot.name in names for slot in problem.slots])
    slots = np.asarray(state.slots)
    for field in _DOMAIN_FIELDS:
        slots[field] = np.where(present, state.first_domains[field], 0)
    slots["word"] = NONE
    slots["queued"] = present

    run = state.run[0]
    run.queued = len(names)
    run.writable_from = run.top = run.first_top
    run.depth = run.finished = run.root_holds = run.belief_updates = 0
    run.saved_slots = run.saved_cells = run.saved_messages = 0

    state.queue[: len(names)] = np.flatnonzero(present)
    state.expected_words[:] = slots["words"]
    state.claims[:] = part.barred
    state.lost[:] = 0
    state.alike[:] = [-most_alike for _, most_alike in problem.earlier]
    state.messages[:] = 1

    cells = _cells(state, part, slots["first_arc"][present].tolist())
    overlay = part.overlay
    required = [(overlay.offsets[len(word)], overlay.position(word), 0) for word in part.required]
    return state._replace(cells=cells, required=_as_records(required, layout.REQUIRED))


def with_more_room(state: State) -> State:
    """Double the stack that has run short. The search goes on where it was."""
    run = state.run[0]
    if run.depth + 2 >= len(state.frames):  # Each word that beliefs rule out takes a frame.
        names = ["frames", "priorities", "shares", "covered"]
    elif run.top + run.headroom > len(state.blocks):
        names = ["numbers", "blocks"]
    elif run.saved_slots + len(state.slots) > len(state.saved_slots):
        names = ["saved_slots"]
    else:
        names = ["old_arcs", "old_messages"]
    stacks = {name: getattr(state, name) for name in names}
    return state._replace(**{name: _longer(old, 2 * len(old)) for name, old in stacks.items()})


def current_cube(state: State) -> Cube:
    """Read the candidates that each slot has left."""
    cube = []
    columns = (np.asarray(state.slots)[field].tolist() for field in _DOMAIN_FIELDS)
    for start, blocks, words in zip(*columns, strict=True):
        if blocks:
            octets = state.blocks[start : start + blocks].astype("<i8").view(np.uint8)
            bits = np.flatnonzero(np.unpackbits(octets, bitorder="little").view(np.bool_))
            first_words = 64 * state.numbers[start : start + blocks].astype(np.intp)
            cube.append(first_words.take(bits >> 6) + (bits & 63))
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


def _first_domains(problem: Problem) -> tuple[Records, NDArray[np.uint32], NDArray[np.int64]]:
    """Say where each slot's first domain is, and make the bottom of the stack that holds them.

    Slots that share an array of candidates share one domain too.
    """
    all_numbers, all_blocks = [], []
    top = 0
    domains: dict[int, tuple[int, int, int]] = {}
    distinct: dict[int, Candidates] = {id(each): each for each in problem.allowed}
    for identity, candidates in distinct.items():
        if len(candidates) > 1:
            members = np.zeros(candidates[-1] // 64 * 64 + 64, np.bool_)
            members[candidates] = True
            bits = pack(members)
            numbers, blocks = np.flatnonzero(bits), bits[bits != 0]
            domains[identity] = top, len(blocks), len(candidates)
        else:  # A list is quicker to make, and a grid that is being reworked has mostly these.
            numbers = blocks = candidates
            domains[identity] = top, 0, len(candidates)
        all_numbers.append(numbers)
        all_blocks.append(blocks)
        top += len(numbers)
    by_slot = [(number, *domains[id(each)]) for number, each in enumerate(problem.allowed)]
    return (
        _as_records(by_slot, layout.SAVED_SLOT),
        np.concatenate(all_numbers).astype(np.uint32),
        np.concatenate(all_blocks),
    )


def _arcs(problem: Problem, tables: Tables, slots: Records) -> Records:
    """Make the arcs, and point each at its own position in its shelf's tables."""
    arcs = _records(layout.ARC, in_whole_lanes(slots[-1].end_arc))
    arcs.slot = np.repeat(range(len(slots)), np.diff([*slots.first_arc, len(arcs)]))
    positions = np.arange(len(arcs)) - slots.first_arc[arcs.slot]
    extents = np.array([tables.extents[len(slot.pattern)] for slot in problem.slots])
    blocks, supports, letters = extents[arcs.slot].T
    arcs.supports = supports + positions * blocks * tables.width
    group, lane = np.divmod(positions, LANES)
    arcs.column = letters + group * LANES * 64 * blocks + lane
    return arcs


def _cells(state: State, part: Problem, first_arcs: list[int]) -> Records:
    """Make the open cells of a part, and write into the arcs and slots which cells they have."""
    arcs_at: dict[Place, list[int]] = defaultdict(list)
    for start, slot in zip(first_arcs, part.slots, strict=True):
        for arc, place in enumerate(slot.places, start):
            arcs_at[place].append(arc)
    rows = []
    for place in part.open_places:
        own = arcs_at[place]
        rows.append((own[0], own[1] if len(own) > 1 else NONE, -1))
    cells = _as_records(rows, layout.CELL)

    arcs = np.asarray(state.arcs)
    first, other = cells["arc"], cells["other_arc"]
    crossed = np.not_equal(other, NONE)
    arcs["cell"] = NONE
    arcs["cell"][first] = range(len(cells))
    arcs["cell"][other[crossed]] = np.flatnonzero(crossed)
    is_open = arcs["cell"] != NONE
    arcs["open_lanes"][::LANES] = np.packbits(is_open, bitorder="little")
    state.allowed[:] = np.where(is_open, pack(np.arange(LETTERS) < state.run[0].width), -1)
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
