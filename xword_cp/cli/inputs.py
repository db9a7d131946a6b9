"""The options that say how the words and a crossword are read, and the rules to fill it by."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import xword_cp
from xword_cp import Grid, InputError, Rules, Slot, WordList, XwordError, fold
from xword_cp.cli import options
from xword_cp.cli.cells import OPEN
from xword_cp.cli.running import Run
from xword_cp.cli.wanted import show_left_out
from xword_cp.cli.wording import quoted

STDIN = "-"
# A notice names this many of the given entries that the list lacks.
MOST_NAMED = 5

NO_CLUES = "--clued leaves no word, since the list has no clues; the list `daily` has them"

_GRID = "The grid"
_RULES = "Rules"

Symbols = Annotated[
    str | None,
    options.option(
        "--symbols",
        "OB",
        "The grid's symbols for an open cell and for a block, such as OX.",
        options.FILES,
    ),
]
GridKind = Annotated[
    str | None,
    options.option(
        "--grid-format",
        "NAME",
        f"The grid's format: one of {', '.join(options.GRID_FORMATS)}.",
        options.FILES,
        parser=options.one_of(options.GRID_FORMATS),
    ),
]
Entries = Annotated[
    list[str] | None,
    options.option(
        "--set", "SLOT=WORD", 'Write an entry into the grid, such as 17A="ICE CREAM".', _GRID
    ),
]


class ListAndRules(NamedTuple):
    words: WordList
    rules: Rules
    notices: list[str]  # From all the lists that were read for these.


@dataclass(frozen=True)
class Inputs:
    """A command that takes an `Inputs` gets each of these fields as an option."""

    first: options.First = None
    fold_accents: options.FoldAccents = False
    columns: options.Columns = None
    header: options.Header = None
    encoding: options.Encoding = None
    my_words: options.MyWords = None
    symbols: Symbols = None
    grid_format: GridKind = None
    entries: Entries = None
    refill: Annotated[
        list[str] | None,
        options.option(
            "--refill",
            "SLOTS",
            "Replace the word in each of these slots, such as 1A,2D. 'all' clears the grid.",
            _GRID,
        ),
    ] = None
    rework: Annotated[
        list[str] | None,
        options.option(
            "--rework",
            "PART",
            "Clear slots (1A,2D) or cells (R1C1:R5C5), and change at least one entry there.",
            _GRID,
        ),
    ] = None
    keep: Annotated[
        list[str] | None,
        options.option(
            "--keep", "SLOTS", "Protect these entries from --refill, --rework and --repair.", _GRID
        ),
    ] = None
    min_score: Annotated[
        float | None,
        options.option("--min-score", "N", "Use no word that scores less than N.", _RULES),
    ] = None
    add: Annotated[
        list[str] | None,
        options.option(
            "--add",
            "LIST",
            "Add the words of this list. Its scores replace those of WORDS.",
            _RULES,
        ),
    ] = None
    exclude: Annotated[
        list[str] | None, options.option("--exclude", "WORD", "Never use this word.", _RULES)
    ] = None
    exclude_files: Annotated[
        list[str] | None,
        options.option("--exclude-file", "FILE", "Never use any word of this file.", _RULES),
    ] = None
    include: Annotated[
        list[str] | None,
        options.option("--include", "WORD", "This word must appear in every fill.", _RULES),
    ] = None
    max_shared: Annotated[
        int | None,
        options.option(
            "--max-shared",
            "N",
            "No two entries may share more than N consecutive letters.",
            _RULES,
            min=1,
        ),
    ] = None
    no_dupes: Annotated[
        bool,
        options.flag(
            "--no-dupes",
            help="No two entries may share an English word, as EAT does with ATE or EATOUT.",
            panel=_RULES,
        ),
    ] = False
    no_reuse: Annotated[
        bool,
        options.flag(
            "--no-reuse", help="Use no word in more than one fill of this run.", panel=_RULES
        ),
    ] = False
    clued: Annotated[
        bool, options.flag("--clued", help="Use only words that have a clue.", panel=_RULES)
    ] = False

    @property
    def edits_the_grid(self) -> bool:
        return bool(self.entries or self.refill or self.rework or self.keep)

    @property
    def other_lists(self) -> list[str]:
        mine = options.my_words_file(self.my_words)
        return [*(self.add or ()), *(self.exclude_files or ()), *([mine] if mine else ())]

    def with_first(self, m: int | None) -> Self:
        """Take the argument M, which says the same as --first."""
        if m and self.first and m != self.first:
            raise XwordError(f"M is {m} but --first is {self.first}; give only one of them")
        return replace(self, first=m or self.first)

    def read(
        self, words_source: str, grid_source: str, run: Run, to_fill: bool = True
    ) -> tuple[WordList, Grid, Rules]:
        """Read a list and a grid within the run's time, and show their notices."""
        listed, grid = run.wait_for(lambda: self._read_both(words_source, grid_source))
        run.screen.notice(*listed.notices, *grid.notices)
        if to_fill:
            run.screen.notice(*notices_before_filling(listed.words, grid, listed.rules))
        return listed.words, grid, listed.rules

    def read_words(self, source: str, to_lay_out: bool = False) -> ListAndRules:
        """A list `to_lay_out` is all the words of its puzzle, and only a floor uses scores."""
        words = xword_cp.read_words(
            source,
            first=self.first,
            add=self.add or (),
            my_words=options.my_words_file(self.my_words),
            adds_my_words=not to_lay_out,
            vocabulary=to_lay_out,
            scored=not to_lay_out or self.min_score is not None,
            fold_accents=self.fold_accents,
            columns=self.columns,
            header=self.header,
            encoding=self.encoding,
        )
        unwanted = [
            xword_cp.read_words(path, fold_accents=self.fold_accents, encoding=self.encoding)
            for path in self.exclude_files or ()
        ]
        exclude: list[Any] = [*self.folded(self.exclude), *unwanted]
        rules = Rules(
            min_score=self.min_score,
            exclude=exclude,
            include=self.folded(self.include),
            max_shared=self.max_shared,
            no_dupes=self.no_dupes,
            no_reuse=self.no_reuse,
            clued=self.clued,
        )
        notices = [notice for each in (words, *unwanted) for notice in each.notices]
        return ListAndRules(words, rules, notices)

    def read_wanted(self, source: str | None, run: Run) -> WordList | None:
        """Read the words of --want, and show their notices."""
        if source is None:
            return None
        wanted = xword_cp.read_words(
            source,
            vocabulary=True,
            header=self.header,
            fold_accents=self.fold_accents,
            encoding=self.encoding,
        )
        run.screen.notice(*wanted.notices)
        show_left_out(wanted.left_out, run.screen)
        return wanted

    def rules_for_repair(self, words: WordList, grid: Grid, rules: Rules) -> Rules:
        """The entries of --set and --keep stay. A non-word that --set has made of another goes."""
        written = [grid.slot(entry.partition("=")[0]) for entry in self.entries or ()]
        staying = {slot.pattern for slot in (*written, *map(grid.slot, split(self.keep)))}
        staying.update(rules.include)
        cells = {place for slot in written for place in slot.cells}
        crossing = {s.pattern for s in grid.slots if s.given and not cells.isdisjoint(s.cells)}
        non_words = [entry for entry in crossing - staying if entry not in words]
        exclude = [*rules.exclude, *non_words] if non_words else rules.exclude
        include = [rules.spellings.get(word, word) for word in sorted(staying) if word.isalpha()]
        return replace(rules, include=include, exclude=exclude)

    def read_grid(self, source: Path | str) -> Grid:
        return self.edited(self._unedited_grid(source))

    def folded(self, values: list[str] | None) -> list[str]:
        """The words of an option, in the form that the list has them in."""
        return [fold(word, self.fold_accents) for word in split(values)]

    def _unedited_grid(self, source: Path | str) -> Grid:
        return xword_cp.read_grid(
            source,
            format=self.grid_format,
            fold_accents=self.fold_accents,
            symbols=self.symbols,
            encoding=self.encoding,
        )

    def _read_both(self, words_source: str, grid_source: str) -> tuple[ListAndRules, Grid]:
        """The grid is read first, since that is quick, and a long list is not."""
        if words_source == grid_source == STDIN:
            raise XwordError("only one of WORDS and GRID can come from standard input")
        try:
            grid = self._unedited_grid(grid_source)
            listed = self.read_words(words_source)
        except InputError:
            _refuse_a_grid_as_the_list(words_source)
            raise
        if all(slot.given for slot in grid.slots):  # As a list of words of one length would be.
            _refuse_a_grid_as_the_list(words_source)
        return listed, self.edited(grid)

    def edited(self, grid: Grid) -> Grid:
        entries = []
        for entry in self.entries or ():
            name, equals, word = entry.partition("=")
            if not equals:
                raise XwordError(f"--set takes SLOT=WORD, such as 17A=CAT, not {quoted(entry)}")
            entries.append((name, word))
        refill, rework, keep = map(split, (self.refill, self.rework, self.keep))
        return xword_cp.edit(
            grid,
            entries=entries,
            refill=refill,
            rework=rework,
            keep=keep,
            fold_accents=self.fold_accents,
        )


