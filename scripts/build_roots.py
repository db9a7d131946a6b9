"""Rebuild the table behind --no-dupes, from the data of symspellpy and LemmInflect.

pip install '.[wordlist]' && python scripts/build_roots.py

A word's *cost* is ten times the natural logarithm of its rarity, so the likeliest way to split a
phrase into words is the cheapest. A *lemma* is the form under which a dictionary lists a word, as
EAT is for ATE. A word's *roots* are what it may not share with another entry: its lemmas, or those
of its halves if it is a compound.
"""

import gzip
import math
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import xword_cp
from xword_cp.puzzle.roots import NO_ROOT, TABLE_PATH, marks

# Our own sets of words, which roots.toml describes.
ADDITIONS = {
    key: set(text.split())
    for key, text in tomllib.loads(
        Path(__file__).with_name("roots.toml").read_text("utf-8")
    ).items()
}
# Entries may share these, so they have no roots.
SMALL_WORDS = ADDITIONS["small"] | ADDITIONS["contractions"]

# The cost of a word that no phrase is ever split into.
NEVER = 999
# Short words such as OX and TV have no frequency of their own, and count as one word in 100,000.
SHORT_COST = 115
# Nor have contractions. They are common in phrases, and count as one word in 5,000.
CONTRACTION_COST = 85
# A word that only the list of lemmas has counts as one in 100 million.
RARE_COST = 185
# A word that costs at least this, one in a million, may be a compound.
COMPOUND_COST = 140
# The halves of a compound cost at most this, one in 100,000. Rarer halves match by chance.
HALF_COST = 115
# A shorter half would mostly be a prefix or an ending.
SHORTEST_HALF = 3
# By length: a short word that is rarer than this turns up in a phrase mostly by chance.
HIGHEST_COSTS = {1: 60, 2: 90, 3: 140, 4: 160}
# The table has room for this many roots of a word, which is what a compound needs.
MOST_ROOTS = 2

Costs = dict[str, int]
Lemmas = dict[str, set[str]]


def package_file(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(f"{package}/{path}")))


def read_costs() -> Costs:
    """Return the cost of each word of symspellpy's frequency list, and of our additions."""
    text = package_file("symspellpy", "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig")
    counts = {word: int(count) for word, count in map(str.split, text.splitlines())}
    total = sum(counts.values())
    costs = {}
    for word, count in counts.items():
        if word.isalpha():
            cost = round(10 * math.log(total / count))
            too_rare = len(word) in HIGHEST_COSTS and cost > HIGHEST_COSTS[len(word)]
            costs[word] = NEVER if too_rare else cost
    costs |= dict.fromkeys(ADDITIONS["short"], SHORT_COST)
    costs |= dict.fromkeys(ADDITIONS["contractions"], CONTRACTION_COST)
    return costs


def read_lemmas() -> Lemmas:
    """Return the lemmas of each word of LemmInflect's list, names and hyphenated words aside."""
    lemmas: Lemmas = defaultdict(set)
    path = package_file("lemminflect", "resources/lemma_lu.csv.gz")
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        word, _part_of_speech, its_lemmas = line.split(",")
        if word.isascii() and is_lower_case_word(word):
            lemmas[word].update(filter(is_lower_case_word, its_lemmas.split("/")))
    return lemmas


def is_lower_case_word(text: str) -> bool:
    return text.isalpha() and text.islower()


def rare_costs(costs: Costs, lemmas: Lemmas, english: xword_cp.WordList) -> Costs:
    """Return a cost for each word that the list of lemmas has and the frequency list lacks."""
    rare = {}
    for word in set(lemmas).union(*lemmas.values()) - costs.keys():
        believable = len(word) not in HIGHEST_COSTS and word in english
        rare[word] = RARE_COST if believable else NEVER
    return rare


def halves(word: str, costs: Costs) -> tuple[str, str] | None:
    """Return the two common words that a rare one is made of, as HOTDOG is, if there are any."""
    if costs.get(word, NEVER) < COMPOUND_COST:
        return None
    splits = []
    for cut in range(SHORTEST_HALF, len(word) - SHORTEST_HALF + 1):
        first, second = word[:cut], word[cut:]
        if costs.get(first, NEVER) <= HALF_COST and costs.get(second, NEVER) <= HALF_COST:
            splits.append((first, second))
    return min(splits, key=lambda split: costs[split[0]] + costs[split[1]], default=None)


def is_plural(word: str, costs: Costs) -> bool:
    """Guess from its spelling whether a word is a plural. CLASS, BONUS and BASIS are not."""
    has_ending = word.endswith("s") and not word.endswith(("ss", "us", "is"))
    return has_ending and len(word) > 3 and word[:-1] in costs


def roots_of(word: str, costs: Costs, lemmas: Lemmas) -> set[str]:
    if word in SMALL_WORDS:
        return set()
    if word in ADDITIONS["own"]:
        roots = {word}
    elif lemmas.get(word):
        roots = lemmas[word]
    elif is_plural(word, costs):
        roots = {word[:-1]}
    else:
        roots = {word}
    if len(roots) == 1:
        (root,) = roots
        compound = halves(root, costs)
        if compound:
            roots = {shortest_lemma(half, lemmas) for half in compound}
    return roots - SMALL_WORDS


def shortest_lemma(word: str, lemmas: Lemmas) -> str:
    """Return a word's shortest lemma. In a tie the word itself wins: HACKSAW has SAW, not SEE."""
    # Sorting settles any other tie, which the order of a set would settle anew in each run.
    candidates = sorted(lemmas.get(word) or {word})
    return min(candidates, key=lambda lemma: (len(lemma), lemma != word))


def root_distances(words: list[str], costs: Costs, lemmas: Lemmas) -> list[list[int]]:
    """Return each word's roots, by how far from it they are in `words`.

    Most roots are a few places away, so distances compress far better than positions would.
    """
    positions = {word: position for position, word in enumerate(words)}
    rows = []
    for word in words:
        roots = roots_of(word, costs, lemmas)
        distances = sorted(positions[root] - positions[word] for root in roots)
        padded = distances + [NO_ROOT] * MOST_ROOTS
        rows.append(padded[:MOST_ROOTS])
    return rows


def gaps_between_marks(words: Iterable[str]) -> NDArray[np.int32]:
    """Return the words' short hashes in order, each as its difference from the one before."""
    padded = np.array([word.encode() for word in words])
    letters = padded.view(np.uint8).reshape(len(padded), -1)
    return np.diff(np.unique(marks(letters)), prepend=0).astype(np.int32)


def main() -> None:
    english = xword_cp.read_words("english")
    lemmas = read_lemmas()
    costs = read_costs()
    costs |= rare_costs(costs, lemmas, english)
    words = sorted(word for word in costs if word.isascii())
    # The bundled list's other words are single words too, and must not be split like phrases.
    singles = [word for word in english if word not in costs and not halves(word, costs)]
    # The first row of each column stands for "no word".
    np.savez_compressed(
        TABLE_PATH,
        words=np.array([b"", *(word.encode() for word in words)]),
        costs=np.array([NEVER, *(costs[word] for word in words)], np.int16),
        roots=np.array([[NO_ROOT] * MOST_ROOTS, *root_distances(words, costs, lemmas)], np.int32),
        singles=gaps_between_marks(singles),
    )
    print(f"{len(words):,} words written")


if __name__ == "__main__":
    main()
