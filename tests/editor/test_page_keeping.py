"""The page says where the work is, and it is there."""

import contextlib
import json
import os
import random
import signal
from pathlib import Path

import puz
import pytest

import xword_cp
from editing_page import WORDS, Page, becomes, opened
from sample_puzzles import DRESSED, SAMPLES
from support import KILL, RING, grid, posix_only, sample, spawn, write

pytestmark = pytest.mark.xdist_group("browser")


@contextlib.contextmanager
def editor(*arguments):
    with spawn("editor", *arguments, "--no-browser") as server:
        try:
            server.address = server.stdout.readline().strip()
            yield server
        finally:
            server.send_signal(KILL)
            server.said = "" if server.stderr.closed else server.stderr.read()


def first_row(path):
    return "".join(xword_cp.read_grid(path).rows[0])


@contextlib.contextmanager
def cut_off(page):
    """The connection is cut, so that no edit reaches the server."""
    page.route("**/{draft,ping,advise,save}", lambda route: route.abort())
    yield
    page.tab.unroute_all(behavior="ignoreErrors")


@posix_only
@pytest.mark.slow
def test_marks_and_the_style_outlive_save_and_a_restart(visit, ring):
    xword_cp.export(grid("cat/0*0/000"), "p.ipuz", clues={"1A": "A pet", "3A": "At the foot"})
    with editor(ring[0], "p.ipuz") as server:
        page = visit(server.address)
        page.type("cow")
        page.tab.select_option("#symmetry", "none")
        page.tab.select_option("#style", "dense")
        page.cell(2, 2).click()
        page.press(". Control+s")
        page.shows("#save-state", "Saved")
        server.send_signal(signal.SIGINT)
        assert "The puzzle is saved in p.ipuz." in server.communicate()[1]
    with editor(ring[0], "p.ipuz") as server:
        page = visit(server.address)
        assert (page.state(), page.tab.input_value("#style")) == ("Saved", "dense")
        page.cell(2, 2).click()
        page.press(". ;")
        page.shows("#across", "was for CAT")
        assert page.clue(1).input_value() == "At the foot"


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("change", [os.remove, lambda name: write(name, "dad/0*0/000")])
def test_a_file_that_is_replaced_or_deleted_from_outside_is_not_called_saved(visit, ring, change):
    with editor(*ring) as server:
        page = visit(server.address)
        page.type("cat")
        page.press("Control+s")
        page.shows("#save-state", "Saved")
        change("grid.txt")
        page.shows("#save-state", "Not saved; the draft has it")
        page.shows("#alarm", "grid.txt has been")
        server.send_signal(signal.SIGINT)
        assert "Unsaved work is in grid.txt.draft.ipuz" in server.communicate()[1]
    assert opened("grid.txt").document.cells[0] == list("cat")


@pytest.mark.slow
def test_the_disks_version_can_be_opened_and_the_pages_is_kept(open_grid):
    page = open_grid(RING)
    page.type("cat")
    xword_cp.export(grid("dad/0*0/000"), "puzzle.ipuz", keep_copy=False)
    page.press("Control+s")
    page.tab.locator("#question").get_by_text("Open that version").click()
    becomes(lambda: (page.written()[:3], page.state()), ("DAD", "Saved"))
    assert (first_row("puzzle.ipuz.draft.kept-1.ipuz"), page.texts("#alarm")) == ("cat", [""])
    page.press("Control+z")
    assert (page.written()[:3], page.state()) == ("CAT", "Not saved; the draft has it")


def test_edits_during_a_break_are_not_called_kept_and_are_sent_after_it(open_grid):
    page = open_grid(RING)
    assert page.state() == "Saved"
    with cut_off(page):
        page.type("cat*;<b>A pet")
        page.shows("#alarm", "Your last edits are only in this page")
        assert page.texts("#save-state") == ["Not saved"]
        with page.tab.expect_download() as coming:
            page.click("Download the puzzle")
        rescued = xword_cp.read_grid(coming.value.path())
        assert (rescued.rows, rescued.circles) == (grid("cat/0*0/000").rows, {(0, 2)})
        assert (rescued.slot("1A").clue, rescued.notices) == ("<b>A pet", ())
    page.shows("#save-state", "the draft has it")
    page.shows("#verdict", "This grid fills")
    assert (first_row("puzzle.ipuz.draft.ipuz"), page.texts("#alarm")) == ("cat", [""])


