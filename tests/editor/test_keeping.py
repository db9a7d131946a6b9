"""Drafts and saving."""

import contextlib
import json
import os
from pathlib import Path

import pytest
from msgspec.structs import replace

import xword_cp
from editing_page import opened, saved, sent, typed
from support import RING, grid, write
from xword_cp.editor.document import WrittenClue
from xword_cp.editor.keeper import Keeper
from xword_cp.editor.lock import Locks, locked
from xword_cp.editor.opening import open_puzzle
from xword_cp.editor.reading import Reading
from xword_cp.editor.settings import Settings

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
        keeper = opened("mine.txt")
        document, settings = keeper.document, keeper.document.settings
        assert (document.cells, document.pencil) == ([list("co?~")], [(0, 1)])
        assert document.clues == {"0,0,A,4": WrittenClue("Pets", "cats")}
        assert keeper.workspace.grid(document).subsets == {(0, 2): "tw"}
        assert (settings.min_score, settings.banned, settings.symmetry) == (40, ("ten",), "mirror")
        assert (keeper.target.name, keeper.is_saved) == ("mine.ipuz", False)
        sent(keeper, document)
    assert xword_cp.read_grid("mine.txt.draft.ipuz").rows == (tuple("co??"),)
    assert opened("mine.txt", min_score=55).workspace.settings.min_score == 55


def test_the_draft_goes_once_the_file_has_all_of_it():
    keeper = opened(write("ring.txt", "0 0 0/0 * 0/0 0 0"))
    os.chmod("ring.txt", 0o600)
    mode = os.stat("ring.txt").st_mode
    sent(keeper, document := typed(keeper.document, "cat"))
    assert sorted(os.listdir()) == ["ring.txt", "ring.txt.draft.ipuz"]
    saved(keeper, document)
    assert keeper.close().saved
    assert (os.listdir(), os.stat("ring.txt").st_mode) == (["ring.txt"], mode)
    assert xword_cp.read_grid("ring.txt") == grid("cat/0*0/000")


def test_a_file_that_changed_while_the_editor_was_closed_is_not_overwritten():
    keeper = opened(write("ring.txt", RING))
    sent(keeper, typed(keeper.document, "cat"))
    write("ring.txt", "cow/0*0/000")
    keeper = opened("ring.txt")
    assert "has changed on disk" in saved(keeper, keeper.document)["question"]
    saved(keeper, keeper.document, ["replace"])
    assert xword_cp.read_grid("ring.kept-1.txt") == grid("cow/0*0/000")


def test_a_changed_file_goes_before_a_draft_without_unsaved_work():
    keeper = opened(write("ring.txt", RING))
    saved(keeper, replace(typed(keeper.document, "cat"), pencil=[(0, 0)]))
    keeper.close()
    assert opened("ring.txt").document.pencil == [(0, 0)]
    write("ring.txt", "cow/0*0/000")
    document = opened("ring.txt").document
    assert (document.cells[0], document.pencil) == (list("cow"), [(0, 0)])


def test_what_a_format_cannot_hold_stays_in_the_draft():
    keeper = opened(write("ring.txt", RING))
    document = replace(keeper.document, title="Rings", circles=[(0, 0)])
    assert saved(keeper, document)["question"].endswith("this puzzle's circles, title.")
    saved(keeper, document, ["anyway"])
    assert (keeper.is_saved, opened("ring.txt").document.title) == (False, "Rings")


def test_a_format_that_is_not_written_is_saved_beside():
    keeper = opened(write("ring.grid", RING))
    Path("ring.ipuz").write_text("someone's")
    assert list(saved(keeper, keeper.document, ["anyway"])["answers"]) == ["ipuz"]
    assert "holds another puzzle" in saved(keeper, keeper.document, ["ipuz"])["question"]
    saved(keeper, typed(keeper.document, "cat"), ["ipuz", "replace"])
    assert Path("ring.kept-1.ipuz").read_text() == "someone's"
    assert "xword-cp:editor" not in json.loads(Path("ring.ipuz").read_text())
    again = opened("ring.grid")
    assert (again.target.name, again.is_saved) == ("ring.ipuz", True)


