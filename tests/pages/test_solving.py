"""Pages to solve, opened from a file and solved to their end."""

import json
import re
from pathlib import Path

import pytest

import xword_cp
from editing_page import MARKUP
from sample_puzzles import BARRED, CRYPTIC, DRESSED, ipuz, read
from support import PUZZLES, grid, in_both_browsers
from xword_cp.formats.solving.secrets import plain

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
HEBREW = {"שלום": "מה אומרים כשנפגשים?", "ילדה": "אחות של ילד.", "מורה": "מלמדת בכיתה."}
ANIMALS = {"otter": "It swims", "heron": "It wades", "badger": "It digs", "(a) toad": "It hops"}


@pytest.fixture
def opened(browser):
    """Open a file. An error of its script, or any request but that for itself, fails the test."""

    def opened(path, **device):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.set_default_timeout(30_000)
        address = Path(path).resolve().as_uri()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("request", lambda x: x.url.startswith((address, "data:")) or faults.append(x.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        page.wait_for_selector("#board .cursor")
        return page

    faults, contexts = [], []
    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def page_of(puzzle, **options):
    xword_cp.export(puzzle, "puzzle.html", **options)
    return "puzzle.html"


def cell(page, place):
    return page.locator(f"#board [data-at='{place[0]},{place[1]}']")


def letters(page):
    return "".join(x or "." for x in page.locator("#board .cell > span").all_text_contents())


def is_solved(page):
    return page.locator("#status.good").count() == 1 and page.text_content("#status") != ""


def criss_cross():
    return xword_cp.crisscross(HEBREW, time_limit=1, jobs=1).fills[0].grid


PUZZLES_TO_SOLVE = {
    "crossword": lambda: read(DRESSED),
    "barred": lambda: read(BARRED),
    "right to left": criss_cross,
}


def phone_types(page, text):
    """A phone's keyboard names no keys, and builds a word up before it commits it."""
    keyboard = page.context.new_cdp_session(page)
    for end in range(1, len(text) + 1):
        begun = {"text": text[:end], "selectionStart": end, "selectionEnd": end}
        keyboard.send("Input.imeSetComposition", begun)
    keyboard.send("Input.insertText", {"text": text})


@in_both_browsers
@pytest.mark.parametrize("name", PUZZLES_TO_SOLVE)
def test_a_crossword_is_solved_by_keyboard_alone(opened, name):
    puzzle = PUZZLES_TO_SOLVE[name]()
    page = opened(page_of(puzzle))
    if not page.evaluate("document.activeElement.id === 'keys'"):  # There is no mouse at all.
        page.focus("#keys")
    assert not is_solved(page)
    for slot in puzzle.slots:
        assert " ".join(slot.clue.split()[:2]) in " ".join(page.text_content("#current").split())
        for text in (plain(puzzle[place]) for place in slot.cells):
            if len(text) > 1:
                page.keyboard.press("Delete")
            page.keyboard.type(text if len(text) == 1 else f"+{text}\n")
        page.keyboard.press("Tab")
    assert is_solved(page)
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.textContent") == "Check"


@pytest.mark.slow
@pytest.mark.parametrize("name", PUZZLES_TO_SOLVE)
def test_a_crossword_is_solved_by_touch(opened, name):
    puzzle = PUZZLES_TO_SOLVE[name]()
    page = opened(page_of(puzzle), **PHONE)
    for index, slot in enumerate(puzzle.slots):
        page.locator(".clues li").nth(index).tap()
        assert page.evaluate("document.activeElement.id") == "keys"
        first, *others = (puzzle[place] for place in slot.cells)
        if len(first) > 1 and slot.across:
            page.tap("#rebus")
            phone_types(page, first.upper())
            page.tap("#rebus")
        elif len(first) > 1:
            cell(page, slot.cells[1]).tap()
        phone_types(page, "".join(others if len(first) > 1 else [first, *others]).upper())
    assert is_solved(page)
    assert page.evaluate("document.body.scrollWidth") <= 360


@pytest.mark.slow
def test_a_phones_keyboard_can_revise_and_erase(opened):
    page = opened(page_of(read(ipuz())), **PHONE)
    cell(page, (0, 0)).tap()
    keyboard = page.context.new_cdp_session(page)
    for text in ("c", "cu", "cut", "cuts", "cu", "ca"):
        keyboard.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": 2, "selectionEnd": 2}
        )
    keyboard.send("Input.insertText", {"text": "ca"})
    assert letters(page) == "CA......."
    page.evaluate("document.execCommand('delete')")
    assert letters(page) == "C........"
    cell(page, (0, 0)).tap()
    cell(page, (0, 0)).tap()
    assert page.text_content("#current") == "1 Down Milk giver"


@pytest.mark.slow
def test_the_clue_and_the_cursor_stay_in_view_above_a_keyboard(opened, english):
    (fill,) = xword_cp.solve(english, xword_cp.read_grid(PUZZLES / "sunday-21.txt"))
    clues = {
        slot.name: f"A clue of quite the usual length, {slot.name}" for slot in fill.grid.slots
    }
    path = page_of(fill, clues=clues, title="Sunday")
    assert Path(path).stat().st_size < 150_000
    page = opened(path, **PHONE)
    cell(page, fill.grid.slots[0].cells[0]).tap()
    page.set_viewport_size({"width": 360, "height": 330})
    page.locator(".clues li").last.tap()
    bar, cursor = page.locator("#bar").bounding_box(), page.locator(".cursor").bounding_box()
    assert 0 <= bar["y"] < bar["y"] + bar["height"] <= cursor["y"] <= 330 - cursor["height"]
    assert 0 <= cursor["x"] <= 360 - cursor["width"]


@pytest.mark.slow
@in_both_browsers
def test_the_space_in_a_phrase_does_not_turn_the_cursor(opened):
    page = opened(page_of(grid("cat/o*e/win")))
    page.focus("#keys")
    page.keyboard.type("c at in")
    assert letters(page) == "CAI..N..."


def use(page, menu, part):
    page.get_by_text(menu, exact=True).click()
    page.get_by_role("button", name=part, exact=True).click()


@pytest.mark.slow
@in_both_browsers
def test_check_reveal_and_progress_across_a_reload(opened):
    page = opened(page_of(read(DRESSED)))
    cell(page, (0, 1)).click()
    page.keyboard.type("utx")
    use(page, "Check", "Word")
    assert page.locator(".wrong").evaluate_all("(x) => x.map((y) => y.dataset.at)") == ["0,1"]
    assert (
        cell(page, (0, 1)).get_attribute("aria-label")
        == "Row 1, Column 2, U, Shaded, Not right yet."
    )
    page.reload()
    assert (letters(page), page.locator(".wrong").count()) == ("CUT......", 1)
    assert page.get_attribute(".cursor", "data-at") == "0,2"
    use(page, "Reveal", "Word")
    assert (letters(page), page.locator(".revealed").count()) == ("CAT......", 1)
    use(page, "Reveal", "Puzzle")
    assert is_solved(page)
    page.get_by_text("Clear").click()
    assert (letters(page), is_solved(page)) == ("C........", False)


@pytest.mark.slow
def test_a_page_shows_all_that_a_sheet_does(opened):
    page = opened(page_of(read(DRESSED), word_bank=True))
    counts = [page.locator(f"#board .{name}").count() for name in ("shaded", "circle", "starter")]
    assert (counts, page.text_content("#current i")) == ([2, 1, 1], "The Long Nap")
    assert page.inner_text("#notes") == "Ring the animals.\nFor class 3."
    cell(page, (0, 0)).click()
    page.keyboard.type("ow")
    assert page.locator(".words .found").all_inner_texts() == ["COW"]

    page = opened(page_of(read(CRYPTIC)))
    page.locator(".clues li").nth(1).click()
    assert page.text_content("#current") == "1 Across, 3 Across Feline victory (3,3)"
    page.locator(".clues li").first.click()
    page.keyboard.type("catwin")
    assert (letters(page), page.locator("#board .slot").count()) == ("CAT...WIN", 6)

    page = opened(page_of(criss_cross(), headings="he"))
    first, second = (cell(page, (0, column)).bounding_box()["x"] for column in (0, 1))
    assert (first > second, page.get_attribute("html", "dir")) == (True, "rtl")


@pytest.mark.slow
def test_answers_are_not_in_the_source_and_without_reveal_not_in_the_page(opened):
    puzzle = grid("żółć/ß**ה/ı**ם")
    for reveal in (True, False):
        source = Path(page_of(puzzle, reveal=reveal)).read_text("utf-8")
        data = json.loads(re.search(r'type="application/json">(.*)</script>', source)[1])
        assert not re.search("ż|Ż", source + json.dumps(data, ensure_ascii=False))
    assert len(data["secrets"]) == len("e30=")
    page = opened("puzzle.html")
    assert page.locator("summary").count() == 0
    page.focus("#keys")
    for text in ("zolc", "zsi", "cהמ"):
        page.keyboard.type(f"{text}\n")
    assert is_solved(page)


def test_users_text_stays_text_and_refused_storage_does_no_harm(opened):
    text = f"</script>{MARKUP}{{{{7*7}}}}"
    puzzle = xword_cp.edit(grid("at"), title=text, author=text, notes=text, clues={"1A": text})
    page = opened(page_of(puzzle, headings={"across": text, "solved": text}))
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('refused'); }; 0")
    page.focus("#keys")
    page.keyboard.type("at")
    assert [page.text_content(x) for x in ("h1", "#notes", "li span", "#status")] == [text] * 4
    assert (page.title(), page.locator("img").count()) == (text, 0)


