"""Word lists: an entry a line, perhaps with a score and a clue."""

import functools
import gzip
import math
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, repeat
from pathlib import Path

from xword_cp.errors import InputError
from xword_cp.formats.reading import PLAIN, Reading
from xword_cp.formats.text import Source, Text, paths_of, read_text
from xword_cp.formats.words.broken_rows import with_whole_rows
from xword_cp.formats.words.columns import NUMBER, Columns, Entry, entry_lines, first_entries
from xword_cp.formats.words.layout import layout_of
from xword_cp.messages import Message, Option, counted, quoted
from xword_cp.puzzle.words import DEFAULT_SCORE, MAX_WORDS, WordList, fold, letters_of

BUNDLED = "english"
DATA = Path(__file__).parents[2] / "data"
MAX_MEGABYTES = 256
POSSESSIVE = ("'s", "’s")

_TIDY_PLAIN = re.compile(r"(?:[A-Za-z]++\n)++")
_TIDY_SCORED = re.compile(r"(?:[A-Za-z]++;[0-9]++\n)++")


def load_words(source: Source, reading: Reading = PLAIN) -> WordList:
    return replace(parse_words(list_text(source, reading), reading), sources=paths_of(source))


def with_added(words: WordList, sources: Iterable[Source], reading: Reading) -> WordList:
    """`words`, joined by each further list in turn."""
    for source in sources:
        words = words.joined(load_words(source, reading.for_other_lists))
    return words


def is_bundled(source: object) -> bool:
    """A file called `british` comes first, since it did before there was such a list."""
    return isinstance(source, str) and (
        source == BUNDLED or (source == "british" and not os.path.isfile(source))
    )


def list_text(source: Source, reading: Reading) -> Text:
    if is_bundled(source):
        return Text(
            str(source), gzip.decompress((DATA / f"{source}.dict.gz").read_bytes()).decode()
        )
    text = read_text(source, MAX_MEGABYTES, reading.encoding)
    if text.content.count("\n") > MAX_WORDS:
        raise InputError(text.name, f"the list has more than the limit of {MAX_WORDS:,} lines")
    return text


def parse_words(text: Text, reading: Reading = PLAIN) -> WordList:
    text = with_whole_rows(text)
    columns, collector = layout_of(text, reading.roles), _Collector(text.name, reading.fold_accents)
    cut: list[str] = []
    if reading.first:
        collector.add(first_entries(text, columns, reading.first, cut))
    else:
        headings = [number for number, _ in islice(entry_lines(text), columns.preamble)]
        for piece in text.after(headings[-1] if headings else 0).pieces():
            _read_piece(piece, columns, collector)
    words = collector.finish()
    if not words and not cut:  # A list that M has cut may be left empty.
        cause = "there is no usable word in it" + f" ({collector.reasons})" * bool(words.notices)
        advice = ("write one word a line, or name the ", Option("columns"))
        raise InputError(text.name, Message(cause, advice=advice))
    return replace(words, notices=(*text.notices, *columns.notices, *cut, *words.notices))


def words_from(words: Iterable[str] | Mapping[str, float] | Mapping[str, str]) -> WordList:
    """Words that a program holds, cleaned as those of a file are.

    A mapping gives each word its score, or else a text that is no number as its clue.
    """
    pairs = words.items() if isinstance(words, Mapping) else ((w, DEFAULT_SCORE) for w in words)
    collector = _Collector("the words", fold_accents=False)
    for number, (word, value) in enumerate(pairs, 1):
        try:
            score, clue = float(value), ""
        except ValueError:
            score, clue = DEFAULT_SCORE, str(value)
        if not math.isfinite(score):
            raise InputError("the words", f"the score of {quoted(word)} is {score}")
        collector.take(number, word, score, clue)
    return collector.finish()


def clues_from(words: Mapping[str, object]) -> WordList:
    """A list for its clues alone: the values that are texts."""
    collector = _Collector("the words", fold_accents=False)
    for number, (word, value) in enumerate(words.items(), 1):
        collector.take(number, word, DEFAULT_SCORE, value if isinstance(value, str) else "")
    return collector.finish()


