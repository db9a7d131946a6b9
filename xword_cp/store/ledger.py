"""Solution files kept in step with a checkpoint, so that no fill is lost, repeated or renumbered.

A fill goes into the checkpoint before its file is written, and stays there until the file is known
to be on the disk. So after any crash, a file that may be absent or torn can be written again.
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


class Ledger:
    """`folder` is locked, and not yet cleared. Files 1 to `written` are in it."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        folder: OutputFolder,
        fill_of: Callable[[tuple[str, ...]], Fill],
        suffix: str,
        content: Callable[[Fill], bytes],
    ) -> None:
        self._checkpoint, self._folder, self._fill_of = checkpoint, folder, fill_of
        self._suffix, self._content = suffix, content
        saved = checkpoint.saved or Saved(Frontier(()))
        self._latest, self._earlier = deque(saved.latest), saved.earlier
        self._digests: deque[str] = deque()  # Of those latest fills that are written.
        self._safe = saved.frontier.fills - len(saved.latest)  # The files before the latest.
        self.written = saved.written

    def take_over(self, deadline: Deadline) -> None:
        """Keep the checkpoint's own files, clear all others, and restore what is missing."""
        own = self._check_earlier(deadline)
        fills = {n: self._fill(entries) for n, entries in enumerate(self._latest, self._safe + 1)}
        digests = {n: digest(self._content(fill)) for n, fill in fills.items()}
        intact = {n for n in fills if self._folder.digest(self._name(n)) == digests[n]}
        self._folder.clear(but=own | {self._name(n): digests[n] for n in intact})
        self.written = max([self.written, *intact])
        missing = [n for n in fills if n <= self.written and n not in intact]
        for number in missing:
            self._folder.save(number, self._content(fills[number]), self._suffix)
        if missing:
            notice(f"restored {self._list(missing)}, missing or changed since the last run")
        self._digests.extend(digests[n] for n in fills if n <= self.written)

    def save(self, frontier: Frontier, fills: Iterable[Fill]) -> None:
        """Save the checkpoint, with the fills that were found since the last time."""
        self._latest.extend(" ".join(fill.slot_words) for fill in fills)
        if (surplus := min(len(self._latest) - KEPT_FILLS, len(self._digests))) > 0:
            self._folder.sync(self._name(self._safe + n) for n in range(1, surplus + 1))
            for _ in range(surplus):
                self._latest.popleft()
                self._earlier = _chained(self._earlier, self._digests.popleft())
            self._safe += surplus
        self._checkpoint.save(Saved(frontier, tuple(self._latest), self._earlier, self.written))

    @contextlib.contextmanager
    def noting_written(self) -> Iterator[None]:
        """At the end, save how many files there are, so that a later run misses even the last."""
        process, sound = os.getpid(), False
        try:
            yield
            sound = True
        except (GeneratorExit, Stopped):  # Any other may have come in the middle of a save.
            sound = os.getpid() == process
            raise
        finally:
            if sound and (saved := self._checkpoint.saved) and saved.written != self.written:
                self.save(saved.frontier, ())

    def write(self, limit: int | None) -> Iterator[Fill]:
        """Write the saved fills that have no file yet, up to number `limit`."""
        for entries in list(self._latest)[len(self._digests) :]:
            if limit and self.written >= limit:
                return
            content = self._content(fill := self._fill(entries))
            self._folder.save(self.written + 1, content, self._suffix)
            self._digests.append(digest(content))
            self.written += 1
            yield fill

    def _check_earlier(self, deadline: Deadline) -> dict[str, str]:
        """The digest that each file before the latest was written with."""
        recorded = self._folder.recorded() if self._safe else {}
        own, chain, missing, changed = {}, "", [], []
        for number in range(1, self._safe + 1):
            deadline.check()
            found = self._folder.digest(name := self._name(number))
            if found is None:
                missing.append(number)
                continue
            own[name] = recorded.get(name, found)
            chain = _chained(chain, own[name])
            if found != own[name]:
                changed.append(number)
        folder, checkpoint = self._folder.path, self._checkpoint.name
        if missing:
            fact = (
                f"{folder} lacks {self._list(missing)}, which {checkpoint} is too far on to restore"
            )
            advice = (
                "put that back, name its folder with ",
                Option("out"),
                ", or use a new ",
                Option("checkpoint"),
            )
            raise OutputError(Message(fact, advice=advice))
        if chain != self._earlier:
            raise OutputError(f"{folder} holds other fills than those that {checkpoint} wrote")
        if changed:
            notice(f"kept {self._list(changed)}, changed since the last run")
        return own

    def _fill(self, entries: str) -> Fill:
        return self._fill_of(tuple(entries.split()))

    def _name(self, number: int) -> str:
        return f"sol{number}.{self._suffix}"

    def _list(self, numbers: list[int]) -> str:
        more = f" and {counted(len(numbers) - 3, 'more file')}" if len(numbers) > 3 else ""
        return ", ".join(map(self._name, numbers[:3])) + more


def _chained(chain: str, next_digest: str) -> str:
    return digest((chain + next_digest).encode())
