"""`export`, read back."""

import csv
import io
import random
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import xword_cp
from support import PUZZLES, grid, pdf_text, run_python, word_list, write
from xword_cp import InputError, XwordError

MARKUP = "<b>Bold</b> #let *x* $y$ _z_ @a // \\n &amp; [b]"
RING = "cat/o*e/win"
CLUES = word_list(
    f"cat;50;{MARKUP.replace(';', '')}\ncow;50;Корова\nten;50;Δέκα\nwin;50;Café prize"
)


def clues_of(path):
    return {name: clue.text for name, clue in xword_cp.read_grid(path).about.clues.items()}


def test_a_pdf_has_the_puzzle_and_then_its_key_with_all_text_as_typed():
    xword_cp.export(grid(RING), "out.pdf", words=CLUES, title=MARKUP, author="Zoë")
    puzzle, key = pdf_text("out.pdf")
    assert all(text in puzzle for text in (*CLUES.clues.values(), "Zoë", "ACROSS", "DOWN"))
    assert ("COW" in puzzle, "COW" in key, "Корова" in key) == (False, True, False)


def test_a_submission_has_the_answers_beside_the_clues_on_the_paper_asked_for():
    xword_cp.export(grid(RING), "out.pdf", words=CLUES, sheet="submission", paper="letter")
    assert "Café prize WIN" in pdf_text("out.pdf")[1]
    assert PdfReader("out.pdf").pages[0].mediabox.height == 792


@pytest.mark.parametrize(("name", "most"), [("daily-15", 1), ("sunday-21", 2)])
def test_a_full_size_puzzle_fits_its_sheet(english, name, most):
    (fill,) = xword_cp.solve(english, xword_cp.read_grid(PUZZLES / f"{name}.txt"))
    words = word_list(
        "\n".join(f"{x};50;A clue of usual length, {x}" for x in fill.entries.values())
    )
    xword_cp.export(fill, "out.pdf", words=words, sheet="puzzle", title="Title")
    pages = pdf_text("out.pdf")
    assert len(pages) <= most
    assert all(word in " ".join(pages) for word in words)


def test_a_long_answer_shrinks_to_its_column_and_headings_stand_level():
    word = "counterrevolutionaries" * 2
    xword_cp.export(grid(f"{word}/a" + "*" * 43), "out.pdf", sheet="key")
    seen = {}

    def note(text, matrix, _, font, size):
        seen[text.strip().split(" ")[-1]] = (size, matrix[5])

    PdfReader("out.pdf").pages[0].extract_text(visitor_text=note)
    assert seen[word.upper()][0] < 0.8 * seen["CA"][0]
    assert seen["ACROSS"] == seen["DOWN"]


def test_a_letter_that_no_font_has_gets_a_notice(cli):
    assert "U+10FFF0" in cli("export", write("g.txt", RING), "a.pdf", "--title", "\U0010fff0").err
    assert "font" not in cli("export", "g.txt", "a.pdf", "--title", "Ωя—").err


def test_an_svg_keeps_text_as_text_and_the_answers_out_of_the_puzzle():
    for sheet, shown in (("puzzle", False), ("key", True)):
        xword_cp.export(grid(RING), "out.svg", words=CLUES, title="<b>&\x01", sheet=sheet)
        texts = list(ElementTree.parse("out.svg").getroot().itertext())
        assert (any(x.startswith("<b>&") for x in texts), "W" in texts) == (True, shown)


def test_a_gap_between_four_cells_is_shaded_so_as_not_to_look_like_one():
    xword_cp.export(grid("cat**/o*e**/win**/*****"), "out.svg", sheet="puzzle")
    assert Path("out.svg").read_text().count('class="gap"') == 1


def test_an_svg_has_the_copyright_and_line_breaks_and_gives_capitals_more_room():
    ring, loud = grid(RING), "HOW NOW BROWN COW, MOO MOO MOO"
    ring = replace(ring, about=replace(ring.about, copyright="© Zoë", notes="One\nTwo"))
    xword_cp.export(ring, "out.svg", words=word_list(f"cat;50;{loud}\ncow;50;{loud.lower()}"))
    texts = set(ElementTree.parse("out.svg").getroot().itertext())
    assert {"© Zoë", "One", "Two", loud.lower()} <= texts
    assert loud not in texts


