"""Telling the user which entries of a written puzzle still need a clue."""

from typing import TYPE_CHECKING

from xword_cp.control import notice
from xword_cp.messages import Message, Option
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.words import capital

if TYPE_CHECKING:
    from xword_cp.tasks.output import Output

MOST_NAMED = 12


def mention_missing_clues(fill: Fill, output: "Output | None") -> None:
    """A list without any clue is not meant to clue a puzzle, and matters only for a sheet."""
    if not output or output.kind == "txt" or fill.printing.word_bank:
        return
    if not (fill.word_list.clues or output.with_ipuz):
        return
    slots = [slot for slot in fill.grid.slots if slot.given and len(slot.cells) > 1]
    missing = [f"{slot.name} {capital(slot.pattern)}" for slot in slots if not slot.clue]
    if not missing:
        return
    named = ", ".join(missing[:MOST_NAMED])
    if len(missing) > MOST_NAMED:
        named += f" and {len(missing) - MOST_NAMED} more"
    advice: list[str | Option] = [
        "write lines like `word;clue` in the file of ",
        Option("my_words"),
    ]
    if output.with_ipuz:
        advice.append(f", and export {output.path / 'sol1.ipuz'} with it")
    notice(Message(f"the first puzzle has no clue for {named}", advice=advice))
