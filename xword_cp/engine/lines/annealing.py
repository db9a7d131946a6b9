"""First grids, and simulated annealing of one: a *move* fills an ellipse anew, blocks and all."""

import math
import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xword_cp.control import Deadline
from xword_cp.engine.lines.search import Cells, Effort, Filled, LineSearch, Shape
from xword_cp.engine.lines.state import NONE
from xword_cp.engine.lines.vocabulary import Vocabulary

# These figures were found by trial, on the Romanian competition's words of 2021.

# In an empty grid all paths are faint, and a first grid is far better if few are dropped.
FIRST_EFFORT = Effort(
    decisions_left=80,
    first_revisions=30,
    revisions=6,
    faint=1e-5,
    noise=0.3,
    least_pick=0.08,
    least_news=0.05,
    least_start=1.0,
)
# Most moves fail, so each is kept cheap.
MOVE_EFFORT = FIRST_EFFORT._replace(
    decisions_left=45, first_revisions=20, revisions=3, faint=1e-4, least_start=1e-12
)
# Where every letter is checked and blocks have twins, a cheap move hardly ever succeeds.
THOROUGH_MOVE_EFFORT = FIRST_EFFORT._replace(decisions_left=60, first_revisions=20)
# Those efforts suit an alphabet of this size. In a larger one, a path of a few letters is fainter.
USUAL_LETTERS = 26
# They also suit a grid of this many cells. A larger one needs more decisions, and more rescues.
USUAL_CELLS = 169
# A search that finds no first grid calms down, and also keeps fainter paths, by this power.
FAINT_BY_KEENNESS = 6
# A prized word weighs e to the power of its gain times a *sharpness*. A first grid draws that from
# this range. Sharper ones mostly run into a dead end, but the best of them are the best of all.
FIRST_SHARPNESS = (1.0, 1.8)
# A first grid that has run into a dead end keeps its best part. The cells within each of these
# distances of its trouble are freed in turn.
RESCUE_MARGINS = (1.0, 1.5, 2.0, 3.0)
# Each such rescue multiplies the sharpness by this.
RESCUE_CALMING = 0.65
# The sharpness of a move, which has less to fill.
MOVE_SHARPNESS = 2.2
# The radius of an ellipse is at least this many cells.
LEAST_RADIUS = 2.5
# A turn's *boldness* runs from 0 to 1. Small, cool moves soonest bring out what a grid is worth,
# and large, hot ones may lead it to something new. These are the largest radius at either end.
LARGEST_RADIUS = (3.5, 5.0)
# The first *heat* of a turn, at either end. Heat is the mean loss of gain that a move may bring.
FIRST_HEAT = (1.2, 2.7)
# Within each turn, the heat falls to this.
LAST_HEAT = 0.9
# The deviation of the logarithm of the factor by which an ellipse is stretched.
STRETCH = 0.4
# This share of the moves begins with a prized word that the grid lacks there. The others mostly
# change the ordinary words, which makes room for later moves.
NOVEL_SHARE = 0.8
# In a symmetric grid this share of the moves leave the blocks, and so the twin region, alone.
LETTERS_ONLY_SHARE = 0.3
# A move is given up once it expects this much less gain than it needs.
SLACK = 3.0
# A grid's *promise* is its gain, plus this for each block that it has not used.
SPARE_BLOCK_GAIN = 1.5
# An entry of the lowest quality takes this from the promise.
POOR_WORD_LOSS = 0.3
# So does a required word that the grid lacks.
MISSING_WORD_LOSS = 30.0


class Setting(NamedTuple):
    """All that a search needs. The `start` has the symbols that each cell may ever take."""

    vocabulary: Vocabulary
    shape: Shape
    start: Cells
    # Says of each cell's being a block whether that pattern will do, where the shape does not tell.
    looks_right: Callable[[NDArray[np.bool_]], bool] | None = None


class Rated(NamedTuple):
    """A full grid. Better ones have a higher `rank`."""

    filled: Filled
    missing: int  # The required words that it lacks.
    value: float
    quality: float
    promise: float  # What annealing goes by, in units of gain.

    @property
    def rank(self) -> tuple[int, float, float]:
        return -self.missing, self.value, self.quality


class FirstTurn(NamedTuple):
    keenness: float  # A factor on the sharpness.
    seconds: float
    seed: int


class Turn(NamedTuple):
    setting: Setting | None  # None for the one that all turns share, which a cluster gets once.
    grid: Rated
    boldness: float
    seconds: float
    seed: int


def first_grids(setting: Setting, turn: FirstTurn, deadline: Deadline) -> list[Rated]:
    annealer, chance = Annealer(setting, deadline), random.Random(turn.seed)
    until = deadline.spent + turn.seconds
    grids = [annealer.first_grid(turn.keenness, chance)]
    while deadline.spent < until:
        grids.append(annealer.first_grid(turn.keenness, chance))
    return [grid for grid in grids if grid]


def annealed(shared: Setting, turn: Turn, deadline: Deadline) -> tuple[Rated, Rated]:
    """The grid that a turn ends with, and the best on the way."""
    return Annealer(turn.setting or shared, deadline).anneal(turn)


def _between(ends: tuple[float, float], share: float) -> float:
    return ends[0] + share * (ends[1] - ends[0])


