"""The results of a race as tables and JSON. A *trial* is one program's run on one grid."""

import dataclasses
import json
import os
import platform
import statistics
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from bench.tables import print_table

UNDECIDED = ("timeout", "failed", "wrong")

SEARCH_CAPTION = """\
The search leaves out Python's start, all imports, reading the files and writing the fill. It takes
in sorting the words by length, and building CP-SAT's models. Nodes are of different sizes:
  words     naive wrote a word that fits into a slot
  letters   xword-cp's kernel tried a letter in a cell; a small puzzle goes straight to CP-SAT
  branches  CP-SAT made a decision, by its own count
A count that xword-cp makes by sums needs no search, and so has no nodes."""


@dataclass(frozen=True)
class Trial:
    """One program on one grid. `answer` is `fill`, `no fill`, a count, or one of UNDECIDED."""

    grid: str
    program: str
    answer: str
    seconds: float  # Of the whole command.
    megabytes: float
    mean_score: float | None = None
    lowest_score: float | None = None
    total_score: float | None = None
    search_seconds: float | None = None
    nodes: dict[str, int] | None = None  # By their kind, as in SEARCH_CAPTION.

    @property
    def decided(self) -> bool:
        return self.answer not in UNDECIDED


def by_program(trials: list[Trial]) -> dict[str, list[Trial]]:
    programs = defaultdict(list)
    for trial in trials:
        programs[trial.program].append(trial)
    return programs


def total_seconds(trials: list[Trial], limit: float) -> float:
    """Add up the times. A miss counts twice the limit, as in the PAR-2 score of SAT contests."""
    return sum(trial.seconds if trial.decided else 2 * limit for trial in trials)


def print_times(trials: list[Trial], limit: float) -> None:
    """Print the whole commands' seconds, with a row for each grid and a column for each program."""
    programs = by_program(trials)
    rows = []
    for on_grid in zip(*programs.values(), strict=True):
        answer = next((trial.answer for trial in on_grid if trial.decided), "?")
        rows.append([on_grid[0].grid, answer, *map(_time_cell, on_grid)])

    decided = ["decided", ""]
    total = ["total s", ""]
    score = ["mean score", ""]
    memory = ["peak MB", ""]
    for column in programs.values():
        decided.append(str(sum(1 for trial in column if trial.decided)))
        total.append(f"{total_seconds(column, limit):.1f}")
        score.append(_mean_cell(trial.mean_score for trial in column))
        memory.append(f"{max(trial.megabytes for trial in column):.0f}")
    print_table(["grid", "answer"], programs, [*rows, decided, total, score, memory])
    miss = f"a miss counts {2 * limit:g} s"
    print(f"Seconds per whole command. - is no answer in {limit:g} s; {miss}.")


def print_searches(trials: list[Trial]) -> None:
    """Print each search beside its whole command, for the programs that can tell them apart."""
    rows = []
    for trial in trials:
        if trial.search_seconds is None or trial.nodes is None:
            continue
        nodes = [f"{kind} {count:,}" for kind, count in trial.nodes.items()]
        times = [f"{1000 * seconds:,.2f}" for seconds in (trial.seconds, trial.search_seconds)]
        rows.append([trial.grid, trial.program, *times, ", ".join(nodes)])
    if rows:
        print_table(["grid", "program"], ["whole command, ms", "search, ms", "nodes"], rows)
        print(SEARCH_CAPTION)


def print_scores(trials: list[Trial]) -> None:
    """Print the fills' scores, with a row for each grid and a column for each program."""
    programs = by_program(trials)
    rows = []
    for on_grid in zip(*programs.values(), strict=True):
        rows.append([on_grid[0].grid, *map(_score_cell, on_grid)])

    mean = ["mean"]
    mean_total = ["mean total"]
    seconds = ["total s"]
    for column in programs.values():
        mean.append(_mean_cell(trial.mean_score for trial in column))
        mean_total.append(_mean_cell(trial.total_score for trial in column))
        seconds.append(f"{sum(trial.seconds for trial in column):.1f}")
    print_table(["grid"], programs, [*rows, mean, mean_total, seconds])
    print("Each fill's mean word score, and its lowest.")


def _time_cell(trial: Trial) -> str:
    if trial.decided:
        return f"{trial.seconds:.2f}"
    return "-" if trial.answer == "timeout" else trial.answer


def _score_cell(trial: Trial) -> str:
    if trial.mean_score is None:
        return trial.answer
    return f"{trial.mean_score:.1f} ({trial.lowest_score:g})"


def _mean_cell(scores: Iterable[float | None]) -> str:
    """Average the scores of the grids that were filled. The others have None."""
    known = [score for score in scores if score is not None]
    return f"{statistics.fmean(known):.2f}" if known else "-"


def write_json(trials: list[Trial], settings: dict[str, object], path: Path) -> None:
    document = {
        **settings,
        "machine": {"system": platform.platform(), "cores": os.cpu_count()},
        "versions": {name: version(name) for name in ("xword-cp", "ortools", "numba")},
        "trials": [dataclasses.asdict(trial) for trial in trials],
    }
    path.write_text(json.dumps(document, indent=1) + "\n", "utf-8")
