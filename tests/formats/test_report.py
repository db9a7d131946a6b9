"""The HTML report, as a browser shows it."""

import json
import os
import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pytest

from support import write
from xword_cp.formats.sheets import report

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
ATTACK = '"><img src=x onerror="document.title=1"></script>'

PROBE = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const seeable = (selector) => all(selector).filter((x) => x.getClientRects().length);
const visible = (selector) => seeable(selector).map((x) => x.textContent);
const seen = { title: document.title, images: all("img").length, first: visible(".word") };
dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
Object.assign(seen, {
  second: visible(".word"), weak: visible(".word.weak"), differs: visible(".grid .differs .letter"),
  numbers: all("section:first-child .grid .label").map((x) => x.textContent),
  clues: all("section:first-child li").map((x) => x.title),
});
document.body.textContent = JSON.stringify(seen);
</script>"""


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_the_page_browses_compares_and_keeps_text_as_text(cli):
    Path("words.txt").write_text(f"cat;60;{ATTACK}\ncow;60\nten;60\nwin;10\n")
    cli("solve", "words.txt", write("<b>&.txt", "000/0*0/000"), 2, "--report", "fills.html")
    Path("probe.html").write_text(Path("fills.html").read_text("utf-8") + PROBE, "utf-8")
    flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--no-first-run"]
    flags += ["--disable-component-update", "--disable-sync", "--user-data-dir=profile"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [CHROMIUM, *flags, "--dump-dom", Path("probe.html").resolve().as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    assert json.loads(unescape(re.search(r"<body[^>]*>(\{.*\})", dom)[1])) == {
        "title": "<b>&.txt: fills",
        "images": 0,
        "first": ["CAT", "WIN", "COW", "TEN"],
        "second": ["COW", "TEN", "CAT", "WIN"],
        "weak": ["WIN"],
        "differs": list("OWAITE"),
        "numbers": ["1", "2", "3"],
        "clues": [ATTACK, "", "", ""],
    }


def test_the_page_is_self_contained_and_capped(cli, ring, monkeypatch):
    monkeypatch.setattr(report, "MOST_FILLS", 1)
    cli("solve", *ring, "all", "--report", "fills.html")
    page = Path("fills.html").read_text("utf-8")
    assert (page.count("<section>"), "has the first 1" in page) == (1, True)
    assert not re.search(r"https?://(?!www.w3.org/2000/svg)|src=|url\(", page)
