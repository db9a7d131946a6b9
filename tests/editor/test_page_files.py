"""Beginning, cluing, saving and downloading, in a browser."""

import json
from pathlib import Path

import pytest

import xword_cp
from editing_page import MARKUP, WORDS, becomes
from support import KILL, RING, grid, pdf_text, spawn, write

pytestmark = pytest.mark.xdist_group("browser")


@pytest.mark.usefixtures("layout_search")
def test_a_puzzle_goes_from_a_list_to_every_kind_of_download(serve, visit):
    page = visit(serve(WORDS))
    page.tab.get_by_text("Lay out just its words").click()
    page.tab.fill("[name=words]", f"comet: {MARKUP}\n\norbit - A path, say\nquay")
    page.click("Begin")
    page.shows("#cards", "Left out: QUAY")
    page.click("Accept")
    page.shows("#measures", "2 words")
    page.press(";")
    page.tab.get_by_label("Title").fill(MARKUP)
    page.tab.get_by_label("Author").fill("Ann")
    page.tab.get_by_label("ORBIT").fill("Go round")
    assert (page.tab.title(), page.texts("main img")) == (f"{MARKUP} · xword-cp", [])

    for kind in ("puz", "ipuz", "pdf"):
        page.click("Download…")
        with page.tab.expect_download() as coming:
            page.tab.click(f"#kinds [value={kind}]")
        assert coming.value.suggested_filename == f"puzzle.{kind}"
        coming.value.save_as(f"got.{kind}")
    for name in ("got.puz", "got.ipuz"):
        about = xword_cp.read_grid(name).about
        clues = {clue.entry: clue.text for clue in about.clues.values()}
        assert (about.title, about.author) == (MARKUP, "Ann")
        lengths = " (5)" if name == "got.puz" else ""  # An .ipuz has a field for them.
        assert clues == {"comet": MARKUP + lengths, "orbit": "Go round" + lengths}
    assert "Go round" in pdf_text("got.pdf")[0]


@pytest.mark.slow
def test_a_puzzle_begins_from_a_size_a_theme_or_a_file(serve, visit, english):
    page = visit(serve(english))
    page.press("Escape")
    page.tab.get_by_label("Rows").fill("9")
    page.tab.get_by_label("Columns").fill("9")
    page.click("Begin")
    page.shows("#verdict", "An empty grid")
    page.type("mine")

    page.click("New…")
    page.choose_way("Get a filled grid", 9)
    page.tab.fill("[name=theme]", "ice\ncream")
    page.click("Begin")
    page.shows("#run-note", "pair")
    page.tab.click("#run-close")
    page.tab.fill("[name=theme]", "ice creams")
    page.click("Begin")
    page.shows("#cards", "Best so far")
    page.tab.evaluate("document.getElementById('stop').click()")
    page.click("Accept")
    page.shows("#verdict", "The grid is full")
    assert (page.rows().split("/")[4], "4,0" in page.marked("pencil")) == ("ICECREAMS", False)
    page.shows("#toast", "puzzle.ipuz.draft.kept-1.ipuz")
    assert xword_cp.read_grid("puzzle.ipuz.draft.kept-1.ipuz").rows[0][:4] == tuple("mine")

    page.click("New…")
    page.tab.get_by_text("Go on with a puzzle").click()
    page.tab.set_input_files("[name=puzzle]", write("ragged.txt", "000/0*0/00"))
    page.click("Begin")
    page.shows("#start-error", "ragged.txt, line 3")
    page.tab.set_input_files("[name=puzzle]", write("ring.txt", RING))
    page.click("Begin")
    becomes(page.written, RING)
    page.press("Control+z")
    assert "ICECREAMS" in page.rows()


