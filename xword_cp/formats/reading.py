"""What a user can say about their files, where the files do not say it themselves."""

from dataclasses import dataclass
from enum import StrEnum

from xword_cp.errors import XwordError
from xword_cp.messages import Message, Option, quoted

# What a column of a word list can be. One that is `-` is skipped.
ROLES = ("word", "score", "clue", "id", "-")
# These stand between the cells of a text grid, so they cannot be cells themselves.
_SEPARATORS = set(',;|"\t\n')


class GridFormat(StrEnum):
    LAB = "lab"
    INGRID = "ingrid"
    ORCA = "orca"
    CS50 = "cs50"
    PUZ = "puz"
    IPUZ = "ipuz"
    JPZ = "jpz"
    CFP = "cfp"
    XD = "xd"


@dataclass(frozen=True, kw_only=True)
class Reading:
    """The API's options for reading files. The first five are for the main list alone."""

    first: int | None = None
    columns: str | None = None
    header: bool | None = None  # Whether its first line is headings; None is to guess.
    vocabulary: bool = False
    scored: bool = True  # Whether the job has a use for scores.
    grid_format: GridFormat | None = None
    symbols: str | None = None
    encoding: str | None = None
    fold_accents: bool = False

    def __post_init__(self) -> None:
        if self.columns is not None:
            _check_columns(self.columns, self.roles)
        if self.symbols is not None:
            _check_symbols(self.symbols)
        if self.encoding is not None:
            _check_encoding(self.encoding)

    @property
    def roles(self) -> tuple[str, ...]:
        """The role that `columns` gives to each column."""
        if not self.columns:
            return ()
        return tuple(role.strip().lower() for role in self.columns.split(","))

    @property
    def for_other_lists(self) -> "Reading":
        return Reading(encoding=self.encoding, fold_accents=self.fold_accents)


def _check_columns(columns: str, roles: tuple[str, ...]) -> None:
    unknown = set(roles) - set(ROLES)
    repeated = any(roles.count(role) > 1 for role in ("score", "clue", "id"))
    if "word" not in roles or unknown or repeated:
        fact = (
            " takes word, and perhaps score, clue, id or - for each other column, "
            f"as in -,word,clue, not {quoted(columns)}"
        )
        raise XwordError(Message(Option("columns"), fact))


def _check_symbols(symbols: str) -> None:
    if len(symbols) != 2 or symbols[0] == symbols[1] or _SEPARATORS.intersection(symbols):
        fact = (
            f" takes the open cell and the block, as in OX, not {quoted(symbols)}; "
            "neither can be a comma, a semicolon, a bar or a quotation mark"
        )
        raise XwordError(Message(Option("symbols"), fact))


def _check_encoding(encoding: str) -> None:
    try:
        b"text".decode(encoding, "ignore")  # Unlike a look-up, this refuses `zip` and its like.
    except (LookupError, ValueError):
        fact = f" takes a name such as cp1254, not {quoted(encoding)}"
        raise XwordError(Message(Option("encoding"), fact)) from None


PLAIN = Reading()
