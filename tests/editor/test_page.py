"""The editor in a browser."""

import json
import re
from pathlib import Path

import pytest

import xword_cp
from editing_page import becomes
from support import KILL, RING, grid, pdf_text, spawn, word_list, write

pytestmark = pytest.mark.xdist_group("browser")

# In the ring, DAD fits each crossing, but would have to be used twice.
WORDS = word_list("cat;60\ncow;50\nten;40\nwin;30\ndad;70\ndid;65\n")
MARKUP = '"><img src=x onerror="document.title=1"></textarea>'


@pytest.fixture
def open_grid(serve, visit):
    def open_grid(rows, words=WORDS, **rules):
        xword_cp.export(grid(rows), "puzzle.ipuz")
        return visit(serve(words, **rules))

    return open_grid


def test_the_keys_write_move_and_undo(open_grid):
    page = open_grid("00000/00000/00000/00000/00000")
    page.press(". ArrowRight")
    page.type("éat")
    assert (page.written(), page.marked("cursor")) == ("*ÉAT0/00000/00000/00000/0000*", "0,4")
    assert "".join(page.texts("#board small")) == "12345678"
    page.press("Backspace Space")
    assert page.marked("slot") == "0,3 1,3 2,3 3,3 4,3"
    page.press("Tab x Shift+Tab Shift+Tab ArrowDown ArrowRight ArrowRight * +")
    page.type("heart\n")
    assert page.written() == "*ÉA0X/000HEART0/00000/00000/0000*"
    assert (page.marked("circle"), page.marked("rebus")) == ("1,3", "1,3")
    page.press("Control+z Control+z Control+z Control+z Control+y")
    assert (page.written(), page.marked("circle")) == ("*ÉA00/00000/00000/00000/0000*", "")

    page.cell(4, 3).click()
    page.press(".")
    page.shows("#toast", "would cover your É")
    page.cell(2, 2).click()
    page.press(".")
    page.shows("#measures", "12 words · 3 blocks")
    page.shows("#flaws", "4 two-letter words")


def test_candidates_are_proven_or_struck_and_can_be_placed_or_banned(open_grid):
    page = open_grid(RING)
    becomes(lambda: (page.words("proven"), page.words("refuted")), (["CAT", "COW"], ["DAD", "DID"]))
    page.shows("#verdict", "This grid fills")
    assert page.rows() in ("cat/o*e/win", "cow/a*i/ten")
    assert page.texts("#candidates .proven .score") == ["60", "50"]
    assert ("0,0" in page.marked("left-3"), page.marked("left-1")) == (True, "")

    page.press("Enter ? o")
    becomes(lambda: page.texts("#candidates .word"), ["COW"])
    page.tab.click("#word-cow")
    becomes(page.rows, "COW/a*i/ten")
    becomes(lambda: page.marked("left-1"), "1,0 1,2 2,0 2,1 2,2")
    page.press("Control+z")
    page.tab.click("#word-cat .ban")
    page.shows("#verdict", "No fill")
    page.click("Unban cat")
    page.shows("#verdict", "This grid fills")


def test_the_keyboard_alone_reaches_the_words_and_the_controls(open_grid):
    page = open_grid(RING)
    becomes(lambda: page.texts("#candidates .word"), ["CAT", "COW", "DAD", "DID"])
    page.press("Enter ArrowDown ArrowDown Delete")
    becomes(lambda: page.texts("#banned li"), ["DAD ×"])
    becomes(lambda: page.words("proven"), ["CAT", "COW"])
    page.press("Enter")
    assert page.written() == "CAT/0*0/000"
    page.press("Escape Tab Enter")
    assert page.tab.is_visible("#panel-clues")


@pytest.mark.parametrize(
    ("rows", "rules", "conflict", "remedy", "then"),
    [
        ("c0x/0*0/000", {}, "0,2", "Free the X in row 1, column 3", "C00/0*0/000"),
        ("c00/0*0/000", {"min_score": 35}, "2,0", "Lower the floor to 30", "C00/0*0/000"),
        ("c00/0*0/000", {"exclude": ["ten"]}, "2,0", "Unban ten", "C00/0*0/000"),
    ],
)
def test_a_conflict_is_marked_and_its_remedy_is_a_button(
    open_grid, rows, rules, conflict, remedy, then
):
    page = open_grid(rows, **rules)
    page.shows("#verdict button", remedy)
    assert conflict in page.marked("conflict")
    page.click(remedy)
    page.shows("#verdict", "This grid fills")
    assert (page.written(), page.marked("conflict")) == (then, "")


def test_typing_does_not_wait_and_a_late_answer_is_not_shown(open_grid):
    page, held = open_grid(RING), []
    page.shows("#verdict", "This grid fills")
    page.tab.route("**/advise", lambda route: held.append((route, route.fetch())))
    page.press("c")
    becomes(lambda: (page.written(), len(held)), ("C00/0*0/000", 1))
    page.press("x")
    becomes(lambda: (page.rows(), len(held)), ("CX0/0*0/000", 2))
    assert '"fillable":true' in held[0][1].text()
    held[1][0].fulfill(response=held[1][1])
    page.shows("#verdict", "No fill")
    held[0][0].fulfill(response=held[0][1])
    page.tab.wait_for_timeout(200)
    assert (page.texts("#verdict h2"), page.rows()) == (["No fill"], "CX0/0*0/000")


