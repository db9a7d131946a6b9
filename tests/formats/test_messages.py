"""Messages about files hold options as values, which the command line shows as its flags."""

import ast
import re
from pathlib import Path

import pytest

import xword_cp
from support import ROOT, grid, word_list, write


@pytest.mark.parametrize("part", ["formats", "store", "wordsearch"])
def test_no_text_names_a_flag_or_a_command(part):
    for path in (ROOT / "xword_cp" / part).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                assert not re.search("--[a-z]|`xword-cp ", node.value), (path.name, node.value)


def test_a_notice_keeps_its_options_behind_the_name_of_its_file():
    (notice,) = word_list("owl It hoots at night.\nelk A large deer.").notices
    assert notice.options == {"columns": "word"}
    assert notice.fact == "the text: each line is read as a word, such as 'owl', and its clue"


def test_an_error_keeps_its_options_behind_its_place():
    with pytest.raises(xword_cp.InputError) as caught:
        grid("..*/...")
    assert caught.value.message.options.keys() == {"grid_format", "symbols"}
    assert caught.value.message.fact == "the text, line 1, column 3: the format is unclear"


@pytest.mark.parametrize(
    ("words", "rows", "said"),
    [
        ("cat", "..*/...", "add --grid-format lab if * is a block here, or --grid-format orca if"),
        ("cat", "OWL/A.A/KEY", "if it is a block, add --symbols '?.'"),
        ("cat", "000/0 0/000", "if a space is a cell, --symbols names the open cell and the block"),
        ("It hoots,owl/A deer,elk", "000", "--columns, as in --columns clue,word, names another"),
    ],
)
def test_the_command_line_shows_its_flags(cli, words, rows, said):
    assert said in cli("solve", write("words.txt", words), write("grid.txt", rows)).err


def test_the_fault_of_a_solution_file_has_flags_too_also_in_json(cli, ring):
    Path(write("Solutions/sol1.txt", "")).write_bytes(b"c a t\no * \x81\n")
    said = "line 2: a character is broken; save it as text in UTF-8, or name its --encoding"
    assert cli("check", *ring, "Solutions").out.splitlines()[0] == f"sol1.txt: {said}"
    assert cli("check", *ring, "Solutions", "--json").json["faults"][0]["cause"] == said
