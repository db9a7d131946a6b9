"""Seeded random grids through every format, whole and damaged."""

import io
import json
import random
from dataclasses import replace

import puz
import pytest

import xword_cp
from support import sample
from xword_cp import Grid, InputError
from xword_cp.formats.grids.clues import FileClue, clued_slots, with_clues
from xword_cp.formats.grids.ipuz_writing import ipuz_bytes
from xword_cp.formats.grids.puz_file import puz_bytes
from xword_cp.formats.grids.text_grid import DIALECTS
from xword_cp.puzzle.cells import BLOCK, OPEN, OUTSIDE, WILD, Bar
from xword_cp.puzzle.grid import About

TEXTS = ["", "Plain", "Café", "A — “B”", "R&B <i>x</i> &amp; 1 < 2", "two\nlines", "чай"]
SPECIAL_CELLS = {
    "lab": ["cat"],
    "orca": [WILD],
    "puz": ["cat", "7", "0", "&", "ıs"],
    "ipuz": ["cat", "7", "0", "&", "ıs", OUTSIDE],
}
FORMATS = [*DIALECTS, "puz", "ipuz"]


def random_grid(kind, chance):
    """Any grid that a format can hold."""
    height, width = chance.randint(1, 6), chance.randint(2, 6)
    choices = [OPEN] * 4 + [BLOCK, BLOCK, *"axéßя", *SPECIAL_CELLS.get(kind, [])]
    rows = [chance.choices(choices, k=width) for _ in range(height)]
    rows[0][:2] = OPEN, OPEN
    grid = Grid(tuple(map(tuple, rows)))
    some = [place for place in grid.places() if chance.random() < 0.2]
    if kind == "orca":
        return replace(grid, subsets={place: "aeя" for place in some if grid[place] == OPEN})
    if kind in DIALECTS:
        return grid
    bars = {
        Bar(at, across)
        for at in some
        for across in (True, False)
        if at[across] and chance.random() < 0.6
    }
    about = About(*chance.choices(TEXTS, k=4), frozenset(some))
    grid = replace(grid, about=about, bars=frozenset(bars if kind == "ipuz" else ()))
    return with_clues(
        grid, [FileClue([x], chance.choice(TEXTS)) for x in clued_slots(grid)], "", ()
    )


def written(kind, grid):
    if kind not in DIALECTS:
        return puz_bytes(grid) if kind == "puz" else ipuz_bytes(grid)
    symbols = {cell: symbol for symbol, cell in DIALECTS[kind].symbols.items()}
    lines = [f"{grid.height} {grid.width}"] if kind == "orca" else []
    for row in grid.with_cells({place: f"[{some}]" for place, some in grid.subsets.items()}):
        lines.append((" " if kind == "lab" else "").join(symbols.get(cell, cell) for cell in row))
    return "\n".join(lines).encode()


@pytest.mark.parametrize("kind", FORMATS)
def test_a_grid_comes_back_the_same(kind):
    for seed in range(sample(60, 300)):
        grid = random_grid(kind, random.Random(seed))
        data = written(kind, grid)
        back = xword_cp.read_grid(io.BytesIO(data))
        assert replace(back, labels={}, about=replace(back.about, native=None)) == grid, seed
        assert (back.slots, back.notices) == (grid.slots, ())
        if kind == "ipuz":
            assert json.loads(data)["dimensions"]["width"] == grid.width


def damaged(data, chance):
    at = chance.randrange(len(data))
    junk = bytes(chance.choices(b'\0\xff\n []{}"*#._019,', k=chance.randint(1, 3)))
    return chance.choice([data[:at], data[:at] + junk + data[at + 1 :], data[:at] + data[at + 2 :]])


def with_a_wrong_value(data, chance):
    """Still JSON, so that the damage reaches the reader."""
    holder = document = json.loads(data)
    while True:
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list) and chance.random() < 0.8):
            break
        holder = holder[key]
    holder[key] = chance.choice(
        [None, True, -1, 1e99, "", "\ud800", "*", [], [[]], {}, {"value": {}}]
    )
    return json.dumps(document).encode()


def with_wrong_extensions(data, chance):
    """Still with valid checksums, likewise."""
    puzzle = puz.load(data)
    code = chance.choice([b"GRBS", b"RTBL", b"GEXT", b"RUSR"])
    puzzle.extensions[code] = bytes(chance.choices(b"\0\1\x80 0:;A", k=chance.randint(1, 50)))
    return puzzle.tobytes()


@pytest.mark.parametrize(
    ("kind", "damage"),
    [
        *((kind, damaged) for kind in FORMATS),
        ("ipuz", with_a_wrong_value),
        ("puz", with_wrong_extensions),
    ],
)
def test_a_damaged_file_gives_a_clear_error_or_a_valid_grid(kind, damage):
    errors = 0
    for seed in range(sample(120, 800)):
        chance = random.Random(seed)
        data = damage(written(kind, random_grid(kind, chance)), chance)
        try:
            grid = xword_cp.read_grid(io.BytesIO(data))
        except InputError as error:
            errors += bool(error.cause)
            continue
        assert {len(row) for row in grid.rows} == {grid.width}
        assert xword_cp.read_grid(io.BytesIO(ipuz_bytes(grid))).numbers == grid.numbers, seed
    assert errors > sample(7, 50)
