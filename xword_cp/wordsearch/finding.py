"""Finding words in a grid of letters, in all eight directions.

Every line of the grid passes once each way through an Aho-Corasick automaton of the words, so the
time is linear in the cells, the list and the hits.

The grid is *flattened* into one string, with a newline after each row. A cell is then an *offset*,
the *pitch* is the distance from one row to the next, and each direction is a fixed *stride*. A
direction's *rank* counts clockwise from east. A word's *key* is its folded letters.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress

import ahocorasick

from xword_cp.control import Deadline
from xword_cp.wordsearch.values import Findings, Hit, Letters, Target, Targets

# Where a word lies: the offset of its first cell, its direction's rank, and its stride. Such tuples
# sort in the order in which a word's places are reported.
_Spot = tuple[int, int, int]

_EAST = 0
# A direction's rank and that of its opposite differ by this.
_HALF_TURN = 4


def find(
    targets: Targets,
    letters: Letters,
    deadline: Deadline,
    every_place: bool = False,
    min_length: int = 1,
    discover: bool = False,
) -> Findings:
    """Find each word's first place, or `every_place`. With `discover`, no word is missing."""
    wanted = {key: target for key, target in targets.by_letters.items() if len(key) >= min_length}
    spots_by_key: dict[str, list[_Spot]] = defaultdict(list)
    for key, spot in _scan(wanted, letters, deadline):
        spots = spots_by_key[key]
        spots.append(spot)
        if len(spots) > 2 and not every_place:  # The first is reported, and the second mentioned.
            spots.remove(max(spots))

    pitch = _pitch(letters.rows)
    found = []
    repeated = []
    missing = []
    unused = bytearray([1]) * (pitch * len(letters.rows))  # By offset: 0 once a word is there.
    for key, (word, word_id, *_) in wanted.items():
        if key not in spots_by_key:
            missing.append(word)
            continue
        deadline.check()
        for index, (first, _, stride) in enumerate(sorted(spots_by_key[key])):
            last = first + (len(key) - 1) * stride
            hit = Hit(word=word, id=word_id, start=divmod(first, pitch), end=divmod(last, pitch))
            if index == 0 or every_place:
                found.append(hit)
                unused[min(first, last) : max(first, last) + 1 : abs(stride)] = bytes(len(key))
            else:
                repeated.append(hit)
    return Findings(
        found=tuple(found),
        missing=() if discover else tuple(missing),
        repeated=tuple(repeated),
        leftover=_leftover(letters, unused, deadline),
    )


def _scan(
    wanted: dict[str, Target], letters: Letters, deadline: Deadline
) -> Iterator[tuple[str, _Spot]]:
    """Every place of every word, in no useful order.

    `I` is the capital of both `i` and Turkish `ı`. So the automaton takes all three for `i`, and
    what it finds is checked afterwards.
    """
    automaton = ahocorasick.Automaton()
    longest_line = max(len(letters.rows), len(letters.rows[0]))
    for key in wanted:
        if len(key) <= longest_line:
            dotted = key.replace("ı", "i")
            automaton.add_word(dotted, (*automaton.get(dotted, ()), key))
    if len(automaton) == 0:
        return
    automaton.make_automaton()

    as_written = _flattened(letters.rows)
    grid_has_dotless = any("ı" in row for row in letters.folded)
    for line, origin, rank, stride in _lines([row.replace("ı", "i") for row in letters.folded]):
        deadline.check()
        for end, keys in automaton.iter(line):
            for key in keys:
                first = origin + (end - len(key) + 1) * stride
                if grid_has_dotless or "ı" in key:
                    cells = [as_written[first + index * stride] for index in range(len(key))]
                    if not _dots_agree(key, cells, wanted[key].spelling):
                        continue
                if stride < 0 and key == key[::-1]:  # A palindrome is found from both its ends.
                    continue
                if rank != _EAST and len(key) == 1:  # A single letter is found in every direction.
                    continue
                yield key, (first, rank, stride)


def _dots_agree(key: str, cells: Sequence[str], spelling: str) -> bool:
    """Whether the cells have `ı` just where a word has. A capital `I` on either side fits both."""
    for letter, cell in zip(key, cells, strict=True):
        if letter == "ı" and cell not in "ıI":
            return False
        if letter != "ı" and cell == "ı" and "I" not in spelling:
            return False
    return True


def _lines(rows: list[str]) -> Iterator[tuple[str, int, int, int]]:
    """Each line both ways, with the offset of its first cell, its rank and its stride.

    A stride strings several diagonals together. The newlines, which no word has, keep them apart.
    """
    flat = _flattened(rows)
    pitch = _pitch(rows)

    def both_ways(
        line: str, origin: int, rank: int, stride: int
    ) -> list[tuple[str, int, int, int]]:
        end = origin + (len(line) - 1) * stride
        return [(line, origin, rank, stride), (line[::-1], end, rank + _HALF_TURN, -stride)]

    for origin in range(0, len(flat), pitch):
        yield from both_ways(flat[origin : origin + pitch], origin, _EAST, 1)
    south_east, south, south_west = pitch + 1, pitch, pitch - 1
    for rank, stride in enumerate((south_east, south, south_west), _EAST + 1):
        for origin in range(stride):
            yield from both_ways(flat[origin::stride], origin, rank, stride)


def _leftover(letters: Letters, unused: bytearray, deadline: Deadline) -> str:
    """The letters and digits that no word uses, in reading order."""
    pitch = _pitch(letters.rows)
    pieces = []
    for number, row in enumerate(letters.rows):
        deadline.check()
        piece = "".join(compress(row, unused[number * pitch : (number + 1) * pitch]))
        if not piece.isalnum():  # Most rows are, and this test is far quicker than the filter.
            piece = "".join(filter(str.isalnum, piece))
        pieces.append(piece)
    return "".join(pieces)


def _flattened(rows: Sequence[str]) -> str:
    return "".join(row + "\n" for row in rows)


def _pitch(rows: Sequence[str]) -> int:
    return len(rows[0]) + 1
