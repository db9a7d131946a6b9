"""The options that say what a written puzzle has besides its grid."""

from dataclasses import dataclass
from typing import Annotated, TypedDict

import xword_cp
from xword_cp import Grid
from xword_cp.cli import options

PANEL = "The written puzzle"

Title = Annotated[str | None, options.option("--title", "TEXT", "The puzzle's title.", PANEL)]
Paper = Annotated[
    str,
    options.option(
        "--paper",
        "a4|letter",
        "The paper size of a PDF.",
        PANEL,
        parser=options.one_of(options.PAPERS),
    ),
]


class Printing(TypedDict):
    """The arguments of every function of the API that writes puzzles."""

    enumerations: bool
    word_bank: bool
    paper: str


@dataclass(frozen=True)
class Sheets:
    """A command that takes a `Sheets` gets each of these fields as an option."""

    title: Title = None
    author: Annotated[
        str | None, options.option("--author", "TEXT", "The puzzle's author.", PANEL)
    ] = None
    enumerations: Annotated[
        bool,
        options.flag(
            "--enumerations",
            help="End each clue with the lengths of its answer's words, such as (3,5).",
            panel=PANEL,
        ),
    ] = False
    word_bank: Annotated[
        bool, options.flag("--word-bank", help="List the answers on the sheet.", panel=PANEL)
    ] = False
    paper: Paper = "a4"

    @property
    def arguments(self) -> Printing:
        return Printing(enumerations=self.enumerations, word_bank=self.word_bank, paper=self.paper)

    def titled(self, grid: Grid) -> Grid:
        return xword_cp.edit(grid, title=self.title, author=self.author)
