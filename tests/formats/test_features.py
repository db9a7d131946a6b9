"""Shading, starters, instructions, styles and the rest, from each format to each other one."""

import io
import json
import logging
import pickle
import re
from html import unescape
from itertools import product
from pathlib import Path

import puz
import pytest

import xword_cp
from sample_puzzles import CRYPTIC, DIAGRAMLESS, DRESSED, JPZ, SAMPLES, XD, ipuz, read
from support import pdf_text
from xword_cp import XwordError
from xword_cp.formats.grids.markup import as_html, from_html
from xword_cp.formats.grids.shown_clues import shown_clues
from xword_cp.puzzle.styled import Styled, runs_of

FILES = ("txt", "puz", "ipuz")


def clues_of(grid):
    return {name: clue.text for name, clue in grid.about.clues.items()}


def styled_texts(grid):
    texts = [grid.about.title, grid.about.instructions, *clues_of(grid).values()]
    return [text.runs for text in texts if isinstance(text, Styled)]


# Each feature under a word that its notice must have, with what has to come back.
FEATURES = {
    "letters": lambda x: [[x.capitals(c) for c in row if c not in "*_"] for row in x.rows],
    "bars": lambda x: x.bars,
    "outside": lambda x: {at for at in x.places() if x[at] == "_"},
    "circles": lambda x: x.circles,
    "shading": lambda x: x.shades,
    "starter": lambda x: x.starters,
    "title": lambda x: x.title,
    "author": lambda x: x.author,
    "copyright": lambda x: x.copyright,
    "notes": lambda x: x.notes,
    "instructions": lambda x: x.instructions,
    "clues": lambda x: [clue.text for clue in x.about.clues.values() if clue.text],
    "enumerations": lambda x: re.findall(r"\([\d,]{1,3}\)", str(shown_texts(x))),
    "links": lambda x: x.continuations,
    "italics": styled_texts,
    "diagramless": lambda x: x.about.diagramless,
    "hints": lambda x: "hints" in x.about.native_parts,
    "explanations": lambda x: "explanations" in x.about.native_parts,
}


def shown_texts(grid):
    return [clue.with_enumeration for clue in shown_clues(grid).values()]


def is_kept(name, before, after):
    was, now = FEATURES[name](before), FEATURES[name](after)
    if name in ("notes", "instructions"):  # A .puz has one field for both.
        return was in f"{after.instructions}\n{after.notes}"
    if name == "clues":  # In a .puz, the enumeration follows.
        return all(any(text.startswith(old) for text in now) for old in was)
    return was == now


def exported(grid, kind, caplog, **options):
    """The file's content, and all that was said of it."""
    file = io.BytesIO()
    caplog.clear()
    with caplog.at_level(logging.INFO, "xword_cp"):
        xword_cp.export(grid, file, format=kind, **options)
    return file.getvalue(), " ".join(caplog.messages)


def through(grid, kind, caplog):
    """The puzzle after a trip through a format, or None if the format refuses it."""
    try:
        content, said = exported(grid, kind, caplog)
    except XwordError as error:
        assert (kind, "bars" in str(error), bool(grid.bars)) == ("puz", True, True)
        return None
    back = read(content)
    for name, feature in FEATURES.items():
        # A .puz has its enumerations in its clues, so they go where those go.
        is_named = name in said or (name == "enumerations" and re.search("without.* clues", said))
        assert not feature(grid) or is_kept(name, grid, back) or is_named, (kind, name)
    if kind == "ipuz":
        assert all(is_kept(name, grid, back) for name in FEATURES)
    return back


def test_the_samples_have_every_feature():
    grids = list(map(read, SAMPLES.values()))
    assert [name for name, has in FEATURES.items() if not any(map(has, grids))] == []


@pytest.mark.parametrize("sample", SAMPLES)
def test_through_every_pair_of_files_each_feature_is_kept_or_named(sample, caplog):
    for first, second in product(FILES, FILES):
        if grid := through(read(SAMPLES[sample]), first, caplog):
            through(grid, second, caplog)


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("kind", ["pdf", "svg", "html"])
def test_from_every_file_to_the_solver_each_text_is_shown_or_named(sample, kind, caplog):
    original = read(SAMPLES[sample])
    for grid in filter(None, [original, *(through(original, x, caplog) for x in FILES)]):
        content, said = exported(grid, kind, caplog)
        if kind == "pdf":
            shown = " ".join(pdf_text(io.BytesIO(content)))
        else:
            markup = re.sub(
                r"<sub>4</sub>|<sup>2</sup>", lambda x: from_html(x[0]), content.decode()
            )
            shown = unescape(re.sub("<[^>]*>", "", markup))
        texts = [grid.title, grid.author, grid.copyright, grid.notes, grid.instructions]
        for text in texts + shown_texts(grid):
            assert "".join(text.split()) in "".join(shown.split())
        assert all(part in said for part in grid.about.native_parts)
        assert ("diagramless" in said) == (kind == "html" and grid.about.diagramless)


