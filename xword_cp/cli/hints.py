"""When there is no fill: what the user may have meant otherwise."""

import re
from collections.abc import Iterator

from xword_cp import Grid, Rules, WordList, fold
from xword_cp.cli.cells import BLOCK
from xword_cp.cli.wording import counted, worded


def no_fill_hints(words: WordList, grid: Grid, rules: Rules, reason: str | None) -> Iterator[str]:
    slots = [slot for slot in grid.slots if not slot.given]
    lengths = {len(slot.pattern) for slot in slots}
    fitting = {word: score for word, score in words.items() if len(word) in lengths}
    never = [score for score in fitting.values() if score <= 0]
    if never and rules.min_score is None:
        yield (
            f"a score of 0 or less means never, which left out {counted(len(never), 'word')}; "
            f"--min-score {max(never):g} lets them in"
        )
    given = {letter for slot in slots for letter in slot.pattern if letter.isalpha()}
    yield from _letter_hints(given, listed=set("".join(fitting)))
    yield from _symbol_hints(grid, given)

    twos = [slot.title for slot in slots if len(slot.pattern) == 2]
    naming_a_two = "|".join([r"length 2\b", *(rf"\b{title}" for title in twos)])
    if grid.dialect == "orca" and twos and (not reason or re.search(naming_a_two, reason)):
        yield (
            f"Orca ignores runs of two cells, such as {twos[0]}, but here they take words too; "
            "--add a list of two-letter entries"
        )


def _letter_hints(given: set[str], listed: set[str]) -> Iterator[str]:
    if "i" in given and "ı" in listed:
        yield "a given I is read as i; for the Turkish dotless one write ı, in lower case"
    elif any(a != b and fold(a, True) == fold(b, True) for a in given for b in listed):
        yield "given letters match only with their accents, unless you add --fold-accents"


def _symbol_hints(grid: Grid, given: set[str]) -> Iterator[str]:
    """A text grid's blocks may have been read as something else."""
    already_said = any("--symbols" in worded(notice) for notice in grid.notices)
    if given == {"x"} and grid.dialect and not already_said:
        yield "X is read as a given letter; if it is a block, --symbols says so, as in 0X"
    has_blocks = any(BLOCK in row for row in grid.rows)
    if grid.dialect == "ingrid" and given and not (grid.notices or has_blocks):
        yield ". is read as an open cell; if it is a block, add --symbols '?.'"
