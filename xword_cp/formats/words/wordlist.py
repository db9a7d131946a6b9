"""Word lists: an entry a line, perhaps with a score and a clue.

A *tidy* line is like `cat` or `cat;50`. Most lines of any long list are, and runs of them are read
in bulk, which is several times faster than line by line.
"""

import gzip
import marshal
import math
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, repeat
from pathlib import Path

from xword_cp.engine import cache
from xword_cp.errors import InputError
from xword_cp.formats.reading import PLAIN, Reading
from xword_cp.formats.text import ZIP_MARK, Source, Text, decode, paths_of, read_bytes
from xword_cp.formats.words.collector import Collector, score_of
from xword_cp.formats.words.columns import Columns, entry_lines, first_entries
from xword_cp.formats.words.table import table_of
from xword_cp.messages import quoted
from xword_cp.puzzle.alphabets import are_turkish
from xword_cp.puzzle.words import DEFAULT_SCORE, MAX_WORDS, WordList

DATA = Path(__file__).parents[2] / "data"
MAX_MEGABYTES = 256
# In `daily`, fair entries score this or more.
DAILY_FAIR_SCORE = 40

_IN_EVERY_WORKBOOK = b"xl/workbook.xml"
_TIDY_PLAIN = re.compile(r"(?:[A-Za-z]++\n)++")
_TIDY_SCORED = re.compile(r"(?:[A-Za-z]++;[0-9]++\n)++")


def load_words(source: Source, reading: Reading = PLAIN) -> WordList:
    if is_bundled(source):  # These say how to read a user's file.
        reading = replace(reading, header=None, vocabulary=False, scored=True)
    if is_bundled(source) and not (reading.first or reading.columns or reading.fold_accents):
        words = bundled_list(str(source))
    else:
        words = parse_words(list_text(source, reading), reading)
    fair_score = DAILY_FAIR_SCORE if source == "daily" and is_bundled(source) else None
    return replace(words, sources=paths_of(source), fair_score=fair_score)


def bundled_list(name: str) -> WordList:
    """Load a bundled list from the cache, or else parse it and put it there."""
    package = DATA.parent
    parser = [*sorted(package.glob("formats/words/*.py")), package / "puzzle/words.py"]
    key = cache.key_of(sys.implementation.cache_tag, [DATA / f"{name}.dict.gz", *parser])
    file = f"{name}.{sys.implementation.cache_tag}.words"
    if content := cache.read(cache.paths(DATA, file), key):
        return WordList(**marshal.loads(content))
    words = parse_words(_bundled_text(name))
    parts = {part: getattr(words, part) for part in ("scores", "clues", "notices", "spellings")}
    cache.write(cache.paths(DATA, file), key, marshal.dumps(parts))
    return words


def with_added(words: WordList, sources: Iterable[Source], reading: Reading) -> WordList:
    """Join each further list to `words` in turn."""
    for source in sources:
        words = words.joined(load_words(source, reading.for_other_lists))
    return words


def is_bundled(source: object) -> bool:
    """Whether a source names one of the package's own lists."""
    if source in ("british", "daily"):  # A user's file of such a name was read before the list was.
        return not os.path.isfile(str(source))
    return source == "english"


def _bundled_text(name: str) -> Text:
    return Text(name, gzip.decompress((DATA / f"{name}.dict.gz").read_bytes()).decode())


def list_text(source: Source, reading: Reading) -> Text:
    if is_bundled(source):
        return _bundled_text(str(source))
    name, data = read_bytes(source, MAX_MEGABYTES)
    if data.startswith(ZIP_MARK) and _IN_EVERY_WORKBOOK in data:
        from xword_cp.formats.words.workbook import workbook_text

        return workbook_text(name, data)
    text = decode(name, data, reading.encoding)
    if text.content.count("\n") > MAX_WORDS:
        raise InputError(text.name, f"the list has more than the limit of {MAX_WORDS:,} lines")
    return text


def parse_words(text: Text, reading: Reading = PLAIN) -> WordList:
    if reading.vocabulary:
        from xword_cp.formats.words.vocabulary import Vocabulary

        return Vocabulary(text, reading).read()
    text, columns = table_of(text, reading)
    collector = Collector(text.name, reading.fold_accents, columns.turkish)
    cut_notices: list[str] = []
    if reading.first:
        collector.add_entries(first_entries(text, columns, reading.first, cut_notices))
    else:
        preamble = [number for number, _ in islice(entry_lines(text), columns.preamble)]
        for piece in text.after(max(preamble, default=0)).pieces():
            _read_piece(piece, columns, collector)
    words = collector.finish()
    if not words and not cut_notices:  # A list that `first` has cut may be left empty.
        raise collector.no_word_error()
    return replace(words, notices=(*text.notices, *columns.notices, *cut_notices, *words.notices))


def words_from(words: Iterable[str] | Mapping[str, float] | Mapping[str, str]) -> WordList:
    """Make a list of words that a program holds, cleaned as those of a file are.

    A mapping gives each word its score, or else a text that is no number as its clue.
    """
    written = list(words)
    for word in written:
        if not isinstance(word, str):
            raise TypeError(f"a word must be text, not {word!r}")
    values: Iterable[float | str]
    values = words.values() if isinstance(words, Mapping) else repeat(DEFAULT_SCORE)
    collector = Collector("the words", fold_accents=False, turkish=are_turkish(written))
    for number, (word, value) in enumerate(zip(written, values, strict=False), 1):
        try:
            score, clue = float(value), ""
        except ValueError:
            score, clue = DEFAULT_SCORE, str(value)
        if not math.isfinite(score):
            raise InputError("the words", f"the score of {quoted(word)} is {score}")
        collector.add(number, word, score, clue)
    return collector.finish()


def clues_from(words: Mapping[str, object]) -> WordList:
    """Make a list that is wanted for its clues alone. Each value that is a text is a clue."""
    collector = Collector("the words", fold_accents=False, turkish=are_turkish(words))
    for number, (word, value) in enumerate(words.items(), 1):
        collector.add(number, word, DEFAULT_SCORE, value if isinstance(value, str) else "")
    return collector.finish()


def _read_piece(piece: Text, columns: Columns, collector: Collector) -> None:
    """Read in bulk while runs of tidy lines have single others between them, and then by line."""

    def read_by_line(content: str, first_line: int) -> None:
        lines = entry_lines(Text(piece.name, content, first_line=first_line))
        collector.add_entries(columns.entries(lines))

    scored = columns.separator == ";" and columns.roles[:2] == ("word", "score")
    tidy = _TIDY_SCORED if scored else _TIDY_PLAIN
    offset = 0
    line = piece.first_line
    if columns.roles[0] == "word" and not columns.turkish:
        while run := tidy.match(piece.content, offset):
            collector.scores.update(_tidy_scores(run[0].lower(), scored))
            line += run[0].count("\n")
            offset = piece.end_of_line(run.end())
            read_by_line(piece.content[run.end() : offset], line)
            line += 1
    read_by_line(piece.content[offset:], line)


def _tidy_scores(lines: str, scored: bool) -> Iterator[tuple[str, float]]:
    if not scored:
        return zip(lines.split(), repeat(DEFAULT_SCORE))
    fields = lines.replace(";", " ").split()
    return zip(fields[::2], map(score_of, fields[1::2]), strict=True)
