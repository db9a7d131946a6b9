import subprocess
import sys
import threading
import time

import pytest

import xword_cp
from support import PUZZLES, RING, grid, wait_until, write
from xword_cp import Status

WORDS = ["cat", "cow", "ten", "win"]


def test_a_fill_has_rows_entries_and_text():
    (fill,) = xword_cp.solve(WORDS, grid("0a0/0*0/000"), None)
    assert fill.entries == {"1A": "cat", "3A": "win", "1D": "cow", "2D": "ten"}
    assert fill.rows == (("c", "a", "t"), ("o", "*", "e"), ("w", "i", "n"))
    assert str(fill) == "c a t\no * e\nw i n"


@pytest.mark.parametrize(
    ("limit", "status", "number"),
    [(1, Status.LIMIT, 1), (2, Status.LIMIT, 2), (3, Status.COMPLETE, 2), (None, "complete", 2)],
)
def test_the_result_says_why_the_search_ended(limit, status, number):
    fills = xword_cp.solve(WORDS, grid(RING), limit)
    assert fills.result is None
    assert len(set(fills)) == number
    assert (fills.result.status, fills.result.fills) == (status, number)


def test_words_in_memory_are_cleaned_like_those_of_a_file():
    fills = xword_cp.solve({"Ice Cream": 10, "R2D2R2D2": 90, "sherbets": 0}, grid("0" * 8), None)
    assert [fill.entries["1A"] for fill in fills] == ["icecream"]


def test_closing_the_iterator_stops_the_search(english):
    before = set(threading.enumerate())
    with xword_cp.solve(english, xword_cp.read_grid(PUZZLES / "daily-15.txt"), None) as fills:
        next(fills)
    assert (fills.result.status, fills.result.fills) == (Status.INTERRUPTED, 1)
    assert list(fills) == []
    wait_until(lambda: set(threading.enumerate()) <= before)


def test_a_program_that_never_closes_its_iterator_still_ends():
    program = (
        "import xword_cp as x\n"
        "fills = x.solve(x.read_words('english'), x.parse_grid('000\\n000'), None)\n"
        "next(fills)"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_count_that_runs_out_of_time_says_so(english):
    result = xword_cp.count(english, grid("/".join(["0" * 7] * 7)), time_limit=0.3)
    assert result.status == Status.TIMEOUT


def test_a_slow_caller_is_not_handed_a_backlog_after_the_time_limit(english):
    fills = xword_cp.solve(english, grid("000"), None, time_limit=1.5)
    for _ in fills:
        time.sleep(0.05)
    assert (fills.result.status, fills.result.fills < 100) == (Status.TIMEOUT, True)


def test_check_gives_a_verdict():
    write("out/sol1.txt", "c a t/o * e/w i n")
    assert xword_cp.check(WORDS, grid(RING), "out").ok
    verdict = xword_cp.check(WORDS, grid(RING), "out", expect="all")
    assert [fault.cause for fault in verdict.faults] == ["1 valid fill, but there should be 2"]


def test_misuse_is_refused_at_the_call():
    with pytest.raises(TypeError, match="read_words"):
        xword_cp.solve("english", grid(RING))
    with pytest.raises(TypeError, match="parse_grid"):
        xword_cp.count(WORDS, RING)
    with pytest.raises(ValueError, match="limit"):
        xword_cp.solve(WORDS, grid(RING), 0)
    with pytest.raises(ValueError, match="time_limit"):
        xword_cp.solve(WORDS, grid(RING), time_limit=float("nan"))


def test_an_input_error_carries_its_place():
    with pytest.raises(xword_cp.InputError) as caught:
        grid("0 0/0 %")
    assert (caught.value.line, caught.value.column) == (2, 3)
