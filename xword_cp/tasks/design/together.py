"""Choosing blocks and words together: from a brief to the line search, and its grids back."""

import random
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from xword_cp.control import notice
from xword_cp.engine.candidates import problem_of
from xword_cp.engine.keys import keys_of
from xword_cp.engine.lexicon import MOST_TIE
from xword_cp.engine.lines.annealing import Annealer, Rated, Setting
from xword_cp.engine.lines.search import Shape
from xword_cp.engine.lines.state import MOST_LETTERS
from xword_cp.engine.lines.vocabulary import Worths, vocabulary_of
from xword_cp.errors import XwordError
from xword_cp.messages import Message, Option
from xword_cp.puzzle.cells import BLOCK, OPEN, Place
from xword_cp.puzzle.editing import with_pattern
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.pattern import Style, measures, tight_chokes, touching_blocks, white_cells
from xword_cp.puzzle.words import DEFAULT_SCORE, capital
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.filler import Filler, blank_slots
from xword_cp.tasks.design.population import Member, Population
from xword_cp.tasks.design.shortlist import Design, Shortlist
from xword_cp.tasks.design.spans import span_of
from xword_cp.tasks.job import Job
from xword_cp.tasks.verify import fill_with

# Where blocks may touch, one that follows another has this much of the weight of a single one.
TOUCH = 0.5


