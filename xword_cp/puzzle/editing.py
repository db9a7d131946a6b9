"""Changes to a grid: setting its cells, writing entries in, and clearing them for other ones."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product

from xword_cp.errors import XwordError
from xword_cp.messages import Message, Option, counted, quoted
from xword_cp.puzzle.cells import BLANK, BLOCK, OPEN, SOLID, Bar, Place, can_be_given
from xword_cp.puzzle.clues import respelt
from xword_cp.puzzle.grid import Cleared, Grid, Slot
from xword_cp.puzzle.words import fold, letters_of

ALL = "all"

_RANGE = re.compile(r"R(\d{1,9})C(\d{1,9})(?::R(\d{1,9})C(\d{1,9}))?", re.IGNORECASE)
# Other ways to write a cell, which come naturally to a program.
_OTHER_SYMBOLS = {"": OPEN, "#": BLOCK}


def with_cell_texts(grid: Grid, texts: Mapping[Place, str], fold_accents: bool = False) -> Grid:
    """Set cells as a user writes them: a symbol, letters, or a subset such as `[abc]`."""
    changes: dict[Place, str] = {}
    subsets = {place: letters for place, letters in grid.subsets.items() if place not in texts}
    for place, written in texts.items():
        require_inside(grid, place)
        cell = "".join(fold(written, fold_accents).split())
        cell = _OTHER_SYMBOLS.get(cell, cell)
        if cell.startswith("[") and cell.endswith("]") and cell[1:-1].isalpha():
            subsets[place] = "".join(sorted(set(cell[1:-1])))
            cell = OPEN
        if cell not in SOLID + BLANK and not can_be_given(cell):
            advice = f"write letters, {OPEN} for an open cell or {BLOCK} for a block"
            raise XwordError(f"{quoted(written)} cannot go in {_where(place)}: {advice}")
        changes[place] = cell
    if any((cell in SOLID) != (grid[place] in SOLID) for place, cell in changes.items()):
        changed = with_pattern(grid, changes)
    else:
        changed = replace(grid, rows=grid.with_cells(changes))
    changed = _forgetting_what_cannot_return(changed)
    # An entry that is written out in full is wanted, even where it was to be replaced.
    avoid = changed.cleared.avoid
    if avoid:
        avoid = {slot.name: slot.avoid for slot in changed.slots if slot.avoid and not slot.given}
    return replace(changed, subsets=subsets, cleared=replace(changed.cleared, avoid=avoid))


def with_pattern(
    grid: Grid, changes: Mapping[Place, str], bars: frozenset[Bar] | None = None
) -> Grid:
    """Change the blocks or the bars, which renumbers the slots.

    A slot that still has the same cells keeps its clue and its cleared entry, under its new name.
    """
    bare = replace(
        grid,
        rows=grid.with_cells(changes),
        bars=grid.bars if bars is None else bars,
        labels={},
        cleared=Cleared(),
    )
    new_names = {}
    if grid.about.clues or grid.cleared != Cleared():  # Nothing else goes by the slots' names.
        name_at = {slot.cells: slot.name for slot in bare.slots}
        new_names = {slot.name: name_at[slot.cells] for slot in grid.slots if slot.cells in name_at}

    def renamed(entries: Mapping[str, str]) -> dict[str, str]:
        return {new_names[name]: entry for name, entry in entries.items() if name in new_names}

    clues = {
        new_names[name]: clue._replace(linked=tuple(renamed(dict(clue.linked)).items()))
        for name, clue in grid.about.clues.items()
        if name in new_names and all(other in new_names for other, _ in clue.linked)
    }
    covered = {place for place, cell in changes.items() if cell in SOLID}
    about = replace(
        grid.about,
        clues=clues,
        circles=frozenset(place for place in grid.circles if bare[place] not in SOLID),
        shades={place: shade for place, shade in grid.shades.items() if place not in covered},
        starters=grid.about.starters - covered,
    )
    old = grid.cleared
    # A reworked entry whose slot is gone has changed, which is all that the rework asked for.
    former = renamed(old.former) if old.former.keys() <= new_names.keys() else {}
    cleared = Cleared(renamed(old.keep), renamed(old.avoid), former)
    return replace(bare, cleared=cleared, about=about)


def require_inside(grid: Grid, place: Place) -> None:
    row, column = place
    if not (0 <= row < grid.height and 0 <= column < grid.width):
        last = (grid.height - 1, grid.width - 1)
        raise XwordError(f"the grid has no cell {(row, column)}; they run from (0, 0) to {last}")


def edited(
    grid: Grid,
    entries: Iterable[tuple[str, str]] = (),
    refill: Sequence[str] = (),
    rework: Sequence[str] = (),
    reopen: Sequence[str] = (),
    held: Sequence[str] = (),
    fold_accents: bool = False,
) -> Grid:
    """Clear some parts of a grid, but not the `held` slots; then write `entries` in.

    Each slot of `refill` must get another word. At least one entry of `rework` must change.
    The entries of `reopen` may all stay as they were.
    """
    written = [(grid.slot(name), word) for name, word in entries]
    for slot, times in Counter(slot for slot, _ in dict.fromkeys(written)).items():
        if times > 1:
            raise XwordError(f"{slot.title} is set twice; choose one word")
    if ALL in (name.lower() for name in refill):
        reworked = _cells_named(grid, rework)
        opened = _lettered(grid, grid.places()) - _held_cells(grid, held, refilled=[])
        cleared = Cleared()  # A fresh start, which owes nothing to the entries before.
    else:
        refilled = [grid.slot(name) for name in refill]
        for slot, _ in written:
            if slot in refilled:
                raise XwordError(f"{slot.title} is both set and refilled; choose one")
        reworked = _cells_named(grid, rework)
        named = reworked.union(_cells_named(grid, reopen), *(slot.cells for slot in refilled))
        # A rebus is part of the theme, and its crossing entry could not do without it.
        opened = {place for place in _lettered(grid, named) if len(grid[place]) == 1}
        opened -= _held_cells(grid, held, refilled)
        cleared = _with_cleared_entries(grid, opened, refilled, reworked)
    if reworked and not any(place in opened or grid[place] == OPEN for place in reworked):
        raise XwordError("the part to rework has no letter that may change")

    letters = _written_letters(grid, written, fold_accents)
    set_slots = {slot.name for slot, _ in written}
    avoid = {name: entry for name, entry in cleared.avoid.items() if name not in set_slots}
    changed = replace(
        with_spellings(grid, [fold(word, fold_accents) for _, word in written]),
        rows=grid.with_cells(dict.fromkeys(opened, OPEN) | letters),
        subsets={place: some for place, some in grid.subsets.items() if place not in letters},
        cleared=replace(cleared, avoid=avoid),
    )
    return _forgetting_what_cannot_return(changed)


def as_cleared(slot: Slot) -> Slot:
    """A full slot as the rules would see it if its entry were cleared, and could come back."""
    return replace(slot, keep=slot.pattern, keep_clue=slot.clue)


def with_spellings(grid: Grid, phrases: Iterable[str]) -> Grid:
    """Remember where some phrases have their spaces and hyphens, for their enumerations.

    The user has just written them, so they win over the enumerations that their clues came with.
    """
    spellings = {letters_of(phrase): phrase for phrase in phrases if not phrase.isalnum()}
    if not spellings:
        return grid  # A copy would have to work its slots out again.
    clues = {
        name: respelt(clue, spellings[clue.entry]) if clue.entry in spellings else clue
        for name, clue in grid.about.clues.items()
    }
    about = replace(grid.about, clues=clues, spellings={**grid.about.spellings, **spellings})
    return replace(grid, about=about)


def _forgetting_what_cannot_return(grid: Grid) -> Grid:
    """Forget each cleared entry whose slot is wild now, or has another length through a rebus.

    If such an entry was reworked, then it has changed, which is all that the rework asked for.
    """
    old = grid.cleared
    if old == Cleared():
        return grid
    lengths = {slot.name: len(slot.pattern) for slot in grid.slots if not slot.wild}

    def left(entries: Mapping[str, str]) -> dict[str, str]:
        return {name: entry for name, entry in entries.items() if lengths.get(name) == len(entry)}

    former = old.former if left(old.former) == old.former else {}
    cleared = Cleared(left(old.keep), left(old.avoid), former)
    return grid if cleared == old else replace(grid, cleared=cleared)


def _with_cleared_entries(
    grid: Grid, opened: set[Place], refilled: list[Slot], reworked: set[Place]
) -> Cleared:
    """What the grid remembers already, and each whole entry that now loses a letter."""
    keep = dict(grid.cleared.keep)
    avoid = dict(grid.cleared.avoid)
    former = dict(grid.cleared.former)
    for slot in grid.slots:
        if not slot.given:
            continue
        lost = opened.intersection(slot.cells)
        if slot in refilled:
            avoid[slot.name] = slot.pattern
        elif lost:
            keep[slot.name] = slot.pattern
        if lost & reworked:  # A refilled entry too, since its change is one of the rework's.
            former[slot.name] = slot.pattern
    return Cleared(keep, avoid, former)


def _written_letters(
    grid: Grid, written: list[tuple[Slot, str]], fold_accents: bool
) -> dict[Place, str]:
    """The cells of some entries, which must agree where they cross."""
    letters: dict[Place, str] = {}
    writers: dict[Place, Slot] = {}
    for slot, word in written:
        for place, cell in _spread(grid, slot, word, fold_accents).items():
            if letters.setdefault(place, cell) != cell:
                slots = f"{writers[place].title} and {slot.title}"
                clash = f"{letters[place].upper()} and {cell.upper()}"
                raise XwordError(f"{slots} put {clash} in {_where(place)}")
            writers[place] = slot
    return letters


def _lettered(grid: Grid, places: Iterable[Place]) -> set[Place]:
    return {place for place in places if grid[place] not in SOLID + BLANK}


def _cells_named(grid: Grid, names: Iterable[str]) -> set[Place]:
    """The cells of some slots, of ranges such as `R1C1:R5C5`, or of the whole grid for `all`."""
    cells: set[Place] = set()
    for name in names:
        if name.lower() == ALL:
            cells.update(grid.places())
        elif found := _RANGE.fullmatch(name.strip()):
            cells.update(_range(grid, name, found))
        elif ":" in name:
            raise XwordError(f"{quoted(name)} is not a range; write one like R1C1:R5C5")
        else:
            cells.update(grid.slot(name).cells)
    return cells


def _range(grid: Grid, name: str, found: re.Match[str]) -> Iterable[Place]:
    """A single cell is a range too, and the corners may come in any order."""
    top, bottom = sorted((int(found[1]), int(found[3] or found[1])))
    left, right = sorted((int(found[2]), int(found[4] or found[2])))
    if min(top, left) < 1 or bottom > grid.height or right > grid.width:
        raise XwordError(f"{quoted(name)} is not within R1C1:R{grid.height}C{grid.width}")
    return product(range(top - 1, bottom), range(left - 1, right))


def _held_cells(grid: Grid, names: Sequence[str], refilled: list[Slot]) -> set[Place]:
    slots = [grid.slot(name) for name in names]
    for slot in slots:
        if not slot.given:
            fact = f"{slot.title} has no whole entry to keep"
            raise XwordError(Message(fact, advice=[Option("entries"), " writes one in"]))
        if slot in refilled:
            raise XwordError(f"{slot.title} is both kept and refilled; choose one")
    return {place for slot in slots for place in slot.cells}


def _where(place: Place) -> str:
    return f"row {place[0] + 1}, column {place[1] + 1}"


def _spread(grid: Grid, slot: Slot, written: str, fold_accents: bool) -> dict[Place, str]:
    """A word over a slot's cells: a letter each, or several in a cell that is a rebus now."""
    word = letters_of(fold(written, fold_accents))
    if not word.isalnum():
        raise XwordError(f"{quoted(written)} cannot go in {slot.title}: write letters or digits")
    if len(word) == len(slot.cells):
        return dict(zip(slot.cells, word, strict=True))
    cells = dict.fromkeys(slot.cells, "")
    for place, letter in zip(slot.places, word, strict=False):
        cells[place] += letter
    rebuses_stay = all(cell == grid[at] for at, cell in cells.items() if len(grid[at]) > 1)
    if len(word) != len(slot.places) or not rebuses_stay:
        room = f"{slot.title} has {counted(len(cells), 'cell')}"
        raise XwordError(f"{quoted(written)} has {counted(len(word), 'letter')}, but {room}")
    return cells
