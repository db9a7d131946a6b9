import random
import re

import pytest

import xword_cp
from support import sample, solutions, write
from xword_cp import XwordError
from xword_cp.tasks.crisscross.board import Board
from xword_cp.tasks.crisscross.rounds import OVERFULL, ROOMY, TIGHT

# One process compiles the annealing.
pytestmark = pytest.mark.xdist_group("crisscross")

BIRDS = ["heron", "owl", "raven", "wren", "eagle", "tern", "swallow"]


def checked(rows, words):
    """The words of a layout, once it is seen to be in one piece and to have no other run."""
    lines = ["".join(line) for line in (*rows, *zip(*rows, strict=True))]
    runs = [run for line in lines for run in re.findall(r"[^\W_]{2,}", line)]
    assert len(set(runs)) == len(runs)
    assert set(runs) <= set(words)
    cells = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell.isalpha()}
    reached = [min(cells)]
    for r, c in reached:
        reached += cells & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} - set(reached)
    assert len(reached) == len(cells)
    return runs, sum(map(len, runs)) - len(cells)


@pytest.mark.parametrize("schedule", [OVERFULL, TIGHT, ROOMY])
def test_every_layout_passes_an_independent_check(schedule):
    for seed in range(sample(10, 40)):
        chance = random.Random(seed)
        letters, size = (
            "abcdeяж"[: chance.randint(2, 7)],
            (chance.randint(2, 9), chance.randint(6, 9)),
        )
        words = sorted(
            {"".join(chance.choices(letters, k=chance.randint(2, 6))) for _ in range(25)}
        )
        board = Board(words, size, chance, short_first=schedule is OVERFULL)
        for temperature in (schedule.hot, schedule.cold):
            board.anneal(schedule.weights, temperature, 30_000)
            layout = board.best()
            runs, crossings = checked(layout.rows, words)
            assert (len(runs), crossings) == (layout.words, layout.crossings), seed
            assert len(layout.rows) <= size[0]
            assert len(layout.rows[0]) <= size[1]


def test_without_a_size_all_words_are_placed_in_different_layouts():
    found = xword_cp.crisscross(BIRDS, 2, time_limit=sample(1, None), jobs=1)
    assert (found.left_out, len(set(found.fills))) == ({}, 2)
    for fill, crossings in zip(found.fills, found.crossings, strict=True):
        runs, counted = checked(fill.rows, BIRDS)
        assert (sorted(runs), counted) == (sorted(BIRDS), crossings)


def test_words_that_are_left_out_are_named_with_the_reason(cli):
    words = write("words.txt", "owl/wren/tern/nightingale/ibis/a")
    ran = cli("crisscross", words, "--size", 6, "--json", "--time-limit", 60, "--jobs", 1)
    assert (ran.code, ran.json["placed"], len(solutions())) == (1, [3], 1)
    assert "left out nightingale: it has 11 letters" in ran.err
    assert "left out ibis: it shares no letter" in ran.err


def test_the_lists_clues_are_in_the_written_puzzle(cli):
    words = write("words.csv", "word,clue/barn owl,It hunts mice/wren,A tiny singer")
    options = "--format", "ipuz", "--title", "Birds", "--enumerations", "--time-limit", 60
    assert cli("crisscross", words, *options).code == 0
    about = xword_cp.read_grid("Solutions/sol1.ipuz").about
    texts = {clue.text for clue in about.clues.values()}
    assert (about.title, texts) == ("Birds", {"It hunts mice (4,3)", "A tiny singer (4)"})


def test_a_word_without_a_clue_is_named_unless_there_is_a_word_bank(cli):
    words = write("words.csv", "word,clue/owl,It hunts mice/wren,")
    assert (
        "no clue for wren; add that, or --word-bank"
        in cli("crisscross", words, "--time-limit", 60).err
    )
    assert "no clue" not in cli("crisscross", words, "--time-limit", 60, "--word-bank").err


def test_a_dictionary_is_refused_at_once(cli, english):
    with pytest.raises(XwordError, match="limit of 2,000; `first=M` takes its first ones"):
        xword_cp.crisscross(english)
    assert "limit of 2,000; --first M takes its first ones" in cli("crisscross", "english").err
