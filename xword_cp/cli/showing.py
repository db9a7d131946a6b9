"""Showing fills: on stdout, and in a report."""

from collections.abc import Iterable

from xword_cp.api import Fill, Grid, Rules
from xword_cp.cli.summary import Seen, also_changed
from xword_cp.cli.terminal.screen import Screen
from xword_cp.formats.grids.crossword import FillFormat, fill_bytes
from xword_cp.store import files

# A refill's side effects are listed for this many fills.
MOST_TOLD = 10


def show_fills(
    fills: Iterable[Fill], seen: Seen, screen: Screen, kind: FillFormat | None, draws: bool = True
) -> None:
    """Stream each fill in a format; or else draw the first."""
    for number, fill in enumerate(fills):
        if kind:
            (screen.queue if number else screen.write)(
                b"\n" * bool(number) + fill_bytes(fill, kind, seen.words)
            )
        elif draws and not number and screen.chatty and screen.is_terminal:
            from xword_cp.cli.terminal.drawing import draw_fill

            screen.show(draw_fill(fill))
        elif draws and not number and screen.chatty:
            screen.write(f"{fill}\n")
        if number < MOST_TOLD and (changed := also_changed(fill)):
            screen.notice(f"fill {number + 1} also changes {changed}")
        if number < seen.room:
            seen.fills.append(fill)
    screen.flush()


def write_report(
    path: str,
    name: str,
    seen: Seen,
    rules: Rules,
    summary: str,
    total: int,
    grid: Grid | None = None,
) -> None:
    """`grid` is for a report without fills."""
    from xword_cp.formats.sheets.report import report_page

    grid = grid or seen.fills[0].unfilled
    page = report_page(name, grid, seen.words, rules, seen.fills, summary, total)
    files.write_files({path: page.encode("utf-8", "replace")})
