"""Versions for a class, in its language and its direction of reading."""

import io
import re
from itertools import combinations
from pathlib import Path

import pytest

import xword_cp
from support import PUZZLES, grid, pdf_text, write
from xword_cp.formats.headings import _languages
from xword_cp.puzzle.printing import version_letter

SPACE = PUZZLES / "words/space.csv"


def crossings(fill):
    """Each pair of words that cross, with the letters at which they do."""
    letters = [(at, x.pattern, n) for x in fill.grid.slots for n, at in enumerate(x.cells)]
    return {frozenset((a[1:], b[1:])) for a, b in combinations(letters, 2) if a[0] == b[0]}


def test_the_versions_of_a_crossword_have_the_same_words_and_cross_them_differently():
    words = xword_cp.read_words(SPACE, first=8)
    fills = xword_cp.crisscross(words, 4, format="html", time_limit=1, jobs=1).fills
    assert [len(fill.entries) for fill in fills] == [8] * 4
    for one, other in combinations(map(crossings, fills), 2):
        assert len(one & other) <= min(len(one), len(other)) / 2


def test_versions_that_cannot_differ_get_a_notice(cli):
    ran = cli("crisscross", write("w.txt", "cat/cow"), 3, "--format", "html")
    assert ("only 2 layouts" in ran.err, "B is much like A" in ran.err) == (True, True)


@pytest.mark.parametrize(
    ("command", "files"),
    [
        (["crisscross", "--format", "pdf", "--time-limit", 1], "sol*.pdf"),
        (["make-search"], "puzzle-*.pdf"),
    ],
)
def test_a_class_set_is_labelled_and_gathered(cli, command, files):
    assert cli(command[0], SPACE, 3, *command[1:], "--first", 6, "--out", "set").code == 0
    sheets, keys = pdf_text("set/all-sheets.pdf"), pdf_text("set/all-keys.pdf")
    singles = [pdf_text(path) for path in sorted(Path("set").glob(files))]
    assert singles == [list(pair) for pair in zip(sheets, keys, strict=True)]
    for letter, sheet, key in zip("ABC", sheets, keys, strict=True):
        assert all(f"Version {letter}" in page for page in (sheet, key))
        assert ("Name:" in sheet, "Name:" in key, "Answers" in key) == (True, False, True)


@pytest.mark.slow
def test_the_next_run_leaves_no_gathered_sheets_of_the_last(cli):
    words = write("w.txt", "planet/comet/orbit")
    cli("crisscross", words, 2, "--format", "pdf")
    cli("crisscross", words, "--format", "pdf")
    assert [path.name for path in Path("Solutions").glob("*.pdf")] == ["sol1.pdf"]
    assert Path("Solutions/kept-last/all-keys.pdf").exists()
    assert "Name" not in pdf_text("Solutions/sol1.pdf")[0]
    cli("make-search", words, 3)
    assert "earlier run: puzzle-C.txt, puzzle-C.pdf" in cli("make-search", words, 2).err


def test_the_versions_of_a_word_search_hide_their_words_elsewhere():
    made = xword_cp.make_search(["cat", "dog", "owl", "hen"], 6, size=5, directions="2")
    assert made.rows == made.versions[0].rows
    assert all(not set(a.hidden) & set(b.hidden) for a, b in combinations(made.versions, 2))


def test_definitions_stand_in_place_of_the_words(cli):
    ran = cli(
        "make-search", write("w.csv", "ice cream,Cone filler/owl,It hoots/yak,"), "--definitions"
    )
    sheet, key = pdf_text("WordSearch/puzzle.pdf")
    assert "1 Cone filler (3,5) 2 It hoots (3) 3 YAK" in sheet
    assert ("ICE CREAM" in sheet, "1 ICE CREAM" in key, "themselves: yak" in ran.err) == (
        False,
        True,
        True,
    )
    assert cli("make-search", write("plain.txt", "owl/yak"), "--definitions").code == 2
    xword_cp.make_search({"owl": "It hoots"}, definitions=True, out="api")
    assert "It hoots" in pdf_text("api/puzzle.pdf")[0]


def test_headings_come_from_a_language_or_from_the_user(cli):
    ring = write("g.txt", "cat/o*e/win")
    cli("export", ring, "a.pdf", "--word-bank", "--headings", "tr,down=Aşağı, dikey,name=Ad")
    sheet, key = pdf_text("a.pdf")
    assert ("KELİME LİSTESİ" in sheet, "Ad:" in sheet) == (True, True)
    assert all(text in key for text in ("Cevaplar", "SOLDAN SAĞA", "AŞAĞI, DİKEY"))
    for wrong, said in (("xx", "takes a language (ar, de"), ("acros=Quer", "has no 'acros'")):
        ran = cli("export", ring, "a.pdf", "--headings", wrong)
        assert (ran.code, said in ran.err) == (2, True)


def test_every_language_has_every_heading_and_is_in_the_help(cli):
    languages = _languages()
    assert all(list(each) == list(languages["en"]) for each in languages.values())
    help_words = set(re.findall(r"\w+", cli("export", "--help").out))
    assert set(languages) - {"en"} <= help_words
    assert [version_letter(number) for number in (1, 26, 27, 53)] == ["A", "Z", "AA", "BA"]


def letters_from_the_left(svg):
    return [x[1] for x in sorted(re.findall(r'x="(\d\d)" y="2[57]">(\w)<', svg))]


def test_hebrew_runs_from_the_right():
    xword_cp.export(grid("ילד"), file := io.BytesIO(), format="svg", sheet="key")
    assert letters_from_the_left(file.getvalue().decode()) == ["ד", "ל", "י"]
    for directions, expected in (("2", "דלי"), ("left", "דלי"), ("right", "ילד")):
        made = xword_cp.make_search(["ילד"], size=(1, 3), directions=directions)
        xword_cp.search(["ילד"], made.rows, svg=(file := io.BytesIO()))
        assert letters_from_the_left(file.getvalue().decode()) == list(expected)
