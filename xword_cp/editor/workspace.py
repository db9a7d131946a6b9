"""What the solver works with: the word list, the rules, and the origins of the page's puzzles."""

from collections.abc import Callable, Iterable
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from msgspec import structs

import xword_cp
from xword_cp import Fill, Grid, Rules, WordList, XwordError
from xword_cp.editor.cells import Place
from xword_cp.editor.document import Document, check_size, document_of, grid_of
from xword_cp.editor.reading import Reading
from xword_cp.editor.settings import Settings


class MyWords(NamedTuple):
    """The file of the user's own words, and how to read the whole list again with it."""

    path: Path
    read_list: Callable[[], WordList]
    read_list_to_lay_out: Callable[[], WordList]  # The user's words add nothing to this one.


class Workspace:
    """All that the server remembers between requests, but for its files: see `keeper`."""

    def __init__(
        self,
        words: WordList,
        command_rules: Rules,
        reading: Reading,
        prefer_common: bool | None = False,
        my_words: MyWords | None = None,
    ) -> None:
        self.words = words
        self.command_rules = command_rules
        self.reading = reading
        self.my_words = my_words
        self.command_settings = Settings().with_rules(command_rules, command_rules)
        self.settings = self.command_settings  # The present puzzle's, with which a new one begins.
        self._prefer_common = prefer_common
        # Undo can go back to any puzzle that was begun, so every origin is kept.
        self._origins: list[Grid] = []
        self._last_fills: dict[int, Fill] = {}  # By origin.
        # Each keystroke brings two requests about one document, so these two are remembered.
        self._latest_grid: tuple[Document, Grid] | None = None
        self._latest_rules: tuple[Settings, Rules] | None = None

    def begin(self, grid: Grid, pencil: Iterable[Place] = ()) -> Document:
        """Make the document of a new puzzle. The present one stays until the page sends this."""
        check_size(grid)
        self._origins.append(grid)
        return document_of(grid, len(self._origins) - 1, self.settings_for(grid), pencil)

    def settings_for(self, grid: Grid) -> Settings:
        """The present rules, with the symmetry and the style that a grid seems to have."""
        found = xword_cp.inspect(self.words, grid)
        is_free_form = found.symmetry == "none" and found.style == "british"
        style = "free" if is_free_form else found.style
        return structs.replace(self.settings, symmetry=found.symmetry, style=style)

    def grid(self, document: Document) -> Grid:
        if not 0 <= document.origin < len(self._origins):
            raise XwordError("this puzzle was not begun here")
        latest = self._latest_grid  # Read once, since another thread may replace it.
        if latest is None or latest[0] != document:
            origin = self._origins[document.origin]
            latest = document, self._spelt(grid_of(document, origin, self.reading.fold_accents))
            self._latest_grid = latest
        return latest[1]

    def _spelt(self, grid: Grid) -> Grid:
        """The page holds letters alone, so write included phrases in again for their spellings."""
        spellings = self.command_rules.spellings
        if not spellings:
            return grid
        included = [slot for slot in grid.slots if slot.pattern in spellings]
        entries = {slot.name: spellings[slot.pattern] for slot in included}
        return xword_cp.edit(grid, entries=entries)

    def rules(self, settings: Settings) -> Rules:
        latest = self._latest_rules  # Read once, since another thread may replace it.
        if latest is None or latest[0] != settings:
            latest = settings, settings.rules(self.command_rules)
            self._latest_rules = latest
        return latest[1]

    def search_options(self, settings: Settings, cancel: Event) -> dict[str, Any]:
        """The arguments that every search of the API gets."""
        rules = self.rules(settings)
        return {"rules": rules, "prefer_common": self._prefer_common, "cancel": cancel}

    def first_entries(self, document: Document) -> set[str]:
        """The entries that a puzzle began with."""
        return {slot.pattern for slot in self._origins[document.origin].slots}

    def last_fill(self, document: Document) -> Fill | None:
        """The live help's latest fill of a puzzle, from which the next search starts."""
        return self._last_fills.get(document.origin)

    def remember_fill(self, document: Document, fill: Fill) -> None:
        self._last_fills[document.origin] = fill

    def set_score(self, word: str, score: float, clue: str) -> None:
        """Write a word into the user's own file, and go on with the list as that makes it."""
        if self.my_words is None:
            raise XwordError("the editor was started without a file for your own words")
        path = self.my_words.path
        xword_cp.set_my_word(path, word, score, clue=clue, encoding=self.reading.encoding)
        self.words = self.my_words.read_list()
