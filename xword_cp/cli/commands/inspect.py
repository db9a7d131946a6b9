"""`inspect`."""

import dataclasses
import string
from itertools import zip_longest
from typing import Annotated

import xword_cp
from xword_cp import (
    Grid,
    Inspection,
)
from xword_cp.cli import exits, options
from xword_cp.cli.cells import Place, capital
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.running import Run
from xword_cp.cli.terminal.drawing import draw_grid, plain_grid
from xword_cp.cli.terminal.screen import Screen, printable
from xword_cp.cli.wording import counted

_COLOURS = {"weak": "khaki1", "glue": "khaki1", "unlisted": "light_sky_blue1"}

Theme = Annotated[
    list[str] | None,
    options.option(
        "--theme",
        "ENTRIES",
        "The theme entries, which need not be listed. By default, those that an .ipuz names, or"
        ' else a guess. "" turns the guess off.',
    ),
]


def inspect(
    words: options.Words,
    grid: options.GridFile,
    theme: Theme = None,
    style: options.GridStyle = "american",
    time_limit: options.TimeLimit = None,
    *,
    run: Run,
    inputs: Inputs,
) -> int:
    """Show a grid with its numbers and entries, and list what a crossword editor would reject."""
    screen = run.screen
    with run.working(time_limit, goal="the grid was inspected"):
        word_list, crossword, rules = inputs.read(words, grid, run, to_fill=False)
        entries = None if theme is None else inputs.folded(theme)
        found = run.wait_for(
            lambda: xword_cp.inspect(word_list, crossword, theme=entries, rules=rules, style=style)
        )
    screen.json({"status": "complete", **dataclasses.asdict(found)})
    if screen.chatty:
        _draw(screen, crossword, found)
        for line in ("", *_entries(found), "", *_figures(crossword, found), ""):
            screen.say(line)
    if not screen.as_json:
        screen.write("".join(f"{printable(flaw.message)}\n" for flaw in found.flaws))
    if found.flaws and style == "american" and found.style != style:
        screen.notice(
            f"this looks like a {found.style} grid; --style {found.style} judges it as one"
        )
    if not found.flaws:
        screen.say("Nothing here that an editor would reject")
    return exits.Exit.NO if found.flaws else exits.Exit.OK


def _draw(screen: Screen, grid: Grid, found: Inspection) -> None:
    marks: dict[Place, str] = {}
    for flaw in reversed(found.flaws):
        places = (*flaw.cells, *(place for name in flaw.slots for place in grid.slot(name).cells))
        marks |= dict.fromkeys(places, _COLOURS.get(flaw.kind, "light_coral"))
    if screen.is_terminal:
        screen.show(draw_grid(grid, marks))
    else:
        screen.write(plain_grid(grid))


def _entries(found: Inspection) -> list[str]:
    """A table of the entries, with the across ones on the left and the down ones on the right."""
    longest = max(len(entry.word) for entry in found.entries)
    across: list[str] = []
    down: list[str] = []
    for entry in found.entries:
        score = "" if entry.score is None else f"{entry.score:g}"
        if not score and "?" not in entry.word:
            score = "-"  # The list lacks it.
        line = f"{entry.slot:>4} {capital(entry.word):<{longest}} {score:>3}"
        column = down if entry.slot.endswith("D") else across
        if entry.weak or entry.theme:
            line += " weak" if entry.weak else " theme"
        column.append(line)
    rows = zip_longest(across, down, fillvalue="")
    return [f"{left:<{longest + 16}}{right}".rstrip() for left, right in rows]


def _figures(grid: Grid, found: Inspection) -> list[str]:
    counts = [
        counted(found.words, "word"),
        counted(found.blocks, "block"),
        counted(found.threes, "three"),
        counted(found.cheaters, "cheater"),
    ]
    symmetry = "no" if found.symmetry == "none" else found.symmetry
    shape = f"mean length {found.mean_length:.2f}, {symmetry} symmetry"
    lines = [f"{grid.height}x{grid.width}: {', '.join(counts)}, {shape}"]
    if found.letters:
        tallies = (f"{capital(letter)}{times}" for letter, times in found.letters.items())
        lines.append(f"letters: {' '.join(tallies)}")
    unused = [letter for letter in string.ascii_uppercase if letter.lower() not in found.letters]
    if 0 < len(unused) < len(string.ascii_uppercase):
        lines.append(f"unused: {' '.join(unused)}")
    return lines
