import contextlib

import pytest

import xword_cp
from editing_page import WORDS, Page, opened
from support import grid
from xword_cp.editor.server import listen, serving


@pytest.fixture
def serve():
    """Start an editor in this process, and return its address."""

    def serve(words, file="puzzle.ipuz", **rules):
        return servers.enter_context(serving(opened(file, words, **rules), listen()))

    with contextlib.ExitStack() as servers:
        yield serve


@pytest.fixture
def visit(browser, serve):
    """Open an address. A script that fails, or that the page's policy blocks, fails the test."""

    def visit(address):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("dialog", lambda dialog: (page.warnings.append(dialog.type), dialog.accept()))
        page.warnings = []
        page.on("console", lambda said: "Policy" in said.text and errors.append(said.text))
        page.goto(address)
        return Page(page)

    errors = []
    with browser.new_context(viewport={"width": 1366, "height": 700}) as context:
        context.set_default_timeout(60_000)
        yield visit
    assert errors == []


@pytest.fixture
def layout_search():
    """Compile it first. On a busy machine, that takes longer than a test waits for its page."""
    xword_cp.crisscross(["cat", "cow"], time_limit=1, jobs=1)


@pytest.fixture
def dense_search(english):
    """The same for the search of the dense style."""
    xword_cp.design(english, style="dense", size=5, time_limit=0.1, jobs=1)


@pytest.fixture
def open_grid(serve, visit):
    def open_grid(rows, words=WORDS, **rules):
        xword_cp.export(grid(rows), "puzzle.ipuz")
        return visit(serve(words, **rules))

    return open_grid
