"""Rebuild the bundled lists, and the words screened out of them, from Debian's `scowl` package.

apt-get install scowl && pip install '.[wordlist]' && python scripts/build_english.py
"""

import gzip
import shutil
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

from xword_cp.formats.words.wordlist import DATA
from xword_cp.puzzle.words import fold

SCOWL = Path("/usr/share/dict/scowl")
COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
SCREENING = Path(__file__).with_name("screening.toml")

# SCOWL's size is that of the smallest dictionary that would have the word.
SCORE_BY_SIZE = {10: 60, 20: 60, 35: 50, 40: 45, 50: 40, 55: 35, 60: 35, 70: 25, 80: 15}
# Past these sizes, names are too obscure for a crossword.
LARGEST_SIZE = {"words": 80, "upper": 60, "proper-names": 50}
ENDINGS = ("s", "es", "ed", "ing", "ings", "er", "ers", "est", "y", "ier", "iest", "ish", "ly")


def scowl_words(country: str) -> dict[str, int]:
    scores: dict[str, int] = {}
    for size, score in SCORE_BY_SIZE.items():
        for kind in (kind for kind, largest in LARGEST_SIZE.items() if size <= largest):
            for path in (SCOWL / f"{spelling}-{kind}.{size}" for spelling in ("english", country)):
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


def write(name: str, lines: Iterable[str]) -> None:
    """A file with the same text stays as it is, whatever zlib would make of it now."""
    path, text = DATA / name, "".join(f"{line}\n" for line in lines).encode()
    if not path.exists() or gzip.decompress(path.read_bytes()) != text:
        path.write_bytes(gzip.compress(text, mtime=0))


def main() -> None:
    if not SCOWL.is_dir():
        raise SystemExit(f"{SCOWL} is missing; install Debian's scowl package")
    screened: set[str] = set()
    for name, spelling in (("english", "american"), ("british", "british")):
        words = scowl_words(spelling)
        screened |= (blocked := offensive(words))
        write(f"{name}.dict.gz", (f"{x};{words[x]}" for x in sorted(words.keys() - blocked)))
        print(f"{name}: {len(words) - len(blocked):,} words written, {len(blocked):,} screened out")
    write("screened.txt.gz", sorted(screened))
    shutil.copyfile(COPYRIGHT, DATA / "SCOWL-COPYRIGHT")


if __name__ == "__main__":
    main()
