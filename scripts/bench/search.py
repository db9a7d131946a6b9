"""Time `xword-cp search english` on a grid of random letters, against a `str.find` per word."""

import random
import statistics
import string
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

import xword_cp
from bench.contenders import XWORD_CP
from bench.measure import measure


def benchmark(
    side: Annotated[int, typer.Option(help="The grid's rows and columns.")] = 1000,
    min_length: int = 5,
    sample: Annotated[int, typer.Option(help="Words that str.find is timed on.")] = 500,
    runs: int = 3,
) -> None:
    """Time the whole command, and check it against str.find on a sample of the words."""
    chance = random.Random(1)
    rows = ["".join(chance.choices(string.ascii_lowercase, k=side)) for _ in range(side)]
    command = [*XWORD_CP, "search", "english", "grid.txt", "--min-length", str(min_length)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "grid.txt").write_text("\n".join(rows), "utf-8")
        measured = [measure(command, 600, folder) for _ in range(runs)]
        if failed := [run for run in measured if run.code != 0]:
            raise SystemExit(f"the command failed: {failed[0].stderr}")
        report = (folder / "foundWordsInfo.txt").read_text("utf-8")
    found = {line.split()[0] for line in report.splitlines()}

    words = [word for word in xword_cp.read_words("english") if len(word) >= min_length]
    chosen, text = chance.sample(words, sample), all_lines(rows)
    started = time.perf_counter()
    present = {word for word in chosen if text.find(word) >= 0}
    projected = (time.perf_counter() - started) * len(words) / sample
    if present != found.intersection(chosen):
        raise SystemExit("search and str.find disagree")

    seconds = statistics.median(run.seconds for run in measured)
    megabytes = max(run.megabytes for run in measured)
    print(f"search: {seconds:.2f} s, {megabytes:.0f} MB, {len(found):,} of {len(words):,} words")
    print(f"str.find: {projected:.0f} s, projected from {sample} words, {len(present)} present")
    print(f"ratio: {projected / seconds:.0f}")


def all_lines(rows: list[str]) -> str:
    """Every row, column and diagonal, both ways, as one string: the best case for `str.find`."""
    lines: dict[tuple[int, int], list[str]] = {}
    for r, row in enumerate(rows):
        for c, letter in enumerate(row):
            for line in enumerate((r, c, r + c, r - c)):
                lines.setdefault(line, []).append(letter)
    forwards = "\n".join(map("".join, lines.values()))
    return f"{forwards}\n{forwards[::-1]}"
