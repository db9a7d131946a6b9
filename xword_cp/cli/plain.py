"""Reading a plain call without Typer, which takes longer to load than a small puzzle to fill.

A call is *plain* if it is right, and spelt in the usual way: `--name value`, numbers in digits, and
no option twice unless it takes a list. All else is left to Typer, which alone words errors and
help. Both read the same declarations, those of `options`.
"""

import re
from collections.abc import Mapping
from inspect import Parameter
from typing import Any, get_args

from xword_cp.cli.frame import COMMANDS, LAB, Frame
from xword_cp.cli.options import Declaration

# For each type that a plain call can have, how its values are spelt and converted.
_SPELLINGS = {
    str: (".+", str),
    list[str]: (".+", str),
    int: ("[0-9]{1,15}", int),
    float: (r"[0-9]{1,15}(\.[0-9]{1,15})?", float),
}
# A declaration with any other of Typer's settings is more than this module understands.
_SETTINGS = {"help", "metavar", "rich_help_panel", "min", "parser", "callback"}


class _NotPlain(Exception):
    pass


def plain_call(program: str, arguments: list[str]) -> tuple[Frame, dict[str, Any]] | None:
    """Give the command and the values of its parameters, or None if the call is not plain."""
    if program == LAB:
        frame, texts = Frame(LAB), arguments
    elif arguments and arguments[0] in COMMANDS:
        frame, texts = Frame(arguments[0]), arguments[1:]
    else:
        return None
    try:
        fields = {name: _Field(parameter) for name, parameter in frame.parameters.items()}
        _distribute(texts, fields)
        return frame, {name: field.value() for name, field in fields.items()}
    except _NotPlain:
        return None


class _Field:
    """One parameter of a command, and the `texts` that a call has for it."""

    def __init__(self, parameter: Parameter) -> None:
        declared = get_args(parameter.annotation)
        if len(declared) != 2 or not isinstance(declared[1], Declaration):
            raise _NotPlain
        kind, (names, self._settings) = declared
        # Of a pair such as `--this/--no-this`, only the first is plain.
        self.names = [name.partition("/")[0] for name in names]
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
        self.is_flag = kind is bool
        if not (self.is_flag or kind in _SPELLINGS) or self._settings.keys() - _SETTINGS:
            raise _NotPlain
        self._kind = kind
        self._default = parameter.default
        self.texts: list[str] = []

    def value(self) -> Any:
        if not self.texts:
            if self._default is Parameter.empty:
                raise _NotPlain
            return self._default
        if self._kind == list[str]:
            return [self._converted(text) for text in self.texts]
        if len(self.texts) > 1:
            raise _NotPlain
        return True if self.is_flag else self._converted(self.texts[0])

    def _converted(self, text: str) -> Any:
        spelling, convert = _SPELLINGS[self._kind]
        if not (text.isprintable() and re.fullmatch(spelling, text)):
            raise _NotPlain
        try:
            value = self._settings.get("parser", convert)(text)
            if "callback" in self._settings:
                value = self._settings["callback"](value)
        except Exception:  # Typer will meet it too, and word it.
            raise _NotPlain from None
        if "min" in self._settings and value < self._settings["min"]:
            raise _NotPlain
        return value


def _distribute(texts: list[str], fields: Mapping[str, _Field]) -> None:
    """Give each text of a call to the field that it is for."""
    options = {name: field for field in fields.values() for name in field.names}
    positional = (field for field in fields.values() if not field.names)
    rest = iter(texts)
    for text in rest:
        field = options.get(text) or next(positional, None)
        if field is None:
            raise _NotPlain
        if field.is_flag:
            field.texts.append(text)
            continue
        value = next(rest, None) if text in options else text
        if value is None or (value.startswith("-") and value != "-"):
            raise _NotPlain
        field.texts.append(value)
