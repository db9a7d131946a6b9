import contextlib
import gc
import itertools
import json
import os
from types import SimpleNamespace
from typing import NamedTuple

import pytest

import support
import xword_cp
from bench.commands import warm_up
from support import RING, write
from xword_cp import control
from xword_cp.cli import running
from xword_cp.cli.main import run

pytest.register_assert_rewrite("invariants", "known_puzzle")


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def pytest_addoption(parser):
    parser.addoption(
        "--full", action="store_true", help="draw the full samples, and run the tests marked slow"
    )


def pytest_configure(config):
    """Compile the kernel before any test, and before xdist's workers start."""
    support.is_full_run = config.getoption("--full")
    gc.set_threshold(100_000)  # As the commands do.
    if not hasattr(config, "workerinput") and "NUMBA_DISABLE_JIT" not in os.environ:
        warm_up()


def pytest_collection_modifyitems(config, items):
    if not support.is_full_run:
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


@pytest.fixture
def clock_of_steps(monkeypatch):
    """Time limits go by work, not by the wall: a step of the kernel or a run of CP-SAT is 10 ms."""
    from xword_cp.engine.model import Enumeration
    from xword_cp.engine.search import Search

    def ticking(method):
        def ticked(*arguments, **options):
            ticks.append(1)
            return method(*arguments, **options)

        return ticked

    ticks = []
    clock = SimpleNamespace(monotonic=lambda: len(ticks) / 100)
    monkeypatch.setattr(control, "time", clock)
    monkeypatch.setattr(running, "time", clock)
    monkeypatch.setattr(Search, "step", ticking(Search.step))
    monkeypatch.setattr(Enumeration, "run", ticking(Enumeration.run))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    """Run a command in this process."""

    def cli(*arguments, program="xword-cp"):
        code = run([str(argument) for argument in arguments], program)
        return Ran(code, *capsys.readouterr())

    return cli


@pytest.fixture
def invariants(monkeypatch):
    """Check the kernel's state after one call in five."""
    from invariants import check
    from xword_cp.engine.search import Search

    def checked(search, steps=1):
        outcome = call(search, steps)
        if next(calls) % 5 == 0:
            check(search.state)
        return outcome

    call, calls = Search._call, itertools.count()
    monkeypatch.setattr(Search, "_call", checked)


@pytest.fixture
def random_puzzles():
    """Random puzzles under every rule and edit. If a test fails, its last one is printed."""
    from ruled_puzzles import each_puzzle

    with contextlib.closing(each_puzzle()) as each:
        yield each


@pytest.fixture
def ring():
    """The arguments of a puzzle with two fills."""
    return write("words.txt", "cat/cow/ten/win"), write("grid.txt", RING)


@pytest.fixture(scope="session")
def english():
    return xword_cp.read_words("english")


@pytest.fixture
def common_words(english):
    """A list file of the bundled list's commonest short words."""
    words = (word for word, score in english.items() if score >= 50 and len(word) <= 5)
    return write("common.txt", "/".join(words))
