"""What the solver tells the page."""

from pathlib import Path
from threading import Event

import pytest

import xword_cp
from support import grid, word_list
from xword_cp.editor import answers, filling
from xword_cp.editor.workspace import Workspace
from xword_cp.formats.reading import PLAIN, Reading

WORDS = word_list("cat\ncow\nten\nwin\n")


def last_answer(answer, kind, puzzle, reading=PLAIN, **asked):
    workspace, said = Workspace(Path("puzzle.ipuz"), WORDS, xword_cp.Rules(), reading), []
    answer(workspace, kind(workspace.begin(puzzle), **asked), said.append, Event())
    return said[-1]


@pytest.mark.parametrize("rest", ["qx0", "00", "*".join(["000"] * 9)])
def test_a_region_is_filled_alone_whatever_is_wrong_elsewhere(rest):
    puzzle, region = grid(f"{rest}*000"), [(0, len(rest) + x) for x in (1, 2, 3)]
    said = last_answer(filling.fill, filling.FillRequest, puzzle, region=region)
    rows = ["".join(choice["document"].cells[0]) for choice in said["choices"]]
    assert (len(set(rows)), "selected cells alone" in said["notice"]) == (3, True)
    assert all(row[:-4] == rest.replace("0", "?") and row[-3:] in WORDS for row in rows)


def test_a_remedy_that_the_page_cannot_make_is_no_button():
    puzzle = xword_cp.parse_grid("3 3\n[xz]..\n.#.\n...")
    verdict = last_answer(answers.advise, answers.AdviceRequest, puzzle)["verdict"]
    assert (verdict["change"], verdict["remedy"]) == ("allow any letter in row 1, column 1", None)


def test_the_filter_folds_accents_as_the_list_does():
    asked = {"reading": Reading(fold_accents=True), "slot": "0,0,A,3", "matching": "É"}
    words = last_answer(answers.advise, answers.AdviceRequest, grid("000"), **asked)["words"]
    assert [each.word for each in words["candidates"]] == ["ten"]
