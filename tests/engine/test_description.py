"""What a student is shown of the models that CP-SAT is given."""

import re
from dataclasses import replace

import pytest

import xword_cp
from support import PUZZLES, RING, ROOT, grid
from xword_cp import Rules
from xword_cp.control import Deadline, Stopped
from xword_cp.engine.parallel.units import enumerate_cube
from xword_cp.engine.problem import cube_of
from xword_cp.engine.tuning import Tuning
from xword_cp.engine.viewer import MODELS_SHOWN, ModelViewer
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.job import Job


@pytest.fixture
def lab():
    words = xword_cp.read_words(PUZZLES / "words/lab-words.txt")
    return Job(words, xword_cp.read_grid(PUZZLES / "lab-7.txt"))


def showing(job):
    """The list that gets the descriptions of the job's solver."""
    texts = []
    job.solver.base = replace(job.solver.base, show_model=texts.append)
    return texts


def test_the_labs_model_is_shown_whole(lab):
    texts = showing(lab)
    assert len(lab.solver.some_fills(None)) == 4
    (text,) = texts
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert lines[0].startswith("Model 1: the whole problem.")
    assert "1A s????? 2 values {9 solver, 10 stream}" in lines
    assert "R4C1 3A and 1D 2 values {e, v}" in lines
    assert "1D 2 rows x 3 columns (1D, 's', R4C1) {(9, s, v), (10, s, e)}" in lines
    assert "1A, 4A, 1D, 2D, 5D" in lines  # No other slot has the length of 3A.
    assert re.fullmatch(
        r"CP-SAT found 4 solutions, with \d+ branch(es)? and \d+ conflicts?\. It searched .*",
        lines[-1],
    )


def test_the_docs_show_the_model_that_is_built_for_the_lab(lab):
    texts = showing(lab)
    lab.solver.some_fills(None)
    model, _outcome = texts[0].split("CP-SAT found")  # Its branches may vary with OR-Tools.
    assert model in (ROOT / "docs/how-it-works.md").read_text("utf-8")


def test_the_model_is_shown_before_the_last_fill_can_end_the_job(lab):
    events = showing(lab)
    lab.solver.run(replace(lab.solver.base, limit=1), lambda fills, _: events.extend(fills))
    text, fill = events
    assert text.endswith("It was stopped there.\n")
    assert len(fill) == len(lab.grid.slots)


def test_only_the_first_few_cubes_are_shown_and_they_fit_the_page(english):
    job = Job(english, grid("000000000000000/0*0*0*0*0*0*0*0/0*0*0*0*0*0*0*0"))
    texts = showing(job)
    job.solver.some_fills(20_000, steps=3)
    assert job.statistics.cubes > MODELS_SHOWN
    assert [text[:17] for text in texts] == [f"Model {number}: one cube" for number in (1, 2, 3)]
    assert all("Constants, with one word left: 1A = " in text for text in texts)
    assert max(len(line) for text in texts for line in text.splitlines()) <= 100


def test_long_domains_and_wide_tables_are_cut_short(english):
    job = Job(english, grid("000000000000000/0*0*0*0*0*0*0*0"), tuning=Tuning(whole_model=True))
    texts = showing(job)
    job.solver.some_fills(1)
    assert f"{len(job.problem.whole[0]):,} rows x 9 columns" in texts[0]
    assert ", ...}" in texts[0]
    assert max(map(len, texts[0].splitlines())) <= 100


def test_queries_that_share_a_viewer_share_its_few_models(lab):
    (fill,), texts, found = lab.solver.some_fills(1), [], []
    viewer = ModelViewer(texts.append)
    for _ in range(MODELS_SHOWN + 2):
        query = replace(lab.solver.base, show_model=viewer)
        enumerate_cube(query, cube_of(fill), found.append, Deadline())
    assert found == [fill] * (MODELS_SHOWN + 2)
    assert len(texts) == MODELS_SHOWN
    assert all("CP-SAT only verifies it" in text and "found 1 solution," in text for text in texts)


def test_the_constraints_of_the_rules_are_counted():
    words = WordList(dict.fromkeys(["cat", "cow", "ten", "win", "tin"], 50))
    job = Job(words, grid(RING), Rules(include=["cat", "win"], max_shared=1))
    texts = showing(job)
    job.solver.some_fills(None)
    assert "  2 x BoolOr" in texts[0]
    assert " x AtMostOne" in texts[0]


def test_a_model_is_shown_even_if_the_deadline_stops_it(lab):
    texts = showing(lab)
    with pytest.raises(Stopped):
        enumerate_cube(lab.solver.base, lab.problem.whole, print, Deadline(0))
    assert texts[0].endswith("CP-SAT was stopped before it began.\n")
