"""New, Fill and the help say what the API knows, and a puzzle reaches its solver."""

import json
from pathlib import Path

import pytest

import xword_cp
from editing_page import WORDS, becomes
from support import KILL, RING, spawn, word_list, write

pytestmark = [pytest.mark.xdist_group("browser"), pytest.mark.slow]

CLUED = word_list("cat;60;A pet\ncow;50;Milk giver\nten;40;Nine plus one\nwin;30\ncub;20\nbin;20")


def stop_and_accept(page):
    page.shows("#cards", "Best so far")
    page.tab.evaluate("document.getElementById('stop').click()")
    page.click("Accept")


@pytest.mark.usefixtures("layout_search")
def test_a_list_is_previewed_as_a_file_is_read_and_all_that_is_left_out_is_named(serve, visit):
    lost = [letter * 2 for letter in "dfghjkl"]
    lines = ["French,English", "(la) comet,An icy visitor", "orbit,A path", "a/b,Either"]
    page = visit(serve(WORDS))
    page.tab.get_by_text("Lay out just its words").click()
    page.tab.set_input_files("[name=list]", write("old.txt", "stale/words"))
    page.shows("#preview", "STALE")
    page.tab.fill("[name=words]", "\n".join(lines + [f"{word},x" for word in lost]))
    page.shows("#preview", "9 words read, 1 left out")
    page.shows("#preview", "(LA) COMETAn icy visitor")
    page.click("Begin")
    page.shows("#cards", "Choice 2")
    named = f"a/b, {', '.join(lost).upper()}"
    assert set(page.texts("#cards .left-out")) == {f"Left out: {named}"}
    page.shows("#cards", "2 of 10 words")
    page.click("Accept")
    page.shows("#flaws", f"that were placed): {named[5:]}")
    page.shows("#flaws", "(line 4 has '/', which no cell takes): a/b")
    page.click("New…")
    page.tab.get_by_text("Work them into").click()
    page.shows("#preview", "9 words read")


def test_a_designed_grid_knows_its_theme_has_no_dupes_and_can_be_improved(serve, visit, english):
    page = visit(serve(english))
    page.choose_way("Get a filled grid", 7)
    page.tab.fill("[name=theme]", "oh, a tree")
    page.click("Begin")
    stop_and_accept(page)
    page.shows("#verdict.good", "The grid is full")
    page.shows("#quality", "Mean score")
    assert (page.rows().split("/")[3], page.tab.is_checked("#dupes")) == ("OHATREE", True)
    assert "unlisted" not in " ".join(page.texts("#flaws"))
    pencil = page.marked("pencil")
    page.press("Control+a /")
    assert (page.marked("pencil"), "3,0" in pencil) == (pencil, False)
    page.press("Control+Shift+Enter")
    page.shows("#run[open]", "Improve the selection")


def test_improve_offers_no_worse_fill(open_grid):
    page = open_grid("cat", CLUED)
    page.press("/ Control+Shift+Enter")
    page.shows("#run-note", "no other fill that scores as much")
    assert page.texts("#cards button") == []


@pytest.mark.usefixtures("dense_search")
def test_wanted_words_make_a_dense_puzzle_whose_other_clues_are_unread(serve, visit):
    page = visit(serve(xword_cp.read_words("daily")))
    page.choose_way("Work them into", 6)
    page.tab.fill("[name=words]", "Tamsin: The birthday girl\nconstantinople: Too long")
    page.click("Begin")
    stop_and_accept(page)
    page.shows("#flaws", "CONSTANTINOPLE")
    assert page.tab.input_value("#style") == "dense"
    page.press(";")
    assert "TAMSIN" in page.texts(".clues > div:not(.unread) .word")
    page.shows("#clue-count", "to read")


@pytest.mark.parametrize(
    ("rows", "typed", "remedy"),
    [
        ("00000/stare/00000/00000", "fjord", "Erase the"),
        ("000/000/000", "qzx", "Erase the"),
        ("000000000", "jukebozz", "Erase the ZZ that you typed last"),
    ],
)
def test_the_remedy_is_to_erase_the_newest_letters(open_grid, english, rows, typed, remedy):
    page = open_grid(rows, english)
    page.type(typed)
    page.shows("#verdict button", remedy)
    page.shows("#verdict small", "The whole grid then fills")
    page.tab.click("#verdict .primary")
    page.shows("#verdict", "This grid fills")
    assert "stare" not in rows or "STARE" in page.written()


def test_where_no_word_fits_one_can_be_added_and_holds_for_the_next_puzzle(open_grid):
    page = open_grid("0000")
    page.click("Add a word…")
    page.tab.get_by_label("Word", exact=True).fill("O'Dea")
    page.press("Enter")
    becomes(page.rows, "odea")
    page.tab.click("#word-odea .score")
    page.type("75\n")
    page.shows("#candidates .score", "75")
    page.tab.click("#word-odea .ban")
    page.click("Ban for good")
    page.shows("#toast", "mine.txt now bans ODEA")
    assert Path("mine.txt").read_text() == "o'dea;50\nodea;75\nodea;0\n"
    assert xword_cp.read_words(write("next.txt", "odea"), my_words="mine.txt") == {"odea": 0}


