"""A spreadsheet's cells may have line breaks. A list that is typed may have stray quotes."""

import csv
import io
import random

import pytest

import xword_cp
from support import word_list, write
from xword_cp import InputError
from xword_cp.formats import text

LINES = ["It hoots", "loudly", "at night, mostly", 'a 12" owl; rare', "#1 of 1,000", "", "x"]


@pytest.mark.parametrize("seed", range(12))
def test_what_a_spreadsheet_writes_is_read_wherever_the_pieces_end(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(text, "_PIECE_LENGTH", chance.randint(1, 60))
    cells = {
        word: ["Clue, one", *chance.choices(LINES, k=chance.randint(0, 9)), "the end"]
        for word in ("owl", "elk", "yak", "jay", "emu")
    }
    file = io.StringIO()
    writer = csv.writer(file, delimiter=",;\t"[seed % 3])
    writer.writerows([word, "\n".join(lines)] for word, lines in cells.items())
    words = word_list(file.getvalue())
    assert (list(words), words.notices) == (list(cells), ())
    assert words.clues == {word: " ".join(filter(None, lines)) for word, lines in cells.items()}


@pytest.mark.parametrize("shift", range(-3, 4))
def test_a_line_break_at_the_end_of_a_piece_of_tidy_lines(shift):
    tidy = "cat;50\n" * (text._PIECE_LENGTH // 7 + shift)
    words = word_list(f'{tidy}owl;40;"It hoots\nloudly\nat night"\nelk;30\n')
    assert (words, words.clues) == (
        {"cat": 50, "owl": 40, "elk": 30},
        {"owl": "It hoots loudly at night"},
    )


def test_any_column_may_have_the_break():
    words = word_list('"It hoots\nat night",owl\nA large deer,elk', columns="clue,word")
    assert words.clues == {"owl": "It hoots at night", "elk": "A large deer"}


def test_a_broken_row_is_one_entry_and_later_lines_keep_their_numbers():
    rows = 'owl,50,"It\nhoots"\nelk,40,A deer\nyak,30,An ox\n'
    words = word_list(rows, first=2)
    assert (list(words), words.notices) == (
        ["owl", "elk"],
        ("the text: using the first 2 of 3 entries",),
    )
    with pytest.raises(InputError, match="line 5: the score 'high'"):
        word_list(rows + "jay,high,A bird")


def test_the_words_of_a_word_search_may_have_such_clues():
    made = xword_cp.make_search(write("words.csv", 'owl,"It hoots/loudly/at night"/elk,A deer'))
    assert [hit.word for hit in made.hidden] == ["owl", "elk"]


@pytest.mark.parametrize(
    "content",
    [
        'owl,"Whoo\nelk,a deer\nyak,an ox of 12"',
        'owl\t"Whoo\nelk\ta deer\nyak\tan ox of 12"',
        'owl;said,"whoo\nelk;a deer\nyak;an ox of 12"',
        'owl,"Whoo\nelk,a deer\nyak,an ox',
        'owl,"Whoo\nelk,"a deer, large"\nyak,an ox',
        '"owl\nelk\nyak"',
        '# note,"\nowl\nelk\nyak"',
    ],
)
def test_a_lone_quotation_mark_joins_nothing(content):
    assert list(word_list(content)) == ["owl", "elk", "yak"]


def test_a_mark_inside_a_quoted_word_is_not_the_separator():
    words = word_list('"oh, my";"Dear, dear"\n"no, no";"Never, ever"\n"terra";"Earth, or land"')
    assert words.clues == {"ohmy": "Dear, dear", "nono": "Never, ever", "terra": "Earth, or land"}
