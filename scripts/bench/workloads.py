"""Compare the installations of xword-cp on the same work.

A *workload* is a command or a call of the API. One run of it gives a *sample*: mostly its seconds,
but for a job that uses all the time it is given, how good its result is. A *round* is one sample
from each installation.
"""

import functools
import itertools
import json
import statistics
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bench import crisscross
from bench.commands import Command, Installation, Scratch, in_turn, installations
from bench.design import seconds_to_first_grid
from bench.tables import print_table
from xword_cp import XwordError

# A workload that costs more than this many times the release's is called worse.
TOLERANCE = 1.05
# With fewer rounds, a median could not leave out even one disturbed sample.
FEWEST_ROUNDS = 3


class Meter(NamedTuple):
    """A way to take a sample from an installation, given a workload's arguments."""

    take: Callable[[Installation, Command, Scratch], float]
    unit: str
    more_is_better: bool = False


class Workload(NamedTuple):
    name: str
    meter: Meter
    arguments: Command


class Samples(NamedTuple):
    """The samples of one workload: a list for this checkout, and one for the release if any."""

    workload: Workload
    ours: list[float]
    theirs: list[float]

    def best(self, values: list[float]) -> float:
        return max(values) if self.workload.meter.more_is_better else min(values)

    def ratio(self, summarise: Callable[[list[float]], float]) -> float:
        """Compare a summary of each list, so that above 1 this checkout is the worse."""
        ours = summarise(self.ours)
        theirs = summarise(self.theirs)
        return theirs / ours if self.workload.meter.more_is_better else ours / theirs

    def verdict(self) -> str:
        """Noise can move the medians or the best samples, but it seldom moves both."""
        ratios = self.ratio(statistics.median), self.ratio(self.best)
        if min(ratios) > TOLERANCE and len(self.ours) >= FEWEST_ROUNDS:
            return "worse"
        return "unclear" if max(ratios) > TOLERANCE else "ok"


def _command_seconds(installation: Installation, arguments: Command, scratch: Scratch) -> float:
    return scratch.run(installation.command(*arguments)).seconds


def _call_milliseconds(installation: Installation, arguments: Command, scratch: Scratch) -> float:
    return 1000 * float(scratch.run(installation.program("timed_call.py", *arguments)).stdout)


def _first_grid_seconds(installation: Installation, arguments: Command, scratch: Scratch) -> float:
    folder = scratch.new_folder()
    seconds = seconds_to_first_grid(installation.command(*arguments), folder)
    if not (folder / "sol1.txt").exists():
        raise XwordError(f"{installation.name} designed no grid")
    return seconds


def _total_score(installation: Installation, arguments: Command, scratch: Scratch) -> float:
    run = scratch.run(installation.command(*arguments, "--json"))
    return float(json.loads(run.stdout)["scores"][0])


def _words_placed(installation: Installation, arguments: Command, scratch: Scratch) -> float:
    run = scratch.run(installation.command(*arguments, "--json"), crisscross.CODES)
    return float(json.loads(run.stdout)["placed"][0])


COMMAND = Meter(_command_seconds, "s, whole command")
CALL = Meter(_call_milliseconds, "ms, API call")
FIRST_GRID = Meter(_first_grid_seconds, "s to a first grid")
SCORE = Meter(_total_score, "total score", more_is_better=True)
PLACED = Meter(_words_placed, "words placed", more_is_better=True)


def take_samples(
    workload: Workload, scratch: Scratch, runs: int | None, seconds: float = 0
) -> Samples:
    """Take `runs` rounds. If that is None, take as many as fit into `seconds`."""
    samplers = {
        installation.name: functools.partial(
            workload.meter.take, installation, workload.arguments, scratch
        )
        for installation in installations()
    }
    samples = Samples(workload, [], [])
    started = time.perf_counter()
    for done, by_name in enumerate(itertools.islice(in_turn(samplers), runs), 1):
        samples.ours.append(by_name["xword-cp"])
        if "release" in by_name:
            samples.theirs.append(by_name["release"])
        spent = time.perf_counter() - started
        another_fits = spent + spent / done <= seconds
        if runs is None and done >= FEWEST_ROUNDS and not another_fits:
            break
    return samples


def print_comparison(results: Sequence[Samples]) -> None:
    with_release = bool(results[0].theirs)
    headings = ["rounds", "xword-cp"]
    if with_release:
        headings += ["release", "ratio of medians", "of the best", "verdict"]
    rows = []
    for samples in results:
        workload = samples.workload
        row = [workload.name, workload.meter.unit, str(len(samples.ours))]
        row.append(_cell(samples, samples.ours))
        if with_release:
            row.append(_cell(samples, samples.theirs))
            row.append(f"{samples.ratio(statistics.median):.2f}")
            row.append(f"{samples.ratio(samples.best):.2f}")
            row.append(samples.verdict())
        rows.append(row)
    print_table(["workload", "unit"], headings, rows)
    print("The median, and in brackets the best sample.")
    if with_release:
        print(
            f"Above 1, xword-cp is slower or its result is poorer. It is worse if both ratios are "
            f"above {TOLERANCE}.\nIf one is, or in under {FEWEST_ROUNDS} rounds, that is unclear: "
            "run the workload for longer."
        )


def _cell(samples: Samples, values: list[float]) -> str:
    median = statistics.median(values)
    decimals = 2 if median < 20 else 0
    return f"{median:,.{decimals}f} ({samples.best(values):,.{decimals}f})"
