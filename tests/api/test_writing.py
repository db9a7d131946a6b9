"""The functions that write: `export`, `write_fill`, `report`, `batch` and the word searches."""

import io
import json
import logging
import os
import threading
from pathlib import Path

import pytest

import xword_cp
from support import RING, grid, pdf_text, solutions, write
from xword_cp import InputError, Rules, Status, XwordError

WORDS = ["cat", "cow", "ten", "win"]
FULL = "cat/o*e/win"


def clues_in(path):
    return {slot.name: slot.clue for slot in xword_cp.read_grid(path).slots if slot.clue}


@pytest.mark.parametrize("name", ["words.txt", "grid.txt", "other.txt"])
def test_write_fill_keeps_a_copy_of_what_it_replaces(ring, name):
    write("other.txt", "someone's work")
    before = Path(name).read_bytes()
    fill = next(xword_cp.solve(xword_cp.read_words(ring[0]), xword_cp.read_grid(ring[1])))
    for _ in range(2):
        xword_cp.write_fill(fill, name)
    assert Path(name).read_text("utf-8") == f"{fill}\n"
    assert [path.read_bytes() for path in Path().glob("*.kept-*")] == [before]


@pytest.mark.parametrize("name", ["words.txt", "grid.txt"])
def test_export_of_a_fill_or_of_its_grid_replaces_no_input(ring, name):
    fill = next(xword_cp.solve(xword_cp.read_words(ring[0]), xword_cp.read_grid(ring[1])))
    for puzzle in (fill, fill.grid):
        with pytest.raises(XwordError, match="is an input"):
            xword_cp.export(puzzle, name)


def test_a_file_of_excluded_words_is_an_input_too():
    unwanted = xword_cp.read_words(write("Solutions/sol1.txt", "dog"))
    with pytest.raises(XwordError, match="is an input"):
        list(xword_cp.solve(WORDS, grid(RING), rules=Rules(exclude=unwanted), out="Solutions"))


def test_export_takes_clues_by_slot_by_answer_and_from_a_mapping_of_words():
    words = {"Ten": "10", "cat": "Not this one", "win": 60}
    xword_cp.export(grid(FULL), "out.ipuz", clues={"1A": "Pet", "COW": "Mooer"}, words=words)
    assert clues_in("out.ipuz") == {"1A": "Pet", "1D": "Mooer", "2D": "10"}
    with pytest.raises(XwordError, match="no slot 'dog'"):
        xword_cp.export(grid(FULL), "out.ipuz", clues={"dog": "Barker"})


@pytest.mark.parametrize("kind", ["txt", "puz", "ipuz", "csv", "svg"])
def test_an_open_file_gets_what_a_path_would(kind):
    file = io.BytesIO()
    xword_cp.export(grid(FULL), file, format=kind, clues={"1A": "Pet"})
    xword_cp.export(grid(FULL), f"out.{kind}", clues={"1A": "Pet"})
    assert file.getvalue() == Path(f"out.{kind}").read_bytes()
    with pytest.raises(ValueError, match="format must be one of"):
        xword_cp.export(grid(FULL), file)


def test_export_returns_the_copy_that_it_kept_and_writes_extensions():
    assert xword_cp.export(grid(RING), "out.ipuz") is None
    assert xword_cp.export(grid(FULL), "out.ipuz").name == "out.kept-1.ipuz"
    assert (
        xword_cp.export(grid(RING), "out.ipuz", extensions={"me:x": [1]}, keep_copy=False) is None
    )
    assert json.loads(Path("out.ipuz").read_bytes())["me:x"] == [1]
    assert sorted(os.listdir()) == ["out.ipuz", "out.kept-1.ipuz"]


@pytest.mark.parametrize("kind", ["puz", "ipuz", "csv", "svg"])
def test_a_broken_character_is_replaced_with_a_notice(kind, caplog):
    broken = os.fsdecode(b"caf\xe9") if os.name == "posix" else "caf\udce9"
    with caplog.at_level(logging.INFO, "xword_cp"):
        xword_cp.export(grid(FULL), f"out.{kind}", title=broken, clues={"1A": broken})
    assert caplog.text.count("has a broken character") == 2
    assert Path(f"out.{kind}").exists()


def test_solve_writes_its_sheets_as_asked():
    titled = xword_cp.edit(grid("0a0/0*0/000"), title="Ring")
    list(xword_cp.solve(WORDS, titled, out="Sheets", format="pdf", word_bank=True))
    sheet = pdf_text("Sheets/sol1.pdf")[0]
    assert "Ring" in sheet
    assert "CAT COW TEN WIN" in sheet


def test_a_report_is_made_from_fills():
    page = io.BytesIO()
    xword_cp.report(WORDS, xword_cp.solve(WORDS, grid(RING), None), page, title="<Two>")
    assert page.getvalue().count(b"<svg") == 2
    assert b"&lt;Two&gt;" in page.getvalue()


def test_a_batch_tells_how_each_grid_fared():
    for name, rows in {"a.txt": RING, "b.txt": "0000", "c.txt": "00/0", "d.md": RING}.items():
        write(f"grids/{name}", rows)
    good, hopeless, bad = xword_cp.batch(WORDS, "grids", None, out="Out", seed=1)
    assert (good.name, good.result.fills, len(solutions("Out/a"))) == ("a", 2, 2)
    assert (hopeless.result.status, hopeless.result.fills) == (Status.COMPLETE, 0)
    assert (bad.path, bad.result, type(bad.error)) == (Path("grids/c.txt"), None, InputError)


def test_a_batch_goes_to_best_and_refuses_a_wrong_option_at_once():
    write("grids/a.txt", "000")
    (outcome,) = xword_cp.batch({"cat": 10, "dog": 90}, "grids", out="Out", best=True)
    assert (outcome.ranking.scores, outcome.ranking.optimal) == ((90,), True)
    with pytest.raises(TypeError, match="best_floor"):
        xword_cp.batch(WORDS, "grids", out="Out", best_floor=True)
    with pytest.raises(ValueError, match="format must be"):
        xword_cp.batch(WORDS, "grids", out="Out", format="doc")


def test_a_cancelled_batch_names_the_grids_that_it_did_not_begin():
    write("grids/a.txt", RING), write("grids/b.txt", RING)
    cancel = threading.Event()
    first, second = xword_cp.batch(
        WORDS, "grids", out="Out", cancel=cancel, progress=lambda now: now.fills and cancel.set()
    )
    assert (first.result.fills, second.name, second.result, second.error) == (1, "b", None, None)


def test_make_search_reads_a_list_with_clues_as_the_command_does(cli):
    path = write("animals.csv", "cat,feline/dog,canine/hen,fowl")
    made = xword_cp.make_search(path)
    assert [hit.word for hit in made.hidden] == ["cat", "dog", "hen"]
    assert list(made.rows) == cli("make-search", path, "--json").json["rows"]


def test_search_writes_its_report_and_its_key():
    key = io.BytesIO()
    findings = xword_cp.search(["cat"], ["XXT", "XAX", "CXX"], out="found.txt", svg=key)
    assert Path("found.txt").read_text("utf-8") == f"{findings.found[0]}\n"
    assert (findings.rows, key.getvalue()[:4]) == (("XXT", "XAX", "CXX"), b"<svg")
