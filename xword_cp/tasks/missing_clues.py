"""Telling the user which entries of a written puzzle still need a clue."""

from typing import TYPE_CHECKING

from xword_cp.control import notice
from xword_cp.messages import Message, Option
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.words import capital

if TYPE_CHECKING:
    from xword_cp.tasks.output import Output

# A list that leaves more entries than this without a clue is not meant to clue a puzzle.
MOST_MISSING = 12


def mention_missing_clues(fill: Fill, output: "Output | None") -> None:
    if not output or output.kind == "txt" or not fill.word_list.clues or fill.printing.word_bank:
        return
    slots = [slot for slot in fill.grid.slots if slot.given and len(slot.cells) > 1]
    missing = [f"{slot.name} {capital(slot.pattern)}" for slot in slots if not slot.clue]
    if 0 < len(missing) <= MOST_MISSING:
        advice = "write lines like `word;clue` in the file of ", Option("my_words")
        notice(Message(f"the first puzzle has no clue for {', '.join(missing)}", advice=advice))
