"""The bundled list `daily`, and all that a program can check of its clues."""

import gzip
import hashlib
import random
import re
from collections import Counter
from pathlib import Path
from string import ascii_lowercase

import pytest

import xword_cp
from support import ROOT, sample, write
from xword_cp.formats.grids.shown_clues import shown_clues
from xword_cp.formats.words.wordlist import DATA
from xword_cp.puzzle.clue_checks import giveaway
from xword_cp.puzzle.words import letters_of

# A clue flags an abbreviation by saying so, or by having one itself.
FLAGGED = re.compile(r"Abbr\.|for short|briefly|in brief|[A-Za-z]\.")


@pytest.fixture(scope="module")
def daily():
    return xword_cp.read_words("daily")


@pytest.fixture(scope="module")
def sources():
    """Each judged entry as it is written, with its score and its clue."""
    files = (ROOT / f"scripts/daily/{letter}.txt" for letter in ascii_lowercase)
    return [line.split(";") for file in files for line in file.read_text("utf-8").splitlines()]


def test_the_list_holds_just_what_its_sources_say(daily, sources):
    judged = {letters_of(entry.lower()): (int(score), clue) for entry, score, clue in sources}
    assert {word: (daily[word], clue) for word, clue in daily.clues.items()} == judged
    assert all(len(word) > 5 and daily[word] < 40 for word in daily.keys() - judged.keys())
    assert daily.notices == ()


def test_the_words_and_scores_never_change_nor_which_have_a_clue(daily):
    """Checkpoints hold a digest of these."""
    lines = sorted(f"{word} {score:g} {word in daily.clues}" for word, score in daily.items())
    assert hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16] == "65fc842c3daa3ffa"


def test_no_screened_word_is_an_entry(daily):
    screened = gzip.decompress((DATA / "screened.txt.gz").read_bytes()).decode().split()
    assert daily.keys() & set(screened) == {"gas"}  # The screening takes it for a form of another.


def test_every_clue_is_short_and_well_formed(sources):
    def is_well_formed(clue):
        is_balanced = clue.count('"') % 2 == 0 and clue.count("(") == clue.count(")")
        has_whole_blanks = set(re.findall("_+", clue)) <= {"___"}
        is_tidy = clue == " ".join(clue.split()) and clue.isprintable()
        starts_well = not clue.split()[0].islower() or not clue[0].isalpha()
        return 3 <= len(clue) <= 60 and is_balanced and has_whole_blanks and is_tidy and starts_well

    assert [line for line in sources if not is_well_formed(line[2])] == []


def test_every_written_abbreviation_is_flagged(sources):
    written = [line for line in sources if line[0].endswith(".") and " " not in line[0]]
    assert len(written) > 100
    assert [line for line in written if not FLAGGED.search(line[2])] == []


def test_no_two_entries_have_one_clue(daily):
    times = Counter(clue.casefold() for clue in daily.clues.values())
    assert [clue for clue, count in times.items() if count > 1] == []


def test_no_clue_holds_a_form_of_its_answer(daily):
    clues = list(daily.clues.items())
    some = random.Random(1).sample(clues, sample(1500, len(clues)))
    assert [(word, clue) for word, clue in some if giveaway(word, clue)] == []


def test_a_users_file_of_that_name_wins(cli):
    assert dict(xword_cp.read_words(write("daily", "cat;7"))) == {"cat": 7}


def test_one_command_gives_a_puzzle_with_clues_and_enumerations(cli):
    options = "--theme", "HOT TEAS", "--size", "7", "--format", "ipuz", "--enumerations", "--clued"
    ran = cli("design", "daily", *options, "--time-limit", "3")
    puzzle = xword_cp.read_grid("Solutions/sol1.ipuz")
    clues = {puzzle.slot(x).pattern: y.with_enumeration for x, y in shown_clues(puzzle).items()}
    assert clues.pop("hotteas") == "(3,4)"
    assert all(re.fullmatch(r".{3,} \([\d,-]+\)", clue) for clue in clues.values())
    assert ran.code == 0


def test_the_entries_that_lack_a_clue_are_named(cli):
    ran = cli("solve", "daily", write("grid.txt", "xqa/**0/**0"), "--format", "puz")
    assert "no clue for 1A XQA; write lines like `word;clue` in the file of --my-words" in ran.err


def test_a_design_on_paper_can_be_given_its_missing_clues(cli):
    ran = cli(
        "design", "daily", "--theme", "anaka", "--size", "5", "--format", "pdf", "--time-limit", 1
    )
    assert "ANAKA" in ran.err
    mine = write("mine.txt", "anaka;Our cat")
    assert cli("export", "Solutions/sol1.ipuz", "sheet.svg", "--my-words", mine, "--mark").code == 0
    sheet = Path("sheet.svg").read_text("utf-8")
    assert (sheet.count('fill="#fff3c4"'), "Our cat" in sheet) == (10, True)  # In puzzle and key.
