"""The commands, and the *frame* that each one runs in, whichever parser has read its arguments."""

import importlib
import inspect
from collections.abc import Callable
from typing import Any

from xword_cp.cli import exits
from xword_cp.cli.filling import Filling
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.running import Run, Stopped
from xword_cp.cli.sheets import Sheets

COMMANDS = [
    "solve",
    "count",
    "check",
    "batch",
    "explain",
    "suggest",
    "editor",
    "design",
    "inspect",
    "crisscross",
    "export",
    "search",
    "make-search",
]
# The program for lab checkers. It has one command, of the same name, which is not typed.
LAB = "ex14q1"
# A checker must get the same fills on any machine, so a user's own words have no part in them.
_FIXED_IN_A_LAB: dict[str, Any] = {"my_words": ""}
# The groups of options, by the name of the parameter that a command takes them under.
_GROUPS: dict[str, type] = {"filling": Filling, "run": Run, "sheets": Sheets, "inputs": Inputs}


class Frame:
    """One command, which is loaded here.

    A command returns its exit code, and leaves errors and stops to its frame. Each group of options
    that it takes, such as `inputs`, is spread out into single `parameters` for a parser.
    """

    def __init__(self, name: str) -> None:
        function = name.replace("-", "_")
        module = "solve" if name == LAB else function
        commands = importlib.import_module(f"xword_cp.cli.commands.{module}")
        self.command: Callable[..., int] = getattr(commands, function)
        self.parameters = dict(inspect.signature(self.command).parameters)
        self._fixed = _FIXED_IN_A_LAB if name == LAB else {}
        self._fields: dict[str, list[str]] = {}
        for group, kind in _GROUPS.items():
            if self.parameters.pop(group, None):
                fields = inspect.signature(kind).parameters
                self.parameters.update(fields)
                self._fields[group] = list(fields)
        for parameter in self._fixed:
            del self.parameters[parameter]

    def run(self, values: dict[str, Any]) -> int:
        """Run the command with a value for each of the `parameters`. Return its exit code."""
        arguments = values | self._fixed
        for group, fields in self._fields.items():
            arguments[group] = _GROUPS[group](**{field: arguments.pop(field) for field in fields})
        try:
            try:
                return self.command(**arguments)
            except Stopped as stop:
                run: Run = arguments["run"]
                return run.report_stop(stop.status)
        except Exception as error:  # Typer would exit with 1, which means "no fill".
            return exits.report(error)
