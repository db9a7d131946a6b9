"""Time one exhaustive search on more cores and on a Dask cluster."""

import contextlib
import json
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

import distributed
import typer

from bench.contenders import XWORD_CP, Command, from_anywhere, warm_up
from bench.measure import measure

LIMIT_SECONDS = 3600

Workers = Annotated[int, typer.Option(help="Threads, and processes of the local cluster.")]


def benchmark(
    words: str, grid: Path, workers: Workers = 2, runs: int = 5, min_score: float | None = None
) -> None:
    """Time whole commands, taken in turn, and check that they agree."""
    warm_up()
    puzzle: Command = [from_anywhere(words), grid.resolve()]
    puzzle += [] if min_score is None else ["--min-score", str(min_score)]
    variants = [
        "count --jobs 1",
        f"count --jobs {workers}",
        "count",
        "count --jobs 1 --checkpoint saved",
        "solve all --jobs 1",
        "solve all",
    ]
    results: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for _ in range(runs):
        for variant in variants:
            results[variant].append(_run(variant, puzzle))
        # Shared cores slow each other down, and no sharing of work can gain that back.
        with ThreadPoolExecutor(workers) as threads:
            copies = threads.map(_run, [variants[0]] * workers, [puzzle] * workers)
        results[f"{workers} copies of {variants[0]} at once"].append(max(copies))
    with local_cluster(workers) as address:  # Last, since even an idle cluster takes its share.
        on_cluster = [_run(f"count --scheduler {address}", puzzle) for _ in range(runs)]
    results["count --scheduler ADDRESS"] = on_cluster

    if len(answers := {fills for some in results.values() for _, fills in some}) != 1:
        raise SystemExit(f"the commands disagree: {sorted(answers)}")
    print(f"{answers.pop():,} fills. Median seconds, their range, and the speed-up of the median:")
    alone = statistics.median(seconds for seconds, _ in results[variants[0]])
    for name, some in results.items():
        times = sorted(seconds for seconds, _ in some)
        median, spread = statistics.median(times), f"({times[0]:.2f} to {times[-1]:.2f})"
        print(f"{name:36} {median:6.2f} {spread:18} {alone / median:.2f}")


@contextlib.contextmanager
def local_cluster(workers: int) -> Iterator[str]:
    with distributed.LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as local:
        yield local.scheduler_address


def _run(variant: str, puzzle: Command) -> tuple[float, int]:
    verb, *options = variant.split()
    with tempfile.TemporaryDirectory() as folder:
        run = measure([*XWORD_CP, verb, *puzzle, *options, "--json"], LIMIT_SECONDS, Path(folder))
    if run.code not in (0, 1):
        raise SystemExit(f"{variant} failed: {run.stderr}")
    return run.seconds, json.loads(run.stdout)["fills"]
