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
