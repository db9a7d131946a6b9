"""Reading puzzles and lists with the options that the editor was started with."""

import io
from dataclasses import dataclass
from pathlib import Path

from xword_cp import Grid, WordList, XwordError, read_grid, read_words

# This is more than the API takes for a grid, so a longer file is refused without being read whole.
MOST_BYTES = 32 * 2**20


@dataclass(frozen=True, kw_only=True)
class Reading:
    """The options of `read_grid`. The methods take a file's content, and its name for messages."""

    format: str | None = None
    symbols: str | None = None
    encoding: str | None = None
    fold_accents: bool = False

    def grid(self, content: bytes, name: str) -> Grid:
        """Read a grid from memory. `export` would not replace a file that it was read from."""
        return read_grid(
            _named(content, name),
            format=self.format,
            symbols=self.symbols,
            encoding=self.encoding,
            fold_accents=self.fold_accents,
        )

    def vocabulary(self, content: bytes, name: str, scored: bool) -> WordList:
        return read_words(
            _named(content, name),
            vocabulary=True,
            scored=scored,
            encoding=self.encoding,
            fold_accents=self.fold_accents,
        )


def content_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES)
    except OSError as error:
        raise XwordError(f"{path}: cannot be read: {error.strerror}") from None


def _named(content: bytes, name: str) -> io.BytesIO:
    file = io.BytesIO(content)
    file.name = name
    return file
