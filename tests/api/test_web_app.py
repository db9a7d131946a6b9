"""A puzzle from start to finish, with public names alone and nothing on the disk."""

import io
import os
import threading

import xword_cp


def test_a_puzzle_is_designed_reworked_clued_and_exported_in_memory(english):
    has_a_grid = threading.Event()
    designed = xword_cp.design(
        english,
        size=7,
        theme=["stories"],
        jobs=1,
        time_limit=None,
        cancel=has_a_grid,
        progress=lambda now: now.best and has_a_grid.set(),
    ).fills[0]
    for slot in designed.grid.slots:
        assert "".join(designed.grid.rows[r][c] for r, c in slot.cells) == slot.pattern
        assert (slot.pattern, slot.clue) == (designed.entries[slot.name], "")
    (theme,) = (slot.name for slot in designed.grid.slots if slot.pattern == "stories")

    first_clues = {slot.name: f"First {slot.pattern}" for slot in designed.grid.slots}
    clued = xword_cp.edit(designed, clues=first_clues)
    for side in range(3, 8):  # The smallest corner that has another fill.
        corner = xword_cp.edit(clued, rework=f"R1C1:R{side}C{side}", keep=theme)
        if reworked := next(xword_cp.solve(english, corner, hint=designed), None):
            break
    changed = {name for name, word in reworked.entries.items() if word != designed.entries[name]}
    assert changed
    assert reworked.rows[side:] == designed.rows[side:]
    assert {slot.name for slot in reworked.grid.slots if not slot.clue} == changed

    file = io.BytesIO()
    new_clues = {name: f"Second {reworked.entries[name]}" for name in changed}
    xword_cp.export(reworked, file, format="ipuz", clues=new_clues, title="Stories")
    back = xword_cp.read_grid(io.BytesIO(file.getvalue()))
    assert (back.title, back.rows) == ("Stories", reworked.grid.rows)
    assert {slot.name: slot.clue for slot in back.slots} == first_clues | new_clues
    assert os.listdir() == []
