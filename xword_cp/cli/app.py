"""The two programs, and the commands that they are made of."""

import functools
import importlib
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from xword_cp.cli import exits
from xword_cp.cli.inputs import Inputs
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
    """Spread a command's groups into options, and make its code or its error the exit code."""
    own = dict(inspect.signature(command).parameters)
    groups = {
        name: (kind, inspect.signature(kind).parameters)
        for name, kind in (("sheets", Sheets), ("inputs", Inputs))
        if own.pop(name, None)
    }

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        try:
            for name, (kind, fields) in groups.items():
                arguments[name] = kind(**{field: arguments.pop(field) for field in fields})
            code = command(**arguments)
        except Exception as error:  # Typer would exit with 1, which means "no fill".
            code = exits.report(error)
        raise typer.Exit(code)

    parameters = [*own.values(), *(x for _, fields in groups.values() for x in fields.values())]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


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
    settings: dict[str, Any] = {"callback": _about, "no_args_is_help": True}
    names = arguments[:1] if set(arguments[:1]) & set(COMMANDS) else COMMANDS
    commands = [(each.replace("-", "_"),) * 2 for each in names]
    if name == "ex14q1":
        settings, commands = {}, [("solve", name)]
    app = typer.Typer(
        cls=_Group,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        **settings,
    )
    for module, function in commands:
        command = getattr(importlib.import_module(f"xword_cp.cli.commands.{module}"), function)
        app.command(cls=_Command)(_for_typer(command))
    return app
