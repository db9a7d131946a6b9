"""How the patterns of published grids look, by the measures of `puzzle.pattern`."""

import math
from dataclasses import replace
from typing import NamedTuple

from xword_cp.puzzle.pattern import Measures, Style, most_words


class Norms(NamedTuple):
    """The `usual` value of each measure, and the `most` that a designed grid should have."""

    usual: Measures
    most: Measures


# The median and the 95th percentile of the New York Times's 15x15s of 2014 to 2017.
_THEMED = Norms(
    Measures(words=78, blocks=38, threes=17, cheaters=2, wall=3, clump=4, chokes=0),
    Measures(words=78, blocks=40, threes=26, cheaters=8, wall=4, clump=5, chokes=4),
)
_THEMELESS = Norms(
    Measures(words=70, blocks=30, threes=12, cheaters=2, wall=3, clump=4, chokes=0),
    Measures(words=72, blocks=36, threes=18, cheaters=14, wall=5, clump=7, chokes=2),
)
# The median and the highest of five cryptics, scaled to 15x15: the Guardian's 22,089 and 28,283 and
# three others, from the examples of Dylan Beattie's ipuzzler. They have up to 30 words, and we
# allow one pair more, which a theme often needs.
_LATTICE = Norms(
    Measures(words=26, blocks=77, threes=0, cheaters=12, wall=3, clump=5, chokes=20),
    Measures(words=32, blocks=81, threes=2, cheaters=16, wall=5, clump=9, chokes=28),
)

# The cells of the grids that the norms above are for.
STANDARD_CELLS = 15 * 15
# A smaller grid than this goes by the looser norms of themed grids, even without a theme.
_FEWEST_THEMELESS_CELLS = 13 * 13
# However small a grid is, it may have this many blocks, cheaters and entries of three letters.
_ALWAYS_ALLOWED = 6
# A grid with more than this many times the standard cells may have one more block in a clump.
_LARGE = 1.5


def norms_for(height: int, width: int, style: Style, is_themed: bool) -> Norms:
    """The norms of a kind of grid, scaled to its size."""
    if style == Style.BRITISH:
        standard = _LATTICE
    elif is_themed or height * width < _FEWEST_THEMELESS_CELLS:
        standard = _THEMED
    else:
        standard = _THEMELESS
    most = _scaled(standard.most, height, width)
    if style == Style.BRITISH:  # Its chokes lie along the edges.
        most = replace(most, chokes=math.ceil(most.chokes * (height + width) / 30))
    most = replace(
        most,
        blocks=max(most.blocks, _ALWAYS_ALLOWED),
        cheaters=max(most.cheaters, _ALWAYS_ALLOWED),
    )
    if style == Style.AMERICAN:
        most = replace(most, threes=max(most.threes, _ALWAYS_ALLOWED))
    return Norms(_scaled(standard.usual, height, width), most)


def _scaled(standard: Measures, height: int, width: int) -> Measures:
    factor = height * width / STANDARD_CELLS
    return replace(
        standard,
        words=round(standard.words * most_words(height, width) / most_words(15, 15)),
        blocks=math.ceil(standard.blocks * factor),
        threes=math.ceil(standard.threes * factor),
        cheaters=math.ceil(standard.cheaters * factor),
        clump=standard.clump + 1 if factor > _LARGE else standard.clump,
    )
