"""The commands and options for constructors, and the docs page that walks through them."""

import itertools
import re
import shlex
import shutil
from pathlib import Path

import puz
import pytest

import xword_cp
from support import PUZZLES, RING, ROOT, grid, solutions, spawn, wait_until, write
from xword_cp import Rules
from xword_cp.control import Status, Stopped
from xword_cp.engine.solver import Solver

DAILY = PUZZLES / "daily-15.txt"


@pytest.fixture
def row():
    return write("words.txt", "ant;10/bee;90/cat;50/dog;0"), write("grid.txt", "000")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (["--min-score", 50], "bee cat"),
        (["--min-score", 0], "bee cat ant dog"),
        (["--add", "mine.txt"], "emu cat ant"),
        (["--exclude", "BEE", "--exclude", "ant"], "cat"),
        (["--exclude", "bee,ant"], "cat"),
        (["--exclude-file", "mine.txt"], "cat ant"),
        (["--include", "Y-ak", "--min-score", 80], "yak"),
    ],
)
def test_solve_count_batch_and_suggest_follow_the_same_rules(cli, row, rules, words):
    write("mine.txt", "emu;99/bee;0")
    assert (
        cli("solve", *row, "all", "--out", "-", *rules).out.replace(" ", "").split()
        == words.split()
    )
    assert cli("count", *row, *rules).out == f"{len(words.split())}\n"
    assert cli("batch", row[0], write("grids/a", "000")[:-2], 9, "--json", *rules).json["grids"][0][
        "fills"
    ] == len(words.split())
    assert cli("suggest", *row, "1A", *rules).out.split()[::3] == words.split()


def test_given_entries_may_share_a_run_with_each_other_alone():
    fills = xword_cp.solve(
        ["stop", "atom"], grid("stab*stay*0000"), None, rules=Rules(max_shared=1)
    )
    assert [fill.entries["3A"] for fill in fills] == ["atom"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["--include", "cat", "--exclude", "cat"],
        ["--include", "r2d2"],
        ["--min-score", "nan"],
        ["all", "--min-difference", 1],
        ["--best-floor", "--checkpoint", "run.ck"],
        ["--exclude", "c*"],
        ["--report", "Solutions/sol1.txt"],
    ],
)
def test_requests_that_make_no_sense_are_refused(cli, row, arguments):
    assert cli("solve", *row, *arguments).code == 2
    assert not Path("Solutions").exists()


def test_best_writes_the_best_first_with_a_proof(cli, row):
    fields = cli("solve", *row, 2, "--best", "--json").json
    assert (fields["status"], fields["optimal"], fields["scores"]) == ("complete", True, [90, 50])
    assert solutions() == {"sol1.txt": "b e e\n", "sol2.txt": "c a t\n"}


def test_best_floor_gives_up_points_for_a_better_worst_word(cli):
    puzzle = write("words.txt", "ab;90/ac;10/xy;40/xz;40/qq;45"), write("grid.txt", "00/0*")
    assert cli("solve", *puzzle, "--best", "--json").json["scores"] == [100]
    fields = cli("solve", *puzzle, "--best-floor", "--json").json
    assert (fields["scores"], fields["bound"], fields["optimal"]) == ([80], 80, True)
    assert fields["floor"] == {"score": 40, "next": 45, "next_refuted": True}
    assert (
        "at the floor 40, proven the best; 45 has no fill"
        in cli("solve", *puzzle, "--best-floor").out
    )


def test_a_batch_of_best_fills_shows_their_scores(cli, row):
    write("grids/a.txt", "000"), write("grids/b.txt", "00")
    header, _, first, second, _ = cli("batch", row[0], "grids", "--best").out.splitlines()
    assert header.split()[3:] == ["total", "mean", "lowest"]
    assert first.split()[3:] == ["90", "90", "90", "proven", "the", "best"]
    assert second.split()[3:5] == ["no", "fill:"]


@pytest.mark.parametrize("best", [[], ["--best"]])
def test_prefer_common_favours_everyday_short_words_and_long_phrases(cli, best):
    words = write("words.txt", "aal/cat/zzz;49/aaqxzvbn/absolute/icecream/redhouse")
    inputs = words, write("grid.txt", "000*00000000")
    ran = cli("solve", *inputs, "--prefer-common", "--out", "-", *best)
    assert ran.out.replace(" ", "").strip() == "cat*icecream"
    ranked = cli("suggest", *inputs, "2A", "--prefer-common").out.split()[::3]
    assert ranked == ["icecream", "redhouse", "absolute", "aaqxzvbn"]


def test_suggest_works_on_a_filled_slot(cli):
    words = write("words.txt", "cat;50/cot;60/cut;10/bat;70")
    found = cli("suggest", words, write("grid.txt", "cat/o*e/win"), "1A", "--json").json
    assert [(x["word"], x["mean_score"], x["lowest_score"]) for x in found["candidates"]] == [
        ("cot", 52.5, 50),
        ("cat", 50, 50),
        ("cut", 40, 10),
    ]


@pytest.mark.slow
def test_best_saves_improvements_as_they_come(cli):
    first = Path("Solutions/sol1.txt")
    with spawn("solve", "english", DAILY, "--best", "--time-limit", 120) as process:
        try:
            wait_until(first.exists)
            before = first.read_text()
            wait_until(lambda: first.read_text() != before)
        finally:
            process.kill()
    assert cli("check", "english", DAILY, "Solutions", "--expect", 1).code == 0
    assert "cleared 1 earlier solution" in cli("solve", "english", DAILY).err


