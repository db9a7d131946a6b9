"""The results of a race as a plot. This needs the `bench` extra."""

import contextlib
import math
from collections.abc import Iterator
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bench.report import Trial, by_program


def plot_times(trials: list[Trial], limit: float, path: Path) -> None:
    """Plot how many grids each program decides within a given time."""
    with _saved_axes(path) as axes:
        for program, its_trials in by_program(trials).items():
            times = sorted(trial.seconds for trial in its_trials if trial.decided)
            # The line rises by one at each time, and then stays level up to the limit.
            heights = [*range(len(times) + 1), len(times)]
            axes.step(
                [0, *times, limit],
                heights,
                where="post",
                label=f"{program} ({len(times)})",
                linewidth=3 if program == "xword-cp" else 1.5,
            )
        grids = len({trial.grid for trial in trials})
        axes.set(xlabel="seconds per whole command", ylabel=f"grids decided, of {grids}")
        axes.set(xlim=(0, limit), ylim=(-0.02 * grids, 1.04 * grids))
        axes.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)


def plot_scores(trials: list[Trial], path: Path) -> None:
    """Plot the mean word score of each program's fill of each grid."""
    with _saved_axes(path) as axes:
        for program, its_trials in by_program(trials).items():
            grids = [trial.grid for trial in its_trials]
            scores = [
                math.nan if trial.mean_score is None else trial.mean_score for trial in its_trials
            ]
            axes.plot(grids, scores, "o", label=program)
        axes.set(ylabel="mean word score")
        axes.tick_params(axis="x", rotation=90)


@contextlib.contextmanager
def _saved_axes(path: Path) -> Iterator[Axes]:
    """Yield axes to draw on, and then save them with a legend."""
    figure = Figure(figsize=(7.5, 3.8), layout="constrained")
    yield figure.subplots()
    figure.legend(loc="outside right upper", frameon=False)
    figure.savefig(path, dpi=120)
