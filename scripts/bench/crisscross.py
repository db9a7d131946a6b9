"""Run `crisscross` on some lists, and say how many words and crossings each layout has."""

import json
import tempfile
from pathlib import Path

import xword_cp
from bench.contenders import XWORD_CP
from bench.measure import measure


def benchmark(lists: list[Path], size: int = 20, time_limit: float = 10) -> None:
    xword_cp.crisscross(["at", "to"])  # So that it is compiled.
    for path in lists:
        options = ["--size", str(size), "--time-limit", str(time_limit), "--json"]
        with tempfile.TemporaryDirectory() as scratch:
            run = measure([*XWORD_CP, "crisscross", path.resolve(), *options], 600, Path(scratch))
        found = json.loads(run.stdout)
        figures = f"{found['placed'][0]} words, {found['crossings'][0]} crossings"
        print(f"{path.name}: {figures}, {run.seconds:.1f} s")
