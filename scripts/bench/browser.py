"""The machine's Chromium or Firefox, headless, for the editor's benchmark and for tests."""

import contextlib
import shutil
from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# These keep Chromium from using a graphics card, and from calling any server but the editor's.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--no-first-run",
    "--disable-component-update",
    "--disable-sync",
]


@contextlib.contextmanager
def launched(firefox: bool = False) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        if firefox:  # This channel drives an ordinary Firefox, and not Playwright's own build.
            browser = playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
        else:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        with contextlib.closing(browser):
            yield browser
