"""The choices that say how a puzzle is written out. They are no part of the puzzle itself."""

from dataclasses import dataclass

PAPERS = ("a4", "letter")


@dataclass(frozen=True)
class Printing:
    enumerations: bool = False  # Whether each clue ends with its answer's lengths, as in `(3,5)`.
    word_bank: bool = False  # Whether a sheet lists the answers, in order of length.
    paper: str = "a4"
    marked: frozenset[str] = frozenset()  # The entries whose cells a sheet shades.

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise ValueError(f"paper must be {' or '.join(PAPERS)}, not {self.paper!r}")


USUAL_PRINTING = Printing()
