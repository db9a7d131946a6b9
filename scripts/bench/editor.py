"""Type into a half-filled grid in the editor, in headless Chromium, and time its live help."""

import random
import statistics
import subprocess
import tempfile
from pathlib import Path

import psutil
from playwright.sync_api import Page

import xword_cp
from bench.browser import launched
from bench.contenders import XWORD_CP, warm_up

# From a key's press to the frame after its candidates and shades, which come in one answer.
STOPWATCH = """() => {
  const list = document.getElementById("candidates");
  addEventListener("keydown", ({ timeStamp }) => {
    window.took = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (list.ariaBusy === "true") return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(list, { attributeFilter: ["aria-busy"] });
    });
    window.drawn = new Promise((resolve) =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp))));
  }, true);
}"""


def benchmark(words: str, grid: Path, edits: int = 2000, options: str = "") -> None:
    """OPTIONS go to the editor, as in --options "--min-score 50 --no-dupes"."""
    warm_up()
    pattern = xword_cp.read_grid(grid)
    rules = xword_cp.Rules(min_score=50, no_dupes=True)
    rows = next(xword_cp.solve(xword_cp.read_words(words), pattern, rules=rules)).rows
    top = len(rows) // 2
    half = [[x if r < top or x == "*" else "0" for x in row] for r, row in enumerate(rows)]
    with tempfile.TemporaryDirectory() as folder, launched() as browser:
        (file := Path(folder, "half.txt")).write_text("\n".join(map("".join, half)), "utf-8")
        command = [
            *XWORD_CP,
            "editor",
            words,
            str(file),
            "--no-browser",
            "--quiet",
            *options.split(),
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                page = browser.new_page(viewport={"width": 1366, "height": 700})
                page.goto(server.stdout.readline())
                page.wait_for_selector("#candidates .proven")
                page.evaluate(STOPWATCH)
                _type(page, psutil.Process(server.pid), rows, top, edits)
            finally:
                server.terminate()


def _type(
    page: Page, server: psutil.Process, rows: tuple[tuple[str, ...], ...], top: int, edits: int
) -> None:
    """Runs of up to five letters, one in five of them random, and then their undoing."""
    chance, answers, echoes = random.Random(0), list[float](), list[float]()
    cells = [(r, c) for r in range(top, len(rows)) for c, x in enumerate(rows[r]) if x != "*"]
    tools = page.context.new_cdp_session(page)
    while len(answers) < edits:
        row, column = chance.choice(cells)
        page.click(f"#board [data-at='{row},{column}']")
        if not page.inner_text("#slot-title").endswith("Across"):
            page.keyboard.press("Space")
        right = "".join(rows[row][column : column + 5]).partition("*")[0]
        letters = [x if chance.random() < 0.8 else chance.choice("aeinorst") for x in right]
        for key in [*letters, *["Control+z"] * len(letters)]:
            page.keyboard.press(key)
            drawn, took = page.evaluate("Promise.all([window.drawn, window.took])")
            echoes.append(drawn)
            answers.append(took)
            if len(answers) % (edits // 5) == 0:
                tools.send("HeapProfiler.collectGarbage")
                heap = tools.send("Runtime.getHeapUsage")["usedSize"] / 2**20
                memory = f"{server.memory_info().rss / 2**20:.0f} MB"
                print(f"{len(answers):,} edits: {memory}, {server.num_threads()} threads; ", end="")
                print(f"the page {heap:.1f} MB")
    for name, times in (("the letter", echoes), ("candidates and shades", answers)):
        median, tail = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name}: median {median:.0f} ms, 95th percentile {tail:.0f} ms")
