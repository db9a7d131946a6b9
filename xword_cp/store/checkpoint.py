"""The checkpoint file: where a search stands, so that the same command can go on from there.

The file is a header line, with the version and a digest of the rest, and then one JSON object. Its
*owner* is the job that wrote it, and no other job may go on from it. The format is in
docs/long-runs.md.

The first release had two faults with a rework: a count could take in the fills that changed
nothing, and the change of a refilled entry was not enough. A file that it wrote for a job with
either fault is *outdated*. Such a file opens, and the task decides what can be made of it.
"""

import contextlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import msgspec

from xword_cp.engine import paths
from xword_cp.errors import InputError, OutputError
from xword_cp.messages import Message, Option
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.rules import Rules, digest_of
from xword_cp.puzzle.words import WordList
from xword_cp.store import files
from xword_cp.store.locks import lock_file
from xword_cp.store.record import digest

VERSION = 1

_HEADER = re.compile(rb"xword-cp checkpoint (?P<version>\d{1,9}) ?(?P<digest>\S*)\s*")
# Each part of an owner, and what a refusal says when that part differs.
_MISMATCHES = {
    "job": Message("another command or ", Option("format")),
    "words": "another word list",
    "grid": "another grid",
    "rules": "other rules",
    "seed": Message("another ", Option("seed")),
}


@dataclass(frozen=True)
class Saved:
    """What a checkpoint holds: the work that is left, and for `solve`, the state of its files."""

    frontier: paths.Frontier
    latest: tuple[str, ...] = ()  # The entries of the last fills, whose files may not be on disk.
    earlier: str = ""  # One digest of all the files before those, which are on the disk.
    written: int = 0  # How many files had appeared.


_Count = Annotated[int, msgspec.Meta(ge=0)]
# The fields of a `paths.Decision`, whose subject is a row and a column, or a slot and a word.
_StoredDecision = tuple[tuple[_Count | str, _Count | str], str, tuple[str, ...]]


class _StoredPath(msgspec.Struct):
    weight: Annotated[int, msgspec.Meta(ge=1)]
    decisions: tuple[_StoredDecision, ...]


class _Stored(msgspec.Struct):
    """The JSON object of version 1, with its keys in their order.

    The engine's own classes are not stored, so that they can change while the format does not.
    """

    of: Mapping[str, str]
    paths: list[_StoredPath]
    fills: _Count
    covered: float
    diving: bool
    latest: tuple[str, ...]
    earlier: str
    written: _Count

    def __post_init__(self) -> None:
        if not self.of.keys() >= _MISMATCHES.keys():
            raise ValueError("it does not say what run it is of")
        if max(len(self.latest), self.written) > self.fills:
            raise ValueError("it has more fills than it counts")


def identity(job: str, words: WordList, grid: Grid, rules: Rules, seed: int) -> dict[str, str]:
    """The owner of a checkpoint. Inputs count by meaning, so they may be moved or reformatted."""
    grid_part = _grid_part(grid)
    if job == "count" and grid.cleared.former:
        grid_part.append("exact rework")  # This tells the file from an outdated one.
    word_part = sorted(f"{word} {float(score)}" for word, score in words.scores.items())
    return {
        "job": job,
        "words": _json_digest(word_part),
        "grid": _json_digest(grid_part),
        "rules": _json_digest(digest_of(rules, words)),
        "seed": str(seed),
    }


def outdated_identity(owner: Mapping[str, str], grid: Grid) -> dict[str, str]:
    """The owner that the first release gave to the same job."""
    return {**owner, "grid": _json_digest(_grid_part(outdated_grid(grid)))}


def outdated_grid(grid: Grid) -> Grid:
    """A grid as the first release had it, where a refilled entry was no part of a rework."""
    cleared = grid.cleared
    former = {name: entry for name, entry in cleared.former.items() if name not in cleared.avoid}
    if former == cleared.former:
        return grid  # A copy would have to work its slots out again.
    return replace(grid, cleared=replace(cleared, former=former))


def _grid_part(grid: Grid) -> list[Any]:
    slots = [
        [slot.places, slot.pattern, slot.subsets, slot.keep, slot.avoid] for slot in grid.slots
    ]
    # A rework counts only where there is one, so that earlier checkpoints keep their digests.
    return [grid.rows, slots, *sorted(grid.cleared.former.items())]


