"""The choices that say how a puzzle is written out. They are no part of the puzzle itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field

PAPERS = ("a4", "letter")


@dataclass(frozen=True)
class Printing:
    enumerations: bool = False  # Whether each clue ends with its answer's lengths, as in `(3,5)`.
    word_bank: bool = False  # Whether a sheet lists the answers, in order of length.
    paper: str = "a4"
    marked: frozenset[str] = frozenset()  # The entries whose cells are shaded.
    reveal: bool = True  # Whether a page to solve can check and reveal letters.
    headings: Mapping[str, str] = field(default_factory=dict)  # Those that are not the usual ones.
    version: str = ""  # The letter of one version in a class set.
    contact: tuple[str, ...] = ()  # The lines of the constructor's address, for a submission.

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise ValueError(f"paper must be {' or '.join(PAPERS)}, not {self.paper!r}")


USUAL_PRINTING = Printing()


def version_letter(number: int) -> str:
    """The letter of a class set's version, from A for 1. After Z come AA, AB and so on."""
    before, last = divmod(number - 1, 26)
    return (version_letter(before) if before else "") + chr(ord("A") + last)
