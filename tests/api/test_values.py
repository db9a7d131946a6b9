"""What grids, fills and messages show of themselves."""

import dataclasses
import inspect
import json
import pickle
import re

import pytest

import xword_cp
from support import RING, ROOT, grid, word_list
from xword_cp import Rules, XwordError, edit

WORDS = ["cat", "cow", "ten", "win"]
FULL = "cat/o*e/win"


def test_a_grid_shows_its_rows_and_slots():
    crossword = grid("c00/0*0/000")
    assert crossword.rows == (("c", "?", "?"), ("?", "*", "?"), ("?", "?", "?"))
    assert [slot.name for slot in crossword.slots] == ["1A", "3A", "1D", "2D"]
    slot = crossword.slot("1-down")
    assert (slot.title, slot.across, slot.pattern, slot.given) == ("1-Down", False, "c??", False)
    assert slot.cells == ((0, 0), (1, 0), (2, 0))


def test_a_fills_grid_has_the_clues_and_spellings_of_its_list():
    words = word_list("ice cream;60;A cold treat\n")
    (fill,) = xword_cp.solve(words, grid("0" * 8))
    assert (fill.grid.slots[0].clue, fill.scores) == ("A cold treat", {"1A": 60})
    assert fill.unfilled == grid("0" * 8)
    xword_cp.export(fill.grid, "out.puz", enumerations=True)
    assert xword_cp.read_grid("out.puz").slots[0].clue == "A cold treat (3,5)"


def test_a_pickled_fill_keeps_its_clues_but_not_the_whole_list(english):
    (fill,) = xword_cp.solve({**english, "zzz": "Snore"}, grid("zz0"))
    pickled = pickle.dumps(fill)
    assert len(pickled) < 5000
    assert pickle.loads(pickled).grid.slots[0].clue == "Snore"


def test_a_fill_goes_wherever_a_grid_does():
    (fill,) = xword_cp.solve(WORDS, grid("0a0/0*0/000"))
    assert list(xword_cp.solve(WORDS, fill)) == [fill]
    assert xword_cp.best(WORDS, fill).fills == (fill,)
    assert xword_cp.count(WORDS, fill).fills == 1
    assert xword_cp.explain(WORDS, fill).fillable
    assert [each.word for each in xword_cp.suggest(WORDS, fill, "1A").candidates] == ["cat"]
    assert xword_cp.advise(WORDS, fill).fill == fill
    assert xword_cp.inspect(WORDS, fill).words == 4
    assert xword_cp.check(WORDS, fill, ".").ok
    assert xword_cp.count(WORDS, edit(fill, refill="all")).fills == 2


def test_cells_and_blocks_are_set_one_by_one():
    changed = edit(grid("000/000/000"), cells={(1, 1): "#", (0, 0): "C", (0, 1): "[oa]"})
    assert (changed.rows, changed.subsets) == (grid("c00/0*0/000").rows, {(0, 1): "ao"})
    opened = edit(changed, cells={(1, 1): "?", (0, 0): "", (0, 1): "?"})
    assert opened == grid("000/000/000")


@pytest.mark.parametrize("cells", [{(3, 0): "a"}, {(-1, 0): "a"}, {(0, 0): "a*"}, {(0, 0): "\n;"}])
def test_a_cell_that_cannot_be_is_refused(cells):
    with pytest.raises(XwordError, match=r"no cell|cannot go in row 1, column 1"):
        edit(grid(RING), cells=cells)


def clues_of(crossword):
    return {slot.name: slot.clue for slot in crossword.slots if slot.clue}


def test_a_clue_stays_with_its_entry_and_goes_when_that_changes():
    clued = edit(grid(FULL), clues={"1A": "Pet", "3-Across": "Succeed", "2D": "X"})
    assert clues_of(edit(clued, cells={(0, 1): "u"})) == {"3A": "Succeed", "2D": "X"}
    assert clues_of(edit(clued, cells={(0, 0): "*"})) == {"2D": "X", "4A": "Succeed"}
    assert clues_of(edit(clued, clues={"1A": ""})) == {"3A": "Succeed", "2D": "X"}
    assert clues_of(edit(clued, entries={"1A": "cot"}, clues={"1A": "Bed"}))["1A"] == "Bed"


