"""No dupes, no reuse and reworking, held against brute force."""

import itertools
import random
from dataclasses import replace

import pytest

import xword_cp
from known_puzzle import Puzzle, listed
from ruled_puzzles import by_brute_force, cases, ruled_puzzle
from support import again, grid, sample, tiny, write
from xword_cp import Rules
from xword_cp.control import Deadline
from xword_cp.engine.parallel.units import enumerate_cube
from xword_cp.engine.tuning import Tuning
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.count.task import count
from xword_cp.tasks.fill import fills
from xword_cp.tasks.job import Job

ROOTS = {
    **dict.fromkeys(["eat", "ate", "eats"], "eat"),
    **dict.fromkeys(["tea", "teas"], "tea"),
    **dict.fromkeys(["sit", "sat", "sits"], "sit"),
    **dict.fromkeys(["set", "sets"], "set"),
    **{word: word for word in ["era", "tie", "east", "seat", "test", "the"]},
}
GRIDS = ["000/***/000/***/000", "0000/0***/0*00", "000*/**0*/0000", "eat*/****/0000/***0/***0"]


def found(job, limit=None, **options):
    return sorted(tuple(fill.entries.values()) for fill in fills(job, limit, **options))


@pytest.mark.parametrize("seed", range(sample(8, 24)))
def test_no_dupes_agrees_with_brute_force(seed):
    scores = dict.fromkeys(random.Random(seed).sample(sorted(ROOTS), 13), 50)
    crossword = grid(GRIDS[seed % 4].replace("0*00", "0***"))
    expected = [
        entries
        for entries in by_brute_force(scores, crossword)
        if len({ROOTS[word] for word in entries.values()}) == len(entries)
    ]
    job = Job(
        WordList(scores),
        crossword,
        Rules(no_dupes=True),
        tuning=tiny(seed) if seed % 3 else Tuning(),
    )
    assert found(job) == listed(expected)
    assert count(again(job)).fills == len(expected)


def test_a_cube_may_have_words_that_share_a_run_with_a_given_entry():
    words = WordList(dict.fromkeys(["abc", "bcd", "xyz", "yzx"], 50))
    job = Job(words, grid("abcd/****/000*"), Rules(max_shared=2))
    fills = []
    enumerate_cube(job.solver.base, job.problem.allowed, fills.append, Deadline())
    assert sorted(job.fill(fill).entries["2A"] for fill in fills) == ["xyz", "yzx"]


def test_check_names_a_dupe_unless_both_were_given(cli):
    words, rows = write("words.txt", "eat/ate"), "e a t/* * */a t e"
    write("Solutions/sol1.txt", rows)
    assert (
        "shares the word 'eat'"
        in cli("check", words, write("g.txt", "000/***/000"), "Solutions", "--no-dupes").out
    )
    assert cli("check", words, write("g.txt", rows), "Solutions", "--no-dupes").code == 0


def test_fills_without_reuse_share_no_word_and_leave_no_further_one():
    several = 0
    for seed, job, every in cases(range(sample(30, 150))):
        puzzle = ruled_puzzle(seed)
        puzzle = replace(puzzle, rules=replace(job.rules, no_reuse=True), min_difference=None)
        chosen = [fill.entries for fill in fills(again(job, rules=puzzle.rules), None)]
        for number, entries in enumerate(chosen):
            assert entries in every, seed
            assert puzzle.may_follow(entries, chosen[:number]), seed
        assert not any(puzzle.may_follow(entries, chosen) for entries in every), seed
        several += len(chosen) > 1
    assert several > sample(2, 10)


def test_the_best_fills_and_a_batch_reuse_no_word_either(cli):
    words = write("words.txt", "cat;60/dog;50/hen;40/owl;30/elk;20")
    ran = cli(
        "solve", words, write("grids/a.txt", "000/***/000"), 2, "--best", "--no-reuse", "--json"
    )
    assert ran.json["scores"] == [110, 70]
    assert cli("check", words, "grids/a.txt", "Solutions", "--no-reuse").code == 0
    write("grids/b.txt", "000/***/000")
    ran = cli("batch", words, "grids", "--best", "--no-reuse", "--json", "--out", "week")
    assert [each["scores"] for each in ran.json["grids"]] == [[110], [70]]


@pytest.mark.parametrize("seed", range(sample(4, 12)))
def test_a_rework_gives_every_other_fill_of_its_cells(seed):
    chance = random.Random(seed)
    scores = dict.fromkeys(
        chance.sample(list(map("".join, itertools.product("abc", repeat=3))), 22), 50
    )
    whole = next(xword_cp.solve(scores, grid("000/000/000"), seed=seed))
    before = Puzzle(seed, scores, "/".join(map("".join, whole.rows)))
    reworked = before.edited("rework a range", rework=["R1C1:R3C2"], keep=["5A"])
    assert reworked.grid.rows[2] == before.grid.rows[2]
    assert whole.entries not in reworked.fills
    job = Job(WordList(scores), reworked.grid, tuning=tiny(seed) if seed % 2 else Tuning())
    assert found(job) == listed(reworked.fills)
    assert count(again(job)).fills == len(reworked.fills)


def test_a_refilled_entry_is_change_enough_for_a_rework_that_covers_it():
    edited = xword_cp.edit(grid("cat/o**/w**"), refill="1A", rework="R1C1:R1C3")
    assert [fill.entries["1A"] for fill in xword_cp.solve(["cot"], edited, None)] == ["cot"]


@pytest.mark.parametrize(("cell", "fills"), [("ar", 1), ("~", 1), ("*", 1), ("a", 0)])
def test_a_reworked_entry_that_cannot_come_back_has_changed(cell, fills):
    reworked = xword_cp.edit(grid("cat/o**/w**"), rework="R1C1")
    edited = xword_cp.edit(reworked, cells={(0, 1): cell})
    assert xword_cp.count(["cat", "cart", "cow"], edited).fills == fills


def test_a_refill_lists_the_other_entries_that_it_changed(cli):
    puzzle = write("words.txt", "bat/bow"), write("grid.txt", "cat/o*e/win")
    assert "also changes 1D COW to BOW" in cli("solve", *puzzle, "--refill", "1A").err
    assert cli("solve", *puzzle, "--refill", "1A", "--keep", "1D").code == 1
    assert "both kept and refilled" in cli("solve", *puzzle, "--refill", "1A", "--keep", "1A").err
    assert "not within R1C1:R3C3" in cli("solve", *puzzle, "--rework", "R1C1:R5C5").err


def test_explain_prefers_a_pair_of_blocks_to_losing_an_entry(english):
    rows = "00000/00000/crane/00000/00000"
    words = {word: 50 for word, score in english.items() if score >= 50 and len(word) < 5}
    assert xword_cp.explain({**words, "crane": 50}, grid(rows)).change.startswith(
        "add blocks in row"
    )
