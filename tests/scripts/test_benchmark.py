import json
import sys
from pathlib import Path

import pytest

from bench import peers
from bench.contenders import Job, Naive
from bench.measure import measure
from bench.report import Trial, total_seconds
from support import RING, write


def trials(job):
    document = json.loads(Path(f"benchmark-results/{job}.json").read_text())
    return {(trial["grid"], trial["program"]): trial["answer"] for trial in document["trials"]}


@pytest.mark.parametrize(
    ("job", "answers"), [(Job.FILL, ("fill", "no fill")), (Job.COUNT, ("2", "0"))]
)
def test_each_program_runs_on_each_grid(ring, capsys, job, answers):
    write("grids/ring.txt", RING)
    write("grids/none.txt", "000/000/000")
    programs = ["xword-cp", "whole-model", "naive"]
    peers.benchmark(ring[0], [Path("grids")], job, 60, ",".join(programs))
    expected = zip(("ring", "none"), answers, strict=True)
    assert trials(job) == {(grid, name): answer for grid, answer in expected for name in programs}
    assert Path(f"benchmark-results/{job}.png").read_bytes().startswith(b"\x89PNG")
    assert "| decided" in capsys.readouterr().out


@pytest.mark.parametrize("claim", [(tuple("cat"), tuple("a*e"), tuple("ten")), None])
def test_a_wrong_answer_is_caught(ring, monkeypatch, claim):
    monkeypatch.setattr(Naive, "fill", lambda *arguments: claim)
    peers.benchmark(ring[0], [Path(ring[1])], Job.FILL, 60, "xword-cp,naive")
    assert trials("fill") == {("grid", "xword-cp"): "fill", ("grid", "naive"): "wrong"}


def test_the_best_fill_is_scored(capsys):
    peers.benchmark(
        write("words.txt", "at;10/ox;70"), [Path(write("g.txt", "00"))], Job.BEST, 60, "xword-cp"
    )
    assert "70.0 (70)" in capsys.readouterr().out


def test_a_program_is_stopped_at_the_limit_and_counts_double():
    assert measure([sys.executable, "-c", "while True: pass"], 0.2, Path()).code is None
    some = [Trial("a", "x", "fill", 1, 0), Trial("b", "x", "timeout", 10, 0)]
    assert total_seconds(some, 10) == 21