class Together:
    """One search for one grid, which it offers to the shortlist whenever that has improved."""

    def __init__(
        self, job: Job, brief: Brief, filler: Filler, shortlist: Shortlist, number: int
    ) -> None:
        self._is_first = number == 0
        self._job = job
        self._brief = brief
        self._filler = filler
        self._shortlist = shortlist
        self._rules = shortlist.rules_for_another()
        self._places = list(brief.start.places())
        overlay = filler.overlay
        self._vocabulary = vocabulary_of(
            overlay,
            keys_of(overlay, self._rules),
            self._worths(),
            [entry for entry in brief.given_entries if entry in overlay],
            has_lone_letters=brief.style == Style.DENSE,
        )
        alphabet = self._vocabulary.alphabet
        self._symbols = {symbol: 1 << number for number, symbol in enumerate(alphabet + BLOCK)}
        self._chance = random.Random(f"{job.seed} {number}")
        self._offered: Design | None = None

    @property
    def has_words(self) -> bool:
        vocabulary = self._vocabulary
        return bool(vocabulary.plain_weights[: -len(vocabulary.alphabet)].any())

    def from_nothing(self, seconds: float) -> None:
        """Search the dense grids."""
        start = self._brief.start
        if touching_blocks(start) or tight_chokes(white_cells(start)):
            raise XwordError(
                "the grid to start from is not dense; `inspect` in that style says why"
            )
        if self._is_first and len(self._vocabulary.alphabet) == MOST_LETTERS:
            notice(f"the dense style uses only the words of the {MOST_LETTERS} commonest letters")
        setting = self._setting(self._brief, {})
        if not setting.start.all():
            raise XwordError("the grid to start from has a letter that no word of the list has")
        population = Population(self._job, self._chance, self._offer)
        population.from_nothing(setting, seconds)
        if self._is_first and population.record and population.record.missing:
            overlay, held = self._filler.overlay, population.record.filled.words
            missing = [
                capital(word) for word in self._rules.include if overlay.index(word) not in held
            ]
            fact = f"no grid has had all the words so far; the best lacks {', '.join(missing)}"
            notice(Message(fact, advice=[Option("want"), " takes as many as fit"]))

    def from_designs(self, designs: Iterable[tuple[Brief, Design]], seconds: float) -> None:
        """Improve on some designs, each of which has its own variant of the brief."""
        members = []
        for brief, design in designs:
            setting = self._setting(brief, self._cells_of_theme(design.unfilled.grid))
            rows = design.fill.rows
            cells = np.array([self._symbols.get(rows[r][c], 0) for r, c in self._places])
            if cells.all() and (rated := Annealer(setting, self._job.deadline).rated(cells)):
                members.append(Member(setting, rated, rated))
                self._offered = self._offered or design
        Population(self._job, self._chance, self._offer).improve(members, seconds)

    def _worths(self) -> Worths:
        overlay = self._filler.overlay
        slots = blank_slots(overlay.shelves)
        allowed = problem_of(overlay.lexicon, slots, self._rules, overlay).allowed
        usable, required = np.zeros((2, overlay.size), np.bool_)
        for offset, positions in zip(overlay.offsets.values(), allowed, strict=True):
            usable[offset + positions] = True
        required[[overlay.index(word) for word in self._rules.include if word in overlay]] = True
        values = overlay.scores - DEFAULT_SCORE if self._job.wanted else overlay.scores
        qualities: NDArray[np.float64] = np.ones(overlay.size)
        if overlay.lexicon.ties:
            qualities = overlay.ties / MOST_TIE
        return Worths(usable, values, qualities, required)

    def _cells_of_theme(self, grid: Grid) -> dict[Place, str]:
        """The letters of the theme in a grid, and the blocks at the ends of its entries."""
        cells: dict[Place, str] = {}
        for slot in grid.slots:
            if slot.pattern in self._brief.theme:
                cells |= dict(zip(slot.cells, slot.pattern, strict=True))
                cells |= dict.fromkeys(span_of(slot).ends, BLOCK)
        return cells

    def _setting(self, brief: Brief, fixed: dict[Place, str]) -> Setting:
        grid, is_dense = brief.start, brief.style == Style.DENSE
        number = {place: number for number, place in enumerate(self._places)}
        rows, columns = brief.lines_with_slots(across=True), brief.lines_with_slots(across=False)
        shape = Shape(
            grid.height,
            grid.width,
            twins=tuple(number[brief.twin(place)] for place in self._places),
            has_slots=(
                *(row in rows for row in range(grid.height)),
                *(column in columns for column in range(grid.width)),
            ),
            most_blocks=brief.limits.blocks,
            touch=0 if is_dense else TOUCH,
            allows_chokes=not is_dense,
        )

        def symbols(place: Place) -> int:
            cell = BLOCK if place in brief.blocks else fixed.get(place, grid[place])
            choice = grid.subsets.get(place, self._symbols) if cell == OPEN else cell
            taken = sum(self._symbols.get(symbol, 0) for symbol in choice)
            return taken & ~self._symbols[BLOCK] if place in brief.lettered else taken

        start = np.array(list(map(symbols, self._places)))
        is_free = is_dense and not brief.max_words
        return Setting(self._vocabulary, shape, start, None if is_free else _Looks(brief))

    def _offer(self, rated: Rated) -> None:
        """Pass a grid through CP-SAT's model, and let it take the place of the one before."""
        if rated.missing:
            return
        symbols = self._vocabulary.alphabet + BLOCK
        texts = (symbols[cell.bit_length() - 1] for cell in rated.filled.cells.tolist())
        cells = dict(zip(self._places, texts, strict=True))
        blocks = frozenset(place for place, text in cells.items() if text == BLOCK)
        full = with_pattern(self._brief.start, cells)
        theme = tuple((s.pattern, span_of(s)) for s in full.slots if s.pattern in self._brief.theme)
        unfilled = self._filler.unfilled(self._filler.grid(blocks, theme), blocks, self._rules)
        # The line search knows nothing of a rework, or of a cleared entry that must not come back.
        if positions := fill_with(self._job, unfilled.solver.base, cells):
            self._offered = self._shortlist.offer_fill(unfilled, positions, self._offered)


class _Looks:
    """Says whether the pattern of some cells is within a brief's limits, which is slow to tell."""

    def __init__(self, brief: Brief) -> None:
        self._brief = brief

    def __call__(self, is_block: NDArray[np.bool_]) -> bool:
        brief = self._brief
        rows = np.where(is_block, BLOCK, OPEN).reshape(brief.start.height, -1).tolist()
        grid = Grid(tuple(map(tuple, rows)))
        found = vars(measures(grid))
        longest = [
            slot for slot in grid.slots if slot.across and len(slot.cells) > brief.longest_across
        ]
        outshining = len(longest) - sum(len(entry) > brief.longest_across for entry in brief.theme)
        return outshining <= 0 and all(
            found[name] <= most for name, most in vars(brief.limits).items()
        )