def test_a_search_that_finds_nothing_says_the_true_reason(serve, visit, english):
    page = visit(serve(english, min_score=999))
    page.tab.get_by_text("Get a filled grid").click()
    page.click("Begin")
    page.shows("#run-note", "The floor is 999, but no word scores more than")

    page = visit(serve(WORDS, "other.ipuz"))
    page.tab.get_by_text("Get a filled grid").click()
    page.click("Begin")
    page.tab.wait_for_timeout(300)
    page.tab.evaluate("document.getElementById('stop').click()")
    becomes(lambda: page.tab.is_disabled("#stop"), True)
    assert "in the time" not in page.texts("#run-note")[0]


def test_the_lists_clues_are_offered_taken_and_marked_until_they_are_read(open_grid):
    page = open_grid("cat/o*e/win", CLUED)
    page.press(";")
    page.shows("#across .offer", "From the list: A pet")
    page.click("Fill in the missing clues")
    page.shows("#clue-count", "1 to write, 3 to read")
    page.clue(0).press("Enter")
    page.type("A win, say")
    page.shows("#across .flaw", "gives it away")
    page.shows("#clue-count", "2 to read")
    page.press("Control+s")
    page.shows("#save-state", "Saved")
    assert xword_cp.read_grid("puzzle.ipuz").slot("2D").clue == "Nine plus one"
    page.cell(1, 2).click()
    page.type("a")
    page.shows("#clue-count", "1 to write, 1 to read")


def test_repair_replaces_a_banned_word_and_says_by_what(open_grid):
    page = open_grid("cat/o*e/win", word_list("cat\ncow\nten\nwin\ncab"), exclude=["cat"])
    assert page.texts("#banned li") == ["CAT ×"]
    page.click("Unban cat")
    page.shows("#verdict.good", "The grid is full")

    Path("puzzle.ipuz.draft.ipuz").unlink(missing_ok=True)
    page = open_grid("cat/o*e/win", word_list("cat\ncow\nten\nwin\ncot\nwon"), exclude=["win"])
    page.tab.click("#verdict .primary")
    page.shows("#cards", "3A WIN → WON")
    page.click("Accept")
    becomes(lambda: (page.written(), page.marked("pencil")), ("CAT/O*E/WON", "2,1"))


def test_repair_keeps_the_word_that_was_typed_and_replaces_what_it_spoilt(open_grid):
    page = open_grid("cat/o*e/win", word_list("cat\ncow\nten\nwin\nbow\ngun\nbig\nbat"))
    page.type("big")
    page.shows("#verdict", "1 unlisted word")
    page.tab.click("#verdict .primary")
    page.shows("#cards", "2D GEN → GUN")
    page.click("Accept")
    becomes(page.written, "BIG/O*U/WIN")


def test_shading_bars_and_starters_are_drawn_saved_and_solved(open_grid):
    page = open_grid("atox/sobe")
    page.press("# ! ArrowRight ArrowRight")
    page.click("Bar before")
    page.shows("#measures", "8 words")
    page.press("Control+s")
    page.shows("#toast", "Saved")
    saved = xword_cp.read_grid("puzzle.ipuz")
    assert (saved.shades, saved.starters) == ({(0, 0): "#d4d4d4"}, {(0, 0)})
    assert saved.bars == {((0, 2), True), ((1, 2), True)}

    with page.tab.context.expect_page() as coming:
        page.click("Try solving")
    trial = coming.value
    trial.wait_for_selector(".starter.shaded")
    trial.focus("#keys")
    trial.keyboard.type("at\nox\nso\nbe")
    assert "Solved" in trial.text_content("#status")
    page.click("Download…")
    page.tab.get_by_label("Check and Reveal").uncheck()
    with page.tab.expect_download() as coming:
        page.tab.click("#kinds [value=html]")
    assert coming.value.suggested_filename == "puzzle.html"
    assert "<summary" not in Path(coming.value.path()).read_text("utf-8")


def test_notes_have_room_and_a_long_rebus_can_be_read(open_grid):
    page = open_grid(RING)
    page.type("+abcdefghijkl\n")
    page.press("Home ;")
    page.shows("#place", "ABCDEFGHIJKL")
    one_line = page.tab.get_by_label("Title").bounding_box()["height"]
    assert page.tab.get_by_label("Notes").bounding_box()["height"] > 2 * one_line


@pytest.mark.parametrize("arguments", [[], ["sunday.ipuz"]])
def test_the_command_alone_starts_with_daily_and_keeps_the_users_words(visit, arguments):
    for added in (0, 1):
        with spawn("editor", *arguments, "--no-browser", "--json") as server:
            try:
                started = json.loads(server.stdout.readline())
                page = visit(started["address"])
                if not added:
                    page.click("Begin")
                size = len(xword_cp.read_words("daily")) + added
                page.shows("#list-size", f"{size:,} words")
                page.type("=zzyzx\n")
                page.shows("#toast", "by xword-cp-words.txt")
                page.state()
            finally:
                server.send_signal(KILL)
    assert started["file"] == (arguments or ["puzzle.ipuz"])[0]
