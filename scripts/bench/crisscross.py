"""Run `crisscross` on some lists, and say how many words and crossings each layout has."""

import json
from pathlib import Path

from bench.commands import CHECKOUT, Installation, Scratch, scratch_space

# The command's exit code is 1 if a word was left out, as is usual with a long list.
CODES = (0, 1)


def benchmark(lists: list[Path], size: int = 20, time_limit: float = 10) -> None:
    """Lay out each list, and print the words and crossings of its best layout."""
    options = ["--size", str(size), "--time-limit", str(time_limit), "--json"]
    with scratch_space() as scratch:
        warm_up(CHECKOUT, scratch)
        for path in lists:
            run = scratch.run(CHECKOUT.command("crisscross", path.resolve(), *options), CODES)
            found = json.loads(run.stdout)
            figures = f"{found['placed'][0]} words, {found['crossings'][0]} crossings"
            print(f"{path.name}: {figures}, {run.seconds:.1f} s")


def warm_up(installation: Installation, scratch: Scratch) -> None:
    """Have the search for layouts compiled, which is not part of the kernel."""
    scratch.run([*installation.python, "-c", "import xword_cp; xword_cp.crisscross(['at', 'to'])"])
