"""Hold xword-cp's start-up and its writing of files against what each could cost."""

import os
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from bench.contenders import XWORD_CP, Command, from_anywhere, warm_up
from bench.measure import Measurement, measure

BARE_IMPORT = "from ortools.sat.python import cp_model"
BARE_LOOP = """
import sys
for number in range(int(sys.argv[1])):
    with open(f"sol{number + 1}.txt", "w") as file:
        file.write("a b c d e f g h\\n" * 8)
"""

Runs = Annotated[int, typer.Option(help="Runs of each command, taken in turn.")]


def startup(words: str, grid: Path, runs: Runs = 15) -> None:
    """Solve a lab puzzle, beside importing OR-Tools."""
    compare(_solve(words, grid, 10), [sys.executable, "-c", BARE_IMPORT], runs)


def files(words: str, grid: Path, k: int = 100_000, runs: Runs = 3) -> None:
    """Write K fills, beside a bare loop that writes K files."""
    warm_up()
    compare(_solve(words, grid, k), [sys.executable, "-c", BARE_LOOP, str(k)], runs)


def stream(words: str, grid: Path, runs: Runs = 3) -> None:
    """Stream all fills on one core, beside the release that the Python in RELEASE has."""
    warm_up()
    ours = [*_solve(words, grid, "all"), "--out", "-", "--jobs", "1"]
    compare(ours, [os.environ["RELEASE"], *ours[1:]], runs, "release")


def _solve(words: str, grid: Path, k: int | str) -> Command:
    source = from_anywhere(words)
    return [*XWORD_CP, "solve", source, grid.resolve(), str(k)]


def compare(ours: Command, bare: Command, runs: int, other: str = "bare") -> None:
    # Nothing is deleted until the end, since a disk is slow for a while after that.
    with tempfile.TemporaryDirectory() as scratch:
        pairs = [(_run(ours, scratch), _run(bare, scratch)) for _ in range(runs)]
    medians = []
    for name, some in zip(("xword-cp", other), zip(*pairs, strict=True), strict=True):
        times = [run.seconds for run in some]
        medians.append(statistics.median(times))
        spread = f"{min(times):.2f} to {max(times):.2f}"
        print(f"{name}: {medians[-1]:.2f} s ({spread}), {max(r.megabytes for r in some):.0f} MB")
    print(f"ratio of the medians: {medians[0] / medians[1]:.2f}")
    print(pairs[-1][0].stdout.splitlines()[-1])


def _run(command: Command, scratch: str) -> Measurement:
    run = measure(command, 600, Path(tempfile.mkdtemp(dir=scratch)))
    if run.code != 0:
        raise SystemExit(f"the command failed: {run.stderr or run.stdout}")
    return run
