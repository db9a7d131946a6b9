"""Time `design` to its first grid, for each theme of a file that has one a line."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

import xword_cp
from bench.contenders import XWORD_CP, Command, warm_up

# The 95th percentiles of published 15x15s with a theme.
LIMITS = {
    "words": 78,
    "blocks": 40,
    "threes": 26,
    "cheaters": 8,
    "wall": 4,
    "clump": 5,
    "chokes": 4,
}


def benchmark(
    words: str,
    themes: Path,
    min_score: float = 50,
    time_limit: float = 10,
    keep: Annotated[Path | None, typer.Option(help="A folder for the grids.")] = None,
) -> None:
    warm_up()
    listed, times, good = xword_cp.read_words(words), [], 0
    for number, theme in enumerate(themes.read_text("utf-8").splitlines(), 1):
        with tempfile.TemporaryDirectory() as scratch:
            folder = keep / str(number) if keep else Path(scratch)
            command: Command = [
                *XWORD_CP,
                "design",
                words,
                "--theme",
                theme,
                "--out",
                folder,
                "--quiet",
            ]
            command += ["--min-score", str(min_score), "--time-limit", str(time_limit)]
            started, first = time.perf_counter(), folder / "sol1.txt"
            with subprocess.Popen(command) as process:
                while process.poll() is None and not first.exists():
                    time.sleep(0.02)
                times.append(time.perf_counter() - started)
                process.terminate()
            found = xword_cp.inspect(listed, xword_cp.read_grid(first)) if first.exists() else None
        usual = found and all(getattr(found, name) <= most for name, most in LIMITS.items())
        good += bool(usual)
        print(f"{times[-1]:5.1f} s  {'ok' if usual else 'unusual' if found else 'none':7} {theme}")
    print(f"{good} of {len(times)} within the limits; median {statistics.median(times):.1f} s")
