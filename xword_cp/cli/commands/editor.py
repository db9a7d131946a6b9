"""The command `editor`, which serves the editor's page until Ctrl-C."""

import socket
import sys
import threading
import time
from pathlib import Path
from typing import Annotated

import typer

from xword_cp import XwordError
from xword_cp.cli import options, signals
from xword_cp.cli.inputs import STDIN, Inputs
from xword_cp.cli.running import Run

# A search gives up the interpreter this often. At Python's usual 5 ms, each step of a reply to a
# keystroke would wait its turn behind the search.
SWITCH_SECONDS = 0.001
# How often the command looks for Ctrl-C.
POLL_SECONDS = 0.1


def editor(
    words: options.Words,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The puzzle's file, which need not exist yet.")
    ] = "puzzle.ipuz",
    port: Annotated[
        int | None,
        options.option(
            "--port",
            "N",
            "The port to serve the editor on. By default, any free one.",
            min=0,
            max=65535,
        ),
    ] = None,
    no_browser: Annotated[
        bool, options.flag("--no-browser", help="Print the editor's address, but open no browser.")
    ] = False,
    prefer_common: options.PreferCommon = None,
    *,
    run: Run,
    inputs: Inputs,
) -> int:
    """Make a puzzle in the browser, with suggestions that are proven to lead to a fill."""
    from xword_cp.editor.browser import open_page
    from xword_cp.editor.exporting import SAVED_FORMATS
    from xword_cp.editor.lock import locked
    from xword_cp.editor.reading import Reading
    from xword_cp.editor.server import serving
    from xword_cp.editor.workspace import Workspace

    path = Path(file)
    if file == STDIN or path.is_dir():
        raise XwordError(f"the editor saves in FILE, so name a file, not {file or '.'}")
    screen = run.screen
    with run.working(goal="the list was read"):
        listed = run.wait_for(lambda: inputs.read_words(words))
    if not path.exists() and path.suffix.lower().removeprefix(".") not in SAVED_FORMATS:
        raise XwordError(f"there is no {file}, and a new puzzle ends in .ipuz, .puz or .txt")
    reading = Reading(
        format=inputs.grid_format,
        symbols=inputs.symbols,
        encoding=inputs.encoding,
        fold_accents=inputs.fold_accents,
    )
    workspace = Workspace(path, listed.words, listed.rules, reading, prefer_common)
    sys.setswitchinterval(SWITCH_SECONDS)
    with locked(path):
        workspace.open(inputs.edited)
        screen.notice(*listed.notices, *workspace.notices)
        with serving(workspace, _listener(port or 0)) as address:
            if screen.as_json:
                screen.json({"address": address, "file": file, "draft": str(workspace.draft)})
            else:
                screen.write(f"{address}\n")
            screen.aside(f"The editor has {file} at that address. Ctrl-C ends it.")
            if not no_browser:
                threading.Thread(target=open_page, args=(address,), daemon=True).start()
            while not signals.cancel.is_set():
                time.sleep(POLL_SECONDS)
    if not workspace.is_saved:
        screen.aside(f"Unsaved work is in {workspace.draft}; the same command goes on from it.")
    return signals.exit_code()


def _listener(port: int) -> socket.socket:
    from xword_cp.editor.server import listen

    try:
        return listen(port)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]  # Python adds the address in brackets.
        raise XwordError(f"cannot listen on port {port}: {cause}; choose another --port") from None
