import pytest

from support import grid
from xword_cp import InputError, parse_grid


@pytest.mark.parametrize(
    "rows",
    [
        "3/a 0 0/0 * 0/0 0 0",
        "/3//A 0 0 //0 * 0//0 0 0 /",
        "a\t0\t0/0\t*\t0/0\t0\t0",
        "3,,/a,0,0/,,/0,*,0/0,0,0",
        ',"a","0","0"/,"0","*","0"/,"0","0","0"',
        "a; 0; 0/0; *; 0/0; 0; 0",
        "3/a00/0*0/000",
        "Lab 10, question 1/Crossword/3/  a 0 0/  0 * 0/  0 0 0",
        "3 x 3/a00/0*0/000",
    ],
)
def test_every_spelling_gives_the_same_grid(rows):
    assert grid(rows).rows == (("a", "?", "?"), ("?", "*", "?"), ("?", "?", "?"))


@pytest.mark.parametrize(("rows", "shape"), [("000/000", (2, 3)), ("0/0", (2, 1)), ("1/0", (1, 1))])
def test_any_rectangle(rows, shape):
    assert (grid(rows).height, grid(rows).width) == shape


def test_given_letters_are_folded_like_words():
    assert grid("İÑ0").rows == (("i", "ñ", "?"),)
    assert parse_grid("Ñ0", fold_accents=True).rows == (("n", "?"),)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("3/0 0/0 0", "line 1, column 1: the size line says 3x3, but the grid has 2 rows of 2"),
        ("2/0 0/0 0/0 0", "line 1, column 1: the size line says 2x2"),
        ("3/0 0 0/0 0/0 0 0", "line 3, column 4: this row has 2 cells, but should have 3"),
        ("000/0000/000", "line 2, column 4: this row has 4 cells"),
        ("0 0/0 %", "line 2, column 3: '%' is not a cell"),
        ("000/010", "line 2, column 2: '1' is not a cell"),
        ("0 0 0/0 a0 0", "line 2, column 3: 'a0' is not a cell"),
        ("0,,0/0,,0", "line 1, column 3: a cell is empty"),
        ("0,0,/0,0,/,0,0", "line 3, column 1: a cell is empty"),
        ("00/2/00/00", "line 2, column 1: '2' is not a cell"),
        ("4", "has no rows"),
        ("**/**", "no slot"),
        ("0" * 201, "limit of 200 x 200"),
        ("0/" * 5000, "limit of 200 x 200"),
    ],
    ids=lambda text: text[:20],
)
def test_a_broken_grid_is_refused_with_its_place(rows, message):
    with pytest.raises(InputError, match=message):
        grid(rows)


@pytest.mark.parametrize(
    "rows",
    [
        "a.#/..#/###",
        "# my grid/A . #/. . #/# # #",
        "# made in v1.0/#/3 3/A.#/..#/###",
        "a_/__#/#",
        "a_ /__#/#",
        "a _ #/_ _/#",
    ],
)
def test_other_programs_dialects_are_recognised(rows):
    assert grid(rows) == grid("a0*/00*/***")


@pytest.mark.parametrize(("rows", "lab"), [("# __/##_#", "**00/**0*"), ("c_t/_ _", "c0t/0*0")])
def test_in_cs50_a_space_is_a_block(rows, lab):
    assert grid(rows) == grid(lab)


@pytest.mark.parametrize("row", ["*[EAI].#", "* [eai] . #"])
def test_orca_has_wild_cells_and_subsets(row):
    assert [slot.shown for slot in grid(f"1 4/{row}").slots] == ["?[aei]?"]
    assert grid(f"1 4/{row}").slots[0].wild


@pytest.mark.parametrize("text", ["..*\n...", "2 3\nab*\ncde"])
def test_a_star_that_could_be_a_block_or_wild_is_not_guessed_at(text):
    with pytest.raises(InputError, match=r"column 3: .*`format='lab'`"):
        parse_grid(text)
    assert not parse_grid(text, format="lab").slots[0].wild
    assert parse_grid(text, format="orca").slots[0].wild


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("a--\n-+-\n---", "-+"),
        ("a##\n#*#\n###", "#*"),
        ("a\n *\n   \n", " *"),
        ("a..\n. .\n...", ". "),
        ("AOO\nOXO\nOOO", "OX"),
        ("a o o\no x o\no o o", "OX"),
        ("3\na11\n101\n111", "10"),
    ],
)
def test_other_symbols_can_be_named(text, symbols):
    assert parse_grid(text, symbols=symbols) == grid("a00/0*0/000")


@pytest.mark.parametrize("rows", ["--/-+", "OOO/OXO", "##/#*", ".../. ./...", " * /   "])
def test_without_them_the_error_names_the_option(rows):
    with pytest.raises(InputError, match="`symbols`"):
        grid(rows)


@pytest.mark.parametrize("rows", ["0 0 0/0 X 0", "OWL/A.A/KEY"])
def test_a_letter_or_a_dot_that_looks_like_a_block_gets_a_notice(rows):
    assert "symbols" in grid(rows).notices[0].options


def test_a_cs50_row_of_spaces_is_blocks():
    assert grid("___/   /___") == grid("000/***/000")


@pytest.mark.parametrize("rows", ["Week 3: birds/2/00/00", "Birds and beasts/00/00"])
def test_a_title_above_the_grid_is_the_puzzles(rows):
    assert (grid(rows).about.title, grid(rows).height) == (rows.split("/")[0], 2)


def test_a_first_row_of_spaces_alone_is_no_title():
    spaced = parse_grid("   \n * \n*  ", symbols=" *")
    assert spaced.rows == grid("000/0*0/*00").rows
