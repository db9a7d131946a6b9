"""Telling the user which entries of a written puzzle still need a clue."""

from typing import TYPE_CHECKING

from xword_cp.control import notice
from xword_cp.messages import Message, Option
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.printing import Printing
from xword_cp.puzzle.words import WordList, capital
from xword_cp.tasks.job import Job

if TYPE_CHECKING:
    from xword_cp.tasks.output import Output

# A list that leaves more entries than this without a clue is not meant to clue a puzzle.
MOST_MISSING = 12


_ADVICE = "write lines like `word;clue` in the file of ", Option("my_words")


def mention_unclued_theme(job: Job, output: "Output | None") -> None:
    """This comes before the search: a design cannot be made again, and a PDF takes no clues."""
    words = job.wanted.shown_words if job.wanted else job.words
    if not _wants_clues(words, job.printing, output) or (output and output.kind != "pdf"):
        return
    own = sorted(job.grid.about.theme.union(job.rules.include, job.want or ()))
    if missing := [capital(word) for word in own if word not in words.clues]:
        more = f" and {len(missing) - MOST_MISSING} more" if len(missing) > MOST_MISSING else ""
        fact = f"the sheet will have no clue for {', '.join(missing[:MOST_MISSING])}{more}"
        later = ", or design with ", Option("format", "ipuz"), " and export that"
        notice(Message(fact, advice=(*_ADVICE, *later)))


def _wants_clues(words: WordList, printing: Printing, output: "Output | None") -> bool:
    return bool(output and output.kind != "txt" and words.clues and not printing.word_bank)


def mention_missing_clues(fill: Fill, output: "Output | None") -> None:
    if not _wants_clues(fill.word_list, fill.printing, output):
        return
    slots = [slot for slot in fill.grid.slots if slot.given and len(slot.cells) > 1]
    missing = [f"{slot.name} {capital(slot.pattern)}" for slot in slots if not slot.clue]
    if 0 < len(missing) <= MOST_MISSING:
        notice(Message(f"the first puzzle has no clue for {', '.join(missing)}", advice=_ADVICE))