def test_a_region_is_filled_and_improved_but_typed_letters_stay(open_grid, english):
    page = open_grid("0000*0000/0000*0000/0000*0000/0000*0000", english)
    page.type("jazz")
    page.press("Backspace Backspace Backspace Home Shift+ArrowDown Shift+ArrowDown Shift+ArrowDown")
    page.press("Shift+ArrowRight Shift+ArrowRight Shift+ArrowRight")
    fills = []
    for keys in ("Control+Enter", "Control+Shift+Enter"):
        page.press(keys)
        page.shows("#cards .mean", "mean")
        page.tab.evaluate("document.getElementById('stop').click()")
        page.shows("#cards", "Choice 1")
        chosen = page.rows("#cards figure:has(button) .board >> nth=0")
        page.press("Enter")
        becomes(page.written, chosen)
        assert re.fullmatch(r"J[A-Z]{3}\*0000(/[A-Z]{4}\*0000){3}", chosen)
        assert len(page.marked("pencil").split()) == 15
        fills.append(chosen)
    assert (fills[0] != fills[1], "Now" in page.texts("#cards h3")[0]) == (True, True)
    page.shows("#verdict", "This grid fills")


def test_alternatives_stand_side_by_side_and_obey_the_controls(open_grid):
    words = word_list("eat;60\nate;60\ndog;40\nowl;30\n")
    page = open_grid("000*000", words)
    page.tab.fill("#floor", "35")
    page.tab.check("#dupes")
    page.tab.click("#fill")
    page.shows("#cards", "Choice 3")
    choices = {page.rows(f"#cards .board >> nth={number}") for number in range(3)}
    assert len(choices) == 3 and choices < {"EAT*DOG", "ATE*DOG", "DOG*EAT", "DOG*ATE"}
    page.press("Escape")
    assert page.written() == "000*000"


def test_a_puzzle_goes_from_a_list_to_every_kind_of_download(serve, visit):
    page = visit(serve(WORDS))
    page.tab.get_by_text("Lay it out free-form").click()
    page.tab.fill("[name=words]", f"comet\t{MARKUP}\norbit\tA path\nquay\tApart")
    page.click("Begin")
    page.shows("#run-note", "QUAY is left out")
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
        paper = xword_cp.read_grid(name).paper
        clues = {clue.entry: clue.text for clue in paper.clues.values()}
        assert (paper.title, paper.author) == (MARKUP, "Ann")
        assert clues == {"comet": MARKUP, "orbit": "Go round"}
    assert "Go round" in pdf_text("got.pdf")[0]


def test_a_puzzle_begins_from_a_size_a_theme_or_a_file(serve, visit, english):
    page = visit(serve(english))
    page.press("Escape")
    page.tab.get_by_label("Rows").fill("9")
    page.tab.get_by_label("Columns").fill("9")
    page.click("Begin")
    page.shows("#verdict", "An empty grid")
    page.type("mine")

    page.click("New…")
    page.tab.get_by_text("Get a filled grid").click()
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
    assert xword_cp.read_grid("puzzle.ipuz.draft.kept-1.ipuz").cells[0][:4] == tuple("mine")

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
    page.shows("#kept", "Saved")
    assert xword_cp.read_grid("ring.txt") == grid("cat/0*0/000")

    page.press("; x Control+s")
    page.shows("#question-text", "ring.txt cannot hold this puzzle's clues")
    page.click("Save as ring.ipuz")
    page.shows("#file", "ring.ipuz")
    assert xword_cp.read_grid("ring.ipuz").paper.clues["1A"].text == "x"


def test_a_reload_a_second_tab_and_a_killed_server_lose_nothing(visit, ring):
    def draft():
        page.tab.wait_for_timeout(1)
        return (path := Path("grid.txt.draft.ipuz")).exists() and "A pet" in path.read_text()

    with spawn("editor", *ring, "--no-browser") as server:
        try:
            first = visit(address := server.stdout.readline().strip())
            first.type("cat/;A pet")
            page = first
            becomes(draft, True)
            first.tab.reload()
            becomes(first.written, "CAT/0*0/000")
            page = visit(address)
            first.type("x")
            first.shows("#lost[open][data-cause=taken]", "another tab")
        finally:
            server.send_signal(KILL)
    page.type("x")
    page.shows("#lost[open][data-cause=stopped]", "has stopped")

    with spawn("editor", *ring, "--no-browser") as server:
        try:
            page = visit(server.stdout.readline().strip())
            page.press(";")
            assert (page.written(), page.marked("pencil")) == ("CAT/0*0/000", "0,0 0,1 0,2")
            assert page.tab.input_value("#across textarea") == "A pet"
        finally:
            server.terminate()
