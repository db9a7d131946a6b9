"""The errors that a user can put right, and the wording that messages share."""


class XwordError(Exception):
    """Bad input, or output that cannot be written. The message is meant for the user."""


class InputError(XwordError):
    """A fault in an input, with the place where it was found."""

    def __init__(
        self, source: str, cause: str, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(source, cause, line, column)
        self.source, self.cause, self.line, self.column = source, cause, line, column

    def __str__(self) -> str:
        line = f", line {self.line}" if self.line else ""
        column = f", column {self.column}" if self.column else ""
        return f"{self.source}{line}{column}: {self.cause}"


class OutputError(XwordError):
    """A result cannot be written where it was asked for."""


class ClusterError(XwordError):
    """A Dask cluster cannot be reached, or has failed."""


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 fill`, `1,200 fills`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def in_full(number: int) -> str:
    """`1,200`, unless that would fill the screen."""
    return f"{number:,}" if number < 10**60 else f"about {roughly(number)}"


def roughly(number: int) -> str:
    """`1,200`, or from a thousand billion on, `1.2e+15`."""
    from decimal import Decimal

    return f"{number:,}" if number < 10**12 else f"{Decimal(number):.1e}"


def quoted(text: str) -> str:
    """A user's text for a message: short, and with control characters spelt out."""
    return repr(text if len(text) <= 40 else text[:37] + "...")