class Annealer:
    """One thread's work on grids of one setting."""

    def __init__(self, setting: Setting, deadline: Deadline) -> None:
        self._vocabulary, self._shape, self._start, self._looks_right = setting
        self._deadline = deadline
        self._search = LineSearch(self._vocabulary, self._shape, deadline)
        self._block = 1 << len(self._vocabulary.alphabet)
        self._rows, self._columns = np.divmod(np.arange(len(self._start)), self._shape.width)
        self._twins = np.array(self._shape.twins)
        self._has_twins = bool((self._twins != np.arange(len(self._twins))).any())
        self._move_weights = self._vocabulary.weights(MOVE_SHARPNESS)
        self._effort = self._suited(THOROUGH_MOVE_EFFORT if self._shape.touch else MOVE_EFFORT)
        self._required = int(self._vocabulary.worths.required.sum())

    def _suited(self, effort: Effort, factor: float = 1) -> Effort:
        for_alphabet = min(1, USUAL_LETTERS / len(self._vocabulary.alphabet)) ** 4
        return effort._replace(faint=effort.faint * for_alphabet * factor)

    def first_grid(self, keenness: float, chance: random.Random) -> Rated | None:
        self._search.seed(chance.getrandbits(31))
        sharpness = keenness * chance.uniform(*FIRST_SHARPNESS)
        self._search.weigh(self._vocabulary.weights(sharpness))
        size = math.ceil(len(self._start) / USUAL_CELLS)
        effort = self._suited(FIRST_EFFORT, keenness**FAINT_BY_KEENNESS)
        decisions = size * effort.decisions_left
        if not self._vocabulary.gains.any():  # Then each decision settles just one cell.
            decisions += len(self._start)
        effort = effort._replace(decisions_left=decisions)
        filled = self._search.fill(self._start, effort)
        for margin in RESCUE_MARGINS * size**2:
            if filled:
                break
            sharpness *= RESCUE_CALMING ** (1 / size)
            self._search.weigh(self._vocabulary.weights(sharpness))
            filled = self._search.fill(self._rescued_part(margin), effort)
        return self._rated(filled) if filled and self._has_sound_looks(filled) else None

    def _rescued_part(self, margin: float) -> Cells:
        """Keep what a failed search has settled, but for the cells near its trouble."""
        cells, trouble = self._search.cells, self._search.trouble
        down = self._rows[:, None] - self._rows[trouble]
        right = self._columns[:, None] - self._columns[trouble]
        is_near = (np.hypot(down, right) <= margin).any(axis=1) if trouble.any() else ~trouble
        return np.where(is_near | is_near[self._twins], self._start, cells)

    def rated(self, cells: Cells) -> Rated | None:
        """Rate a full grid that was found otherwise, if this search could have found it."""
        filled = self._search.fill(cells, MOVE_EFFORT)
        return self._rated(filled) if filled else None

    def anneal(self, turn: Turn) -> tuple[Rated, Rated]:
        chance = random.Random(turn.seed)
        self._search.seed(chance.getrandbits(31))
        self._search.weigh(self._move_weights)
        first_heat = _between(FIRST_HEAT, turn.boldness)
        widening = _between(LARGEST_RADIUS, turn.boldness) / LEAST_RADIUS
        grid = best = turn.grid
        started = self._deadline.spent
        while (done := (self._deadline.spent - started) / turn.seconds) < 1:
            heat = _between((first_heat, LAST_HEAT), done)
            grid = self._move(grid, heat, LEAST_RADIUS * widening ** chance.random(), chance)
            if grid.rank > best.rank:
                best = grid
        return grid, best

    def _move(self, old: Rated, heat: float, radius: float, chance: random.Random) -> Rated:
        loss = heat * chance.expovariate(1)
        gain = float(self._vocabulary.gains[self._words_of(old.filled)].sum())
        unlike = old.filled if chance.random() < NOVEL_SHARE else None
        filled = self._search.fill(
            self._freed(old, radius, chance), self._effort, gain - loss - SLACK, unlike
        )
        if not filled:
            return old
        new = self._rated(filled)
        if new.promise < old.promise - loss:
            return old
        has_same_blocks = np.array_equal(
            filled.cells == self._block, old.filled.cells == self._block
        )
        return new if has_same_blocks or self._has_sound_looks(filled) else old

    def _has_sound_looks(self, filled: Filled) -> bool:
        return not self._looks_right or self._looks_right(filled.cells == self._block)

    def _freed(self, grid: Rated, radius: float, chance: random.Random) -> Cells:
        """The cells of a grid, with those of an ellipse as they were at the start."""
        stretch = math.exp(chance.gauss(0, STRETCH))
        down = (self._rows - chance.uniform(-0.5, self._shape.height - 0.5)) * stretch
        right = (self._columns - chance.uniform(-0.5, self._shape.width - 0.5)) / stretch
        inside: NDArray[np.bool_] = down * down + right * right < radius * radius
        cells = grid.filled.cells
        if self._has_twins:
            if chance.random() < LETTERS_ONLY_SHARE:
                inside &= cells != self._block
                return np.where(inside, self._start & ~self._block, cells)
            inside |= inside[self._twins]
        return np.where(inside, self._start, cells)

    def _words_of(self, filled: Filled) -> NDArray[np.int64]:
        words: NDArray[np.int64] = filled.words[filled.words != NONE]
        return words

    def _rated(self, filled: Filled) -> Rated:
        vocabulary, words = self._vocabulary, self._words_of(filled)
        worths = vocabulary.worths
        words = words[words < len(worths.values) - len(vocabulary.alphabet)]
        missing = self._required - int(worths.required[words].sum())
        value = float(worths.values[words].sum())
        shortfall = float((1 - worths.qualities[words]).sum())
        spare = self._shape.most_blocks - int((filled.cells == self._block).sum())
        promise = value / vocabulary.unit + SPARE_BLOCK_GAIN * spare
        promise -= MISSING_WORD_LOSS * missing + POOR_WORD_LOSS * shortfall
        return Rated(filled, missing, value, -shortfall, promise)
