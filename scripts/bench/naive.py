"""The baseline: backtracking slot by slot and word by word, with no propagation.

As a program, `naive.py fill|count TASK.json` prints JSON. Its `answer` is the entries of a fill
(null if there is none) or the number of fills, and `seconds` and `nodes` describe the search.
"""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

OPEN = "?"

Place = tuple[int, int]
Slot = tuple[Sequence[Place], str]  # The cell of each letter, and a pattern such as `q??z`.


class Backtracking:
    """One search. `nodes` counts the words that it has written into a slot so far."""

    def __init__(self, words: Iterable[str], slots: Sequence[Slot]) -> None:
        self.nodes = 0
        self._slots = slots
        self._entries = [""] * len(slots)
        self._words_by_length: dict[int, list[str]] = defaultdict(list)
        for word in words:
            self._words_by_length[len(word)].append(word)
        # In the reading order of their first cells, each slot meets its crossings soon. To fill
        # all across slots first would make the baseline a straw man.
        first_cells = [places[0] for places, _ in slots]
        self._order = sorted(range(len(slots)), key=lambda number: first_cells[number])

    def fills(self) -> Iterator[tuple[str, ...]]:
        """Yield every fill, as an entry for each slot."""
        given = {}
        for places, pattern in self._slots:
            for place, letter in zip(places, pattern, strict=True):
                if letter != OPEN:
                    given[place] = letter
        return self._extend(0, given)

    def _extend(self, depth: int, letters: dict[Place, str]) -> Iterator[tuple[str, ...]]:
        """Yield the fills that go on from the first `depth` slots and their `letters`."""
        entries = self._entries
        if depth == len(entries):
            yield tuple(entries)
            return
        number = self._order[depth]
        places, pattern = self._slots[number]
        # An entry that is given in full stays, even if the list lacks it.
        candidates = self._words_by_length[len(places)] if OPEN in pattern else [pattern]
        known = [(index, letters[place]) for index, place in enumerate(places) if place in letters]
        for word in candidates:
            for index, letter in known:
                if word[index] != letter:
                    break
            else:  # The word has every known letter.
                if word not in entries:
                    self.nodes += 1
                    entries[number] = word
                    written = dict(zip(places, word, strict=True))
                    yield from self._extend(depth + 1, letters | written)
                    entries[number] = ""


def fills(words: Iterable[str], slots: Sequence[Slot]) -> Iterator[tuple[str, ...]]:
    """Yield every fill, as an entry for each slot."""
    return Backtracking(words, slots).fills()


def main(job: str, task_path: str) -> None:
    with open(task_path, encoding="utf-8") as file:
        task = json.load(file)
    slots = [
        ([(row, column) for row, column in places], pattern) for places, pattern in task["slots"]
    ]
    sys.setrecursionlimit(len(slots) + 100)

    started = time.perf_counter()
    search = Backtracking(task["words"], slots)
    found = search.fills()
    answer = sum(1 for _ in found) if job == "count" else next(found, None)
    seconds = time.perf_counter() - started
    print(json.dumps({"answer": answer, "seconds": seconds, "nodes": {"words": search.nodes}}))


if __name__ == "__main__":
    main(*sys.argv[1:])
