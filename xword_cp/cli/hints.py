"""When there is no fill: what the user may have meant otherwise."""

import re

from xword_cp.api import Grid, Rules, WordList
from xword_cp.messages import counted
from xword_cp.puzzle.cells import BLOCK
from xword_cp.puzzle.words import fold


def no_fill_hints(words: WordList, grid: Grid, rules: Rules, reason: str | None) -> list[str]:
    hints, slots = [], [slot for slot in grid.slots if not slot.given]
    lengths = {len(slot.pattern) for slot in slots}
    fitting = {word: score for word, score in words.scores.items() if len(word) in lengths}
    if rules.min_score is None and (left_out := [x for x in fitting.values() if x <= 0]):
        hints.append(
            f"a score of 0 or less means never, which left out {counted(len(left_out), 'word')}; "
            f"--min-score {max(left_out):g} lets them in"
        )
    given = {letter for slot in slots for letter in slot.pattern if letter.isalpha()}
    letters = set("".join(fitting))
    if "i" in given and "ı" in letters:
        hints.append("a given I is read as i; for the Turkish dotless one write ı, in lower case")
    elif any(x != y and fold(x, True) == fold(y, True) for x in given for y in letters):
        hints.append("given letters match only with their accents, unless you add --fold-accents")
    if given == {"x"} and grid.format and not any("--symbols" in x for x in grid.notices):
        hints.append("X is read as a given letter; if it is a block, --symbols says so, as in 0X")
    if (
        grid.format == "ingrid"
        and given
        and not (grid.notices or any(BLOCK in x for x in grid.rows))
    ):
        hints.append(". is read as an open cell; if it is a block, add --symbols '?.'")
    twos = [slot.title for slot in slots if len(slot.pattern) == 2]
    named = "|".join([r"length 2\b", *(rf"\b{title}" for title in twos)])
    if grid.format == "orca" and twos and (not reason or re.search(named, reason)):
        hints.append(
            f"Orca ignores runs of two cells, such as {twos[0]}, but here they take words too; "
            "--add a list of two-letter entries"
        )
    return hints
