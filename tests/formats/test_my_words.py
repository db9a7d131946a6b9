import io
from pathlib import Path

import pytest

import xword_cp
from support import RING, word_list, write

LIST = "cat;60;Purring pet\ncow;30;Moo maker\nten;50\nwin;50\n"


def laid_over(verdicts, **options):
    return word_list(LIST, my_words=io.StringIO(verdicts), **options)


@pytest.mark.parametrize(
    "verdicts",
    [
        "cat;0\ncow;Daisy, for one\nice cream;70;Cold treat\nwin\n",
        "cat;0\ncow;;Daisy, for one\nIce Cream;Cold treat;70\nwin;\n",
        "cat,0\ncow,Daisy, for one\nice cream,70,Cold treat\n",
        "cat\t0\ncow\tDaisy, for one\nice cream\t70\tCold treat\n",
        'word,score,clue\ncat,0,\ncow,,"Daisy, for one"\nice cream,70,Cold treat\n',
        "# Mine\ncat;90\nicecream;99\nice cream;70\ncow;Daisy, for one\nicecream;Cold treat\ncat;0",
    ],
)
def test_what_a_line_leaves_out_stays_as_the_list_has_it(verdicts):
    words = laid_over(verdicts)
    assert dict(words) == {"cat": 0, "cow": 30, "ten": 50, "win": 50, "icecream": 70}
    assert words.clues == {"cat": "Purring pet", "cow": "Daisy, for one", "icecream": "Cold treat"}
    assert words.spellings == {"icecream": "ice cream"}
    assert "1 ban, 2 clues" in words.notices[-1]


@pytest.mark.parametrize("verdicts", ["", "# Mine\n", "word,score,clue\n", "ten;Half;twenty"])
def test_a_file_without_a_score_changes_none(verdicts):
    assert dict(laid_over(verdicts)) == dict(word_list(LIST))


@pytest.mark.parametrize(
    ("line", "cause"),
    [("cow;5O", "is not a number"), ("cow;0 # Yuck", "is not a number"), ("c3po", "not a word")],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(xword_cp.InputError, match=cause) as raised:
        laid_over(f"cat;0\n{line}\n")
    assert raised.value.line == 2


@pytest.fixture
def inputs(monkeypatch):
    monkeypatch.setenv("XWORD_CP_MY_WORDS", write("mine.txt", "win;0/cat;My own clue/zebra"))
    return write("words.txt", "cat/cow/ten/win/won"), write("grid.txt", RING)


def test_the_environment_names_the_file_for_all_but_the_labs_call(cli, inputs):
    ran = cli("count", *inputs)
    assert (ran.out, "mine.txt: 3 words of your own" in ran.err) == ("2\n", True)
    assert cli("count", *inputs, "--my-words", "").out == "4\n"
    ran = cli(*inputs, "9", "--json", program="ex14q1")
    assert (ran.json["fills"], ran.err) == (4, "")
    assert cli(*inputs, "--my-words", "mine.txt", program="ex14q1").code == 2


def test_a_missing_file_is_blamed_on_the_variable(cli, inputs):
    Path("mine.txt").unlink()
    ran = cli("count", *inputs)
    assert (ran.code, "XWORD_CP_MY_WORDS names mine.txt" in ran.err) == (2, True)


def test_a_vocabulary_loses_the_banned_words_and_gains_none(cli, inputs):
    laid_out = cli("crisscross", inputs[0], "--json", "--time-limit", "1").json
    assert (laid_out["placed"], list(laid_out["left_out"])) == ([4], ["win"])
    hidden = cli("make-search", inputs[0], "--json").json["hidden"]
    assert sorted(each["word"].lower() for each in hidden) == ["cat", "cow", "ten", "won"]


def test_a_dictionary_for_a_word_search_gains_them(cli, inputs):
    letters = write("letters.txt", "Z E B R A/W I N X X/C A T X X")
    found = cli("search", inputs[0], letters, "--discover", "--json").json["found"]
    assert sorted(each["word"] for each in found) == ["cat", "zebra"]


def test_export_takes_their_clues_without_a_list_and_never_replaces_the_file(cli, inputs):
    finished = write("finished.txt", "cat/o*e/won")
    assert cli("export", finished, "puzzle.ipuz").code == 0
    assert xword_cp.read_grid("puzzle.ipuz").slot("1A").clue == "My own clue"
    assert cli("export", finished, "mine.txt").code == 2


def test_export_puts_them_before_the_clues_that_came_from_daily(cli, inputs):
    daily = xword_cp.read_words("daily").clues
    for stored, expected in ((daily["cat"], "My own clue"), ("Written here", "Written here")):
        xword_cp.export(xword_cp.parse_grid("cat"), "in.ipuz", clues={"cat": stored})
        cli("export", "in.ipuz", "out.ipuz")
        assert xword_cp.read_grid("out.ipuz").slot("1A").clue == expected


def test_a_banned_entry_that_is_given_is_named(cli, inputs):
    ran = cli("solve", inputs[0], write("finished.txt", "cat/o*e/win"))
    assert "against the rules, but kept as given: 3-Across `win`; --repair" in ran.err


def test_a_checkpoint_outlives_better_clues(cli):
    counting = "count", "words.txt", write("grid.txt", RING), "--checkpoint", "run.ck"
    for rule in ([], ["--clued"]):
        write("words.txt", "cat;50;Pet/cow;50;Moo/ten;50;X/win;50;Beat/won;50")
        first = cli(*counting, *rule)
        write("words.txt", "cat;50;Tabby/cow;50;Moo/ten;50;X/win;50;Beat/won;50")
        assert cli(*counting, *rule).out == first.out
        # Under --clued, a clue for a further word makes further fills.
        write("words.txt", "cat;50;Tabby/cow;50;Moo/ten;50;X/win;50;Beat/won;50;Came first")
        assert cli(*counting, *rule).code == (2 if rule else 0)
        Path("run.ck").unlink()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "content",
    ["", "café;20", "café,20\r\nowl,30\r\n", "clue;word;score\nA bar;café;20\n", "café\n"],
)
def test_a_word_is_added_in_the_files_own_layout(content, encoding):
    Path("mine.txt").write_bytes(before := content.encode(encoding))
    xword_cp.set_my_word("mine.txt", "Crème pie", 70, clue='Say; "more", please')
    xword_cp.set_my_word("mine.txt", "cat", 0)
    words = xword_cp.read_words(write("list.txt", "cat/café"), my_words="mine.txt")
    assert (words["cat"], words["crèmepie"], words["café"]) == (
        0,
        70,
        20 if "20" in content else 50,
    )
    assert words.clues["crèmepie"] == 'Say; "more", please'
    assert Path("mine.txt").read_bytes().startswith(before)


def test_a_file_without_a_place_for_scores_is_left_as_it_is():
    with pytest.raises(xword_cp.InputError, match="word;score;clue"):
        xword_cp.set_my_word(write("mine.txt", "word,clue/cat,A pet"), "owl", 0)
    assert Path("mine.txt").read_text() == "word,clue\ncat,A pet\n"
