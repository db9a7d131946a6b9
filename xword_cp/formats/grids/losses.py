"""What each format cannot hold of a puzzle, as notices. Nothing is dropped without one."""

from xword_cp.errors import OutputError
from xword_cp.messages import Message, Option, counted
from xword_cp.puzzle.cells import OPEN, OUTSIDE
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.styled import Styled

_IPUZ = Option("format", "ipuz")
# The parts of a puzzle that a .puz drops. `_changes_in_puz` has those that it holds in some way.
_NOT_IN_PUZ = ("italics and other styles", "links between clues", "own clue numbers")


def losses(grid: Grid, kind: str) -> list[str]:
    """Notices of what a file of the format `kind` will lack. Raises if it would mislead."""
    if kind == "ipuz":
        return _direction(grid, kind)
    parts = _parts(grid)
    notices = []
    if kind == "txt":
        dropped = parts
    elif kind == "puz":
        notices = _changes_in_puz(grid) + _direction(grid, kind)
        dropped = [part for part in parts if part in _NOT_IN_PUZ]
    elif kind == "csv":  # A table is made for the clues alone.
        dropped = [part for part in parts if part == "italics and other styles"]
    else:
        notices = _changes_on_a_page(grid) if kind == "html" else _changes_on_a_sheet(grid)
        dropped = []
    if kind != "csv":
        dropped += grid.about.native_parts
    if dropped:
        fact = f"a .{kind} has {'the grid alone, without' if kind == 'txt' else 'no place for'}"
        notices.append(Message(f"{fact} the {', '.join(dropped)}", advice=[_IPUZ, " keeps them"]))
    return notices


def losses_of_fills(grid: Grid, kind: str) -> list[str]:
    """The same for the solution files of a grid."""
    if kind != "txt":
        return losses(grid, kind) + orphaned_clues(grid)
    if grid.bars:  # Nobody expects more than the letters in these, but bars change the words.
        return [Message("the bars are left out of .txt files", advice=[_IPUZ, " keeps them"])]
    return []


def orphaned_clues(grid: Grid) -> list[str]:
    """A notice of the clues that no fill can keep, since their answers are not known."""
    orphans = [clue for clue in grid.about.clues.values() if clue.text and OPEN in clue.entry]
    if not orphans:
        return []
    return [f"leaving out {counted(len(orphans), 'clue')} whose answer the file does not give"]


def _parts(grid: Grid) -> list[str]:
    """Name all that a puzzle has besides its letters and blocks."""
    about = grid.about
    clues = about.clues.values()
    texts = [about.title, about.author, about.copyright, about.notes, about.instructions]
    usual_numbers = [str(number) for number in range(1, len(grid.numbers) + 1)]
    has = {
        "bars": grid.bars,
        "cells outside the grid": any(OUTSIDE in row for row in grid.rows),
        "circles": about.circles,
        "shading": about.shades,
        "starter letters": grid.starters,
        "own clue numbers": list(grid.numbers.values()) != usual_numbers,
        "clues": any(clue.text for clue in clues),
        "enumerations": about.shows_enumerations,
        "links between clues": any(clue.linked for clue in clues),
        "title": about.title,
        "author": about.author,
        "copyright": about.copyright,
        "notes": about.notes,
        "instructions": about.instructions,
        "italics and other styles": any(
            isinstance(text, Styled) for text in (*texts, *(clue.text for clue in clues))
        ),
        "mark of a diagramless": about.diagramless,
    }
    return [part for part, is_there in has.items() if is_there]


def _changes_in_puz(grid: Grid) -> list[str]:
    if grid.bars:
        fact = "this grid has bars, which .puz cannot hold"
        raise OutputError(Message(fact, advice=["use ", _IPUZ]))
    facts = []
    if any(OUTSIDE in row for row in grid.rows):
        facts.append("cells outside the grid become blocks in .puz")
    if grid.shades and grid.circles:
        facts.append("the shading is left out of .puz, which has only the circles")
    elif grid.shades:
        facts.append("the shading becomes circles in .puz")
    if grid.starters:
        facts.append("starter letters are just typed in already in .puz, and a rebus not at all")
    notices: list[str] = [Message(fact, advice=[_IPUZ, " keeps them"]) for fact in facts]
    has_phrases = any(clue.enumeration.strip("0123456789") for clue in grid.about.clues.values())
    if has_phrases and not grid.about.shows_enumerations:
        advice = (Option("enumerations", True), " puts them after the clues")
        notices.append(Message("a .puz has no place for enumerations", advice=advice))
    return notices


def _changes_on_a_page(grid: Grid) -> list[str]:
    if not grid.about.diagramless:
        return []
    fact = "the page shows the blocks of this diagramless"
    return [Message(fact, advice=["the sheet of ", Option("format", "pdf"), " hides them"])]


def _changes_on_a_sheet(grid: Grid) -> list[str]:
    if grid.about.diagramless and (grid.circles or grid.shades or grid.starters):
        return ["the solver's sheet of a diagramless has no circles, shading or starter letters"]
    return []


def _direction(grid: Grid, kind: str) -> list[str]:
    if not grid.right_to_left:
        return []
    return [f"a .{kind} has no direction, so other programs may show this grid mirrored"]
