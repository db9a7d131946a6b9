import itertools
import random
import re
import threading

import pytest

import xword_cp
from step_clock import CLOCK
from support import sample, solutions, write
from xword_cp import Status, XwordError
from xword_cp.formats.grids.shown_clues import shown_clues
from xword_cp.tasks.crisscross.board import Board
from xword_cp.tasks.crisscross.rounds import OVERFULL, ROOMY, TIGHT, WHOLE_TIGHT

# One process compiles the annealing.
pytestmark = pytest.mark.xdist_group("crisscross")

BIRDS = ["heron", "owl", "raven", "wren", "eagle", "tern", "swallow"]
RHYMES = "cat hat bat mat rat dog log fog pig wig sun bun run bed red web zip fox six jug"
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопярстувшжыз")


def checked(rows, words):
    """The words of a layout, once it is seen to be in one piece and to have no other run."""
    lines = ["".join(line) for line in (*rows, *zip(*rows, strict=True))]
    runs = [run for line in lines for run in re.findall(r"[^\W_]{2,}", line)]
    assert len(set(runs)) == len(runs)
    assert set(runs) <= set(words)
    cells = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell.isalpha()}
    reached = [min(cells)]
    unreached = cells - set(reached)
    for r, c in reached:
        neighbours = unreached & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
        reached += neighbours
        unreached -= neighbours
    assert not unreached
    return runs, sum(map(len, runs)) - len(cells)


def runs_of(cells):
    """Each run of two or more letters, with its first cell and its direction."""
    runs = set()
    for (r, c), (down, right) in itertools.product(cells, [(0, 1), (1, 0)]):
        if (r - down, c - right) not in cells:
            line = ((r + i * down, c + i * right) for i in itertools.count())
            text = "".join(map(cells.get, itertools.takewhile(cells.__contains__, line)))
            if len(text) > 1:
                runs.add((text, r, c, down))
    return runs


def words_that_fit(rows, words, size):
    """The words that can be written across a letter, so that they are the one new run."""
    cells = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x.isalpha()}
    runs = runs_of(cells)
    fitting = set()
    for word in set(words) - {text for text, *_ in runs}:
        for (r, c), at, down in itertools.product(cells, range(len(word)), (0, 1)):
            if cells[r, c] != word[at]:
                continue
            new = {(r + i * down, c + i * (1 - down)): x for i, x in enumerate(word, -at)}
            both = cells | new
            if both != new | cells or runs_of(both) != runs | {(word, *min(new), down)}:
                continue
            axes = zip(zip(*both, strict=True), size, strict=True)
            if all(max(axis) - min(axis) < side for axis, side in axes):
                fitting.add(word)
    return fitting


def test_the_check_for_words_that_fit_knows_one_when_it_sees_it():
    assert words_that_fit(["dog"], ["dog", "log", "dogs", "cat"], (3, 3)) == {"log"}
    assert not words_that_fit(["dog"], ["dog", "log"], (2, 3))


@pytest.mark.parametrize("schedule", [OVERFULL, TIGHT, ROOMY, WHOLE_TIGHT])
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
        if schedule is WHOLE_TIGHT:
            board.start_greedily(lambda: None)
            assert not words_that_fit(board.best().rows, words, size), seed
        for temperature in (schedule.hot, schedule.cold):
            board.anneal(schedule.weights, temperature, 30_000)
            for layout in (board.best(), board.completed(size)):
                runs, crossings = checked(layout.rows, words)
                assert (len(runs), crossings) == (layout.words, layout.crossings), seed
                assert len(layout.rows) <= size[0]
                assert len(layout.rows[0]) <= size[1]
            assert not words_that_fit(layout.rows, words, size), seed


@pytest.mark.parametrize("size", [None, (9, 9), (4, 14)])
def test_no_word_that_fits_is_left_out(size):
    words = RHYMES.split()
    for seed in range(sample(2, 10)):
        found = xword_cp.crisscross(words, 3, size=size, seed=seed, time_limit=0.2, jobs=1)
        assert found.fills
        for fill in found.fills:
            checked(fill.rows, words)
            assert not words_that_fit(fill.rows, words, size or (200, 200)), seed


def test_boards_that_fall_apart_are_then_kept_in_one_piece():
    found = xword_cp.crisscross(RHYMES.split(), size=12, time_limit=1, jobs=1)
    assert len(found.fills[0].entries) >= 11


@pytest.mark.parametrize(
    ("count", "shortest", "size", "alphabet"),
    [(250, 3, None, {}), (500, 3, 90, CYRILLIC), (500, 11, None, {}), (2000, 3, None, {})],
)
def test_a_long_list_is_placed(english, count, shortest, size, alphabet):
    pool = [word for word in english if shortest <= len(word) <= shortest + 8 and word.isalpha()]
    words = [word.translate(alphabet) for word in random.Random(0).sample(pool, count)]
    found = xword_cp.crisscross(words, size=size, time_limit=0.05, jobs=1)
    runs, _ = checked(found.fills[0].rows, words)
    assert len(runs) == count


def test_a_layout_is_there_before_any_annealing_has_ended(monkeypatch):
    cancel = threading.Event()
    monkeypatch.setattr(CLOCK, "on_step", cancel.set)
    found = xword_cp.crisscross(BIRDS, jobs=1, cancel=cancel)
    assert (found.status, len(found.fills)) == (Status.INTERRUPTED, 1)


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
    puzzle = xword_cp.read_grid("Solutions/sol1.ipuz")
    texts = {clue.with_enumeration for clue in shown_clues(puzzle).values()}
    assert (puzzle.title, texts) == ("Birds", {"It hunts mice (4,3)", "A tiny singer (4)"})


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
