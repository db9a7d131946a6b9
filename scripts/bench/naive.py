"""The baseline: backtracking slot by slot and word by word, with no propagation.

As a program: `naive.py fill|count TASK.json`, which prints a fill's entries or their number.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence

OPEN = "?"

Place = tuple[int, int]
Slot = tuple[Sequence[Place], str]  # Its cells, and a pattern such as `q??z`.


def fills(words: Iterable[str], slots: Sequence[Slot]) -> Iterator[tuple[str, ...]]:
    """Every fill, as an entry for each slot."""
    by_length: dict[int, list[str]] = {}
    for word in words:
        by_length.setdefault(len(word), []).append(word)
    # Reading order lets each word meet its crossings soon. All acrosses first would be a straw man.
    order = sorted(range(len(slots)), key=lambda number: slots[number][0][0])
    entries = [""] * len(slots)

    def extend(done: int, letters: dict[Place, str]) -> Iterator[tuple[str, ...]]:
        if done == len(slots):
            yield tuple(entries)
            return
        places, pattern = slots[order[done]]
        known = [(at, letters[place]) for at, place in enumerate(places) if place in letters]
        for word in by_length.get(len(places), []) if OPEN in pattern else [pattern]:
            for at, letter in known:
                if word[at] != letter:
                    break
            else:
                if word not in entries:
                    entries[order[done]] = word
                    yield from extend(done + 1, letters | dict(zip(places, word, strict=True)))
                    entries[order[done]] = ""

    given = (pair for places, pattern in slots for pair in zip(places, pattern, strict=True))
    return extend(0, {place: letter for place, letter in given if letter != OPEN})


def main(job: str, task_path: str) -> None:
    with open(task_path, encoding="utf-8") as file:
        task = json.load(file)
    slots = [([(r, c) for r, c in places], pattern) for places, pattern in task["slots"]]
    sys.setrecursionlimit(len(slots) + 100)
    found = fills(task["words"], slots)
    print(json.dumps(sum(1 for _ in found) if job == "count" else next(found, None)))


if __name__ == "__main__":
    main(*sys.argv[1:])
