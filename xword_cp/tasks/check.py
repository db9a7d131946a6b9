"""Checking a folder of solution files, whoever wrote them. Nothing is changed."""

import functools
from collections.abc import Iterator
from pathlib import Path

from xword_cp.control import Stopped
from xword_cp.errors import InputError
from xword_cp.formats.fill_files import HANDED_OUT
from xword_cp.formats.grids.crossword import MAX_MEGABYTES, load_grid
from xword_cp.formats.grids.text_grid import parse_solution
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import list_folder, read_text
from xword_cp.messages import Message, counted, in_full, quoted
from xword_cp.puzzle.cells import Rows, shown
from xword_cp.puzzle.faults import faults
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.results import Fault, Verdict
from xword_cp.store.record import SOLUTION
from xword_cp.tasks.count.task import quick_count
from xword_cp.tasks.fill import list_fills
from xword_cp.tasks.job import Job

# To show that fills are missing, a search finds no more than this many beyond those in the folder.
_ENOUGH_MISSING = 1000
# Where more are expected, they are counted instead, if that takes no longer than this.
_COUNT_SECONDS = 30


def check(job: Job, folder: Path, expect: float | None, reading: Reading) -> Verdict:
    """`expect` is the K that was asked for, or infinity for all."""
    files = _solution_files(folder)
    wrong = list(_numbering_faults(files))
    first_with: dict[str, str] = {}  # By fill, the first file that has it.
    first_user: dict[str, str] = {}  # By entry, likewise.
    with job.running():
        for _, name in files:
            job.poll()
            try:
                rows = _read_rows(folder / name, job.grid, reading)
            except InputError as error:
                causes = [
                    Message(f"line {error.line}: ", error.cause) if error.line else error.cause
                ]
            else:
                causes = list(faults(job.words, job.grid, rows, job.rules))
                if not causes and (first := first_with.setdefault(_key(rows), name)) != name:
                    causes = [f"the same fill as {first}"]
                if not causes and job.rules.no_reuse:
                    causes = list(_reuses(job, rows, name, first_user))
            wrong += [Fault(file=name, cause=cause) for cause in causes]
        if expect is not None and (cause := _miscount(job, len(first_with), expect)):
            wrong.append(Fault(file=None, cause=cause))
    status = job.result.status
    return Verdict(status=status, files=len(files), fills=len(first_with), faults=tuple(wrong))


def _solution_files(folder: Path) -> list[tuple[int, str]]:
    solutions = filter(None, map(SOLUTION.fullmatch, list_folder(folder)))
    return sorted((int(found[1]), found[0]) for found in solutions if found[2] not in HANDED_OUT)


def _numbering_faults(files: list[tuple[int, str]]) -> Iterator[Fault]:
    last = 0
    for number, name in files:
        if number == 0:
            yield Fault(file=name, cause="the numbering starts at 1")
        elif number == last:
            yield Fault(file=name, cause=f"another file has the number {number} too")
        elif number > last + 1:
            yield Fault(file=name, cause=f"the numbering jumps: there is no sol{last + 1}")
        last = number


def _read_rows(path: Path, grid: Grid, reading: Reading) -> Rows:
    if not path.is_file():
        raise InputError(str(path), "this is not a file")
    if path.suffix == ".txt":
        return parse_solution(
            read_text(path, MAX_MEGABYTES, reading.encoding), grid, reading.fold_accents
        )
    return tuple(tuple(map(shown, row)) for row in load_grid(path, reading).rows)


def _reuses(job: Job, rows: Rows, name: str, first_user: dict[str, str]) -> Iterator[str]:
    for slot in (slot for slot in job.grid.slots if not (slot.given or slot.wild)):
        entry = "".join(rows[r][c] for r, c in slot.cells)
        if entry not in job.rules.include and (first := first_user.setdefault(entry, name)) != name:
            yield f"{slot.title}, {quoted(entry)}, is in {first} too"


def _key(rows: Rows) -> str:
    return "".join(map("".join, rows))


def _miscount(job: Job, found: int, expect: float) -> str | None:
    """What is wrong with the number of fills: it should be K, or all if there are fewer."""
    have = counted(found, "valid fill")
    if found >= expect:
        return None if found == expect else f"{have}, but only {expect:,.0f} should be there"
    if job.rules.no_reuse and found:  # How many there can be depends on which came first.
        return None
    counts = expect > _ENOUGH_MISSING
    total = job.wait_for(lambda: quick_count(job, _COUNT_SECONDS)) if counts else None
    if total is not None:
        wanted = int(min(total, expect))
        return f"{have}, but there should be {in_full(wanted)}" if wanted > found else None
    limit = int(min(expect, found + _ENOUGH_MISSING))
    there_are, exact = 0, False
    try:
        for batch in job.stream(functools.partial(list_fills, job, limit)):
            there_are = min(limit, there_are + len(batch))
        exact = there_are < limit or there_are == expect
    except Stopped:
        if there_are <= found:
            raise
    if there_are > found:
        return f"{have}, but there should be {'' if exact else 'at least '}{there_are:,}"
    return None
