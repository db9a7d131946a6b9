"""Type into a half-filled grid in the editor, in headless Chromium, and time its live help."""

import random
import statistics
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import psutil
import typer
from playwright.sync_api import CDPSession, Page

import xword_cp
from bench.browser import CHROMIUM, launched
from bench.commands import CHECKOUT, scratch_space, warm_up

Rows = Sequence[Sequence[str]]

BLOCK = "*"
OPEN = "0"
# The typist writes up to this many letters, and then undoes them.
RUN_LETTERS = 5
# This share of the letters is that of a known fill. The rest are slips, which may leave no fill.
RIGHT_SHARE = 0.8
# A slip is a common letter, so that the grid is not always dead at once.
SLIPS = "aeinorst"
# Memory is printed this many times in a run, which is enough to see whether it grows.
MEMORY_REPORTS = 5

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


def benchmark(
    words: str,
    grid: Path,
    edits: Annotated[int, typer.Option(min=MEMORY_REPORTS, help="Keys to press.")] = 2000,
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

    with scratch_space() as scratch, launched() as browser:
        path = scratch.path / "half.txt"
        path.write_text(_top_half(fill.rows), "utf-8")
        arguments = ["--no-browser", "--quiet", *options.split()]
        command = CHECKOUT.command("editor", words, path, *arguments)
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                page = browser.new_page(viewport={"width": 1366, "height": 700})
                page.goto(server.stdout.readline())  # The editor prints its address.
                page.wait_for_selector("#candidates .proven")
                _time_keys(page, psutil.Process(server.pid), fill.rows, edits)
            finally:
                server.terminate()


def _top_half(rows: Rows) -> str:
    """Return the text of a grid that has the upper half of a fill's letters."""
    middle = len(rows) // 2
    lines = ["".join(row) for row in rows[:middle]]
    for row in rows[middle:]:
        lines.append("".join(BLOCK if cell == BLOCK else OPEN for cell in row))
    return "\n".join(lines)


def _time_keys(page: Page, server: psutil.Process, rows: Rows, edits: int) -> None:
    page.evaluate(STOPWATCH)
    devtools = page.context.new_cdp_session(page)
    letter_times = []
    answer_times = []
    for pressed, key in zip(range(1, edits + 1), _keys(page, rows), strict=False):
        page.keyboard.press(key)
        drawn, answered = page.evaluate("Promise.all([window.drawn, window.answered])")
        letter_times.append(drawn)
        answer_times.append(answered)
        if pressed % (edits // MEMORY_REPORTS) == 0:
            print(f"{pressed:,} edits: {_memory(server, devtools)}")
    for name, times in (("the letter", letter_times), ("candidates and shades", answer_times)):
        median = statistics.median(times)
        tail = statistics.quantiles(times, n=20)[-1]
        print(f"{name}: median {median:.0f} ms, 95th percentile {tail:.0f} ms")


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
            yield "Control+z"


def _memory(server: psutil.Process, devtools: CDPSession) -> str:
    devtools.send("HeapProfiler.collectGarbage")
    page_megabytes = devtools.send("Runtime.getHeapUsage")["usedSize"] / 2**20
    server_megabytes = server.memory_info().rss / 2**20
    of_server = f"{server_megabytes:.0f} MB, {server.num_threads()} threads"
    return f"{of_server}; the page {page_megabytes:.1f} MB"
