"""The programs that race each other: how each is given a task, and how its answer is read.

A *contender* is one program, and a *task* is one job on one grid. Each contender gets the same
words and grid in its own format, prepared before the clock starts.
"""

import importlib.util
import json
import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from bench.commands import CHECKOUT, Command, Installation, release
from bench.measure import Measurement, measure
from bench.naive import OPEN, Slot
from xword_cp import Grid, WordList

# A block, as a solution file has it.
BLOCK = "*"

Rows = Sequence[Sequence[str]]


class Job(StrEnum):
    FILL = "fill"
    COUNT = "count"
    BEST = "best"


class Search(NamedTuple):
    """The search within a whole command: its time, and its nodes by what they are."""

    seconds: float
    nodes: dict[str, int]


@dataclass(frozen=True)
class Task:
    """One job on one grid. The program runs in `folder`, which starts empty."""

    job: Job
    words: WordList
    words_source: str
    grid: Grid
    grid_path: Path
    folder: Path
    min_score: float | None
    time_limit: float
    seed: int

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text, "utf-8")
        return path

    def usable_words(self) -> list[str]:
        if self.min_score is None:  # A score of 0 or less means "never".
            return [word for word, score in self.words.items() if score > 0]
        return [word for word, score in self.words.items() if score >= self.min_score]

    def rows(self) -> list[list[str]]:
        """Return the grid's cells, each as BLOCK, OPEN or its given letters."""
        return [[_plain_cell(cell) for cell in row] for row in self.grid.rows]

    def slots(self) -> list[Slot]:
        """Return each slot's places and pattern. A rebus cell is the place of several letters."""
        rows = self.rows()
        slots: list[Slot] = []
        for slot in self.grid.slots:
            places = [(row, column) for row, column in slot.cells for _ in rows[row][column]]
            pattern = "".join(rows[row][column] for row, column in slot.cells)
            slots.append((places, pattern))
        return slots

    def filled_with(self, entries: Sequence[str]) -> Rows:
        """Return the grid's cells, with an entry written into each slot."""
        rows = self.rows()
        for (places, pattern), entry in zip(self.slots(), entries, strict=True):
            for (row, column), symbol, letter in zip(places, pattern, entry, strict=True):
                if symbol == OPEN:
                    rows[row][column] = letter
        return rows

    def dict_file(self) -> Path:
        """Write the words with their scores, as `WORD;50`."""
        lines = (f"{word.upper()};{self.words[word]:.0f}\n" for word in self.usable_words())
        return self.write("words.dict", "".join(lines))

    def dotted_grid(self) -> str:
        """Return the grid with `#` for a block and `.` for an open cell."""
        text = "".join("".join(row) + "\n" for row in self.rows())
        return text.upper().replace(BLOCK, "#").replace(OPEN, ".")


def _plain_cell(cell: str) -> str:
    """Other programs know no cells outside the grid (`_`), and no wild ones."""
    if cell in (BLOCK, "_"):
        return BLOCK
    return cell if cell.isalpha() else OPEN


class Contender(ABC):
    name: str
    jobs: tuple[Job, ...] = (Job.FILL, Job.COUNT)
    codes: tuple[int, ...] = (0,)  # The exit codes that come with an answer.

    def installed(self) -> bool:
        return True

    @abstractmethod
    def command(self, task: Task) -> Command:
        """Write the program's input files, and return its command line."""

    @abstractmethod
    def fill(self, task: Task, run: Measurement) -> Rows | None:
        """Return the fill that the program found, or None if it says that there is none."""

    def count(self, run: Measurement) -> int:
        return int(run.stdout)

    def search(self, task: Task, run: Measurement) -> Search | None:
        """Return the figures of the search alone, or None if the program cannot tell them."""
        return None


class Pipeline(Contender):
    """xword-cp as it runs by default: the kernel makes cubes, and CP-SAT solves them."""

    name = "xword-cp"
    jobs: tuple[Job, ...] = tuple(Job)
    codes = (0, 1)
    whole_model = False

    def installation(self) -> Installation:
        return CHECKOUT

    def command(self, task: Task) -> Command:
        if task.job == Job.BEST:
            options = ["--best", "--time-limit", str(task.time_limit)]
        else:
            options = ["--jobs", "1"]  # The other programs have one thread too.
        if task.seed and task.job != Job.COUNT:
            options += ["--seed", str(task.seed)]
        if task.min_score is not None:
            options += ["--min-score", str(task.min_score)]
        if self.whole_model:
            options.append("--whole-model")
        verb = "count" if task.job == Job.COUNT else "solve"
        puzzle = task.words_source, task.grid_path
        return self.installation().command(verb, *puzzle, "--quiet", *options)

    def fill(self, task: Task, run: Measurement) -> Rows | None:
        if run.code != 0:
            return None
        text = (task.folder / "Solutions" / "sol1.txt").read_text("utf-8")
        return [line.split() for line in text.splitlines()]

    def search(self, task: Task, run: Measurement) -> Search | None:
        """A command's own clock takes in imports and reading, so this runs the search anew."""
        settings = {
            "job": task.job,
            "words": task.words_source,
            "grid": str(task.grid_path),
            "min_score": task.min_score,
            "seed": task.seed,
            "whole_model": self.whole_model,
        }
        path = task.write("task.json", json.dumps(settings))
        command = self.installation().program("timed_search.py", path)
        # That program searches twice, and the third share of time is its margin.
        again = measure(command, 3 * task.time_limit, task.folder)
        return _printed_search(again) if again.code == 0 else None


