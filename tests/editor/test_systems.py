"""Starting the editor on other systems than a Linux desktop."""

import asyncio
import os
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest
import uvicorn

from editing_page import WORDS
from xword_cp import XwordError
from xword_cp.editor.lock import locked

OPEN_PAGE = "from xword_cp.editor.browser import open_page; open_page('http://127.0.0.1:1/')"


def test_the_server_takes_a_selector_loop_whatever_uvicorn_prefers(monkeypatch, serve):
    class WindowsLoop(asyncio.SelectorEventLoop):
        """A stand-in for the proactor loop, which only Windows has."""

    async def startup(server, sockets):
        loops.append(type(asyncio.get_running_loop()))
        await real_startup(server, sockets)

    real_startup, loops = uvicorn.Server.startup, []
    monkeypatch.setattr(uvicorn.Server, "startup", startup)
    monkeypatch.setattr(uvicorn.Config, "get_loop_factory", lambda _: WindowsLoop, raising=False)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(serve(WORDS)) as page:
        assert page.status == 200
    assert loops == [asyncio.SelectorEventLoop]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a browser")
@pytest.mark.parametrize(
    ("program", "link", "is_opened"),
    [
        ("lynx", None, False),
        ("w3m", "www-browser", False),
        ("wslview", "www-browser", True),
        ("no-browser", None, False),
    ],
)
def test_without_a_display_no_text_browser_takes_the_terminal(program, link, is_opened):
    Path(program).write_text("#!/bin/sh\necho opened\n")
    Path(program).chmod(0o755)
    if link:
        Path(link).symlink_to(program)
    env = os.environ | {"PATH": os.getcwd(), "TERM": "xterm"}
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        env.pop(name, None)
    ran = subprocess.run([sys.executable, "-c", OPEN_PAGE], env=env, capture_output=True)
    assert (ran.returncode, ran.stdout == b"opened\n", ran.stderr) == (0, is_opened, b"")


def test_the_lock_makes_its_folder_refuses_a_second_editor_and_leaves_no_file():
    file = Path("new/puzzle.ipuz")
    with locked(file), pytest.raises(XwordError, match="in use by another editor"), locked(file):
        pass
    assert os.listdir("new") == []
