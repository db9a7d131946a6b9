"""The stand-in for OR-Tools' `cp_model`, against the original."""

import subprocess
import sys

import pytest
from ortools.sat.python import cp_model as original

import xword_cp
from support import PUZZLES
from xword_cp import Rules
from xword_cp.engine import model
from xword_cp.engine.cp_sat import light
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.design import layout
from xword_cp.tasks.job import Job

LAB = PUZZLES / "words/lab-words.txt", PUZZLES / "lab-7.txt"


def test_both_build_the_same_model_of_a_crossword(monkeypatch):
    words = WordList({a + b + c: 50 for a in "abc" for b in "abc" for c in "abd"})
    rules = Rules(max_shared=1, include=["abd"])
    problem = Job(words, xword_cp.parse_grid("...\n.##\n.##"), rules).problem

    def outcome(module):
        monkeypatch.setattr(model, "cp_model", module)
        built = model.Model(problem, problem.whole, hint={(0, 0): "a"})
        return str(built.cp.proto)

    assert outcome(light) == outcome(original)
    assert all(part in outcome(light) for part in ("table", "all_diff", "at_most_one", "bool_or"))


def test_both_build_the_same_model_of_a_pattern(monkeypatch):
    class Built(Exception):
        pass

    def show(solver, cp, callback, deadline):
        if cp.proto.has_objective():
            raise Built(str(cp.proto))
        return False

    def first_model(module):
        monkeypatch.setattr(layout, "cp_model", module)
        with pytest.raises(Built) as built:
            xword_cp.design(words, size=7, jobs=1)
        return str(built.value)

    words = xword_cp.read_words("english")
    monkeypatch.setattr(layout, "solved", show)
    assert first_model(light) == first_model(original)


@pytest.mark.parametrize("module", [light, original])
@pytest.mark.parametrize("holds", [True, False])
def test_a_constraint_or_a_cost_may_have_no_variable(module, holds):
    class Ignore(module.CpSolverSolutionCallback):
        def on_solution_callback(self):
            pass

    cp, solver = module.CpModel(), module.CpSolver()
    solver.parameters.num_workers, solver.parameters.catch_sigint_signal = 1, False
    cp.add(holds)
    cp.minimize(3)
    assert solver.solve(cp, Ignore()) == (module.OPTIMAL if holds else module.INFEASIBLE)


FILL = "import xword_cp; assert len(list(xword_cp.solve(*sys.argv[1:], None))) > 1"
THEIR_OWN = """
import pandas
from ortools.sat.python import cp_model
theirs, solver = cp_model.CpModel(), cp_model.CpSolver()
flags = theirs.new_bool_var_series("flags", pandas.Index([1, 2]))
theirs.add(flags.sum() == 2)
assert solver.solve(theirs) == cp_model.OPTIMAL and solver.values(flags).sum() == 2
"""
LATER_VERSION = "import ortools; ortools.__version__ = '9.99.0'"


@pytest.mark.parametrize(
    "steps",
    [
        [FILL, "assert 'pandas' not in sys.modules", THEIR_OWN, FILL],
        [THEIR_OWN, FILL],
        [LATER_VERSION, FILL, "assert 'xword_cp.engine.cp_sat.light' not in sys.modules"],
    ],
    ids=["ours first", "theirs first", "a later version"],
)
def test_a_caller_can_use_pandas_and_the_original(steps):
    read = "sys.argv[1:] = xword_cp.read_words(sys.argv[1]), xword_cp.read_grid(sys.argv[2])"
    program = "\n".join(["import sys, xword_cp", read, *steps])
    ran = subprocess.run([sys.executable, "-c", program, *LAB], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
