import os
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import xword_cp
from support import PUZZLES, RING, grid, posix_only, run_python, solutions, wait_until, write
from xword_cp import Status, control
from xword_cp.api import names
from xword_cp.engine import lexicon
from xword_cp.engine.kernel import tables

WORDS = ["cat", "cow", "ten", "win"]
ENDLESS = grid("/".join(["0" * 9] * 9))
OPEN_ITERATOR = """
import xword_cp as x
fills = x.solve(x.read_words('english'), x.parse_grid('000\\n000'), None, jobs=2)
next(fills)
"""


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
    assert run_python(OPEN_ITERATOR) == (0, "", "")


@posix_only
def test_so_does_its_forked_child_which_leaves_the_clean_up_to_the_parent():
    fork = """
import os, sys
fills._job.executor.close = lambda write=os.write: write(1, b"closed")
if not (child := os.fork()):
    sys.exit(len(list(fills)))
code = os.waitpid(child, 0)[1]
fills.close()
sys.exit(code)
"""
    assert run_python(OPEN_ITERATOR + fork)[:2] == (0, "closed")


@posix_only
def test_a_forked_child_does_not_keep_the_folder_locked():
    fills = xword_cp.solve(WORDS, grid(RING), None, out="out")
    next(fills)
    started, end = os.pipe(), os.pipe()
    if not (child := os.fork()):
        os.write(started[1], b"x")
        os._exit(len(os.read(end[0], 1)))
    try:
        os.read(started[0], 1)
        fills.close()
        assert len(list(xword_cp.solve(WORDS, grid(RING), out="out"))) == 1
    finally:
        os.write(end[1], b"x")
        os.waitpid(child, 0)


def test_the_last_fill_comes_with_the_result_and_frees_the_folder():
    for fills in [xword_cp.solve(WORDS, grid(RING), out="out") for _ in range(2)]:
        assert (bool(next(fills)), fills.result.status) == (True, Status.LIMIT)


def test_another_thread_can_close_the_iterator(english):
    searching = threading.Event()
    fills = xword_cp.solve(english, ENDLESS, progress=lambda now: searching.set())
    with ThreadPoolExecutor(1) as thread:
        taken = thread.submit(list, fills)
        searching.wait()
        fills.close()
    assert (taken.result(), fills.result.status) == ([], Status.INTERRUPTED)


@pytest.mark.parametrize(
    "call",
    [
        partial(xword_cp.count, jobs=2),
        xword_cp.best,
        xword_cp.explain,
        partial(xword_cp.suggest, slot="1A"),
        partial(xword_cp.check, folder=".", expect=1),
    ],
)
def test_each_call_reports_progress_in_the_callers_thread_and_can_be_cancelled(english, call):
    cancel, threads = threading.Event(), set()

    def progress(now):
        threads.add(threading.current_thread())
        if now.nodes:
            cancel.set()

    ended = call(english, ENDLESS, time_limit=None, cancel=cancel, progress=progress)
    assert (ended.status, threads) == (Status.INTERRUPTED, {threading.current_thread()})
    assert not getattr(ended, "ok", False)


def test_a_word_search_can_be_cancelled():
    (cancel := threading.Event()).set()
    assert xword_cp.search(["cat"], ["CAT"], cancel=cancel).status == Status.INTERRUPTED


def test_fills_go_to_a_folder_and_on_from_a_checkpoint():
    kept = {"out": Path("out"), "checkpoint": Path("run.ck")}
    first, rest = (list(xword_cp.solve(WORDS, grid(RING), k, **kept)) for k in (1, None))
    assert solutions("out") == {"sol1.txt": f"{first[0]}\n", "sol2.txt": f"{rest[0]}\n"}
    assert (len(first), len(rest), first == rest) == (1, 1, False)
    with pytest.raises(ValueError, match="needs `out`"):
        xword_cp.solve(WORDS, grid(RING), checkpoint="run.ck")


def test_no_output_replaces_a_file_that_the_api_has_read():
    crossword = xword_cp.read_grid(write("out/sol1.txt", RING))
    with pytest.raises(xword_cp.XwordError, match="is an input"):
        xword_cp.best(WORDS, crossword, out="out", jobs=1)


def test_a_word_list_is_prepared_once_for_all_calls_and_threads(english, monkeypatch):
    words, crossword = xword_cp.WordList(english.scores), grid("0000/0000/0000")
    next(xword_cp.solve(words, crossword))
    monkeypatch.setattr(tables, "_tabulate", None)
    monkeypatch.setattr(lexicon, "Shelf", None)
    others = [grid("000/000/000/000"), grid("q000/0000/0000"), crossword]
    with ThreadPoolExecutor(3) as threads:
        fills = threads.map(lambda x: next(xword_cp.solve(words, x, seed=id(x))), others)
    assert len(list(fills)) == 3
    assert not pickle.loads(pickle.dumps(words)).prepared


def test_edit_folds_accents():
    assert xword_cp.edit(grid("000"), entries={"1A": "año"}, fold_accents=True) == grid("ano")


def test_a_grid_and_a_fill_draw_themselves_with_text_as_text():
    def texts(value):
        return [x.text for x in ElementTree.fromstring(value._repr_svg_()).iter() if x.text][1:]

    crossword = replace(grid("000"), rows=(("<b>", "?", "?"),))
    assert texts(crossword) == ["1", "<B>"]
    assert texts(next(xword_cp.solve(["cat"], grid("0a0")))) == ["1", "C", "A", "T"]


def test_the_package_lists_its_public_names():
    assert {"solve", "Progress"} < set(xword_cp.__all__) < set(dir(xword_cp))
    assert not hasattr(xword_cp, "Job")


def test_a_count_that_runs_out_of_time_says_so(english):
    result = xword_cp.count(english, grid("/".join(["0" * 7] * 7)), time_limit=0.3)
    assert result.status == Status.TIMEOUT


def test_a_slow_caller_is_not_handed_a_backlog_after_the_time_limit(english, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(control, "time", SimpleNamespace(monotonic=lambda: now[0]))
    fills = xword_cp.solve(english, grid("000"), None, time_limit=50)
    for _ in fills:
        now[0] += 1
    assert (fills.result.status, fills.result.fills) == (Status.TIMEOUT, 51)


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


def test_the_names_that_load_one_by_one_are_those_that_type_checkers_see():
    assert xword_cp.__all__ == sorted(names.__all__)
    for name in names.__all__:
        assert getattr(xword_cp, name) is getattr(names, name)
