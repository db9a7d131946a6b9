"""A plain call is read without Typer, and must mean just what it would to Typer."""

import random
from typing import get_args

import pytest
import typer

from xword_cp.cli import app, frame
from xword_cp.cli.plain import plain_call

USUAL = ["1", "7", "10", "007", "2.5", "all", "txt", "pdf", "a4", "lab", "-", "a b", "é", "1A=x"]
ODD = [
    *("0", "0.0", "-1", "+1", "1_0", "1e3", "1.", " 1", "١", "nan", "9" * 30, "", " ", "a\nb"),
    *("--", "-h", "--help", "-qq", "--nothing", "--out=x", "--js", "\udcff", "~", "*", "None"),
]


def random_call(chance, parameters):
    def text():
        return chance.choice(ODD if chance.random() < 0.1 else USUAL)

    parts = [[text()] for _ in range(chance.choice([1, 2, 2, 2, 2, 3, 4, 5]))]
    for parameter in chance.choices(parameters, k=chance.randrange(4)):
        kind, declaration = get_args(parameter.annotation)
        if declaration.names:
            name = chance.choice(declaration.names)
            parts += [[name] if kind is bool else [name, text()]] * chance.choice([1, 1, 1, 2])
    chance.shuffle(parts)
    return [text for part in parts for text in part][: chance.choice([99, 99, 99, -1])]


@pytest.mark.parametrize("name", ["ex14q1", "solve", "count", "explain"])
def test_a_plain_call_has_the_values_that_typer_gives_it(monkeypatch, name):
    program, start = (name, []) if name == frame.LAB else ("xword-cp", [name])
    by_typer = []
    monkeypatch.setattr(frame.Frame, "run", lambda self, values: by_typer.append(values) or 0)
    command = typer.main.get_command(app.program(program, start))
    parameters = list(frame.Frame(name).parameters.values())
    chance = random.Random(name)
    for _ in range(1000):
        arguments = start + random_call(chance, parameters)
        if call := plain_call(program, arguments):
            assert command.main(arguments, program, standalone_mode=False) == 0
            assert repr(sorted(call[1].items())) == repr(sorted(by_typer[-1].items())), arguments
    assert len(by_typer) > 100


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "--version",
        "solve words",
        "solve words grid --help",
        "solve words grid 1 0",
        "solve words grid 1 2 3",
        "solve words grid --out",
        "solve words grid --out=x",
        "solve words grid --format doc",
        "solve words grid --time-limit 0",
        "solve words grid --seed -1",
        "design words",
    ],
)
def test_any_other_call_is_left_to_typer(arguments):
    assert plain_call("xword-cp", arguments.split()) is None
