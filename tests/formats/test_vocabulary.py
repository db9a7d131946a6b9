"""Vocabulary lists as teachers have them."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

import xword_cp
from support import pdf_text, word_list, write
from xword_cp import InputError

CLUES = {"comet": "An icy visitor", "orbit": "A path", "meteor": "A streak"}


def vocabulary(content, **options):
    return word_list(content, vocabulary=True, scored=False, **options)


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("read", [vocabulary, word_list])
@pytest.mark.parametrize(
    "line",
    [
        "{}—{}", "{}- {}", "{} – {}", "•\t{}: {}", "\uf0b7\t{} - {}", "- {}: {}", "1.\t{}: {}",
        "{} (n.): {}", "{} (n., sg.): {}", "(the) {},{}", "{} = {}", "{}\t{}\tunit 1", "{},{},n,1",
        "{}–{}", "{} -> {}", "o\t{}: {}", "a) {} - {}", "{},,{}",
    ],
)  # fmt: skip
def test_a_typed_line_gives_its_word_and_its_clue(read, line):
    assert read("\n".join(line.format(*pair) for pair in CLUES.items())).clues == CLUES


@pytest.mark.parametrize(
    "content",
    [
        "comet: An icy visitor\norbit - A path\nmeteor, A streak",
        "comet (An icy visitor)\n2. orbit: A path\nmeteor: A streak",
        "comet,An icy visitor;orbit,A path;meteor,A streak;",
        "comet\tAn icy visitor;orbit\tA path;meteor\tA streak",
        "#separator:Semicolon\n#guid column:1\n#tags column:4\n"
        '"#a";comet;"An icy\nvisitor";x\n  \nb;orbit;A path[sound:a.mp3];\nc;meteor;A streak;',
        "#separator:tab\n#html:true\n"
        "comet&nbsp;\tAn <b>icy</b><br>visitor\n"
        "<i>orbit</i>\t<div>A&nbsp;path</div>\nmeteor\tA streak",
        workbook([[], [None, "Term", "Meaning"], *([None, *pair] for pair in CLUES.items())]),
        workbook(CLUES.items(), [["other", "sheet"]]),
        "```\n| Word | Clue |\n|---|:---|\n| **comet** | An icy visitor |\n"
        "| orbit | A path |\n| meteor | A streak |\n```",
        "Week 3\n\n1. **comet**: An icy visitor\n2. **orbit**: A path\n3. **meteor**: A streak",
    ],
    ids=range(10),
)
def test_mixed_marks_flashcards_and_workbooks(content):
    words = vocabulary(content)
    assert (list(words), words.clues, words.left_out) == (list(CLUES), CLUES, {})


@pytest.mark.parametrize("read", [vocabulary, word_list])
@pytest.mark.parametrize(
    "headings",
    ["French,English", "Wort,Hinweis", "Mot,Définition", "Español,Meaning", "Слово,Перевод:"],
)
def test_a_first_row_of_languages_or_roles_is_headings(read, headings):
    content = f"{headings}\nchien,dog\nvache,cow"
    assert read(content).clues == {"chien": "dog", "vache": "cow"}
    assert len(read(content, header=False)) == 3


@pytest.mark.parametrize(
    "content",
    [
        "Key term,Definition\nchien,dog\nvache,cow",
        "Mot: Traduction\nchien: dog\nvache: cow",
        "#,Clue,Answer\n1,dog,chien\n2,cow,vache",
        "Word,Notes,Definition\nchien,week 1,dog\nvache,,cow",
        "Front,Back\nchien,dog\nvache,cow",
        "chien,dog,0\nvache,cow,1",
        "#columns: word;clue\nchien;dog\nvache;cow",
    ],
)
def test_the_clues_are_found_among_other_columns_and_headings(content):
    words = vocabulary(content)
    assert (words.clues, min(words.values())) == ({"chien": "dog", "vache": "cow"}, 50)
    assert len(words) == 2


def test_a_second_form_is_named_with_the_way_to_write_it():
    words = vocabulary("der Hund, -e\tdog\nheureux/heureuse\thappy\nlet\tallow\nlet's\tshall we")
    assert list(words) == ["let", "lets"]
    assert "write 'der Hund (-e)'" in words.left_out["der Hund, -e"]
    assert "write 'heureux (heureuse)'" in words.left_out["heureux/heureuse"]


def test_a_quoted_line_break_stays_in_its_clue_whatever_follows_it():
    assert vocabulary('dog,"Hund\nKöter,Rüde"\ncat,Katze').clues["dog"] == "Hund Köter,Rüde"


def test_a_numbered_word_to_hide_keeps_its_own_number():
    made = xword_cp.make_search(write("w.txt", "1 APOLLO 11/2 AREA 51"))
    assert {hit.word for hit in made.hidden} == {"APOLLO 11", "AREA 51"}


def test_turkish_words_that_a_program_holds_keep_their_two_is():
    made = xword_cp.make_search(["KEDİ", "BALIK"])
    assert len(xword_cp.search(["kedi", "balık"], made.rows).found) == 2
    (fill,) = xword_cp.crisscross(["KEDİ", "BALIK"], time_limit=1, jobs=1).fills
    assert {slot.pattern for slot in fill.grid.slots} == {"kedi", "balık"}


def test_what_only_looks_like_headings_is_an_entry_unless_the_user_says_so():
    assert len(word_list("back,front\nup,down")) == len(word_list("answer;50;Clue\nup;50;")) == 2
    assert len(vocabulary("French,German\nSpanish,Italian")) == 2
    assert len(vocabulary("English,anglais\nhistory,histoire")) == 2
    assert list(vocabulary("Tier,Laut\nHund,wau", header=True)) == ["hund"]
    assert list(vocabulary("Spelling words\ncat\ndog")) == ["cat", "dog"]


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        ("owl,It hoots\nelk,A deer\nTotal,2", "'Total' of line 3 is read as an entry"),
        ("owl,It hoots\nelk,A deer\nSumme,", "'Summe' of line 3 is read as an entry"),
        ("owl,It hoots\nelk,A deer\ntotal,In all", None),
        ("seven,7\neight,8\ntotal,15", None),
        ("owl\tIt hoots\nelk\tA<br>deer", "the markup stays in the clue of 'elk' of line 2"),
        ("#html:true\nowl\tIt hoots\nelk\tA<br>deer", None),
        ("owl\tIt hoots\nless\ta <b, or b> a", None),
        ("Paris\nİzmir\nRome", "'İzmir' has ı or İ, so the i of 'Paris' is printed as İ"),
        ("kedi\nbalık\nkız", None),
    ],
)
def test_what_may_not_be_meant_as_it_is_read_gets_a_notice(content, notice):
    others = [text for text in vocabulary(content).notices if "became entries" not in text]
    assert [notice in text for text in others] == [True] if notice else others == []


def test_a_clue_after_a_bare_hyphen_is_named_and_a_hyphenated_answer_is_not():
    lines = [
        "orbit - A path",
        "X-ray vision",
        "T-shirt of the year - A prize",
        "comet{}An icy rock",
    ]
    text = "\n".join(lines)
    [notice] = [x for x in vocabulary(text.format("-")).notices if "hyphen" in x]
    assert "answer in 'comet-An icy rock' of line 4; if a clue follows" in notice
    mended = vocabulary(text.format(" - "))
    assert mended.clues["comet"] == "An icy rock"
    assert not any("hyphen" in x for x in mended.notices)


def test_a_clue_keeps_its_own_commas():
    clues = {"owl": "It hoots, at night", "elk": "A deer, large"}
    for mark in (",", ", "):
        assert vocabulary("\n".join(map(mark.join, clues.items()))).clues == clues


def test_numbers_are_clues_where_scores_are_of_no_use():
    for content in ("seven,7\nzero,0", "seven = 7\nzero = 0", "Word,Number\nseven,7\nzero,0"):
        words = vocabulary(content)
        assert (words.clues, min(words.values())) == ({"seven": "7", "zero": "0"}, 50)
    assert word_list("seven,7\nzero,0", vocabulary=True) == {"seven": 7, "zero": 0}
    for scored in ("cat;50\ndog;50\nowl;50", "word,score\ncat,7\ndog,9"):
        assert vocabulary(scored).clues == {}


@pytest.mark.parametrize("content", ["owl,a bird,elk,a deer,yak", "owl,a bird; wise;elk,a deer"])
def test_cards_in_a_row_are_never_a_puzzle_of_one_word(content):
    with pytest.raises(InputError, match="line 1: all the words are on one line"):
        vocabulary(content)


def test_a_workbook_has_its_rows_numbers_and_a_damaged_one_is_refused():
    content = workbook([["seven", 7.0], [], ["a/b", "Either"], ["nine", "Two\nlines; one cell"]])
    words = vocabulary(content)
    assert words.clues == {"seven": "7", "nine": "Two lines; one cell"}
    assert words.left_out == {"a/b": "line 3 has '/', which no cell takes"}
    with pytest.raises(InputError, match="damaged"):
        vocabulary(content[:200] + bytes(200) + content[400:-9])
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(65 * 2**20))
    with pytest.raises(InputError, match="limit of 64 MB"):
        vocabulary(bomb.getvalue())


@pytest.mark.parametrize("command", ["crisscross", "make-search"])
def test_what_was_read_is_shown_and_each_other_line_is_left_out(cli, command):
    rows = "word,clue\n(to) borrow,Take\nrojo/a,Red\n,No word\nrobber,Thief\nrobber,Crook\n"
    Path("w.csv").write_text(rows)
    ran = cli(command, "w.csv", "--format", "pdf", "--out", "out", "--json")
    assert (ran.code, list(ran.json["left_out"])) == (1, ["rojo/a", "(line 4)"])
    assert "2 of 5 lines became entries. The first is BORROW, with the clue 'Take'" in ran.err
    assert "left out rojo/a: line 3 has '/'" in ran.err
    assert "ROBBER has the clue of line 6, 'Crook', and not that of line 5" in ran.err
    assert "(TO) BORROW" in " ".join(pdf_text(next(Path("out").glob("*.pdf"))))


def test_remarks_reach_a_later_export(cli):
    cli("crisscross", write("w.txt", "(der) Hund/(die) Hand"), "--format", "ipuz")
    cli("export", "Solutions/sol1.ipuz", "a.pdf", "--word-bank", "--enumerations")
    assert "(DIE) HAND (DER) HUND" in pdf_text("a.pdf")[0]
    assert "(4)" in pdf_text("a.pdf")[0]


def test_vowel_points_and_stress_marks():
    content = "моло\u0301ко,milk\nיֶלֶד,boy\nكَتَبَ,wrote\nчай,tea"
    assert list(vocabulary(content, fold_accents=True)) == ["молоко", "ילד", "كتب", "чай"]
    reasons = vocabulary(content).left_out.values()
    assert [reason.options for reason in reasons] == [{"fold_accents": True}] * 3
    assert "fold_accents" in word_list(content).notices[-1].options
    with pytest.raises(InputError, match="`fold_accents=True` drops"):
        vocabulary("יֶלֶד,boy\nלֶחֶם,bread")


def test_the_two_turkish_is_stay_apart_and_print_as_they_should(cli):
    words = write("w.csv", "kedi,Miyavlar/tilki,Kurnaz/Işık,Lamba/BALIK,Suda")
    assert list(xword_cp.read_words(words)) == ["kedi", "tilki", "ışık", "balık"]
    for kind in ("ipuz", "puz", "txt"):
        cli("crisscross", words, "--format", kind, "--out", kind)
        cli("export", f"{kind}/sol1.{kind}", "a.pdf", "--sheet", "key")
        assert all(word in pdf_text("a.pdf")[0] for word in ("KEDİ", "TİLKİ", "IŞIK", "BALIK"))
    cli("make-search", words, "--format", "pdf")
    assert "BALIK IŞIK KEDİ TİLKİ" in pdf_text("WordSearch/puzzle.pdf")[0]
    assert cli("search", "WordSearch/searchedwords.txt", "WordSearch/puzzle.txt").code == 0


def test_turkish_clues_or_one_turkish_name_do_not_change_a_lists_i():
    assert "ice" in word_list("Ice,buz\nFISH,balık")
    assert "ice" in word_list("\n".join(["ICE", "İzmir", *(f"a{'b' * n}" for n in range(60))]))


def test_a_word_bank_sorts_accented_letters_with_their_plain_ones(cli):
    words = write("w.txt", "école/zèbre/douze/ferme")
    cli("crisscross", words, "--format", "pdf")
    cli("make-search", words, "--format", "pdf")
    for sheet in ("Solutions/sol1.pdf", "WordSearch/puzzle.pdf"):
        assert "DOUZE ÉCOLE FERME ZÈBRE" in pdf_text(sheet)[0]
