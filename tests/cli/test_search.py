import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support import PUZZLES, on_terminal, write

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def twice():
    return write("words.txt", "2 CAT/1 DOG"), write("grid.txt", "CAT/AXX/TXX")


def report():
    return Path("foundWordsInfo.txt").read_bytes().decode()


def test_without_arguments_the_classic_files_are_read(cli):
    shutil.copytree(PUZZLES / "wordsearch", ".", dirs_exist_ok=True)
    ran = cli("search", "--leftover")
    assert (ran.code, ran.out) == (0, "EVERYWORDHASAPLACEANDWHATISLEFTOVERSPELLSTHISMESSAGE\n")
    listed = Path("searchedwords.txt").read_text().split()[1::2]
    assert [line.split()[0] for line in report().splitlines()] == listed


def test_a_second_place_gets_a_notice_and_a_missing_word_exit_1(cli, twice):
    ran = cli("search", *twice)
    assert report() == "CAT HORIZONTAL [0][0] – [0][2]\n"
    assert "a second place: CAT VERTICAL [0][0] – [2][0]" in ran.err
    assert ran.code == 1
    assert cli("search", *twice, "--quiet") == (1, "", "missing: DOG\n")


def test_all_places_can_be_streamed(cli, twice):
    ran = cli("search", *twice, "--all", "--discover", "--out", "-")
    assert ran[:2] == (0, "CAT HORIZONTAL [0][0] – [0][2]\nCAT VERTICAL [0][0] – [2][0]\n")
    assert sorted(os.listdir()) == ["grid.txt", "words.txt"]


def test_json(cli, twice):
    hit = {"word": "CAT", "id": 2, "direction": "HORIZONTAL", "start": [0, 0], "end": [0, 2]}
    expected = {"status": "complete", "found": [hit], "missing": ["DOG"], "leftover": "AXXTXX"}
    assert cli("search", *twice, "--json", "--leftover").json == expected


def test_the_answer_key_loops_each_word_and_keeps_text_as_text(cli):
    cli("search", write("words.txt", "<b>&"), write("grid.txt", "<x/bx/>x/&x"), "--svg", "key.svg")
    key = ElementTree.parse("key.svg")
    assert [text.text for text in key.iter(SVG + "text")] == [*"<xbx>x&x", "<b>&"]
    (loop,) = [shape for shape in key.iter(SVG + "rect") if shape.get("transform")]
    assert (loop.get("transform"), loop.get("width")) == ("translate(18 18) rotate(90)", "134.0")


def test_a_terminal_shows_the_words_in_colour_and_markup_as_text():
    shown = on_terminal("search", write("words.txt", "[red]"), write("grid.txt", "[red]x"))
    assert "[red] HORIZONTAL" in shown
    assert "48;5;" in shown


@pytest.mark.parametrize(
    "outputs",
    [
        ["--out", "grid.txt"],
        ["--svg", "link.txt"],
        ["--svg", "foundWordsInfo.txt"],
        ["--svg", "grid.txt/key.svg"],
        ["--svg", "."],
        ["--svg", "new/"],
    ],
)
def test_an_output_that_cannot_be_written_changes_nothing(cli, twice, outputs):
    write("foundWordsInfo.txt", "earlier")
    os.symlink("words.txt", "link.txt")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert cli("search", *twice, *outputs).code == 2
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("words", ["1 CAT/2 DOG", "CAT/HORSE/DUCK"])
@pytest.mark.parametrize("rows", ["CAT/AXX/TXX", "C A T/A X X/T X X"])
def test_swapped_arguments_are_recognised(cli, words, rows):
    ran = cli("search", write("grid.txt", rows), write("words.txt", words))
    assert "grid.txt: this is a grid; give the word list first" in ran.err


def test_batch_does_not_take_the_sample_for_a_crossword(cli):
    ran = cli("batch", PUZZLES / "words/lab-words.txt", PUZZLES, "--json")
    assert ran.code == 1
    assert not {"puzzle", "searchedwords"} & {line["name"] for line in ran.json["grids"]}


@pytest.mark.parametrize(
    "lines",
    [
        "O W L X/E L K X/owl/elk",
        "owl/elk//O W L X/E L K X",
        "Farm animals//OWLX/ELKX//Words:/OWL/ELK",
    ],
)
def test_one_file_may_hold_the_grid_and_its_words(cli, lines):
    found = cli("search", write("both.txt", lines), "--json").json["found"]
    assert [(hit["word"].lower(), hit["start"]) for hit in found] == [
        ("owl", [0, 0]),
        ("elk", [1, 0]),
    ]


def test_such_a_file_given_as_the_grid_is_named_for_what_it_is(cli):
    ran = cli("search", write("w.txt", "owl"), write("both.txt", "O W L X/E L K X/Y A K X/owl/elk"))
    assert (ran.code, "both.txt: this holds both a grid and its words" in ran.err) == (2, True)


def test_a_list_alone_still_goes_with_the_usual_grid(cli):
    write("puzzle.txt", "OWLYAK/ELKHEN")
    assert len(cli("search", write("w.txt", "owl/elk/hen/ya"), "--json").json["found"]) == 4


@pytest.mark.parametrize("above", ["Night birds", "sep=,"])
def test_a_title_and_excels_line_are_no_rows(cli, above):
    ran = cli(
        "search",
        write("w.csv", "id,word/2.0,owl"),
        write("g.csv", f"{above}/O,W,L/X,Y,Z"),
        "--json",
    )
    assert [(hit["id"], hit["start"]) for hit in ran.json["found"]] == [(2, [0, 0])]


def test_columns_of_words_are_refused_until_they_are_named(cli):
    puzzle = write("w.txt", "OWL   ELK/YAK   SEA COW"), write("g.txt", "OWLELK/SEACOW/YAKXXX")
    assert cli("search", *puzzle).code == 2
    assert len(cli("search", *puzzle, "--columns", "word,word", "--json").json["found"]) == 4


def test_a_capital_i_is_also_that_of_the_dotless_one(cli):
    ran = cli("search", write("w.txt", "kır/kir/sıra"), write("g.txt", "KIRX/SİRA"), "--json")
    assert ([hit["word"] for hit in ran.json["found"]], ran.json["missing"]) == (
        ["kır", "kir"],
        ["sıra"],
    )


def test_a_notice_says_when_folding_accents_would_find_a_word(cli):
    puzzle = write("w.txt", "γάτα"), write("g.txt", "ΓΑΤΑ/ΒΒΒΒ")
    assert "--fold-accents would find 'γάτα'" in cli("search", *puzzle).err
    assert cli("search", *puzzle, "--fold-accents").code == 0