def test_a_failed_save_leaves_the_file_whole(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    keeper = opened(write("ring.txt", "0 0 0/0 * 0/0 0 0"))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(xword_cp.XwordError, match="No space"):
        saved(keeper, typed(keeper.document, "cat"))
    assert (os.listdir(), xword_cp.read_grid("ring.txt")) == (["ring.txt"], grid(RING))


def test_the_word_list_is_never_replaced():
    keeper = opened(name := write("words.txt", "cat/cow"), xword_cp.read_words(name))
    with pytest.raises(xword_cp.XwordError, match="is an input"):
        saved(keeper, keeper.document, ["anyway", "replace"])


@pytest.mark.parametrize(
    ("rows", "reading"),
    [("---/-+-/---", Reading(symbols="-+")), ("___/_#_/___", Reading(format="cs50"))],
)
def test_what_is_saved_opens_with_the_same_command(rows, reading):
    keeper = opened(write("ring.txt", rows), reading=reading)
    document = typed(keeper.document, "cat")
    assert list(saved(keeper, document)["answers"]) == ["ipuz"]
    saved(keeper, document, ["ipuz"])
    keeper.close()
    xword_cp.export(grid("cow/0*0/000"), "ring.ipuz")
    assert opened("ring.txt", reading=reading).document.cells[0] == list("cow")


def test_the_command_can_exclude_what_the_draft_includes():
    keeper = opened(write("ring.txt", RING), include=["cat"])
    sent(keeper, replace(keeper.document, title="First"))
    keeper = opened("ring.txt", exclude=["cat"])
    sent(keeper, replace(keeper.document, title="Second"))
    assert opened("ring.txt").document.title == "Second"


@pytest.mark.parametrize("row", ["*..", "[cw].."])
def test_wild_cells_and_choices_of_letters_outlast_saving_as_ipuz(row):
    keeper, begun = opened("new.ipuz"), xword_cp.parse_grid(f"2 3\n{row}\n.#.")
    saved(keeper, keeper.workspace.begin(begun))
    again = opened("new.ipuz")
    back = again.workspace.grid(again.document)
    assert (back.rows, back.subsets, again.is_saved) == (begun.rows, begun.subsets, True)


def test_another_programs_file_is_copied_at_the_first_save_alone():
    keeper = opened(write("ring.txt", "___/_#_/___"))
    for word in ("cat", "cow"):
        saved(keeper, typed(keeper.document, word))
    assert [path.read_text() for path in Path().glob("*kept*")] == ["___\n_#_\n___\n"]


def test_a_clue_outlasts_a_block_in_its_slot_and_a_restart():
    keeper, clues = opened(write("ring.txt", RING)), {"0,0,A,3": WrittenClue("A pet", "cat")}
    sent(keeper, replace(typed(keeper.document, "ca*"), clues=clues))
    assert opened("ring.txt").document.clues == clues


def test_going_to_and_fro_between_two_puzzles_copies_each_once():
    keeper = opened(write("ring.txt", RING))
    both = typed(keeper.document, "cat"), keeper.workspace.begin(grid("cow"))
    for document in both * 3:
        sent(keeper, document)
    assert len(list(Path().glob("*kept*"))) == 2


def test_the_commands_edit_leaves_a_clue_to_check_and_no_hidden_rule():
    xword_cp.export(xword_cp.edit(grid("cat/o*e/win"), clues={"1A": "A pet"}), "ring.ipuz")
    keeper = opened("ring.ipuz", edit=lambda grid: xword_cp.edit(grid, refill="1A"))
    document = keeper.document
    assert (document.cells[0], document.clues) == (
        list("???"),
        {"0,0,A,3": WrittenClue("A pet", "cat")},
    )
    assert [
        fill.entries["1A"]
        for fill in xword_cp.solve(keeper.workspace.words, keeper.workspace.grid(document))
    ] == ["cat"]


def test_an_entry_that_the_command_sets_keeps_its_enumeration():
    def edit(grid):
        return xword_cp.edit(grid, entries={"1A": "ice cream"})

    keeper = opened(write("row.txt", "0" * 8), edit=edit)
    saved(keeper, keeper.document, ["ipuz"])
    assert json.loads(Path("row.ipuz").read_text())["clues"]["Across"][0]["enumeration"] == "3,5"


def test_unsaved_work_is_still_copied_if_the_first_try_fails(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    keeper = opened(write("ring.txt", RING))
    sent(keeper, typed(keeper.document, "cat"))
    other = keeper.workspace.begin(grid("cow"))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        sent(keeper, other)
        account = keeper.account()
    assert ("No space" in account.alarm, account.drafted) == (True, False)
    assert keeper.account().drafted
    assert [xword_cp.read_grid(path).rows[0] for path in Path().glob("*kept*")] == [tuple("cat")]


def test_a_late_draft_does_not_replace_a_newer_one():
    keeper = opened(write("ring.txt", RING))
    keeper.receive(typed(keeper.document, "cow"), 2)
    keeper.receive(typed(keeper.document, "cat"), 1)
    assert (keeper.account().revision, opened("ring.txt").document.cells[0]) == (2, list("cow"))


@pytest.mark.parametrize("is_killed", [False, True])
def test_saved_work_outlasts_a_file_that_is_replaced_while_the_editor_runs(is_killed):
    keeper = opened(write("ring.txt", RING))
    saved(keeper, typed(keeper.document, "cat"))
    write("ring.txt", "dad/0*0/000")
    if not is_killed:
        account = keeper.close()
        assert (account.saved, account.drafted, account.disk) == (False, True, "changed")
    again = opened("ring.txt")
    assert (again.document.cells[0], again.account().disk) == (list("cat"), "changed")


def test_a_draft_that_is_deleted_or_changed_from_outside_is_written_again():
    keeper = opened(write("ring.txt", RING))
    sent(keeper, typed(keeper.document, "cat"))
    for damage in (keeper.draft.unlink, lambda: keeper.draft.write_text("someone's")):
        damage()
        assert keeper.account().drafted
        assert opened("ring.txt").document.cells[0] == list("cat")
    assert [path.read_text() for path in Path().glob("*kept*")] == ["someone's"]


@pytest.mark.parametrize(
    "changes",
    [
        {"clues": {"0,0,A,3": WrittenClue("A pet", "cow")}},
        {"clues": {"0,0,A,3": WrittenClue("A pet", "cat", unread=True)}},
        {"clues": {"0,0,A,5": WrittenClue("Cut by a block", "robot")}},
        {"settings": Settings(style="dense")},
        {"settings": Settings(symmetry="mirror", style="british")},
        {"theme": ["cat"], "left_out": {"YAK": "no room was found for it"}},
    ],
)
def test_what_only_the_draft_holds_outlasts_saving_and_a_restart(changes):
    keeper = opened("new.ipuz")
    saved(keeper, replace(keeper.workspace.begin(grid("cat/0*0/000")), **changes))
    keeper.close()
    again = opened("new.ipuz")
    assert ({name: getattr(again.document, name) for name in changes}, again.is_saved) == (
        changes,
        True,
    )


def test_an_option_wins_only_if_it_has_changed():
    keeper = opened(write("ring.txt", RING), min_score=30)
    sent(keeper, replace(keeper.document, settings=Settings(min_score=45)))
    again = opened("ring.txt", min_score=30)
    assert (again.document.settings.min_score, "the floor is 45" in again.notices[0]) == (45, True)
    assert opened("ring.txt", min_score=35).document.settings.min_score == 35


def test_a_file_that_is_replaced_after_its_puzzle_went_to_an_ipuz_is_read_anew():
    keeper = opened(write("g.grid", RING))
    saved(keeper, typed(keeper.document, "cat"), ["ipuz"])
    sent(keeper, typed(keeper.document, "cow"))
    write("g.grid", "dad/0*0/000")
    again = opened("g.grid")
    assert (again.target.name, again.document.cells[0]) == ("g.grid", list("dad"))
    assert "unsaved work is in g.grid.draft.kept-1.ipuz" in again.notices[0]
    assert xword_cp.read_grid("g.grid.draft.kept-1.ipuz").rows[0] == tuple("cow")


def test_save_as_goes_on_in_a_file_of_the_same_folder():
    keeper = opened(write("ring.txt", RING))
    document = typed(keeper.document, "cat")
    for name in (
        "../up.ipuz",
        "/up.ipuz",
        ".hidden",
        "a\\b",
        "ring.txt.draft.ipuz",
        "b.draft",
        " ",
    ):
        with pytest.raises(xword_cp.XwordError, match="a plain name"):
            saved(keeper, document, name=name)
    Path("taken.puz").write_text("someone's")
    assert "holds another puzzle" in saved(keeper, document, name="taken.puz")["question"]
    assert saved(keeper, document, name="Sunday") == {"notice": "Saved Sunday.ipuz."}
    keeper.close()
    assert sorted(os.listdir()) == ["Sunday.ipuz", "ring.txt", "taken.puz"]
    assert xword_cp.read_grid("ring.txt") == grid(RING)


def with_a_cut_clue():
    """The keeper of a saved puzzle, whose draft alone has the clue of a slot that was cut."""
    keeper = opened(write("ring.ipuz", RING))
    clues = {"0,0,A,3": WrittenClue("A pet", "cat")}
    saved(keeper, replace(typed(keeper.document, "*at"), clues=clues), ["replace"])
    return keeper


@pytest.mark.parametrize("event", ["save as", "outside change", "edit by the command"])
def test_a_cut_clue_stays_with_its_file(event):
    keeper = with_a_cut_clue()
    if event == "save as":
        saved(keeper, replace(keeper.document, clues={}, title="Other"), name="other")
    keeper.close()
    if event == "outside change":
        Path("ring.ipuz").write_text(Path("ring.ipuz").read_text() + "\n")
    refill = "all" if event == "edit by the command" else ()
    document = opened("ring.ipuz", edit=lambda grid: xword_cp.edit(grid, refill=refill)).document
    assert document.clues["0,0,A,3"].text == "A pet"
    assert document.cells[0] == list("*??" if refill else "*at")


def test_a_new_puzzle_leaves_a_copy_of_a_cut_clue():
    keeper = with_a_cut_clue()
    sent(keeper, keeper.workspace.begin(grid("cow")))
    assert "A pet" in Path(keeper.notices[-1].split()[-1].rstrip(".")).read_text()


def test_save_as_asks_about_another_puzzles_draft_and_names_its_copy():
    other = opened("b.ipuz")
    sent(other, other.workspace.begin(grid("cow")))
    keeper = opened(write("ring.txt", RING))
    assert "has unsaved work" in saved(keeper, keeper.document, name="b")["question"]
    saved(keeper, keeper.document, ["replace"], name="b")
    assert keeper.notices == ["What b.ipuz.draft.ipuz had is kept in b.ipuz.draft.kept-1.ipuz."]
    assert keeper.account().moved_to == "b.ipuz"


def test_the_locks_follow_save_as_and_the_commands_format_does_not():
    xword_cp.export(grid(RING), "a.puz")
    with contextlib.closing(Locks()) as locks:
        keeper = Keeper(opened(reading=Reading(format="puz")).workspace, Path("a.puz"), locks)
        open_puzzle(keeper, lambda grid: grid)
        saved(keeper, keeper.document, name="b.ipuz")
        saved(keeper, typed(keeper.document, "cat"))
        with locked(Path("a.puz")), pytest.raises(xword_cp.XwordError, match="in use"):
            Locks().hold_just([Path("b.ipuz")])
    assert not list(Path().glob("*kept*"))


def test_an_empty_draft_is_passed_over():
    Path("ring.txt.draft.ipuz").touch()
    keeper = opened(write("ring.txt", RING))
    assert ("is empty" in keeper.notices[0], keeper.is_saved) == (True, True)
    assert sent(keeper, typed(keeper.document, "cat")).drafted
