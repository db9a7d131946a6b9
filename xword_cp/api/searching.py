"""Word searches."""

import io
import os
import random
import threading
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from xword_cp.api.arguments import (
    Destination,
    FilePath,
    HeadingTexts,
    as_deadline,
    as_printing,
    as_size,
    as_text,
    require_count,
    require_count_or_none,
)
from xword_cp.control import Deadline, Stopped, notice
from xword_cp.errors import OptionsError, XwordError
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import paths_of, read_text
from xword_cp.formats.words.wordlist import is_bundled, list_text
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.alphabets import is_right_to_left
from xword_cp.puzzle.words import fold, fold_written, letters_of
from xword_cp.store import files
from xword_cp.wordsearch.values import Findings, Letters, Targets, WordSearch

PathOrLines = FilePath | Iterable[str]

# This is more than a class has pupils.
MOST_VERSIONS = 100


def search(
    words: PathOrLines,
    grid: PathOrLines | None = None,
    *,
    default_grid: FilePath | None = None,
    every_place: bool = False,
    min_length: int = 1,
    discover: bool = False,
    out: Destination | None = None,
    svg: Destination | None = None,
    my_words: FilePath | None = None,
    first: int | None = None,
    fold_accents: bool = False,
    columns: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    time_limit: float | None = None,
    cancel: threading.Event | None = None,
) -> Findings:
    """Find words in a word-search grid. Each argument is a path, or its words or rows themselves.

    Without a grid, `words` is a file that has both, or else the grid is in `default_grid`. With
    `discover`, or a bundled list, absent words do not count as missing. `out` gets a line
    for each place that is found, and `svg` a drawing of the answer key. The file `my_words` takes
    out the words that it bans, and with `discover` adds its others.
    """
    from xword_cp.wordsearch.finding import find

    deadline = as_deadline(time_limit, cancel)
    require_count_or_none("first", first)
    discover = discover or is_bundled(words)
    reading = Reading(
        first=first, fold_accents=fold_accents, columns=columns, header=header, encoding=encoding
    )

    def work() -> tuple[Letters, Findings]:
        targets, letters = _read_both(words, grid, default_grid, reading, discover)
        targets = _with_my_words(targets, my_words, reading, adds=discover)
        for text in (*targets.notices, *letters.notices):
            notice(text)
        inputs = _paths(words, my_words, default_grid if grid is None else grid)
        files.check_outputs(_paths(out, svg), inputs)
        findings = find(targets, letters, deadline, every_place, min_length, discover)
        if findings.missing and not fold_accents:
            _mention_accents(findings.missing, letters, deadline)
        return letters, findings

    try:
        if time_limit is None and cancel is None:
            letters, findings = work()
        else:
            letters, findings = deadline.wait_for(work)
    except Stopped as stop:
        return Findings(status=stop.status)
    _write_findings(letters, findings, out, svg)
    return replace(findings, rows=letters.rows)


def make_search(
    words: PathOrLines,
    limit: int = 1,
    *,
    size: int | tuple[int, int] | None = None,
    directions: str = "all",
    message: str = "",
    seed: int = 0,
    out: FilePath | None = None,
    format: str | None = None,
    definitions: bool = False,
    title: str = "",
    paper: str = "a4",
    reveal: bool = True,
    headings: HeadingTexts = None,
    my_words: FilePath | None = None,
    first: int | None = None,
    fold_accents: bool = False,
    columns: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    time_limit: float | None = 10,
    cancel: threading.Event | None = None,
) -> WordSearch:
    """Hide each word once in a grid of letters, and write its files to the folder `out`.

    A `limit` above 1 makes a class set of so many versions. With `definitions`, a sheet lists those
    in place of the words. Either makes pdf the usual `format`, which is otherwise txt. The words
    that the file `my_words` bans are left out.
    """
    from xword_cp.wordsearch.handout import Handout
    from xword_cp.wordsearch.making import make_versions, steps_of
    from xword_cp.wordsearch.writing import write_word_searches

    deadline = as_deadline(time_limit, cancel)
    require_count("limit", limit)
    if limit > MOST_VERSIONS:
        raise XwordError(f"a class set has at most {MOST_VERSIONS} versions")
    if format is None:
        format = "pdf" if limit > 1 or definitions else "txt"
    if format not in ("txt", "pdf", "html"):
        raise ValueError(f"format must be txt, pdf or html, not {format!r}")
    if definitions and format == "txt":
        needed = Option("format", "pdf")
        raise OptionsError(Message(Option("definitions"), " needs ", needed, " or html"))
    require_count_or_none("first", first)
    reading = Reading(
        first=first, fold_accents=fold_accents, columns=columns, header=header, encoding=encoding
    )
    shape, printing = as_size(size), as_printing(False, False, paper, reveal, headings)
    steps_of(directions)  # Wrong ones are refused before the list is read.
    title, message = as_text("title", title), as_text("message", message)
    if fold_accents:
        message = fold(message, accents=True)
    try:
        targets = deadline.wait_for(lambda: _targets_to_hide(words, reading))
        targets = _with_my_words(targets, my_words, reading, adds=False)
        for text in targets.notices:
            notice(text)
        if definitions:
            _check_definitions(targets)
        steps = steps_of(directions, bool(is_right_to_left("".join(targets.by_letters))))
        letters = letters_of(fold_written(message, targets.turkish))
        chance = random.Random(seed)
        versions = make_versions(targets, limit, shape, steps, letters, chance, deadline)
    except Stopped as stop:
        return WordSearch(status=stop.status)
    if out is not None:
        handout = Handout(targets, title, message, definitions)
        sources = tuple(path for each in _paths(words, my_words) for path in paths_of(each))
        write_word_searches(versions, handout, format, printing, Path(out), sources)
    return replace(versions[0], left_out=targets.left_out, versions=tuple(versions))


