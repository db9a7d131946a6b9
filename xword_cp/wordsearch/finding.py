"""Finding words in a grid of letters, in all eight directions.

Every line of the grid passes once each way through an Aho-Corasick automaton of the words, so the
time is linear in the cells, the list and the hits.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress

import ahocorasick

from xword_cp.control import Deadline
from xword_cp.wordsearch.values import Findings, Hit, Letters, Target, Targets

# Where a word lies in the flattened grid: its first cell, its direction's rank, and its stride.
# Tuples of these sort in the documented order.
_Spot = tuple[int, int, int]


def find(
    targets: Targets,
    letters: Letters,
    deadline: Deadline,
    every_place: bool = False,
    min_length: int = 1,
    discover: bool = False,
) -> Findings:
    """Each word's first place, or `every_place`. With `discover`, no word counts as missing."""
    wanted = {key: target for key, target in targets.by_letters.items() if len(key) >= min_length}
    spots: dict[str, list[_Spot]] = defaultdict(list)
    for key, spot in _scan(wanted, letters, deadline):
        places = spots[key]
        places.append(spot)
        if len(places) > 2 and not every_place:
            places.remove(max(places))

    pitch = len(letters.rows[0]) + 1
    found, repeated, missing = [], [], []
    unused = bytearray(b"\1") * (pitch * len(letters.rows))
    for key, (word, number) in wanted.items():
        if key not in spots:
            missing.append(word)
            continue
        deadline.check()
        for rank, (first, _, stride) in enumerate(sorted(spots[key])):
            last = first + (len(key) - 1) * stride
            hit = Hit(word=word, id=number, start=divmod(first, pitch), end=divmod(last, pitch))
            if rank and not every_place:
                repeated.append(hit)
            else:
                found.append(hit)
                unused[min(first, last) : max(first, last) + 1 : abs(stride)] = bytes(len(key))
    return Findings(
        found=tuple(found),
        missing=() if discover else tuple(missing),
        repeated=tuple(repeated),
        leftover=_leftover(letters, unused, deadline),
    )


def _scan(
    wanted: dict[str, Target], letters: Letters, deadline: Deadline
) -> Iterator[tuple[str, _Spot]]:
    """A capital I is that of both i and Turkish ı, so those are told apart only after the scan."""
    automaton, longest = ahocorasick.Automaton(), max(len(letters.rows), len(letters.rows[0]))
    for key in wanted:
        if len(key) <= longest:
            dotted = key.replace("ı", "i")
            automaton.add_word(dotted, (*automaton.get(dotted, ()), key))
    if not len(automaton):
        return
    automaton.make_automaton()
    written, dotless = "".join(row + "\n" for row in letters.rows), "ı" in "".join(letters.folded)
    for line, origin, rank, stride in _lines([row.replace("ı", "i") for row in letters.folded]):
        deadline.check()
        for end, keys in automaton.iter(line):
            for key in keys:
                first = origin + (end - len(key) + 1) * stride
                if dotless or "ı" in key:
                    cells = "".join(written[first + at * stride] for at in range(len(key)))
                    if not _dots_agree(key, cells, wanted[key].spelling):
                        continue
                # A palindrome read backwards, or one letter read any other way, is the same hit.
                if (stride > 0 or key != key[::-1]) and (rank == 0 or len(key) > 1):
                    yield key, (first, rank, stride)


def _dots_agree(key: str, cells: str, spelling: str) -> bool:
    return all(
        cell in "ıI" if letter == "ı" else cell != "ı" or "I" in spelling
        for letter, cell in zip(key, cells, strict=True)
    )


def _lines(rows: list[str]) -> Iterator[tuple[str, int, int, int]]:
    """Each line both ways, with its first cell, its direction's rank and its stride.

    In the rows joined end to end, a direction is a stride. The newline after each row, which no
    word has, also parts the diagonals that one stride strings together.
    """
    flat, pitch = "".join(row + "\n" for row in rows), len(rows[0]) + 1
    for rank, stride in enumerate((1, pitch + 1, pitch, pitch - 1)):  # Clockwise from east.
        for origin in range(0, len(flat), pitch) if rank == 0 else range(stride):
            line = flat[origin : origin + pitch] if rank == 0 else flat[origin::stride]
            yield line, origin, rank, stride
            yield line[::-1], origin + (len(line) - 1) * stride, rank + 4, -stride


def _leftover(letters: Letters, unused: bytearray, deadline: Deadline) -> str:
    pitch, pieces = len(letters.rows[0]) + 1, []
    for number, row in enumerate(letters.rows):
        deadline.check()
        piece = "".join(compress(row, unused[number * pitch : (number + 1) * pitch]))
        pieces.append(piece if piece.isalnum() else "".join(filter(str.isalnum, piece)))
    return "".join(pieces)
