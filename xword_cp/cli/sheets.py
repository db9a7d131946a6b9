"""The options that say what a written puzzle has besides its grid."""

import os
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
NoReveal = Annotated[
    bool,
    options.flag("--no-reveal", help="Leave Check and Reveal out of a page to solve.", panel=PANEL),
]
Headings = Annotated[
    str | None,
    options.option(
        "--headings",
        "LANGUAGE",
        "Across, Down and the like in another language: ar, de, es, fr, he, it, nl, pl, pt, ru or"
        " tr. Or give your own, as in across=Vågrätt,down=Lodrätt.",
        PANEL,
    ),
]


class Printing(TypedDict):
    """The arguments of every function of the API that writes puzzles."""

    enumerations: bool
    word_bank: bool
    paper: str
    reveal: bool
    headings: str | None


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
    no_reveal: NoReveal = False
    headings: Headings = None

    @property
    def arguments(self) -> Printing:
        return Printing(
            enumerations=self.enumerations,
            word_bank=self.word_bank,
            paper=self.paper,
            reveal=not self.no_reveal,
            headings=self.headings,
        )

    def titled(self, grid: Grid) -> Grid:
        return xword_cp.edit(grid, title=self.title, author=self.author)


def class_set_line(out: str) -> str:
    sheets, keys = (os.path.join(out, f"all-{name}.pdf") for name in ("sheets", "keys"))
    return f"All the sheets are in {sheets}, and all the keys in {keys}"