@pytest.mark.slow
def test_circles_bars_and_rebuses_are_shown_and_kept(serve, visit):
    circled, barred = {"cell": 1, "style": {"shapebg": "circle"}}, {"barred": "L"}
    content = {
        "kind": ["http://ipuz.org/crossword#1"],
        "publisher": "The Gazette",
        "dimensions": {"width": 5, "height": 1},
        "puzzle": [[circled, 0, {"cell": 7, "style": barred}, 0, 0]],
        "solution": [["CA", 0, 0, 0, 0]],
        "clues": {"Across": [[1, "A pet"]]},
    }
    Path("puzzle.ipuz").write_text(json.dumps(content))
    page = visit(serve(WORDS))
    assert [page.marked(x) for x in ("circle", "rebus", "bar-left")] == ["0,0", "0,0", "0,2"]
    assert "".join(page.texts("#board small")) == "17"
    page.tab.click("#word-cat")
    page.press("Control+s")
    page.shows("#toast", "Saved puzzle.ipuz")
    content["solution"][0][1] = "T"
    saved = json.loads(Path("puzzle.ipuz").read_text())
    assert saved == content | {"clues": {"Across": [[1, "A pet"], [7, ""]], "Down": []}}


@pytest.mark.slow
def test_a_clue_whose_answer_changed_is_kept_and_pointed_out(open_grid):
    page = open_grid("cat/0*0/000")
    page.press(";")
    page.type("A pet")
    page.press("Escape")
    page.type("cow")
    page.shows("#across", "was for CAT")
    page.press("; Enter")
    page.shows("#clue-count", "3 to write")
    assert (page.texts("#across small"), page.tab.input_value("#across textarea")) == (
        ["", ""],
        "A pet",
    )


def test_saving_asks_before_it_loses_anything(serve, visit):
    page = visit(serve(WORDS, write("ring.txt", RING)))
    page.type("cat")
    write("ring.txt", "dad/0*0/000")
    page.press("Control+s")
    page.shows("#question-text", "ring.txt has changed on disk")
    page.click("Cancel")
    assert Path("ring.txt").read_text().startswith("dad")
    page.press("Control+s")
    page.click("Replace it")
    page.shows("#save-state", "Saved")
    assert xword_cp.read_grid("ring.txt") == grid("cat/0*0/000")

    page.press("; x Control+s")
    page.shows("#question-text", "ring.txt cannot hold this puzzle's clues")
    page.click("Save as ring.ipuz")
    page.shows("#file", "ring.ipuz")
    assert xword_cp.read_grid("ring.ipuz").about.clues["1A"].text == "x"


@pytest.mark.slow
def test_a_reload_a_second_tab_and_a_killed_server_lose_nothing(visit, ring):
    def draft():
        return (path := Path("grid.txt.draft.ipuz")).exists() and "A pet" in path.read_text()

    with spawn("editor", *ring, "--no-browser") as server:
        try:
            first = visit(address := server.stdout.readline().strip())
            first.type("cat/;A pet")
            becomes(draft, True)
            first.tab.reload()
            becomes(first.written, "CAT/0*0/000")
            page = visit(address)
            first.shows("#lost[open]", "another tab")
        finally:
            server.send_signal(KILL)
    page.shows("#alarm", "does not answer. Your work is in grid.txt.draft.ipuz")

    with spawn("editor", *ring, "--no-browser") as server:
        try:
            page = visit(server.stdout.readline().strip())
            page.press(";")
            assert (page.written(), page.marked("pencil")) == ("CAT/0*0/000", "0,0 0,1 0,2")
            assert page.tab.input_value("#across textarea") == "A pet"
        finally:
            server.terminate()


@pytest.mark.slow
def test_a_draft_that_cannot_be_written_is_an_alarm_until_it_can(open_grid):
    page = open_grid(RING)
    page.shows("#flaws", "Nothing that an editor")
    Path("puzzle.ipuz.draft.ipuz").mkdir()
    page.type("cax")
    page.shows("#alarm", "No draft is being kept")
    page.shows("#flaws", "CAX")
    assert page.texts("#save-state") == ["Not saved"]
    Path("puzzle.ipuz.draft.ipuz").rmdir()
    becomes(lambda: page.texts("#alarm"), [""])
    assert xword_cp.read_grid("puzzle.ipuz.draft.ipuz").rows[0] == tuple("cax")
