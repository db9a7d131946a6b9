"""The editor as a user sees and works it: its page, and the workspace behind that."""

import time
from pathlib import Path

from msgspec.structs import replace

import xword_cp
from support import word_list
from xword_cp.editor.reading import Reading
from xword_cp.editor.workspace import Workspace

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
    """A workspace, as the command opens it."""
    workspace = Workspace(Path(file), words, xword_cp.Rules(**rules), reading or Reading())
    workspace.open(edit)
    return workspace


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
