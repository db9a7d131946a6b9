"""Telling the user which entries a refill has changed besides those that were named."""

from collections.abc import Iterable

from xword_cp.control import notice
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.words import capital

# A notice for each fill of a long run would bury all else.
MOST_FILLS = 10


def mention_side_effects(fills: Iterable[Fill], first_number: int = 1) -> None:
    for number, fill in enumerate(fills, first_number):
        if number > MOST_FILLS or not fill.unfilled.cleared.avoid:
            return
        entries = fill.entries
        changes = [
            f"{slot.name} {capital(slot.keep)} to {capital(entries[slot.name])}"
            for slot in fill.unfilled.slots
            if slot.keep and not slot.former and entries.get(slot.name, slot.keep) != slot.keep
        ]
        if changes:
            notice(f"fill {number} also changes {', '.join(changes)}")
