"""Designed grids, held against rules that are written out once more."""

import itertools
import re
import threading
from pathlib import Path

import pytest

import xword_cp
from support import PUZZLES, grid, sample, solutions, write
from xword_cp import Rules, Status, XwordError

TWINS = {
    "rotational": lambda rows: [row[::-1] for row in rows[::-1]],
    "mirror": lambda rows: [row[::-1] for row in rows],
    "none": list,
}


def runs(rows):
    return [re.findall(r"[^*]+", "".join(line)) for line in rows], [
        re.findall(r"[^*]+", "".join(line)) for line in zip(*rows, strict=True)
    ]


def is_sound(rows, symmetry, most, british=False):
    shape = [re.sub(r"[^*]", "0", row) for row in rows]
    entries = [run for lines in runs(rows) for line in lines for run in line]
    entries = [run for run in entries if len(run) > 1 or not british]
    white = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "*"}
    reached = sorted(white)[:1]
    for r, c in reached:
        reached += white & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} - set(reached)
    symmetric = TWINS[symmetry](shape) == shape
    return (
        symmetric
        and 0 < len(entries) <= most
        and min(map(len, entries)) > 2
        and len(reached) == len(white)
    )


def first(words, limit=1, **options):
    """The first grids, however long they take on a busy machine."""
    done = threading.Event()

    def stop_at_limit(now):
        if now.fills == limit:
            done.set()

    options |= {"time_limit": 150, "cancel": done, "progress": stop_at_limit}
    return [
        list(map("".join, fill.rows)) for fill in xword_cp.design(words, limit, **options).fills
    ]


@pytest.mark.parametrize(
    ("size", "symmetry", "theme", "seed"),
    [
        (15, "rotational", ["smart cookie", "couch potato", "top banana"], 0),
        ((9, 11), "rotational", ["bad apple", "sour milk"], 1),
        (9, "mirror", ["bananas", "apple"], 2),
        (8, "none", ["cherry"], 3),
        (6, "rotational", [], 4),
    ],
)
def test_a_designed_grid_obeys_its_rules(english, size, symmetry, theme, seed):
    options = {"size": size, "symmetry": symmetry, "theme": theme, "seed": seed, "max_words": 78}
    grids = first(english, 2, rules=Rules(min_score=25), **options)
    assert len({re.sub("[a-z]", "0", "".join(rows)) for rows in grids}) == 2
    theme = {entry.replace(" ", "") for entry in theme}
    for rows in grids:
        across, down = ([run for line in lines for run in line] for lines in runs(rows))
        assert is_sound(rows, symmetry, 78)
        assert theme <= set(across)
        assert all(english[word] >= 25 for word in {*across, *down} - theme)
        marked = [
            re.sub(
                "[a-z]", "0", re.sub(rf"\b({'|'.join(theme)})\b", lambda x: "T" * len(x[0]), row)
            )
            for row in rows
        ]
        assert TWINS[symmetry](marked) == marked
        if min(map(len, theme), default=0) >= 9:
            assert max(map(len, set(across) - theme)) <= min(map(len, theme))
        flaws = xword_cp.inspect(english, grid("/".join(rows))).flaws
        assert "dupe" not in [flaw.kind for flaw in flaws]


def test_a_lattice_has_every_second_letter_checked(english):
    (rows,) = first(english, size=11, style="british", rules=Rules(include=["crossword"]))
    assert is_sound(rows, "rotational", 20, british=True)
    corners = itertools.product((0, 1), repeat=2)
    assert any({x for row in rows[r::2] for x in row[c::2]} == {"*"} for r, c in corners)
    assert "crossword" in [run for lines in runs(rows) for line in lines for run in line]
    assert not {"unchecked", "short"} & {
        x.kind for x in xword_cp.inspect(english, grid("/".join(rows)), style="british").flaws
    }


def test_a_start_keeps_its_blocks_and_letters_and_gets_their_twins(english):
    (rows,) = first(english, start=grid("000*000/0000000/0000000/0zebra0/0000000/0000000/0000000"))
    assert (rows[0][3], rows[6][3], rows[3][1:6]) == ("*", "*", "zebra")
    assert is_sound(rows, "rotational", 22)


@pytest.mark.parametrize("length", sample([4, 10], range(4, 16)))
def test_a_lattice_takes_a_seed_of_any_length(english, length):
    seed = next(word for word, score in english.items() if len(word) == length and score >= 50)
    (rows,) = first(english, style="british", rules=Rules(include=[seed]), jobs=1)
    assert is_sound(rows, "rotational", 32, british=True)
    assert seed in [run for lines in runs(rows) for line in lines for run in line]


def test_lattices_come_in_every_parity(english):
    found = xword_cp.design(english, 12, style="british", size=9, jobs=1, time_limit=4).fills
    parities = {
        (r, c)
        for fill, r, c in itertools.product(found, (0, 1), (0, 1))
        if {cell for row in fill.rows[r::2] for cell in row[c::2]} == {"*"}
    }
    assert len(parities) == 4


@pytest.mark.parametrize(("name", "style"), [("lattice-13", "british"), ("daily-15", "american")])
def test_a_complete_pattern_to_start_from_is_kept(english, name, style):
    start = xword_cp.read_grid(PUZZLES / f"{name}.txt")
    (rows,) = first(english, start=start, style=style)
    assert [re.sub(r"\w", "?", row) for row in rows] == list(map("".join, start.rows))


