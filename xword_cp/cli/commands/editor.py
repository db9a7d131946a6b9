"""The command `editor`, which serves the editor's page until Ctrl-C."""

import contextlib
import os
import socket
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from xword_cp import XwordError
from xword_cp.cli import options, signals
from xword_cp.cli.inputs import STDIN, Inputs, ListAndRules
from xword_cp.cli.running import Run
from xword_cp.cli.terminal.screen import Screen

if TYPE_CHECKING:
    from xword_cp.editor.keeper import Keeper

# A search gives up the interpreter this often. At Python's usual 5 ms, each step of a reply to a
# keystroke would wait its turn behind the search.
SWITCH_SECONDS = 0.001
# How often the command looks for Ctrl-C.
POLL_SECONDS = 0.1
USUAL_FILE = "puzzle.ipuz"
# Without --my-words, the user's own words go into a file of this name, beside the puzzle.
USUAL_MY_WORDS = "xword-cp-words.txt"
# A lone argument with such an ending is the puzzle, and not the list.
_PUZZLE_ENDINGS = (".ipuz", ".puz", ".jpz", ".cfp", ".xd")


def editor(
    words: options.Words = "daily",
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE",
            help=f"The puzzle's file, which need not exist yet. By default, {USUAL_FILE}.",
        ),
    ] = None,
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
    from xword_cp.editor.exporting import SAVED_FORMATS, format_of
    from xword_cp.editor.keeper import Keeper
    from xword_cp.editor.lock import Locks
    from xword_cp.editor.opening import open_puzzle
    from xword_cp.editor.reading import Reading
    from xword_cp.editor.server import serving
    from xword_cp.editor.workspace import MyWords, Workspace

    if file is None and words.lower().endswith(_PUZZLE_ENDINGS):
        words, file = "daily", words
    path = Path(USUAL_FILE if file is None else file)
    if file == STDIN or path.is_dir():
        raise XwordError(f"the editor saves in FILE, so name a file, not {file or '.'}")
    my_file = _my_words_file(inputs, path)

    def read_list(to_lay_out: bool = False) -> ListAndRules:
        """The file of the user's own words need not exist until the page writes to it."""
        exists = my_file is not None and my_file.exists()
        with_my_words = replace(inputs, my_words=str(my_file) if exists else "")
        return with_my_words.read_words(words, to_lay_out)

    screen = run.screen
    with run.working(goal="the list was read"):
        listed = run.wait_for(read_list)
    if not path.exists() and format_of(path) not in SAVED_FORMATS:
        raise XwordError(f"there is no {file}, and a new puzzle ends in .ipuz, .puz or .txt")
    reading = Reading(
        format=inputs.grid_format,
        symbols=inputs.symbols,
        encoding=inputs.encoding,
        fold_accents=inputs.fold_accents,
    )
    my_words = None
    if my_file and all(map(_can_be_read_again, (words, *(inputs.add or ())))):
        my_words = MyWords(my_file, lambda: read_list().words, lambda: read_list(True).words)
    if inputs.my_words and my_file and not my_file.exists():
        screen.notice(f"there is no {my_file} yet; the first word that you ban or add begins it")
    workspace = Workspace(listed.words, listed.rules, reading, prefer_common, my_words)
    sys.setswitchinterval(SWITCH_SECONDS)
    with contextlib.closing(Locks()) as locks:
        keeper = Keeper(workspace, path, locks)
        open_puzzle(keeper, inputs.edited)
        screen.notice(*listed.notices, *keeper.notices)
        with serving(keeper, _listener(port or 0)) as address:
            if screen.as_json:
                named = str(keeper.target) if keeper.target != path else file or USUAL_FILE
                screen.json({"address": address, "file": named, "draft": str(keeper.draft)})
            else:
                screen.write(f"{address}\n")
            screen.aside(f"The editor has {keeper.target} at that address. Ctrl-C ends it.")
            if not no_browser:
                threading.Thread(target=open_page, args=(address,), daemon=True).start()
            while not signals.cancel.is_set():
                time.sleep(POLL_SECONDS)
        _say_where_the_work_is(keeper, screen)
    return signals.exit_code()


def _my_words_file(inputs: Inputs, puzzle: Path) -> Path | None:
    named = inputs.my_words
    if named is None:
        named = os.environ.get(options.MY_WORDS_VARIABLE) or str(puzzle.with_name(USUAL_MY_WORDS))
    return Path(named) if named else None


def _can_be_read_again(source: str) -> bool:
    """A file and a bundled list can, but not a pipe."""
    return source != STDIN and (os.path.isfile(source) or not os.path.exists(source))


def _say_where_the_work_is(keeper: "Keeper", screen: Screen) -> None:
    account = keeper.close()
    if keeper.document is None:
        return
    going_on = f"the editor on {keeper.file}" if account.moved_to else "the same command"
    if account.saved:
        screen.aside(f"The puzzle is saved in {keeper.target}.")
    elif account.drafted:
        screen.aside(f"Unsaved work is in {keeper.draft}; {going_on} goes on from it.")
    else:
        lost = f"Your last edits are not on the disk: {account.alarm}."
        screen.aside(f"{lost} The page offers them as a download.", always=True)


def _listener(port: int) -> socket.socket:
    from xword_cp.editor.server import listen

    try:
        return listen(port)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]  # Python adds the address in brackets.
        raise XwordError(f"cannot listen on port {port}: {cause}; choose another --port") from None
