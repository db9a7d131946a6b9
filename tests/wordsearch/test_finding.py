import random

import pytest

from support import sample
from xword_cp import search

CLOCKWISE = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def lines_from_each_cell(height, width, length):
    for r in range(height):
        for c in range(width):
            for down, right in CLOCKWISE:
                cells = tuple((r + i * down, c + i * right) for i in range(length))
                if all(0 <= y < height and 0 <= x < width for y, x in cells):
                    yield cells


def plain_scan(word, rows):
    """Each set of cells that spells the word, in the documented order."""
    places = {}
    for cells in lines_from_each_cell(len(rows), len(rows[0]), len(word)):
        if "".join(rows[r][c] for r, c in cells) == word:
            places.setdefault(frozenset(cells), cells)
    return list(places.values())


def random_search(seed):
    chance = random.Random(seed)
    alphabet = chance.choice(["AB", "ABC", "ABCDEFGH", "ÅЯ7"])
    height, width = [(1, 9), (9, 1), (chance.randint(1, 7), chance.randint(1, 7))][min(seed % 6, 2)]
    rows = [chance.choices(alphabet, k=width) for _ in range(height)]
    words = ["".join(chance.choices(alphabet, k=chance.randint(1, 5))) for _ in range(6)]
    words += [words[0] + words[0][::-1], words[1] + words[1][-2::-1], words[2][1:] or "A"]
    for word in chance.sample(words, 4):
        if room := list(lines_from_each_cell(height, width, len(word))):
            for (r, c), letter in zip(chance.choice(room), word, strict=True):
                rows[r][c] = letter
    return list(dict.fromkeys(words)), ["".join(row) for row in rows]


@pytest.mark.parametrize("first_seed", range(0, sample(100, 600), 100))
def test_search_agrees_with_a_plain_scan(first_seed):
    for seed in range(first_seed, first_seed + 100):
        words, rows = random_search(seed)
        places = {word: plain_scan(word, rows) for word in words}
        every, first = search(words, rows, every_place=True), search(words, rows)
        for hits, wanted in (
            (every.found, slice(None)),
            (first.found, slice(1)),
            (first.repeated, slice(1, 2)),
        ):
            expected = [(word, cells) for word in words for cells in places[word][wanted]]
            assert [(hit.word, hit.cells) for hit in hits] == expected, seed
        assert first.missing == every.missing == tuple(word for word in words if not places[word])
        used = {cell for some in places.values() for cells in some[:1] for cell in cells}
        unused = [x for r, row in enumerate(rows) for c, x in enumerate(row) if (r, c) not in used]
        assert first.leftover == "".join(unused), seed


@pytest.mark.parametrize(
    ("rows", "words", "lines"),
    [
        ("EVE", "EVE", ["EVE HORIZONTAL [0][0] – [0][2]"]),
        ("XXT/XAX/CXX", "CAT", ["CAT DIAGONAL [2][0] – [0][2]"]),
        ("t/a/c", "Cat", ["Cat VERTICAL [2][0] – [0][0]"]),
        ("ATC", "CAT", []),
        ("XCA/TXX", "CAT", []),
        ("4711/0000", "117", ["117 HORIZONTAL [0][3] – [0][1]"]),
        ("İYONİK", "iyonik", ["iyonik HORIZONTAL [0][0] – [0][5]"]),
        (
            "ICECREAM",
            "ICECREAM CREAM",
            ["ICECREAM HORIZONTAL [0][0] – [0][7]", "CREAM HORIZONTAL [0][3] – [0][7]"],
        ),
    ],
)
def test_the_lines_of_the_report(rows, words, lines):
    assert list(map(str, search(words.split(), rows.split("/")).found)) == lines


def test_discovery_misses_nothing():
    findings = search("english", ["xhousex"], min_length=4)
    assert ([hit.word for hit in findings.found], findings.missing) == (["house"], ())
