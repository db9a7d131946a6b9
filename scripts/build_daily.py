"""Rebuild the bundled list `daily` from the files in `daily/`, and from Debian's `scowl` package.

apt-get install scowl && pip install '.[wordlist]' && python scripts/build_daily.py

The files `a.txt` to `z.txt` have the judged entries, as `entry;score;clue`. SCOWL adds those of its
longer words that are in neither these nor `rejected.txt`. They get a low score, and no clue.
"""

import gzip
from pathlib import Path
from string import ascii_lowercase

from build_english import DATA, require_scowl, scowl_files, without_accents, write

SOURCES = Path(__file__).with_name("daily")

# Every shorter entry has been judged, so SCOWL adds none.
SHORTEST_UNJUDGED = 6
# The score of an unjudged word, by its size in SCOWL. All are below those of fair, judged entries.
SCORE_BY_SIZE = {10: 35, 20: 35, 35: 35, 40: 30, 50: 30}


def lines_of(name: str) -> list[str]:
    lines = (SOURCES / name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def letters_of(entry: str) -> str:
    return "".join(filter(str.isalpha, entry.lower()))


def judged_lines() -> dict[str, str]:
    """The list's line for each judged entry, by its letters."""
    lines = {}
    for letter in ascii_lowercase:
        for line in lines_of(f"{letter}.txt"):
            entry, score, clue = line.split(";")
            if letters_of(entry) in lines:
                raise SystemExit(f"{letter}.txt has the letters of {entry} twice")
            # Only spaces and hyphens matter to an enumeration. And with its apostrophe, LET'S
            # would be skipped as the possessive of a listed word.
            spelling = entry.lower().replace("'", "").replace(".", "")
            lines[letters_of(entry)] = f"{spelling};{score};{clue}"
    return lines


def unjudged_scores() -> dict[str, int]:
    scores: dict[str, int] = {}
    for size, score in SCORE_BY_SIZE.items():
        for word in map(without_accents, scowl_files("american", "words", size)):
            if len(word) >= SHORTEST_UNJUDGED and word == letters_of(word):
                scores.setdefault(word, score)
    screened = gzip.decompress((DATA / "screened.txt.gz").read_bytes()).decode().split()
    for word in (*lines_of("rejected.txt"), *screened):
        scores.pop(word, None)
    return scores


def main() -> None:
    require_scowl()
    judged = judged_lines()
    lines = {word: f"{word};{score}" for word, score in unjudged_scores().items()} | judged
    write("daily.dict.gz", (lines[word] for word in sorted(lines)))
    print(f"daily: {len(lines):,} entries, of which {len(judged):,} have a clue")


if __name__ == "__main__":
    main()
