"""Imports run downwards, and the heavy ones wait until they are needed."""

import re
import subprocess
import sys

import pytest

from support import PUZZLES, ROOT

# From the bottom up. A part imports only those before it.
PARTS = [
    *(
        "messages",
        "errors",
        "control",
        "puzzle",
        "engine",
        "store",
        "formats",
        "wordsearch",
        "tasks",
    ),
    *("api", "__init__", "editor", "cli", "__main__"),
]


def test_imports_run_downwards():
    for path in (ROOT / "xword_cp").rglob("*.py"):
        part = path.relative_to(ROOT / "xword_cp").parts[0].removesuffix(".py")
        for other in re.findall(r"from xword_cp(?:\.| import )(\w+)", path.read_text("utf-8")):
            assert PARTS.index(other) <= PARTS.index(part), f"{path} imports {other}"


def test_the_commands_and_the_editor_reach_the_engine_through_the_api_alone():
    for path in [*ROOT.glob("xword_cp/cli/**/*.py"), *ROOT.glob("xword_cp/editor/*.py")]:
        assert not re.search(r"xword_cp\.(tasks|engine)", path.read_text("utf-8")), path


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--help"], set()),
        (["solve", "--help"], set()),
        (["search", "english", PUZZLES / "wordsearch/puzzle.txt"], set()),
        (["solve", PUZZLES / "words/lab-words.txt", PUZZLES / "lab-7.txt", "all"], {"ortools"}),
        (["count", "english", PUZZLES / "themed-15.txt", "--min-score", "60"], {"llvmlite"}),
    ],
)
def test_a_command_loads_only_the_engine_that_it_needs(arguments, expected):
    command = [sys.executable, "-X", "importtime", "-m", "xword_cp", *arguments]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert set(re.findall(r"\| +(ortools|numba|llvmlite)$", ran.stderr, re.MULTILINE)) == expected
