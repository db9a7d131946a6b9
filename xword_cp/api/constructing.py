"""Making a grid, and looking it over."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from threading import Event

from xword_cp.api.arguments import FilePath, Words, as_grid, as_size, as_word_list, require_count
from xword_cp.api.solving import OnProgress, new_job, new_output
from xword_cp.errors import XwordError
from xword_cp.puzzle.editing import find_slot
from xword_cp.puzzle.grid import Grid, blank_grid
from xword_cp.puzzle.inspection import Inspection, inspection
from xword_cp.puzzle.pattern import Style, Symmetry
from xword_cp.puzzle.results import Advice, Ranking
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import fold, letters_of, squeeze


def design(
    words: Words,
    limit: int = 1,
    *,
    theme: Iterable[str] = (),
    size: int | tuple[int, int] | None = None,
    start: Grid | None = None,
    max_words: int | None = None,
    symmetry: str = "rotational",
    style: str = "american",
    rules: Rules | None = None,
    allow_dupes: bool = False,
    prefer_common: bool = False,
    seed: int = 0,
    out: FilePath | None = None,
    format: str = "txt",
    jobs: int | None = None,
    time_limit: float | None = 30,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Ranking:
    """Lay out blocks around a `theme`, and fill the grid: `limit` with different patterns.

    It is 15x15 unless a `size` is given, or a `start` whose blocks and letters stay.
    """
    from xword_cp.tasks.design.brief import Brief

    require_count("limit", 0 if limit is None else limit)
    require_count("max_words", max_words)
    if isinstance(theme, str):
        raise TypeError(f"give a collection of theme entries, such as [{theme!r}]")
    height, width = as_size(size or (15 if start is None else (as_grid(start).height, start.width)))
    if start and (start.height, start.width) != (height, width):
        raise XwordError(
            f"the grid to start from is {start.height}x{start.width}, not {height}x{width}"
        )
    theme = list(theme)
    spellings = {letters_of(fold(entry)): fold(entry.strip()) for entry in theme}
    grid = start or blank_grid(height, width)
    grid = replace(grid, about=replace(grid.about, spellings={**grid.about.spellings, **spellings}))
    entries = tuple(letters_of(fold(entry)) for entry in theme)
    brief = Brief(grid, entries, Symmetry(symmetry), Style(style), max_words)
    rules = replace(rules or Rules(), no_dupes=not allow_dupes)
    job = new_job(words, grid, rules, time_limit, cancel, progress, seed, jobs)
    job.prefer_common = prefer_common
    from xword_cp.tasks.design.task import design  # It takes long, and so counts as time spent.

    return design(job, brief, limit, new_output(grid, out, format))


def advise(
    words: Words,
    grid: Grid,
    slot: str | None = None,
    *,
    top: int = 50,
    matching: str = "",
    prefer_common: bool = False,
    rules: Rules | None = None,
    time_limit: float | None = 30,
    cancel: Event | None = None,
    progress: Callable[[Advice], object] | None = None,
) -> Advice:
    """An editor's live help: the letters left, a fill or why there is none, and a slot's words.

    Those words contain `matching`, in which `?` is any letter. `progress` gets all that takes no
    search at once, and then each advance.
    """
    from xword_cp.tasks.advise import advise

    require_count("top", top)
    job = new_job(words, grid, rules, time_limit, cancel, None)
    job.prefer_common = prefer_common
    if not grid.slots:
        raise XwordError("the grid has no slot to fill")
    chosen = None if slot is None else find_slot(grid, slot)
    return advise(job, chosen, top, squeeze(fold(matching)), progress)


def inspect(
    words: Words, grid: Grid, *, rules: Rules | None = None, style: str = "american"
) -> Inspection:
    """A grid's measures and entries, and what an editor would reject in this `style`."""
    return inspection(as_word_list(words), as_grid(grid), rules or Rules(), Style(style))
