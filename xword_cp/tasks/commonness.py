"""How welcome an English entry is, whatever its own list scores it. The list `daily` is the judge.

Solvers like their short entries to be everyday words, and their long ones to be phrases. *Glue* is
a short entry that is only there to hold the others together, such as ESA or RTS.
"""

import functools
from itertools import compress, islice, repeat

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.lexicon import MOST_TIE
from xword_cp.formats.words.wordlist import DAILY_FAIR_SCORE, bundled_list
from xword_cp.puzzle.roots import are_phrases
from xword_cp.puzzle.words import LONG_ENTRY, WordList

# `daily` has judged every entry of up to this many letters, so one that it lacks is a poor one.
SHORT_ENTRY = 5
# A list is English if it and `daily` have this share of the smaller one's words in common.
ENGLISH_SHARE = 1 / 3
# About this many of them are looked at, from all over that list.
ENGLISH_SAMPLE = 2000

# The tie of a word that is not long, by the least score that it has in `daily`.
_SHORT_TIES = {60: MOST_TIE, 50: 7, 35: 3, 30: 1}
# A short phrase such as AS IS is welcome now and then, but less than a word.
_SHORT_PHRASE_TIE = 9
# The ties of long entries: a phrase that `daily` has, any other phrase, and a word that it has.
_KNOWN_PHRASE_TIE = MOST_TIE
_PHRASE_TIE = 13
_KNOWN_WORD_TIE = 7


@functools.cache
def _daily() -> WordList:
    return bundled_list("daily")


def is_english(words: WordList) -> bool:
    if is_english not in words.prepared:
        smaller, larger = sorted((words.scores, _daily().scores), key=len)
        sample = list(islice(smaller, 0, None, 1 + len(smaller) // ENGLISH_SAMPLE))
        shared = sum(word in larger for word in sample)
        words.prepared[is_english] = shared > ENGLISH_SHARE * len(sample)
    return bool(words.prepared[is_english])


def is_glue(word: str) -> bool:
    return len(word) <= SHORT_ENTRY and _daily().scores.get(word, 0) < DAILY_FAIR_SCORE


def common_first(words: list[str], letters: NDArray[np.unsignedinteger]) -> NDArray[np.int64]:
    """The ties of some words of one length, in favour of everyday short words and long phrases."""
    daily = _daily()
    scores = np.fromiter(map(daily.scores.get, words, repeat(0)), np.int64, len(words))
    is_known = scores > 0
    has_spaces = is_known.copy()
    has_spaces[is_known] = [word in daily.spellings for word in compress(words, is_known.tolist())]
    if letters.shape[1] < LONG_ENTRY:
        ties = np.select([scores >= least for least in _SHORT_TIES], list(_SHORT_TIES.values()))
        return np.where(has_spaces, np.minimum(ties, _SHORT_PHRASE_TIE), ties)
    ties = np.where(has_spaces, _KNOWN_PHRASE_TIE, _KNOWN_WORD_TIE)
    ties[~is_known] = np.where(are_phrases(letters[~is_known]), _PHRASE_TIE, 0)
    return ties
