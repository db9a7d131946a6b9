import json
import sys
from pathlib import Path

import pytest

import benchmark
from bench import naive, peers, timed_search
from bench.contenders import Job, Naive
from bench.measure import measure
from bench.report import Trial, total_seconds
from support import PUZZLES, RING, write


def run(*arguments):
    """The exit code of `benchmark.py` with these arguments."""
    with pytest.raises(SystemExit) as stop:
        benchmark.main([str(argument) for argument in arguments])
    return stop.value.code


def trials(job):
    document = json.loads(Path(f"benchmark-results/{job}.json").read_text())
    return {(trial["grid"], trial["program"]): trial for trial in document["trials"]}


def answers(job):
    return {key: trial["answer"] for key, trial in trials(job).items()}


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    """The tests' own set-up has compiled the kernel."""
    monkeypatch.setattr(peers, "warm_up", lambda: None)
    monkeypatch.delenv("RELEASE", raising=False)


@pytest.mark.parametrize(
    ("job", "right"), [(Job.FILL, ("fill", "no fill")), (Job.COUNT, ("2", "0"))]
)
@pytest.mark.slow
def test_each_program_runs_on_each_grid(ring, capsys, monkeypatch, job, right):
    monkeypatch.setattr("bench.contenders.Pipeline.search", lambda *arguments: None)
    write("grids/ring.txt", RING)
    write("grids/none.txt", "000/000/000")
    programs = ["xword-cp", "whole-model", "naive"]
    assert (
        run("--job", job, ring[0], "grids", "--time-limit", 60, "--only", ",".join(programs)) == 0
    )
    expected = zip(("ring", "none"), right, strict=True)
    assert answers(job) == {(grid, name): answer for grid, answer in expected for name in programs}
    assert Path(f"benchmark-results/{job}.png").read_bytes().startswith(b"\x89PNG")
    assert "| decided" in capsys.readouterr().out


@pytest.mark.parametrize(
    "claim",
    [(tuple("cat"), tuple("a*e"), tuple("ten")), pytest.param(None, marks=pytest.mark.slow)],
)
def test_a_wrong_answer_is_caught(ring, monkeypatch, claim):
    monkeypatch.setattr("bench.contenders.Pipeline.search", lambda *arguments: None)
    monkeypatch.setattr(Naive, "fill", lambda *arguments: claim)
    assert run(*ring, "--time-limit", 60, "--only", "xword-cp,naive") == 0
    assert answers("fill") == {("grid", "xword-cp"): "fill", ("grid", "naive"): "wrong"}


def test_the_best_fill_is_scored(capsys):
    puzzle = write("words.txt", "at;10/ox;70"), write("g.txt", "00")
    assert run(*puzzle, "--job", "best", "--time-limit", 60, "--only", "xword-cp") == 0
    assert "70.0 (70)" in capsys.readouterr().out


def test_a_program_is_stopped_at_the_limit_and_counts_double():
    assert measure([sys.executable, "-c", "while True: pass"], 0.2, Path()).code is None
    some = [Trial("a", "x", "fill", 1, 0), Trial("b", "x", "timeout", 10, 0)]
    assert total_seconds(some, 10) == 21


def test_a_lab_puzzle_shows_each_search_and_its_nodes(capsys):
    puzzle = PUZZLES / "words/lab-words.txt", PUZZLES / "lab-7.txt"
    assert run(*puzzle, "--time-limit", 60, "--only", "xword-cp,naive") == 0
    ours = trials("fill")["lab-7", "xword-cp"]["nodes"]
    baseline = trials("fill")["lab-7", "naive"]["nodes"]
    assert ours["letters"] == 0 < ours["branches"]
    shown = capsys.readouterr().out
    assert "search, ms" in shown
    assert f"letters 0, branches {ours['branches']} |" in shown
    assert f"words {baseline['words']} |" in shown


def test_a_node_of_the_baseline_is_a_word_that_fits():
    across = [(0, 0), (0, 1)], "??"
    down = [(0, 1), (1, 1)], "??"
    search = naive.Backtracking(["at", "to", "xx"], [across, down])
    assert list(search.fills()) == [("at", "to")]
    assert search.nodes == 4  # Three words across, and one down.


def test_the_kernel_counts_its_letters_in_a_larger_search(common_words):
    task = {"job": "fill", "min_score": None, "seed": 0, "whole_model": False}
    task |= {"words": common_words, "grid": write("grid.txt", "0000/0000/0000/0000")}
    assert timed_search.search(task)["nodes"]["letters"] > 0


def test_without_the_bench_extra_there_is_a_table_and_a_note(ring, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert run(*ring, "--time-limit", 60, "--only", "naive") == 0
    shown = capsys.readouterr().out
    assert "| decided" in shown
    assert "For a plot too, run pip install '.[bench]'" in shown
    assert [path.name for path in Path("benchmark-results").iterdir()] == ["fill.json"]


@pytest.mark.parametrize(
    ("name", "module", "extra"),
    [
        ("editor", "playwright", "bench"),
        ("editor", "psutil", "bench"),
        ("scaling", "distributed", "cluster"),
        ("units", "distributed", "cluster"),
    ],
)
def test_a_benchmark_names_the_extra_that_it_lacks(ring, capsys, monkeypatch, name, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert run(name, *ring) == 2
    printed = capsys.readouterr()
    assert f"pip install '.[{extra}]'" in printed.err
    assert not printed.out


@pytest.mark.parametrize("name", benchmark.BENCHMARKS)
def test_each_benchmark_loads_by_its_name(capsys, name):
    for module in benchmark.MODULES_OF_EXTRA.get(benchmark.BENCHMARKS[name].extra, ()):
        pytest.importorskip(module)
    assert run(name, "--help") == 0
    assert f"benchmark.py {name} " in capsys.readouterr().out


def test_a_list_may_have_the_name_of_a_benchmark(ring):
    Path(ring[0]).rename("design")
    assert run("design", ring[1], "--time-limit", 60, "--only", "naive") == 0
    assert answers("fill") == {("grid", "naive"): "fill"}


def test_a_missing_file_is_an_error_without_a_traceback(capsys):
    assert run("design", "absent.txt", "themes.txt") == 2
    assert capsys.readouterr().err.startswith("error: absent.txt")
