"""What the user sees: results on stdout; notices and progress on stderr.

Rich is imported only for a terminal or a table, and is never given a user's text as markup.
"""

import contextlib
import errno
import json
import re
import sys
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from xword_cp import XwordError
from xword_cp.cli import signals
from xword_cp.cli.wording import worded

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.live import Live

# Work that ends sooner shows no progress line.
PROGRESS_DELAY_SECONDS = 0.7
# A stream is written in batches of this many fills, and at each report of progress.
MOST_QUEUED = 100

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Spell out the control characters that a file name may hold, which a terminal would obey."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


@contextlib.contextmanager
def _marked() -> Iterator[None]:
    """Let the handler of Ctrl-C know that a write is under way, in case it never returns."""
    signals.writing.append(mark := object())
    try:
        yield
    finally:
        signals.writing.remove(mark)


class Screen:
    """`quiet` leaves only errors and bare results. `as_json` leaves stdout to one object."""

    def __init__(self, quiet: bool = False, as_json: bool = False) -> None:
        self.quiet, self.as_json = quiet, as_json
        self.is_terminal = bool(sys.stdout) and sys.stdout.isatty()
        self.subject = ""  # What each notice starts with, such as the grid that a batch is at.
        self._lock = threading.RLock()
        self._live: Live | None = None
        self._queued: list[bytes] = []

    @property
    def chatty(self) -> bool:
        """Whether stdout is for a person to read."""
        return not (self.quiet or self.as_json)

    def write(self, text: str | bytes) -> None:
        """Put text on stdout, as it is."""
        with self._writing():
            if isinstance(text, bytes):
                sys.stdout.buffer.write(text)
            else:
                sys.stdout.write(text)

    def queue(self, data: bytes) -> None:
        """Put data on stdout by the next `flush`. A write for each fill would slow a stream."""
        self._queued.append(data)
        if len(self._queued) >= MOST_QUEUED:
            self.flush()

    def flush(self) -> None:
        if self._queued:
            data, self._queued = b"".join(self._queued), []
            self.write(data)

    def say(self, line: str) -> None:
        """Put a line on stdout, if a person reads that."""
        if self.chatty:
            self.write(printable(line) + "\n")

    def conclude(self, line: str, stdout_is_taken: bool) -> None:
        """Give a closing line: on stdout, unless a script is to read the result there."""
        if stdout_is_taken:
            self.aside(line)
        else:
            self.say(line)

    def show(self, renderable: "RenderableType") -> None:
        from rich.console import Console

        console = Console(width=None if self.is_terminal else 10_000, highlight=False)
        with console.capture() as captured:
            console.print(renderable)
        self.write(re.sub(r" +$", "", captured.get(), flags=re.MULTILINE))

    def json(self, fields: dict[str, Any]) -> None:
        if self.as_json:
            self.write(json.dumps(fields, ensure_ascii=False) + "\n")

    def aside(self, line: str, always: bool = False) -> None:
        """Put a line on stderr; with `always`, even under --quiet."""
        if (always or not self.quiet) and sys.stderr:
            with self.paused(), _marked(), contextlib.suppress(OSError):
                sys.stderr.write(printable(line) + "\n")
                sys.stderr.flush()

    def notice(self, *lines: str) -> None:
        for line in lines:
            self.aside(f"note: {self.subject}{worded(line)}")

    @contextlib.contextmanager
    def progress(self, describe: Callable[[], str] | None) -> Iterator[None]:
        """Keep `describe()` on the last line of a terminal, once the work has proved long."""
        if self.quiet or not (describe and sys.stderr and sys.stderr.isatty()):
            yield
            return
        timer = threading.Timer(PROGRESS_DELAY_SECONDS, self._start_progress, [describe])
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            with self._lock:
                if self._live:
                    self._live.stop()
                self._live = None

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """Take the progress line away while something else is printed."""
        with self._lock:
            if self._live:
                self._live.stop()
            try:
                yield
            finally:
                if self._live:
                    self._live.start(refresh=True)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        if not sys.stdout:
            raise XwordError("cannot write to standard output: it is closed")
        try:
            with self.paused() if self.is_terminal else contextlib.nullcontext(), _marked():
                yield
                sys.stdout.flush()
        except OSError as error:
            # Windows reports a closed pipe as an invalid argument.
            invalid = sys.platform == "win32" and error.errno == errno.EINVAL
            if invalid or isinstance(error, BrokenPipeError):
                raise BrokenPipeError from None
            raise XwordError(f"cannot write to standard output: {error.strerror}") from None

    def _start_progress(self, describe: Callable[[], str]) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        spinner = Spinner("dots", style="cyan")

        def line() -> Spinner:
            spinner.update(text=Text(printable(describe())))
            return spinner

        with self._lock:
            self._live = Live(
                console=Console(stderr=True),
                get_renderable=line,
                refresh_per_second=8,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start(refresh=True)
