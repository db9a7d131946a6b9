"""`.puz` and `.ipuz` as other programs write them, and as we do."""

import io
import json
from pathlib import Path

import puz
import pytest

import xword_cp
from support import grid, word_list, write
from xword_cp import InputError
from xword_cp.puzzle.cells import OUTSIDE


def puz_file(rows, version="1.3", rebus=None, **fields):
    puzzle = puz.Puzzle(version)
    puzzle.height, puzzle.width = rows.count("/") + 1, len(rows.split("/")[0])
    puzzle.solution = rows.replace("/", "")
    puzzle.fill = "-" * len(puzzle.solution)
    vars(puzzle).update(fields)
    for index, text in (rebus or {}).items():
        puzzle.rebus().add_rebus_squares(index, text)
    return io.BytesIO(puzzle.tobytes())


def ipuz_text(puzzle, **fields):
    size = {"width": len(puzzle[0]), "height": len(puzzle)}
    head = {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"]}
    return json.dumps({**head, "dimensions": size, "puzzle": puzzle, **fields})


def patterns(crossword):
    return {slot.name: slot.pattern for slot in crossword.slots}


def clues(crossword):
    return {name: clue.text for name, clue in crossword.about.clues.items()}


def test_puz_blocks_and_open_cells():
    assert patterns(xword_cp.read_grid(puz_file("A-:? .OX"))) == {
        "1A": "a?",
        "2A": "??",
        "3A": "ox",
    }


@pytest.mark.parametrize(("state", "word"), [(4, "scrambled"), (2, "absent")])
def test_a_hidden_solution_gives_the_shape(state, word):
    crossword = xword_cp.read_grid(puz_file("QZ./XKJ", solution_state=state))
    assert crossword.rows == grid("00*/000").rows
    assert word in crossword.notices[0]


def test_puz_text_in_either_encoding():
    assert xword_cp.read_grid(puz_file("AT", "2.0", title="Café")).about.title == "Café"
    assert xword_cp.read_grid(puz_file("AT", title="Café \x97")).about.title == "Café —"


def test_clues_that_do_not_match_the_slots_are_not_guessed_at():
    crossword = xword_cp.read_grid(puz_file("AT", clues=["one", "two"]))
    assert (clues(crossword), "2 clues for 1 slot" in crossword.notices[0]) == ({}, True)


@pytest.mark.parametrize(
    "source",
    [puz_file("C-", rebus={0: "CAT"}), io.StringIO(ipuz_text([[1, 0]], solution=[["CAT", 0]]))],
)
def test_a_rebus_is_all_of_its_letters(source):
    (fill,) = xword_cp.solve(["cs", "cats"], xword_cp.read_grid(source), None)
    assert (fill.entries, str(fill)) == ({"1A": "cats"}, "cat s")


@pytest.mark.parametrize("wrapper", ["{}", "\ufeff{}", "ipuz({})", " callback ( {} );\n"])
def test_ipuz_wrappers_and_sparse_cells(wrapper):
    text = ipuz_text([[None, 1, {"style": {"shapebg": "circle"}}]], version="http://ipuz.org/v1")
    crossword = xword_cp.parse_grid(wrapper.format(text))
    assert crossword.rows == ((OUTSIDE, "?", "?"),)
    assert crossword.about.circles == {(0, 2)}


@pytest.mark.parametrize(
    "row",
    [
        [1, 0, {"cell": 2, "style": {"barred": "L"}}, 0],
        [1, {"cell": 0, "style": {"barred": "RT"}}, 2, 0],
        [1, 0, {"cell": 2, "style": "bar"}, 0],
    ],
)
def test_a_bar_parts_slots(row):
    crossword = xword_cp.parse_grid(ipuz_text([row], styles={"bar": {"barred": "L"}}))
    assert patterns(crossword) == {"1A": "??", "2A": "??"}


def test_ipuz_symbols_values_and_numbers_are_the_files_own():
    row = [{"cell": 7, "value": "A"}, "-", "X", "9", "-"]
    listed = {"Across:Horizontal": [{"number": "9", "clue": "Bull", "cells": []}, [4, "Stray"]]}
    solution = [["-", None, "X", {"value": "O"}, ["Y", "Z"]]]
    text = ipuz_text(
        [row], block="X", empty="-", solution=solution, clues=listed, date="2026-01-31"
    )
    crossword = xword_cp.parse_grid(text)
    assert (patterns(crossword), clues(crossword)) == ({"7A": "a?", "9A": "oy"}, {"9A": "Bull"})
    assert "1 clue without a slot" in crossword.notices[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ipuz_text([[1, 0]], kind=["http://ipuz.org/sudoku#1"]), "kind 'sudoku'"),
        (ipuz_text([[1, 0], [0]]), 'row 2 of "puzzle" has 1 cell, not 2'),
        (ipuz_text([[0]], dimensions={"width": 10**6, "height": 1}), "limit of 200"),
        ('{\n"kind": [,', "line 2, column 10: this is not valid JSON"),
        ('{"a":' + "[" * 100_000, "not valid JSON"),
    ],
    ids=range(5),
)
def test_a_broken_ipuz_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        xword_cp.parse_grid(text)


