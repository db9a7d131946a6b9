"""Lists whose reading is not plain, and the option that overrules it."""

import re

import pytest

from support import word_list, write
from xword_cp import InputError, XwordError

CLUES = {"owl": "It hoots, at night", "elk": "A large deer"}


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ('"It hoots, at night",owl\nA large deer,elk', "clue,word"),
        ("It hoots, at night;owl\nA large deer;elk", "clue,word"),
        ("Birds\towl\tIt hoots, at night\t3\nDeer\telk\tA large deer\t4", "-,word,clue"),
        ("1. It hoots, at night\towl\n2. A large deer\telk", "clue,word"),
        ("7,owl,It hoots, at night\n8,elk,A large deer\n9,elk,A large deer", "id,word,clue"),
        ("Answer;Clue\nIt hoots, at night;owl\nA large deer;elk", "clue, WORD"),
        ("Unit;Spelling word;Hint\nBirds;owl;It hoots, at night\nDeer;elk;A large deer", None),
        ("word;pos;clue;page\nowl;n.;It hoots, at night;3\nelk;n.;A large deer;4", None),
        ("Word;Translation\nowl;It hoots, at night\nelk;A large deer", None),
        ('owl,"It hoots,\nat night"\nelk,A large deer', None),
        ("owl It hoots, at night\nelk A large deer", None),
    ],
)
def test_words_and_clues_are_found_in_their_columns(content, columns):
    words = word_list(content, columns=columns)
    assert (list(words), words.clues) == (list(CLUES), CLUES)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("It hoots at night,owl\nA large deer,elk", "column 1.*'It hoots at night'.*`columns`"),
        ("Birds,owl,It hoots\nBirds,jay,It is blue", "column 1.*'Birds'"),
        ("Unit,Key Word,Page\nBirds,owl,p1", "column 2.*'owl'"),
        ("owl It hoots at night.\nelk A large deer.", "'owl', and its clue; `columns='word'`"),
        ("Week one\nowl,It hoots\nelk,A deer\nyak,An ox", "'Week one'.*if it is a title"),
        ("2\nowl/SM\nelk/M", "stems but not their inflections"),
        ("owl\t12,345\nelk\t900", "12,345 is read as 12345"),
        ("owl\t12,345\nelk\t1,500", r"12,345 is read as 12\.345"),
    ],
)
def test_a_guess_is_said(content, said):
    assert re.search(said, " ".join(word_list(content).notices))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("sword,a weapon\nowl,a bird", {"sword": 50, "owl": 50}),
        ("amen;The last word\nowl;A night bird", {"amen": 50, "owl": 50}),
        ('owl;50;"Whoo\nelk;40;a deer\nyak;30;12"', {"owl": 50, "elk": 40, "yak": 30}),
        ("rank,word,freq\n1,owl,300\n2,elk,2", {"owl": 300, "elk": 2}),
        ("Gone with the Wind\nup in the air", {"gonewiththewind": 50, "upintheair": 50}),
        ("word;40\nowl;30", {"word": 40, "owl": 30}),
        ("owl,a short word\nelk,a large deer", {"owl": 50, "elk": 50}),
        ("Oh, my;40\nowl;30", {"ohmy": 40, "owl": 30}),
        (
            "• owl\n* hee-haw!\n“who, me?”\nto–do",
            {"owl": 50, "heehaw": 50, "whome": 50, "todo": 50},
        ),
        ("owl 900\nowl- 3\nelk- 9\nelk 5\nelk- 2", {"owl": 900, "elk": 5}),
    ],
)
def test_plain_lists_need_no_notice(content, expected):
    words = word_list(content)
    assert (words, words.notices) == (expected, ())


def test_a_hunspell_dictionary_gives_its_stems():
    assert list(word_list("3\nowl/SM\nelk\nyak/M po:noun")) == ["owl", "elk", "yak"]


def test_whole_lines_can_be_asked_for():
    assert list(word_list("as good as gold\nup in the air", columns="word")) == [
        "asgoodasgold",
        "upintheair",
    ]


@pytest.mark.parametrize(
    ("line", "clue"),
    [
        ('owl;50;"Whoo!"', '"Whoo!"'),
        ('owl,50,"Whoo!"', "Whoo!"),
        ('owl;50;"Hoots; flies"', "Hoots; flies"),
        ('"owl";50;"Whoo!"', "Whoo!"),
    ],
)
def test_quotation_marks_stay_unless_they_are_csvs(line, clue):
    assert word_list(line).clues == {"owl": clue}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("owl;high\nelk;55\nyak;50", "line 1: the score 'high' is not a number"),
        ("owl (n.)\nelk (n.)", r"2 with symbols, such as 'owl \(n.\)' on line 1"),
    ],
)
def test_a_list_that_cannot_be_read_says_why(content, message):
    with pytest.raises(InputError, match=message):
        word_list(content)


@pytest.mark.parametrize("columns", ["", "clue", "word,clue,clue", "word,answer"])
def test_columns_must_name_a_word_and_known_roles(columns):
    with pytest.raises(XwordError, match="`columns` takes word"):
        word_list("owl", columns=columns)


def test_greek_accents_and_yo_fold_too():
    assert list(word_list("γάτα\nёж\nйод", fold_accents=True)) == ["γατα", "еж", "йод"]


@pytest.mark.parametrize(
    ("words", "rows", "hint"),
    [
        ("owl;0/elk;0", "000", "--min-score 0"),
        ("kız", "0I0", "dotless"),
        ("été", "E00", "--fold-accents"),
        ("owl/elk", "2 3/.../.##", "Orca ignores runs of two"),
    ],
)
def test_no_fill_comes_with_a_hint_at_a_misreading(cli, words, rows, hint):
    ran = cli("solve", write("words.txt", words), write("grid.txt", rows))
    assert (ran.code, hint in ran.err) == (1, True)
    assert hint not in cli("solve", write("words.txt", "ox"), write("grid.txt", "000")).err