class Release(Pipeline):
    """An earlier xword-cp, in an environment whose Python is named by RELEASE."""

    name = "release"

    def installed(self) -> bool:
        return release() is not None

    def installation(self) -> Installation:
        installation = release()
        assert installation, "only an installed contender is run"
        return installation


class WholeModel(Pipeline):
    """CP-SAT alone, on the model of the whole grid."""

    name = "whole-model"
    jobs = (Job.FILL, Job.COUNT)
    whole_model = True


class Naive(Contender):
    name = "naive"

    def command(self, task: Task) -> Command:
        puzzle = {"words": task.usable_words(), "slots": task.slots()}
        return CHECKOUT.program("naive.py", task.job, task.write("task.json", json.dumps(puzzle)))

    def fill(self, task: Task, run: Measurement) -> Rows | None:
        entries = json.loads(run.stdout)["answer"]
        return task.filled_with(entries) if entries else None

    def count(self, run: Measurement) -> int:
        return int(json.loads(run.stdout)["answer"])

    def search(self, task: Task, run: Measurement) -> Search | None:
        return _printed_search(run)


class Qxw(Contender):
    name = "qxw"
    jobs = (Job.FILL,)
    codes = (0, 4)
    # Debian puts it among the games, which not every PATH has.
    program = shutil.which("qxw") or shutil.which("qxw", path="/usr/games")

    def installed(self) -> bool:
        return self.program is not None

    def command(self, task: Task) -> Command:
        # Qxw's input is a "deck": a line for each slot, with the names of its cells.
        deck = []
        words = task.usable_words()
        for places, pattern in task.slots():
            cells = " ".join(f"r{row}c{column}" for row, column in places)
            deck.append(f"{cells} ={pattern.upper()}\n")
            if OPEN not in pattern:  # Qxw would refuse a given entry that the list lacks.
                words.append(pattern)
        words_path = task.write("words.txt", "\n".join(words) + "\n")
        return [str(self.program), "-b", "-d", words_path, task.write("grid.qxd", "".join(deck))]

    def fill(self, task: Task, run: Measurement) -> Rows | None:
        if run.code != 0:
            return None
        return task.filled_with(re.findall(r"^w\d+ (\w+)$", run.stdout.lower(), re.MULTILINE))


class Blacksquare(Contender):
    name = "blacksquare"
    jobs = (Job.FILL, Job.BEST)

    def installed(self) -> bool:
        return importlib.util.find_spec("blacksquare") is not None

    def command(self, task: Task) -> Command:
        grid = task.write("grid.txt", task.dotted_grid())
        return CHECKOUT.program("run_blacksquare.py", task.dict_file(), grid)

    def fill(self, task: Task, run: Measurement) -> Rows | None:
        return _dotted_rows(task, run.stdout)


class Orca(Contender):
    name = "orca"

    def installed(self) -> bool:
        # GNOME's screen reader is called orca too, so the program is named, not searched for.
        return bool(os.environ.get("ORCA"))

    def command(self, task: Task) -> Command:
        grid = task.write("grid.txt", f"{task.grid.height} {task.grid.width}\n{task.dotted_grid()}")
        most_fills = "1" if task.job == Job.FILL else "0"  # To Orca, 0 is all of them.
        options = ["-n", most_fills, "--disallow-shared-substring", "0", "-j", "1"]
        return [os.environ["ORCA"], "fill", grid, task.dict_file(), *options]

    def fill(self, task: Task, run: Measurement) -> Rows | None:
        return _dotted_rows(task, run.stdout)

    def count(self, run: Measurement) -> int:
        return run.stdout.count("Solution")


def _printed_search(run: Measurement) -> Search:
    printed = json.loads(run.stdout)
    return Search(printed["seconds"], printed["nodes"])


def _dotted_rows(task: Task, text: str) -> Rows | None:
    """Pick a fill's rows out of a program's output, by their width."""
    rows = re.findall(rf"^[\w#.]{{{task.grid.width}}}$", text.lower(), re.MULTILINE)
    return [list(row.replace("#", BLOCK)) for row in rows] or None


CONTENDERS = (Pipeline(), Release(), WholeModel(), Naive(), Qxw(), Blacksquare(), Orca())
