import itertools
import random

import pytest

import brute_force
import xword_cp
from brute_force import Sketch
from support import PUZZLES, grid, random_puzzle, sample, tiny, tuned, write
from xword_cp import Rules
from xword_cp.engine.tuning import Tuning

WORDS = "cat/cow/ten/win/tin/won/cot/hat/how"
FINISHED = "cat/o*e/win"


def changed(before, fill):
    return {slot.name for slot in before.slots if fill.entries[slot.name] != slot.pattern}


def test_a_repair_changes_as_few_entries_as_any_fill_does():
    repaired = impossible = 0
    for seed in range(sample(80, 800)):
        scores, rows = random_puzzle(seed, "0" * 9 + "*")
        chance, blank = random.Random(seed), xword_cp.edit(grid(rows), refill="all")
        every = brute_force.solutions(scores, Sketch.of(blank), Rules())
        fills = list(itertools.islice(every, 500))
        if not 0 < len(fills) < 500 or any(len(slot.cells) == 1 for slot in blank.slots):
            continue
        first = chance.choice(fills)
        finished = xword_cp.edit(blank, cells=first.letters)
        rules = Rules(
            exclude=chance.choices(list(first.entries.values()), k=chance.randint(0, 2)),
            min_score=chance.choice([None, None, 50]),
            max_shared=chance.choice([None, None, 2]),
        )
        allowed = [each.entries for each in brute_force.solutions(scores, Sketch.of(blank), rules)]
        with tuned(tiny(seed) if seed % 2 else Tuning()):
            found = list(xword_cp.solve(scores, finished, rules=rules, repair=True))
        if not allowed:
            assert not found, seed
            impossible += 1
            continue
        fewest = min(len(entries.items() - first.entries.items()) for entries in allowed)
        assert found[0].entries in allowed, seed
        assert len(changed(finished, found[0])) == fewest, seed
        repaired += fewest > 1
    assert repaired > sample(4, 50)
    assert impossible > sample(1, 10)


@pytest.mark.parametrize("task", ["solve", "best"])
def test_a_full_size_repair_is_local_and_keeps_the_other_clues(english, task):
    rules = Rules(min_score=35)
    blank = xword_cp.read_grid(PUZZLES / "daily-15.txt")
    (fill,) = xword_cp.solve(english, blank, rules=rules)
    finished = xword_cp.edit(fill, clues={name: f"Clue {name}" for name in fill.entries})
    rules = Rules(min_score=35, exclude=[fill.entries["1A"]])
    if task == "solve":
        (repaired,) = xword_cp.solve(english, finished, rules=rules, repair=True)
    else:
        (repaired,) = xword_cp.best(english, finished, rules=rules, repair=True, time_limit=5).fills
    names = changed(finished, repaired)
    assert "1A" in names
    assert len(names) <= 6
    assert {slot.name for slot in repaired.grid.slots if not slot.clue} == names


def test_the_command_says_what_it_replaces_and_why(cli):
    inputs = write("words.txt", WORDS), write("grid.txt", FINISHED)
    ran = cli("solve", *inputs, "--repair", "--exclude", "cat", "--out", "-")
    assert ran.out == "c o t\no * e\nw i n\n"
    assert "1A CAT is excluded" in ran.err
    assert "replacing 1 entry (no fewer will do): 1A CAT" in ran.err


def test_a_sound_grid_comes_back_as_it_was(cli):
    ran = cli("solve", write("words.txt", WORDS), write("grid.txt", FINISHED), "--repair")
    assert (ran.code, "no entry has to change" in ran.err) == (0, True)
    assert ran.out.startswith("c a t\no * e\nw i n\n")


def test_a_word_that_the_user_has_banned_is_replaced(cli):
    inputs = write("words.txt", WORDS), write("grid.txt", FINISHED)
    ran = cli("solve", *inputs, "--repair", "--my-words", write("mine.txt", "win;0"), "--out", "-")
    assert ran.out.endswith("w o n\n")


def test_an_entry_that_is_set_stays_and_its_crossings_are_mended(cli):
    inputs = write("words.txt", f"{WORDS}/pen"), write("grid.txt", FINISHED)
    ran = cli("solve", *inputs, "--repair", "--set", "1A=hip", "--out", "-")
    assert ran.out == "h i p\no * e\nw i n\n"
    ran = cli("solve", *inputs, "--repair", "--set", "1A=zip", "--out", "-")
    assert (ran.code, ran.out) == (1, "")


def test_a_kept_entry_stays_even_if_that_leaves_no_repair(cli):
    inputs = write("words.txt", WORDS), write("grid.txt", FINISHED), "--repair", "--exclude", "cow"
    assert cli("solve", *inputs, "--keep", "1A", "--out", "-").out == "c a t\no * e\nt i n\n"
    assert cli("solve", *inputs, "--keep", "3A", "--out", "-").out == "h a t\no * e\nw i n\n"
    assert cli("solve", *inputs, "--keep", "1A,3A").code == 1


def test_a_long_unlisted_entry_is_taken_for_the_theme():
    finished, rules = grid("topbanana/e********/n********"), Rules(exclude=["ten"])
    words = ["ten", "hen", "hopbanana"]
    assert not list(xword_cp.solve(words, finished, rules=rules, repair=True))
    (fill,) = xword_cp.solve([*words, "topbanana"], finished, rules=rules, repair=True)
    assert fill.entries == {"1A": "hopbanana", "1D": "hen"}
    clued = {"ten": "", "tin": "Metal"}
    (fill,) = xword_cp.solve(clued, finished, rules=Rules(clued=True), repair=True)
    assert fill.entries == {"1A": "topbanana", "1D": "tin"}


def test_a_long_entry_is_spared_even_if_more_short_ones_must_change():
    finished = grid("topbanana/e********/nab******")
    words = ["topbanana", "hopbanana", "ten", "hen", "nab", "tax", "xis"]
    (fill,) = xword_cp.solve(words, finished, rules=Rules(exclude=["ten"]), repair=True)
    assert list(fill.entries.values()) == ["topbanana", "xis", "tax"]


def test_a_higher_floor_is_reached_however_much_must_change(english):
    with xword_cp.solve(english, xword_cp.read_grid(PUZZLES / "midi-9.txt"), None) as fills:
        fill = next(fills)  # Where all fills are wanted, scores have no say in the first.
    rules = Rules(min_score=50)
    (repaired,) = xword_cp.solve(english, fill, rules=rules, repair=True, time_limit=4)
    assert min(fill.scores.values()) < 50 <= min(repaired.scores.values())


def test_under_clued_an_entry_with_a_clue_of_its_own_is_sound():
    words = {"cow": "Moo maker", "ten": "Nine plus one", "win": "Come first", "cot": "Camp bed"}
    for clues, expected in (({}, "cot"), ({"1A": "Purring pet"}, "cat")):
        finished = xword_cp.edit(grid(FINISHED), clues=clues)
        (fill,) = xword_cp.solve(words, finished, rules=Rules(clued=True), repair=True)
        assert fill.entries["1A"] == expected
