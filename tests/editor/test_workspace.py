"""Drafts and saving."""

import json
import os
from pathlib import Path

import pytest
from msgspec.structs import replace

import xword_cp
from editing_page import opened, typed
from support import RING, grid, write
from xword_cp.editor.document import WrittenClue
from xword_cp.editor.reading import Reading

# As the first editor wrote it.
DRAFT = """{"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"],
"dimensions": {"width": 4, "height": 1}, "puzzle": [[1, 0, 0, 0]], "solution": [["C", "O", 0, 0]],
"clues": {"Across": [[1, "Pets"]]}, "xword-cp:editor": {"settings": {"min_score": 40.0,
"no_dupes": true, "max_shared": null, "include": [], "banned": ["ten"], "unbanned": [],
"symmetry": "mirror", "style": "british"}, "pencil": [[0, 1]], "wild": [[0, 3]],
"subsets": [[[0, 2], "wt"]], "written_for": {"0,0,A,4": "cats"}, "as_ipuz": true, "digest": "0"}}"""


def test_a_draft_opens_whole_and_is_written_again_the_same():
    Path("mine.txt.draft.ipuz").write_text(DRAFT)
    for _ in range(2):
        workspace = opened("mine.txt")
        document, settings = workspace.document, workspace.document.settings
        assert (document.cells, document.pencil) == ([list("co?~")], [(0, 1)])
        assert document.clues == {"0,0,A,4": WrittenClue("Pets", "cats")}
        assert workspace.grid(document).subsets == {(0, 2): "tw"}
        assert (settings.min_score, settings.banned, settings.symmetry) == (40, ("ten",), "mirror")
        assert (workspace.target.name, workspace.is_saved) == ("mine.ipuz", False)
        workspace.update_draft(document)
    assert xword_cp.read_grid("mine.txt.draft.ipuz").rows == (tuple("co??"),)
    assert opened("mine.txt", min_score=55).settings.min_score == 55


def test_the_draft_goes_once_the_file_has_all_of_it():
    workspace = opened(write("ring.txt", "0 0 0/0 * 0/0 0 0"))
    os.chmod("ring.txt", 0o600)
    mode = os.stat("ring.txt").st_mode
    workspace.update_draft(document := typed(workspace.document, "cat"))
    assert sorted(os.listdir()) == ["ring.txt", "ring.txt.draft.ipuz"]
    workspace.save(document, [])
    assert (os.listdir(), os.stat("ring.txt").st_mode) == (["ring.txt"], mode)
    assert xword_cp.read_grid("ring.txt") == grid("cat/0*0/000")


def test_a_file_that_changed_while_the_editor_was_closed_is_not_overwritten():
    workspace = opened(write("ring.txt", RING))
    workspace.update_draft(typed(workspace.document, "cat"))
    write("ring.txt", "cow/0*0/000")
    workspace = opened("ring.txt")
    assert "has changed on disk" in workspace.save(workspace.document, [])["question"]
    workspace.save(workspace.document, ["replace"])
    assert xword_cp.read_grid("ring.kept-1.txt") == grid("cow/0*0/000")


def test_a_changed_file_goes_before_a_draft_without_unsaved_work():
    workspace = opened(write("ring.txt", RING))
    workspace.save(replace(typed(workspace.document, "cat"), pencil=[(0, 0)]), [])
    assert opened("ring.txt").document.pencil == [(0, 0)]
    write("ring.txt", "cow/0*0/000")
    assert opened("ring.txt").document.cells[0] == list("cow")


def test_what_a_format_cannot_hold_stays_in_the_draft():
    workspace = opened(write("ring.txt", RING))
    document = replace(workspace.document, title="Rings", circles=[(0, 0)])
    assert workspace.save(document, [])["question"].endswith("this puzzle's circles, title.")
    workspace.save(document, ["anyway"])
    assert (workspace.is_saved, opened("ring.txt").document.title) == (False, "Rings")


def test_a_format_that_is_not_written_is_saved_beside():
    workspace = opened(write("ring.grid", RING))
    Path("ring.ipuz").write_text("someone's")
    assert list(workspace.save(workspace.document, ["anyway"])["answers"]) == ["ipuz"]
    assert "holds another puzzle" in workspace.save(workspace.document, ["ipuz"])["question"]
    workspace.save(typed(workspace.document, "cat"), ["ipuz", "replace"])
    assert Path("ring.kept-1.ipuz").read_text() == "someone's"
    assert "xword-cp:editor" not in json.loads(Path("ring.ipuz").read_text())
    again = opened("ring.grid")
    assert (again.target.name, again.is_saved) == ("ring.ipuz", True)


