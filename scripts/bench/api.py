"""Time calls of the API on one `WordList`, beside the release whose Python RELEASE names.

It uses the public API alone, so that an earlier release can run it too.
"""

import functools
import inspect
import json
import os
import random
import statistics
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

import xword_cp
from xword_cp import Grid, WordList

Figure = tuple[str, float]


def benchmark(
    words: Annotated[str, typer.Argument(help="A word list, or 'english'.")],
    grids: Annotated[list[Path], typer.Argument(help="Grids that the list fills.")],
    runs: int = 3,
    cases: Annotated[str, typer.Option(hidden=True)] = "",
) -> None:
    """Print the median milliseconds of each kind of call."""
    word_list = xword_cp.read_words(words)
    if cases:
        print(json.dumps(list(_figures(word_list, json.loads(cases)))))
        return
    drawn = json.dumps([_case(word_list, path) for path in grids])
    pythons = {"xword-cp": sys.executable, "release": os.environ.get("RELEASE")}
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(runs):
        for name, python in pythons.items():
            if python:
                command = [python, __file__, words, *map(str, grids), "--cases", drawn]
                for call, seconds in json.loads(subprocess.check_output(command)):
                    figures[call][name].append(1000 * seconds)
    for call, by_name in figures.items():
        medians = {name: statistics.median(some) for name, some in by_name.items()}
        ratio = medians.get("release", 0) / medians["xword-cp"]
        cells = [f"{name} {median:.1f} ms" for name, median in medians.items()]
        print(f"{call}: {', '.join(cells)}" + f", {ratio:.1f} times as fast" * bool(ratio))


def _case(words: WordList, path: Path) -> dict[str, Any]:
    """A fill, and some entries that leave its grid none. Both releases get the same."""
    grid, chance = xword_cp.read_grid(path), random.Random(1)
    (fill,) = xword_cp.solve(words, grid)
    names = sorted(fill.entries, key=lambda name: -len(fill.entries[name]))
    # Ever more across entries are changed, until their clash takes a search to find.
    clash: dict[str, str] = {}
    for name in (name for name in names if name.endswith("A")):
        alike = [word for word in words if len(word) == len(fill.entries[name])]
        for word in chance.sample(alike, 20):
            edited = xword_cp.edit(grid, entries=clash | {name: word})
            if not any(fills := xword_cp.solve(words, edited)) and fills.result:
                if fills.result.reason:
                    continue
                clash[name] = word
                return {"grid": str(path), "fill": str(fill), "clash": clash, "slot": names[-1]}
            clash[name] = word
            break
    raise SystemExit(f"found no entries that clash in {path}")


def _figures(words: WordList, cases: list[dict[str, Any]]) -> Iterator[Figure]:
    explained = suggested = 0.0
    for case in cases:
        grid, filled = xword_cp.read_grid(case["grid"]), xword_cp.parse_grid(case["fill"])
        names = list(next(xword_cp.solve(words, filled)).entries)
        next(xword_cp.solve(words, grid))  # The imports and the list's preparation are not timed.
        for pair in zip(names[0:20:2], names[1:20:2], strict=True):
            refill = functools.partial(_refill, words, filled, pair)
            yield "refill two entries", _timed(refill)
        clashing = xword_cp.edit(grid, entries=case["clash"])
        explained += _timed(functools.partial(xword_cp.explain, words, clashing))
        suggest = functools.partial(xword_cp.suggest, words, grid, case["slot"], time_limit=None)
        suggested += _timed(functools.partial(suggest, top=30))
    yield "explain, all grids", explained
    yield "suggest 30 words, all grids", suggested
    if "cancel" in inspect.signature(xword_cp.count).parameters:
        yield from _cancelling(words)


def _refill(words: WordList, filled: Grid, names: tuple[str, str]) -> None:
    list(xword_cp.solve(words, xword_cp.edit(filled, refill=names)))


def _cancelling(words: WordList) -> Iterator[Figure]:
    endless = xword_cp.parse_grid("\n".join(["0" * 7] * 8))
    calls: dict[str, Callable[..., object]] = {
        "solve": lambda **options: list(xword_cp.solve(words, endless, None, **options)),
        "count": functools.partial(xword_cp.count, words, endless, jobs=2),
        "best": functools.partial(xword_cp.best, words, endless),
        "explain": functools.partial(xword_cp.explain, words, endless),
        "suggest": functools.partial(xword_cp.suggest, words, endless, "1A"),
    }
    delays = []
    for call in calls.values():
        for after in (0.01, 0.05, 0.2, 0.5):
            cancel = threading.Event()
            threading.Timer(after, cancel.set).start()
            delays.append(_timed(functools.partial(call, cancel=cancel)) - after)
    yield f"return once cancelled, the slowest of {len(delays)}", max(delays)


def _timed(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


if __name__ == "__main__":
    typer.run(benchmark)
