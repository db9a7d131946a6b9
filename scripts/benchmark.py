"""Run one of the benchmarks in `bench/`.

    python scripts/benchmark.py WORDS GRID...    race xword-cp against other programs
    python scripts/benchmark.py NAME ...         run the benchmark of that name

`--help` lists the names, and `NAME --help` gives the arguments of one.
"""

import importlib.util
import os
import pkgutil
import sys
from typing import NamedTuple

import typer

import xword_cp


class Benchmark(NamedTuple):
    function: str  # Named, not imported, since its module may need a package that is absent.
    summary: str
    extra: str | None = None  # The extra of pyproject.toml that it cannot run without.


DEFAULT = "peers"
BENCHMARKS = {
    "peers": Benchmark("bench.peers:benchmark", "this one, which needs no name"),
    "suite": Benchmark("bench.suite:benchmark", "a job of every kind, beside a release"),
    "api": Benchmark("bench.api:benchmark", "calls of the API on one prepared list"),
    "startup": Benchmark("bench.overhead:startup", "a lab puzzle, beside importing OR-Tools"),
    "files": Benchmark("bench.overhead:files", "many solution files, beside a bare loop"),
    "stream": Benchmark("bench.overhead:stream", "all fills to standard output"),
    "scaling": Benchmark("bench.scaling:benchmark", "more cores, and a cluster", "cluster"),
    "units": Benchmark("bench.units:benchmark", "a cluster's units of work", "cluster"),
    "design": Benchmark("bench.design:benchmark", "the time to a first designed grid"),
    "words": Benchmark("bench.words:benchmark", "how good the words of designed grids are"),
    "placing": Benchmark("bench.placing:benchmark", "the wanted words or the score of designs"),
    "lattices": Benchmark("bench.lattices:benchmark", "British grids around seeds of all lengths"),
    "crisscross": Benchmark("bench.crisscross:benchmark", "the words and crossings of layouts"),
    "search": Benchmark("bench.search:benchmark", "a large word search, beside str.find"),
    "editor": Benchmark("bench.editor:benchmark", "the editor's answer to a key", "bench"),
}
# The modules of each extra that those benchmarks import.
MODULES_OF_EXTRA = {"bench": ("playwright", "psutil"), "cluster": ("distributed",)}

# The exit code for bad input or usage, as in xword-cp's commands.
BAD_USAGE = 2


def main(arguments: list[str]) -> None:
    """Run the benchmark that the first argument names, or else the default one."""
    # A word list may be a file called `design`. Like any other list, it goes to the default.
    if arguments and arguments[0] in BENCHMARKS and not os.path.isfile(arguments[0]):
        name, *arguments = arguments
        program = f"benchmark.py {name}"
    else:
        name = DEFAULT
        program = "benchmark.py"

    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    try:
        _require_extra(name)
        function = pkgutil.resolve_name(BENCHMARKS[name].function)
        app.command(epilog=_list_of_benchmarks() if name == DEFAULT else None)(function)
        app(arguments, prog_name=program)
    except (xword_cp.XwordError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(BAD_USAGE)


def _require_extra(name: str) -> None:
    extra = BENCHMARKS[name].extra
    if extra is None:
        return
    for module in MODULES_OF_EXTRA[extra]:
        if importlib.util.find_spec(module) is None:
            raise xword_cp.XwordError(
                f"the {name} benchmark needs {module}; "
                f"in xword-cp's folder, run pip install '.[{extra}]'"
            )


def _list_of_benchmarks() -> str:
    lines = [f"  {name:12}{benchmark.summary}" for name, benchmark in BENCHMARKS.items()]
    # A paragraph that starts with \b keeps its line breaks in the help.
    return "\n".join(["\b", "A first word names a benchmark, which has its own --help:", *lines])


if __name__ == "__main__":
    main(sys.argv[1:])
