"""A grid as an editor would look at it."""

import functools
import math
import statistics
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise

from xword_cp.messages import counted, quoted
from xword_cp.puzzle.cells import BLANK, OPEN, SOLID, Place
from xword_cp.puzzle.grid import Grid, Slot, is_pointer
from xword_cp.puzzle.pattern import (
    Measures,
    Style,
    Symmetry,
    groups,
    measures,
    most_words,
    symmetry_of,
    tight_chokes,
    touching_blocks,
    white_cells,
)
from xword_cp.puzzle.rules import Rules, admits, broken_by, pair_rules
from xword_cp.puzzle.rules.pairs import NoDupes
from xword_cp.puzzle.rules.single_words import MinScore
from xword_cp.puzzle.words import WordList, capital

# Without a floor, an entry is weak below this share of the list's top score, unless three quarters
# of the list are.
WEAK_SHARE = 0.7
# Where this share of the listed entries have one score, scores do not tell good words from glue.
TIED_SHARE = 0.9
# Editors set no limit on the words of a smaller grid.
LEAST_LIMITED_CELLS = 169
# In a smaller grid, it is mostly by chance that no two blocks touch.
LEAST_DENSE_CELLS = 49
# A message names this many slots or cells.
MOST_NAMED = 8


@dataclass(frozen=True, kw_only=True)
class Entry:
    """What a `slot` holds, with `?` for an open cell. One that is unlisted or open has no score."""

    slot: str
    word: str
    score: float | None
    weak: bool
    theme: bool = False


