import pytest

from xword_cp import InputError
from xword_cp.formats.text import Text
from xword_cp.wordsearch.letter_grid import parse_letters
from xword_cp.wordsearch.targets import parse_targets


def text(lines):
    return Text("file", lines.replace("/", "\n"))


def targets(lines, **options):
    return [target[:2] for target in parse_targets(text(lines), **options).by_letters.values()]


@pytest.mark.parametrize(
    "lines",
    [
        "10 New York/9 ATOM",
        "New York 10/ATOM 9",
        "10. New York/9. ATOM",
        "10 – New York/9-ATOM",
        "10,New York/9,ATOM",
        "10\tNew   York/9\tATOM/11\tatom",
        "New York;10/ATOM;9",
        'id,word/"10","New York"/9,ATOM',
        "Word,Priority/New York,10/ATOM,9",
    ],
)
def test_ids_sort_as_numbers_wherever_they_stand(lines):
    assert targets(lines) == [("ATOM", 9), ("New York", 10)]


def test_without_ids_the_order_is_the_files():
    assert targets("ZINC/Route 66/ATOM") == [("ZINC", None), ("Route 66", None), ("ATOM", None)]


@pytest.mark.parametrize("lines", ["2 007/1 4711", "007 2/4711 1", "007,2/4711,1"])
def test_words_of_digits(lines):
    assert targets(lines) == [("4711", 1), ("007", 2)]


def test_a_word_with_an_id_may_end_in_a_number():
    assert targets("1 APOLLO 11/2 ROUTE 66") == [("APOLLO 11", 1), ("ROUTE 66", 2)]


def test_clues_beside_the_words_get_a_notice():
    assert "'a small thing'" in parse_targets(text("ATOM - a small thing")).notices[0]


def test_a_dictionary_has_scores_and_possessives():
    listed = targets("cat;60/cat's;50/dog;50", discover=True)
    assert listed == [("cat", None), ("dog", None)]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("1 ATOM/ION/3 GAS", "line 2: this line has no id"),
        ("ATOM,1/ION,2.5", "line 2: the id '2.5'"),
        ("ATOM/---", "line 2: '---' is not a word"),
        ("CAT, DOG/COW, PIG", "line 1: this line has several words"),
        ("1. CAT\t3. EMU/2. PIG\t4. YAK", "several words"),
        ("# none", "no word in it"),
    ],
)
def test_a_broken_list_is_refused(lines, message):
    with pytest.raises(InputError, match=message):
        targets(lines)


@pytest.mark.parametrize(
    "lines",
    [
        "ABC/DEF",
        "A B C //D E F",
        "A,B,C/D,E,F",
        "A|B|C/D|E|F",
        "2x3/ABC/DEF",
        "A\tB\tC/D\tE\tF",
        "A title/2 3/ABC/DEF",
    ],
)
def test_every_spelling_gives_the_same_letters(lines):
    assert parse_letters(text(lines)).rows == ("ABC", "DEF")


def test_a_row_of_digits_is_no_size_line():
    assert parse_letters(text("2 2/1 2/3 4")).rows == ("22", "12", "34")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("ABC/DE/FGH", "line 2, column 3: this row has 2 cells, but should have 3"),
        ("A B/C DE", "line 2, column 3: 'DE' is not a cell"),
        ("AB/C\x1b", "line 2, column 2"),
        ("4/ABC/DEF", "line 1, column 1: the size line says 4x4"),
        ("A" * 5001, "limit of 5,000 x 5,000"),
    ],
    ids=lambda lines: lines[:12],
)
def test_a_broken_grid_is_refused(lines, message):
    with pytest.raises(InputError, match=message):
        parse_letters(text(lines))