def split(values: list[str] | None) -> list[str]:
    """The values of an option that is repeated, or has commas, or both."""
    return [part.strip() for value in values or () for part in value.split(",")]


def notices_before_filling(words: WordList, grid: Grid, rules: Rules) -> list[str]:
    def named(slots: list[Slot]) -> str:
        names = ", ".join(f"{slot.title} `{slot.pattern}`" for slot in slots[:MOST_NAMED])
        more = len(slots) - MOST_NAMED
        return f"{names} and {more} more" if more > 0 else names

    notices = []
    given = [slot for slot in grid.slots if slot.given]
    if unlisted := [slot for slot in given if slot.pattern not in words]:
        notices.append(f"not in the list, but kept as given: {named(unlisted)}")
    banned = [
        slot
        for slot in given
        if slot.pattern in rules.exclude
        or (rules.min_score is None and words.get(slot.pattern, 1) <= 0)
    ]
    if banned:
        advice = "--repair replaces such entries"
        notices.append(f"against the rules, but kept as given: {named(banned)}; {advice}")
    if rules.clued and not words.clues:
        notices.append(NO_CLUES)
    if len(given) == len(grid.slots):
        some = grid.slots[0].name
        notices.append(f"the grid is full; --refill {some} or --refill all asks for other words")
    return notices


def _refuse_a_grid_as_the_list(source: str) -> None:
    """Say so if the two files were given in the wrong order."""
    if not os.path.isfile(source):  # A pipe cannot be read a second time.
        return
    try:
        grid = xword_cp.read_grid(source)
    except InputError:
        return
    if any(slot.clue or OPEN in slot.pattern for slot in grid.slots):
        raise InputError(
            source, "this is a grid; give the word list first, then the grid"
        ) from None
