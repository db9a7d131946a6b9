import random

import pytest

import xword_cp
from support import PUZZLES, grid, on_terminal, write
from xword_cp.puzzle.clue_checks import giveaway
from xword_cp.puzzle.pattern import chokes, groups


def flaws(rows, words=(), **options):
    return {
        x.kind: x.slots or x.cells for x in xword_cp.inspect(words, grid(rows), **options).flaws
    }


def test_a_sound_grid_has_its_measures_and_no_flaw(english):
    found = xword_cp.inspect(english, grid("*0000/00000/00000/00000/0000*"))
    assert (found.words, found.blocks, found.threes, found.cheaters) == (10, 2, 0, 2)
    assert (found.symmetry, found.mean_length, found.flaws) == ("rotational", 4.6, ())


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("*000/0000/0000/0000", {"symmetry": ((3, 3),)}),
        (
            "000*000/000*000/000*000",
            {"islands": tuple((r, c) for r in range(3) for c in (4, 5, 6))},
        ),
        ("*00/000/00*", {"short": ("1A", "4A", "2D", "3D")}),
        ("000/0*0/000", {"unchecked": ((0, 1), (1, 0), (1, 2), (2, 1))}),
    ],
)
def test_a_flaw_of_the_pattern_is_named_with_its_place(rows, expected):
    assert flaws(rows) == expected


def test_a_lattice_may_have_unchecked_cells_but_not_two_in_a_row():
    assert flaws("000/0*0/000", style="british") == {}
    assert flaws("0000/0**0/0000", style="british") == {"unchecked": ("1A", "3A")}


def test_too_many_words_are_a_flaw_of_a_full_size_grid():
    rows = "/".join(["00*00*00*00*000"] * 7)
    assert "words" in flaws(f"{rows}/{'0' * 15}/{rows}")
    assert "words" not in flaws((PUZZLES / "daily-15.txt").read_text())


def test_dupes_and_weak_and_unlisted_entries_are_named():
    words = {"eat": 50, "ate": 50, "tee": 30, "cow": 50, "hen": 50}
    found = flaws("eat/x*e/ate", words, style="british")
    assert found == {"dupe": ("1A", "3A"), "weak": ("2D",), "unlisted": ("1D",)}


def test_chokes_agree_with_taking_out_each_cell():
    for seed in range(100):
        chance = random.Random(seed)
        white = {(r, c) for r in range(5) for c in range(6) if chance.random() < 0.7}
        assert chokes(white) == {x for x in white if len(groups(white - {x})) > len(groups(white))}


def test_the_command_draws_numbers_and_exits_by_the_flaws(cli):
    puzzle = write("words.txt", "cat;50/cow;50/ten;50/win;50"), write("grid.txt", "cat/o*e/win")
    ran = cli("inspect", *puzzle)
    assert (ran.code, ran.out.split("\n")[0], "4 unchecked cells" in ran.out) == (
        1,
        "1C  A 2T",
        True,
    )
    ran = cli("inspect", *puzzle, "--style", "british", "--json")
    assert (ran.code, ran.json["letters"]["c"], ran.json["entries"][0]["score"]) == (0, 1, 50)
    assert "3   " in on_terminal("solve", *puzzle)


def test_nothing_is_weak_that_the_users_floor_admits():
    words = {"cat": 90, "cow": 90, "ten": 90, "win": 30}
    assert flaws("cat/o*e/win", words, style="british") == {"weak": ("3A",)}
    assert flaws("cat/o*e/win", words, style="british", rules=xword_cp.Rules(min_score=30)) == {}


def test_glue_is_named_where_scores_cannot_tell_it():
    words = dict.fromkeys(["cat", "cow", "tzq", "wxq", "dog"], 50)
    assert flaws("cat/o*z/wxq", words, style="british") == {"glue": ("3A", "2D")}
    assert flaws("cat/o*z/wxq", words | {"cat": 60}, style="british") == {}
    assert flaws("żab/ó*ę/łzą", ["żab", "żół", "bęą", "łzą"], style="british") == {}


def test_a_theme_is_not_unlisted(cli):
    def unlisted(words, puzzle, *options):
        found = cli("inspect", words, puzzle, "--json", *options).json["flaws"]
        return [name for flaw in found if flaw["kind"] == "unlisted" for name in flaw["slots"]]

    cli(
        "design",
        "english",
        "--theme",
        "anaka",
        "--size",
        "5",
        "--format",
        "ipuz",
        "--time-limit",
        1,
    )
    assert unlisted("english", "Solutions/sol1.ipuz") == []

    pairs = write("words.txt", "ta/ob/pc/bd/ae/nf/ag/nh/ai")
    assert unlisted(pairs, write("grid.txt", "topbanana/abcdefghi")) == []
    assert unlisted(pairs, "grid.txt", "--theme", "ABC DEF GHI") == ["1A"]
    assert unlisted(pairs, write("slip.txt", "xopbanana/abcdefghi")) == ["1A", "10A", "1D"]
    assert unlisted(pairs, write("unchecked.txt", "topbanana/a*c*e*g*i")) == ["1A"]


def test_clues_are_checked_once_there_are_any():
    clues = {"1A": "Cats, singly", "1D": "Farm animal", "2D": "farm  animal"}
    found = xword_cp.inspect([], xword_cp.edit(grid("cat/o*e/win"), clues=clues)).flaws
    assert {flaw.kind: flaw.slots for flaw in found if "clue" in flaw.message} == {
        "blank_clue": ("3A",),
        "giveaway": ("1A",),
        "repeated_clue": ("1D", "2D"),
    }


@pytest.mark.parametrize(
    ("entry", "clue", "part"),
    [
        ("ate", "Did some eating", "eating"),
        ("icecream", "Cream in a cone", "cream"),
        ("asis", "Just as is", "as is"),
        ("año", "Feliz AÑO nuevo", "año"),
        ("art", "Party piece", None),
        ("inabit", "Coming in a moment", None),
    ],
)
def test_a_clue_gives_away_any_form_of_its_answer(entry, clue, part):
    assert giveaway(entry, clue) == part
