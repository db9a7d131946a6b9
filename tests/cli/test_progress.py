import pytest

from support import on_terminal, write
from xword_cp import Progress
from xword_cp.cli.terminal.progress import ProgressLine


@pytest.mark.parametrize(
    ("limit", "covered", "fills", "expected"),
    [
        (None, 0.3, 40, "30.0% searched, 40 fills, 5 min, about 18 min left"),
        (50, 0.3, 40, "30.0% searched, 40 fills, 5 min, about 75 s left"),
        (1, 0.3, 0, "30.0% searched, 5 min, at most about 18 min left"),
        (None, 1.02, 0, "99.9% searched, 5 min"),
    ],
)
def test_the_forecast_goes_by_the_pace_of_this_run(limit, covered, fills, expected):
    line = ProgressLine(limit)
    assert line(Progress(seconds=1.0, covered=0.1, nodes=5)) == "10.0% searched, 1 s"
    assert line(Progress(seconds=301.0, covered=covered, fills=fills, nodes=5)) == expected


def test_a_long_count_shows_its_share_on_a_terminal_and_gives_the_cursor_back():
    rows = write("grid.txt", "/".join(["0" * 7] * 6))
    prelude = """
        from xword_cp.cli.terminal import screen

        screen.PROGRESS_DELAY_SECONDS = 0
    """
    shown = on_terminal("count", "english", rows, until="% searched, ", prelude=prelude)
    assert "% searched, " in shown
    assert "\x1b[2K" in shown
    assert shown.rindex("\x1b[?25h") > shown.rindex("\x1b[?25l")
