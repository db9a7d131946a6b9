"""`inspect`."""

import dataclasses
import string
from itertools import zip_longest

from xword_cp import api
from xword_cp.api import Grid, Inspection
from xword_cp.cli import exits, options, running
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.terminal.drawing import draw_grid, plain_grid
from xword_cp.cli.terminal.screen import Screen, printable
from xword_cp.control import Stopped
from xword_cp.messages import counted
from xword_cp.puzzle.cells import Place
from xword_cp.puzzle.pattern import Style
from xword_cp.puzzle.words import capital

_COLOURS = {"weak": "khaki1", "unlisted": "light_sky_blue1"}


def inspect(
    words: options.Words,
    grid: options.GridFile,
    style: options.GridStyle = Style.AMERICAN,
    time_limit: options.TimeLimit = None,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
    *,
    inputs: Inputs,
) -> int:
    """Show a grid with its numbers and entries, and name what an editor would reject."""
    screen = Screen(quiet, as_json)
    run = running.Run(screen, time_limit)
    try:
        word_list, crossword, rules = inputs.read(words, grid, run, to_fill=False)
        found = run.deadline.wait_for(
            lambda: api.inspect(word_list, crossword, rules=rules, style=style)
        )
    except Stopped as stop:
        return running.report_stop(screen, stop.status, "the grid was inspected")

    screen.json({"status": "complete", **dataclasses.asdict(found)})
    if screen.chatty:
        _draw(screen, crossword, found)
        for line in ("", *_entries(found), "", *_figures(crossword, found), ""):
            screen.say(line)
    if not as_json:
        screen.write("".join(f"{printable(flaw.message)}\n" for flaw in found.flaws))
    if not found.flaws:
        screen.say("Nothing here that an editor would reject")
    return exits.Exit.NO if found.flaws else exits.Exit.OK


def _draw(screen: Screen, grid: Grid, found: Inspection) -> None:
    cells, marks = {slot.name: slot.cells for slot in grid.slots}, dict[Place, str]()
    for flaw in reversed(found.flaws):
        places = (*flaw.cells, *(place for name in flaw.slots for place in cells[name]))
        marks |= dict.fromkeys(places, _COLOURS.get(flaw.kind, "light_coral"))
    if screen.is_terminal:
        screen.show(draw_grid(grid, marks))
    else:
        screen.write(plain_grid(grid))


def _entries(found: Inspection) -> list[str]:
    """Across on the left, and down on the right."""
    longest = max(len(entry.word) for entry in found.entries)
    columns = list[str](), list[str]()
    for entry in found.entries:
        score = "" if "?" in entry.word else "-" if entry.score is None else f"{entry.score:g}"
        line = f"{entry.slot:>4} {capital(entry.word):<{longest}} {score:>3}{' weak' * entry.weak}"
        columns[entry.slot.endswith("D")].append(line)
    rows = zip_longest(*columns, fillvalue="")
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
        lines.append("letters: " + " ".join(f"{capital(x)}{n}" for x, n in found.letters.items()))
    unused = [letter for letter in string.ascii_uppercase if letter.lower() not in found.letters]
    return lines + [f"unused: {' '.join(unused)}"] * (0 < len(unused) < 26)
