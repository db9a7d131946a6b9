"""The command line's options, against what the API takes and says."""

import ast
import re

import pytest
import typer

from support import PUZZLES, ROOT
from xword_cp.cli import app, options
from xword_cp.cli.wording import worded
from xword_cp.formats.fill_files import FillFormat
from xword_cp.formats.reading import GridFormat
from xword_cp.formats.sheets.pages import Sheet
from xword_cp.messages import Message, Option
from xword_cp.puzzle.pattern import Style, Symmetry
from xword_cp.puzzle.printing import PAPERS

BELOW_THE_FRONT_ENDS = [
    (path, node)
    for path in (ROOT / "xword_cp").rglob("*.py")
    if not {"cli", "editor"} & set(path.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]


def test_the_choices_are_those_of_the_api():
    assert tuple(FillFormat) == options.FILL_FORMATS
    assert tuple(GridFormat) == options.GRID_FORMATS
    assert tuple(Style) == options.STYLES
    assert tuple(Symmetry) == options.SYMMETRIES
    assert tuple(Sheet) == options.SHEETS
    assert PAPERS == options.PAPERS


def test_no_text_below_the_front_ends_names_a_flag_or_a_command():
    named = re.compile(rf"(?<![\w!<-])--[a-z]{{2}}|`xword-cp ({'|'.join(app.COMMANDS)})")
    for path, node in BELOW_THE_FRONT_ENDS:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            assert not named.search(node.value), f"{path}:{node.lineno}"


def test_every_option_that_a_message_mentions_has_a_flag():
    commands = typer.main.get_command(app.program("xword-cp", [])).commands.values()
    flags = {flag for command in commands for each in command.params for flag in each.opts}
    mentioned = {
        node.args[0].value
        for _, node in BELOW_THE_FRONT_ENDS
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "Option"
        and isinstance(node.args[0], ast.Constant)
    }
    assert len(mentioned) > 10
    for name in mentioned:
        text = worded(Message(Option(name)))
        assert text in flags or not text.startswith("--"), name


@pytest.mark.parametrize("more", [[], ["--best"], ["--quiet"]])
def test_show_model_describes_the_labs_model(cli, more):
    lab = PUZZLES / "words/lab-words.txt", PUZZLES / "lab-7.txt"
    ran = cli("solve", *lab, "--show-model", *more)
    assert ran.code == 0
    for part in ("Model 1: the whole problem", "AllDifferent", "branch", "conflict"):
        assert part in ran.out


def test_show_model_leaves_stdout_to_the_json(cli, ring):
    ran = cli("solve", *ring, "--show-model", "--json")
    assert (ran.json["fills"], "Model 1" in ran.err) == (1, True)
