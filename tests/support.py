"""Short ways to say what a test is about."""

import functools
import io
import itertools
import math
import os
import random
import signal
import subprocess
import sys
import textwrap
import time
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest

import xword_cp
from xword_cp.control import Deadline
from xword_cp.engine.tuning import Tuning

TESTS = Path(__file__).parent
ROOT = TESTS.parent
PUZZLES = ROOT / "puzzles"
RING = "000/0*0/000"
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or fork")
in_both_browsers = pytest.mark.parametrize(
    "browser", ["chromium", pytest.param("firefox", marks=pytest.mark.slow)], indirect=True
)

# Whether pytest was given --full. conftest.py sets this before any test file is read.
is_full_run = False


def sample(quick, full):
    """The size of a random sample, or a threshold that goes with it, in this kind of run."""
    return full if is_full_run else quick


def grid(rows):
    """A grid from its rows, with `/` between them."""
    return xword_cp.parse_grid(rows.replace("/", "\n"))


def word_list(content, **options):
    data = content if isinstance(content, bytes) else content.encode()
    return xword_cp.read_words(io.BytesIO(data), **options)


def write(name, lines):
    """Write a file whose lines are given with `/` between them, and return its name."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(lines.replace("/", "\n") + "\n", "utf-8")
    return name


def solutions(folder="Solutions"):
    return {path.name: path.read_text("utf-8") for path in Path(folder).glob("sol*.txt")}


def random_puzzle(seed, symbols="0" * 12 + "***"):
    """A small grid and list over so few letters that fills, dead ends and repeats all occur."""
    chance = random.Random(seed)
    letters = "abcd"[: chance.randint(2, 4)]
    height, width = chance.randint(1, 4), chance.randint(2, 4)
    rows = [chance.choices([*symbols, chance.choice(letters)], k=width) for _ in range(height)]
    rows[0][:2] = "0", "0"
    words = {}
    for length in range(1, 5):
        every = ["".join(word) for word in itertools.product(letters, repeat=length)]
        for word in chance.sample(every, min(len(every), chance.randint(2, 5 * length))):
            words[word] = chance.choice([0, 10, 50, 50, 50, 50, 50, 60, 60, 90])
    return words, "/".join(map("".join, rows))


def again(job, whole_model=False, **changes):
    """A new job like another."""
    fresh = replace(job, deadline=Deadline(), **changes)
    return replace(fresh, tuning=Tuning(whole_model=True)) if whole_model else fresh


def spawn(*arguments, prelude=None, **options):
    """Start the real program, with its output piped.

    A `prelude` is Python code to run first in that process. It can import the tests' modules.
    """
    start = ["-m", "xword_cp"]
    if prelude:
        lines = f"import sys; sys.path.append({str(TESTS)!r})", textwrap.dedent(prelude)
        start = ["-c", "\n".join([*lines, "from xword_cp.cli.main import main; main()"])]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **options}
    return subprocess.Popen([sys.executable, *start, *map(str, arguments)], **options)


def run_python(program):
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    return ended.returncode, ended.stdout.decode(), ended.stderr.decode()


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


def on_terminal(*arguments, until=None, prelude=None):
    """Everything that the real program sends to a terminal. It gets Ctrl-C at the text `until`."""
    ours, theirs = pytest.importorskip("pty").openpty()
    with spawn(
        *arguments,
        prelude=prelude,
        stdout=theirs,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm-256color", "COLORTERM": "", "NO_COLOR": ""},
    ) as process:
        os.close(theirs)
        shown = b""
        try:
            while more := os.read(ours, 4096):
                shown += more
                if until and until.encode() in shown:
                    until = process.send_signal(signal.SIGINT)
        except OSError:  # Linux's way to say that the other end has closed.
            pass
    os.close(ours)
    return shown.decode()


def tiny(seed):
    """Always split, into tiny cubes, with a restart at nearly every dead end and short steps."""
    return Tuning(
        cube_rows=[0, 4, 12, 30][seed % 4],
        cube_fills=[1, 6, 50][seed % 3],
        direct_rows=-1,
        search_seconds=math.inf,
        list_words=[1, 3, 300][seed // 5 % 3],
        restart_dead_ends=1,
        step_work=[1, 200, 5000][seed // 7 % 3],
        unit_steps=[1, 3][seed // 11 % 2],
    )


def tuned(tuning):
    """A context in which calls of the API have another `Tuning` than the usual."""
    return mock.patch("xword_cp.engine.tuning.Tuning", functools.partial(replace, tuning))


def pdf_text(path):
    """That of each page, with single spaces."""
    from pypdf import PdfReader

    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]
