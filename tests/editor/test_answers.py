"""What the solver tells the page."""

import json
from threading import Event

import msgspec
import pytest
from msgspec.structs import replace

import xword_cp
from editing_page import opened, typed
from support import PUZZLES, RING, grid, word_list
from xword_cp.editor import answers, filling
from xword_cp.editor.reading import Reading
from xword_cp.tasks import job

WORDS = word_list("cat\ncow\nten\nwin\n")


def last_reply(answer, workspace, request):
    """The last reply to a question, as the page gets it."""
    lines = []
    answer(workspace, request, lambda reply: lines.append(msgspec.json.encode(reply)), Event())
    return json.loads(lines[-1])


def advice(workspace, document, **asked):
    return last_reply(answers.advise, workspace, answers.AdviceRequest(document, **asked))


def filled(workspace, document, **asked):
    return last_reply(filling.fill, workspace, filling.FillRequest(document, **asked))


def first_rows(reply):
    return sorted("".join(choice["document"]["cells"][0]) for choice in reply["choices"])


@pytest.mark.parametrize("rest", ["qx0", "00", "*".join(["000"] * 9)])
def test_a_region_is_filled_alone_whatever_is_wrong_elsewhere(rest):
    workspace = opened(words=WORDS).workspace
    region = [(0, len(rest) + offset) for offset in (1, 2, 3)]
    reply = filled(workspace, workspace.begin(grid(f"{rest}*000")), region=region)
    rows = first_rows(reply)
    assert (len(set(rows)), "selected cells alone" in reply["notice"]) == (3, True)
    assert all(row[:-4] == rest.replace("0", "?") and row[-3:] in WORDS for row in rows)
    assert [choice["lowest"][0][1] in WORDS for choice in reply["choices"]] == [True] * 3


@pytest.mark.parametrize("listed", ["", "bat;0\n"])
def test_improve_keeps_a_non_word_only_if_the_puzzle_came_with_it(listed):
    workspace = opened(words=word_list(f"{listed}bow\nox\n")).workspace
    pencil = [(0, 1), (0, 2)]
    came_with_it = workspace.begin(grid("bat*00"), pencil)
    typed_over = typed(workspace.begin(grid("cat*00"), pencil), "bat*??")
    assert first_rows(filled(workspace, came_with_it, improve=True)) == ["bat*ox", "bow*ox"]
    assert first_rows(filled(workspace, typed_over, improve=True)) == ["bow*ox"]


def test_improve_must_change_a_full_region():
    workspace = opened(words=WORDS).workspace
    reply = filled(workspace, workspace.begin(grid("ten"), [(0, 1), (0, 2)]), improve=True)
    assert (reply["choices"], reply["notice"][:22]) == ([], "There is no other fill")


@pytest.mark.parametrize(
    ("rows", "words", "rules", "change"),
    [
        ("000", "cat;30.5\n", {"min_score": 35}, "lower the floor to 30.5"),
        ("000*000", "eat\nate\n", {"no_dupes": True}, "allow dupes"),
        ("000*000", "cat\ncab\n", {"max_shared": 1}, "raise the longest shared run to 2"),
        ("000", "cat\n", {"include": ["zzzzzz"]}, "stop requiring zzzzzz"),
        ("000", "cat\n", {"exclude": ["cat", "yak"]}, "unban cat"),
        ("zz0", "cat\n", {}, "erase the ZZ from row 1, column 1 on"),
        ("0000", "cat\n", {}, "add a word like ???? to the list, for 1-Across"),
        ("c0x", "cat\n", {}, "free the X in row 1, column 3"),
    ],
)
def test_a_change_is_in_the_pages_words_and_its_remedy_fills_the_grid(rows, words, rules, change):
    workspace = opened(words=word_list(words), **rules).workspace
    document = workspace.begin(grid(rows))
    verdict = advice(workspace, document)["verdict"]
    assert (verdict["change"], verdict["remedy"] is None) == (change, change.startswith("add"))
    if verdict["remedy"]:
        mended = msgspec.convert(msgspec.to_builtins(document) | verdict["remedy"], type(document))
        assert advice(workspace, mended)["verdict"]["fillable"]


def test_a_remedy_that_the_page_cannot_make_is_no_button():
    workspace = opened(words=WORDS).workspace
    document = workspace.begin(xword_cp.parse_grid("3 3\n[xz]..\n.#.\n..."))
    verdict = advice(workspace, document)["verdict"]
    assert (verdict["change"], verdict["remedy"]) == ("allow any letter in row 1, column 1", None)


