"""Running `design` to its end, and verifying the grid that it has written."""

import json
from typing import Any, NamedTuple

import xword_cp
from bench.commands import CHECKOUT, Command, Scratch, from_anywhere
from xword_cp import Grid, XwordError

# The exit code when time has run out before a first grid.
TIMEOUT_CODE = 3
# These flaws are a matter of taste, or of a rule that a run may have turned off.
NO_FAULTS = {"weak", "glue", "dupe"}


class Designed(NamedTuple):
    grid: Grid
    answer: dict[str, Any]  # The command's JSON.


def designed(
    words: str, style: str, options: Command, own_entries: list[str], scratch: Scratch
) -> Designed | None:
    """Design a grid. It must be sound, with no unlisted entry but the author's own."""
    folder = scratch.new_folder()
    arguments: Command = ["design", from_anywhere(words), "--style", style, *options]
    run = scratch.run(CHECKOUT.command(*arguments, "--out", folder, "--json"), (0, TIMEOUT_CODE))
    if run.code == TIMEOUT_CODE:
        return None
    grid = xword_cp.read_grid(folder / "sol1.txt")
    found = xword_cp.inspect(xword_cp.read_words(words), grid, theme=own_entries, style=style)
    entries = [slot.pattern for slot in grid.slots]
    faults = [flaw.message for flaw in found.flaws if flaw.kind not in NO_FAULTS]
    if faults or len(set(entries)) < len(entries):
        raise XwordError(f"a designed grid is wrong: {'; '.join(faults) or 'it repeats a word'}")
    return Designed(grid, json.loads(run.stdout))


def flags(**values: object) -> Command:
    """The options of a command, each from its name and value. None and False leave one out."""
    options: Command = []
    for name, value in values.items():
        if value is not None and value is not False:
            options.append("--" + name.replace("_", "-"))
            if value is not True:
                options.append(str(value))
    return options
