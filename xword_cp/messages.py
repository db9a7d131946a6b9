"""What the package says to a user, in a form that any front end can put in its own terms.

What a program calls `min_score` is a flag on a command line, and "the floor" on a page. So a
message does not spell an option out. It holds an `Option` in that place:

    Message("this grid has bars", advice=["use ", Option("format", "ipuz")])

A text that mentions no option stays a plain string. A message that is formatted into another string
loses its options, so give it to a new `Message` as a part instead.
"""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple, Self


class Option(NamedTuple):
    """An argument or a function of the API, by its name, perhaps with a value to give it."""

    name: str
    value: object = None


class _Mark(Enum):
    ADVICE = "; "  # It stands between the fact and the advice.


Part = str | Option


class Message(str):
    """A text that mentions options. As a string, it names them as a Python program would.

    It states a `fact`, which may be followed by advice on what to do.
    """

    _parts: tuple[Part | _Mark, ...]

    def __new__(cls, *fact: Part, advice: Iterable[Part] = ()) -> Self:
        parts = _flattened(fact)
        if advice_parts := _flattened(advice):
            parts += [_Mark.ADVICE, *advice_parts]
        return cls._of(parts)

    @classmethod
    def _of(cls, parts: Iterable[Part | _Mark]) -> Self:
        parts = tuple(parts)
        message = super().__new__(cls, _joined(parts, _as_in_python))
        message._parts = parts
        return message

    @property
    def fact(self) -> "Message":
        """The message without its advice, for a front end that lacks the options advised."""
        parts = self._parts
        if _Mark.ADVICE in parts:
            parts = parts[: parts.index(_Mark.ADVICE)]
        return Message._of(parts)

    @property
    def options(self) -> dict[str, object]:
        """The name of each option that is mentioned, with the value advised for it, or None."""
        return {part.name: part.value for part in self._parts if isinstance(part, Option)}

    def worded(self, word_option: Callable[[str, object], str]) -> str:
        """The text, with `word_option(name, value)` in the place of each option."""
        return _joined(self._parts, word_option)


def _flattened(parts: Iterable[Part]) -> list[Part | _Mark]:
    flat: list[Part | _Mark] = []
    for part in parts:
        if isinstance(part, Message):
            flat += part._parts
        elif part:
            flat.append(part)
    return flat


def _joined(parts: Iterable[Part | _Mark], word_option: Callable[[str, object], str]) -> str:
    texts: list[str] = []
    for part in parts:
        if isinstance(part, Option):
            texts.append(word_option(part.name, part.value))
        elif isinstance(part, _Mark):
            texts.append(part.value)
        else:
            texts.append(part)
    return "".join(texts)


def _as_in_python(name: str, value: object) -> str:
    # Messages tell the format of a grid from that of the output. To `read_grid` there is just one.
    if name == "grid_format":
        name = "format"
    return f"`{name}`" if value is None else f"`{name}={value!r}`"


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: `1 fill`, `1,200 fills`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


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
