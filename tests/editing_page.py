"""The editor as a user sees and works it: its page, and the workspace behind that."""

import time
from pathlib import Path

from msgspec.structs import replace

import xword_cp
from support import word_list
from xword_cp.editor.keeper import Keeper
from xword_cp.editor.opening import open_puzzle
from xword_cp.editor.reading import Reading
from xword_cp.editor.saving import save
from xword_cp.editor.workspace import MyWords, Workspace

# In the ring, DAD fits each crossing, but would have to be used twice.
WORDS = word_list("cat;60\ncow;50\nten;40\nwin;30\ndad;70\ndid;65\n")
MARKUP = '"><img src=x onerror="document.title=1"></textarea>'

_ROWS = """(board) => {
  const rows = [];
  for (const cell of board.children) {
    const [letter, has] = [cell.lastChild.textContent, (name) => cell.classList.contains(name)];
    const row = cell.dataset.at.split(",")[0];
    const shown = has("block") ? "*" : has("grey") ? letter.toLowerCase() : letter || "0";
    rows[row] = (rows[row] ?? "") + shown;
  }
  return rows.join("/");
}"""


def opened(file="puzzle.ipuz", words=WORDS, reading=None, edit=lambda grid: grid, **rules):
    """The keeper of a puzzle, as the command opens it. The user's own words are in mine.txt."""

    def read_list():
        return words.joined(xword_cp.read_words("mine.txt"))

    mine = MyWords(Path("mine.txt"), read_list, lambda: words)
    workspace = Workspace(words, xword_cp.Rules(**rules), reading or Reading(), my_words=mine)
    open_puzzle(keeper := Keeper(workspace, Path(file)), edit)
    return keeper


def sent(keeper, document):
    """Hand a document in as the page does, and return the account of it."""
    keeper.receive(document, keeper.revision + 1)
    return keeper.account()


def saved(keeper, document, agreed=(), name=None):
    sent(keeper, document)
    reply = save(keeper, document, agreed, name)
    keeper.account()
    return reply


def typed(document, word):
    """A document with other cells in its first row."""
    return replace(document, cells=[list(word), *document.cells[1:]])


def becomes(look, expected, seconds=60):
    """Wait until `look()` gives `expected`."""
    deadline = time.monotonic() + seconds
    while (seen := look()) != expected and time.monotonic() < deadline:
        time.sleep(0.02)
    assert seen == expected, seen


class Page:
    def __init__(self, page):
        self.tab = page
        page.wait_for_selector("#board .cursor, #start[open]")

    def press(self, keys):
        for key in keys.split():
            self.tab.keyboard.press(key)

    def type(self, text):
        self.tab.keyboard.type(text)

    def click(self, name):
        self.tab.get_by_role("button", name=name, exact=True).first.click()

    def choose_way(self, way, side):
        """Choose how to begin a puzzle, and the side of its square grid."""
        self.tab.get_by_text(way).click()
        for label in ("Rows", "Columns"):
            self.tab.get_by_label(label).fill(str(side))

    def cell(self, row, column):
        return self.tab.locator(f"#board [data-at='{row},{column}']")

    def rows(self, board="#board"):
        """With `/` between them. Grey letters are in lower case."""
        return self.tab.locator(board).evaluate(_ROWS)

    def written(self):
        return "".join("0" if x.islower() else x for x in self.rows())

    def marked(self, name):
        cells = self.tab.locator(f"#board .{name}")
        return " ".join(cells.evaluate_all("(cells) => cells.map((cell) => cell.dataset.at)"))

    def texts(self, selector):
        return self.tab.locator(selector).all_text_contents()

    def shows(self, selector, text):
        becomes(lambda: text if text in (seen := " ".join(self.texts(selector))) else seen, text)

    def words(self, standing):
        return sorted(self.texts(f"#candidates .{standing} .word"))

    def state(self):
        """What the header says, once it has something to say."""
        becomes(lambda: self.texts("#save-state") == ["Editing…"], False)
        return self.texts("#save-state")[0]

    def clue(self, index=0):
        return self.tab.locator(".clues textarea").nth(index)

    def route(self, pattern, handle):
        """Catch requests. Chromium lets them by for a moment more, so wait until it catches one."""
        self.tab.route(pattern, handle)
        self.tab.route("**/probe", lambda route: route.fulfill(body="caught"))
        becomes(lambda: self.tab.evaluate("fetch('probe').then((x) => x.text())"), "caught")

    def key_event(self, **fields):
        """Send the focused element a key that no keyboard here has. Return whether it was taken."""
        script = "(x) => !document.activeElement.dispatchEvent(new KeyboardEvent('keydown', x))"
        return self.tab.evaluate(script, {"bubbles": True, "cancelable": True, **fields})
