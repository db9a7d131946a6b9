"""Editing, live help and filling, in a browser."""

import re

import pytest

from editing_page import becomes
from support import RING, sample, word_list
from xword_cp.control import compiling

pytestmark = pytest.mark.xdist_group("browser")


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


@pytest.mark.slow
def test_the_keyboard_alone_reaches_the_words_and_the_controls(open_grid):
    page = open_grid(RING)
    becomes(lambda: page.texts("#candidates .word"), ["CAT", "COW", "DAD", "DID"])
    page.press("Enter ArrowDown ArrowDown Delete")
    becomes(lambda: page.texts("#banned li"), ["DAD ×", "Ban for good"])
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
    ][: sample(1, 3)],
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


@pytest.mark.slow
def test_typing_does_not_wait_and_a_late_answer_is_not_shown(open_grid):
    page, held = open_grid(RING), []
    page.shows("#verdict", "This grid fills")
    page.route("**/advise", lambda route: held.append((route, route.fetch())))
    ended = []
    for event in "requestfinished", "requestfailed":
        page.tab.on(event, lambda request: ended.append(request))
    page.press("c")
    becomes(lambda: (page.written(), len(held)), ("C00/0*0/000", 1))
    page.press("x")
    becomes(lambda: (page.rows(), len(held)), ("CX0/0*0/000", 2))
    assert '"fillable":true' in held[0][1].text()
    held[1][0].fulfill(response=held[1][1])
    page.shows("#verdict", "No fill")
    held[0][0].fulfill(response=held[0][1])
    becomes(lambda: (page.rows(), held[0][0].request in ended), ("CX0/0*0/000", True))
    page.tab.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert (page.texts("#verdict h2"), page.rows()) == (["No fill"], "CX0/0*0/000")


def alike_in_score(words):
    """With these, no fill is worse than another, so Improve always has one to offer."""
    return word_list("\n".join(word for word in words if len(word) == 4))


@pytest.mark.slow
def test_a_region_is_filled_and_improved_but_typed_letters_stay(open_grid, english):
    page = open_grid("0000*0000/0000*0000/0000*0000/0000*0000", alike_in_score(english))
    page.type("jazz")
    page.press("Backspace Backspace Backspace Home Shift+ArrowDown Shift+ArrowDown Shift+ArrowDown")
    page.press("Shift+ArrowRight Shift+ArrowRight Shift+ArrowRight")
    fills = []
    for keys in ("Control+Enter", "Control+Shift+Enter"):
        page.press(keys)
        becomes(lambda: bool(page.texts("#cards h3")), True)
        page.tab.evaluate("document.getElementById('stop').click()")
        page.shows("#cards", "Choice 1")
        chosen = page.rows("#cards figure:has(button) .board >> nth=0")
        page.click("Accept")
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


@pytest.mark.slow
def test_typing_goes_on_after_a_dialog_a_ban_or_a_paste(open_grid):
    page = open_grid(RING)
    page.press("?")
    page.click("Close")
    page.type("c")
    page.tab.click("#word-cat .ban")
    page.tab.keyboard.insert_text("a-t!z")
    assert page.written() == "CAT/0*0/000"
    page.shows("#flaws", "1A CAT is banned")


@pytest.mark.slow
def test_improve_mends_what_typing_over_a_fill_has_left(open_grid):
    page = open_grid("000", word_list("cat;40\nbow;40\n"))
    page.type("cat/")
    page.press("Home b Tab")
    page.shows("#verdict", "1 unlisted word")
    page.press("Control+Shift+Enter")
    page.click("Accept")
    becomes(page.written, "BOW")


@pytest.mark.slow
def test_a_rule_that_no_slot_can_meet_has_a_remedy(open_grid):
    page = open_grid(RING, include=["zzzzzz"])
    page.click("Stop requiring zzzzzz")
    page.shows("#verdict", "This grid fills")


@pytest.mark.slow
def test_the_page_says_that_it_is_compiling_while_that_lasts(open_grid):
    page = open_grid(RING)
    with compiling("the search kernel", 25):
        page.shows("#panel-fill .compiling", "This takes about 25 s")
    becomes(lambda: "".join(page.texts(".compiling")), "")
