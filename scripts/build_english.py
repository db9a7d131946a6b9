"""Rebuild the bundled list `english` from Debian's `scowl` package.

apt-get install scowl && pip install '.[wordlist]' && python scripts/build_english.py
"""

import gzip
import shutil
import tomllib
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from xword_cp.formats.words.wordlist import BUNDLED_PATH
from xword_cp.puzzle.words import fold

SCOWL = Path("/usr/share/dict/scowl")
COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
SCREENING = Path(__file__).with_name("screening.toml")

# SCOWL's size is that of the smallest dictionary that would have the word.
SCORE_BY_SIZE = {10: 60, 20: 60, 35: 50, 40: 45, 50: 40, 55: 35, 60: 35, 70: 25, 80: 15}
# Past these sizes, names are too obscure for a crossword.
LARGEST_SIZE = {"words": 80, "upper": 60, "proper-names": 50}
ENDINGS = ("s", "es", "ed", "ing", "ings", "er", "ers", "est", "y", "ier", "iest", "ish", "ly")


def scowl_words() -> dict[str, int]:
    scores: dict[str, int] = {}
    for size, score in SCORE_BY_SIZE.items():
        for kind in (kind for kind, largest in LARGEST_SIZE.items() if size <= largest):
            for path in (
                SCOWL / f"{spelling}-{kind}.{size}" for spelling in ("english", "american")
            ):
                for entry in path.read_text("utf-8").split() if path.exists() else ():
                    word = fold(entry, accents=True)
                    # Capitals past the first mark an abbreviation or a brand.
                    if word.isascii() and word.isalpha() and entry[1:] == entry[1:].lower():
                        scores.setdefault(word, score)
    return scores


def inflections(word: str) -> Iterator[str]:
    """The word, and every way that English might spell it with an ending."""
    yield word
    stems = {word, word + word[-1], word.removesuffix("e"), word.removesuffix("y") + "i"}
    yield from (stem + ending for stem in stems for ending in ENDINGS)


def offensive(words: dict[str, int]) -> set[str]:
    """Those of `words` that better-profanity's list and our corrections to it screen out."""
    screening = {
        key: text.split() for key, text in tomllib.loads(SCREENING.read_text("utf-8")).items()
    }
    listed = distribution("better-profanity").locate_file("better_profanity/profanity_wordlist.txt")
    stems = set(Path(str(listed)).read_text("utf-8").lower().splitlines()) | set(screening["block"])
    stems = (stems & words.keys()) - set(screening["keep"])
    blocked = {form for stem in stems for form in inflections(stem)}
    blocked |= {
        word
        for word in words
        if any(root in word for root in screening["roots"])
        and not any(part in word for part in screening["innocent"])
    }
    return (blocked & words.keys()) - set(screening["keep"])


def main() -> None:
    if not SCOWL.is_dir():
        raise SystemExit(f"{SCOWL} is missing; install Debian's scowl package")
    words = scowl_words()
    blocked = offensive(words)
    text = "".join(f"{word};{words[word]}\n" for word in sorted(words.keys() - blocked))
    BUNDLED_PATH.write_bytes(gzip.compress(text.encode(), mtime=0))
    shutil.copyfile(COPYRIGHT, BUNDLED_PATH.with_name("SCOWL-COPYRIGHT"))
    print(f"{len(words) - len(blocked):,} words written, {len(blocked):,} screened out")


if __name__ == "__main__":
    main()
