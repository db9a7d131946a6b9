"""A wrong argument raises TypeError or ValueError, with a text that says what is wanted."""

import io

import pytest

import xword_cp
from xword_cp import edit

WORDS = ["cat", "cow", "ten", "win"]
GRID = xword_cp.parse_grid("c00\n0*0\n000")
FULL = xword_cp.parse_grid("cat\no*e\nwin")

TAKING_RULES = {
    "solve": lambda rules: xword_cp.solve(WORDS, GRID, rules=rules),
    "best": lambda rules: xword_cp.best(WORDS, GRID, rules=rules),
    "count": lambda rules: xword_cp.count(WORDS, GRID, rules=rules),
    "design": lambda rules: xword_cp.design(WORDS, size=3, rules=rules),
    "inspect": lambda rules: xword_cp.inspect(WORDS, GRID, rules=rules),
    "report": lambda rules: xword_cp.report(WORDS, [], io.BytesIO(), rules=rules),
    "batch": lambda rules: xword_cp.batch(WORDS, "grids", out="fills", rules=rules),
}


@pytest.mark.parametrize("name", TAKING_RULES)
def test_rules_must_be_a_rules(name):
    with pytest.raises(TypeError, match="rules must be a Rules"):
        TAKING_RULES[name]({"min_score": 40})


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda: xword_cp.solve(GRID, WORDS), "the words first"),
        (lambda: xword_cp.solve([1, 2], GRID), "a word must be text"),
        (lambda: xword_cp.solve(WORDS, GRID, show_model=True), "such as print"),
        (lambda: xword_cp.suggest(WORDS, GRID, GRID.slots[0]), "a slot's name"),
        (lambda: xword_cp.read_words(WORDS), "a path or an open file"),
        (lambda: xword_cp.parse_grid(["c00", "000"]), "the grid must be text"),
        (lambda: edit(GRID, cells={"R1C1": "a"}), "a row and a column"),
        (lambda: edit(GRID, cells=[((0, 0), "a")]), "a row and a column"),
        (lambda: edit(GRID, cells={(0, 0): None}), "a cell must be text"),
        (lambda: edit(GRID, entries={"1A": None}), "an entry must be text"),
        (lambda: edit(FULL, rework=[(0, 0)]), "the name of a slot or of cells"),
        (lambda: xword_cp.export(FULL, None, format="txt"), "an open binary file"),
        (lambda: xword_cp.report(WORDS, [FULL], io.BytesIO()), "must be a Fill"),
    ],
)
def test_an_argument_of_the_wrong_type_is_a_type_error(call, text):
    with pytest.raises(TypeError, match=text):
        call()


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: xword_cp.design(WORDS, style="other"), "style"),
        (lambda: xword_cp.design(WORDS, symmetry="other"), "symmetry"),
        (lambda: xword_cp.inspect(WORDS, GRID, style="other"), "style"),
        (lambda: xword_cp.parse_grid("00", format="other"), "format"),
        (lambda: xword_cp.export(FULL, io.BytesIO(), format="svg", sheet="other"), "sheet"),
    ],
)
def test_an_unknown_choice_is_told_the_known_ones(call, name):
    with pytest.raises(ValueError, match=rf"{name} must be one of \w+, .*, not 'other'"):
        call()


def test_best_says_that_all_fills_is_what_a_rule_between_fills_cannot_have():
    with pytest.raises(xword_cp.XwordError, match="number for `limit`, and cannot give all fills"):
        xword_cp.best(WORDS, GRID, None, rules=xword_cp.Rules(no_reuse=True))


def test_an_error_in_show_model_reaches_a_caller_that_has_all_its_fills():
    with pytest.raises(ZeroDivisionError):
        list(xword_cp.solve(WORDS, GRID, 1, show_model=lambda text: 1 / 0))
