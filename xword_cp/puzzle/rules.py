"""The rules of a fill, as data. The solver applies them to candidates, and `faults` to a fill."""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from xword_cp.errors import XwordError
from xword_cp.messages import quoted
from xword_cp.puzzle.cells import OPEN, WILD, Rows, shown
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.words import WordList, fold, squeeze


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What a fill must meet, beyond having distinct words from the list.

    No word scores below `min_score` or is in `exclude`. Every word of `include` appears, listed
    or not. No two entries share a run of more than `max_shared` letters, unless both were given.
    With `no_dupes` they share no English word either, and with `no_reuse` the fills of a run
    share no entry that was theirs to choose.
    """

    min_score: float | None = None
    exclude: Collection[str] = ()
    include: Collection[str] = ()
    max_shared: int | None = None
    no_dupes: bool = False
    no_reuse: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "exclude", frozenset(_cleaned(self.exclude)))
        object.__setattr__(self, "include", _cleaned(self.include))
        if self.min_score is not None and not math.isfinite(self.min_score):
            raise XwordError(f"the lowest score must be a number, not {self.min_score}")
        if self.max_shared is not None and self.max_shared < 1:
            raise XwordError("entries that cross share a letter, so a shared run may be 1 at least")
        for word in self.exclude:
            if not word.isalnum():
                raise XwordError(f"{quoted(word)} cannot be excluded: write a whole word")
        for word in self.include:
            if not word.isalpha():
                raise XwordError(f"{quoted(word)} cannot be included: write letters alone")
            if word in self.exclude:
                raise XwordError(f"{quoted(word)} is both included and excluded; choose one")


def _cleaned(words: Iterable[str]) -> tuple[str, ...]:
    if isinstance(words, str):
        raise TypeError(f"give a collection of words, such as [{words!r}]")
    return tuple(dict.fromkeys(squeeze(fold(word)) for word in words))


def refusal(words: WordList, rules: Rules, slot: Slot, entry: str) -> str | None:
    """Why a slot with an open cell may not take a word, if it may not."""
    if entry == slot.avoid:
        return "was to be replaced"
    if entry in rules.exclude:
        return "is excluded"
    if entry in rules.include or (
        entry == slot.keep and (rules.min_score is None or entry not in words)
    ):
        return None
    if entry not in words.scores:
        return "is not in the word list"
    return None if admits(rules, words[entry]) else f"has the score {words[entry]:g}"


def admits(rules: Rules, score: Any) -> Any:
    """Constructors score a word 0 to say "never". This takes an array of scores too."""
    return score > 0 if rules.min_score is None else score >= rules.min_score


def faults(words: WordList, grid: Grid, rows: Rows, rules: Rules | None = None) -> Iterator[str]:
    """Everything that keeps `rows` from being a fill of `grid`."""
    if (len(rows), len(rows[0])) != (grid.height, grid.width):
        yield f"it is {len(rows)}x{len(rows[0])}, but the grid is {grid.height}x{grid.width}"
    elif wrong_cells := list(_cell_faults(grid, rows)):
        yield from wrong_cells
    else:
        yield from _entry_faults(words, grid, rows, rules or Rules())


def _cell_faults(grid: Grid, rows: Rows) -> Iterator[str]:
    for r, (row, wanted_row) in enumerate(zip(rows, grid.rows, strict=True), 1):
        for c, (cell, wanted) in enumerate(zip(row, wanted_row, strict=True), 1):
            if wanted == OPEN:
                if len(cell) != 1 or not cell.isalpha():
                    yield f"row {r}, column {c} needs a letter"
                elif cell not in (subset := grid.subsets.get((r - 1, c - 1), cell)):
                    yield f"row {r}, column {c} should be one of {quoted(subset)}"
            elif cell != shown(wanted):
                yield f"row {r}, column {c} should be {quoted(shown(wanted))}, as in the grid"


def _entry_faults(words: WordList, grid: Grid, rows: Rows, rules: Rules) -> Iterator[str]:
    holders: dict[str, Slot] = {}
    for slot in grid.slots:
        entry = "".join([WILD if grid[r, c] == WILD else rows[r][c] for r, c in slot.cells])
        if slot.wild:
            if not _some_word_fits(words, entry):
                yield f"no word fits {slot.title}, {quoted(entry.replace(WILD, OPEN))}"
            continue
        if not slot.given and (cause := refusal(words, rules, slot, entry)):
            yield f"{slot.title}, {quoted(entry)}, {cause}"
        if (first := holders.setdefault(entry, slot)) is not slot:
            yield f"{slot.title} repeats {first.title}, {quoted(entry)}"
    yield from (f"{quoted(word)} is not included" for word in rules.include if word not in holders)
    if rules.max_shared:
        yield from _shared_runs(holders, rules.max_shared + 1)
    if rules.no_dupes:
        from xword_cp.puzzle.roots import dupes

        slots = list(holders.values())
        for (one, other), root in dupes(list(holders)).items():
            if not (slots[one].given and slots[other].given):
                yield f"{slots[other].title} shares the word {quoted(root)} with {slots[one].title}"
    reworked = [slot for slot in grid.slots if slot.former]
    if reworked and all(holders.get(str(slot.former)) == slot for slot in reworked):
        yield "the part that was to be reworked is unchanged"


def _shared_runs(holders: dict[str, Slot], length: int) -> Iterator[str]:
    owners: dict[str, Slot] = {}
    for entry, slot in sorted(holders.items(), key=lambda pair: not pair[1].given):
        for run in (entry[at : at + length] for at in range(len(entry) - length + 1)):
            if (first := owners.setdefault(run, slot)) is not slot and not slot.given:
                yield f"{slot.title} shares {quoted(run)} with {first.title}"


def _some_word_fits(words: WordList, pattern: str) -> bool:
    expression = ".".join(map(re.escape, pattern.split(WILD)))
    return bool(re.search(f"^{expression}$", words.lines_of_length(len(pattern)), re.MULTILINE))
