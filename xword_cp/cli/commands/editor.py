"""`editor`."""

import sys
import threading
import time
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from xword_cp.cli import options, signals
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.running import Run
from xword_cp.errors import XwordError
from xword_cp.formats.reading import GridFormat, Reading
from xword_cp.store.files import STDIN, check_outputs
from xword_cp.store.locks import lock_file


def editor(
    words: options.Words,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The puzzle to open or begin, and to save in.")
    ] = "puzzle.ipuz",
    port: Annotated[
        int | None, options.option("--port", "N", "By default, a free one.", min=0, max=65535)
    ] = None,
    no_browser: Annotated[
        bool, options.flag("--no-browser", help="Only print the address.")
    ] = False,
    prefer_common: options.PreferCommon = False,
    *,
    run: Run,
    inputs: Inputs,
) -> int:
    """Make a puzzle in the browser, with suggestions that are proven to lead to a fill."""
    from xword_cp.editor.server import serving
    from xword_cp.editor.workspace import Workspace

    if file == STDIN or Path(file).is_dir():
        raise XwordError(f"the editor saves in FILE, so name a file, not {file or '.'}")
    screen = run.screen
    with run.working(goal="the list was read"):
        listed, rules, notices = run.wait_for(lambda: inputs.read_words(words))
    reading = Reading(
        grid_format=GridFormat(inputs.grid_format) if inputs.grid_format else None,
        symbols=inputs.symbols,
        encoding=inputs.encoding,
        fold_accents=inputs.fold_accents,
    )
    workspace = Workspace(Path(file), listed, rules, reading, prefer_common)
    if not Path(file).exists() and Path(file).suffix.lower() not in (".ipuz", ".puz", ".txt"):
        raise XwordError(f"there is no {file}, and a new puzzle ends in .ipuz, .puz or .txt")
    sys.setswitchinterval(0.001)  # Or each answer would wait its turn behind the search.
    draft = workspace.draft
    check_outputs([str(draft)], listed.sources)
    with lock_file(draft.with_name(f".{draft.name}.lock"), file, "FILE"):
        workspace.open(inputs.edited)
        screen.notice(*notices, *workspace.notices)
        with serving(workspace, port or 0) as address:
            screen.json({"address": address, "file": file, "draft": str(draft)})
            screen.write("" if screen.as_json else f"{address}\n")
            screen.aside(f"The editor has {file} at that address. Ctrl-C ends it.")
            if not no_browser:  # A browser in a terminal returns only when it is closed.
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            while not signals.cancel.is_set():
                time.sleep(0.1)
    if not workspace.is_saved:
        screen.aside(f"Unsaved work is in {draft}; the same command goes on from it.")
    return signals.exit_code()
