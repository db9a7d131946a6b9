"""One gesture makes one action, on any keyboard."""

import pytest

from editing_page import becomes
from support import PUZZLES, RING, in_both_browsers, word_list

pytestmark = [pytest.mark.xdist_group("browser"), pytest.mark.slow]


def listed(page):
    becomes(lambda: page.texts("#candidates .word"), ["CAT", "COW", "DAD", "DID"])
    return page


@pytest.fixture
def searching(open_grid, english):
    """A page on which Fill has begun, and would go on for a long time."""
    page = open_grid((PUZZLES / "midi-9.txt").read_text(), english)
    page.press("Control+Enter")
    page.shows("#cards", "Best so far")
    return page


@in_both_browsers
def test_a_phrase_that_is_typed_during_a_search_neither_stops_nor_accepts(searching):
    searching.type("one more cup of tea\n")
    assert searching.tab.is_enabled("#stop")
    searching.tab.focus("#stop")
    searching.type(" ")
    searching.shows("#cards", "Choice 1")
    searching.type(" and more \n")
    assert (searching.tab.is_visible("#run"), searching.marked("pencil")) == (True, "")


def test_a_double_click_on_stop_leaves_the_results(searching):
    before = searching.tab.locator("#stop").bounding_box()
    x, y = before["x"] + before["width"] - 9, before["y"] + 9
    searching.tab.mouse.click(x, y)
    searching.shows("#cards", "Choice 1")
    for target in ("#run-close", "#cards button >> nth=0"):  # Whichever has come under the pointer.
        searching.tab.hover(target)
        searching.tab.mouse.down(click_count=2)
        searching.tab.mouse.up(click_count=2)
    assert searching.tab.is_visible("#cards")


def test_a_double_click_bans_one_word(open_grid):
    page = listed(open_grid(RING))
    page.tab.click("#word-cat .ban")
    page.tab.hover("#word-cow .ban")
    page.tab.mouse.down(click_count=2)
    page.tab.mouse.up(click_count=2)
    assert page.texts("#banned .chip:not(.keep)") == ["CAT ×"]


@in_both_browsers
def test_a_held_key_bans_places_and_toggles_once(open_grid):
    page = listed(open_grid(RING))
    page.press("Enter Delete")
    becomes(lambda: "COW" in page.texts("#candidates .word"), True)
    for key in ("Delete", "Enter"):
        page.key_event(key=key, repeat=True)
    assert (page.texts("#banned .chip:not(.keep)"), page.written()) == (["CAT ×"], RING)
    page.press("Escape *")
    page.key_event(key="*", repeat=True)
    assert page.marked("circle") == "0,0"


@in_both_browsers
def test_undo_in_the_filter_lifts_the_ban_and_typing_stays_there(open_grid):
    page = listed(open_grid(RING))
    page.press("Enter Delete Control+z")
    page.type("ow")
    assert (page.texts("#banned li"), page.written()) == ([], RING)
    assert page.tab.input_value("#matching") == "ow"


@in_both_browsers
def test_a_dialog_starts_clean(open_grid):
    page = open_grid(RING)
    page.type("+old")
    page.press("Escape")
    page.tab.wait_for_selector("#rebus", state="hidden")
    page.type("+new\n")
    becomes(page.written, "NEW00/0*0/000")


@in_both_browsers
def test_a_letter_too_many_is_not_written(open_grid):
    page = open_grid("00000")
    page.type("hearts")
    assert page.written() == "HEART"
    page.press("Backspace s")
    assert page.written() == "HEARS"


@in_both_browsers
def test_shortcuts_work_on_other_layouts_and_with_cmd(open_grid):
    page = open_grid(RING)
    page.type("cat")
    assert page.key_event(key="я", code="KeyZ", ctrlKey=True)
    assert page.written()[:3] == "CA0"
    assert page.key_event(key="σ", code="KeyS", metaKey=True)
    page.shows("#toast", "Saved")
    page.press("; Meta+Enter")
    page.shows("#run[open]", "Fill the grid")


@in_both_browsers
def test_an_input_methods_enter_places_no_word(open_grid):
    page = listed(open_grid(RING))
    page.press("Enter")
    page.key_event(key="Enter", isComposing=True)
    assert page.written() == RING


def test_a_space_after_a_click_goes_to_the_grid(open_grid):
    page = open_grid(RING, word_list("cat"))
    page.type("ca")
    page.click("Undo")
    page.type(" ")
    assert page.written() == "C00/0*0/000"