def word_search(**options):
    made = xword_cp.make_search(ANIMALS, out="hunt", format="html", message="hello", **options)
    return "hunt/puzzle.html", made.hidden


def middle(page, place):
    box = cell(page, place).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


@pytest.mark.slow
@in_both_browsers
def test_a_word_search_is_solved_by_keyboard_alone(opened):
    path, hidden = word_search(definitions=True)
    assert "OTTER" not in Path(path).read_text("utf-8")
    page = opened(path)
    while page.evaluate("document.activeElement.id") != "board":
        page.keyboard.press("Tab")
    row, column = 0, 0
    for to_row, to_column in (end for hit in hidden for end in (hit.end, hit.start)):
        assert not is_solved(page)
        keys = ["Down"] * (to_row - row) + ["Up"] * (row - to_row)
        for key in keys + ["Right"] * (to_column - column) + ["Left"] * (column - to_column):
            page.keyboard.press(f"Arrow{key}")
        page.keyboard.press("Enter")
        row, column = to_row, to_column
    page.reload()
    assert page.text_content("#status") == "Solved. Well done! hello"
    assert page.locator("ins").last.text_content() == "✓ (A) TOAD"


def test_a_word_search_is_solved_by_dragging_and_by_tapping(opened):
    path, hidden = word_search()
    page = opened(path, **PHONE)
    finger = page.context.new_cdp_session(page)
    for hit in hidden[:2]:
        for kind, places in (("Start", hit.cells[:1]), ("Move", hit.cells[1:])):
            for place in places:
                touch = {"type": f"touch{kind}", "touchPoints": [middle(page, place)]}
                finger.send("Input.dispatchTouchEvent", touch)
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert page.text_content("#current") == "2 / 4 HERON"
    cell(page, hidden[0].cells[1]).tap()  # A stray tap does not spoil the next word.
    for hit in hidden[2:]:
        cell(page, hit.start).tap()
        cell(page, hit.end).tap()
    assert (is_solved(page), page.locator(".loop").count()) == (True, 4)


@pytest.mark.parametrize("command", [["solve", "GRID"], ["design", "--size", 3], ["crisscross"]])
def test_html_is_taken_wherever_pdf_is(cli, ring, command):
    words = "english" if command[0] == "design" else ring[0]
    others = [ring[1] if each == "GRID" else each for each in command[1:]]
    ran = cli(command[0], words, *others, "--format", "html", "--no-reveal", "--time-limit", 2)
    assert ran.code == 0, ran.err
    assert "<summary" not in Path("Solutions/sol1.html").read_text("utf-8")
