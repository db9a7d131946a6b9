import random
from collections import Counter
from pathlib import Path

import pytest

import xword_cp
from support import pdf_text, sample, write
from xword_cp import Status, XwordError
from xword_cp.wordsearch import making
from xword_cp.wordsearch.canvas import Canvas
from xword_cp.wordsearch.targets import targets_from


def test_each_word_is_there_once_unless_it_lies_inside_another():
    for seed in range(sample(8, 40)):
        chance = random.Random(seed)
        letters = chance.choice(["abcde", "abcdefghij", "αβγδεζ"])
        words = sorted(
            {"".join(chance.choices(letters, k=chance.randint(3, 7))) for _ in range(10)}
        )
        made = xword_cp.make_search(words, seed=seed, time_limit=None)
        found = Counter(
            hit.word for hit in xword_cp.search(words, made.rows, every_place=True).found
        )
        for word in words:
            inside = any(word in x or word in x[::-1] for x in words if x != word)
            assert found[word] == 1 or (inside and found[word]), (seed, word)
        assert set("".join(made.rows).lower().replace("ς", "σ")) <= set("".join(words))


def test_the_filler_spells_no_screened_word(monkeypatch):
    assert "shit" in making._screened().by_letters
    monkeypatch.setattr(making, "_screened", lambda: targets_from(["tea", "eat"]))
    for seed in range(sample(4, 10)):
        rows = xword_cp.make_search(["state", "taste"], size=9, seed=seed, time_limit=None).rows
        assert not xword_cp.search(["tea", "eat"], rows).found


def test_a_long_list_is_mended_rather_than_started_anew(english, monkeypatch):
    monkeypatch.setattr(making, "TRIES_A_SIZE", 1)  # So each new start shows in the size.
    words = random.Random(0).sample([x for x in english if len(x) == 7], 200)
    made = xword_cp.make_search(words, time_limit=60)
    assert (made.status, len(made.rows)) == (Status.COMPLETE, 49)
    assert len(xword_cp.search(words, made.rows, every_place=True).found) == 200


@pytest.mark.parametrize("size", [None, 85, 130])
def test_a_thousand_words_with_short_ones_are_hidden_in_a_few_tries(english, size):
    words = random.Random(0).sample([x for x in english if len(x) <= 7 and x.isalpha()], 1000)
    made = xword_cp.make_search(words, size=size, time_limit=0.1)
    assert made.status == Status.COMPLETE
    hidden = {hit.word: set(hit.cells) for hit in made.hidden}
    found = xword_cp.search(words, made.rows, every_place=True).found
    assert {hit.word for hit in found} == set(words)
    for hit in found:
        cells = set(hit.cells)
        assert cells == hidden[hit.word] or any(cells < own for own in hidden.values())


@pytest.mark.parametrize("word", ["ab", "яж"])
def test_a_larger_size_works_even_if_the_lists_letters_cannot_fill_it(word):
    made = xword_cp.make_search([word], size=20, time_limit=0.1)
    assert len(xword_cp.search([word], made.rows, every_place=True).found) == 1


def test_every_free_start_is_found_in_every_direction():
    canvas = Canvas(4, 5, ["owl"])
    canvas.write([(1, 1), (1, 2), (1, 3)], "elk")
    cells = {(r, c): x for r, row in enumerate(canvas.rows()) for c, x in enumerate(row)}
    for down, right in making.steps_of("all"):
        expected = [
            (r, c)
            for r, c in cells
            if all(
                cells.get((r + i * down, c + i * right)) in (" ", x) for i, x in enumerate("owl")
            )
        ]
        assert sorted(canvas.free_starts("owl", (down, right))) == expected


def test_directions_size_seed_and_message_are_kept_to():
    options = {"size": (6, 9), "directions": "right,down", "message": "Well done!", "seed": 3}
    made = xword_cp.make_search(["heron", "raven", "owl"], **options)
    assert (len(made.rows), len(made.rows[0])) == (6, 9)
    assert all(hit.end > hit.start and hit.direction != "DIAGONAL" for hit in made.hidden)
    assert xword_cp.search(["heron", "raven", "owl"], made.rows).leftover.startswith("WELLDONE")
    assert made == xword_cp.make_search(["heron", "raven", "owl"], **options)


def test_a_list_that_does_not_fit_is_refused_or_runs_out_of_time():
    with pytest.raises(XwordError, match="'heron' is too long for 4x4"):
        xword_cp.make_search(["heron"], size=4)
    assert (
        xword_cp.make_search(["abc", "def", "ghi", "jkl"], size=3, time_limit=0.1).status
        == Status.TIMEOUT
    )


@pytest.mark.parametrize("word", ["sea eagle", "Route 66", "Oh, no"])
def test_search_reads_the_files_and_nobodys_work_is_lost(cli, word):
    write("out/puzzle.txt", "my own")
    words = write("words.csv", f"word;clue/heron;It wades/{word};Another")
    for _ in range(2):
        assert (
            cli("make-search", words, "--out", "out", "--format", "pdf", "--title", "Birds").code
            == 0
        )
    found = cli("search", "out/searchedwords.txt", "out/puzzle.txt", "--all", "--json").json[
        "found"
    ]
    assert [hit["word"] for hit in found] == ["heron", word]
    assert [path.read_text() for path in Path("out").glob("kept-*/*")] == ["my own\n"]
    sheet, key = pdf_text("out/puzzle.pdf")
    assert ("HERON" in sheet, "Birds: answers" in key) == (True, True)
    assert cli("make-search", "out/searchedwords.txt", "--out", "out").code == 2


def test_a_teacher_is_told_of_a_reversed_word_and_of_an_outdated_sheet(cli):
    words = write("words.txt", "stop/pots/heron")
    assert "backwards" not in cli("make-search", words, "--format", "pdf", "--message", "!").err
    assert "left over" not in pdf_text("WordSearch/puzzle.pdf")[0]
    notices = cli("make-search", words, "--directions", 2).err
    assert notices.count("runs against --directions") == 1
    assert "puzzle.pdf is of an earlier run" in notices
