"""The two programs, and the commands that they are made of."""

import functools
import importlib
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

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
# The groups of options, by the name of the parameter that a command takes them under.
_GROUPS: dict[str, type] = {"filling": Filling, "run": Run, "sheets": Sheets, "inputs": Inputs}


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


def _without_types(parameters: list[Any]) -> list[Any]:
    """Typer's help would show Python's types, such as `<bool>` beside `--help`."""
    for parameter in parameters:
        if isinstance(parameter, TyperArgument) or parameter.is_flag:
            parameter.display_type_rich = lambda ctx: None
    return parameters


def _for_typer(command: Callable[..., int]) -> Callable[..., None]:
    """The frame of every command.

    A command returns its exit code, and leaves errors and stops to this frame. Each group of
    options that it takes, such as `inputs`, is spread out here into single options for Typer.
    """
    parameters = dict(inspect.signature(command).parameters)
    groups = {name: group for name, group in _GROUPS.items() if parameters.pop(name, None)}
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @functools.wraps(command)
    def framed(**arguments: Any) -> None:
        for name, group in groups.items():
            arguments[name] = group(**{field: arguments.pop(field) for field in fields[name]})
        try:
            try:
                code = command(**arguments)
            except Stopped as stop:
                code = arguments["run"].report_stop(stop.status)
        except Exception as error:  # Typer would exit with 1, which means "no fill".
            code = exits.report(error)
        raise typer.Exit(code)

    for group_fields in fields.values():
        parameters.update(group_fields)
    framed.__signature__ = inspect.Signature(list(parameters.values()))  # type: ignore[attr-defined]
    framed.__annotations__ = {name: parameter.annotation for name, parameter in parameters.items()}
    return framed


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"xword-cp {version('xword-cp')}")
        raise typer.Exit


def _about(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Show the version.",
        ),
    ] = False,
) -> None:
    """Fill crosswords from a grid and a word list, exactly and fast. Solve word searches.

    Try: xword-cp solve english puzzles/daily-15.txt
    """


def program(name: str, arguments: list[str]) -> typer.Typer:
    """Only the command that is called is loaded, since Typer takes its time over each option."""
    settings: dict[str, Any]
    if name == "ex14q1":
        settings = {}
        modules = {"ex14q1": "solve"}
    else:
        settings = {"callback": _about, "no_args_is_help": True}
        wanted = arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS
        functions = [command.replace("-", "_") for command in wanted]
        modules = {function: function for function in functions}
    app = typer.Typer(
        cls=_Group,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        **settings,
    )
    for function, module in modules.items():
        command = getattr(importlib.import_module(f"xword_cp.cli.commands.{module}"), function)
        app.command(cls=_Command)(_for_typer(command))
    return app