@pytest.mark.parametrize("seed", range(12))
def test_template_spreadsheet_and_back_keeps_every_clue(seed):
    chance = random.Random(seed)
    texts = [
        "=1+1",
        "-ish",
        "+",
        "@home",
        "'=x",
        "'Tis",
        "1/2",
        "007",
        'A, "b"; c',
        "two\nlines",
        "Café",
    ]
    wanted = dict(zip(["1A", "3A", "1D", "2D"], chance.sample(texts, 4), strict=True))
    words = xword_cp.WordList(
        {}, dict(zip(["cat", "win", "cow", "ten"], wanted.values(), strict=True))
    )
    xword_cp.export(grid(RING), "clues.csv", words=words)
    rows = list(
        csv.reader(io.StringIO(Path("clues.csv").read_bytes().decode("utf-8-sig"), newline=""))
    )
    assert not any(field.startswith(tuple("=+-@")) for row in rows for field in row)
    separator, encoding = [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")][seed % 3]
    with open("saved.csv", "w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(
            [rows[0], *chance.sample(rows[1:], 4), [""] * 3]
        )
    xword_cp.export(grid(RING), "out.ipuz", clues="saved.csv")
    assert clues_of("out.ipuz") == wanted


FRAGILE = [*map(chr, [*range(0x20), *range(0x7F, 0xA0)]), "\r\n", "\xad", "\u200f", "\ufeff"]


@pytest.mark.parametrize("pattern", ["{}", "a{}b", "{0}=1{0}", "_x0007{}", "_x0007_ _x005F_{}"])
def test_a_clue_with_any_control_character_comes_back_from_its_table(pattern):
    column = grid("/**/".join(["at"] * len(FRAGILE)))
    clues = {x.name: pattern.format(y) for x, y in zip(column.slots, FRAGILE, strict=True)}
    xword_cp.export(column, "clues.csv", clues=clues)
    xword_cp.export(column, "out.ipuz", clues="clues.csv")
    assert clues_of("out.ipuz") == clues


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak of memory from /proc")
def test_the_memory_for_a_pdf_is_in_proportion_to_its_cells():
    _, out, err = run_python(
        "import re, xword_cp\n"
        "for times in (3, 12):\n"
        "    rows = ['word*' * times] * 4 + ['*****' * times]\n"
        "    xword_cp.export(xword_cp.parse_grid('\\n'.join(rows * times)), 'out.pdf')\n"
        "    print(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])"
    )
    assert not err
    of_15, of_60 = map(int, out.split())
    assert of_60 < 3 * of_15  # Much of the first is Python and the fonts.


@pytest.mark.parametrize(
    ("clue", "guarded"),
    [("May 8, 1945", True), ("4 July", True), ("5 PM", True), ("1e3", True), ("March", False)],
)
def test_a_clue_that_reads_as_a_date_or_a_time_is_guarded(clue, guarded):
    xword_cp.export(grid(RING), "clues.csv", words=xword_cp.WordList({}, {"cat": clue}))
    assert (f"'{clue}" in Path("clues.csv").read_text("utf-8")) == guarded
    xword_cp.export(grid(RING), "out.ipuz", clues="clues.csv")
    assert clues_of("out.ipuz") == {"1A": clue}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("slot,answer,clue/1A,BAT,It flies", "line 2: the clue of 1-Across is for 'BAT'.*CAT"),
        ("slot,answer,clue/9A,OLD,/1A,BAT,Club/1D,BOW,Knot", "line 3: .*1-Across.*so too for 1D"),
        ("slot,answer,clue/9A,CAT,Pet", "line 2: the grid has no slot '9A'"),
        ("slot,answer,clue/1A,CAT,Pet, often", "line 2: this row has more fields"),
        ("1A,CAT,Pet", "headings"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(rows, message):
    with pytest.raises(InputError, match=message):
        xword_cp.export(grid(RING), "out.puz", clues=write("clues.csv", rows))


def test_enumerations_come_from_the_list_or_from_set(cli):
    rows, words = (
        write("g.txt", "00000000/********/00000000"),
        write("w.txt", "ice cream;50;Cone filler"),
    )
    cli("solve", words, rows, "--set", "2A=Far-flung", "--format", "ipuz")
    assert cli("export", "Solutions/sol1.ipuz", "out.puz", "--enumerations").code == 0
    assert clues_of("out.puz") == {"1A": "Cone filler (3,5)"}
    assert (
        cli("export", "Solutions/sol1.ipuz", "out.pdf", "--enumerations").err.count("no clue") == 1
    )
    assert "2 (3-5)" in pdf_text("out.pdf")[0]


def test_no_export_replaces_an_input_or_someones_clues(cli):
    assert cli("export", write("g.txt", RING), "g.txt").code == 2
    write("clues.csv", "slot,answer,clue/1A,CAT,Hours of work")
    assert "kept the earlier clues.csv" in cli("export", "g.txt", "clues.csv").err
    assert "Hours of work" in Path("clues.kept-1.csv").read_text()
    with pytest.raises(XwordError, match="should end in"):
        xword_cp.export(grid(RING), "out.docx")


def test_what_a_format_cannot_hold_is_not_dropped_in_silence(cli):
    assert not cli("export", write("g.txt", RING), "a.txt").err
    assert "the grid alone" in cli("export", "g.txt", "a.txt", "--title", "Ring").err
    assert cli("export", "g.txt", "a.csv", "--sheet", "key").code == 2


def test_fills_can_be_written_as_pdf(cli, ring):
    for _ in range(2):
        assert cli("solve", *ring, "all", "--format", "pdf", "--title", "Ring").code == 0
    assert sorted(path.name for path in Path("Solutions").glob("[!.]*")) == ["sol1.pdf", "sol2.pdf"]
    assert "Ring: answers" in pdf_text("Solutions/sol2.pdf")[1]


def test_the_british_list_has_its_own_spellings_and_is_screened(english):
    british = xword_cp.read_words("british")
    assert british["colour"] == english["color"]
    assert not {"color", "shit", "bullshitted"} & set(british)