def _read_piece(piece: Text, columns: Columns, collector: "_Collector") -> None:
    """Runs of lines like `cat` or `cat;50`, as most of any long list is, are read in bulk."""
    scored = columns.separator == ";" and columns.roles[:2] == ("word", "score")
    content, at, line = piece.content, 0, piece.first_line
    tidy = _TIDY_SCORED if scored else _TIDY_PLAIN
    while columns.roles[0] == "word" and (run := tidy.match(content, at)):
        collector.scores.update(_tidy_scores(run[0].lower(), scored))
        at = content.find("\n", run.end()) + 1 or len(content)
        line += run[0].count("\n") + 1
        odd = Text(piece.name, content[run.end() : at], first_line=line - 1)
        collector.add(columns.entries(entry_lines(odd)))
    collector.add(columns.entries(entry_lines(Text(piece.name, content[at:], first_line=line))))


def _tidy_scores(lines: str, scored: bool) -> Iterator[tuple[str, float]]:
    if not scored:
        return zip(lines.split(), repeat(DEFAULT_SCORE))
    fields = lines.replace(";", " ").split()
    return zip(fields[::2], map(_score, fields[1::2]), strict=True)


@functools.lru_cache(maxsize=4096)  # A list has few distinct scores.
def _score(written: str) -> float:
    """NaN for what is no number. Capped, since no sum of scores should reach infinity."""
    if not (written := written.strip()):
        return DEFAULT_SCORE
    if not NUMBER.fullmatch(written) or written.count(",") > 1:
        return math.nan
    return max(-1e12, min(float(written.replace(",", ".")), 1e12))


class _Collector:
    """Turns entries as they are written into words.

    A *spelling* is an entry but for its case. The last score of a spelling counts, and the
    highest of those that are one word.
    """

    def __init__(self, name: str, fold_accents: bool) -> None:
        self.scores: dict[str, float] = {}
        self._name, self._fold_accents = name, fold_accents
        self._clues: dict[str, str] = {}
        self._spellings: dict[str, tuple[str, float]] = {}  # Those unlike their word.
        self._possessives: list[tuple[int, str, str, str, float]] = []
        self._skipped: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def add(self, entries: Iterable[Entry]) -> None:
        for line, word, written, clue, _ in entries:
            if math.isnan(score := _score(written)):
                cause = f"the score {quoted(written.strip())} is not a number"
                if not self.scores:
                    advice = ("put # before a heading, or name the ", Option("columns"))
                    cause = Message(cause, advice=advice)
                raise InputError(self._name, cause, line)
            self.take(line, word, score, clue)

    def take(self, line: int, written: str, score: float, clue: str) -> None:
        word = spelling = fold(written := written.strip())
        if not (spelling.isascii() and spelling.isalpha()):
            word = letters_of(fold(spelling, True) if self._fold_accents else spelling)
        if not word.isalpha():
            digits = any(map(str.isdigit, word))
            self._skip("with digits" if digits else "with symbols", written, line)
            return
        if spelling.endswith(POSSESSIVE):
            self._possessives.append((line, written, spelling, word, score))
        elif spelling == word:
            self.scores[word] = score
        else:
            self._spell(spelling, word, score)
        if clue:
            self._clues[spelling] = clue

    def finish(self) -> WordList:
        for line, written, spelling, word, score in self._possessives:
            if word[:-1] in self.scores:
                self._skip("possessive of a listed word", written, line)
            else:
                self._spell(spelling, word, score)
        spelt, clues = {}, {word: clue for word, clue in self._clues.items() if word in self.scores}
        for spelling, (word, score) in self._spellings.items():
            wins = score > self.scores[word]
            if wins:
                self.scores[word], spelt[word] = score, fold(spelling, self._fold_accents)
            if spelling in self._clues and (wins or word not in clues):
                clues[word] = self._clues[spelling]
        total = counted(self._skipped.total(), "entry", "entries")
        notices = (f"{self._name}: skipped {total}: {self.reasons}",) * bool(self._skipped)
        return WordList(self.scores, clues, notices, spellings=spelt)

    @property
    def reasons(self) -> str:
        """Why entries were skipped."""
        return "; ".join(
            f"{count:,} {reason}, such as {self._examples[reason]}"
            for reason, count in self._skipped.items()
        )

    def _spell(self, spelling: str, word: str, score: float) -> None:
        self._spellings[spelling] = word, score
        self.scores.setdefault(word, -math.inf)  # It keeps its place in the list.

    def _skip(self, reason: str, written: str, line: int) -> None:
        if reason not in self._skipped:
            self._examples[reason] = f"{quoted(written)} on line {line}"
        self._skipped[reason] += 1
