"""`advise`, held against brute force."""

import random

import pytest

import xword_cp
from ruled_puzzles import by_brute_force, cases
from support import grid, word_list
from xword_cp.puzzle.cells import OPEN


@pytest.mark.parametrize("first", range(0, 120, 40))
def test_all_that_it_says_on_the_way_is_true(first):
    kinds = set()
    for seed, job, fills in cases(range(first, first + 40)):
        slots = [slot for slot in job.grid.slots if not (slot.given or slot.wild)]
        if not slots:
            continue
        slot, told = random.Random(seed).choice(slots), []
        options = {"rules": job.rules, "top": 1000, "progress": told.append}
        last = xword_cp.advise(job.words, job.grid, slot.name, **options)
        good = {fill[slot.name] for fill in fills}
        assert (last.status, last.explanation.fillable) == ("complete", bool(fills)), seed
        assert ({each.word for each in last.candidates}, last.total) == (good, len(good)), seed
        for advice in (*told, last):
            assert {each.word for each in advice.candidates if each.proven} <= good, seed
            assert good.isdisjoint(each.word for each in advice.refuted), seed
            assert advice.fill is None or advice.fill.entries in fills, seed
            for word in good:
                for place, symbol, letter in zip(slot.places, slot.pattern, word, strict=True):
                    assert symbol != OPEN or letter in advice.letters[place], seed
        if last.explanation.change_fills_grid:
            assert any(by_brute_force(job.words.scores, *last.remedy)), seed
        kinds.add((bool(fills), last.explanation.change_fills_grid))
    assert kinds == {(True, False), (False, True), (False, False)}


def test_a_full_slot_gets_other_words_even_if_the_grid_has_no_fill():
    advice = xword_cp.advise(["cat", "cow", "ten", "win"], grid("cax/0*0/000"), "1A", matching="W")
    assert advice.explanation.fillable is False
    assert [(each.word, each.proven) for each in advice.candidates] == [("cow", True)]


@pytest.mark.parametrize(
    "rules", [{"min_score": 45}, {"exclude": ["cows"]}, {"no_dupes": True}, {"max_shared": 2}]
)
def test_a_crossing_that_is_taken_on_trust_strikes_no_word(rules):
    words, rules = word_list("cat;60\ncut;60\ncows;40\ncow;60\n"), xword_cp.Rules(**rules)
    advice = xword_cp.advise(words, grid("cat*c/o***o/w***w/s****"), "1A", rules=rules)
    assert {each.word for each in advice.candidates if each.proven} == {"cat", "cut"}
