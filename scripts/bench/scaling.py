"""Time one exhaustive search on more cores and on a Dask cluster.

A *variant* is a command without its list and grid, such as `count --jobs 2`.
"""

import contextlib
import json
import statistics
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, NamedTuple

import distributed
import typer

from bench.commands import CHECKOUT, Command, from_anywhere, scratch_space, warm_up

# The variant that the others' speed-up is measured against.
ONE_CORE = "count --jobs 1"
# `solve` exits with 1 if there is no fill, which is an answer too.
CODES = (0, 1)

Workers = Annotated[int, typer.Option(help="Threads, and processes of the local cluster.")]


class Timing(NamedTuple):
    seconds: float
    fills: int


def benchmark(
    words: str,
    grid: Path,
    workers: Workers = 2,
    runs: Annotated[int, typer.Option(min=1)] = 5,
    min_score: float | None = None,
) -> None:
    """Time whole commands, taken in turn, and check that they agree."""
    warm_up()
    puzzle: Command = [from_anywhere(words), grid.resolve()]
    if min_score is not None:
        puzzle += ["--min-score", str(min_score)]
    variants = [
        ONE_CORE,
        f"count --jobs {workers}",
        "count",
        "count --jobs 1 --checkpoint saved",
        "solve all --jobs 1",
        "solve all",
    ]
    timings: dict[str, list[Timing]] = defaultdict(list)
    for _ in range(runs):
        for variant in variants:
            timings[variant].append(_run(variant, puzzle))
        # Shared cores slow each other down, and no sharing of work can gain that back. The slowest
        # of several copies that run at once shows by how much.
        with ThreadPoolExecutor(workers) as threads:
            copies = [threads.submit(_run, ONE_CORE, puzzle) for _ in range(workers)]
        slowest = max(copy.result() for copy in copies)
        timings[f"{workers} copies of {ONE_CORE} at once"].append(slowest)
    # The cluster comes last, since even an idle one takes a share of the cores.
    with local_cluster(workers) as address:
        for _ in range(runs):
            timing = _run(f"count --scheduler {address}", puzzle)
            timings["count --scheduler ADDRESS"].append(timing)
    _print_timings(timings)


@contextlib.contextmanager
def local_cluster(workers: int) -> Iterator[str]:
    """Start a Dask cluster on this machine, and yield its scheduler's address."""
    with distributed.LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        yield cluster.scheduler_address


def _run(variant: str, puzzle: Command) -> Timing:
    verb, *options = variant.split()
    with scratch_space() as scratch:
        run = scratch.run(CHECKOUT.command(verb, *puzzle, *options, "--json"), CODES)
    return Timing(run.seconds, json.loads(run.stdout)["fills"])


def _print_timings(timings: dict[str, list[Timing]]) -> None:
    answers = {timing.fills for of_variant in timings.values() for timing in of_variant}
    if len(answers) != 1:
        raise SystemExit(f"the commands disagree: {sorted(answers)}")
    print(f"{answers.pop():,} fills. Median seconds, their range, and the speed-up of the median:")
    on_one_core = statistics.median(timing.seconds for timing in timings[ONE_CORE])
    for variant, of_variant in timings.items():
        times = [timing.seconds for timing in of_variant]
        median = statistics.median(times)
        spread = f"({min(times):.2f} to {max(times):.2f})"
        print(f"{variant:36} {median:6.2f} {spread:18} {on_one_core / median:.2f}")
