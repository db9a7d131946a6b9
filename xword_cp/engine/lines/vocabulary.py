"""The words of the line search in numbers, and what each is worth.

A word's number is its index in the overlay. After those come the single letters, which may stand
alone in one direction where the style has unchecked cells.

A word's *value* is what a search maximises the sum of, and its *quality* decides between grids of
equal value. *Gains* are values on one scale for all lists, less that of an ordinary word.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.keys import Keys
from xword_cp.engine.lexicon import Overlay
from xword_cp.engine.lines.state import MOST_LETTERS, Records
from xword_cp.engine.lines.trie import both_tries

# No more words than this are prized, since no path that could lead to one is ever dropped.
MOST_PRIZED = 3000
# The mean gain of a prized word. The search's figures were tuned where this was its length.
MEAN_GAIN = 6.5
# A larger gain weighs no more than this one, so that a weight fits in a float.
HIGHEST_GAIN = 14.0
# Where no words are prized, the deviation of the values counts as this much gain.
SPREAD_GAIN = 1.5
# The best of the ordinary words weigh e to this power times as much as the worst.
ORDINARY_CONTRAST = 3.0
# The sharpness by which paths are judged faint.
BOOST_SHARPNESS = 1.6


class Worths(NamedTuple):
    """For each word of an overlay: whether it may be used, its value, and a quality from 0 to 1."""

    usable: NDArray[np.bool_]
    values: NDArray[np.float64]
    qualities: NDArray[np.float64]
    required: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    alphabet: str
    frequencies: NDArray[np.float64]  # Each letter's share in the words.
    spellings: NDArray[np.int64]
    starts: NDArray[np.int64]
    keys: Keys
    branches: Records
    backward_root: int
    worths: Worths  # With the single letters.
    unit: float  # The value that makes a gain of 1.
    gains: NDArray[np.float32]  # Above 0 for the prized words alone.
    plain_weights: NDArray[np.float32]  # The weights, but for the gains.

    def weights(self, sharpness: float) -> NDArray[np.float32]:
        return _weights(self.plain_weights, self.gains, sharpness)


def vocabulary_of(
    overlay: Overlay, keys: Keys, worths: Worths, given: Collection[str], has_lone_letters: bool
) -> Vocabulary:
    """The `given` entries may stand together, whatever keys they share."""
    lengths = np.zeros(overlay.size, np.int64)
    for length, shelf in overlay.shelves.items():
        lengths[overlay.offsets[length] :][: len(shelf.words)] = length
    points = np.concatenate([shelf.letters.ravel() for shelf in overlay.shelves.values()])
    owners = np.repeat(np.arange(overlay.size), lengths)

    indices = [overlay.index(entry) for entry in given]
    usable = worths.usable.copy()
    for key in (key for index in indices for key in keys.keys(index)):
        usable[keys.words(key)] = False
    usable[indices] = True
    unit, gains = _gains(worths._replace(usable=usable))
    is_needed = (gains > 0) | np.isin(np.arange(overlay.size), indices)
    alphabet = _alphabet(points[usable[owners]], points[is_needed[owners]])
    code_points = np.array(list(map(ord, alphabet)), np.int64)
    usable[owners[~np.isin(points, code_points)]] = False

    letters = len(alphabet)
    spellings = np.concatenate([np.searchsorted(code_points, points), np.arange(letters)])
    starts = np.concatenate([[0], lengths, np.ones(letters, np.int64)]).cumsum()
    plain = np.where(usable, np.exp(ORDINARY_CONTRAST * (_standing(worths, gains) - 1)), 0)
    plain = np.append(plain, [float(has_lone_letters)] * letters).astype(np.float32)
    gains = np.pad(gains, (0, letters))
    boosts = _weights(plain, gains, BOOST_SHARPNESS)
    branches, backward_root = both_tries(spellings, starts, boosts, gains > 0)
    times = 1 + np.bincount(spellings[:-letters][usable[owners]], minlength=letters)
    return Vocabulary(
        alphabet=alphabet,
        frequencies=times / times.sum(),
        spellings=spellings,
        starts=starts,
        keys=_without_keys_of(keys, indices, letters),
        branches=branches,
        backward_root=backward_root,
        worths=Worths._make(np.pad(each, (0, letters)) for each in worths),
        unit=unit,
        gains=gains,
        plain_weights=plain,
    )


def _weights(
    plain: NDArray[np.float32], gains: NDArray[np.float32], sharpness: float
) -> NDArray[np.float32]:
    return (plain * np.exp(sharpness * np.minimum(gains, HIGHEST_GAIN))).astype(np.float32)


def _gains(worths: Worths) -> tuple[float, NDArray[np.float32]]:
    """Prize the words that are worth more than nearly all others, and the required ones."""
    values = np.sort(worths.values[worths.usable])[::-1]
    ordinary = values[min(MOST_PRIZED, len(values) // 2)] if len(values) else 0.0
    leads = np.where(worths.usable, np.maximum(worths.values - ordinary, 0), 0)
    # A few words a little above the rest, as at the top of a finely scored list, are no prizes.
    spread = float(values[values <= ordinary].std()) if len(values) else 0.0
    if leads.any() and leads[leads > 0].mean() > 3 * spread:
        unit = float(leads[leads > 0].mean()) / MEAN_GAIN
    else:
        unit, leads = float(values.std() if len(values) else 0) / SPREAD_GAIN or 1, 0 * leads
    return unit, np.where(worths.required, HIGHEST_GAIN, leads / unit).astype(np.float32)


def _standing(worths: Worths, gains: NDArray[np.float32]) -> NDArray[np.float64]:
    """Rank the ordinary words from 0 to 1: by their values if those differ, or else by quality."""
    values = worths.values[worths.usable & (gains == 0)]
    standing = worths.qualities
    if len(values) and values.min() < values.max():
        standing = np.clip((worths.values - values.min()) / (values.max() - values.min()), 0, 1)
    return np.where(gains > 0, 1, standing)


def _alphabet(in_use: NDArray[np.unsignedinteger], needed: NDArray[np.unsignedinteger]) -> str:
    """The letters in order. If there are too many, those that are needed and then the commonest."""
    times = np.bincount(in_use)
    ranked = Counter({point: int(times[point]) for point in np.flatnonzero(times).tolist()})
    ranked.update(dict.fromkeys(needed.tolist(), len(in_use)))
    return "".join(sorted(chr(point) for point, _ in ranked.most_common(MOST_LETTERS))) or "a"


def _without_keys_of(keys: Keys, words: list[int], further_words: int) -> Keys:
    """Take some words' keys away, and make room for further words, which have none."""
    counts = np.diff(keys.word_starts)
    is_kept = ~np.isin(np.repeat(np.arange(len(counts)), counts), words)
    counts[words] = 0
    word_starts = np.pad(counts, (1, further_words)).cumsum()
    return keys._replace(word_starts=word_starts, of_word=keys.of_word[is_kept])