def _json_digest(part: list[Any]) -> str:
    return digest(json.dumps(part).encode())


class Checkpoint:
    """One checkpoint file. `saved` is what it holds, or None while there is no file yet."""

    def __init__(
        self, name: str, owner: Mapping[str, str], outdated_owner: Mapping[str, str] | None = None
    ) -> None:
        self.name = name
        self._owner = owner
        self._outdated_owner = outdated_owner or owner
        self.is_outdated = False
        self.saved = self._read() if os.path.exists(name) else None

    def start_anew(self) -> None:
        """Disregard what the file holds. The next save replaces it."""
        self.is_outdated = False
        self.saved = None

    def save(self, saved: Saved) -> None:
        owner = self._outdated_owner if self.is_outdated else self._owner
        # Version 1 spells floats and other alphabets as `json` does, which msgspec does not.
        stored = _as_stored(saved, owner)
        body = json.dumps(stored, default=msgspec.structs.asdict, separators=(",", ":")).encode()
        header = f"xword-cp checkpoint {VERSION} {digest(body)}\n".encode()
        files.write_durably(self.name, header + body + b"\n")
        self.saved = saved

    def _read(self) -> Saved:
        body = self._read_body()
        try:
            stored = msgspec.json.decode(body, type=_Stored)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self._refusal(f"this checkpoint is damaged ({error})") from None
        for part, mismatch in _MISMATCHES.items():
            if stored.of[part] == self._owner[part]:
                continue
            if stored.of[part] != self._outdated_owner[part]:
                raise self._refusal(Message("this checkpoint is of a run with ", mismatch))
            self.is_outdated = True
        return _as_saved(stored)

    def _read_body(self) -> bytes:
        """The JSON, once the header has vouched for it."""
        try:
            with open(self.name, "rb") as file:
                header = _HEADER.fullmatch(file.readline(100))
                if not header:
                    raise self._refusal("this is not a checkpoint of xword-cp", line=1)
                body = file.read().strip()
        except OSError as error:
            raise InputError(self.name, f"cannot be read: {error.strerror}") from None
        version = int(header["version"])
        if version > VERSION:
            raise self._refusal("this checkpoint is from a later release of xword-cp", line=1)
        if version < 1 or header["digest"] != digest(body).encode():
            raise self._refusal("this checkpoint is damaged")
        return body

    def _refusal(self, fact: str, line: int | None = None) -> InputError:
        advice = "to start anew, name a file that does not exist"
        return InputError(self.name, Message(fact, advice=[advice]), line)


@contextlib.contextmanager
def opened(
    name: str, owner: Mapping[str, str], outdated_owner: Mapping[str, str], inputs: list[str]
) -> Iterator[Checkpoint]:
    """Open a checkpoint, and keep other runs from using it meanwhile."""
    option = Option("checkpoint")
    if name == files.STDOUT or (os.path.exists(name) and not os.path.isfile(name)):
        raise OutputError(Message(option, f" takes a plain file, which {name} is not"))
    files.check_outputs([name], inputs)
    # The checkpoint itself is replaced at each save, and a lock would stay with the old file.
    real = Path(os.path.realpath(name))
    with lock_file(real.with_name(f".{real.name}.lock"), name, option):
        yield Checkpoint(name, owner, outdated_owner)


def _as_stored(saved: Saved, owner: Mapping[str, str]) -> _Stored:
    frontier = saved.frontier
    return _Stored(
        of=owner,
        paths=[_StoredPath(path.weight, path.decisions) for path in frontier.paths],
        fills=frontier.fills,
        covered=frontier.covered,
        diving=frontier.diving,
        latest=saved.latest,
        earlier=saved.earlier,
        written=saved.written,
    )


def _as_saved(stored: _Stored) -> Saved:
    pending = tuple(
        paths.Path(tuple(map(paths.Decision._make, path.decisions)), path.weight)
        for path in stored.paths
    )
    frontier = paths.Frontier(pending, stored.fills, stored.covered, stored.diving)
    return Saved(frontier, stored.latest, stored.earlier, stored.written)
