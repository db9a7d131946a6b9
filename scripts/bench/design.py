"""Time `design` to its first grid, for each theme of a file that has one a line."""

import statistics
import subprocess
import time
from pathlib import Path
from typing import Annotated

import typer

import xword_cp
from bench.commands import CHECKOUT, Command, scratch_space, warm_up

# The 95th percentiles of published 15x15s with a theme, by the measures of `inspect`.
LIMITS = {
    "words": 78,
    "blocks": 40,
    "threes": 26,
    "cheaters": 8,
    "wall": 4,
    "clump": 5,
    "chokes": 4,
}
# How often we look for the first grid's file: a hundredth of the time that it usually takes.
POLL_SECONDS = 0.02


def benchmark(
    words: str,
    themes: Path,
    min_score: float = 50,
    time_limit: float = 10,
    keep: Annotated[Path | None, typer.Option(help="A folder for the grids.")] = None,
) -> None:
    """Design a grid for each theme, and say how soon it came and whether it looks usual."""
    word_list = xword_cp.read_words(words)
    lines = themes.read_text("utf-8").splitlines()
    if not lines:
        raise typer.BadParameter(f"{themes} has no theme")
    warm_up()
    options = ["--min-score", str(min_score), "--time-limit", str(time_limit)]
    times = []
    verdicts = []
    with scratch_space() as scratch:
        for number, theme in enumerate(lines, 1):
            folder = (keep or scratch.path) / str(number)
            command = CHECKOUT.command("design", words, "--theme", theme, *options)
            times.append(seconds_to_first_grid(command, folder))
            verdicts.append(_verdict(word_list, folder / "sol1.txt"))
            print(f"{times[-1]:5.1f} s  {verdicts[-1]:7} {theme}")
    within = f"{verdicts.count('ok')} of {len(verdicts)} within the limits"
    print(f"{within}; median {statistics.median(times):.1f} s")


def seconds_to_first_grid(command: Command, folder: Path) -> float:
    """Run a `design` command until it has saved a grid in `folder`, or has given up."""
    started = time.perf_counter()
    with subprocess.Popen([*command, "--out", folder, "--quiet"]) as process:
        while process.poll() is None and not (folder / "sol1.txt").exists():
            time.sleep(POLL_SECONDS)
        seconds = time.perf_counter() - started
        process.terminate()
    return seconds


def _verdict(words: xword_cp.WordList, path: Path) -> str:
    if not path.exists():
        return "none"
    inspection = xword_cp.inspect(words, xword_cp.read_grid(path))
    usual = all(getattr(inspection, name) <= limit for name, limit in LIMITS.items())
    return "ok" if usual else "unusual"
