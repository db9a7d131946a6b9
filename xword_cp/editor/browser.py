"""Opening the page in the user's browser."""

import shutil
import webbrowser
from pathlib import Path

# `webbrowser` falls back on one of these where there is no display, as over SSH. It would take over
# the terminal that shows the address, and could not run the page.
_TEXT_BROWSERS = ("elinks", "links", "links2", "lynx", "w3m")


def open_page(address: str) -> None:
    """Open an address, if there is a graphical browser. This may block until that is closed."""
    try:
        first_choice = webbrowser.get().name
    except webbrowser.Error:
        return
    # `www-browser` is a link to the real program: a text browser on Debian, Windows' own in WSL.
    program = Path(shutil.which(first_choice) or first_choice).resolve()
    if program.stem not in _TEXT_BROWSERS:
        webbrowser.open(address)
