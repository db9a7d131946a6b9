"""The two programs, and the commands that they are made of."""

import functools
from collections.abc import Callable
from typing import Annotated, Any

import typer

from xword_cp.cli import batch, check, count, exits, search, solve


def _exiting(command: Callable[..., int]) -> Callable[..., None]:
    """Turn a command's code or error into the exit code, before Typer can make it a 1."""

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        try:
            code = command(**arguments)
        except Exception as error:
            code = exits.report(error)
        raise typer.Exit(code)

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
            metavar="",
            callback=_print_version,
            is_eager=True,
            help="Show the version.",
        ),
    ] = False,
) -> None:
    """Fill crosswords from a grid and a word list, exactly and fast. Solve word searches.

    Try: xword-cp solve english puzzles/daily-15.txt
    """


def _program(*commands: Callable[..., int], **settings: Any) -> typer.Typer:
    program = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        **settings,
    )
    for command in commands:
        program.command()(_exiting(command))
    return program


APPS = {
    "xword-cp": _program(
        solve.solve,
        count.count,
        check.check,
        batch.batch,
        search.search,
        callback=_about,
        no_args_is_help=True,
    ),
    "ex14q1": _program(solve.ex14q1),
}
