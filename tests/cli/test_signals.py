"""Stopping the real program. How soon it stops is measured outside the tests."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from support import PUZZLES, posix_only, run_python, solutions, spawn, wait_until, write

ENDLESS = "solve", "pairs.txt", "row.txt", "all"

pytestmark = posix_only


@pytest.fixture(autouse=True)
def endless_puzzle():
    """It is quick to read, and has a billion fills."""
    write("pairs.txt", "/".join(one + other for one in "abcdef" for other in "abcdef"))
    write("row.txt", "*".join(["00"] * 6))


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_keeps_what_was_found(number, code):
    process = spawn(*ENDLESS, "--json")
    wait_until(Path("Solutions/sol20.txt").exists)
    process.send_signal(number)
    out, err = process.communicate(timeout=120)
    assert process.returncode == code
    assert "Traceback" not in err
    assert (json.loads(out)["status"], json.loads(out)["fills"]) == (
        "interrupted",
        len(solutions()),
    )


def test_a_time_limit_keeps_what_was_found(cli):
    ran = cli(*ENDLESS, "--json", "--time-limit", 0.1, "--jobs", 1)
    assert (ran.code, ran.json["status"]) == (0, "timeout")
    assert ran.json["fills"] == len(solutions())


def test_a_slow_ending_after_ctrl_c_keeps_the_report_and_the_json():
    """The report takes as long as three of the waits in which a stalled write would end the run."""
    prelude = """
        import os, queue, signal, types
        from xword_cp.cli import signals
        from xword_cp.formats.sheets import report
        from xword_cp.store.folder import OutputFolder

        def then(first, second):
            return lambda *arguments: (first(*arguments), second())[0]

        def let_three_waits_end():
            for _ in range(4):  # The fourth call returns once the third wait is over.
                waits.put(None)

        waits = queue.Queue(1)
        signals.time = types.SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: waits.get())
        OutputFolder.save = then(OutputFolder.save, lambda: os.kill(os.getpid(), signal.SIGINT))
        report.report_page = then(report.report_page, let_three_waits_end)
    """
    with spawn(*ENDLESS, "--json", "--report", "fills.html", prelude=prelude) as process:
        out, _ = process.communicate(timeout=120)
    assert (process.returncode, json.loads(out)["fills"]) == (130, 1)
    assert Path("fills.html").exists()


def test_ctrl_c_during_the_first_imports_gives_no_traceback(ring):
    code, _, err = run_python(f"""
import os, signal, sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] in ("xword_cp.errors", "xword_cp.control"):
        os.kill(os.getpid(), signal.SIGINT)

sys.addaudithook(interrupt)
from xword_cp.cli.main import main
main({["count", *ring]})
""")
    assert (code, err) == (130, "Interrupted with 0 fills counted so far\n")


def test_a_run_that_leaves_no_thread_behind_ends_as_python_programs_do(ring):
    program = "import atexit; atexit.register(print, 'at exit'); from xword_cp.cli.main import main"
    assert run_python(f"{program}; main({['count', *ring]})") == (0, "2\nat exit\n", "")


def time_running_out_at(module, function):
    """A prelude after which the clock stands still, and jumps when a function is called."""
    return f"""
        import {module} as module
        from step_clock import CLOCK
        from xword_cp import control
        from xword_cp.cli import running

        def jump_and_call(*arguments, call=module.{function}, **options):
            CLOCK.advance(60)
            return call(*arguments, **options)

        control.time = running.time = CLOCK
        module.{function} = jump_and_call
    """


def test_a_time_limit_ends_the_wait_for_input(ring):
    options = {"stdin": subprocess.PIPE, "prelude": time_running_out_at("xword_cp", "read_words")}
    with spawn("solve", "-", ring[1], "--time-limit", 30, **options) as process:
        assert process.wait(120) == 3


def test_a_time_limit_ends_the_whole_model():
    prelude = time_running_out_at("xword_cp.engine.model", "Model._spell_words")
    daily = "solve", "english", PUZZLES / "daily-15.txt", "--whole-model", "--time-limit", 30
    with spawn(*daily, prelude=prelude) as process:
        assert process.wait(120) == 3


def test_ctrl_c_ends_the_compilation():
    """The watchdog, which would end the run in any case, is kept out of it."""
    environment = {**os.environ, "NUMBA_CACHE_DIR": os.path.abspath("cache")}
    prelude = "from xword_cp.cli import signals; signals.LONGEST_SECONDS = 600"
    with spawn(*ENDLESS, env=environment, prelude=prelude) as process:
        assert "compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(120) == 130
    assert not list(Path("cache").rglob("kernel-*"))


def test_ctrl_c_ends_a_run_whose_reader_has_stalled():
    """The run interrupts itself in its first write, which is then of more than a pipe holds."""
    prelude = """
        import os, signal
        from xword_cp.cli import signals
        from xword_cp.cli.terminal.screen import Screen

        def interrupt_and_write(screen, text, *more, write=Screen.write, **options):
            os.kill(os.getpid(), signal.SIGINT)
            write(screen, text * 100_000, *more, **options)

        signals.STALL_SECONDS = 0.01
        signals.LONGEST_SECONDS = 600
        Screen.write = interrupt_and_write
    """
    with spawn(*ENDLESS, "--out", "-", prelude=prelude) as process:
        assert process.wait(120) == 130


def test_a_closed_pipe_ends_the_run_quietly():
    with spawn(*ENDLESS, "--out", "-", "--quiet") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(120), process.stderr.read()) == (141, "")
