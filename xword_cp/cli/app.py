"""The two programs as Typer runs them: for help, for errors, and for any call that is not plain."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, get_args

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from xword_cp.cli.frame import COMMANDS, LAB, Frame
from xword_cp.cli.options import Declaration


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


def _for_typer(frame: Frame) -> Callable[..., None]:
    """Make a function whose signature tells Typer a command's parameters."""

    @functools.wraps(frame.command)
    def framed(**values: Any) -> None:
        raise typer.Exit(frame.run(values))

    parameters = [_in_typers_terms(parameter) for parameter in frame.parameters.values()]
    framed.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    framed.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return framed


def _in_typers_terms(parameter: inspect.Parameter) -> inspect.Parameter:
    match get_args(parameter.annotation):
        case kind, Declaration(names, settings):
            make = typer.Option if names else typer.Argument
            return parameter.replace(annotation=Annotated[kind, make(*names, **settings)])
    return parameter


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
    if name == LAB:
        settings = {}
        wanted = [LAB]
    else:
        settings = {"callback": _about, "no_args_is_help": True}
        wanted = arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS
    app = typer.Typer(
        cls=_Group,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        **settings,
    )
    for command in wanted:
        app.command(cls=_Command)(_for_typer(Frame(command)))
    return app
