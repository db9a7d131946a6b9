import contextlib
import functools
import gc
import itertools
import json
import os
from typing import NamedTuple

import pytest

import support
import xword_cp
from bench.commands import warm_up
from step_clock import CLOCK
from support import RING, write
from xword_cp.cli.main import run

pytest.register_assert_rewrite("invariants", "known_puzzle")

READ_WORDS = xword_cp.read_words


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


def pytest_collection_finish():
    """Spare each later collection of garbage a walk through all that the tests have imported."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def no_wall_clock():
    CLOCK.install()


@pytest.fixture(autouse=True)
def clock_of_steps():
    """The clock that every time limit goes by. Each test starts it at 0."""
    CLOCK.steps = 0
    return CLOCK


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("XWORD_CP_MY_WORDS", raising=False)


@functools.cache
def bundled_list():
    return READ_WORDS("english")


def read_words_once(source, **options):
    """Reading and shelving the bundled list would take most of a command's time, in each test."""
    changes = [value for name, value in options.items() if name != "adds_my_words"]
    if source == "english" and not any(changes):
        return bundled_list()
    return READ_WORDS(source, **options)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command in this process."""
    monkeypatch.setattr(xword_cp, "read_words", read_words_once)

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
    return bundled_list()


@pytest.fixture
def common_words(english):
    """A list file of the bundled list's commonest short words."""
    words = (word for word, score in english.items() if score >= 50 and len(word) <= 5)
    return write("common.txt", "/".join(words))


@pytest.fixture(scope="module")
def browser(request):
    """Chromium, unless a test is marked `in_both_browsers`."""
    from bench.browser import CHROMIUM, FIREFOX, launched

    is_firefox = getattr(request, "param", None) == "firefox"
    if not (FIREFOX if is_firefox else CHROMIUM):
        pytest.skip(f"needs {'Firefox' if is_firefox else 'Chromium'}")
    with launched(is_firefox) as browser:
        yield browser