@posix_only
@pytest.mark.slow
def test_a_suspended_server_is_noticed_and_gets_the_edits_later(visit, ring):
    with editor(*ring) as server:
        page = visit(server.address)
        assert page.state() == "Saved"
        server.send_signal(signal.SIGSTOP)
        page.type("cat")
        assert page.texts("#save-state") == ["Editing…"]
        page.shows("#alarm", "only in this page")
        server.send_signal(signal.SIGCONT)
        page.shows("#save-state", "the draft has it")
    assert first_row("grid.txt.draft.ipuz") == "cat"


@pytest.mark.slow
def test_unsent_letters_and_undo_survive_a_reload_and_a_second_tab(open_grid, visit):
    page = open_grid(RING)
    with cut_off(page):
        page.type("cat")
        page.press("Control+z")
        page.tab.reload()
        becomes(page.written, "CA0/0*0/000")
        assert page.tab.warnings == ["beforeunload"]
        page.press("Control+y")
        assert page.written()[:3] == "CAT"
        page.press("Control+z Control+z o w")
        second = visit(page.tab.url)
        becomes(second.written, "COW/0*0/000")
        page.shows("#lost[open]", "The other tab has all your edits")
    assert second.state() == "Not saved; the draft has it"
    assert first_row("puzzle.ipuz.draft.ipuz") == "cow"


@pytest.mark.slow
def test_unsent_letters_do_not_replace_what_another_browser_has_made(open_grid, browser):
    page = open_grid(RING)
    with cut_off(page), browser.new_context() as elsewhere:
        page.type("cat")
        tab = elsewhere.new_page()
        tab.goto(page.tab.url)
        other = Page(tab)
        other.type("d")
        other.shows("#save-state", "the draft has it")
    page.tab.reload()
    page.shows("#toast", "changed elsewhere")
    assert page.written()[:3] == "D00"
    page.press("Control+z")
    assert page.written()[:3] == "CAT"


@pytest.mark.slow
def test_the_pages_floor_stays_under_the_same_command(serve, visit):
    page = visit(serve(WORDS, write("ring.txt", RING), min_score=30))
    page.tab.fill("#floor", "45")
    page.shows("#save-state", "Saved")
    becomes(lambda: Path("ring.txt.draft.ipuz").exists(), True)
    page = visit(serve(WORDS, "ring.txt", min_score=30))
    page.shows("#toast", "The floor is 45, as you set it")
    assert page.tab.input_value("#floor") == "45"


@pytest.mark.slow
def test_a_rebus_in_the_last_cell_marks_the_clue(open_grid):
    page = open_grid("lit")
    page.type(";Ablaze")
    page.press("Escape End +")
    page.type("ter\n")
    page.shows("#across small", "was for LIT")


@pytest.mark.slow
def test_saving_keeps_a_diagramless_and_markup_and_asks_about_a_scrambled_solution(serve, visit):
    Path("d.puz").write_bytes(SAMPLES["puz"])
    Path("m.ipuz").write_bytes(DRESSED)
    for name in ("d.puz", "m.ipuz"):
        page = visit(serve(WORDS, name))
        page.press("* Control+s")
        page.shows("#toast", f"Saved {name}")
    assert puz.read("d.puz").puzzletype == puz.PuzzleType.Diagramless
    assert json.loads(Path("m.ipuz").read_bytes())["clues"] == json.loads(DRESSED)["clues"]

    scrambled = puz.load(SAMPLES["puz"])
    scrambled.solution_state = puz.SolutionState.Locked
    scrambled.save("s.puz")
    page = visit(serve(WORDS, "s.puz"))
    page.press("* Control+s")
    page.shows("#question[open]", "the solution is scrambled")


