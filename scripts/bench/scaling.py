"""Time one exhaustive search on more cores and on a Dask cluster, and measure its units of work."""

import contextlib
import json
import pickle
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import distributed
import typer

import xword_cp
from bench.contenders import XWORD_CP, Command, from_anywhere, warm_up
from bench.measure import measure
from xword_cp.control import Deadline
from xword_cp.engine.kernel.state import Strategy
from xword_cp.engine.parallel import cluster
from xword_cp.engine.parallel.units import Advance, Unit, Worker
from xword_cp.engine.paths import Path as DecisionPath
from xword_cp.engine.query import Goal
from xword_cp.tasks.job import Job

LIMIT_SECONDS = 3600
FLOOD = 1000

app = typer.Typer(add_completion=False, help=__doc__)
Workers = Annotated[int, typer.Option(help="Threads, and processes of the local cluster.")]


@app.command()
def commands(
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
    with _local_cluster(workers) as address:  # Last, since even an idle cluster takes its share.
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


@app.command()
def units(words: str, grid: Path, samples: int = 40) -> None:
    """Measure a cluster's units of a count: their length, their size and the cost of one."""
    warm_up()
    base = Job(xword_cp.read_words(words), xword_cp.read_grid(grid)).solver.base
    query = replace(base, goal=Goal.COUNT)
    worker, steps = Worker(Deadline()), cluster.SLOWER * query.tuning.unit_steps
    path, seconds, sizes = DecisionPath(), [], []
    for number in range(samples):
        started = time.perf_counter()
        report = worker.do(query, unit := Unit(number, path, Strategy.SWEEP, steps, 1))
        if not report.rest:
            break
        seconds.append(time.perf_counter() - started)
        sizes.append(len(pickle.dumps(unit)) + len(pickle.dumps(report)))
        (path,) = report.rest
    if not seconds:
        raise SystemExit("the search ends within one unit; take a harder grid")
    print(f"a unit: {statistics.median(seconds):.2f} s, {statistics.median(sizes):,.0f} bytes")
    print(f"the words, once for each worker: {len(cluster.pack(query)):,} bytes")

    # All that is left of this one is to follow a path of real depth, and find its end dead.
    decisions = [decision._replace(later=()) for decision in path.decisions]
    decisions[-1] = decisions[-1]._replace(choice="")
    empty = Unit(0, DecisionPath(tuple(decisions)), Strategy.SWEEP, steps, 1)
    with (
        _local_cluster(1) as address,
        contextlib.closing(cluster.Cluster(address)) as pool,
    ):
        trips: list[float] = []
        while len(trips) <= samples:
            started = time.perf_counter()
            if pool.collect(empty, pool.submit(query, empty)) != Advance():
                trips.append(time.perf_counter() - started)
        started = time.perf_counter()
        for future in [pool.submit(query, empty) for _ in range(FLOOD)]:
            pool.collect(empty, future)
        rate = FLOOD / (time.perf_counter() - started)
    print(f"the round trip of an empty unit: {1000 * statistics.median(trips):.1f} ms")
    print(f"empty units a second, {FLOOD:,} at once: {rate:.0f}")


@contextlib.contextmanager
def _local_cluster(workers: int) -> Iterator[str]:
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


if __name__ == "__main__":
    app()
