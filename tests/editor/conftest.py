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


@pytest.fixture(scope="module")
def browser():
    from bench.browser import CHROMIUM, launched

    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with launched() as browser:
        yield browser


@pytest.fixture
def visit(browser, serve):
    """Open an address. A script that fails, or that the page's policy blocks, fails the test."""

    def visit(address):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda said: "Policy" in said.text and errors.append(said.text))
        page.goto(address)
        return Page(page)

    errors = []
    with browser.new_context(viewport={"width": 1366, "height": 700}) as context:
        context.set_default_timeout(60_000)
        yield visit
    assert errors == []


@pytest.fixture
def open_grid(serve, visit):
    def open_grid(rows, words=WORDS, **rules):
        xword_cp.export(grid(rows), "puzzle.ipuz")
        return visit(serve(words, **rules))

    return open_grid
