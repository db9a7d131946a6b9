"""One small puzzle as Crossword Compiler, CrossFire and .xd have it, whole and damaged."""

import io
import random
import tracemalloc
import zipfile

import pytest

import xword_cp
from support import sample
from xword_cp import InputError
from xword_cp.puzzle.cells import Bar

COMPILER = """<?xml version="1.0" encoding="UTF-8"?>
<crossword-compiler xmlns="http://crossword.info/xml/crossword-compiler"><rectangular-puzzle>
<metadata><title>Birds &amp; bees</title><creator>Ren&eacute;e</creator></metadata>
<crossword><grid width="3" height="2">
<cell x="1" y="1" solution="OWL" number="1"/><cell x="2" y="1" solution="E" number="2"/>
<cell x="3" y="1" solution="T" background-shape="circle"/>
<cell x="1" y="2" solution="S" number="3"/><cell x="2" y="2" solution="O"/>
<cell x="3" y="2" type="block"/></grid>
<word id="1" x="1-3" y="1"/><word id="2"><cells x="1" y="1"/><cells x="1" y="2"/></word>
<clues><title>Across</title>
<clue word="1" number="1"><span>A <i>young</i> bird</span></clue></clues>
<clues><title>Down</title><clue word="2" number="1">Hooters</clue></clues>
</crossword></rectangular-puzzle></crossword-compiler>"""
CROSSFIRE = """<CROSSFIRE><TITLE>Birds &amp; bees</TITLE><AUTHOR>Renée</AUTHOR>
<GRID width="3">\n1ET\nSO.\n</GRID><CIRCLES>2</CIRCLES>
<REBUSES><REBUS display="O" input="1" letters="owl"/></REBUSES>
<WORDS><WORD dir="ACROSS" num="1">A young bird</WORD><WORD dir="DOWN" num="1">Hooters</WORD></WORDS>
</CROSSFIRE>"""
XD = """Title: Birds & bees\nAuthor: Renée\nRebus: 1=OWL\nSpecial: circle\n\n\n1Et\nSO#\n\n
A1. A {/young/} bird ~ OWLET\n\nD1. Hooters ~ OWLS\n"""
HEADED_XD = """## Metadata\ntitle: Birds & bees\nauthor: Renée\nrebus: ❶=OWL\n## Grid\n❶ET\nSO.
## Clues\nA1. A young bird ~ OWLET\nD1. Hooters ~ OWLS
A3. ~ SO
## Design\n<style>O { background: circle }</style>\n..O\n..#\n"""


def zipped(content):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("puzzle.xml", content)
    return data.getvalue()


def read(content):
    return xword_cp.read_grid(io.BytesIO(content.encode() if isinstance(content, str) else content))


FILES = {"xml": COMPILER, "jpz": zipped(COMPILER), "cfp": CROSSFIRE, "xd": XD, "xd2": HEADED_XD}


@pytest.mark.parametrize("kind", FILES)
def test_cells_circles_headings_and_clues_are_read(kind):
    crossword = read(FILES[kind])
    about = crossword.about
    assert crossword.rows == (("owl", "e", "t"), ("s", "o", "*"))
    assert (about.title, about.author, about.circles) == ("Birds & bees", "Renée", {(0, 2)})
    assert {x: y.text for x, y in about.clues.items()} == {"1A": "A young bird", "1D": "Hooters"}
    assert crossword.notices == ()


def test_bars_are_read():
    barred = COMPILER.replace('solution="O"', 'solution="O" top-bar="true"')
    designed = HEADED_XD.replace("</style>", "T { bar-top: true }</style>").replace("..#", ".T#")
    assert read(barred).bars == read(designed).bars == {Bar((1, 1), False)}


def test_a_dot_in_xd_is_open_where_the_answers_say_so():
    assert read("Title: x\n\n\nO.L\n\n\nA1. Bird ~ O.L").rows == (("o", "?", "l"),)


def test_a_word_over_two_slots_is_a_linked_clue():
    linked = COMPILER.replace('y="1"/><word', 'y="1"><cells x="1-2" y="2"/></word><word')
    assert read(linked).about.clues["1A"].linked == (("3A", "so"),)


@pytest.mark.parametrize("kind", FILES)
def test_a_damaged_file_gives_a_clear_error_or_a_valid_grid(kind):
    whole, errors = FILES[kind] if kind == "jpz" else FILES[kind].encode(), 0
    for seed in range(sample(150, 600)):
        chance = random.Random(seed)
        at, junk = chance.randrange(len(whole)), bytes(chance.choices(b'\0\xff\n <>"=-.#019', k=2))
        ends = [b"", junk + whole[at + 1 :], junk[:1] + whole[at + 1 :], whole[at + 2 :]]
        try:
            crossword = read(whole[:at] + chance.choice(ends))
        except InputError as error:
            errors += bool(error.cause)
        else:
            assert {len(row) for row in crossword.rows} == {crossword.width}
            assert set(crossword.about.clues) <= {slot.name for slot in crossword.slots}
    assert errors > sample(7, 30)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped(b"<a>" + b" " * 60_000_000), "expands past the limit of 16 MB"),
        (zipped(b"<a>" + b"<b/>" * 2_000_000), "more than the limit"),
        ('<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><a>&c;</a>', "DOCTYPE"),
        ('<!DOCTYPE a [<!ENTITY b SYSTEM "secret.txt">]><CROSSFIRE>&b;</CROSSFIRE>', "DOCTYPE"),
        ('<!DOCTYPE a SYSTEM "secret.dtd"><CROSSFIRE/>', "DOCTYPE"),
    ],
    ids=range(5),
)
def test_a_file_that_expands_or_names_another_is_refused(content, message):
    tracemalloc.start()
    with pytest.raises(InputError, match=message):
        read(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("<ACROSS PUZZLE>\n<TITLE>\nBirds", "Across Lite"),
        ("exolve-begin\n  exolve-width: 3", "Exolve"),
        ('{"size": {"rows": 1, "cols": 2}, "grid": ["O", "X"]}', "Phil"),
        ("#QXW2v5 x\nGP 0 3 3", "Qxw"),
    ],
)
def test_a_format_that_is_not_read_is_named(content, name):
    with pytest.raises(InputError, match=rf"{name}.*export it as \.puz or \.ipuz"):
        read(content)
