"""The programs that the benchmark runs: how each is given a task, and how its answer is read.

Each gets the same words and grid in its own format, prepared before the clock starts.
"""

import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from bench.measure import Measurement
from xword_cp import Fill, Grid, WordList, read_grid
from xword_cp.formats.words.wordlist import BUNDLED
from xword_cp.puzzle.cells import BLOCK, OPEN, Rows
from xword_cp.puzzle.rules import Rules, admits

HERE = Path(__file__).parent
XWORD_CP = [sys.executable, "-m", "xword_cp"]

Command = list[str | Path]


class Job(StrEnum):
    FILL = "fill"
    COUNT = "count"
    BEST = "best"


@dataclass(frozen=True)
class Task:
    """`folder` is empty, and is where the program runs."""

    job: Job
    words: WordList
    words_source: str
    grid: Grid
    grid_path: Path
    folder: Path
    rules: Rules
    seconds: float
    seed: int

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, "utf-8")
        return self.folder / name

    def usable_words(self) -> list[str]:
        return [word for word, score in self.words.items() if admits(self.rules, score)]

    def dict_file(self) -> Path:
        lines = (f"{word.upper()};{self.words[word]:.0f}\n" for word in self.usable_words())
        return self.write("words.dict", "".join(lines))

    def dotted_grid(self) -> str:
        text = "".join("".join(row) + "\n" for row in self.grid.cells)
        return text.upper().replace(BLOCK, "#").replace(OPEN, ".")


class Contender(ABC):
    name: str
    jobs: tuple[Job, ...] = (Job.FILL, Job.COUNT)
    codes: tuple[int, ...] = (0,)  # The exit codes that come with an answer.

    def installed(self) -> bool:
        return True

    @abstractmethod
    def command(self, task: Task) -> Command: ...

    @abstractmethod
    def fill(self, task: Task, run: Measurement) -> Rows | None:
        """The fill that it found, or None if it says that there is none."""

    def count(self, run: Measurement) -> int:
        return int(run.stdout)


class Pipeline(Contender):
    name, codes = "xword-cp", (0, 1)
    jobs: tuple[Job, ...] = tuple(Job)

    def command(self, task: Task) -> Command:
        verb = "count" if task.job == Job.COUNT else "solve"
        options = ["--jobs", "1"]  # The others have one thread too.
        if task.job == Job.BEST:
            options = ["--best", "--time-limit", str(task.seconds)]
        options += ["--seed", str(task.seed)] if task.seed else []
        if task.rules.min_score is not None:
            options += ["--min-score", str(task.rules.min_score)]
        return [*XWORD_CP, verb, task.words_source, task.grid_path, "--quiet", *options]

    def fill(self, task: Task, run: Measurement) -> Rows | None:
        return None if run.code else read_grid(task.folder / "Solutions" / "sol1.txt").cells


class Release(Pipeline):
    """An earlier xword-cp, in an environment whose Python is named by RELEASE."""

    name = "release"

    def installed(self) -> bool:
        return bool(os.environ.get("RELEASE"))

    def command(self, task: Task) -> Command:
        return [os.environ["RELEASE"], *super().command(task)[1:]]


class WholeModel(Pipeline):
    name, jobs = "whole-model", (Job.FILL, Job.COUNT)

    def command(self, task: Task) -> Command:
        return [*super().command(task), "--whole-model"]


class Naive(Contender):
    name = "naive"

    def command(self, task: Task) -> Command:
        slots = [(slot.places, slot.pattern) for slot in task.grid.slots]
        path = task.write("task.json", json.dumps({"words": task.usable_words(), "slots": slots}))
        return [sys.executable, HERE / "naive.py", task.job, path]

    def fill(self, task: Task, run: Measurement) -> Rows | None:
        entries = json.loads(run.stdout)
        return Fill(task.grid, tuple(entries)).rows if entries else None


class Qxw(Contender):
    name, jobs, codes = "qxw", (Job.FILL,), (0, 4)
    program = shutil.which("qxw", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/games")

    def installed(self) -> bool:
        return bool(self.program)

    def command(self, task: Task) -> Command:
        # A "deck" has a line per slot, naming its cells. Qxw would refuse an unlisted given entry.
        deck = "".join(
            " ".join(f"r{r}c{c}" for r, c in slot.places) + f" ={slot.pattern.upper()}\n"
            for slot in task.grid.slots
        )
        words = task.usable_words() + [slot.pattern for slot in task.grid.slots if slot.given]
        listed = task.write("words.txt", "\n".join(words) + "\n")
        return [str(self.program), "-b", "-d", listed, task.write("grid.qxd", deck)]

    def fill(self, task: Task, run: Measurement) -> Rows | None:
        entries = re.findall(r"^w\d+ (\w+)$", run.stdout.lower(), re.MULTILINE)
        return None if run.code else Fill(task.grid, tuple(entries)).rows


class Blacksquare(Contender):
    name, jobs = "blacksquare", (Job.FILL, Job.BEST)

    def installed(self) -> bool:
        return bool(importlib.util.find_spec("blacksquare"))

    def command(self, task: Task) -> Command:
        grid = task.write("grid.txt", task.dotted_grid())
        return [sys.executable, HERE / "run_blacksquare.py", task.dict_file(), grid]

    def fill(self, task: Task, run: Measurement) -> Rows | None:
        return _dotted_rows(task, run.stdout)


class Orca(Contender):
    name = "orca"

    def installed(self) -> bool:
        # GNOME's screen reader is called orca too, so the program is named, not searched for.
        return bool(os.environ.get("ORCA"))

    def command(self, task: Task) -> Command:
        grid = task.write("grid.txt", f"{task.grid.height} {task.grid.width}\n{task.dotted_grid()}")
        wanted = "1" if task.job == Job.FILL else "0"
        rules = ["--disallow-shared-substring", "0", "-j", "1"]
        return [os.environ["ORCA"], "fill", grid, task.dict_file(), "-n", wanted, *rules]

    def fill(self, task: Task, run: Measurement) -> Rows | None:
        return _dotted_rows(task, run.stdout)

    def count(self, run: Measurement) -> int:
        return run.stdout.count("Solution")


def _dotted_rows(task: Task, text: str) -> Rows | None:
    rows = re.findall(rf"^[\w#.]{{{task.grid.width}}}$", text.lower(), re.MULTILINE)
    return tuple(tuple(row.replace("#", BLOCK)) for row in rows) or None


def from_anywhere(words: str) -> str:
    """A WORDS argument that still holds in the folder where a program runs."""
    return words if words == BUNDLED else os.path.abspath(words)


def warm_up() -> None:
    """Have the kernel compiled and cached before anything is timed."""
    for python in filter(None, (sys.executable, os.environ.get("RELEASE"))):
        command = [python, "-I", "-m", "xword_cp", "solve", BUNDLED, "-", "--out", "-"]
        subprocess.run(command, input=b"000\n000", capture_output=True, check=True)


CONTENDERS = (Pipeline(), Release(), WholeModel(), Naive(), Qxw(), Blacksquare(), Orca())
