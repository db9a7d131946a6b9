"""Hold xword-cp's start-up and its writing of fills against what each could cost."""

import functools
import itertools
import statistics
from pathlib import Path
from typing import Annotated

import typer

from bench.commands import (
    CHECKOUT,
    Command,
    from_anywhere,
    in_turn,
    installations,
    scratch_space,
    warm_up,
)
from bench.measure import Measurement

BARE_IMPORT = "from ortools.sat.python import cp_model"
BARE_LOOP = """
import sys
for number in range(int(sys.argv[1])):
    with open(f"sol{number + 1}.txt", "w") as file:
        file.write("a b c d e f g h\\n" * 8)
"""

Runs = Annotated[int, typer.Option(min=1, help="Runs of each command, taken in turn.")]


def startup(words: str, grid: Path, runs: Runs = 15) -> None:
    """Solve a lab puzzle, beside importing OR-Tools."""
    ours = CHECKOUT.command("solve", from_anywhere(words), grid.resolve(), "10")
    run = _compare({"xword-cp": ours, "bare": [*CHECKOUT.python, "-c", BARE_IMPORT]}, runs)
    _print_closing_line(run.stdout)


def files(words: str, grid: Path, k: int = 100_000, runs: Runs = 3) -> None:
    """Write K fills, beside a bare loop that writes K files."""
    warm_up()
    ours = CHECKOUT.command("solve", from_anywhere(words), grid.resolve(), str(k))
    run = _compare({"xword-cp": ours, "bare": [*CHECKOUT.python, "-c", BARE_LOOP, str(k)]}, runs)
    _print_closing_line(run.stdout)


def stream(words: str, grid: Path, runs: Runs = 3) -> None:
    """Stream all fills on one core. If RELEASE names a Python, its xword-cp does so too."""
    warm_up()
    arguments: Command = ["solve", from_anywhere(words), grid.resolve(), "all"]
    arguments += ["--out", "-", "--jobs", "1"]
    commands = {
        installation.name: installation.command(*arguments) for installation in installations()
    }
    run = _compare(commands, runs)
    _print_closing_line(run.stderr)  # Its standard output is all fills.


def _compare(commands: dict[str, Command], runs: int) -> Measurement:
    """Print the times of our command and of at most one other. Return the last run of ours."""
    with scratch_space() as scratch:
        samplers = {name: functools.partial(scratch.run, line) for name, line in commands.items()}
        rounds = list(itertools.islice(in_turn(samplers), runs))

    medians = []
    for name in commands:
        times = [samples[name].seconds for samples in rounds]
        megabytes = max(samples[name].megabytes for samples in rounds)
        median = statistics.median(times)
        medians.append(median)
        print(f"{name}: {median:.2f} s ({min(times):.2f} to {max(times):.2f}), {megabytes:.0f} MB")
    if len(medians) == 2:
        print(f"ratio of the medians: {medians[0] / medians[1]:.2f}")
    return rounds[-1][CHECKOUT.name]


def _print_closing_line(output: str) -> None:
    """Repeat the command's last line, which says how many fills there were."""
    print(output.splitlines()[-1])
