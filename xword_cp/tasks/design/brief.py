"""A *brief* is what the user asks of a designed grid.

The *twin* of a cell or of a span is its image under the grid's symmetry: a pattern has a block or a
slot at both, or at neither.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise, product

from xword_cp.errors import XwordError
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.cells import BLOCK, OPEN, OUTSIDE, WILD, Place
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.inspection import pattern_flaws
from xword_cp.puzzle.pattern import Measures, Style, Symmetry, measures, white_cells
from xword_cp.puzzle.words import capital
from xword_cp.tasks.design.norms import Norms, norms_for
from xword_cp.tasks.design.spans import Span, span_of

# Editors take no shorter entry.
SHORTEST = 3
# The side of the largest grids that newspapers print.
LONGEST_SIDE = 25
# Theme entries of this length or more should stand out, so no other across entry may be longer.
STANDS_OUT = 9
# Each rival of the theme, and each two of its rows that are close, look as odd as this.
CROWDING_ODDNESS = 1.0
# A sound pattern to start from is complete if it has this share of the usual number of entries.
COMPLETE_SHARE = 0.75
# It also has this share of the usual blocks. A lattice has most of its blocks from the outset.
COMPLETE_BLOCKS = {Style.AMERICAN: 0.5, Style.BRITISH: 0.75}
# In the dense style, at most one cell in this many is a block, unless the user says otherwise.
CELLS_PER_DENSE_BLOCK = 5


@dataclass(frozen=True)
class Brief:
    """The user's wishes, and what follows from them for every pattern.

    Making a brief raises `XwordError` if no grid could meet it for a plain reason.
    """

    start: Grid  # It has the size, and the blocks and letters that must stay.
    theme: tuple[str, ...]
    symmetry: Symmetry
    style: Style
    max_words: int | None  # None leaves it to the norms.
    max_blocks: int | None = None
    wants_words: bool = False  # Wanted words need the room of a themed grid, as a theme does.
    # A lattice has its slots in every second row and column. These are the first of each.
    first_lines: Place = (0, 0)

    def __post_init__(self) -> None:
        self._check_start()
        self._check_theme_entries()
        if unpaired := self._unpaired_entries():
            lengths = ", ".join(f"{len(word)} ({capital(word)})" for word in unpaired)
            fault = f"the theme does not pair off; at fault are the lengths {lengths}. "
            raise XwordError(Message(fault, self._rule_of_pairing()))

    def twin(self, place: Place) -> Place:
        return self.symmetry.twin(place, self.start.height, self.start.width)

    def check_room_for(self, included: Iterable[str]) -> None:
        longest = self.longest
        for word in included:
            if word not in self.given_entries and not self.shortest <= len(word) <= longest:
                room = f"an entry here has {self.shortest} to {longest} letters"
                raise XwordError(f"{quoted(word)} cannot be included: {room}")

    @property
    def longest(self) -> int:
        """The length of the longest entry. A rebus makes that more than its row or column."""
        lines = (*self.start.rows, *zip(*self.start.rows, strict=True))
        return max(len("".join(line)) for line in lines)

    @property
    def shortest(self) -> int:
        """The length of the shortest entry."""
        return 2 if self.style == Style.DENSE else SHORTEST

    def variants(self) -> list["Brief"]:
        """The brief for each kind of lattice that suits the start, or else just this one."""
        if self.style != Style.BRITISH:
            return [self]
        every = [replace(self, first_lines=lines) for lines in product((0, 1), (0, 1))]
        suiting = [brief for brief in every if brief.blocks.isdisjoint(brief.lettered)] or [self]
        if not self._start_blocks:
            return suiting
        return [min(suiting, key=lambda brief: len(brief.blocks))]

    def lines_with_slots(self, across: bool) -> range:
        """The rows or columns that have slots. In a lattice, only every second one has."""
        lines = self.start.height if across else self.start.width
        if self.style != Style.BRITISH:
            return range(lines)
        return range(self.first_lines[0 if across else 1], lines, 2)

    @cached_property
    def given_entries(self) -> frozenset[str]:
        """The entries that the author wrote: the theme, and the whole entries of the start."""
        whole = (slot.pattern for slot in self.start.slots if slot.given)
        return frozenset([*self.theme, *whole])

    @cached_property
    def twins(self) -> dict[Span, Span]:
        """Every span that some pattern could have as a slot, with its twin."""
        twins = {}
        for span in self._all_spans():
            first_cell = min(self.twin(span.place(0)), self.twin(span.place(span.length - 1)))
            line, start = first_cell if span.across else first_cell[::-1]
            # Two slots in one line need a block between them.
            if line == span.line and 0 < abs(start - span.start) <= span.length:
                continue
            if self.blocks.isdisjoint(span.places) and self.lettered.isdisjoint(span.ends):
                twins[span] = Span(span.across, line, start, span.length)
        return twins

    def _all_spans(self) -> Iterator[Span]:
        for across, size in ((True, self.start.width), (False, self.start.height)):
            for line in self.lines_with_slots(across):
                for start, end in combinations(range(size + 1), 2):
                    if end - start >= SHORTEST:
                        yield Span(across, line, start, end - start)

    @cached_property
    def blocks(self) -> frozenset[Place]:
        """The blocks that every pattern has: those of the start or the lattice, and their twins."""
        rows, columns = self.lines_with_slots(True), self.lines_with_slots(False)
        places = [
            (row, column)
            for row, column in self.start.places()
            if (row, column) in self._start_blocks or (row not in rows and column not in columns)
        ]
        return frozenset([*places, *map(self.twin, places)])

    @cached_property
    def _start_blocks(self) -> frozenset[Place]:
        return frozenset(place for place in self.start.places() if self.start[place] == BLOCK)

    @cached_property
    def is_complete(self) -> bool:
        """Whether the start is a whole pattern with room for the theme, and so gets no blocks."""
        grid = self.start
        across = Counter(len(slot.cells) for slot in grid.slots if slot.across)
        usual = norms_for(grid.height, grid.width, self.style, is_themed=True).usual
        return (
            bool(self._start_blocks)
            and self.style != Style.DENSE
            and self.blocks == self._start_blocks
            and len(grid.slots) >= COMPLETE_SHARE * usual.words
            and len(self.blocks) >= COMPLETE_BLOCKS[self.style] * usual.blocks
            and all(flaw.kind in ("words", "symmetry") for flaw in pattern_flaws(grid, self.style))
            and not Counter(map(len, self.theme)) - across
        )

    @cached_property
    def lettered(self) -> frozenset[Place]:
        """The cells that are never blocks: the start's letters and subsets, and their twins.

        In a complete pattern, that is every white cell.
        """
        grid = self.start
        if self.is_complete:
            return frozenset(white_cells(grid))
        places = [
            place
            for place in grid.places()
            if grid[place] not in (BLOCK, OPEN) or place in grid.subsets
        ]
        return frozenset([*places, *map(self.twin, places)])

    @property
    def longest_across(self) -> int:
        """The greatest length of an across entry that is not of the theme."""
        shortest = min(map(len, self.theme), default=0)
        return shortest if shortest >= STANDS_OUT and not self.is_complete else self.start.width

    @cached_property
    def limits(self) -> Measures:
        """The most that a pattern should have of each measure.

        Only that of `words` is a rule, and that of `blocks` if the user has set it.
        """
        most = self._norms.most
        if self.style == Style.DENSE:
            cells = self.start.height * self.start.width
            most = Measures(**dict.fromkeys(vars(most), cells))
            most = replace(most, blocks=max(cells // CELLS_PER_DENSE_BLOCK, len(self.blocks)))
        elif self.style == Style.BRITISH or self.is_complete:
            # Editors set no number for a lattice, so one to start from need not lose any entry.
            most = replace(most, words=max(most.words, self.start_measures.words))
        if self.max_words:
            most = replace(most, words=self.max_words)
        return most if self.max_blocks is None else replace(most, blocks=self.max_blocks)

    @cached_property
    def start_measures(self) -> Measures:
        """The measures of the pattern that has only the blocks that every pattern has."""
        return measures(Grid(self.start.with_cells(dict.fromkeys(self.blocks, BLOCK))))

    def oddness(self, found: Measures) -> float:
        """How unusual a pattern looks: a sum over its measures, but for the number of words.

        A measure adds 0 up to its usual value, and at most 1 up to its limit.
        """
        if self.style == Style.DENSE:
            return 0
        usual, limits = vars(self._norms.usual), vars(self.limits)
        return sum(
            max(0, value - usual[name]) / max(2, limits[name] - usual[name])
            for name, value in vars(found).items()
            if name != "words"
        )

    def rivalry(self, span: Span, theme_spans: Iterable[Span]) -> float:
        """How much a slot that is not of the theme would keep the theme from standing out."""
        shortest = min(map(len, self.theme), default=0)
        if shortest < STANDS_OUT or not span.across or self.style != Style.AMERICAN:
            return 0
        rivalry = 1.0 if span.length >= shortest else 0.0
        for other in theme_spans:
            overlap = min(span.start + span.length, other.start + other.length)
            overlap -= max(span.start, other.start)
            if abs(span.line - other.line) == 1 and overlap >= STANDS_OUT - 1:
                rivalry += 1
        return rivalry

    def crowding(self, grid: Grid) -> float:
        """How little the theme stands out in a grid, in the unit of `oddness`."""
        if not self.theme or self.style != Style.AMERICAN:
            return 0
        spans = {span_of(slot): slot.pattern for slot in grid.slots if slot.across}
        theme = [span for span, entry in spans.items() if entry in self.theme]
        rows = sorted({span.line for span in theme})
        close_rows = sum(below - row < 3 for row, below in pairwise(rows))
        rivals = sum(self.rivalry(span, theme) for span in spans if span not in theme)
        return CROWDING_ODDNESS * (close_rows + rivals)

    @cached_property
    def _norms(self) -> Norms:
        is_themed = bool(self.theme or self.lettered or self.wants_words)
        return norms_for(self.start.height, self.start.width, self.style, is_themed)

    def _check_start(self) -> None:
        grid = self.start
        if not all(SHORTEST <= side <= LONGEST_SIDE for side in (grid.height, grid.width)):
            raise XwordError(f"a designed grid has {SHORTEST} to {LONGEST_SIDE} cells a side")
        if grid.bars or any(cell in (WILD, OUTSIDE) for row in grid.rows for cell in row):
            raise XwordError("design lays out blocks, so it takes no bars, wild cells or gaps")
        if self.style == Style.DENSE and any(len(cell) > 1 for row in grid.rows for cell in row):
            raise XwordError("the dense style takes no rebus")
        if self.max_blocks is not None and len(self._start_blocks) > self.max_blocks:
            fact = f"the grid to start from has {len(self._start_blocks)} blocks, more than "
            raise XwordError(Message(fact, Option("max_blocks"), " allows"))
        row, column = self.twin((0, 0))
        if self.style == Style.BRITISH and (row % 2 or column % 2):
            raise XwordError("a symmetric lattice needs an odd size, such as 13 or 15")

    def _check_theme_entries(self) -> None:
        width, rows = self.start.width, len(self.lines_with_slots(across=True))
        needed = sum(len(word) + 1 for word in self.theme)  # Each has a block or the edge after it.
        if self.first_lines == (0, 0) and needed > rows * (width + 1):
            raise XwordError(
                f"the theme's {len(self.theme)} entries are more than {rows} rows hold"
            )
        for word, times in Counter(self.theme).items():
            if not (word.isalpha() and SHORTEST <= len(word) <= width):
                room = f"{SHORTEST} to {width} letters"
                if not word.isalpha():
                    room += ", and no other signs"
                raise XwordError(
                    f"the theme entry {quoted(word)} cannot run across: it takes {room}"
                )
            if times > 1:
                raise XwordError(f"{quoted(word)} is in the theme twice")

    def _unpaired_entries(self) -> list[str]:
        """The theme entries that may find no other as their twin, and cannot be their own."""
        height, width = self.start.height, self.start.width
        of_length = Counter(map(len, self.theme))
        odd_ones = [word for word in self.theme if of_length[len(word)] % 2]

        def can_be_centred(word: str) -> bool:
            return (width - len(word)) % 2 == 0

        def can_share_a_row(word: str) -> bool:
            return word not in odd_ones and 2 * len(word) < width

        if self.symmetry == Symmetry.MIRROR:
            return [
                word for word in self.theme if not (can_be_centred(word) or can_share_a_row(word))
            ]
        if self.symmetry == Symmetry.NONE or not odd_ones:
            return []
        # Under rotation, just one entry can be its own twin, in the centre of the middle row.
        one_is_left_over = len(set(map(len, odd_ones))) == 1
        if one_is_left_over and height % 2 and can_be_centred(odd_ones[0]):
            return []
        return odd_ones

    def _rule_of_pairing(self) -> str:
        parity = "an odd" if self.start.width % 2 else "an even"
        if self.symmetry == Symmetry.MIRROR:
            return f"An entry is centred, with {parity} length, or shares its row with one as long"
        rule = "Each entry needs another as long"
        if self.start.height % 2:
            rule += f", except that one of {parity} length may take the centre"
        advice = (
            "or try ",
            Option("symmetry", "mirror"),
            ", or ",
            Option("include"),
            " an entry instead",
        )
        return Message(rule, advice=advice)
