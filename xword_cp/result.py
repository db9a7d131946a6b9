"""How a job ended."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    """Why a search stopped. Only `COMPLETE` says anything about the fills not found."""

    COMPLETE = "complete"
    LIMIT = "limit"
    TIMEOUT = "timeout"
    INTERRUPTED = "interrupted"


@dataclass(frozen=True, kw_only=True)
class Result:
    """`fills` were found in `seconds`. `reason` says why there is none, where that is plain."""

    status: Status
    fills: int
    seconds: float
    reason: str | None = None


@dataclass(frozen=True, kw_only=True)
class Fault:
    """What is wrong with a `file` of a folder, or with the folder as a whole if that is None."""

    file: str | None
    cause: str


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """Of a folder's solution `files`, `fills` are valid and distinct."""

    files: int
    fills: int
    faults: tuple[Fault, ...]

    @property
    def ok(self) -> bool:
        return not self.faults