def test_best_claims_no_proof_when_time_runs_out(english):
    crossword = xword_cp.read_grid(DAILY)
    ranking = xword_cp.best(english, crossword, 2, time_limit=1.5)
    (plain,) = xword_cp.solve(english, crossword)
    assert (ranking.status, ranking.optimal) == ("timeout", False)
    assert ranking.scores[0] >= ranking.scores[1] > sum(map(english.get, plain.entries.values()))


def test_a_real_grid_takes_all_the_rules_at_once(english):
    rules = Rules(min_score=25, include=["solvable", "python", "solve"], max_shared=4)
    crossword = xword_cp.read_grid(DAILY)
    fills = [
        f.entries for f in xword_cp.solve(english, crossword, 3, rules=rules, min_difference=40)
    ]
    assert len(fills) == 3
    assert all({"solvable", "python", "solve"} < set(fill.values()) for fill in fills)
    assert all(len(a.items() - b.items()) >= 40 for a, b in itertools.combinations(fills, 2))


@pytest.mark.parametrize(
    ("rows", "rules", "conflict", "change"),
    [
        ("cat/0*0/00x", [], ["3A"], "free the X in row 3, column 3"),
        ("zzz/0*0/000", [], ["1D"], "take `zzz` out of 1-Across"),
        (RING, ["--min-score", 60], ["1A"], "lower --min-score to 50"),
        (RING, ["--include", "zebra"], [], "drop --include zebra"),
        (RING, ["--exclude", "win"], ["3A", "2D"], "stop excluding win"),
        ("000*00", [], ["2A"], "add a word like `??` to the list, for 2-Across"),
    ],
)
def test_explain_names_a_conflict_and_a_change(cli, ring, rows, rules, conflict, change):
    ran = cli("explain", ring[0], write("grid.txt", rows), *rules, "--json")
    assert (ran.code, ran.json["change"]) == (1, change)
    assert ran.json["conflict"] == conflict
    assert f"To resolve it, {change}." in cli("explain", ring[0], "grid.txt", *rules).out


def test_explain_marks_the_conflict_and_solve_points_to_it(cli, ring):
    puzzle = ring[0], write("grid.txt", "cat/o*0/wix")
    assert cli("explain", *puzzle).out.startswith(" c  a [t]\n o  # [.]\n w  i [x]\nNo fill")
    assert "xword-cp explain" in cli("solve", *puzzle).err


def test_explain_shows_the_tightest_slots_of_a_grid_that_fills(cli, ring):
    ran = cli("explain", ring[0], write("grid.txt", "000/0*e/000"))
    assert ran.code == 0
    assert "Its tightest slots:\n  2-Down, `?e?`: 1 word\n" in ran.out


def test_explain_says_when_time_left_the_set_unminimised(cli, ring, monkeypatch):
    real = Solver.has_fill

    def out_of_time(solver, part=None, **options):
        if part:
            raise Stopped(Status.TIMEOUT)
        return real(solver, **options)

    monkeypatch.setattr(Solver, "has_fill", out_of_time)
    ran = cli("explain", ring[0], write("grid.txt", "q00/0*0/000"))
    assert (ran.code, "may not be minimal" in ran.out) == (1, True)


def test_suggest_leaves_out_dead_ends_and_marks_what_is_undecided(cli, ring):
    assert cli("suggest", *ring, "2D").out.split() == ["ten", "50", "proven", "win", "50", "proven"]
    hard = write("hard.txt", "/".join(["0" * 9] * 9))
    ran = cli("suggest", "english", hard, "1A", "--time-limit", 0.15, "--json")
    assert (ran.code, {x["proven"] for x in ran.json["candidates"]}) == (3, {False})


def test_the_commands_of_the_walkthrough_do_what_it_says(cli):
    page = (ROOT / "docs/walkthrough.md").read_text("utf-8").replace("\\\n", "")
    page = page.replace("--time-limit 5", "--time-limit 0.3")
    page = page.replace("design english 3", "design english 1 --time-limit 1 --jobs 1")
    for line in re.findall(r"^    ((?:xword-cp|cp|echo) .*)$", page, re.MULTILINE):
        program, *arguments = shlex.split(line, comments=True)
        if program == "cp":
            shutil.copy(*arguments)
        elif program == "echo":
            with open(arguments[-1], "a", encoding="utf-8") as file:
                print(arguments[0], file=file)
        else:
            codes = (0, 1) if arguments[0] == "inspect" else (int("# exit code 1" in line),)
            assert cli(*arguments).code in codes, line

    before, after = (
        {(x["num"], x["dir"]): (x.solution, x.text) for x in [*numbering.across, *numbering.down]}
        for numbering in (
            puz.read(name).clue_numbering() for name in ("draft.puz", "Solutions/sol1.puz")
        )
    )
    changed = {key for key in before if before[key][0] != after[key][0]}
    assert 0 < len(changed) <= 8 + 15  # The across entries of two rows, and those that cross them.
    assert all(before[key] == after[key] for key in before.keys() - changed)
    assert ("TOPBANANA", "The boss") in after.values()
