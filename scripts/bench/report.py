"""The benchmark's results as a table, JSON and a plot."""

import dataclasses
import json
import math
import os
import platform
import statistics
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

UNDECIDED = ("timeout", "failed", "wrong")


@dataclass(frozen=True)
class Trial:
    """One program on one grid. `answer` is `fill`, `no fill`, a count, or one of UNDECIDED."""

    grid: str
    program: str
    answer: str
    seconds: float
    megabytes: float
    mean_score: float | None = None
    lowest_score: float | None = None
    total_score: float | None = None

    @property
    def decided(self) -> bool:
        return self.answer not in UNDECIDED


def by_program(trials: list[Trial]) -> dict[str, list[Trial]]:
    programs = dict.fromkeys(trial.program for trial in trials)
    return {name: [trial for trial in trials if trial.program == name] for name in programs}


def total_seconds(trials: list[Trial], limit: float) -> float:
    """A miss counts twice the time limit, as in the PAR-2 score of SAT competitions."""
    return sum(trial.seconds if trial.decided else 2 * limit for trial in trials)


def print_table(trials: list[Trial], limit: float) -> None:
    columns = by_program(trials)
    headers = [Column(name, justify="right") for name in columns]
    table = Table("grid", "answer", *headers, box=box.MARKDOWN)
    for row in zip(*columns.values(), strict=True):
        answer = next((trial.answer for trial in row if trial.decided), "?")
        cells = [f"{t.seconds:.2f}" if t.decided else t.answer.replace("timeout", "-") for t in row]
        table.add_row(Text(row[0].grid), answer, *cells)
    runs = columns.values()
    table.add_row("decided", "", *(str(sum(trial.decided for trial in some)) for some in runs))
    table.add_row("total s", "", *(f"{total_seconds(some, limit):.1f}" for some in runs))
    table.add_row("mean score", "", *(_mean(some, "mean_score") for some in runs))
    table.add_row("peak MB", "", *(f"{max(t.megabytes for t in some):.0f}" for some in runs))
    Console(width=200).print(table)
    print(
        f"Seconds per whole command. - is no answer in {limit:g} s; a miss counts {2 * limit:g} s."
    )


def print_scores(trials: list[Trial]) -> None:
    columns = by_program(trials)
    table = Table("grid", *(Column(name, justify="right") for name in columns), box=box.MARKDOWN)
    for row in zip(*columns.values(), strict=True):
        cells = [
            t.answer if t.mean_score is None else f"{t.mean_score:.1f} ({t.lowest_score:g})"
            for t in row
        ]
        table.add_row(Text(row[0].grid), *cells)
    for title, field in ("mean", "mean_score"), ("mean total", "total_score"):
        table.add_row(title, *(_mean(some, field) for some in columns.values()))
    table.add_row("total s", *(f"{sum(t.seconds for t in some):.1f}" for some in columns.values()))
    Console(width=200).print(table)
    print("Each fill's mean word score, and its lowest.")


def _mean(trials: list[Trial], field: str) -> str:
    """Over the grids that were filled."""
    values = [getattr(trial, field) for trial in trials if trial.mean_score is not None]
    return f"{statistics.fmean(values):.2f}" if values else "-"


def plot_scores(trials: list[Trial], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 3.8), layout="constrained")
    axes = figure.subplots()
    for name, some in by_program(trials).items():
        scores = [math.nan if trial.mean_score is None else trial.mean_score for trial in some]
        axes.plot([trial.grid for trial in some], scores, "o", label=name)
    axes.set(ylabel="mean word score")
    axes.tick_params(axis="x", rotation=90)
    figure.legend(loc="outside right upper", frameon=False)
    figure.savefig(path, dpi=120)


def write_json(trials: list[Trial], settings: dict[str, object], path: Path) -> None:
    machine = {"system": platform.platform(), "cores": os.cpu_count()}
    versions = {name: version(name) for name in ("xword-cp", "ortools", "numba")}
    rows = [dataclasses.asdict(trial) for trial in trials]
    document = {**settings, "machine": machine, "versions": versions, "trials": rows}
    path.write_text(json.dumps(document, indent=1) + "\n", "utf-8")


def write_plot(trials: list[Trial], limit: float, path: Path) -> None:
    """How many grids each program decides within a given time."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(7.5, 3.8), layout="constrained")
    axes = figure.subplots()
    for name, some in by_program(trials).items():
        times = sorted(trial.seconds for trial in some if trial.decided)
        heights = [*range(len(times) + 1), len(times)]
        label, width = f"{name} ({len(times)})", 3 if name == "xword-cp" else 1.5
        axes.step([0, *times, limit], heights, where="post", label=label, linewidth=width)
    grids = len({trial.grid for trial in trials})
    axes.set(xlabel="seconds per whole command", ylabel=f"grids decided, of {grids}")
    axes.set(xlim=(0, limit), ylim=(-0.02 * grids, 1.04 * grids))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    figure.legend(loc="outside right upper", frameon=False)
    figure.savefig(path, dpi=120)
