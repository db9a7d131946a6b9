"""The options that say what a written puzzle has besides its grid."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any

from xword_cp.cli import options
from xword_cp.puzzle.grid import Grid

PANEL = "The written puzzle"


class PaperSize(StrEnum):
    A4 = "a4"
    LETTER = "letter"


Title = Annotated[str | None, options.option("--title", "TEXT", "Its title.", PANEL)]
Paper = Annotated[
    PaperSize,
    options.option("--paper", "a4|letter", "For a PDF.", PANEL, parser=options.one_of(PaperSize)),
]


@dataclass(frozen=True)
class Sheets:
    """A command that takes a `Sheets` gets each of these fields as an option."""

    title: Title = None
    author: Annotated[str | None, options.option("--author", "TEXT", "Its author.", PANEL)] = None
    enumerations: Annotated[
        bool, options.flag("--enumerations", help="End each clue as in (3,5).", panel=PANEL)
    ] = False
    word_bank: Annotated[
        bool, options.flag("--word-bank", help="List the answers on the sheet.", panel=PANEL)
    ] = False
    paper: Paper = PaperSize.A4

    @property
    def arguments(self) -> dict[str, Any]:
        """Those of the API's functions."""
        return {name: value for name, value in vars(self).items() if value is not None}

    def applied(self, grid: Grid) -> Grid:
        names = {"enumerations": "enumerated", "paper": "size"}
        fields = {names.get(name, name): value for name, value in self.arguments.items()}
        return replace(grid, about=replace(grid.about, **fields))