def test_a_cyrillic_fill_under_a_dash_is_saved_in_utf_8():
    crossword = xword_cp.read_grid(puz_file("---", "2.0", title="Tea — hot"))
    words = word_list("чай;50;Напиток")
    xword_cp.write_fill(next(xword_cp.solve(words, crossword)), "tea.puz", words=words)
    saved = puz.read("tea.puz")
    assert (saved.version, saved.title, saved.clues) == (b"2.0", "Tea — hot", ["Напиток"])
    assert patterns(xword_cp.read_grid("tea.puz")) == {"1A": "чай"}


def test_ipuz_keeps_its_markup_and_styles_and_escapes_a_lists_clue():
    row = [{"cell": 1, "style": {"color": "FF0000", "vendor": 1}}, 0, "#", 2, 0]
    listed = {"Across": [[1, "<i>Where</i> R&amp;B is"]]}
    text = ipuz_text([row], solution=[["A", "T", "#", 0, 0]], clues=listed, editor="The desk")
    words = word_list("ox;50;<b>Bull</b>")
    (fill,) = xword_cp.solve(words, xword_cp.parse_grid(text))
    for name in ("out.ipuz", "out.puz"):
        xword_cp.write_fill(fill, name, words=words)
    saved = json.loads(Path("out.ipuz").read_text())
    assert saved["clues"]["Across"] == [*listed["Across"], [2, "&lt;b&gt;Bull&lt;/b&gt;"]]
    assert (saved["puzzle"][0][0]["style"], saved["editor"]) == (row[0]["style"], "The desk")
    assert puz.read("out.puz").clues == ["Where R&B is", "<b>Bull</b>"]


def test_bars_are_refused_for_puz_before_anything_is_cleared_and_dropped_from_txt(cli):
    Path("bars.ipuz").write_text(
        ipuz_text([[None, 1, 0, {"cell": 2, "style": {"barred": "L"}}, 0]])
    )
    puzzle = write("words.txt", "at/ox"), "bars.ipuz"
    assert "bars are left out" in cli("solve", *puzzle).err
    ran = cli("solve", *puzzle, "--format", "puz")
    assert (ran.code, "use --format ipuz" in ran.err) == (2, True)
    assert Path("Solutions/sol1.txt").read_text() == "* a t o x\n"


@pytest.mark.parametrize("kind", ["txt", "puz", "ipuz"])
def test_batch_writes_and_check_reads_every_format(cli, kind):
    write("grids/wild.grid", "2 3/..*/[ab]##")
    Path("grids/rebus.puz").write_bytes(puz_file("C-.7", rebus={0: "CAT"}).read())
    words = write("words.txt", "cats/cat/cab/ca/cb/cc")
    assert cli("batch", words, "grids", "all", "--format", kind).code == 0
    for name, fills in (("wild.grid", 2), ("rebus.puz", 1)):
        folder = f"Solutions/{Path(name).stem}"
        assert Path(folder, f"sol1.{kind}").exists()
        verdict = cli("check", words, f"grids/{name}", folder, "--expect", "all", "--json").json
        assert (verdict["faults"], verdict["fills"]) == ([], fills)


def test_each_clue_keeps_its_own_markup_and_one_without_an_answer_is_said_to_go(cli):
    listed = [[1, "<i>Cats</i>"], [2, "Cats"], [3, "Unknown"]]
    row, solution = [1, 0, "#", 2, 0, "#", 3, 0], [*"AT#OX#", 0, 0]
    Path("in.ipuz").write_text(ipuz_text([row], solution=[solution], clues={"Across": listed}))
    ran = cli("solve", write("words.txt", "be"), "in.ipuz", "--format", "ipuz", "--out", "-")
    assert ran.json["clues"]["Across"] == [*listed[:2], [3, ""]]
    assert "leaving out 1 clue" in ran.err


