import random

import pytest

from xword_cp.engine.lexicon import Lexicon


@pytest.mark.parametrize("alphabet", ["abc", "azéÿ", "aĀāяȀ", "aĀ𐐨𠀀"])
def test_a_shelf_is_in_the_order_of_score_then_tie_then_spelling(alphabet):
    chance = random.Random(alphabet)
    words = ["".join(chance.choices(alphabet, k=chance.randint(1, 4))) for _ in range(300)]
    scores = {word: chance.choice([-1.5, 0, 50]) for word in words}
    ties = {word: chance.randrange(2) for word in words}
    for length in range(1, 6):
        shelf = Lexicon(scores, {}, lambda some, _: [ties[word] for word in some]).shelf(length)
        expected = sorted((-scores[w], -ties[w], w) for w in scores if len(w) == length)
        assert list(zip(-shelf.scores, -shelf.ties, shelf.words, strict=True)) == expected
        assert ["".join(map(chr, row)) for row in shelf.letters.tolist()] == shelf.words
