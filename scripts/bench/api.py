"""Time the calls of the API that an editor makes, on any list and grids."""

import random
from pathlib import Path
from typing import Annotated

import typer

import xword_cp
from bench.commands import Command, Scratch, from_anywhere, scratch_space, warm_up
from bench.workloads import CALL, Workload, print_comparison, take_samples
from xword_cp import Fill, Grid, WordList

# The random words that are tried for a slot, before the next slot has its turn.
TRIES = 20


def benchmark(
    words: Annotated[str, typer.Argument(help="A word list, or 'english'.")],
    grids: Annotated[list[Path], typer.Argument(help="Grids that the list fills.")],
    runs: Annotated[int, typer.Option(min=1)] = 3,
) -> None:
    """Time each kind of call. If RELEASE names a Python, its xword-cp makes the same calls."""
    word_list = xword_cp.read_words(words)
    source = from_anywhere(words)
    warm_up()
    with scratch_space() as scratch:
        workloads = []
        for path in grids:
            workloads += _workloads_on(word_list, source, path.resolve(), scratch)
        arguments: Command = ["cancel", source, grids[0].resolve()]
        workloads.append(Workload("return once cancelled, at the slowest", CALL, arguments))
        print_comparison([take_samples(workload, scratch, runs) for workload in workloads])


def _workloads_on(words: WordList, source: str, path: Path, scratch: Scratch) -> list[Workload]:
    """Draw the calls for one grid. They are drawn here, so that each installation gets the same."""
    grid = xword_cp.read_grid(path)
    fill = next(xword_cp.solve(words, grid), None)
    if fill is None:
        raise xword_cp.XwordError(f"{path} has no fill")
    filled = scratch.new_folder() / "filled.txt"
    filled.write_text(f"{fill}\n", "utf-8")
    clash = _clashing_entries(words, grid, fill)
    if clash is None:
        raise xword_cp.XwordError(f"found no entries that clash in {path}")
    settings = [f"{name}={word}" for name, word in clash.items()]
    shortest = _longest_first(fill)[-1]
    calls: dict[str, Command] = {
        "refill two entries": ["refill", source, path, filled],
        "explain a clash": ["explain", source, path, *settings],
        f"suggest words for {shortest}": ["suggest", source, path, shortest],
    }
    return [Workload(f"{path.stem}: {name}", CALL, call) for name, call in calls.items()]


def _longest_first(fill: Fill) -> list[str]:
    """Return the names of the slots."""
    entries = fill.entries
    return sorted(entries, key=lambda name: len(entries[name]), reverse=True)


def _clashing_entries(words: WordList, grid: Grid, fill: Fill) -> dict[str, str] | None:
    """Set ever more across entries at random, until a search shows that they leave no fill."""
    chance = random.Random(1)
    entries: dict[str, str] = {}
    for name in _longest_first(fill):
        if not name.endswith("A"):
            continue
        length = len(fill.entries[name])
        candidates = [word for word in words if len(word) == length]
        for word in chance.sample(candidates, min(TRIES, len(candidates))):
            fills = xword_cp.solve(words, xword_cp.edit(grid, entries=entries | {name: word}))
            if list(fills):
                entries[name] = word
                break
            # With a reason, the candidates alone show the clash, and explaining it is no work.
            if fills.result and not fills.result.reason:
                return entries | {name: word}
    return None
