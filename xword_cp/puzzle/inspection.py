"""A grid as an editor would look at it."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise

from xword_cp.messages import counted
from xword_cp.puzzle.cells import BLANK, SOLID, Place
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.pattern import (
    Measures,
    Style,
    Symmetry,
    groups,
    measures,
    most_words,
    symmetry_of,
    white_cells,
)
from xword_cp.puzzle.rules import Rules, admits
from xword_cp.puzzle.words import WordList, capital

# An entry is weak below this share of the list's top score, unless three quarters of the list are.
WEAK_SHARE = 0.7
# Editors set no limit on the words of a smaller grid.
LEAST_LIMITED_CELLS = 169
MOST_NAMED = 8


@dataclass(frozen=True, kw_only=True)
class Entry:
    """What a `slot` holds, with `?` for an open cell. One that is unlisted or open has no score."""

    slot: str
    word: str
    score: float | None
    weak: bool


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
    mean_length: float
    letters: dict[str, int]
    entries: tuple[Entry, ...]
    flaws: tuple[Flaw, ...]


def weak_below(words: WordList) -> float:
    if weak_below not in words.prepared:
        scores = sorted(words.scores.values()) or [0]
        words.prepared[weak_below] = min(WEAK_SHARE * scores[-1], scores[3 * len(scores) // 4])
    return float(words.prepared[weak_below])


def style_of(grid: Grid) -> Style:
    """British if a fifth of the cells are unchecked."""
    times = Counter(at for slot in grid.slots if len(slot.cells) > 1 for at in slot.cells)
    return Style.BRITISH if 5 * list(times.values()).count(1) > len(times) else Style.AMERICAN


def inspection(words: WordList, grid: Grid, rules: Rules, style: Style) -> Inspection:
    def entry(slot: Slot) -> Entry:
        score = words.scores.get(slot.pattern)
        weak = score is not None and (score < weak_below(words) or not admits(rules, score))
        return Entry(slot=slot.name, word=slot.shown, score=score, weak=weak)

    entries, sizes = tuple(map(entry, grid.slots)), measures(grid)
    letters = Counter("".join(x for row in grid.rows for x in row if x not in SOLID + BLANK))
    lengths = [len(slot.cells) for slot in grid.slots if len(slot.cells) > 1]
    return Inspection(
        **asdict(sizes),
        symmetry=symmetry_of(grid).value,
        mean_length=round(statistics.fmean(lengths or [0]), 2),
        letters=dict(sorted(letters.items())),
        entries=entries,
        flaws=(*pattern_flaws(grid, style), *_entry_flaws(grid, entries)),
    )


def pattern_flaws(grid: Grid, style: Style) -> Iterator[Flaw]:
    white, slots = white_cells(grid), [slot for slot in grid.slots if len(slot.cells) > 1]
    if symmetry_of(grid) == Symmetry.NONE:
        odd = [
            at for at in white if Symmetry.ROTATIONAL.twin(at, grid.height, grid.width) not in white
        ]
        yield _at_cells("symmetry", "broken symmetry" + ", for want of a block" * bool(odd), odd)
    if islands := [place for group in groups(white)[1:] for place in group]:
        yield _at_cells(
            "islands", f"{counted(len(islands), 'cell')} cut off from the rest", islands
        )
    if short := [slot for slot in slots if len(slot.cells) == 2]:
        yield _at_slots(
            "short", counted(len(short), "two-letter word"), short, [x.name for x in short]
        )

    times = Counter(place for slot in slots for place in slot.cells)
    unchecked = {place for place in white if times[place] < 2}
    if style == Style.AMERICAN and unchecked:
        yield _at_cells("unchecked", counted(len(unchecked), "unchecked cell"), list(unchecked))
    loose = [
        slot
        for slot in grid.slots
        if len(unchecked.intersection(slot.cells))
        > (len(slot.cells) + 1) // 2 - (len(slot.cells) == 1)
        or any(map(unchecked.issuperset, pairwise(slot.cells)))
    ]
    if style == Style.BRITISH and loose:
        text = "unchecked cells side by side, or in most of an entry"
        yield _at_slots("unchecked", text, loose, [slot.name for slot in loose])
    most = most_words(grid.height, grid.width)
    if len(slots) > most and grid.height * grid.width >= LEAST_LIMITED_CELLS:
        yield Flaw(kind="words", message=f"{len(slots)} words, where editors take {most} at most")


def _entry_flaws(grid: Grid, entries: Sequence[Entry]) -> Iterator[Flaw]:
    from xword_cp.puzzle.roots import dupes

    full = {slot: entry for slot, entry in zip(grid.slots, entries, strict=True) if slot.given}
    names = {slot: f"{slot.name} {capital(slot.pattern)}" for slot in full}
    slots, sharing = list(full), dict[str, dict[Slot, None]]()
    for pair, root in dupes([slot.pattern for slot in slots]).items():
        sharing.setdefault(root, {}).update(dict.fromkeys(slots[number] for number in pair))
    for word, times in Counter(slot.pattern for slot in slots).items():
        if times > 1 and not any(
            slot.pattern == word for some in sharing.values() for slot in some
        ):
            sharing[word] = dict.fromkeys(slot for slot in slots if slot.pattern == word)
    for root, some in sharing.items():
        yield _at_slots("dupe", f"a dupe of {capital(root)}", list(some), [names[x] for x in some])
    if weak := [slot for slot in slots if full[slot].weak]:
        scored = [f"{names[slot]} ({full[slot].score:g})" for slot in weak]
        yield _at_slots("weak", counted(len(weak), "weak entry", "weak entries"), weak, scored)
    if unlisted := [slot for slot in slots if full[slot].score is None]:
        text = counted(len(unlisted), "unlisted entry", "unlisted entries")
        yield _at_slots("unlisted", text, unlisted, [names[slot] for slot in unlisted])


def _at_cells(kind: str, text: str, cells: list[Place]) -> Flaw:
    names = [f"R{row + 1}C{column + 1}" for row, column in sorted(cells)]
    return Flaw(kind=kind, message=_listing(text, names), cells=tuple(sorted(cells)))


def _at_slots(kind: str, text: str, slots: list[Slot], names: list[str]) -> Flaw:
    return Flaw(kind=kind, message=_listing(text, names), slots=tuple(x.name for x in slots))


def _listing(text: str, names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED:,} more" * (len(names) > MOST_NAMED)
    return f"{text}: {', '.join(names[:MOST_NAMED])}{more}" if names else text
