"""Taking a job's fills to where they go: an output folder, or standard output."""

import contextlib
import os
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Watch
from xword_cp.errors import XwordError
from xword_cp.formats.grids.crossword import FillFormat, fill_bytes
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.words import WordList
from xword_cp.store.files import STDOUT

if TYPE_CHECKING:
    from xword_cp.tasks.job import Job

MANY_FILES = 100_000

Fills = Generator[Fill, None, None]


class Destination:
    """`out` is a folder, or `-`. `sources` are the input files, which must come to no harm."""

    def __init__(
        self, out: str | Path, kind: FillFormat, words: WordList, sources: list[str], screen: Screen
    ) -> None:
        self._out, self._kind, self._words = out, kind, words
        self._sources, self._screen = sources, screen

    def write(
        self, fills: Fills, watch: Watch, unlimited: bool, seen: Callable[[Fill], None]
    ) -> None:
        """Each fill as it comes."""
        with self._opened(watch) as save, contextlib.closing(fills):
            for number, fill in enumerate(fills, 1):
                save(number, fill)
                seen(fill)
                if unlimited and self._out != STDOUT:
                    _mention_many(number, watch)

    def go_on(self, job: "Job", name: str, limit: int | None, seen: Callable[[Fill], None]) -> None:
        """Into a folder, from where the checkpoint `name` stands. Only fill 1 is `seen`."""
        from xword_cp.cli import resuming
        from xword_cp.store.folder import OutputFolder, is_reserved
        from xword_cp.store.ledger import Ledger

        if is_reserved(Path(name).name) or os.path.realpath(name) == os.path.realpath(self._out):
            raise XwordError(
                f"{name} is named like the output folder or a file of it; choose another"
            )
        watch = job.watch
        with (
            resuming.opened(name, job, f"solve {self._kind}", self._sources) as checkpoint,
            OutputFolder(Path(self._out), self._sources, watch, clear=False) as folder,
        ):
            ledger = Ledger(checkpoint, folder, job.grid, self._kind, self._content)
            watch.pause()  # Or with many files, a short time limit would never get any further.
            ledger.take_over(watch)
            watch.resume()
            watch.fills = ledger.written
            with contextlib.closing(resuming.stages(job, checkpoint, limit)) as stages:
                for progress, fills in stages:
                    ledger.save(progress, fills)
                    for fill in ledger.write(limit):
                        watch.fills = ledger.written
                        if watch.fills == 1:
                            seen(fill)
                        if not limit:
                            _mention_many(watch.fills, watch)
            ledger.note_written()
        job.note_limit(limit)

    def keep_up(
        self,
        rankings: Generator[list[Fill], None, None],
        watch: Watch,
        seen: Callable[[Fill], None],
    ) -> list[Fill]:
        """Each ranking in place of the one before, and return the last. A stream gets only that."""
        saved: list[Fill] = []
        with self._opened(watch) as save, contextlib.closing(rankings):
            for ranking in rankings:
                for number, fill in enumerate(ranking if self._out != STDOUT else (), 1):
                    if [fill] != saved[number - 1 : number]:
                        save(number, fill)
                saved = ranking
                seen(ranking[0])
            for number, fill in enumerate(saved if self._out == STDOUT else (), 1):
                save(number, fill)
        return saved

    def _content(self, fill: Fill) -> bytes:
        return fill_bytes(fill, self._kind, self._words.clues)

    @contextlib.contextmanager
    def _opened(self, watch: Watch) -> Iterator[Callable[[int, Fill], None]]:
        if self._out == STDOUT:
            yield lambda number, fill: self._screen.write(
                b"\n" * (number > 1) + self._content(fill)
            )
            return
        from xword_cp.store.folder import OutputFolder

        with OutputFolder(Path(self._out), self._sources, watch) as folder:
            yield lambda number, fill: folder.save(number, self._content(fill), self._kind)


def _mention_many(files: int, watch: Watch) -> None:
    if files == MANY_FILES:
        watch.notify(
            f"{MANY_FILES:,} files so far; `xword-cp count` counts fills without "
            "writing them, and `--out -` streams them"
        )
