"""Time `xword-cp search english` on a grid of random letters, against a `str.find` per word."""

import random
import statistics
import string
import time
from collections import defaultdict
from typing import Annotated

import typer

import xword_cp
from bench.commands import CHECKOUT, scratch_space


def benchmark(
    side: Annotated[int, typer.Option(help="The grid's rows and columns.")] = 1000,
    min_length: int = 5,
    sample: Annotated[int, typer.Option(help="Words that str.find is timed on.")] = 500,
    runs: Annotated[int, typer.Option(min=1)] = 3,
) -> None:
    """Time the whole command, and check it against str.find on a sample of the words."""
    chance = random.Random(1)
    rows = random_letters(side, chance)
    with scratch_space() as scratch:
        grid = scratch.path / "grid.txt"
        grid.write_text("\n".join(rows), "utf-8")
        command = CHECKOUT.command("search", "english", grid, "--min-length", str(min_length))
        measured = [scratch.run(command) for _ in range(runs)]
        # Each run has left the same report in its own folder.
        report = next(scratch.path.glob("*/foundWordsInfo.txt")).read_text("utf-8")
    found = {line.split()[0] for line in report.splitlines()}

    words = [word for word in xword_cp.read_words("english") if len(word) >= min_length]
    chosen = chance.sample(words, sample)
    text = all_lines(rows)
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


def random_letters(side: int, chance: random.Random) -> list[str]:
    """Return the rows of a square of letters."""
    return ["".join(chance.choices(string.ascii_lowercase, k=side)) for _ in range(side)]


def all_lines(rows: list[str]) -> str:
    """Join every row, column and diagonal, both ways: the best case for `str.find`."""
    lines: dict[tuple[str, int], list[str]] = defaultdict(list)
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            lines["across", row].append(letter)
            lines["down", column].append(letter)
            lines["down and left", row + column].append(letter)
            lines["down and right", row - column].append(letter)
    forwards = "\n".join("".join(line) for line in lines.values())
    return f"{forwards}\n{forwards[::-1]}"
