import itertools
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer

import xword_cp
from bench import commands, suite, timed_call, workloads
from bench.workloads import COMMAND, SCORE, Meter, Samples, Workload
from support import write


@pytest.fixture(autouse=True)
def beside_itself(monkeypatch):
    monkeypatch.setenv("RELEASE", sys.executable)
    monkeypatch.setattr(suite, "warm_up", lambda: None)


def test_a_workload_runs_in_both_and_one_without_files_is_left_out(ring, capsys, monkeypatch):
    monkeypatch.setattr(workloads, "TOLERANCE", float("inf"))
    monkeypatch.setitem(suite.WORKLOADS, "ring", (COMMAND, "solve <words.txt> <grid.txt>"))
    suite.benchmark([Path()], runs=1, only="ring,read")
    lines = capsys.readouterr().out.splitlines()
    assert "read is left out: no folder has spreadthewordlist.dict" in lines
    (row,) = (line for line in lines if line.startswith("| ring"))
    assert row.count("(") == 2
    assert row.endswith("ok |")


def test_a_worse_workload_fails_the_run(monkeypatch):
    seconds = {"xword-cp": 1.06, "release": 1.0}
    meter = Meter(lambda installation, *_: seconds[installation.name], "s")
    monkeypatch.setitem(suite.WORKLOADS, "lab", (meter, ""))
    with pytest.raises(typer.Exit) as stop:
        suite.benchmark(runs=3, only="lab")
    assert stop.value.exit_code == 1


@pytest.mark.parametrize(
    ("meter", "ours", "verdict"),
    [
        (COMMAND, [100, 104, 200], "ok"),
        (COMMAND, [100, 110, 110], "unclear"),
        (COMMAND, [106, 106, 110], "worse"),
        (COMMAND, [200], "unclear"),
        (SCORE, [106, 106, 110], "ok"),
        (SCORE, [90, 90, 100], "unclear"),
        (SCORE, [90, 90, 94], "worse"),
    ],
)
def test_the_verdict_takes_both_the_medians_and_the_best(meter, ours, verdict):
    assert Samples(Workload("", meter, []), ours, [100, 100, 100]).verdict() == verdict


@pytest.mark.parametrize(("seconds", "rounds"), [(0, 3), (11, 5)])
def test_rounds_go_on_while_another_fits_and_change_their_order(monkeypatch, seconds, rounds):
    order = []

    def take(installation, *_):
        order.append(installation.name)
        return 1

    monkeypatch.setattr(workloads, "time", SimpleNamespace(perf_counter=lambda: len(order)))
    workloads.take_samples(Workload("", Meter(take, "s"), []), None, None, seconds)
    turns = itertools.cycle(["xword-cp", "release", "release", "xword-cp"])
    assert order == list(itertools.islice(turns, 2 * rounds))


def test_the_release_never_imports_this_checkout_by_the_way(monkeypatch):
    write("xword_cp.py", "")
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))
    program = "import xword_cp; print(xword_cp.__file__)"
    found = subprocess.check_output([*commands.release().python, "-c", program], text=True)
    assert Path(found.strip()).name == "__init__.py"


def test_a_release_that_is_no_program_is_refused(monkeypatch):
    monkeypatch.setenv("RELEASE", "absent/python")
    with pytest.raises(xword_cp.XwordError, match="RELEASE must name a Python"):
        commands.release()


def test_each_call_of_the_suite_is_one_that_can_be_timed():
    lines = [line for meter, line in suite.WORKLOADS.values() if meter is workloads.CALL]
    assert {line.split()[0] for line in lines} == timed_call.CALLS.keys() - {"cancel"}
