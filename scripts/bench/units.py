"""Measure the units of work that a cluster is sent.

A *unit* is a path of decisions, to be searched below for a short while. The API does not show
units, so this one benchmark reaches into the engine.
"""

import contextlib
import pickle
import statistics
import time
from dataclasses import replace
from pathlib import Path

import xword_cp
from bench.commands import warm_up
from bench.scaling import local_cluster
from xword_cp.control import Deadline
from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.parallel import cluster
from xword_cp.engine.parallel.units import Advance, Unit, Worker
from xword_cp.engine.paths import Path as DecisionPath
from xword_cp.engine.query import Goal, Query
from xword_cp.tasks.job import Job

# The empty units that are sent at once: enough to keep the scheduler busy for some seconds.
FLOOD = 1000


def benchmark(words: str, grid: Path, samples: int = 40) -> None:
    """Measure a cluster's units of a count: their length, their size and the cost of one."""
    warm_up()
    job = Job(xword_cp.read_words(words), xword_cp.read_grid(grid))
    query = replace(job.solver.base, goal=Goal.COUNT)
    path = _time_real_units(query, samples)
    print(f"the words, once for each worker: {len(cluster.pack(query)):,} bytes")
    _time_empty_units(query, path, samples)


def _unit(query: Query, number: int, path: DecisionPath) -> Unit:
    """Make a unit as long as those that a cluster gets."""
    return Unit(number, path, Strategy.SWEEP, cluster.SLOWER * query.tuning.unit_steps, 1)


def _time_real_units(query: Query, samples: int) -> DecisionPath:
    """Do the search's first units in this process, and return the path that they reach."""
    worker = Worker(Deadline())
    path = DecisionPath()
    seconds = []
    sizes = []
    for number in range(samples):
        unit = _unit(query, number, path)
        started = time.perf_counter()
        advance = worker.do(query, unit)
        if not advance.rest:  # The search has ended, so this unit was a short one.
            break
        seconds.append(time.perf_counter() - started)
        sizes.append(len(pickle.dumps(unit)) + len(pickle.dumps(advance)))
        (path,) = advance.rest
    if not seconds:
        raise xword_cp.XwordError("the search ends within one unit; take a harder grid")
    print(f"a unit: {statistics.median(seconds):.2f} s, {statistics.median(sizes):,.0f} bytes")
    return path


def _time_empty_units(query: Query, path: DecisionPath, samples: int) -> None:
    """Send a worker units with nothing to search, whose time is all the cluster's own."""
    # The worker still follows a path of real depth, but no choice is left along it or at its end.
    decisions = [decision._replace(later=()) for decision in path.decisions]
    decisions[-1] = decisions[-1]._replace(choice="")
    empty = _unit(query, 0, DecisionPath(tuple(decisions)))
    with local_cluster(1) as address, contextlib.closing(cluster.Cluster(address)) as pool:
        trips: list[float] = []
        while len(trips) <= samples:
            started = time.perf_counter()
            advance = pool.collect(empty, pool.submit(query, empty))
            # A worker that has yet to be sent the words gets nowhere, and that trip does not count.
            if advance != Advance():
                trips.append(time.perf_counter() - started)
        started = time.perf_counter()
        futures = [pool.submit(query, empty) for _ in range(FLOOD)]
        for future in futures:
            pool.collect(empty, future)
        rate = FLOOD / (time.perf_counter() - started)
    print(f"the round trip of an empty unit: {1000 * statistics.median(trips):.1f} ms")
    print(f"empty units a second, {FLOOD:,} at once: {rate:.0f}")
