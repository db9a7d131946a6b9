"""The errors that a user can put right."""

from xword_cp.messages import Message


class XwordError(Exception):
    """Bad input, or output that cannot be written. The `message` is meant for the user."""

    @property
    def message(self) -> Message:
        """What `str` gives, with the options that it mentions as values."""
        if self.args and isinstance(self.args[0], Message):
            return self.args[0]
        return Message(str(self))


class InputError(XwordError):
    """A fault in an input, with the place where it was found."""

    def __init__(
        self, source: str, cause: str, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(source, cause, line, column)
        self.source, self.cause, self.line, self.column = source, cause, line, column

    @property
    def message(self) -> Message:
        line = f", line {self.line}" if self.line else ""
        column = f", column {self.column}" if self.column else ""
        return Message(f"{self.source}{line}{column}: ", self.cause)

    def __str__(self) -> str:
        return str(self.message)


class OptionsError(XwordError, ValueError):
    """Options that do not go together.

    To a program that is a wrong argument. But a front end passes its user's options on, so it is
    also an error that the user can put right.
    """


class OutputError(XwordError):
    """A result cannot be written where it was asked for."""


class ClusterError(XwordError):
    """A Dask cluster cannot be reached, or has failed."""