def altered(rows, *changes, **fields):
    data = puz_file(rows, **fields).read()
    for old, new in changes:
        data = data.replace(old, new)
    return io.BytesIO(data)


def test_puz_files_that_real_editors_write_are_read():
    bare = bytearray(puz_file("OWL").read())
    bare[:2], bare[14:28] = bytes(2), bytes(14)
    assert "checksums" in xword_cp.read_grid(io.BytesIO(bare)).notices[0]
    padded = xword_cp.read_grid(io.BytesIO(puz_file("OWL").read() + b"\x1a" * 30))
    assert (patterns(padded), padded.notices) == ({"1A": "owl"}, ())
    latin = altered("AÑO", (b"1.3", b"2.0"), title="Año".encode().decode("latin-1"))
    crossword = xword_cp.read_grid(latin)
    assert (patterns(crossword), crossword.about.title) == ({"1A": "año"}, "Año")


def test_a_truncated_puz_is_refused_wherever_it_is_cut():
    whole = puz_file("OS", rebus={0: "OWL"}, clues=["Birds"]).read()
    for end in range(14, len(whole) - 1):
        if not 0 <= whole.index(b"GRBS") - end <= 1:  # That is a whole file without a rebus.
            with pytest.raises(InputError, match="damaged"):
                xword_cp.read_grid(io.BytesIO(whole[:end]))


def test_a_rebus_cell_without_its_letters_is_refused():
    with pytest.raises(InputError, match="rebus"):
        xword_cp.read_grid(altered("OS", (b"0:OWL", b"7:OWL"), rebus={0: "OWL"}))


def test_puz_stays_version_1_while_its_text_fits_windows_1252():
    words = word_list("owl;50;It’s wise — they say")
    xword_cp.write_fill(next(xword_cp.solve(words, grid("000"))), "owl.puz", words=words)
    assert puz.read("owl.puz").version == b"1.3"
    assert clues(xword_cp.read_grid("owl.puz")) == {"1A": "It’s wise — they say"}


def test_a_diagramless_puzzle_is_numbered_by_its_solution():
    text = ipuz_text(
        [[1, 2, 3]],
        kind=["http://ipuz.org/crossword/diagramless#1"],
        solution=[["#", "O", "X"]],
        clues={"Across": [[1, "Bull"]]},
    )
    assert clues(xword_cp.parse_grid(text)) == {"1A": "Bull"}


def rewritten(text, words=(), **edits):
    (fill,) = xword_cp.solve(words, xword_cp.edit(xword_cp.parse_grid(text), **edits))
    xword_cp.write_fill(fill, "out.ipuz")
    return json.loads(Path("out.ipuz").read_text())


@pytest.mark.parametrize(
    "link",
    [
        {"number": ["1", "2"], "label": "1, 2"},
        {"number": 1, "continued": [{"direction": "Across", "number": 2}]},
        {"number": "1/2"},
    ],
)
def test_a_linked_clue_stays_just_while_all_its_entries_do(link):
    listed = [{**link, "clue": "Bull's place"}, [2, "See 1"], [3, "Exist"]]
    row = [1, 0, "#", 2, 0, "#", 3, 0]
    text = ipuz_text([row], solution=[list("OX#AT#BE")], clues={"Across": listed})
    assert rewritten(text, ["go"], refill="3A")["clues"]["Across"] == [*listed[:2], [3, ""]]
    for name in ("1A", "2A"):
        written = rewritten(text, ["go"], refill=name)["clues"]["Across"]
        assert written == [[1, ""], [2, ""], listed[2]]


def test_ipuz_keeps_all_that_the_fill_did_not_change():
    style = {"shapebg": "diamond", "color": "#FF0000", "mark": {"TR": "b"}}
    clue = {"number": 1, "clue": "Bull", "enumeration": "2", "explanation": "Plain"}
    text = ipuz_text(
        [[{"cell": 1, "style": style}, {"cell": 0, "value": "X"}, "#", 2, 0]],
        kind=["http://ipuz.org/crossword/crypticcrossword#1"],
        solution=[["O", "X", "#", 0, 0]],
        clues={"Across": [clue, [2, ""]], "Down": []},
        author="Jo <jo@example.org>",
        date="01/02/2026",
        **{"org.example:own": [1]},
    )
    assert rewritten(text, ["be"]) == json.loads(text) | {"solution": [list("OX#BE")]}
    assert xword_cp.parse_grid(text).about.author == "Jo <jo@example.org>"