def test_a_failed_save_leaves_the_file_whole(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    workspace = opened(write("ring.txt", "0 0 0/0 * 0/0 0 0"))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(xword_cp.XwordError, match="No space"):
        workspace.save(typed(workspace.document, "cat"), [])
    assert (os.listdir(), xword_cp.read_grid("ring.txt")) == (["ring.txt"], grid(RING))


def test_the_word_list_is_never_replaced():
    workspace = opened(name := write("words.txt", "cat/cow"), xword_cp.read_words(name))
    with pytest.raises(xword_cp.XwordError, match="is an input"):
        workspace.save(workspace.document, ["anyway", "replace"])


@pytest.mark.parametrize(
    ("rows", "reading"),
    [("---/-+-/---", Reading(symbols="-+")), ("___/_#_/___", Reading(format="cs50"))],
)
def test_what_is_saved_opens_with_the_same_command(rows, reading):
    workspace = opened(write("ring.txt", rows), reading=reading)
    document = typed(workspace.document, "cat")
    assert list(workspace.save(document, [])["answers"]) == ["ipuz"]
    workspace.save(document, ["ipuz"])
    xword_cp.export(grid("cow/0*0/000"), "ring.ipuz")
    assert opened("ring.txt", reading=reading).document.cells[0] == list("cow")


def test_the_command_can_exclude_what_the_draft_includes():
    workspace = opened(write("ring.txt", RING), include=["cat"])
    workspace.update_draft(replace(workspace.document, title="First"))
    workspace = opened("ring.txt", exclude=["cat"])
    workspace.update_draft(replace(workspace.document, title="Second"))
    assert opened("ring.txt").document.title == "Second"


@pytest.mark.parametrize("row", ["*..", "[cw].."])
def test_wild_cells_and_choices_of_letters_outlast_saving_as_ipuz(row):
    workspace, begun = opened("new.ipuz"), xword_cp.parse_grid(f"2 3\n{row}\n.#.")
    workspace.save(workspace.begin(begun), [])
    again = opened("new.ipuz")
    back = again.grid(again.document)
    assert (back.rows, back.subsets, again.is_saved) == (begun.rows, begun.subsets, True)


def test_another_programs_file_is_copied_at_the_first_save_alone():
    workspace = opened(write("ring.txt", "___/_#_/___"))
    for word in ("cat", "cow"):
        workspace.save(typed(workspace.document, word), [])
    assert [path.read_text() for path in Path().glob("*kept*")] == ["___\n_#_\n___\n"]


def test_a_clue_outlasts_a_block_in_its_slot_and_a_restart():
    workspace, clues = opened(write("ring.txt", RING)), {"0,0,A,3": WrittenClue("A pet", "cat")}
    workspace.update_draft(replace(typed(workspace.document, "ca*"), clues=clues))
    assert opened("ring.txt").document.clues == clues


def test_going_to_and_fro_between_two_puzzles_copies_each_once():
    workspace = opened(write("ring.txt", RING))
    both = typed(workspace.document, "cat"), workspace.begin(grid("cow"))
    for document in both * 3:
        workspace.update_draft(document)
    assert len(list(Path().glob("*kept*"))) == 2


def test_the_commands_edit_leaves_a_clue_to_check_and_no_hidden_rule():
    xword_cp.export(xword_cp.edit(grid("cat/o*e/win"), clues={"1A": "A pet"}), "ring.ipuz")
    workspace = opened("ring.ipuz", edit=lambda grid: xword_cp.edit(grid, refill="1A"))
    document = workspace.document
    assert (document.cells[0], document.clues) == (
        list("???"),
        {"0,0,A,3": WrittenClue("A pet", "cat")},
    )
    assert [
        fill.entries["1A"] for fill in xword_cp.solve(workspace.words, workspace.grid(document))
    ] == ["cat"]


def test_an_entry_that_the_command_sets_keeps_its_enumeration():
    def edit(grid):
        return xword_cp.edit(grid, entries={"1A": "ice cream"})

    workspace = opened(write("row.txt", "0" * 8), edit=edit)
    workspace.save(workspace.document, ["ipuz"])
    assert json.loads(Path("row.ipuz").read_text())["clues"]["Across"][0]["enumeration"] == "3,5"


def test_unsaved_work_is_still_copied_if_the_first_try_fails(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    workspace = opened(write("ring.txt", RING))
    workspace.update_draft(typed(workspace.document, "cat"))
    other = workspace.begin(grid("cow"))
    with monkeypatch.context() as patch, pytest.raises(xword_cp.XwordError, match="No space"):
        patch.setattr(os, "fsync", full)
        workspace.update_draft(other)
    workspace.update_draft(other)
    assert [xword_cp.read_grid(path).rows[0] for path in Path().glob("*kept*")] == [tuple("cat")]
