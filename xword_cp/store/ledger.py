"""Solution files kept in step with a checkpoint, so that no fill is lost, repeated or renumbered.

A fill goes into the checkpoint before its file is written, and stays there until the file is known
to be on the disk. So after any crash, a file that may be absent or torn can be written again.

The fills that are still in the checkpoint are the *latest*. All before them are the *earlier*
ones, of which it keeps only their number and one digest of their files.
"""

import contextlib
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from xword_cp.control import Deadline, Stopped, notice
from xword_cp.engine.paths import Frontier
from xword_cp.errors import OutputError
from xword_cp.messages import Message, Option, counted
from xword_cp.puzzle.fill import Fill
from xword_cp.store.checkpoint import Checkpoint, Saved
from xword_cp.store.folder import OutputFolder
from xword_cp.store.record import digest

# This many fills stay in the checkpoint in any case, so that deleted files of theirs come back.
KEPT_FILLS = 1000
# A message names this many files, and counts the rest.
_MOST_NAMED = 3


class Ledger:
    """The account of one run's solution files, of which those from 1 to `written` exist.

    `folder` must be locked, and not yet cleared. `fill_of` makes a fill from its entries, and
    `content` a file from a fill.
    """

    def __init__(
        self,
        checkpoint: Checkpoint,
        folder: OutputFolder,
        fill_of: Callable[[tuple[str, ...]], Fill],
        suffix: str,
        content: Callable[[Fill], bytes],
    ) -> None:
        self._checkpoint = checkpoint
        self._folder = folder
        self._fill_of = fill_of
        self._suffix = suffix
        self._content = content
        saved = checkpoint.saved or Saved(Frontier(()))
        self._latest = deque(saved.latest)
        self._latest_digests: deque[str] = deque()  # One for each of the latest that has a file.
        self._earlier_count = saved.frontier.fills - len(saved.latest)
        self._earlier_digest = saved.earlier
        self.written = saved.written

    def take_over(self, deadline: Deadline) -> None:
        """Keep the checkpoint's own files, clear all others, and restore what is missing."""
        to_keep = self._check_earlier(deadline)
        numbered = enumerate(self._latest, self._earlier_count + 1)
        fills = {number: self._fill(entries) for number, entries in numbered}
        digests = {number: digest(self._content(fill)) for number, fill in fills.items()}
        for number, its_digest in digests.items():
            if self._folder.digest(self._name(number)) == its_digest:
                to_keep[self._name(number)] = its_digest
                self.written = max(self.written, number)
        self._folder.clear(but=to_keep)

        written = [number for number in fills if number <= self.written]
        missing = [number for number in written if self._name(number) not in to_keep]
        for number in missing:
            self._folder.save(number, self._content(fills[number]), self._suffix)
        if missing:
            notice(f"restored {self._names(missing)}, missing or changed since the last run")
        self._latest_digests.extend(digests[number] for number in written)

    def save(self, frontier: Frontier, fills: Iterable[Fill]) -> None:
        """Save the checkpoint, with the fills that were found since the last time."""
        self._latest.extend(" ".join(fill.slot_words) for fill in fills)
        surplus = min(len(self._latest) - KEPT_FILLS, len(self._latest_digests))
        if surplus > 0:
            self._retire(surplus)
        saved = Saved(frontier, tuple(self._latest), self._earlier_digest, self.written)
        self._checkpoint.save(saved)

    @contextlib.contextmanager
    def noting_written(self) -> Iterator[None]:
        """At the end, save how many files there are, so that a later run notices any that is gone.

        Nothing is saved after an error, which may have come in the middle of a save.
        """
        process = os.getpid()
        try:
            yield
        except (GeneratorExit, Stopped):
            if os.getpid() == process:  # A forked child closes its copy of the generator too.
                self._note_written()
            raise
        self._note_written()

    def write(self, limit: int | None) -> Iterator[Fill]:
        """Write the saved fills that have no file yet, up to number `limit`."""
        unwritten = list(self._latest)[len(self._latest_digests) :]
        for entries in unwritten:
            if limit and self.written >= limit:
                return
            fill = self._fill(entries)
            content = self._content(fill)
            self._folder.save(self.written + 1, content, self._suffix)
            self._latest_digests.append(digest(content))
            self.written += 1
            yield fill

    def _note_written(self) -> None:
        saved = self._checkpoint.saved
        if saved and saved.written != self.written:
            self.save(saved.frontier, ())

    def _retire(self, count: int) -> None:
        """Make the oldest of the latest fills earlier ones, once their files are on the disk."""
        first = self._earlier_count + 1
        self._folder.sync(map(self._name, range(first, first + count)))
        for _ in range(count):
            self._latest.popleft()
            self._earlier_digest = _chained(self._earlier_digest, self._latest_digests.popleft())
        self._earlier_count += count

    def _check_earlier(self, deadline: Deadline) -> dict[str, str]:
        """Check the earlier files. Return the digest that each was written with, by its name."""
        recorded = self._folder.recorded() if self._earlier_count else {}
        digests = {}
        chain = ""
        missing = []
        changed = []
        for number in range(1, self._earlier_count + 1):
            deadline.check()
            name = self._name(number)
            found = self._folder.digest(name)
            if found is None:
                missing.append(number)
                continue
            digests[name] = recorded.get(name, found)
            chain = _chained(chain, digests[name])
            if found != digests[name]:
                changed.append(number)
        folder = self._folder.path
        checkpoint = self._checkpoint.name
        if missing:
            lack = f"{folder} lacks {self._names(missing)}"
            fact = f"{lack}, which {checkpoint} is too far on to restore"
            advice = (
                "put that back, name its folder with ",
                Option("out"),
                ", or use a new ",
                Option("checkpoint"),
            )
            raise OutputError(Message(fact, advice=advice))
        if chain != self._earlier_digest:
            raise OutputError(f"{folder} holds other fills than those that {checkpoint} wrote")
        if changed:
            notice(f"kept {self._names(changed)}, changed since the last run")
        return digests

    def _fill(self, entries: str) -> Fill:
        return self._fill_of(tuple(entries.split()))

    def _name(self, number: int) -> str:
        return f"sol{number}.{self._suffix}"

    def _names(self, numbers: list[int]) -> str:
        names = ", ".join(map(self._name, numbers[:_MOST_NAMED]))
        if len(numbers) > _MOST_NAMED:
            names += f" and {counted(len(numbers) - _MOST_NAMED, 'more file')}"
        return names


def _chained(chain: str, next_digest: str) -> str:
    """The digest of a series of files, from that of all but the last and that of the last."""
    return digest((chain + next_digest).encode())
