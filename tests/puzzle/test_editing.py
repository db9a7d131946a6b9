from pathlib import Path

import puz
import pytest

import xword_cp
from support import grid, solutions, word_list, write
from xword_cp import edit

FINISHED = "cat/o*e/win"


def fills(words, crossword):
    return [
        "/".join(map("".join, fill.rows)) for fill in xword_cp.solve(words.split(), crossword, None)
    ]


@pytest.mark.parametrize("name", ["1A", "1a", "1-Across", "1 across"])
def test_an_entry_is_written_in(name):
    assert edit(grid("00000000"), entries={name: "ICE CREAM"}) == grid("icecream")


def test_refill_all_clears_every_other_letter():
    assert edit(grid(FINISHED), entries={"2D": "two"}, refill="all") == grid("00t/0*w/00o")


def test_a_refilled_slot_gets_another_word_and_its_crossings_may_stay_unlisted():
    assert fills("cat cot", edit(grid(FINISHED), refill="1A")) == ["cot/o*e/win"]


def test_a_crossing_changes_only_to_a_listed_word():
    assert fills("cat bat rat bow", edit(grid(FINISHED), refill="1A")) == ["bat/o*e/win"]


def test_a_kept_word_is_for_its_own_slot_alone():
    assert fills("ab", edit(grid("ab*cd/**ef*"), refill="2A")) == []


def test_a_rebus_outlasts_a_refill_and_a_word_set_around_it():
    crossword = grid("cat s")
    assert fills("cats cate", edit(crossword, refill="1A")) == ["cate"]
    assert edit(crossword, entries={"1A": "cato"}).rows == (("cat", "o"),)
    assert edit(crossword, entries={"1A": "ox"}).rows == (("o", "x"),)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "2A=cat"], "no slot '2A'; there is 2D"),
        (["--refill", "9D"], "no slot '9D'"),
        (["--set", "1A=horse"], "'horse' has 5 letters, but 1-Across has 3 cells"),
        (["--set", "1A=c&t"], "write letters or digits"),
        (["--set", "1A=cat", "--set", "1A=cow"], "set twice"),
        (["--set", "cat"], "SLOT=WORD"),
        (["--set", "1A=cat", "--set", "1D=dog"], "put C and D in row 1, column 1"),
        (["--set", "1A=cat", "--refill", "2D,1A"], "both set and refilled"),
    ],
)
def test_an_edit_that_cannot_be_made_is_refused(cli, ring, arguments, message):
    ran = cli("solve", *ring, *arguments)
    assert (ran.code, message in ran.err) == (2, True)


def test_a_finished_puzzle_yields_itself_with_a_hint(cli, ring):
    ran = cli("solve", ring[0], write("done.txt", FINISHED), "all")
    assert "--refill" in ran.err
    assert solutions() == {"sol1.txt": "c a t\no * e\nw i n\n"}


def test_a_clue_stays_only_with_its_entry(cli):
    words = word_list("cat;50;Pet\ncow;50;Milker\nten;50;X\nwin;50;Prevail")
    xword_cp.write_fill(next(xword_cp.solve(words, grid(FINISHED))), "mine.puz", words=words)
    others = write("others.txt", "bat;50;Club/bow;50/ten;50;Not this one")
    assert cli("solve", others, "mine.puz", "--refill", "1A", "--format", "puz").code == 0
    saved = puz.load(Path("Solutions/sol1.puz").read_bytes())
    assert (saved.solution, saved.clues) == ("BATO.EWIN", ["Club", "", "X", "Prevail"])
    assert cli("check", others, "mine.puz", "Solutions", "--refill", "1A", "--expect", 9).code == 0


def test_a_rework_of_nothing_but_kept_letters_is_refused():
    with pytest.raises(xword_cp.XwordError, match="no letter that may change"):
        edit(grid(FINISHED), rework="1A", keep="1A")
