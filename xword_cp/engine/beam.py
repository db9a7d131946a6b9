"""A *beam* search for a first fill, for grids on which a dive gets lost in hopeless corners.

A *pass* fills one slot at a time. It keeps only its `width` most promising partial fills: those
with the most fills left, by Bethe's estimate. With weights, that favours good scores too.

When a pass dies out, the next one keeps the words that are far from that place, so a corner that
was hard to fill is not lost because another has failed. It is also a little wider, and turns first
to the slots that have had the most dead ends.

A beam proves nothing, since it drops partial fills unseen. Once it has a fill, a plain dive walks
to that fill, and goes on from there as any winner of the race does.
"""

import math
from collections.abc import Generator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from xword_cp.control import Deadline
from xword_cp.engine.kernel.frames import Placed
from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.kernel.state import Outcome
from xword_cp.engine.paths import Path
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Query
from xword_cp.engine.search import Assessment, Search, Tally

# These figures were found by trial, on grids of 66 words and more with thinned lists.

# Narrow passes cost little, so the width grows by this factor from each to the next,
EARLY_GROWTH = 1.3
# until it is past this one.
NARROW = 4
# After that another try helps more than more width does, and the factor is only this.
GROWTH = 1.03
# A pass keeps the words whose middles are further than some distance from where the last one died.
# That distance is drawn from this range of cells. In a small grid, no word is kept.
CLEARED_RADIUS = (5, 12)
# No pass is wider, which bounds the memory.
WIDEST = 2000
# For each place in the beam, this many words are placed without a dead end, to choose from.
CHOICE = 2
# And this many words are tried at most.
TRIES = 20
# The scale of the noise on the logarithm of a word's promise, so that passes differ.
NOISE = 0.3
# A slot with an average share of the dead ends has this much more favour than one with none.
BLAME = 4.0
# Each pass keeps this share of the blame from those before.
BLAME_DECAY = 0.5
# Chance may multiply a slot's favour by up to 1 + FAVOUR_JITTER.
FAVOUR_JITTER = 0.3
# New weights cost a new propagation, so they stay until the sharpness falls to this share.
STALE_SHARPNESS = 0.6
# Python's part of assessing a partial fill, in the kernel's units of work.
ASSESSMENT_WORK = 20_000

# This keeps a logarithm or a quotient finite, where a belief has underflowed to 0.
TINY = 1e-300

T = TypeVar("T")
# A search that can pause yields after each assessment, and returns its result.
Pausing = Generator[None, None, T]