def test_bars_circles_and_headings_are_set():
    changed = edit(grid("0000"), bars=[((0, 2), True)], circles=[(0, 1)], title="T", notes="N")
    assert [slot.cells for slot in changed.slots] == [((0, 0), (0, 1)), ((0, 2), (0, 3))]
    assert (changed.circles, changed.title, changed.author, changed.notes) == (
        {(0, 1)},
        "T",
        "",
        "N",
    )


def test_a_reopened_entry_may_stay_and_a_reworked_one_may_not():
    assert xword_cp.count(["cot"], edit(grid("cat"), reopen="1A")).fills == 2
    assert xword_cp.count(["cot"], edit(grid("cat"), rework="1A")).fills == 1


def test_a_remedy_is_a_value_and_its_words_name_no_flag():
    found = xword_cp.explain({"cat": 30, "dog": 60}, grid("c00"), rules=Rules(min_score=50))
    assert found.change == "lower `min_score` to 30"
    assert found.change.worded(lambda name, value: "the floor") == "lower the floor to 30"
    assert found.remedy == (grid("c00"), Rules(min_score=30))
    assert json.loads(json.dumps(dataclasses.asdict(found)))["change"] == found.change
    assert pickle.loads(pickle.dumps(found)).remedy == found.remedy


def test_a_rework_without_another_fill_is_named_as_the_cause():
    found = xword_cp.explain(WORDS, edit(grid(FULL), rework="R1C1"))
    assert (found.conflict, found.minimal) == (("1A", "1D"), True)
    assert "rework" in found.reason
    assert xword_cp.count(WORDS, found.remedy[0]).fills == 1


def test_an_errors_advice_is_apart_from_its_fact():
    with pytest.raises(XwordError) as caught:
        xword_cp.export(edit(grid("0000"), bars=[((0, 2), True)]), "out.puz")
    message = pickle.loads(pickle.dumps(caught.value)).message
    assert message == "this grid has bars, which .puz cannot hold; use `format='ipuz'`"
    assert message.fact == "this grid has bars, which .puz cannot hold"
    assert (message.options, message.fact.options) == ({"format": "ipuz"}, {})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: xword_cp.design(WORDS, None), "limit must be a whole number from 1, not None"),
        (lambda: xword_cp.crisscross(WORDS, None), "limit must be a whole number from 1, not None"),
        (lambda: xword_cp.design(WORDS, size=0), "size must be .* not 0"),
        (lambda: xword_cp.design(WORDS, size=(5, None)), r"size must be .* not \(5, None\)"),
        (lambda: xword_cp.crisscross(WORDS, size=0), "size must be .* not 0"),
        (lambda: xword_cp.make_search(WORDS, size=0), "size must be .* not 0"),
        (lambda: xword_cp.best(WORDS, grid(RING), None, min_difference=1), "takes a number"),
    ],
)
def test_a_wrong_number_is_refused_in_plain_words(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_manual_lists_every_public_name_and_argument():
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    shorthands = {
        "...": "rules, time_limit, cancel, progress",
        "PRINTING": "enumerations, word_bank, paper, reveal, headings",
        "READING": "my_words, first, fold_accents, columns, header, encoding",
    }
    for name in xword_cp.__all__:
        value = getattr(xword_cp, name)
        if not inspect.isfunction(value):
            assert f"`{name}`" in manual
            continue
        written = re.search(rf"^\| `{name}\((.*?)\)` \|", manual, re.MULTILINE)[1]
        for shorthand, meaning in shorthands.items():
            written = written.replace(shorthand, meaning)
        documented = set(re.findall(r"(?:^|, )(\w+)", written))
        if name == "batch":  # It passes `progress` on, among the other options.
            documented ^= {"progress", "options"}
        assert documented == set(inspect.signature(value).parameters), name