def test_a_solvers_sheet_has_shades_starters_and_italics(caplog):
    svg = exported(read(DRESSED), "svg", caplog, sheet="puzzle")[0].decode()
    assert re.findall(r'class="letter"[^>]*>(\w)', svg) == ["C"]
    assert all(x in svg for x in ('"#ffaaaa"', '"#d4d4d4"', "<circle", 'italic">The Long Nap<'))


def test_a_cryptic_prints_as_its_file_says(cli):
    Path("in.ipuz").write_bytes(CRYPTIC)
    assert not cli("export", "in.ipuz", "out.pdf").err
    expected = (
        "1,3 Feline victory (3,3) 3 See 1 DOWN 1 Frighten a farm animal (3) 2 Film (1937) (3)"
    )
    assert expected in pdf_text("out.pdf")[0]


def test_no_clue_gets_a_second_enumeration():
    across = [[1, "Pet (3,3)"], [3, "Win (3, hyph.)"]]
    down = [{"number": 1, "label": "1,2", "clue": "Moo", "enumeration": "(3,3)"}]
    grid = read(ipuz(clues={"Across": across, "Down": down}, showenumerations=True))
    assert shown_texts(grid) == ["Pet (3,3)", "Win (3, hyph.)", "Moo (3,3)", "See 1"]


def test_long_instructions_leave_the_grid_on_the_sheet():
    grid = xword_cp.edit(read(ipuz()), instructions="Read this.\n" * 60)
    xword_cp.export(grid, "out.pdf", sheet="puzzle")
    assert "1 2 3 ACROSS" in " ".join(pdf_text("out.pdf"))


def test_an_enumeration_is_never_a_clue(cli):
    Path("in.txt").write_text("cat")
    for ending in ("puz", "ipuz", "csv"):
        cli("export", "in.txt", f"out.{ending}", "--enumerations")
    assert puz.read("out.puz").clues == [""]
    written = json.loads(Path("out.ipuz").read_text())
    assert written["showenumerations"] is True
    assert written["clues"]["Across"] == [{"number": 1, "clue": "", "enumeration": "3"}]
    assert "no clue for 1 entry" in cli("export", "out.ipuz", "a.pdf", "--clues", "out.csv").err
    assert read(ipuz(clues={"Across": [[1, "(3)"]]})).slot("1A").clue == ""


def test_a_diagramless_has_a_blank_sheet_and_stays_one_in_puz(caplog):
    grid = read(DIAGRAMLESS)
    svg = exported(grid, "svg", caplog, sheet="puzzle")[0].decode()
    assert ('class="cell"' in svg, 'class="label"' in svg, "A pet" in svg) == (False, False, True)
    saved = puz.load(exported(grid, "puz", caplog)[0])
    assert (saved.puzzletype, saved.solution) == (puz.PuzzleType.Diagramless, "CATO:EWIN")


def test_a_long_clue_runs_on_to_its_end():
    clue = " ".join(
        f"Line {number} of a long passage to study before answering." for number in range(150)
    )
    xword_cp.export(read(ipuz()), "out.pdf", clues={"1A": clue}, sheet="puzzle")
    assert re.findall(r"Line (\d+)", " ".join(pdf_text("out.pdf"))) == list(map(str, range(150)))


@pytest.mark.parametrize("change", [{"circles": [(0, 2)]}, {"cells": {(0, 1): "*"}}])
def test_untouched_clues_of_an_ipuz_stay_whole_when_its_shape_changes(change, caplog):
    content, _ = exported(xword_cp.edit(read(DRESSED), **change), "ipuz", caplog)
    was, now = json.loads(DRESSED)["clues"], json.loads(content)["clues"]
    assert (now["Down"], now["Extra"], now["Across"][-1]) == (
        was["Down"],
        was["Extra"],
        was["Across"][1],
    )


def test_a_clue_follows_its_slot_to_a_new_number(caplog):
    content, _ = exported(xword_cp.edit(read(DRESSED), cells={(0, 0): "*"}), "ipuz", caplog)
    ten = {"number": 2, "clue": "Root of 10<sup>2</sup>", "explanation": "Ten tens"}
    assert json.loads(content)["clues"]["Down"] == [ten, [3, ""]]
    assert json.loads(content)["clues"]["Across"][-1] == [4, "Come<br>first"]


