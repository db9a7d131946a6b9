import pytest

from support import word_list
from xword_cp import InputError
from xword_cp.formats.words import wordlist


@pytest.mark.parametrize(
    "content",
    [
        "CAT;40\nDOG;60",
        "cat,40\ndog,60\n",
        "cat\t40\ndog\t60",
        "cat 40\ndog   60",
        "cat ; 40\ndog ; 60",
        "cat: 40\ndog: 60",
        "cat\t\t40\ndog\t60",
        "Word,Length,Frequency\ncat,3,40\ndog,3,60",
        "CAT;40;a pet\nDOG;60;barks; bites",
        "cat;a pet;40\ndog;barks;60",
        '"cat",40\n"dog","60"',
        "1. cat;40\n2. dog;60",
        "cat;10\ndog;60\nCat;40\n",
        "word,score\ncat,40\ndog,60",
        "Wort;Punkte\ncat;40\ndog;60",
        "sep=;\nword;score\ncat;40\ndog;60",
        "My list,,\n,,\nid,Score,Word\n1,40,cat\n2,60,dog\n,,",
        "# pets, mostly\ncat;40\n  # more\ndog;60",
    ],
)
def test_scored_layouts(content):
    assert word_list(content) == {"cat": 40, "dog": 60}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("cat\nCAT\ncat", {"cat": 50}),
        ("CAT;42.5\nDOG;42,5\nEMU\nFOX;", {"cat": 42.5, "dog": 42.5, "emu": 50, "fox": 50}),
        ("cat\ndog\nemu,60", {"cat": 50, "dog": 50, "emu": 60}),
        ("1. cat\n2) ice cream", {"cat": 50, "icecream": 50}),
        ("ice cream 30\ncat 0", {"icecream": 30, "cat": 0}),
        ("cat\nRoute 66\ndog", {"cat": 50, "dog": 50}),
        ("cat;a pet;0\ndog;barks;1\nemu;runs;", {"cat": 0, "dog": 1, "emu": 50}),
        ("cat,a pet\ndog,barks\nnil,0", {"cat": 50, "dog": 50, "nil": 50}),
        ("question,answer\na pet,cat", {"cat": 50}),
        ("cat\nword,clue\ndog", {"cat": 50, "dog": 50}),
        ("word\nscore", {"word": 50, "score": 50}),
    ],
)
def test_the_layout_is_decided_for_the_whole_file(content, expected):
    assert word_list(content) == expected


@pytest.mark.parametrize("separator", [" - ", "  ", ",", ": ", ";", "\t", ";50;"])
def test_a_clue_is_kept_apart_from_its_word(separator):
    words = word_list(f"cat{separator}a pet, often\ne-mail{separator}Inbox item")
    assert list(words) == ["cat", "email"]
    assert words.clues == {"cat": "a pet, often", "email": "Inbox item"}


def test_a_lone_clue_is_never_glued_to_its_word():
    words = word_list("ant\nbee\ncat - a pet\ndog\nemu")
    assert "catapet" not in words
    assert "line 3" in words.notices[0]


def test_one_score_deep_in_a_long_plain_list_is_found():
    plain = "".join(
        f"{a}{b}{c}\n" for a in "abcdefghijklm" for b in "abcdefghijklm" for c in "abcdefghij"
    )
    assert word_list(plain * 9 + "zebra;70\n" + plain)["zebra"] == 70


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("ice cream\ne-mail\nO'Neil\nSt. Paul", "icecream email oneil stpaul"),
        ("cat's\ncat\nMcDonald’s", "cat mcdonalds"),
        ("R2D2\nAT&T\nok", "ok"),
        ("blå\naño\nFuß\nЧАЙ", "blå año fuß чай"),
        ("İYONİK\niyonik", "iyonik"),
        ("ΟΔΟΣ\nοδος", "οδοσ"),
    ],
)
def test_entries_become_words(content, expected):
    assert list(word_list(content)) == expected.split()


def test_only_latin_letters_lose_their_accents():
    assert list(word_list("blå\naño\nFuß\nчай", fold_accents=True)) == ["bla", "ano", "fuss", "чай"]


def test_skipped_entries_get_one_notice():
    (notice,) = word_list("cat\nR2D2\nC3PO\nAT&T\ncat's").notices
    assert "skipped 4 entries: 2 with digits, such as 'R2D2' on line 2; 1 with symbols" in notice


def test_m_counts_entries_as_they_stand():
    content = "word,score\n# comment\ncat,1\n\ncat,2\nR2D2,3\ndog,4\ncat,5"
    words = word_list(content, first=4)
    assert words == {"cat": 2, "dog": 4}
    assert "first 4 of 5 entries" in words.notices[0]
    assert not any("first" in notice for notice in word_list(content, first=10**30).notices)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cat;50\ndog;5O\nemu;50", "line 2: the score '5O' is not a number"),
        ("cat;50\ndog;nan\nemu;50", "line 2: the score 'nan'"),
        ("cat;50\ncow;0 # never", "line 2: the score"),
        ("cat,dog,emu,", "on one line"),
        ("# nothing\n123", "no usable word"),
        ("cat, dog, emu, fox", "line 1: all the words are on one line"),
    ],
)
def test_a_broken_list_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        word_list(content)


def test_a_list_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(wordlist, "MAX_WORDS", 2)
    with pytest.raises(InputError, match="limit of 2 lines"):
        word_list("a\nb\nc\n")


def test_the_bundled_list_has_scores_and_names(english):
    assert english["house"] > english["erie"] == english["ohio"] > english["zymurgy"] > 0


def test_the_bundled_list_is_screened_but_keeps_lookalikes(english):
    assert not {"shit", "shitting", "bullshitted", "whores", "bitchier", "redskins"} & set(english)
    assert {"assess", "class", "cocktail", "spices", "tested", "titter", "lens"} <= set(english)