def test_the_filter_folds_accents_as_the_list_does():
    workspace = opened(words=WORDS, reading=Reading(fold_accents=True)).workspace
    words = advice(workspace, workspace.begin(grid("000")), slot="0,0,A,3", matching="É")["words"]
    assert [each["word"] for each in words["candidates"]] == ["ten"]


def test_a_banned_entry_is_one_finding():
    workspace = opened(words=WORDS, exclude=["cat"]).workspace
    flaws = answers.findings(workspace, workspace.begin(grid("cat/o*e/win")))["flaws"]
    about_it = [(flaw["kind"], flaw["message"]) for flaw in flaws if "CAT" in flaw["message"]]
    assert about_it == [("banned", "1A CAT is banned")]


def test_the_answer_after_a_keystroke_starts_from_the_last_fill(english, monkeypatch):
    def noted_statistics():
        statistics.append(new_statistics())
        return statistics[-1]

    new_statistics, statistics = job.Statistics, []
    monkeypatch.setattr(job, "Statistics", noted_statistics)
    puzzle = xword_cp.read_grid(PUZZLES / "themed-15.txt")
    workspace = opened(words=english, min_score=35).workspace
    document = workspace.begin(puzzle)
    first = advice(workspace, document)["verdict"]["fill"]

    nodes_after, nodes_afresh = 0, 0
    for row, column in [(0, 0), (0, 6), (14, 0), (14, 14)]:
        cells = [list(each) for each in document.cells]
        cells[row][column] = first[row][column]
        assert advice(workspace, replace(document, cells=cells))["verdict"]["fill"] == first
        nodes_after += statistics[-1].nodes
        advice(workspace, replace(workspace.begin(puzzle), cells=cells))  # Another puzzle's.
        nodes_afresh += statistics[-1].nodes
    assert nodes_after < nodes_afresh / 2


def test_fill_and_improve_start_from_the_letters_on_the_page(monkeypatch):
    def best(*arguments, hint, **options):
        hints.append(hint.rows)
        return real_best(*arguments, hint=hint, **options)

    real_best, hints = xword_cp.best, []
    monkeypatch.setattr(xword_cp, "best", best)
    workspace = opened(words=WORDS).workspace
    document = replace(typed(workspace.begin(grid(RING)), "cow"), pencil=[(0, 1), (0, 2)])
    filled(workspace, document, improve=True)
    advice(workspace, document)
    filled(workspace, document)
    assert hints == [grid("cow/0*0/000").rows, grid("cow/a*i/ten").rows]


def test_a_remedy_erases_the_newest_letters_before_it_takes_out_a_theme_entry(english):
    workspace = opened(words=english).workspace
    document = workspace.begin(grid("jazzy/fjord/00000/00000"))
    newest = [(1, column) for column in (4, 3, 2, 1, 0)]
    verdict = advice(workspace, document, newest=newest)["verdict"]
    assert verdict["change"] == "erase the FJORD that you typed last"
    assert verdict["remedy"]["cells"][:2] == [list("jazzy"), list("?????")]


def test_only_as_many_of_the_newest_letters_go_as_must():
    workspace = opened(words=WORDS).workspace
    verdict = advice(workspace, workspace.begin(grid("cx0*t00")), newest=[(0, 4), (0, 1), (0, 0)])[
        "verdict"
    ]
    assert (verdict["change"], verdict["fills_then"]) == ("erase the X that you typed last", True)


def test_improve_offers_nothing_worse_unless_the_grid_breaks_the_rules():
    workspace = opened(words=word_list("cat;60\ncow;50\ncub;60\ncap;70")).workspace
    document = workspace.begin(grid("cat"), [(0, 1), (0, 2)])
    assert first_rows(filled(workspace, document, improve=True)) == ["cap", "cub"]
    best = typed(document, "cap")
    assert "no other fill that scores as much" in filled(workspace, best, improve=True)["notice"]
    banned = replace(best, settings=replace(best.settings, banned=("cap",)))
    assert first_rows(filled(workspace, banned, improve=True)) == ["cat", "cow", "cub"]


def test_a_mirror_symmetric_grid_does_not_pass_as_rotational():
    workspace = opened(words=WORDS).workspace
    document = workspace.begin(grid("*000*/00000/00000"))
    for symmetry, cells in (("mirror", []), ("rotational", [[(0, 0), (0, 4)]])):
        document = replace(document, settings=replace(document.settings, symmetry=symmetry))
        flaws = answers.findings(workspace, document)["flaws"]
        assert [flaw["cells"] for flaw in flaws if flaw["kind"] == "symmetry"] == cells
