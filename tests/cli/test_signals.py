"""Stopping the real program. How soon it stops is measured outside the tests."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from support import PUZZLES, solutions, spawn, wait_until

ENDLESS = "solve", "english", PUZZLES / "daily-15.txt", "all"


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_keeps_what_was_found(number, code):
    process = spawn(*ENDLESS, "--json")
    wait_until(Path("Solutions/sol20.txt").exists)
    process.send_signal(number)
    out, err = process.communicate(timeout=30)
    assert process.returncode == code
    assert "Traceback" not in err
    assert (json.loads(out)["status"], json.loads(out)["fills"]) == (
        "interrupted",
        len(solutions()),
    )


def test_a_time_limit_keeps_what_was_found():
    process = spawn(*ENDLESS, "--json", "--time-limit", 6)
    fields = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, fields["status"]) == (0, "timeout")
    assert fields["fills"] == len(solutions())


def test_a_time_limit_ends_the_wait_for_input(ring):
    with spawn("solve", "-", ring[1], "--time-limit", 0.2, stdin=subprocess.PIPE) as process:
        assert process.wait(30) == 3


def test_a_time_limit_ends_the_whole_model():
    with spawn(*ENDLESS, "--whole-model", "--time-limit", 2) as process:
        assert process.wait(30) == 3


def test_ctrl_c_ends_the_compilation():
    environment = {**os.environ, "NUMBA_CACHE_DIR": os.path.abspath("cache")}
    with spawn(*ENDLESS, env=environment) as process:
        assert "compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert not list(Path("cache").rglob("kernel-*"))


def test_ctrl_c_ends_a_run_whose_reader_has_stalled():
    with spawn(*ENDLESS, "--out", "-") as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130


def test_a_closed_pipe_ends_the_run_quietly():
    with spawn(*ENDLESS, "--out", "-", "--quiet") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (141, "")