def test_jpz():
    grid = read(JPZ)
    assert (grid.title, grid.notes, grid.instructions) == (
        "Γάτα",
        "For class 3.",
        "Ring the animals.",
    )
    assert [row[3] for row in grid.rows] == ["*", "*", "_"]
    assert (grid.starters, grid.shades, grid.notices) == ({(0, 0)}, {(0, 1): "#ffaaaa"}, ())
    expected = ["A\npet (3)", "The tag <b> does not (3)", "Source of CH₄ (3)", "Nine plus one (3)"]
    assert shown_texts(grid) == expected


def test_xd_4():
    grid = read(XD)
    assert (grid.circles, set(grid.shades), grid.bars) == ({(0, 0)}, {(0, 1), (2, 2)}, set())
    expected = ["Pet in The Long Nap", "What ~ is not\nat all", "Source of CH₄", "See the notes"]
    assert shown_texts(grid) == expected
    assert as_html(clues_of(grid)["1A"]) == "Pet in <b><i>The</i></b><i> Long Nap</i>"
    said = " ".join(grid.notices)
    assert all(x in said for x in ("pictures", "remarks on clues", "1 clue of other groups"))
    assert read(b"## Grid\nCAT\n## Clues\nA1. Up ~ the hill ~ CAT").slots[0].clue == "Up ~ the hill"
    assert read(b"## Grid\nATOX\n## Design\nB {\n bar-left: true }\n..B.").bars == {((0, 2), True)}


@pytest.mark.parametrize(
    ("html", "plain"),
    [
        ("10<sup>2</sup> and H<sub>2</sub>O", "10² and H₂O"),
        ("1<sup>st</sup> e<sup>x</sup> a<sub>max</sub>", "1st e^x a_(max)"),
        ("<table><tr><td>a</td><td>b</td></tr></table><!--x--><hr id=c>d", "a b\nd"),
        ("<div>one</div><div>two</div>", "one\ntwo"),
        ("<i>never closed</b> &amp; on", "never closed & on"),
    ],
)
def test_a_styled_text_has_a_plain_form_that_means_the_same(html, plain):
    text = from_html(html)
    assert text == plain
    for copy in (from_html(as_html(text)), pickle.loads(pickle.dumps(text))):
        assert runs_of(copy) == runs_of(text)


def test_public_texts_are_ordinary_strings_and_styles_survive_a_table(cli):
    grid = read(XD)
    assert {type(grid.title), type(grid.slot("1A").clue)} == {str}
    xword_cp.export(grid, "clues.csv")
    xword_cp.export(grid, "out.ipuz", clues="clues.csv", title="Farm")
    assert styled_texts(xword_cp.read_grid("out.ipuz")) == styled_texts(grid)


def test_edit_sets_shades_starters_and_instructions():
    grid = xword_cp.edit(
        read(ipuz()), shades=[(0, 0), (1, 1)], starters=[(0, 1)], instructions="Go"
    )
    assert (grid.shades, grid.starters, grid.instructions) == ({(0, 0): "#d4d4d4"}, {(0, 1)}, "Go")
    blocked = xword_cp.edit(grid, cells={(0, 0): "*", (0, 1): "*"})
    assert (blocked.shades, blocked.starters) == ({}, set())
    with pytest.raises(XwordError, match="a shade is a colour"):
        xword_cp.edit(grid, shades={(0, 0): '"><script>'})


def test_a_submission_has_the_address_on_the_grid_page_and_numbers_its_pages(cli):
    Path("in.ipuz").write_bytes(DRESSED)
    contact = "--address", "1 <High> St", "--address", "Leeds", "--email", "zoe@example.org"
    assert cli("export", "in.ipuz", "a.pdf", *contact).code == 2
    cli("export", "in.ipuz", "a.pdf", "--sheet", "submission", *contact)
    first, second = pdf_text("a.pdf")
    assert "1 <High> St Leeds zoe@example.org" in first
    assert ("1 / 2" in first, "2 / 2" in second, "Leeds" in second) == (True, True, False)


@pytest.mark.parametrize(("sheet", "counts"), [("submission", range(27, 33)), ("puzzle", (50, 61))])
def test_no_heading_is_left_at_the_foot_of_a_column(sheet, counts):
    from pypdf import PdfReader

    for count in counts:
        rows = ["ab*"] * 2 + ["***", "ab*"] * (count - 2)
        grid = xword_cp.parse_grid("\n".join(rows))
        xword_cp.export(grid, "a.pdf", sheet=sheet, clues={x.name: "A clue" for x in grid.slots})
        seen = []
        for number, page in enumerate(PdfReader("a.pdf").pages):
            page.extract_text(
                visitor_text=lambda text, at, *_, page=number: seen.append((text, page, -at[5]))  # noqa: B023
            )
        lines = [line for line in seen if "DOWN" in line[0] or "A clue" in line[0]]
        heading, *below = lines[-3:]
        assert "DOWN" in heading[0]
        assert all(page == heading[1] and y > heading[2] for _, page, y in below)
