import errno
import os
import re
import subprocess
from types import SimpleNamespace
from unittest import mock

import pytest

from support import PUZZLES, on_terminal, solutions, spawn, write
from xword_cp.cli.terminal import screen
from xword_cp.tasks import job

OPEN_9X9 = "/".join(["0" * 9] * 9)


def test_the_first_fill_and_a_summary_are_shown(cli, ring):
    ran = cli("solve", *ring, "all")
    assert (ran.code, ran.err) == (0, "")
    assert ran.out.startswith(
        solutions()["sol1.txt"] + "2 fills written to Solutions/; there are no"
    )


def test_quiet_prints_nothing(cli, ring):
    assert cli("solve", *ring, 1, 3, "--quiet") == (1, "", "")


@pytest.mark.parametrize("command", ["solve", "count"])
def test_json_is_one_object(cli, ring, command):
    fields = cli(command, *ring, "--first", 2, "--json").json
    assert fields.pop("seconds") >= 0
    reason = "4 slots of length 3, but 2 such words"
    assert fields == {"status": "complete", "fills": 0, "reason": reason, "cubes": 0}


def test_fills_can_be_streamed(cli, ring):
    ran = cli("solve", *ring, "all", "--out", "-")
    assert ran.out == "c a t\no * e\nw i n\n\nc o w\na * i\nt e n\n"
    assert ran.err.startswith("2 fills")
    assert not os.path.exists("Solutions")


def test_no_fill_is_explained(cli):
    ran = cli("solve", "english", PUZZLES / "no-fill.txt")
    assert ran.code == 1
    assert ran.out.startswith("No fill: no word fits 1-Across, `q??x`")


def test_ex14q1_is_solve_but_no_fill_is_no_failure(cli, ring):
    assert cli(*ring, 10, 4, program="ex14q1").code == 0
    assert len(solutions()) == 2
    assert cli(*ring, 10, 3, program="ex14q1").code == 0
    assert solutions() == {}
    assert cli("gone.txt", ring[1], 1, 1, program="ex14q1").code == 2


def test_an_unlisted_given_entry_stays_with_a_notice(cli, ring):
    ran = cli("solve", ring[0], write("grid.txt", "zzt/**0/**0"))
    assert "not in the list, but kept as given: 1-Across `zzt`" in ran.err
    assert solutions() == {"sol1.txt": "z z t\n* * e\n* * n\n"}


def test_count_prints_the_bare_number_even_zero(cli, ring):
    assert cli("count", *ring) == (0, "2\n", "")
    assert cli("count", *ring, "--first", 3)[:2] == (0, "0\n")


def test_running_out_of_time_is_not_no_fill(cli):
    hard = "english", write("grid.txt", OPEN_9X9), "--time-limit", 0.05
    ran = cli("solve", *hard)
    assert ran.code == 3
    assert ran.out.startswith("Time ran out")
    assert cli("count", *hard)[:2] == (3, "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["0"], "K must be"),
        (["many"], "K must be"),
        (["1", "2", "--first", "3"], "give only one"),
        (["--time-limit", "nan"], "more than 0"),
        (["--json", "--out", "-"], "use one of them"),
        (["--out", "grid.txt"], "is a file"),
    ],
)
def test_bad_usage(cli, ring, arguments, message):
    ran = cli("solve", *ring, *arguments)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize("words", ["cat/cow/ten/win", "cat/horse"])
@pytest.mark.parametrize("rows", ["000/0*0/000", "3/c a t/0 * 0/0 0 0"])
def test_swapped_arguments_are_recognised(cli, words, rows):
    ran = cli("solve", write("grid.txt", rows), write("words.txt", words))
    assert ran.code == 2
    assert ran.err == "error: grid.txt: this is a grid; give the word list first, then the grid\n"


@pytest.mark.parametrize("error", [MemoryError(), ZeroDivisionError()])
def test_a_crash_never_reads_as_no_fill(cli, ring, monkeypatch, error):
    def crash(*arguments):
        raise error

    monkeypatch.setattr(job, "problem_of", crash)
    assert cli("solve", *ring).code == cli(*ring, 1, 4, program="ex14q1").code == 70


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        RuntimeError("can't start new thread"),
        ImportError("libortools.so.9: failed to map segment from shared object"),
        OSError(errno.ENOMEM, "Cannot allocate memory"),
    ],
)
def test_running_out_of_memory_is_no_bug(cli, ring, monkeypatch, error):
    monkeypatch.setattr(job, "problem_of", mock.Mock(side_effect=error))
    assert cli("solve", *ring) == (70, "", "error: there is no memory left\n")


@pytest.mark.parametrize("command", [[], ["solve"], ["batch"], ["search"]])
def test_help_shows_no_python_types(cli, command):
    ran = cli(*command, "--help")
    assert (ran.code, re.findall(r"<(?:bool|str|int|float)", ran.out)) == (0, [])


@pytest.mark.parametrize("option", ["--format", "--grid-format"])
def test_a_bad_choice_is_told_the_good_ones(cli, ring, option):
    ran = cli("solve", *ring, option, "doc")
    assert (ran.code, f"'{option}': 'doc' is not one of" in ran.err) == (2, True)


def test_a_missing_argument_is_named(cli):
    ran = cli("solve")
    assert (ran.code, "Missing argument 'WORDS'" in ran.err) == (2, True)


def test_a_closed_pipe_on_windows_is_no_error(cli, ring, monkeypatch):
    closed = mock.Mock(**{"isatty.return_value": False})
    closed.write.side_effect = OSError(errno.EINVAL, "Invalid argument")
    monkeypatch.setattr(
        screen, "sys", SimpleNamespace(platform="win32", stdout=closed, stderr=None)
    )
    assert cli("solve", *ring) == (141, "", "")


def test_a_file_name_cannot_steer_the_terminal(cli, ring):
    assert "\\x1b[2J" in cli("solve", "\x1b[2J", ring[1]).err


def test_a_pipe_comes_in_and_utf_8_goes_out_whatever_the_locale():
    arguments = "solve", "-", write("grid.txt", "000"), "--out", "-"
    process = spawn(
        *arguments, stdin=subprocess.PIPE, env={**os.environ, "PYTHONIOENCODING": "ascii"}
    )
    assert process.communicate("чай\n")[0] == "ч а й\n"


def test_a_terminal_gets_a_drawing(ring):
    assert " C " in on_terminal("solve", *ring)
