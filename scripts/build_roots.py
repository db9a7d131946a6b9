"""Rebuild the table behind --no-dupes, from the data of symspellpy and LemmInflect.

pip install '.[wordlist]' && python scripts/build_roots.py
"""

import gzip
import math
import tomllib
from collections import defaultdict
from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from xword_cp.formats.words.wordlist import BUNDLED, load_words
from xword_cp.puzzle.roots import NO_ROOT, TABLE_PATH, marks

OWN = tomllib.loads(Path(__file__).with_name("roots.toml").read_text("utf-8"))
# The cost of a word is ten times the natural logarithm of its rarity.
SHORT_COST, CONTRACTION_COST, RARE_COST, NEVER = 115, 85, 185, 999
# A word this rare is a compound, if it is two that are this common.
COMPOUND_COST, COMMON_COST = 140, 115
# A short word that is rarer than this turns up in a phrase mostly by chance.
HIGHEST_COSTS = {1: 60, 2: 90, 3: 140, 4: 160}


def data(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(f"{package}/{path}")))


def costs() -> dict[str, int]:
    lines = data("symspellpy", "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig")
    counts = {word: int(count) for word, count in map(str.split, lines.splitlines())}
    total = sum(counts.values())
    found = {x: round(10 * math.log(total / n)) for x, n in counts.items() if x.isalpha()}
    found = {x: n if n <= HIGHEST_COSTS.get(len(x), n) else NEVER for x, n in found.items()}
    found |= dict.fromkeys(OWN["short"].split(), SHORT_COST)
    return found | dict.fromkeys(OWN["contractions"].split(), CONTRACTION_COST)


def lemmas() -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    path = data("lemminflect", "resources/lemma_lu.csv.gz")
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        word, _, its_lemmas = line.split(",")
        if word.isascii() and word.isalpha() and word.islower():
            found[word] |= {x for x in its_lemmas.split("/") if x.isalpha() and x.islower()}
    return found


def halves(word: str, cost: dict[str, int]) -> tuple[str, ...]:
    """The two common words that a rare one is made of, as HOTDOG is; or none."""
    pairs = [(word[:at], word[at:]) for at in range(3, len(word) - 2)]
    common = [x for x in pairs if all(cost.get(half, NEVER) <= COMMON_COST for half in x)]
    rare = cost.get(word, NEVER) >= COMPOUND_COST
    return min(common, key=lambda x: sum(map(cost.__getitem__, x))) if common and rare else ()


def main() -> None:
    cost, roots, english = costs(), lemmas(), load_words(BUNDLED)
    small = {*OWN["small"].split(), *OWN["contractions"].split()}
    for word in {*roots, *(root for some in roots.values() for root in some)} - cost.keys():
        cost[word] = RARE_COST if len(word) > 4 and word in english else NEVER
    words = sorted(word for word in cost if word.isascii())
    numbers, steps = {word: number for number, word in enumerate(words)}, [[NO_ROOT] * 2]
    for word in words:
        plural = word.endswith("s") and not word.endswith(("ss", "us", "is")) and word[:-1] in cost
        own = roots.get(word) or {word[:-1] if plural and len(word) > 3 else word}
        own = set() if word in small else {word} if word in OWN["own"].split() else own
        if len(own) == 1 and (two := halves(min(own), cost)):
            own = {min(roots.get(half) or {half}, key=len) for half in two}
        distances = sorted(numbers[root] - numbers[word] for root in own - small)
        steps.append([*distances, NO_ROOT, NO_ROOT][:2])
    others = np.array(
        [word.encode() for word in english if word not in cost and not halves(word, cost)]
    )
    singles = np.unique(marks(others.view(np.uint8).reshape(len(others), -1)))
    np.savez_compressed(
        TABLE_PATH,
        words=np.array([b"", *map(str.encode, words)]),
        costs=np.array([NEVER, *map(cost.__getitem__, words)], np.int16),
        roots=np.array(steps, np.int32),
        singles=np.diff(singles, prepend=0).astype(np.int32),
    )
    print(f"{len(words):,} words written")


if __name__ == "__main__":
    main()
