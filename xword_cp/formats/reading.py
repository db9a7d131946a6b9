"""What a user can say about their files, where the files do not say it themselves."""

from dataclasses import dataclass
from enum import StrEnum

from xword_cp.errors import XwordError
from xword_cp.messages import Message, Option, quoted

ROLES = ("word", "score", "clue", "id", "-")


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
    """The options of these names. `first` and `columns` are for the main word list alone."""

    first: int | None = None
    columns: str | None = None
    grid_format: GridFormat | None = None
    symbols: str | None = None
    encoding: str | None = None
    fold_accents: bool = False

    def __post_init__(self) -> None:
        if self.columns is not None:
            self._check_columns(self.columns)
        symbols = self.symbols
        if symbols is not None and (
            not len(symbols) == len(set(symbols)) == 2 or set(symbols) & set(',;|"\t\n')
        ):
            raise XwordError(
                Message(
                    Option("symbols"),
                    f" takes the open cell and the block, as in OX, not {quoted(symbols)}; "
                    "neither can be a comma, a semicolon, a bar or a quotation mark",
                )
            )
        try:
            b"text".decode("utf-8" if self.encoding is None else self.encoding, "ignore")
        except (LookupError, ValueError):
            fact = f" takes a name such as cp1254, not {quoted(str(self.encoding))}"
            raise XwordError(Message(Option("encoding"), fact)) from None

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(x.strip().lower() for x in self.columns.split(",")) if self.columns else ()

    @property
    def for_other_lists(self) -> "Reading":
        return Reading(encoding=self.encoding, fold_accents=self.fold_accents)

    def _check_columns(self, columns: str) -> None:
        single = [role for role in self.roles if role not in ("word", "-")]
        if "word" not in self.roles or set(single) - set(ROLES) or len(set(single)) < len(single):
            raise XwordError(
                Message(
                    Option("columns"),
                    " takes word, and perhaps score, clue, id or - for each other column, "
                    f"as in -,word,clue, not {quoted(columns)}",
                )
            )


PLAIN = Reading()
