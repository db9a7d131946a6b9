"""What must hold of the kernel's state whenever propagation has got through."""

from collections import Counter

import numpy as np

from xword_cp.engine.kernel.build import current_cube
from xword_cp.engine.kernel.state import LANES, NONE, RUN

_SLOT = ["first_arc", "end_arc", "shelf", "words", "word", "queued", "exempt"]


def _fields(records, *names):
    plain = np.asarray(records)
    return list(zip(*(plain[name].tolist() for name in names), strict=True))


def check(state):
    run = dict(zip(RUN.names, state.run.tolist()[0], strict=True))
    assert run["first_top"] <= min(run["writable_from"], run["top"]) and run["top"] <= len(
        state.numbers
    )
    assert run["depth"] < len(state.frames)
    if run["queued"] or run["finished"]:
        return
    allowed, arcs = state.allowed.tolist(), _fields(state.arcs, "cell", "column")
    for arc, other in _fields(state.cells, "arc", "other_arc"):
        assert other == NONE or allowed[arc] == allowed[other]
    claimed = Counter()
    for slot, domain in zip(_fields(state.slots, *_SLOT), current_cube(state), strict=True):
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