@pytest.mark.slow
def test_the_page_and_the_terminal_name_the_file_that_is_open(visit, ring):
    Path("g.xd").write_bytes(b"## Grid\nCAT\n")
    with editor(ring[0], "g.xd") as server:
        page = visit(server.address)
        page.press("Control+s")
        page.click("Save as g.ipuz")
        page.shows("#toast", "Saved g.ipuz")
    for word, name in (("CAT", "g.ipuz"), ("COW", "g.xd")):
        Path("g.xd").write_bytes(f"## Grid\n{word}\n".encode())
        with editor(ring[0], "g.xd") as server:
            page = visit(server.address)
            assert (page.written(), page.texts("#file")) == (word, [name])
        assert f"The editor has {name} at" in server.said


@pytest.mark.slow
def test_each_visit_to_a_clue_is_a_step_of_undo(open_grid):
    page = open_grid("cat")
    page.type(";A pet")
    page.press("Control+s Escape ; End")
    page.type(", often")
    page.press("Control+z")
    assert page.clue().input_value() == "A pet"


@pytest.mark.slow
def test_save_as(open_grid):
    page = open_grid(RING)
    page.type("cat")
    page.click("Save as…")
    page.type("sunday\n")
    becomes(lambda: (page.texts("#file"), page.state()), (["sunday.ipuz"], "Saved"))
    assert (first_row("sunday.ipuz"), first_row("puzzle.ipuz")) == ("cat", "???")


def work_on_the_page(page):
    return page.written(), page.tab.evaluate("document.title").partition(" · ")[0]


def work_on_the_disk(path):
    puzzle = xword_cp.read_grid(path)
    rows = "/".join(map("".join, puzzle.rows)).upper().replace("?", "0")
    return rows, puzzle.title or "p.ipuz"


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(sample(1, 3)))
def test_whatever_happens_work_is_where_the_page_says(visit, ring, seed):
    """Each round ends with a kill, at any moment. The next must open what was last promised."""
    chance = random.Random(seed)
    xword_cp.export(grid("0000/0000/0000"), "p.ipuz")
    since_promise = [("0000/0000/0000", "p.ipuz")]  # The work that was promised, and all after it.
    promises = set()

    def edit():
        page.cell(chance.randrange(3), chance.randrange(4)).click()
        page.press(chance.choice([*"abcdefg", "Delete", "Control+z", "Control+y"]))

    def retitle():
        page.tab.click("#tab-clues")
        page.tab.get_by_label("Title").fill(f"Title {chance.random():.5f}")

    def save():
        with page.tab.expect_response("**/save") as answered:
            page.tab.click("#save")
        if "question" in answered.value.json():
            page.tab.locator("#question").get_by_text(
                chance.choice(["Cancel", "Replace it"]), exact=True
            ).click()
            page.tab.wait_for_selector("#question", state="hidden")

    def reload():
        before = work_on_the_page(page)
        page.tab.reload()
        becomes(lambda: page.tab.locator("#board .cursor").count(), 1)
        assert work_on_the_page(page) == before

    def replace_from_outside():
        other = xword_cp.edit(grid("zzzz/0000/0000"), title=f"Other {chance.random()}")
        xword_cp.export(other, "p.ipuz", keep_copy=False)
        page.shows("#alarm", "p.ipuz has been changed")

    def delete_from_outside():
        Path("p.ipuz").unlink(missing_ok=True)
        page.shows("#alarm", "p.ipuz has been deleted")

    actions = [edit] * 6 + [retitle, save, save, reload, replace_from_outside, delete_from_outside]
    for _ in range(4):
        with editor(ring[0], "p.ipuz") as server:
            page = visit(server.address)
            assert work_on_the_page(page) in since_promise
            for _ in range(chance.randint(5, 14)):
                chance.choice(actions)()
                said = page.state() if chance.random() < 0.5 else page.texts("#save-state")[0]
                work = work_on_the_page(page)
                since_promise.append(work)
                where = {"Saved": "p.ipuz", "Not saved; the draft has it": "p.ipuz.draft.ipuz"}
                if said in where:
                    assert work_on_the_disk(where[said]) == work
                    since_promise = [work]
                    promises.add(said)
        page.tab.close()
    assert len(promises) == 2