@dataclass(frozen=True, kw_only=True)
class Flaw:
    """What an editor would reject: its `kind`, a `message`, and its `slots` or `cells`."""

    kind: str
    message: str
    slots: tuple[str, ...] = ()
    cells: tuple[Place, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Inspection(Measures):
    """The measures of a grid, how often it has each of its `letters`, its `entries` and `flaws`."""

    symmetry: str
    style: str
    mean_length: float
    letters: dict[str, int]
    entries: tuple[Entry, ...]
    flaws: tuple[Flaw, ...]


def weak_below(words: WordList, rules: Rules) -> float:
    """The score under which an entry is weak: the user's floor, or else one that suits the list."""
    if rules.min_score is not None:
        return rules.min_score
    if words.fair_score is not None:
        return words.fair_score
    if weak_below not in words.prepared:  # It is kept with the list, since it takes a sort.
        scores = sorted(words.values()) or [0]
        words.prepared[weak_below] = min(WEAK_SHARE * scores[-1], scores[3 * len(scores) // 4])
    return float(words.prepared[weak_below])


def style_of(grid: Grid) -> Style:
    """A grid is British if more than a fifth of its cells are unchecked.

    It is dense if it has unchecked cells or words of two letters, but no two blocks side by side.
    """
    slots = _long_slots(grid)
    times = Counter(place for slot in slots for place in slot.cells)
    unchecked = list(times.values()).count(1)
    if 5 * unchecked > len(times):
        return Style.BRITISH
    is_loose = unchecked or any(len(slot.cells) == 2 for slot in slots)
    is_large = grid.height * grid.width >= LEAST_DENSE_CELLS
    is_dense = is_loose and is_large and not (grid.bars or touching_blocks(grid))
    return Style.DENSE if is_dense else Style.AMERICAN


def inspection(
    words: WordList,
    grid: Grid,
    rules: Rules,
    style: Style,
    theme: Collection[str] = (),
    is_glue: Callable[[str], bool] | None = None,
) -> Inspection:
    """The entries of the `theme` are the author's own choice, as included words are."""

    def entry(slot: Slot) -> Entry:
        score, is_theme = words.scores.get(slot.pattern), slot.pattern in theme
        weak = False
        if score is not None and not is_theme and slot.pattern not in rules.include:
            weak = not admits(rules, score) or score < weak_below(words, rules)
        return Entry(slot=slot.name, word=slot.shown, score=score, weak=weak, theme=is_theme)

    entries = tuple(map(entry, grid.slots))
    given = (cell for row in grid.rows for cell in row if cell not in SOLID + BLANK)
    lengths = [len(slot.cells) for slot in _long_slots(grid)]
    return Inspection(
        **asdict(measures(grid)),
        symmetry=symmetry_of(grid).value,
        style=style_of(grid).value,
        mean_length=round(statistics.fmean(lengths or [0]), 2),
        letters=dict(sorted(Counter("".join(given)).items())),
        entries=entries,
        flaws=(
            *pattern_flaws(grid, style),
            *_dupes(grid),
            *_poor_entries(grid, entries, rules, is_glue),
            *_broken_rules(words, grid, rules),
            *_clue_flaws(grid),
        ),
    )


def pattern_flaws(grid: Grid, style: Style) -> Iterator[Flaw]:
    white, slots = white_cells(grid), _long_slots(grid)
    if symmetry_of(grid) == Symmetry.NONE and style != Style.DENSE:
        twin = functools.partial(Symmetry.ROTATIONAL.twin, height=grid.height, width=grid.width)
        lone = [place for place in white if twin(place) not in white]
        text = "broken symmetry, for want of a block" if lone else "broken symmetry"
        yield _at_cells("symmetry", text, lone)
    if islands := [place for group in groups(white)[1:] for place in group]:
        text = f"{counted(len(islands), 'cell')} cut off from the rest"
        yield _at_cells("islands", text, islands)
    if style == Style.DENSE:
        yield from _dense_flaws(grid)
        return
    if short := [slot for slot in slots if len(slot.cells) == 2]:
        names = [slot.name for slot in short]
        yield _at_slots("short", counted(len(short), "two-letter word"), short, names)
    times = Counter(place for slot in slots for place in slot.cells)
    unchecked = {place for place in white if times[place] < 2}
    if style == Style.AMERICAN and unchecked:
        yield _at_cells("unchecked", counted(len(unchecked), "unchecked cell"), list(unchecked))
    loose = [slot for slot in grid.slots if _is_too_loose(slot, unchecked)]
    if style == Style.BRITISH and loose:
        text = "unchecked cells side by side, or in most of an entry"
        yield _at_slots("unchecked", text, loose, [slot.name for slot in loose])
    most = most_words(grid.height, grid.width)
    if len(slots) > most and grid.height * grid.width >= LEAST_LIMITED_CELLS:
        yield Flaw(kind="words", message=f"{len(slots)} words, where editors take {most} at most")


def _dense_flaws(grid: Grid) -> Iterator[Flaw]:
    if touching := touching_blocks(grid):
        yield _at_cells("touching", "blocks that share an edge", list(touching))
    if tight := tight_chokes(white_cells(grid)):
        yield _at_cells("choke", "a block would cut off more than one cell at", list(tight))


def _long_slots(grid: Grid) -> list[Slot]:
    """The slots that count as words. A cell that stands alone does not."""
    return [slot for slot in grid.slots if len(slot.cells) > 1]


def _is_too_loose(slot: Slot, unchecked: set[Place]) -> bool:
    """In a lattice, every second letter of an entry is checked."""
    cells = slot.cells
    return (
        len(cells) == 1
        or len(unchecked.intersection(cells)) > math.ceil(len(cells) / 2)
        or any(map(unchecked.issuperset, pairwise(cells)))
    )


def _dupes(grid: Grid) -> Iterator[Flaw]:
    from xword_cp.puzzle.roots import dupes

    slots = [slot for slot in grid.slots if slot.given]
    sharing: dict[str, list[Slot]] = {}  # By the root that they share.
    for pair, root in dupes([slot.pattern for slot in slots]).items():
        sharing.setdefault(root, []).extend(slots[number] for number in pair)
    already_named = {slot.pattern for some in sharing.values() for slot in some}
    for word, times in Counter(slot.pattern for slot in slots).items():
        if times > 1 and word not in already_named:
            sharing[word] = [slot for slot in slots if slot.pattern == word]
    for root, some in sharing.items():
        some = list(dict.fromkeys(some))
        yield _at_slots("dupe", f"a dupe of {capital(root)}", some, list(map(_named, some)))


def _poor_entries(
    grid: Grid, entries: Sequence[Entry], rules: Rules, is_glue: Callable[[str], bool] | None
) -> Iterator[Flaw]:
    judged = {
        slot: entry
        for slot, entry in zip(grid.slots, entries, strict=True)
        if slot.given and not entry.theme and slot.pattern not in rules.include
    }
    if weak := [slot for slot, entry in judged.items() if entry.weak]:
        scored = [f"{_named(slot)} ({judged[slot].score:g})" for slot in weak]
        yield _at_slots("weak", counted(len(weak), "weak entry", "weak entries"), weak, scored)
    if unlisted := [slot for slot, entry in judged.items() if entry.score is None]:
        text = counted(len(unlisted), "unlisted entry", "unlisted entries")
        yield _at_slots("unlisted", text, unlisted, list(map(_named, unlisted)))

    times = Counter(entry.score for entry in judged.values() if entry.score is not None)
    if is_glue and times and max(times.values()) >= TIED_SHARE * times.total():
        others = [slot for slot in judged if slot not in weak and slot not in unlisted]
        if glue := [slot for slot in others if is_glue(slot.pattern)]:
            text = counted(len(glue), "piece of glue", "pieces of glue")
            yield _at_slots("glue", text, glue, list(map(_named, glue)))


def _clue_flaws(grid: Grid) -> Iterator[Flaw]:
    """A grid without any clue has not got that far, and so has none of these flaws."""
    whole = [slot for slot in _long_slots(grid) if slot.given]
    if not any(slot.clue for slot in whole):
        return
    from xword_cp.puzzle.clue_checks import giveaway

    linked = {name for clue in grid.valid_clues.values() for name, _ in clue.linked}
    if blank := [slot for slot in whole if not slot.clue.strip() and slot.name not in linked]:
        text = counted(len(blank), "entry without a clue", "entries without a clue")
        yield _at_slots("blank_clue", text, blank, list(map(_named, blank)))
    by_clue: dict[str, list[Slot]] = {}
    for slot in whole:
        if slot.clue.strip() and not (slot.name in linked and is_pointer(slot.clue)):
            by_clue.setdefault(" ".join(slot.clue.casefold().split()), []).append(slot)
            if part := giveaway(slot.pattern, slot.clue):
                text = f"the clue of {_named(slot)} gives it away, with {quoted(part)}"
                yield Flaw(kind="giveaway", message=text, slots=(slot.name,))
    for some in by_clue.values():
        if len(some) > 1:
            text = f"the clue {quoted(some[0].clue)} is repeated"
            yield _at_slots("repeated_clue", text, some, list(map(_named, some)))


def _broken_rules(words: WordList, grid: Grid, rules: Rules) -> Iterator[Flaw]:
    """The `kind` of such a flaw is the name of its rule.

    Weak entries and dupes are left out here, since they are flaws under any rules.
    """
    slots = [slot for slot in grid.slots if slot.given]
    for slot in slots:
        for broken, cause in broken_by(words, rules, slot):
            if not isinstance(broken, MinScore):
                yield Flaw(kind=broken.name, message=f"{_named(slot)} {cause}", slots=(slot.name,))
    for rule in pair_rules(rules):
        if isinstance(rule, NoDupes):
            continue
        sharing: dict[str, dict[Slot, None]] = {}
        for first, second, what in rule.clashes([slot.pattern for slot in slots]):
            sharing.setdefault(what, {}).update({slots[first]: None, slots[second]: None})
        for what, some in sharing.items():
            names = list(map(_named, some))
            yield _at_slots(rule.name, f"entries that share {what}", list(some), names)
    for word in rules.include:
        if not any(_could_hold(slot, word) for slot in grid.slots):
            yield Flaw(kind="include", message=f"no slot has {capital(word)}, or has room for it")


def _could_hold(slot: Slot, word: str) -> bool:
    return (
        len(word) == len(slot.pattern)
        and all(have in (OPEN, wanted) for have, wanted in zip(slot.pattern, word, strict=True))
        and all(word[position] in letters for position, letters in slot.subsets)
    )


def _named(slot: Slot) -> str:
    return f"{slot.name} {capital(slot.pattern)}"


def _at_cells(kind: str, text: str, cells: list[Place]) -> Flaw:
    names = [f"R{row + 1}C{column + 1}" for row, column in sorted(cells)]
    return Flaw(kind=kind, message=_listing(text, names), cells=tuple(sorted(cells)))


def _at_slots(kind: str, text: str, slots: list[Slot], names: list[str]) -> Flaw:
    return Flaw(kind=kind, message=_listing(text, names), slots=tuple(slot.name for slot in slots))


def _listing(text: str, names: list[str]) -> str:
    if not names:
        return text
    more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return f"{text}: {', '.join(names[:MOST_NAMED])}{more}"