class Beam(Search):
    """A search that makes passes until one has a fill, and from then on is a plain dive."""

    def __init__(self, query: Query, variant: int, deadline: Deadline) -> None:
        super().__init__(query, Strategy.BEAM, variant, deadline)
        self._chance = np.random.default_rng([query.seed % 2**64, variant])
        self._blame = np.zeros(len(query.problem.slots))
        self._middles = np.array([np.mean(slot.cells, axis=0) for slot in query.problem.slots])
        self._wanted_sharpness = self._present_sharpness = 0.0
        self._python_work = 0
        self._passes: Pausing[bool] | None = None
        self._log_fills: float | None = None

    def start(self, query: Query, path: Path | None) -> None:
        self._query = query
        self._has_root = False
        self._log_fills = None
        self._passes = self._until_a_fill()

    def sharpen(self, query: Query, sharpness: float) -> None:
        """Have the next pass care for scores as much as `sharpness` says."""
        self._wanted_sharpness = sharpness

    def step(self, winding_up: bool = False, most: float = 1) -> Tally:
        if not self._passes:
            return super().step(winding_up, most)
        self.run["nodes"] = self.run["work"] = self._python_work = 0
        try:
            while self._steps < most:
                next(self._passes)
        except StopIteration as end:
            self._passes = None
            if not end.value:
                return self._tally(Outcome.DONE)
            self.retrace(self._query)
        return self._tally(Outcome.PAUSED)

    def refill(self, kept: Placed, width: int) -> tuple[Positions | None, Tally]:
        """Make one pass around some words that go together. Return its fill, and what it cost.

        This takes the place of the steps, in a beam that has been started.
        """
        self.run["nodes"] = self.run["work"] = self._python_work = 0
        if self._weigh_anew() or not self._has_root:
            self._make_root()
        self._favour_the_blamed()
        fill = None
        if root := self._assess(kept):
            last = _run_to_the_end(self._one_pass(root, width))
            if last.next_slot is None and self._assess(last.placed):
                fill = self.fill()
        return fill, self._tally(Outcome.PAUSED)

    def far_from(self, slot: int, radius: float) -> NDArray[np.bool_]:
        """For each slot, whether its middle is further than `radius` cells from that of `slot`."""
        far: NDArray[np.bool_] = np.hypot(*(self._middles - self._middles[slot]).T) > radius
        return far

    def _tally(self, outcome: Outcome) -> Tally:
        return Tally(outcome, 0, 0.0, int(self.run["nodes"]), self._steps, self._log_fills)

    @property
    def _steps(self) -> float:
        return (int(self.run["work"]) + self._python_work) / self._tuning.step_work

    def _make_root(self) -> None:
        super().start(self._query, None)
        self._has_root = True

    def _assess(self, placed: Placed) -> Assessment | None:
        self._python_work += ASSESSMENT_WORK
        return self.assess(placed)

    def _until_a_fill(self) -> Pausing[bool]:
        """Bring the kernel to a fill. Return False if propagation alone rules all fills out."""
        width = 1.0
        kept: Placed = ()
        while True:
            if self._weigh_anew() or not self._has_root:
                self._make_root()
            self._favour_the_blamed()
            root = self._assess(kept)
            yield
            if not root and not kept:
                return False
            if not root:  # Claims act lazily, so words that went together once may not do so again.
                kept = ()
                continue
            if not (kept or self._present_sharpness):  # With weights, it is no number of fills.
                self._log_fills = root.log_fills
            dead_ends = self.dead_ends()
            last = yield from self._one_pass(root, int(width))
            if last.next_slot is None:
                self._assess(last.placed)
                return True
            self._blame = BLAME_DECAY * self._blame + (self.dead_ends() - dead_ends)
            width = min(width * (GROWTH if width > NARROW else EARLY_GROWTH), WIDEST)
            is_far = self.far_from(last.next_slot, self._chance.uniform(*CLEARED_RADIUS))
            kept = tuple((slot, word) for slot, word in last.placed if is_far[slot])

    def _weigh_anew(self) -> bool:
        wanted, present = self._wanted_sharpness, self._present_sharpness
        if STALE_SHARPNESS * present <= wanted <= present:
            return False
        self.weigh(self._query.scoring.weights(wanted, self._query.seed) if wanted else 1)
        self._present_sharpness = wanted
        return True

    def _favour_the_blamed(self) -> None:
        blame = self._blame / (self._blame.mean() or 1)
        jitter = 1 + FAVOUR_JITTER * self._chance.random(len(blame))
        self.favour((1 + BLAME * blame) * jitter)

    def _one_pass(self, root: Assessment, width: int) -> Pausing[Assessment]:
        """Return the best node of the last level: a fill, or else where the pass died out."""
        beam = [root]
        survival = 1.0  # The share of the words tried at the last level that made new nodes.
        while all(node.next_slot is not None for node in beam):
            moves = self._likeliest_moves(beam, TRIES * width)
            # Of the nodes that have the same future, only the best is worth a place.
            by_future: dict[int, Assessment] = {}
            tried = 0
            while tried < len(moves) and len(by_future) < (1 + CHOICE) / 2 * width:
                wanted = math.ceil((CHOICE * width - len(by_future)) / survival)
                # In this order, each shares most of its words with the one that the kernel is at.
                batch = sorted(moves[tried : tried + wanted])
                tried += len(batch)
                for placed in batch:
                    if node := self._assess(placed):
                        rival = by_future.get(node.fingerprint, node)
                        by_future[node.fingerprint] = max(rival, node, key=_promise)
                    yield
                survival = max(CHOICE / TRIES, (len(by_future) + 0.5) / (tried + 0.5))
            if not by_future:
                return beam[0]
            beam = sorted(by_future.values(), key=_promise, reverse=True)
            fills = [node for node in beam if node.next_slot is None]
            beam = fills or beam[:width]
        return beam[0]

    def _likeliest_moves(self, beam: list[Assessment], most: int) -> list[Placed]:
        """The partial fills with one more word that are expected to have the most fills left."""
        beliefs = np.concatenate([node.beliefs for node in beam])
        words = np.concatenate([node.words for node in beam])
        owners = np.repeat(np.arange(len(beam)), [len(node.words) for node in beam])
        # A word gets the share of its parent's fills that the beliefs give it.
        shares = beliefs / np.maximum(np.bincount(owners, beliefs), TINY)[owners]
        promise = np.array([node.log_fills for node in beam])[owners] + np.log(shares + TINY)
        promise += NOISE * self._chance.gumbel(size=len(promise))
        best = np.argsort(-promise)[:most]
        moves = []
        for owner, word in zip(owners[best].tolist(), words[best].tolist(), strict=True):
            parent = beam[owner]
            assert parent.next_slot is not None
            moves.append((*parent.placed, (parent.next_slot, word)))
        return moves


def _promise(node: Assessment) -> float:
    return node.log_fills


def _run_to_the_end(search: Pausing[T]) -> T:
    while True:
        try:
            next(search)
        except StopIteration as end:
            result: T = end.value
            return result
