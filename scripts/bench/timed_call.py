"""`timed_call.py CALL WORDS ...` times one kind of call of the API, and prints the seconds.

It uses the public API alone, so that an earlier release can run it too. The clock starts after a
first call has done the imports and prepared the list, as in a program that keeps running.
"""

import functools
import io
import sys
import threading
import time
from collections.abc import Callable

import xword_cp
from xword_cp import Grid, WordList

# One refill is too quick to time well, so `refill` takes the mean of this many.
REFILLS = 10
# The words that `suggest` proves: about a screenful.
SUGGESTIONS = 30
# `cancel` stops each call after each of these times, so as to meet it in all of its stages.
CANCEL_SECONDS = (0.01, 0.05, 0.2, 0.5)


def read(source: str) -> float:
    """Time the reading of a list."""
    xword_cp.read_words(io.BytesIO(b"cat;50"))
    return _timed(lambda: xword_cp.read_words(source))


def first_fills(source: str, *grid_paths: str) -> float:
    """Time a first fill of each grid, all together."""
    words, _ = _prepared(source, grid_paths[0])
    grids = [xword_cp.read_grid(path) for path in grid_paths]
    return _timed(lambda: [_solve(words, grid) for grid in grids])


def refill(source: str, grid_path: str, filled_path: str) -> float:
    """Time the refilling of two entries of a finished grid, as the mean over several pairs."""
    words, _ = _prepared(source, grid_path)
    filled = xword_cp.read_grid(filled_path)
    (fill,) = _solve(words, filled)
    names = list(fill.entries)
    pairs = list(zip(names[0::2], names[1::2], strict=False))[:REFILLS]
    seconds = _timed(lambda: [_solve(words, xword_cp.edit(filled, refill=pair)) for pair in pairs])
    return seconds / len(pairs)


def explain(source: str, grid_path: str, *settings: str) -> float:
    """Time the explanation of entries that clash, each of which is given as `17A=word`."""
    words, grid = _prepared(source, grid_path)
    clashing = xword_cp.edit(grid, entries=dict(setting.split("=") for setting in settings))
    return _timed(lambda: xword_cp.explain(words, clashing))


def suggest(source: str, grid_path: str, slot: str) -> float:
    """Time the proof of the best words for a slot."""
    words, grid = _prepared(source, grid_path)
    return _timed(lambda: xword_cp.suggest(words, grid, slot, top=SUGGESTIONS, time_limit=None))


def advise(source: str, grid_path: str, slot: str) -> float:
    """Time the editor's live help for a slot, to its end."""
    words, grid = _prepared(source, grid_path)
    return _timed(lambda: xword_cp.advise(words, grid, slot, time_limit=None))


def cancel(source: str, grid_path: str) -> float:
    """Return the longest time that any task takes to return once it is cancelled."""
    words, _ = _prepared(source, grid_path)
    endless = xword_cp.parse_grid("\n".join(["0000000"] * 8))
    calls: list[Callable[..., object]] = [
        lambda cancel: list(xword_cp.solve(words, endless, None, cancel=cancel)),
        functools.partial(xword_cp.count, words, endless, jobs=2),
        functools.partial(xword_cp.best, words, endless),
        functools.partial(xword_cp.explain, words, endless),
        functools.partial(xword_cp.suggest, words, endless, "1A"),
    ]
    delays = []
    for call in calls:
        for seconds in CANCEL_SECONDS:
            event = threading.Event()
            threading.Timer(seconds, event.set).start()
            delays.append(_timed(functools.partial(call, cancel=event)) - seconds)
    return max(delays)


def _prepared(source: str, grid_path: str) -> tuple[WordList, Grid]:
    """Read a puzzle, and solve it once. Load the calls' code too, which is not to be timed."""
    tiny = xword_cp.edit(xword_cp.parse_grid("at"), refill="1A")
    xword_cp.explain(["at"], tiny)
    xword_cp.suggest(["as"], tiny, "1A")
    xword_cp.advise(["as"], tiny, "1A")
    words = xword_cp.read_words(source)
    grid = xword_cp.read_grid(grid_path)
    _solve(words, grid)
    return words, grid


def _solve(words: WordList, grid: Grid) -> list[xword_cp.Fill]:
    return list(xword_cp.solve(words, grid))


def _timed(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


CALLS: dict[str, Callable[..., float]] = {
    call.__name__: call for call in (read, first_fills, refill, explain, suggest, advise, cancel)
}

if __name__ == "__main__":
    name, *arguments = sys.argv[1:]
    print(CALLS[name](*arguments))
