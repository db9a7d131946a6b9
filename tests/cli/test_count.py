import math
import sys
from functools import partial
from pathlib import Path

import pytest

from support import write
from xword_cp.tasks import many_files

LAB = "a0000*/0*****/00000*/0***0*/0*0000/0***0*"


@pytest.fixture
def lab(cli):
    """The arguments of a sparse puzzle, and its count."""
    arguments = "english", write("lab.txt", LAB)
    return arguments, int(cli("count", *arguments).out)


def test_a_sparse_count_takes_the_options_of_long_runs(cli, lab):
    arguments, total = lab
    assert total > 10**12
    for _ in range(2):
        ran = cli("count", *arguments, "--jobs", 2, "--checkpoint", "run.ck", "--json")
        assert (ran.code, ran.json["fills"]) == (0, total)
    assert "all searched" in ran.err


def test_check_says_exactly_how_many_there_should_be(cli, lab):
    arguments, total = lab
    cli("solve", *arguments, 3)
    ran = cli("check", *arguments, "Solutions", "--expect", "all")
    assert ran.code == 1
    assert f"3 valid fills, but there should be {total:,}\n" in ran.out


def test_solve_all_says_early_how_many_files_that_is(cli, monkeypatch):
    monkeypatch.setattr(many_files, "EARLY_FILES", 2)
    monkeypatch.setattr(many_files, "MANY_FILES", 10)
    ran = cli("solve", write("words.txt", "ab/cd/ef/gh"), write("grid.txt", "00/**/00"), "all")
    assert ran.err.count("files") == 1
    assert "this will be 12 files" in ran.err
    assert len(list(Path("Solutions").glob("sol*"))) == 12


def test_a_count_of_thousands_of_digits_is_printed(cli, english, request):
    request.addfinalizer(partial(sys.set_int_max_str_digits, sys.get_int_max_str_digits()))
    rows = "/".join(["0000*" * 40, "*" * 200] * 40)
    ran = cli("count", "english", write("grid.txt", rows), "--checkpoint", "run.ck")
    assert int(ran.out) == math.perm(sum(len(word) == 4 for word in english), 1600)


def test_an_estimate_is_marked_and_kept_off_stdout(cli):
    ran = cli("count", "english", write("grid.txt", "00000/" * 5), "--time-limit", 0.05)
    assert (ran.code, ran.out) == (3, "")
    assert "An estimate, not a count: about " in ran.err
