import random
from pathlib import Path

import pytest

import xword_cp
from support import RING, sample, write
from xword_cp import Rules
from xword_cp.puzzle.words import WordList


def test_the_best_fill_has_the_most_value_and_then_the_best_other_words(random_puzzles):
    decided = 0
    for puzzle in random_puzzles:
        chance = random.Random(puzzle.seed)
        used = sorted({word for entries in puzzle.fills for word in entries.values()})
        # These would be allowed anyway, so that the puzzle has the same fills with them.
        floor = puzzle.rules.min_score or 1
        sound = [word for word in used if puzzle.scores.get(word, 0) >= floor]
        if len(sound) < 3 or puzzle.rules.clued:
            continue
        want = {word: chance.choice([1, 2, 7]) for word in chance.sample(sound, 3)}
        found = xword_cp.best(puzzle.words, puzzle.grid, want=want, **puzzle.options)
        (fill,) = found.fills
        values = [sum(want.get(word, 0) for word in entries.values()) for entries in puzzle.fills]
        assert fill.entries in puzzle.fills
        assert sum(map(want.get, found.placed[0])) == max(values)
        assert sorted(found.placed[0] + found.left_out[0]) == sorted(want)
        assert found.scores == (sum(puzzle.scores.get(w, 50) for w in fill.entries.values()),)
        decided += min(values) < max(values)
    assert decided > sample(10, 100)


def test_words_count_by_length_and_the_others_by_score():
    words = {"cat": 10, "cow": 90, "cot": 20, "ten": 90, "win": 90, "tin": 20}
    found = xword_cp.best(words, xword_cp.parse_grid("c00\n0*0\n000"), want=["cat", "zebra"])
    assert sorted(found.fills[0].entries.values()) == ["cat", "cow", "ten", "win"]
    assert (found.placed, found.left_out, found.bound) == ((("cat",),), (("zebra",),), None)


def test_a_wanted_word_needs_no_listing_score_or_clue_but_may_be_excluded():
    words = WordList(
        {"cat": 60, "ten": 60, "win": 60}, dict.fromkeys(["cat", "ten", "win"], "Clue")
    )
    ring = xword_cp.parse_grid(RING.replace("/", "\n"))
    rules = Rules(min_score=55, clued=True)
    assert xword_cp.best(words, ring, want=["cqw"], rules=rules).placed == (("cqw",),)
    assert not xword_cp.best(words, ring, want=["cqw"], rules=Rules(exclude=["cqw"])).fills


@pytest.mark.parametrize("style", ["american", "british"])
def test_a_design_takes_wanted_words_and_keeps_its_theme_and_limits(english, style):
    want = ["oslo", "zelda", "tango", "lemon", "paella", "emma", "rosie", "maple", "devon"]
    options = {"size": 9, "theme": ["seaside"], "max_blocks": 28, "jobs": 1, "time_limit": 3}
    found = xword_cp.design(english, want=want, style=style, **options)
    inspection = xword_cp.inspect(english, found.fills[0], theme=want, style=style)
    assert {flaw.kind for flaw in inspection.flaws} <= {"weak"}
    assert "seaside" in found.fills[0].entries.values()
    assert inspection.blocks <= 28
    assert len(found.placed[0]) >= 3


def test_a_sheet_shades_the_wanted_words_and_no_other_format_is_taken(cli):
    inputs = write("words.txt", "cat/cow/ten/win"), write("grid.txt", RING)
    wanting = "--want", write("want.txt", "cat;Our pet"), "--mark"
    assert cli("solve", *inputs, *wanting).code == 2
    assert cli("solve", *inputs, *wanting, "--format", "pdf").code == 0
    assert cli("export", write("full.txt", "cat/o*e/win"), "sheet.svg", *wanting).code == 0
    sheet = Path("sheet.svg").read_text("utf-8")
    assert (sheet.count('fill="#fff3c4"'), "Our pet" in sheet) == (6, True)  # In puzzle and key.


def test_no_output_replaces_the_file_of_wanted_words(cli):
    inputs = write("words.txt", "cat/cow/ten/win"), write("grid.txt", RING)
    assert cli("solve", *inputs, "--want", write("Solutions/sol1.txt", "cat")).code == 2