def _targets_to_hide(words: PathOrLines, reading: Reading) -> Targets:
    from xword_cp.wordsearch.targets import targets_to_hide, vocabulary_targets

    if isinstance(words, str | os.PathLike):
        return vocabulary_targets(list_text(words, reading), reading)
    targets = targets_to_hide(words, reading.fold_accents)
    return replace(targets, by_letters=dict(islice(targets.by_letters.items(), reading.first)))


def _check_definitions(targets: Targets) -> None:
    lacking = [target.spelling for target in targets.by_letters.values() if not target.clue]
    if len(lacking) == len(targets.by_letters):
        fact = " needs a list that has them, with lines such as `comet,An icy visitor`"
        raise XwordError(Message(Option("definitions"), fact))
    if lacking:
        notice(f"these have no definition, and so are listed themselves: {', '.join(lacking)}")


def _read_both(
    words: PathOrLines,
    grid: PathOrLines | None,
    default_grid: FilePath | None,
    reading: Reading,
    discover: bool,
) -> tuple[Targets, Letters]:
    from xword_cp.wordsearch.reading import load_word_search

    if isinstance(words, str | os.PathLike) and isinstance(grid, str | os.PathLike | None):
        return load_word_search(words, grid, default_grid, reading, discover)
    if grid is None:
        raise TypeError("without a grid, words must be the path of a file that has both")
    return _targets(words, reading, discover), _letters(grid, reading)


def _targets(words: PathOrLines, reading: Reading, discover: bool) -> Targets:
    from xword_cp.wordsearch.targets import parse_targets, targets_from

    if isinstance(words, str | os.PathLike):
        return parse_targets(list_text(words, reading), reading, discover)
    return targets_from(list(words)[: reading.first], reading.fold_accents)


def _with_my_words(
    targets: Targets, my_words: FilePath | None, reading: Reading, adds: bool
) -> Targets:
    from xword_cp.wordsearch.targets import judged

    return targets if my_words is None else judged(targets, my_words, reading.for_other_lists, adds)


def _letters(grid: PathOrLines, reading: Reading) -> Letters:
    from xword_cp.wordsearch.letter_grid import MAX_MEGABYTES, parse_letters

    if isinstance(grid, str | os.PathLike):
        text = read_text(grid, MAX_MEGABYTES, reading.encoding)
    else:
        text = read_text(io.StringIO("\n".join(map("".join, grid))), MAX_MEGABYTES)
    return parse_letters(text, reading.fold_accents)


def _paths(*arguments: object) -> list[str]:
    """The arguments that are paths, and not the content itself or an open file."""
    return [os.fspath(each) for each in arguments if isinstance(each, str | os.PathLike)]


def _write_findings(
    letters: Letters, findings: Findings, out: Destination | None, svg: Destination | None
) -> None:
    outputs: list[tuple[Destination, str]] = []
    if out is not None:
        outputs.append((out, "".join(f"{hit}\n" for hit in findings.found)))
    if svg is not None:
        from xword_cp.wordsearch.answer_key import answer_key

        outputs.append((svg, answer_key(letters, findings.found)))
    by_path = {}
    for destination, text in outputs:
        if isinstance(destination, str | os.PathLike):
            by_path[os.fspath(destination)] = text.encode()
        else:
            destination.write(text.encode())
    files.write_files(by_path)  # Together, so that the report and the key are of one search.


def _mention_accents(missing: tuple[str, ...], letters: Letters, deadline: Deadline) -> None:
    from xword_cp.wordsearch.finding import find
    from xword_cp.wordsearch.letter_grid import folded
    from xword_cp.wordsearch.targets import targets_from

    if all(map(str.isascii, (*missing, *letters.rows))):
        return
    if found := find(targets_from(missing, True), folded(letters, True), deadline).found:
        notice(Message(Option("fold_accents", True), f" would find {quoted(found[0].word)}"))
