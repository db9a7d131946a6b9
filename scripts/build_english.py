"""Rebuild `english`, `british` and the words screened out of them, from Debian's `scowl` package.

apt-get install scowl && pip install '.[wordlist]' && python scripts/build_english.py

SCOWL has a file for each *spelling* (shared English, American, British), *kind* of word and *size*.
A word's size is that of the smallest dictionary that would have it.
"""

import gzip
import shutil
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
SCREENING = Path(__file__).with_name("screening.toml")
DATA = Path(__file__).parents[1] / "xword_cp" / "data"

# The smaller the dictionary that has a word, the better the word is known.
SCORE_BY_SIZE = {10: 60, 20: 60, 35: 50, 40: 45, 50: 40, 55: 35, 60: 35, 70: 25, 80: 15}
# Past these sizes, words of each kind are too obscure for a crossword.
LARGEST_SIZE_BY_KIND = {"words": 80, "upper": 60, "proper-names": 50}
# A word that is screened out takes its forms with these endings along.
ENDINGS = ("s", "es", "ed", "ing", "ings", "er", "ers", "est", "y", "ier", "iest", "ish", "ly")


def scowl_words(spelling: str) -> dict[str, int]:
    """Return the score of each word of shared English and of one country's spelling."""
    scores: dict[str, int] = {}
    for size, score in SCORE_BY_SIZE.items():
        for entry in scowl_entries(spelling, size):
            if entry[1:] != entry[1:].lower():
                continue  # A capital past the first letter marks an abbreviation or a brand.
            word = without_accents(entry.lower())
            if word.isascii() and word.isalpha():
                scores.setdefault(word, score)  # The smallest size comes first, and counts.
    return scores


def scowl_entries(spelling: str, size: int) -> Iterator[str]:
    for kind, largest_size in LARGEST_SIZE_BY_KIND.items():
        if size <= largest_size:
            yield from scowl_files(spelling, kind, size)


def scowl_files(spelling: str, kind: str, size: int) -> Iterator[str]:
    """Yield the entries of one kind and size, from shared English and from one spelling."""
    for prefix in ("english", spelling):
        path = SCOWL / f"{prefix}-{kind}.{size}"
        if path.exists():
            yield from path.read_text("utf-8").split()


def require_scowl() -> None:
    if not SCOWL.is_dir():
        raise SystemExit(f"{SCOWL} is missing; install Debian's scowl package")


def without_accents(word: str) -> str:
    # Of SCOWL's letters, ø alone is not a plain letter and an accent to Unicode.
    letters_and_accents = unicodedata.normalize("NFD", word.replace("ø", "o"))
    return "".join(sign for sign in letters_and_accents if not unicodedata.combining(sign))


def inflections(word: str) -> Iterator[str]:
    """Yield the word, and every way that English might spell it with an ending."""
    yield word
    # As in WALKED, STOPPED, BAKED and TRIED.
    stems = {word, word + word[-1], word.removesuffix("e"), word.removesuffix("y") + "i"}
    for stem in stems:
        for ending in ENDINGS:
            yield stem + ending


def offensive(words: set[str]) -> set[str]:
    """Return the words that better-profanity's blocklist and our corrections to it screen out."""
    corrections = {
        key: set(text.split()) for key, text in tomllib.loads(SCREENING.read_text("utf-8")).items()
    }
    path = distribution("better-profanity").locate_file("better_profanity/profanity_wordlist.txt")
    blocklist = set(Path(str(path)).read_text("utf-8").lower().splitlines()) | corrections["block"]

    blocked: set[str] = set()
    for word in (blocklist & words) - corrections["keep"]:
        blocked.update(inflections(word))
    for word in words:
        has_root = any(root in word for root in corrections["roots"])
        if has_root and not any(part in word for part in corrections["innocent"]):
            blocked.add(word)
    return (blocked & words) - corrections["keep"]


def write(name: str, lines: Iterable[str]) -> None:
    """Write a gzip file. One with the same text stays, whatever zlib would make of it now."""
    path = DATA / name
    content = "".join(f"{line}\n" for line in lines).encode()
    if not path.exists() or gzip.decompress(path.read_bytes()) != content:
        path.write_bytes(gzip.compress(content, mtime=0))


def main() -> None:
    require_scowl()
    screened: set[str] = set()
    for name, spelling in (("english", "american"), ("british", "british")):
        scores = scowl_words(spelling)
        blocked = offensive(set(scores))
        kept = sorted(scores.keys() - blocked)
        write(f"{name}.dict.gz", (f"{word};{scores[word]}" for word in kept))
        print(f"{name}: {len(kept):,} words written, {len(blocked):,} screened out")
        screened |= blocked
    write("screened.txt.gz", sorted(screened))
    shutil.copyfile(COPYRIGHT, DATA / "SCOWL-COPYRIGHT")


if __name__ == "__main__":
    main()
