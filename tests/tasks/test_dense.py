"""The dense style, held against its rules as they are written out once more here."""

import itertools
import random
import re

import pytest

import xword_cp
from support import grid, sample, write
from xword_cp import Rules, XwordError


def parts(cells):
    """The sizes of the connected parts of some cells."""
    left, sizes = set(cells), []
    while left:
        part = [left.pop()]
        for r, c in part:
            near = left & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            left -= near
            part += near
        sizes.append(len(part))
    return sizes


def is_dense(rows, most_blocks):
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    white = {place for place, cell in cells.items() if cell != "*"}
    blocks = cells.keys() - white
    return (
        len(blocks) <= most_blocks
        and set(parts(blocks)) <= {1}
        and len(parts(white)) == 1
        and all(sum(size > 1 for size in parts(white - {cell})) <= 1 for cell in white)
    )


def entries_of(rows):
    lines = ["".join(line) for line in (*rows, *zip(*rows, strict=True))]
    return [run for line in lines for run in re.findall(r"[^*]{2,}", line)]


def dense(words, limit=1, **options):
    options = {"allow_dupes": True, "time_limit": 3, "jobs": 1, **options}
    return xword_cp.design(words, limit, style="dense", **options)


def random_list(chance, letters, longest):
    every = (
        "".join(w) for n in range(2, longest + 1) for w in itertools.product(letters, repeat=n)
    )
    return {word: chance.choice([1] * 9 + [0, 20]) for word in every if chance.random() < 0.6}


def test_random_grids_meet_the_style_and_every_rule():
    made = 0
    for seed in range(sample(12, 120)):
        chance = random.Random(seed)
        size = chance.randint(3, 5), chance.randint(4, 5)
        scores = random_list(chance, chance.choice(["abcde", "αβγδε", "あいうえお"]), 5)
        some = [word for word in scores if len(word) < 5]
        rules = Rules(
            include=some[-1:] if seed % 3 == 0 else [],
            exclude=chance.sample(some[:-1], 20),
            max_shared=chance.choice([None, 3]),
        )
        most = chance.randint(2, 6)
        symmetry = chance.choice([None, None, "rotational", "mirror"])
        options = {"rules": rules, "max_blocks": most, "symmetry": symmetry, "seed": seed}
        for fill in dense(scores, size=size, time_limit=1, **options).fills:
            made += 1
            entries = entries_of(fill.rows)
            assert is_dense(fill.rows, most), seed
            assert len(set(entries)) == len(entries), seed
            assert set(rules.include) <= set(entries), seed
            chosen = set(entries).difference(rules.include)
            assert all(scores[word] > 0 and word not in rules.exclude for word in chosen), seed
            found = xword_cp.inspect(scores, fill, rules=rules, style="dense")
            assert {flaw.kind for flaw in found.flaws} <= {"dupe", "weak"}, seed
            assert symmetry is None or found.symmetry != "none", seed
    assert made > sample(9, 100)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e9])
def test_it_reaches_the_highest_total_of_a_small_grid_at_any_scale(scale):
    scores = random_list(random.Random(3), "abc", 3)
    totals = []
    for cells in itertools.product("abc*", repeat=9):
        rows = cells[:3], cells[3:6], cells[6:]
        if cells.count("*") <= 2 and all(scores.get(word) for word in entries_of(rows[:1])):
            entries = entries_of(rows)
            is_sound = all(map(scores.get, entries)) and len(set(entries)) == len(entries)
            if is_sound and is_dense(rows, 2):
                totals.append(sum(map(scores.get, entries)))
    scaled = {word: score * scale for word, score in scores.items()}
    assert dense(scaled, size=3, max_blocks=2).scores == pytest.approx([max(totals) * scale])


def test_wanted_words_go_in_with_their_clues_and_the_rest_are_named(cli):
    wanted = "Oslo;Where we met/Zelda;The cat/Bo Peep;First costume/supercalifragilistic;Too long"
    options = "--style", "dense", "--size", "7", "--want", write("want.txt", wanted)
    ran = cli("design", "daily", *options, "--format", "ipuz", "--time-limit", "3", "--json")
    assert ran.json["placed"] == [["oslo", "zelda", "bopeep"]]
    assert ran.json["left_out"] == [["supercalifragilistic"]]
    assert "placed 3 of 4: OSLO, ZELDA, BO PEEP" in ran.err
    puzzle = xword_cp.read_grid("Solutions/sol1.ipuz")
    assert is_dense(puzzle.rows, 9)
    assert {slot.pattern: slot.clue for slot in puzzle.slots}["oslo"] == "Where we met"
    assert ran.json["lowest_scores"][0] >= 30  # The scores are the list's own.


def test_a_start_and_a_theme_stay_and_grids_of_one_run_differ(english):
    start = grid("xqz*00/000000/000000/000000/000000/000000")
    words = {**dict.fromkeys(map("".join, itertools.product("aeiouxqz", repeat=2)), 9), **english}
    one, other = dense(words, 2, start=start, theme=["anaka"], rules=Rules(no_reuse=True)).fills
    for fill in (one, other):
        assert "".join(fill.rows[0][:4]) == "xqz*"
        assert is_dense(fill.rows, 7)
    assert set(entries_of(one.rows)) & set(entries_of(other.rows)) == {"xqz", "anaka"}


def test_past_62_letters_the_rarest_are_left_out(caplog):
    letters = [chr(0x4E00 + number) for number in range(70)]
    words = [*map("".join, itertools.product(letters[:4], repeat=3)), *(x + x for x in letters)]
    with caplog.at_level("INFO", "xword_cp"):
        assert dense(words, size=3, time_limit=0.5).fills
    assert "62 commonest letters" in caplog.text


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("0*000/00000/000*0/00000", []),
        ("0**00/00000/00000/00000", ["touching"]),
        ("00*00/0*000/000*0/00000", ["choke"]),
    ],
)
def test_inspect_knows_the_style(rows, expected):
    flaws = xword_cp.inspect([], grid(rows), style="dense").flaws
    assert [flaw.kind for flaw in flaws] == expected
    assert is_dense(rows.split("/"), 20) == (not flaws)


def test_a_start_that_is_not_dense_is_refused():
    with pytest.raises(XwordError, match="not dense"):
        dense(["at"], start=grid("0**0/0000/0000"))


def test_failing_is_no_proof_unless_there_is_no_word():
    words = random_list(random.Random(1), "abc", 3)
    found = dense(words, size=3, rules=Rules(include=["aaa", "bbb", "ccc", "abc", "cba", "bab"]))
    assert (found.status, found.fills) == ("timeout", ())
    assert dense(words, 30, size=3, time_limit=1).status == "timeout"
    assert "no word" in dense(words, size=3, rules=Rules(min_score=99)).reason
