"""Writing a puzzle, or a report on fills, to a file."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from xword_cp.api.arguments import (
    Destination,
    FilePath,
    HeadingTexts,
    Puzzle,
    Words,
    as_choice,
    as_entries,
    as_fill_format,
    as_grid,
    as_printing,
    as_rules,
    as_text,
    as_word_list,
)
from xword_cp.api.editing import edit
from xword_cp.control import notice
from xword_cp.errors import OptionsError
from xword_cp.formats.fill_files import HANDED_OUT, fill_bytes
from xword_cp.formats.grids.losses import losses_of_fills, orphaned_clues
from xword_cp.formats.text import Source, paths_of, read_bytes, read_text
from xword_cp.formats.words.wordlist import MAX_MEGABYTES, clues_from
from xword_cp.messages import Message, Option
from xword_cp.puzzle.clues import clued
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.rules import Rules, sources_of
from xword_cp.puzzle.words import NO_WORDS, WordList, fold, letters_of
from xword_cp.store import files


def export(
    puzzle: Puzzle,
    path: Destination,
    *,
    format: str | None = None,
    sheet: str | None = None,
    clues: Source | Mapping[str, str] | None = None,
    words: Words | None = None,
    title: str | None = None,
    author: str | None = None,
    enumerations: bool = False,
    word_bank: bool = False,
    paper: str = "a4",
    reveal: bool = True,
    headings: HeadingTexts = None,
    mark: Iterable[str] = (),
    address: str = "",
    email: str = "",
    encoding: str | None = None,
    extensions: Mapping[str, Any] | None = None,
    keep_copy: bool = True,
) -> Path | None:
    """Write a puzzle as pdf, svg, html, puz, ipuz or txt, or its clues as csv.

    The path's ending names the format, unless `format` does, which an open binary file needs.
    `clues` is such a csv, or a mapping from slots or answers to clues. `words` has clues for the
    entries that are still without one. The entries of `mark` are shaded. A submission has the
    `address` and the `email`. `extensions` are fields of your own for an ipuz.

    If the file held something else, which may be someone's work, that is first copied. Return the
    path of the copy, if one was made.
    """
    from xword_cp.formats.exporting import exported, format_of
    from xword_cp.formats.sheets.pages import Sheet

    if sheet:
        sheet = as_choice("sheet", sheet, Sheet)
    contact = (*as_text("address", address).splitlines(), as_text("email", email))
    if any(contact) and sheet != Sheet.SUBMISSION:
        given = Option("address" if address else "email")
        raise OptionsError(Message(given, " needs ", Option("sheet", "submission")))
    printing = replace(
        as_printing(enumerations, word_bank, paper, reveal, headings),
        marked=frozenset(as_entries("mark", mark)),
        contact=tuple(filter(None, contact)),
    )
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    kind = format_of(name, format)
    word_list = _clue_list(words)
    if isinstance(puzzle, Fill):
        grid = puzzle.grid_clued_by(word_list)
    else:
        grid = clued(as_grid(puzzle), word_list)
    if name is not None:
        table = () if clues is None or isinstance(clues, Mapping) else paths_of(clues)
        files.check_outputs([name], [*grid.sources, *word_list.sources, *table])
    if isinstance(puzzle, Fill) and kind != "txt":
        for text in orphaned_clues(puzzle.unfilled):
            notice(text)
    if clues is not None:
        grid = _with_clues(grid, clues, encoding)
    content = exported(edit(grid, title=title, author=author), kind, printing, sheet, extensions)
    return _save(path, content, keep_copy=keep_copy and kind not in HANDED_OUT)


def write_fill(
    fill: Fill, path: Destination, *, format: str | None = None, words: Words | None = None
) -> None:
    """Write a fill just as `solve` does, as txt, puz, ipuz, pdf or html.

    The path's ending names the format, unless `format` does, which an open binary file needs.
    `words` has clues for the new entries. Unlike `export`, this may replace a file that the grid
    or the list was read from. It first makes a copy of what the file held.
    """
    if not isinstance(fill, Fill):
        raise TypeError("fill must be a Fill; to write a Grid, use export")
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    kind = as_fill_format(format or Path(name or "").suffix.lower().removeprefix("."))
    word_list = _clue_list(words)
    for loss in losses_of_fills(fill.unfilled, kind):
        notice(loss)
    inputs = [*fill.unfilled.sources, *fill.word_list.sources, *word_list.sources]
    # A sheet can be made again, and nobody works on in one.
    keep_copy = kind not in HANDED_OUT or (name is not None and files.is_one_of(name, inputs))
    _save(path, fill_bytes(fill, kind, word_list), keep_copy)


def report(
    words: Words,
    fills: Iterable[Fill],
    path: Destination,
    *,
    rules: Rules | None = None,
    title: str | None = None,
    summary: str = "",
    total: int | None = None,
) -> None:
    """Write one HTML page on which to browse and compare some fills, up to a hundred.

    `summary` is a line to stand under the title. If the fills are only the first of more, `total`
    says of how many.
    """
    from xword_cp.formats.sheets.report import MOST_FILLS, report_page

    word_list, rules = as_word_list(words), as_rules(rules)
    if total is None and isinstance(fills, list | tuple):
        total = len(fills)
    first_fills = list(islice(fills, MOST_FILLS))
    if not all(isinstance(fill, Fill) for fill in first_fills):
        raise TypeError("each of the fills must be a Fill, such as solve yields")
    if isinstance(path, str | os.PathLike):
        grids = {source for fill in first_fills for source in fill.unfilled.sources}
        files.check_outputs([os.fspath(path)], [*word_list.sources, *sources_of(rules), *grids])
    page = report_page(word_list, rules, first_fills, title, summary, total or len(first_fills))
    _save(path, page.encode("utf-8", "replace"), keep_copy=False)


def set_my_word(
    path: FilePath, word: str, score: float, *, clue: str = "", encoding: str | None = None
) -> None:
    """Add a line to a file of the user's own words, which is made if need be. A score of 0 bans."""
    from xword_cp.formats.words.my_words_writing import new_verdict, with_verdict

    if not math.isfinite(score):
        raise ValueError(f"score must be a number, not {score!r}")
    name = os.fspath(path)
    data = read_bytes(name, MAX_MEGABYTES)[1] if os.path.lexists(name) else b""
    verdict = new_verdict(as_text("word", word), score, as_text("clue", clue))
    files.save(name, with_verdict(name, data, verdict, encoding), keep_copy=False)


