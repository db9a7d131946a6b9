"""How many wanted words `design` places, or else what total score it reaches."""

import statistics
from pathlib import Path
from typing import Annotated

import typer

import xword_cp
from bench.commands import scratch_space
from bench.designs import designed, flags


def benchmark(
    words: str,
    want: Path | None = None,
    style: str = "dense",
    size: int = 13,
    max_blocks: int | None = None,
    min_score: float | None = None,
    allow_dupes: bool = False,
    time_limit: float = 30,
    seeds: int = 3,
    keep: Annotated[Path | None, typer.Option(help="A folder for the grids.")] = None,
) -> None:
    """Design a grid for each seed, on all cores. The options are those of `design`."""
    wanted = list(xword_cp.read_words(want)) if want else []
    options = flags(
        want=want and want.resolve(),
        size=size,
        max_blocks=max_blocks,
        min_score=min_score,
        allow_dupes=allow_dupes,
        time_limit=time_limit,
    )
    scores = xword_cp.read_words(words)
    results = []
    with scratch_space() as scratch:
        for seed in range(1, seeds + 1):
            found = designed(words, style, [*options, *flags(seed=seed)], wanted, scratch)
            entries = [slot.pattern for slot in found.grid.slots] if found else []
            if want:
                results.append(float(len(set(entries).intersection(wanted))))
            else:
                results.append(sum(scores[entry] for entry in entries))
            print(f"seed {seed}: {results[-1]:g}" if found else f"seed {seed}: no grid")
            if keep and found:
                keep.mkdir(parents=True, exist_ok=True)
                xword_cp.export(found.grid, keep / f"{seed}.txt")
    unit = f"of {len(wanted)} words placed" if want else "points"
    print(f"mean: {statistics.fmean(results):.1f} {unit}")
