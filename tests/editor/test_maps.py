"""The maps that a newcomer starts from name every file."""

import re

import xword_cp.editor
from support import ROOT

FOLDER = ROOT / "xword_cp/editor"
PAGES = ROOT / "xword_cp/pages"


def named_in_tables(text):
    first_cells = re.findall(r"^\| ([^|]+) \|", text, re.MULTILINE)
    return set(re.findall("`([^`]+)`", " ".join(first_cells)))


def test_the_map_of_the_page_has_each_of_its_files():
    section = (ROOT / "docs/editor.md").read_text("utf-8").partition("## How the page is built")[2]
    files = [path for name in ("editor", "shared") for path in (PAGES / name).iterdir()]
    assert named_in_tables(section) == {path.name for path in files}


def test_the_map_of_the_server_has_each_of_its_modules():
    modules = {path.stem for path in FOLDER.glob("[a-z]*.py")}
    assert named_in_tables(xword_cp.editor.__doc__) == modules
