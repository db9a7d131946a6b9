"""What must hold of the kernel's state whenever propagation has got through."""

from collections import Counter

from xword_cp.engine.kernel.build import current_cube
from xword_cp.engine.kernel.state import LANES, NONE

_SLOT = ["first_arc", "end_arc", "shelf", "words", "word", "queued", "exempt"]


def check(state):
    depth, queued, finished, top, floor, bottom = state.run[
        ["depth", "queued", "finished", "top", "floor", "bottom"]
    ].tolist()[0]
    assert bottom <= min(floor, top) and top <= len(state.numbers)
    assert depth < len(state.frames)
    if queued or finished:
        return
    allowed, arcs = state.allowed.tolist(), state.arcs[["cell", "column"]].tolist()
    for arc, other in state.cells[["arc", "other_arc"]].tolist():
        assert other == NONE or allowed[arc] == allowed[other]
    claimed = Counter()
    for slot, domain in zip(state.slots[_SLOT].tolist(), current_cube(state), strict=True):
        first, end, shelf, words, word, waiting, exempt = slot
        members = domain.tolist()
        assert members == sorted(set(members))
        assert (len(members), waiting) == (words, 0)
        assert word == (members[0] if words == 1 else NONE)
        claimed.update([shelf + word] * (word != NONE and not exempt))
        for arc, (cell, column) in enumerate(arcs[first:end], first):
            if cell != NONE:  # Arc consistency: a cell has just the letters of the slot's words.
                letters = set(state.letters[column + LANES * domain].tolist())
                assert sum(1 << letter for letter in letters) == allowed[arc] % 2**64
    assert all(times == 1 and state.claims[word] for word, times in claimed.items())
    assert state.claims.min() >= 0
