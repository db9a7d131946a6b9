"""`advise`, held against brute force."""

import random

import pytest

import xword_cp
from support import grid, word_list


@pytest.mark.xdist_group("random puzzles")
def test_all_that_it_says_on_the_way_is_true(random_puzzles):
    kinds = set()
    for puzzle in random_puzzles:
        names = [name for name in puzzle.sketch.slots if name not in puzzle.sketch.wild]
        if not names:
            continue
        name, told = random.Random(puzzle.seed).choice(names), []
        options = puzzle.options | {"top": 1000, "progress": told.append}
        last = xword_cp.advise(puzzle.words, puzzle.grid, name, **options)
        good = {entries[name] for entries in puzzle.fills_to_suggest_from(name)}
        assert (last.status, last.explanation.fillable) == ("complete", bool(puzzle.solutions))
        assert ({each.word for each in last.candidates}, last.total) == (good, len(good))
        assert last.explanation.minimal or last.fill
        for advice in (*told, last):
            assert {each.word for each in advice.candidates if each.proven} <= good
            assert good.isdisjoint(each.word for each in advice.refuted)
            assert advice.fill is None or advice.fill.entries in puzzle.fills
            for solution in puzzle.solutions:
                assert all(letter in advice.letters[at] for at, letter in solution.letters.items())
            puzzle.assert_explained_by(advice.explanation)
            assert advice.remedy == advice.explanation.remedy
        kinds.add((bool(puzzle.solutions), last.explanation.change_fills_grid))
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
