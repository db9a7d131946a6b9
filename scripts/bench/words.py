"""How good the words of designed grids are, by two lists that did not fill them."""

from pathlib import Path
from typing import Annotated

import typer

import xword_cp
from bench.commands import scratch_space, warm_up
from bench.designs import designed, flags

SHORT = 5
LONG = 7
# In a list that is scored as `english` is, this is SCOWL's size 40.
EVERYDAY_SCORE = 45
ACCEPTED_SCORE = 50


def benchmark(
    words: str,
    themes: Annotated[Path, typer.Argument(help="A file with one theme a line.")],
    dictionary: Annotated[str, typer.Argument(help="SCOWL, scored as `english` is.")],
    constructors: Annotated[str, typer.Argument(help="A constructors' list; 50 is accepted.")],
    min_score: float | None = None,
    clued: bool = False,
    time_limit: float = 10,
    keep: Annotated[Path | None, typer.Option(help="A folder for the grids.")] = None,
) -> None:
    """Design a grid for each theme, and judge all its other entries."""
    lines = themes.read_text("utf-8").split()
    options = flags(min_score=min_score, clued=clued, time_limit=time_limit)
    warm_up()
    entries: list[str] = []
    grids = 0
    with scratch_space() as scratch:
        for number, line in enumerate(lines, 1):
            theme = line.split(",")
            if found := designed(words, "american", [*options, "--theme", line], theme, scratch):
                grids += 1
                entries += [slot.pattern for slot in found.grid.slots if slot.pattern not in theme]
                if keep:
                    keep.mkdir(parents=True, exist_ok=True)
                    xword_cp.export(found.grid, keep / f"{number}.txt")
            else:
                print(f"no grid for {line}")

    listed, known, theirs = map(xword_cp.read_words, (words, dictionary, constructors))
    verdicts = {
        "everyday": [
            known.get(word, 0) >= EVERYDAY_SCORE for word in entries if len(word) <= SHORT
        ],
        "phrases": [word not in known for word in entries if len(word) >= LONG],
        "accepted": [theirs.get(word, 0) >= ACCEPTED_SCORE for word in entries],
        "clued": [word in listed.clues for word in entries],
    }
    print(f"grids: {grids} of {len(lines)}")
    for name, passed in verdicts.items():
        print(f"{name}: {sum(passed) / max(1, len(passed)):.1%}")