def _save(destination: Destination, content: bytes, keep_copy: bool) -> Path | None:
    """Write to an open file, or replace a path's content. Return the copy, if one was kept."""
    if not isinstance(destination, str | os.PathLike):
        if not hasattr(destination, "write"):
            raise TypeError(f"path must be a path or an open binary file, not {destination!r}")
        destination.write(content)
        return None
    name = os.fspath(destination)
    copy = files.save(name, content, keep_copy)
    if copy:
        notice(f"kept the earlier {name} as {copy}")
    return copy


def _clue_list(words: Words | None) -> WordList:
    """Scores are of no use to a file, so each text in a mapping is a clue, even `"7"`."""
    if words is None:
        return NO_WORDS
    if isinstance(words, Mapping) and not isinstance(words, WordList):
        return clues_from(words)
    return as_word_list(words)


def _with_clues(grid: Grid, clues: Source | Mapping[str, str], encoding: str | None) -> Grid:
    if isinstance(clues, Mapping):
        slot_of = {slot.pattern: slot.name for slot in grid.slots if slot.given}
        names = {slot.name for slot in grid.slots}
        by_slot = {
            key if key in names else slot_of.get(letters_of(fold(key)), key): text
            for key, text in clues.items()
        }
        return edit(grid, clues=by_slot)
    from xword_cp.formats.sheets import clue_table

    table = read_text(clues, clue_table.MAX_MEGABYTES, encoding)
    grid = clue_table.with_table(grid, table)
    for text in table.notices:
        notice(text)
    return grid
