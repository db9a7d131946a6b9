"""The spaces and hyphens that a user writes reach the enumerations."""

import pickle
from dataclasses import replace

import pytest

import xword_cp
from editing_page import opened
from support import grid, word_list, write
from xword_cp import Rules
from xword_cp.editor.settings import Settings
from xword_cp.formats.grids.shown_clues import shown_clues
from xword_cp.puzzle.clues import respelt
from xword_cp.puzzle.grid import Clue
from xword_cp.puzzle.rules import digest_of

STORM = "STORM IN A TEACUP"


def clue_texts(path):
    return [clue.with_enumeration for clue in shown_clues(xword_cp.read_grid(path)).values()]


def test_rules_remember_spellings_which_change_neither_equality_nor_digest():
    rules, bare = Rules(include=["Ice cream", "cat"]), Rules(include=["icecream", "cat"])
    in_editor = Settings().with_rules(rules, rules).rules(rules)
    for copy in rules, replace(rules, min_score=1), pickle.loads(pickle.dumps(rules)), in_editor:
        assert copy.spellings == {"icecream": "ice cream"}
    assert (rules, hash(rules), repr(rules)) == (bare, hash(bare), repr(bare))
    words = word_list("cat")
    assert digest_of(rules, words) == digest_of(bare, words)


@pytest.mark.parametrize("options", [(), ("--best",), ("--repair",)])
def test_solve_enumerates_an_included_phrase(cli, options):
    puzzle = write("words.txt", "cat"), write("grid.txt", "0" * 14)
    cli("solve", *puzzle, "--include", STORM, "--enumerations", "--format", "ipuz", *options)
    assert clue_texts("Solutions/sol1.ipuz") == ["(5,2,1,6)"]


def test_design_enumerates_an_included_phrase(cli):
    options = "--size", 4, "--include", "at it", "--time-limit", 2, "--jobs", 1
    ran = cli("design", "english", *options, "--enumerations", "--format", "ipuz")
    assert ran.code == 0, ran.err
    assert "(2,2)" in clue_texts("Solutions/sol1.ipuz")


def test_the_editor_enumerates_an_included_phrase():
    keeper = opened(write("row.txt", "icecream"), include=["ice cream"])
    xword_cp.export(keeper.workspace.grid(keeper.document), "out.ipuz", enumerations=True)
    assert clue_texts("out.ipuz") == ["(3,5)"]


@pytest.mark.parametrize("ending", ["puz", "ipuz"])
def test_setting_an_entry_mends_its_enumeration(cli, ending):
    old, new = f"old.{ending}", f"new.{ending}"
    puzzle = xword_cp.edit(grid("0" * 14), entries={"1A": "stormin ateacup"})
    xword_cp.export(puzzle, old, clues={"1A": "Fuss"}, enumerations=ending == "puz")
    assert cli("export", old, new, "--set", f"1A={STORM}", "--enumerations").code == 0
    assert clue_texts(new) == ["Fuss (5,2,1,6)"]


@pytest.mark.parametrize(
    ("text", "spelling", "expected"),
    [
        ("Treat (8)", "ice cream", "Treat (3,5)"),
        ("(3, 5) ", "ice-cream", "(3-5) "),
        ("Film (1937)", "ice cream", "Film (1937)"),
        ("Single (45)", "ice cream", "Single (45)"),
        ("Treat (2 words)", "ice cream", "Treat (2 words)"),
        ("Treat (3,5)", "ice'cream", "Treat (3,5)"),
    ],
)
def test_only_an_enumeration_in_a_clues_text_is_replaced(text, spelling, expected):
    assert respelt(Clue("icecream", text), spelling).text == expected


def test_a_clue_of_several_slots_keeps_its_enumeration():
    clue = Clue("icecream", "Summer sight (8,3)", (("2D", "van"),), "8,3")
    assert respelt(clue, "ice cream") == clue