def test_too_few_grids_get_a_reason(cli):
    ran = cli("design", write("words.txt", "cab/ore/wed/cow/are/bed"), "3", "--size", "3")
    assert "only 1 of the 3 grids could be made: no other pattern has a fill" in ran.err


def test_the_limit_on_blocks_is_a_rule(english):
    (rows,) = first(english, size=6, max_blocks=2)
    assert "".join(rows).count("*") <= 2
    assert xword_cp.design(english, size=7, style="british", max_blocks=8).reason


@pytest.mark.slow
def test_no_other_long_entry_lies_on_the_theme(english):
    theme = ["smartcookie", "couchpotato"]
    (fill,) = xword_cp.design(english, theme=theme, jobs=1, time_limit=4).fills
    rows = {slot.pattern: slot.cells[0][0] for slot in fill.grid.slots if slot.across}
    rivals = [row for entry, row in rows.items() if len(entry) >= 10 and entry not in theme]
    assert all(abs(row - rows[entry]) > 1 for row in rivals for entry in theme)
    assert abs(rows[theme[0]] - rows[theme[1]]) > 2


@pytest.mark.parametrize("symmetry", ["rotational", "mirror"])
@pytest.mark.parametrize("size", sample([(3, 4), (4, 4)], [(3, 4), (4, 4), (3, 7)]))
def test_no_pattern_agrees_with_brute_force(size, symmetry):
    height, width = size
    halves = itertools.product(
        "0*",
        repeat=(height * width + 1) // 2
        if symmetry == "rotational"
        else height * ((width + 1) // 2),
    )
    every = []
    for half in map("".join, halves):
        if symmetry == "rotational":
            cells = half + half[::-1][height * width % 2 :]
            every.append([cells[at : at + width] for at in range(0, len(cells), width)])
        else:
            lefts = re.findall("." * ((width + 1) // 2), half)
            every.append([left + left[::-1][width % 2 :] for left in lefts])
    reasons = set()
    for most, theme in itertools.product((5, 7, 8, 10), ([], ["abc", "def"])):

        def holds_theme(rows, theme=theme):
            threes = [
                (r, x.start())
                for r, row in enumerate(rows)
                for x in re.finditer("(?<!0)000(?!0)", row)
            ]
            return len(threes) >= len(theme)

        exists = any(is_sound(rows, symmetry, most) and holds_theme(rows) for rows in every)
        if not (theme and symmetry == "mirror" and width == 4):
            options = {"size": size, "symmetry": symmetry, "max_words": most, "theme": theme}
            ranking = xword_cp.design(["xyz"], allow_dupes=True, time_limit=None, jobs=1, **options)
            assert (ranking.status, ranking.fills) == (Status.COMPLETE, ())
            assert (ranking.reason == "no pattern can be filled") == exists, (most, theme)
            reasons.add(ranking.reason)
    assert len(reasons) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"theme": ["top banana", "big cheese", "bad apple"]}, r"lengths 8 \(BADAPPLE\)\."),
        ({"theme": ["a very long entry indeed"]}, "3 to 15 letters"),
        ({"theme": ["R2D2", "C3PO"]}, "no other signs"),
        ({"size": 14, "style": "british"}, "odd size"),
        ({"rules": Rules(include=["supercalifragilistic"])}, "an entry here has 3 to 15 letters"),
        ({"theme": list(map("".join, itertools.product("abcdef", repeat=3)))}, "15 rows hold"),
        ({"scheduler": "tcp://127.0.0.1:1"}, "needs"),
        ({"size": 40}, "3 to 25 cells"),
        ({"size": 5, "start": grid("000/000/000")}, "is 3x3, not 5x5"),
    ],
)
def test_a_brief_that_cannot_be_met_is_refused(options, message):
    with pytest.raises(XwordError, match=message):
        xword_cp.design(["cat"], **options)


def test_the_command_writes_its_grids_as_solve_does(cli):
    words = write("words.txt", "cab/ore/wed/cow/are/bed")
    ran = cli("design", words, 2, "--size", 3, "--json", "--report", "grids.html")
    assert (ran.code, ran.json["status"], ran.json["patterns"][0]["words"]) == (0, "complete", 6)
    assert cli("check", words, write("grid.txt", "000/000/000"), "Solutions").code == 0
    assert len(solutions()) == 1
    assert "6 words, 0 blocks" in Path("grids.html").read_text("utf-8")
    ran = cli("design", words, "--size", "3x4", "--max-words", 5)
    assert (ran.code, "no pattern meets the rules" in ran.out) == (1, True)


def test_a_lattice_to_start_from_gets_a_hint_of_its_style(cli, ring):
    ran = cli("design", ring[0], "--from", write("lattice.txt", "000/0*0/000"))
    assert (ran.code, "--style british" in ran.err) == (1, True)


def test_a_theme_that_does_not_pair_off_gets_advice_in_the_callers_terms(cli, ring):
    with pytest.raises(XwordError, match=r"; or try `symmetry='mirror'`, or `include`"):
        xword_cp.design(["cat"], theme=["pear"])
    assert "centre; or try --symmetry mirror" in cli("design", ring[0], "--theme", "pear").err


def test_among_equal_scores_an_english_list_gets_everyday_words_by_default():
    daily = xword_cp.read_words("daily")
    tied = {word: 50 for word in daily if len(word) <= 5}

    def mean_judgement(**options):
        (fill,) = xword_cp.design(tied, size=5, time_limit=3, jobs=1, **options).fills
        return sum(map(daily.get, fill.entries.values())) / len(fill.entries)

    assert mean_judgement() > 56 > 52 > mean_judgement(prefer_common=False)
