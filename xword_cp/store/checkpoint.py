"""The checkpoint file: where a search stands, so that the same command can go on from there.

It is a header line with the version and a digest of the rest, then one JSON object. The format is
in docs/long-runs.md.
"""

import contextlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xword_cp.engine import paths
from xword_cp.errors import InputError, OutputError
from xword_cp.messages import Message, Option
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.rules import Rules, digest_of
from xword_cp.puzzle.words import WordList
from xword_cp.store import files
from xword_cp.store.files import STDOUT
from xword_cp.store.locks import lock_file
from xword_cp.store.record import digest

VERSION = 1
_HEADER = re.compile(rb"xword-cp checkpoint (\d{1,9}) ?(\S*)\s*")
_MISMATCHES = {
    "job": Message("another command or ", Option("format")),
    "words": "another word list",
    "grid": "another grid",
    "rules": "other rules",
    "seed": Message("another ", Option("seed")),
}


@dataclass(frozen=True)
class Saved:
    """`frontier`, and for `solve`, what stands behind the solution files.

    `latest` has the entries of the last fills, whose files may be unwritten or not yet on the disk.
    The files before those are, and `earlier` is a digest of them all. `written` files had appeared.
    """

    frontier: paths.Frontier
    latest: tuple[str, ...] = ()
    earlier: str = ""
    written: int = 0


def identity(job: str, words: WordList, grid: Grid, rules: Rules, seed: int) -> dict[str, str]:
    """What a checkpoint belongs to. It goes by meaning, so an input may be moved or reformatted."""
    slots = [[s.places, s.pattern, s.subsets, s.keep, s.avoid] for s in grid.slots]
    parts: dict[str, list[Any]] = {
        "words": sorted(f"{word} {float(score)}" for word, score in words.scores.items()),
        "grid": [grid.rows, slots],
        "rules": digest_of(rules),
    }
    # A rework counts only where there is one, so that earlier checkpoints keep their digests.
    parts["grid"] += sorted(grid.cleared.former.items())
    digests = {name: digest(json.dumps(part).encode()) for name, part in parts.items()}
    return {"job": job, **digests, "seed": str(seed)}


class Checkpoint:
    """`saved` is what the file holds, or None while there is none."""

    def __init__(self, name: str, owner: Mapping[str, str]) -> None:
        self.name, self._owner = name, owner
        self.saved = self._read() if os.path.exists(name) else None

    def save(self, saved: Saved) -> None:
        body = json.dumps({"of": self._owner, **_fields(saved)}, separators=(",", ":")).encode()
        header = f"xword-cp checkpoint {VERSION} {digest(body)}\n".encode()
        files.write_durably(self.name, header + body + b"\n")
        self.saved = saved

    def _read(self) -> Saved:
        try:
            with open(self.name, "rb") as file:
                header = _HEADER.fullmatch(file.readline(100))
                body = file.read().strip() if header else b""
        except OSError as error:
            raise InputError(self.name, f"cannot be read: {error.strerror}") from None
        if not header:
            raise self._refusal("this is not a checkpoint of xword-cp", line=1)
        if int(header[1]) > VERSION:
            raise self._refusal("this checkpoint is from a later release of xword-cp", line=1)
        if int(header[1]) < 1 or header[2] != digest(body).encode():
            raise self._refusal("this checkpoint is damaged")
        fields = json.loads(body)
        for part, other in _MISMATCHES.items():
            if fields["of"][part] != self._owner[part]:
                raise self._refusal(Message("this checkpoint is of a run with ", other))
        return _saved(fields)

    def _refusal(self, cause: str, line: int | None = None) -> InputError:
        advice = "to start anew, name a file that does not exist"
        return InputError(self.name, Message(cause, advice=[advice]), line)


@contextlib.contextmanager
def opened(name: str, owner: Mapping[str, str], inputs: list[str]) -> Iterator[Checkpoint]:
    """A checkpoint that no other run can use meanwhile."""
    if name == STDOUT or (os.path.exists(name) and not os.path.isfile(name)):
        raise OutputError(
            Message(Option("checkpoint"), f" takes a plain file, which {name} is not")
        )
    files.check_outputs([name], inputs)
    # The checkpoint itself is replaced at each save, and a lock would stay with the old file.
    real = Path(os.path.realpath(name))
    with lock_file(real.with_name(f".{real.name}.lock"), name, Option("checkpoint")):
        yield Checkpoint(name, owner)


def _fields(saved: Saved) -> dict[str, Any]:
    frontier = saved.frontier
    return {
        "paths": [{"weight": p.weight, "decisions": p.decisions} for p in frontier.paths],
        "fills": frontier.fills,
        "covered": frontier.covered,
        "diving": frontier.diving,
        "latest": saved.latest,
        "earlier": saved.earlier,
        "written": saved.written,
    }


def _saved(fields: dict[str, Any]) -> Saved:
    def path(weight: int, decisions: list[Any]) -> paths.Path:
        made = (paths.Decision((a, b), now, tuple(later)) for (a, b), now, later in decisions)
        return paths.Path(tuple(made), weight)

    left = tuple(path(**each) for each in fields["paths"])
    frontier = paths.Frontier(left, fields["fills"], fields["covered"], fields["diving"])
    return Saved(frontier, tuple(fields["latest"]), fields["earlier"], fields["written"])
