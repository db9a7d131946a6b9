"""The options that say how the words and a crossword are read, and the rules to fill it by."""

from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Annotated, Self

from xword_cp import api
from xword_cp.cli import options
from xword_cp.cli.running import Run
from xword_cp.errors import XwordError
from xword_cp.formats.grids.crossword import load_grid
from xword_cp.formats.inputs import load_both
from xword_cp.formats.reading import GridFormat, Reading
from xword_cp.formats.words.wordlist import load_words, with_added
from xword_cp.messages import quoted
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import WordList, fold

_GRID = "The grid"
_RULES = "Rules"

Symbols = Annotated[
    str | None,
    options.option("--symbols", "OB", "The grid's open cell and block, as OX.", options.FILES),
]
GridKind = Annotated[
    GridFormat | None,
    options.option(
        "--grid-format",
        "NAME",
        f"One of {', '.join(GridFormat)}.",
        options.FILES,
        parser=options.one_of(GridFormat),
    ),
]
Entries = Annotated[
    list[str] | None,
    options.option("--set", "SLOT=WORD", 'Write an entry in, as 17A="ICE CREAM".', _GRID),
]


@dataclass(frozen=True)
class Inputs:
    """A command that takes an `Inputs` gets each of these fields as an option."""

    first: options.First = None
    fold_accents: options.FoldAccents = False
    columns: options.Columns = None
    encoding: options.Encoding = None
    symbols: Symbols = None
    grid_format: GridKind = None
    entries: Entries = None
    refill: Annotated[
        list[str] | None,
        options.option("--refill", "SLOTS", "Other words for 1A,2D; or 'all' to clear.", _GRID),
    ] = None
    rework: Annotated[
        list[str] | None,
        options.option("--rework", "PART", "Another fill of slots, or of R1C1:R5C5.", _GRID),
    ] = None
    keep: Annotated[
        list[str] | None, options.option("--keep", "SLOTS", "Clear none of these entries.", _GRID)
    ] = None
    min_score: Annotated[
        float | None, options.option("--min-score", "N", "Use no word that scores less.", _RULES)
    ] = None
    add: Annotated[
        list[str] | None, options.option("--add", "LIST", "More words; their scores win.", _RULES)
    ] = None
    exclude: Annotated[
        list[str] | None, options.option("--exclude", "WORD", "Never use this word.", _RULES)
    ] = None
    exclude_files: Annotated[
        list[str] | None, options.option("--exclude-file", "FILE", "Nor these words.", _RULES)
    ] = None
    include: Annotated[
        list[str] | None, options.option("--include", "WORD", "This word must appear.", _RULES)
    ] = None
    max_shared: Annotated[
        int | None,
        options.option(
            "--max-shared", "N", "Entries share no longer run of letters.", _RULES, min=1
        ),
    ] = None
    no_dupes: Annotated[
        bool, options.flag("--no-dupes", help="No EAT beside ATE or EATOUT.", panel=_RULES)
    ] = False
    no_reuse: Annotated[
        bool, options.flag("--no-reuse", help="The fills of this run share no word.", panel=_RULES)
    ] = False

    @property
    def reading(self) -> Reading:
        return Reading(**{field.name: getattr(self, field.name) for field in fields(Reading)})

    def with_first(self, m: int | None) -> Self:
        """M may be an argument too."""
        if m and self.first and m != self.first:
            raise XwordError(f"M is {m} but --first is {self.first}; give only one of them")
        return replace(self, first=m or self.first)

    def read(
        self, words_source: str, grid_source: str, run: Run, to_fill: bool = True
    ) -> tuple[WordList, Grid, Rules]:
        """Read within the run's time, and show the notices."""

        def read() -> tuple[WordList, Grid, Rules]:
            listed, grid = load_both(words_source, grid_source, self.reading)
            words, rules = self._with_rules(listed)
            return words, self.edited(grid), rules

        words, grid, rules = run.deadline.wait_for(read)
        run.screen.notice(*words.notices, *(grid_notices(words, grid) if to_fill else grid.notices))
        return words, grid, rules

    def read_words(self, source: str) -> tuple[WordList, Rules]:
        return self._with_rules(load_words(source, self.reading))

    def read_grid(self, path: Path | str) -> Grid:
        return self.edited(load_grid(path, self.reading))

    def _with_rules(self, words: WordList) -> tuple[WordList, Rules]:
        words = with_added(words, self.add or (), self.reading)
        exclude = [fold(word, self.fold_accents) for word in split(self.exclude)]
        for source in self.exclude_files or ():
            unwanted = load_words(source, self.reading.for_other_lists)
            notices, sources = words.notices + unwanted.notices, words.sources + unwanted.sources
            words = replace(words, notices=notices, sources=sources)
            exclude += unwanted
        include = [fold(word, self.fold_accents) for word in split(self.include)]
        return words, Rules(
            min_score=self.min_score,
            exclude=exclude,
            include=include,
            max_shared=self.max_shared,
            no_dupes=self.no_dupes,
            no_reuse=self.no_reuse,
        )

    def edited(self, grid: Grid) -> Grid:
        if not (self.entries or self.refill or self.rework or self.keep):
            return grid
        entries = []
        for entry in self.entries or ():
            name, equals, word = entry.partition("=")
            if not equals:
                raise XwordError(f"--set takes SLOT=WORD, such as 17A=CAT, not {quoted(entry)}")
            entries.append((name, word))
        refill, rework, keep = map(split, (self.refill, self.rework, self.keep))
        return api.edit(
            grid,
            entries=entries,
            refill=refill,
            rework=rework,
            keep=keep,
            fold_accents=self.fold_accents,
        )


def split(values: list[str] | None) -> list[str]:
    """An option that is repeated, or has commas, or both."""
    return [part.strip() for value in values or () for part in value.split(",")]


def grid_notices(words: WordList, grid: Grid) -> list[str]:
    notices = list(grid.notices)
    unlisted = [
        f"{s.title} `{s.pattern}`" for s in grid.slots if s.given and s.pattern not in words
    ]
    if unlisted:
        more = f" and {len(unlisted) - 5} more" if len(unlisted) > 5 else ""
        notices.append(f"not in the list, but kept as given: {', '.join(unlisted[:5])}{more}")
    if all(slot.given for slot in grid.slots):
        some = grid.slots[0].name
        notices.append(f"the grid is full; --refill {some} or --refill all asks for other words")
    return notices
