"""Imports run downwards, front ends know only the public API, and heavy imports wait."""

import ast
import dataclasses
import graphlib
import re
import subprocess
import sys

import pytest

import xword_cp
from support import PUZZLES, ROOT

# From the bottom up. A part imports only those before it.
PARTS = [
    *("messages", "errors", "control", "puzzle", "engine", "store", "formats", "wordsearch"),
    *("tasks", "api", "", "editor", "cli", "__main__"),
]
FRONT_ENDS = ["cli", "editor"]


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


TREES = {
    module_name(path): ast.parse(path.read_text("utf-8"))
    for path in (ROOT / "xword_cp").rglob("*.py")
}


def part_of(module):
    return "".join(module.split(".")[1:2])


def nodes_of(parts, *kinds):
    for module, tree in TREES.items():
        if part_of(module) in parts:
            yield from ((module, node) for node in ast.walk(tree) if isinstance(node, kinds))


def imports_of(module):
    """The package's modules that one imports: at its top, in a function, or just for types."""
    found = set()
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in TREES else node.module for name in inner}
    return found & TREES.keys()


def test_imports_run_downwards():
    for module in TREES:
        for other in imports_of(module):
            assert PARTS.index(part_of(other)) <= PARTS.index(part_of(module)), (module, other)


def test_no_modules_import_each_other():
    order = graphlib.TopologicalSorter({module: imports_of(module) for module in TREES})
    assert set(order.static_order()) == set(TREES)


@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_a_front_end_imports_public_names_alone(front_end):
    for module in (module for module in TREES if part_of(module) == front_end):
        assert {part_of(other) for other in imports_of(module)} <= {"", "cli", "editor"}, module
    for module, node in nodes_of([front_end], ast.ImportFrom, ast.Attribute):
        if isinstance(node, ast.ImportFrom) and node.module == "xword_cp":
            assert {alias.name for alias in node.names} <= set(xword_cp.__all__), module
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "xword_cp":
            assert node.attr in xword_cp.__all__, module


def attributes_of(kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return {*vars(kind), *(field.name for field in fields)}


@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_a_front_end_reads_no_attribute_that_the_manual_leaves_out(front_end):
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    documented = set(re.findall(r"`(\w+)[`(]", manual.partition("## Values")[2]))
    values = xword_cp.Grid, xword_cp.Slot, xword_cp.Fill, xword_cp.WordList, xword_cp.Rules
    private = {name for kind in values for name in attributes_of(kind)} - documented
    assert {"about", "slot_words", "places", "sources"} <= private
    for module, node in nodes_of([front_end], ast.Attribute):
        if ast.unparse(node.value) != "self" and not node.attr.startswith("__"):
            assert node.attr not in private, f"{module}: {ast.unparse(node)}"
            assert not node.attr.startswith("_") or node.attr == "_exit", module


LAB = [PUZZLES / "words/lab-words.txt", PUZZLES / "lab-7.txt"]
THEMED = ["english", PUZZLES / "themed-15.txt"]
SLOW_TO_LOAD = {"llvmlite", "numba", "numpy", "ortools", "pandas", "typer"}


def loaded_by(program, arguments):
    """The modules that a whole command loads."""
    source = (
        "import sys; from xword_cp.cli.main import run;"
        "code = run(sys.argv[2:], sys.argv[1]); print(); print(*sys.modules); sys.exit(code)"
    )
    command = [sys.executable, "-c", source, program, *arguments]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    return set(ran.stdout.splitlines()[-1].split())


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--help"], {"typer"}),
        (["solve", "--help"], {"typer"}),
        (["search", "english", PUZZLES / "wordsearch/puzzle.txt"], {"typer"}),
        (["solve", *LAB, "all"], {"numpy", "ortools"}),
        (["solve", *THEMED, "--min-score", "35"], {"numpy", "ortools", "llvmlite"}),
        (["count", *THEMED, "--min-score", "60"], {"numpy", "llvmlite"}),
    ],
)
def test_a_command_loads_only_the_libraries_that_it_needs(arguments, expected):
    assert loaded_by("xword-cp", arguments) & SLOW_TO_LOAD == expected


def test_the_labs_call_loads_nothing_of_other_tasks():
    loaded = loaded_by("ex14q1", [*LAB, "10", "9"])
    assert loaded & SLOW_TO_LOAD == {"numpy", "ortools"}
    assert not loaded & {"loky", "msgspec", "numpy.random", "platformdirs", "rich", "statistics"}
    assert ("portalocker" in loaded) == (sys.platform == "win32")
    others = ("wordsearch", "api.batching", "puzzle.inspection", "tasks.best", "engine.search")
    assert not loaded & {f"xword_cp.{module}" for module in others}
