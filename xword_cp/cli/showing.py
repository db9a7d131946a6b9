"""Showing fills: on stdout, and in a report."""

import io
import os
from collections.abc import Iterable

import xword_cp
from xword_cp import Fill, XwordError
from xword_cp.cli.terminal.screen import Screen

# The first fills are kept for the report, which has no room for more.
MOST_KEPT = 100


def show_fills(
    fills: Iterable[Fill], screen: Screen, streamed_as: str | None, draws: bool = True
) -> list[Fill]:
    """Stream all the fills in a format, or else draw the first. Return the first hundred."""
    kept: list[Fill] = []
    for fill in fills:
        if streamed_as and kept:  # Only text comes in a stream of several.
            screen.queue(f"\n{fill}\n".encode())
        elif streamed_as:
            content = io.BytesIO()
            xword_cp.write_fill(fill, content, format=streamed_as)
            screen.write(content.getvalue())
        elif draws and not kept and screen.chatty:
            _draw(fill, screen)
        if len(kept) < MOST_KEPT:
            kept.append(fill)
    screen.flush()
    return kept


def check_report(path: str, inputs: Iterable[str]) -> None:
    """Refuse at once what `xword_cp.report` would refuse only after the search."""
    import tempfile

    if os.path.isdir(path):
        raise XwordError(f"{path} is a folder; name a file")
    if os.path.exists(path) and any(
        os.path.samefile(path, other) for other in inputs if os.path.exists(other)
    ):
        raise XwordError(f"{path} is an input, and would be overwritten; choose another")
    folder = os.path.dirname(os.path.realpath(path))
    try:
        os.makedirs(folder, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise XwordError(f"cannot write {path}: {error.strerror}") from None


def _draw(fill: Fill, screen: Screen) -> None:
    if screen.is_terminal:
        from xword_cp.cli.terminal.drawing import draw_fill

        screen.show(draw_fill(fill))
    else:
        screen.write(f"{fill}\n")
