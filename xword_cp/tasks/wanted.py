"""*Wanted* words: a user's list, of which as many as possible are to go into the grid.

A search for them runs on a list of its own. There, each wanted word scores its *value* above all
others, and the others' real scores have become their ties. So the best fill has the most value,
and after that the best other words.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.lexicon import MOST_TIE, Ties
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.rules import Rules, admits
from xword_cp.puzzle.words import DEFAULT_SCORE, WordList

# Where scores differ, a preference for common words has this share of the ties.
COMMON_SHARE = 0.2


class Wanted:
    """The words of `want`, to be placed among those of the list `words`."""

    def __init__(
        self, want: WordList, words: WordList, grid: Grid, rules: Rules, ties: Ties | None
    ) -> None:
        has_scores = any(score != DEFAULT_SCORE for score in want.values())
        self.values = {word: score if has_scores else len(word) for word, score in want.items()}
        # What the user sees of a fill. A wanted word that the list has keeps its score there.
        own_scores = {word: words.get(word, DEFAULT_SCORE) for word in want}
        self.shown_words = words.joined(replace(want, scores=own_scores))
        self._real_scores = words.scores
        self._common_first = ties
        levels = {score for score in set(words.values()) if admits(rules, score)}
        self._lowest, self._highest = min(levels, default=0), max(levels, default=0)

        # Unlisted entries of the grid have the default score too, and so are worth no more.
        scores = {word: DEFAULT_SCORE if score in levels else 0.0 for word, score in words.items()}
        # A word that may go in despite its score must not count as worse than the others.
        may_stay = grid.cleared.keep.values() if rules.min_score is None else ()
        for word in (*rules.include, *may_stay):
            if scores.get(word) == 0:
                del scores[word]
        # The user asks for these, so neither a floor nor the need for a clue keeps one out.
        sought = {word: value for word, value in self.values.items() if value > 0}
        scores |= {word: DEFAULT_SCORE + value for word, value in sought.items()}
        clues = dict.fromkeys(sought, "wanted") | words.clues
        self.searched_words = WordList(scores, clues, sources=self.shown_words.sources)
        self.searched_rules = replace(
            rules, min_score=None if rules.min_score is None else DEFAULT_SCORE
        )

    def ties(self, words: list[str], letters: NDArray[np.unsignedinteger]) -> NDArray[np.int64]:
        """The real scores of some words of one length, on the scale of ties."""
        standing = np.ones(len(words))
        share_of_scores = 0.0
        if self._highest > self._lowest:
            scores = np.array([self._real_scores.get(word, self._highest) for word in words])
            standing = np.clip((scores - self._lowest) / (self._highest - self._lowest), 0, 1)
            share_of_scores = 1 - COMMON_SHARE
        if self._common_first:
            common = np.asarray(self._common_first(words, letters)) / MOST_TIE
            standing = share_of_scores * standing + (1 - share_of_scores) * common
        standing[[word in self.values for word in words]] = 1
        return np.rint(MOST_TIE * standing).astype(np.int64)

    def value_of(self, entries: Iterable[str]) -> float:
        return sum(max(0, self.values.get(entry, 0)) for entry in entries)

    def placed(self, fill: Fill) -> tuple[str, ...]:
        entries = set(fill.entries.values())
        return tuple(word for word in self.values if word in entries)

    def left_out(self, fill: Fill) -> tuple[str, ...]:
        entries = set(fill.entries.values())
        return tuple(word for word in self.values if word not in entries)
