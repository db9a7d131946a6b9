"""Measure the units of work that a cluster is sent."""

import contextlib
import pickle
import statistics
import time
from dataclasses import replace
from pathlib import Path

import xword_cp
from bench.contenders import warm_up
from bench.scaling import local_cluster
from xword_cp.control import Deadline
from xword_cp.engine.kernel.state import Strategy
from xword_cp.engine.parallel import cluster
from xword_cp.engine.parallel.units import Advance, Unit, Worker
from xword_cp.engine.paths import Path as DecisionPath
from xword_cp.engine.query import Goal
from xword_cp.tasks.job import Job

FLOOD = 1000


def benchmark(words: str, grid: Path, samples: int = 40) -> None:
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
        local_cluster(1) as address,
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
