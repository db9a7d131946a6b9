import os

import pytest

from support import write

FIRST, SECOND = "c a t/o * e/w i n", "c o w/a * i/t e n"


def test_every_wrong_or_repeated_fill_is_named_and_nothing_changed(cli):
    files = {
        1: FIRST,
        2: "3/CAT/O*E/WIN",
        3: "c a t/a * e/t e n",
        4: "c a t/o * e/w o n",
        5: "c a t/o x e/w 0 n",
        6: "c a t",
        7: "c a t/o */w i n",
        9: "c a t/u * e/t a n",
    }
    for number, rows in files.items():
        write(f"out/sol{number}.txt", rows)
    words = write("words.txt", "cat/cow/ten/win/tan/cut;0")
    ran = cli("check", words, write("grid.txt", "000/0*0/000"), "out")
    assert ran.code == 1
    assert ran.out.splitlines() == [
        "sol9.txt: the numbering jumps: there is no sol8",
        "sol2.txt: the same fill as sol1.txt",
        "sol3.txt: 1-Down repeats 1-Across, 'cat'",
        "sol3.txt: 2-Down repeats 3-Across, 'ten'",
        "sol4.txt: 3-Across, 'won', is not in the word list",
        "sol5.txt: row 2, column 2 should be '*', as in the grid",
        "sol5.txt: row 3, column 2 needs a letter",
        "sol6.txt: it is 1x3, but the grid is 3x3",
        "sol7.txt: line 2: this row has 2 cells, but should have 3",
        "sol9.txt: 1-Down, 'cut', has the score 0",
        "10 faults; 1 valid, distinct fill in 8 files",
    ]
    assert len(os.listdir("out")) == len(files)


@pytest.mark.parametrize(
    ("fills", "expect", "fault"),
    [
        ([FIRST], 1, None),
        ([FIRST, SECOND], 10, None),
        ([FIRST, SECOND], "all", None),
        ([FIRST], 10, "1 valid fill, but there should be 2"),
        ([], 1, "0 valid fills, but there should be 1"),
        ([FIRST, SECOND], 1, "2 valid fills, but only 1 should be there"),
    ],
)
def test_expect_wants_k_fills_or_all_there_are(cli, ring, fills, expect, fault):
    os.mkdir("out")
    for number, rows in enumerate(fills, 1):
        write(f"out/sol{number}.txt", rows)
    ran = cli("check", *ring, "out", "--expect", expect, "--json")
    assert ran.json["faults"] == ([{"file": None, "cause": fault}] if fault else [])
    assert (ran.code, ran.json["ok"]) == (1 if fault else 0, not fault)


def test_an_expectation_that_cannot_be_settled_in_time_is_no_verdict(cli):
    hard = write("grid.txt", "/".join(["0" * 9] * 9))
    assert cli("check", "english", hard, ".", "--expect", 1, "--time-limit", 0.05).code == 3


def test_a_missing_folder_is_bad_input(cli, ring):
    assert cli("check", *ring, "gone") == (2, "", "error: gone: there is no such folder\n")
