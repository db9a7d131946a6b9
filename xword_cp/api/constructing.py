"""Making a grid, and looking it over."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from threading import Event

from xword_cp.api.arguments import (
    FilePath,
    HeadingTexts,
    Puzzle,
    Words,
    as_choice,
    as_entries,
    as_grid,
    as_phrases,
    as_printing,
    as_rules,
    as_size,
    as_word_list,
    require_count,
    require_count_or_none,
)
from xword_cp.api.editing import edit
from xword_cp.api.jobs import OnProgress, mark_entries, new_job, new_output
from xword_cp.api.solving import BEST_SECONDS
from xword_cp.control import notice
from xword_cp.errors import OptionsError, XwordError
from xword_cp.formats.fill_files import HANDED_OUT
from xword_cp.messages import Message, Option
from xword_cp.puzzle.cells import Place
from xword_cp.puzzle.editing import require_inside, with_spellings
from xword_cp.puzzle.grid import Grid, blank_grid
from xword_cp.puzzle.inspection import Inspection, inspection
from xword_cp.puzzle.pattern import Style, Symmetry
from xword_cp.puzzle.results import Advice, Layouts, Ranking
from xword_cp.puzzle.rules import Rules, mention_run_rules
from xword_cp.puzzle.theme import guessed_theme, with_theme
from xword_cp.puzzle.words import capital, fold, letters_of, squeeze

# The size of a daily newspaper's puzzle.
USUAL_SIZE = (15, 15)


def design(
    words: Words,
    limit: int = 1,
    *,
    theme: Iterable[str] = (),
    want: Words | None = None,
    size: int | tuple[int, int] | None = None,
    start: Puzzle | None = None,
    max_words: int | None = None,
    max_blocks: int | None = None,
    symmetry: str | None = None,
    style: str = "american",
    rules: Rules | None = None,
    allow_dupes: bool = False,
    prefer_common: bool | None = None,
    seed: int = 0,
    out: FilePath | None = None,
    format: str = "txt",
    title: str | None = None,
    author: str | None = None,
    enumerations: bool = False,
    word_bank: bool = False,
    paper: str = "a4",
    reveal: bool = True,
    headings: HeadingTexts = None,
    mark: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    time_limit: float | None = BEST_SECONDS,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Ranking:
    """Lay out blocks around a `theme` and fill the grid, for `limit` grids of different patterns.

    A grid is 15x15 unless a `size` is given, or a `start` whose blocks and letters stay. Unless
    `prefer_common` says otherwise, it is on for an English list.

    As many words of `want` go in as can. The `symmetry` is rotational by default, but none in the
    `style` dense, which is also the only one that takes a `scheduler`.
    """
    from xword_cp.tasks.design.brief import Brief

    require_count("limit", limit)
    require_count_or_none("max_words", max_words)
    require_count_or_none("max_blocks", max_blocks, least=0)
    kind = as_choice("style", style, Style)
    if symmetry is None:
        symmetry = Symmetry.NONE if kind == Style.DENSE else Symmetry.ROTATIONAL
    if scheduler and kind != Style.DENSE:
        raise OptionsError(Message(Option("scheduler"), " needs ", Option("style", "dense")))
    phrases, rules = as_phrases("theme", theme), as_rules(rules)
    grid = edit(_grid_to_start_from(start, as_size(size)), title=title, author=author)
    rules = replace(as_rules(rules), no_dupes=not allow_dupes)
    # The designs grow from the brief's grid, so the job's would not bring them its spellings.
    grid = with_spellings(grid, [*rules.spellings.values(), *phrases])
    entries = tuple(map(letters_of, phrases))
    grid = with_theme(grid, entries)
    if kind == Style.DENSE:  # Without symmetry a theme has no places of its own.
        entries, rules = (), replace(rules, include=[*rules.include, *entries])
    brief = Brief(
        grid,
        entries,
        as_choice("symmetry", symmetry, Symmetry),
        kind,
        max_words,
        max_blocks,
        want is not None,
    )
    brief.check_room_for(rules.include)
    job = new_job(
        words,
        grid,
        replace(rules, no_dupes=not allow_dupes),
        time_limit,
        cancel,
        progress,
        prefer_common=prefer_common,
        want=want,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
        printing=as_printing(enumerations, word_bank, paper, reveal, headings),
    )
    if mark:
        mark_entries(job, format)
    # This import is slow. It comes after the job's clock has started, so that it counts.
    from xword_cp.tasks.design.task import design

    return design(job, brief, limit, new_output(grid, out, format))


def crisscross(
    words: Words,
    limit: int = 1,
    *,
    size: int | tuple[int, int] | None = None,
    seed: int = 0,
    out: FilePath | None = None,
    format: str = "txt",
    title: str = "",
    author: str = "",
    enumerations: bool = False,
    word_bank: bool = False,
    paper: str = "a4",
    reveal: bool = True,
    headings: HeadingTexts = None,
    jobs: int | None = None,
    time_limit: float | None = 10,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Layouts:
    """Lay a list out as a free-form crossword, with as many of its words as `size` has room for.

    Several layouts in the `format` pdf or html are a class set, whose versions differ and are
    labelled.
    """
    require_count("limit", limit)
    shape, word_list = as_size(size), as_word_list(words)
    # The task makes its own grids. This one only brings them their title and author.
    grid = edit(blank_grid(1, 1), title=title, author=author)
    # Without clues, a word bank is all that a solver has to go by.
    printing = as_printing(enumerations, word_bank or not word_list.clues, paper, reveal, headings)
    job = new_job(
        word_list, grid, None, time_limit, cancel, progress, seed=seed, jobs=jobs, printing=printing
    )
    # This import is slow. It comes after the job's clock has started, so that it counts.
    from xword_cp.tasks.crisscross.task import crisscross

    is_class_set = limit > 1 and format in HANDED_OUT
    return crisscross(job, shape, limit, new_output(grid, out, format), is_class_set)


def advise(
    words: Words,
    grid: Puzzle,
    slot: str | None = None,
    *,
    top: int = 50,
    matching: str = "",
    prefer_common: bool | None = False,
    rules: Rules | None = None,
    hint: Puzzle | None = None,
    newest: Iterable[Place] | None = None,
    time_limit: float | None = 30,
    cancel: Event | None = None,
    progress: Callable[[Advice], object] | None = None,
) -> Advice:
    """An editor's live help: the letters left, a fill or why there is none, and a slot's words.

    The slot's words contain `matching`, in which `?` is any letter. `progress` is called at once
    with what is known without a search, and again whenever more is known. Give the last `fill`
    as the `hint`, and the next answer comes sooner.

    `newest` has the cells that were typed last, the newest first. A remedy then prefers to erase
    those, and erases other letters rather than advise a word that the list lacks.
    """
    from xword_cp.tasks.advise import advise

    require_count_or_none("top", top)
    job = new_job(
        words, grid, rules, time_limit, cancel, None, hint=hint, prefer_common=prefer_common
    )
    mention_run_rules(job.rules)
    chosen = None if slot is None else job.grid.slot(slot)
    places = None if newest is None else [(row, column) for row, column in newest]
    for place in places or ():
        require_inside(job.grid, place)
    return advise(job, chosen, top, squeeze(fold(matching)), progress, places)


def inspect(
    words: Words,
    grid: Puzzle,
    *,
    theme: Iterable[str] | None = (),
    rules: Rules | None = None,
    style: str = "american",
) -> Inspection:
    """A grid's measures and entries, and what an editor would reject in this `style`.

    The entries of the `theme` are never called weak or unlisted, nor are those of a design's own
    theme. With None, a theme that the grid does not know is guessed.
    """
    from xword_cp.tasks.commonness import is_english, is_glue

    word_list, rules = as_word_list(words), as_rules(rules)
    mention_run_rules(rules)
    grid = as_grid(grid)
    entries = grid.about.theme.union(as_entries("theme", theme or ()))
    if theme is None and not entries and (guessed := guessed_theme(grid, word_list)):
        notice(f"not in the list, and taken for the theme: {', '.join(map(capital, guessed))}")
        entries = frozenset(guessed)
    return inspection(
        word_list,
        grid,
        rules,
        as_choice("style", style, Style),
        entries,
        lambda word: is_glue(word) and is_english(word_list),
    )


def _grid_to_start_from(start: Puzzle | None, size: tuple[int, int] | None) -> Grid:
    if start is None:
        return blank_grid(*size or USUAL_SIZE)
    grid = as_grid(start)
    if size and size != (grid.height, grid.width):
        sizes = f"{grid.height}x{grid.width}, not {size[0]}x{size[1]}"
        raise XwordError(f"the grid to start from is {sizes}")
    return grid
