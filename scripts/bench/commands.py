"""Run the commands of an *installation*: a Python that has xword-cp.

One installation is this checkout. The variable RELEASE may name the Python of another.
"""

import contextlib
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from bench.measure import Measurement, measure
from xword_cp import XwordError

T = TypeVar("T")

Command = list[str | Path]

BUNDLED_LISTS = ("daily", "english", "british")
# For a command that should end by itself. This only keeps one that hangs from waiting for ever.
LONGEST_SECONDS = 3600


class Installation(NamedTuple):
    name: str
    python: Command

    def command(self, *arguments: str | Path) -> Command:
        """Return the command line of `xword-cp` with these arguments."""
        return [*self.python, "-m", "xword_cp", *arguments]

    def program(self, file_name: str, *arguments: str | Path) -> Command:
        """Return the command line that runs one of the programs in this folder."""
        return [*self.python, Path(__file__).with_name(file_name), *arguments]


# Without -P, Python would prefer an xword_cp in the working folder to the one that it has.
CHECKOUT = Installation("xword-cp", [sys.executable, "-P"])


def release() -> Installation | None:
    """Return the installation that RELEASE names, if that variable is set."""
    name = os.environ.get("RELEASE")
    if not name:
        return None
    found = shutil.which(name)
    if found is None:
        raise XwordError(f"RELEASE must name a Python, and there is no program {name}")
    python: Command = [os.path.abspath(found), "-P"]
    if "PYTHONPATH" in os.environ:
        # It may lead to this checkout, which would then be timed against itself.
        python = ["env", "-u", "PYTHONPATH", *python]
    return Installation("release", python)


def installations() -> list[Installation]:
    other = release()
    return [CHECKOUT, other] if other else [CHECKOUT]


def warm_up() -> None:
    """Have each installation compile and cache its kernel, so that no timed command does."""
    for installation in installations():
        command = installation.command("solve", "english", "-", "--out", "-")
        ended = subprocess.run(command, input="000\n000", capture_output=True, text=True)
        if ended.returncode != 0:
            raise XwordError(f"{installation.name} does not run: {ended.stderr.strip()}")


def from_anywhere(words: str) -> str:
    """Return a WORDS argument that still holds in the folder where a command runs."""
    if words in BUNDLED_LISTS and not os.path.isfile(words):
        return words
    return os.path.abspath(words)


class Scratch(NamedTuple):
    """A temporary folder, in which each command gets an empty one of its own.

    Nothing is deleted between commands, since a disk is slow for a while after that.
    """

    path: Path

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.path))

    def run(self, command: Command, codes: tuple[int, ...] = (0,)) -> Measurement:
        """Measure a command, which must end with one of the exit `codes`."""
        run = measure(command, LONGEST_SECONDS, self.new_folder())
        if run.code not in codes:
            line = " ".join(map(str, command))
            raise XwordError(f"{line} failed: {(run.stderr or run.stdout).strip()}")
        return run


@contextlib.contextmanager
def scratch_space() -> Iterator[Scratch]:
    with tempfile.TemporaryDirectory() as folder:
        yield Scratch(Path(folder))


def in_turn(samplers: Mapping[str, Callable[[], T]]) -> Iterator[dict[str, T]]:
    """Yield round after round, each with one sample from every function, by its name.

    Every second round goes backwards, so that a machine that drifts favours none of them.
    """
    names = list(samplers)
    for order in itertools.cycle([names, names[::-1]]):
        yield {name: samplers[name]() for name in order}
