"""Run a workload of every kind, in this checkout and in the release, to see if any got slower."""

import random
import subprocess
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

import xword_cp
from bench import crisscross
from bench.commands import Scratch, installations, scratch_space, warm_up
from bench.search import random_letters
from bench.workloads import (
    CALL,
    COMMAND,
    FIRST_GRID,
    PLACED,
    SCORE,
    Meter,
    Workload,
    print_comparison,
    take_samples,
)

REPOSITORY = Path(__file__).parents[2]
NEWSPAPER = " ".join(f"<newspaper/15.{number:02}.txt>" for number in range(1, 11))

# Each workload's meter and arguments, by its name. A file is in angle brackets. It is either one of
# GENERATED, or is looked for in the repository and in the folders that the user names. The sizes
# keep each sample within a few seconds, most of which is the work itself.
WORKLOADS: dict[str, tuple[Meter, str]] = {
    "lab": (COMMAND, "solve <puzzles/words/lab-words.txt> <puzzles/lab-7.txt> 10 11"),
    "first-fill": (COMMAND, "solve english <puzzles/themed-15.txt> --min-score 35"),
    "scored-21x21": (COMMAND, "solve <spreadthewordlist.dict> <newspaper/21.01.txt>"),
    "newspaper": (CALL, f"first_fills <scowl-64k.txt> {NEWSPAPER}"),
    "open-count": (COMMAND, "count <scowl-64k.txt> <open/5x7.txt> --jobs 1"),
    "two-cores": (COMMAND, "count <scowl-64k.txt> <open/5x7.txt> --jobs 2"),
    "sparse-count": (COMMAND, "count <scowl-64k.txt> <sparse/ring-tree-11.txt>"),
    "stream": (COMMAND, "solve <scowl-64k.txt> <open/3x3.txt> 25000 --out - --jobs 1"),
    "files": (COMMAND, "solve <scowl-64k.txt> <sparse/six-fours.txt> 10000"),
    "read": (CALL, "read <spreadthewordlist.dict>"),
    "refill": (CALL, "refill english <puzzles/daily-15.txt> <filled.txt>"),
    "explain": (
        CALL,
        "explain <scowl-64k.txt> <newspaper/15.02.txt> 17A=kindergarteners 53A=segregationists",
    ),
    "suggest": (CALL, "suggest <scowl-64k.txt> <newspaper/15.01.txt> 1A"),
    "advise": (CALL, "advise <scowl-64k.txt> <newspaper/15.01.txt> 1A"),
    "word-search": (COMMAND, "search english <letters.txt> --min-length 5"),
    "export": (COMMAND, "export <filled.txt> sheet.pdf"),
    "best": (SCORE, "solve <scowl-243k.dict> <newspaper/15.06.txt> --best --time-limit 3"),
    "design": (
        FIRST_GRID,
        "design <spreadthewordlist.dict> --min-score 50 --theme smartcookie,couchpotato,topbanana",
    ),
    "crisscross": (PLACED, "crisscross <crozzle/plato.txt> --size 20 --time-limit 2"),
}


def _filled_grid() -> str:
    grid = xword_cp.read_grid(REPOSITORY / "puzzles" / "daily-15.txt")
    (fill,) = xword_cp.solve(xword_cp.read_words("english"), grid)
    return str(fill)


def _letter_square() -> str:
    return "\n".join(random_letters(500, random.Random(1)))


# The files that the suite writes itself, once for both installations.
GENERATED = {"filled.txt": _filled_grid, "letters.txt": _letter_square}


def benchmark(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(exists=True, file_okay=False, help="Where the larger lists and grids are."),
    ] = None,
    minutes: Annotated[float, typer.Option(help="About how long the whole run takes.")] = 5,
    runs: Annotated[int | None, typer.Option(min=1, help="Rounds, whatever their time.")] = None,
    only: Annotated[str, typer.Option(help="Workloads to run, with commas between.")] = "",
) -> None:
    """Run a job of every kind, in turn with the xword-cp of the Python that RELEASE names.

    A workload whose files are in none of the folders is left out. The exit code is 1 if this
    checkout is worse at any workload.
    """
    names = only.split(",") if only else list(WORKLOADS)
    for name in names:
        if name not in WORKLOADS:
            raise typer.BadParameter(f"there is no {name}; choose from {', '.join(WORKLOADS)}")

    with scratch_space() as scratch:
        workloads = []
        for name in names:
            try:
                workloads.append(_workload(name, [REPOSITORY, *(folders or [])], scratch))
            except FileNotFoundError as missing:
                print(f"{name} is left out: no folder has {missing}")
        if not workloads:
            raise typer.BadParameter("no workload has its files")
        _get_ready(workloads, scratch)

        results = []
        end = time.perf_counter() + 60 * minutes
        for done, workload in enumerate(workloads):
            print(f"{done + 1} of {len(workloads)}: {workload.name}", file=sys.stderr)
            share = (end - time.perf_counter()) / (len(workloads) - done)
            results.append(take_samples(workload, scratch, runs, share))

    print_comparison(results)
    if any(samples.theirs and samples.verdict() == "worse" for samples in results):
        raise typer.Exit(1)


def _workload(name: str, folders: list[Path], scratch: Scratch) -> Workload:
    meter, line = WORKLOADS[name]
    workload = Workload(name, meter, [])
    for word in line.split():
        if word.startswith("<"):
            workload.arguments.append(_file(word.strip("<>"), folders, scratch))
        else:
            workload.arguments.append(word)
    return workload


def _file(name: str, folders: list[Path], scratch: Scratch) -> Path:
    if name in GENERATED:
        path = scratch.path / name
        if not path.exists():
            path.write_text(GENERATED[name]() + "\n", "utf-8")
        return path
    for folder in folders:
        if (folder / name).is_file():
            return (folder / name).resolve()
    raise FileNotFoundError(name)


def _get_ready(workloads: list[Workload], scratch: Scratch) -> None:
    """Have each installation compile what it needs, and say where its package is."""
    warm_up()
    for installation in installations():
        if any(workload.meter is PLACED for workload in workloads):
            crisscross.warm_up(installation, scratch)
        program = "import xword_cp; print(xword_cp.__path__[0])"
        package = subprocess.check_output([*installation.python, "-c", program], text=True)
        print(f"{installation.name} is {package.strip()}")
