"""The tests' clock stands in for the wall wherever time steers a task."""

import re

import pytest

import xword_cp
from support import RING, ROOT, grid

# The modules whose `time` the clock replaces.
ON_THE_CLOCK = {"control.py", "cli/compiling.py", "cli/running.py", "tasks/runner.py"}
# These steer no search. They wait for threads, signals, files or machines, or put a date in a name.
ON_THE_WALL = {
    "cli/commands/editor.py",
    "cli/signals.py",
    "engine/parallel/cluster.py",
    "store/aside.py",
    "store/files.py",
    "tasks/background.py",
}


def test_no_other_module_reads_the_time():
    package = ROOT / "xword_cp"
    readers = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if re.search(r"^\s*(import time$|from time )", path.read_text("utf-8"), re.MULTILINE)
    }
    assert readers - ON_THE_WALL == ON_THE_CLOCK


WORK = {
    "CP-SAT": lambda: list(xword_cp.solve(["cat", "cow", "ten", "win"], grid(RING))),
    "the kernel": lambda: xword_cp.advise(["cat", "cow", "ten", "win"], grid(RING)),
    "annealing": lambda: xword_cp.crisscross(["owl", "wren"], jobs=1),
    "hiding words": lambda: xword_cp.make_search(["owl", "wren"]),
}


@pytest.mark.parametrize("kind", WORK)
def test_each_kind_of_work_moves_the_clock(clock_of_steps, kind):
    WORK[kind]()
    assert clock_of_steps.steps > 0
