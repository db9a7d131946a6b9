"""Type into a half-filled grid in the editor, in headless Chromium, and time its live help."""

import functools
import random
import statistics
import subprocess
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated, NamedTuple

import psutil
import typer
from playwright.sync_api import Browser, CDPSession, Page

import xword_cp
from bench.browser import CHROMIUM, launched
from bench.commands import Installation, in_turn, installations, scratch_space, warm_up

Rows = Sequence[Sequence[str]]

BLOCK = "*"
OPEN = "0"
# The typist writes up to this many letters, and then undoes them.
RUN_LETTERS = 5
# This share of the letters is that of a known fill. The rest are slips, which may leave no fill.
RIGHT_SHARE = 0.8
# A slip is a common letter, so that the grid is not always dead at once.
SLIPS = "aeinorst"
# The keys are shared out over this many rounds. In each, every installation starts an editor.
ROUNDS = 4
UNDO = "Control+z"
_ANSWERS = "candidates and shades"
_TYPED_ANSWERS = "those of typed letters alone"

# At each key this makes two promises of milliseconds. `drawn` ends at the frame that shows the
# letter, and `answered` at the frame after the candidates and shades, which come in one answer.
STOPWATCH = """() => {
  const list = document.getElementById("candidates");
  addEventListener("keydown", ({ timeStamp }) => {
    const afterFrame = (resolve) =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    window.answered = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (list.ariaBusy === "true") return;
        observer.disconnect();
        afterFrame(resolve);
      });
      observer.observe(list, { attributeFilter: ["aria-busy"] });
    });
    window.drawn = new Promise(afterFrame);
  }, true);
}"""


class Round(NamedTuple):
    """The milliseconds of each key, and the memory after the last."""

    letters: list[float]
    answers: list[float]
    typed_answers: list[float]  # Without those of undo, which the page may remember.
    memory: str


def benchmark(
    words: str,
    grid: Path,
    edits: Annotated[int, typer.Option(min=2 * ROUNDS, help="Keys to press.")] = 2000,
    options: Annotated[str, typer.Option(help='For the editor: "--min-score 50 --no-dupes".')] = "",
) -> None:
    """Fill the top half of a grid, and time the editor's answer to each key in the other half."""
    if CHROMIUM is None:
        raise xword_cp.XwordError("the editor benchmark needs chromium on the path")
    warm_up()
    rules = xword_cp.Rules(min_score=50, no_dupes=True)
    fill = next(
        xword_cp.solve(xword_cp.read_words(words), xword_cp.read_grid(grid), rules=rules), None
    )
    if fill is None:
        raise xword_cp.XwordError(f"{grid} has no fill of words that score 50, without dupes")

    arguments = ["--no-browser", "--quiet", *options.split()]
    with launched() as browser:
        samplers = {
            each.name: functools.partial(
                _round, each, words, arguments, browser, fill.rows, edits // ROUNDS
            )
            for each in installations()
        }
        rounds = list(islice(in_turn(samplers), ROUNDS))
    medians = {}
    for name in samplers:
        print(f"{name}: {rounds[-1][name].memory}")
        letters = [time for each in rounds for time in each[name].letters]
        answers = [time for each in rounds for time in each[name].answers]
        typed = [time for each in rounds for time in each[name].typed_answers]
        series = {"the letter": letters, _ANSWERS: answers, _TYPED_ANSWERS: typed}
        for shown, times in series.items():
            median, tail = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"  {shown}: median {median:.0f} ms, 95th percentile {tail:.0f} ms")
            medians[name, shown] = median
    for shown in (_ANSWERS, _TYPED_ANSWERS) if "release" in samplers else ():
        ratio = medians["xword-cp", shown] / medians["release", shown]
        print(f"{shown}: {ratio:.2f} of the release's time")


def _round(
    installation: Installation,
    words: str,
    arguments: list[str],
    browser: Browser,
    rows: Rows,
    edits: int,
) -> Round:
    with (
        scratch_space() as scratch,
        browser.new_context(viewport={"width": 1366, "height": 700}) as context,
    ):
        path = scratch.path / "half.txt"
        path.write_text(_top_half(rows), "utf-8")
        command = installation.command("editor", words, path, *arguments)
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                page = context.new_page()
                page.goto(server.stdout.readline())  # The editor prints its address.
                page.wait_for_selector("#candidates .proven")
                return _time_keys(page, psutil.Process(server.pid), rows, edits)
            finally:
                server.terminate()


def _top_half(rows: Rows) -> str:
    """Return the text of a grid that has the upper half of a fill's letters."""
    middle = len(rows) // 2
    lines = ["".join(row) for row in rows[:middle]]
    for row in rows[middle:]:
        lines.append("".join(BLOCK if cell == BLOCK else OPEN for cell in row))
    return "\n".join(lines)


def _time_keys(page: Page, server: psutil.Process, rows: Rows, edits: int) -> Round:
    page.evaluate(STOPWATCH)
    letter_times = []
    answer_times = []
    typed_times = []
    for key in islice(_keys(page, rows), edits):
        page.keyboard.press(key)
        drawn, answered = page.evaluate("Promise.all([window.drawn, window.answered])")
        letter_times.append(drawn)
        answer_times.append(answered)
        if key != UNDO:
            typed_times.append(answered)
    memory = _memory(server, page.context.new_cdp_session(page))
    return Round(letter_times, answer_times, typed_times, memory)


def _keys(page: Page, rows: Rows) -> Iterator[str]:
    """Without end: click a cell of the lower half, and yield a run of letters and their undoing."""
    chance = random.Random(0)
    cells = [
        (row, column)
        for row in range(len(rows) // 2, len(rows))
        for column, cell in enumerate(rows[row])
        if cell != BLOCK
    ]
    while True:
        row, column = chance.choice(cells)
        page.click(f"#board [data-at='{row},{column}']")
        if not page.inner_text("#slot-title").endswith("Across"):
            page.keyboard.press("Space")
        run = "".join(rows[row][column : column + RUN_LETTERS]).partition(BLOCK)[0]
        for letter in run:
            yield letter if chance.random() < RIGHT_SHARE else chance.choice(SLIPS)
        for _ in run:
            yield UNDO


def _memory(server: psutil.Process, devtools: CDPSession) -> str:
    devtools.send("HeapProfiler.collectGarbage")
    page_megabytes = devtools.send("Runtime.getHeapUsage")["usedSize"] / 2**20
    server_megabytes = server.memory_info().rss / 2**20
    of_server = f"{server_megabytes:.0f} MB, {server.num_threads()} threads"
    return f"{of_server}; the page {page_megabytes:.1f} MB"
