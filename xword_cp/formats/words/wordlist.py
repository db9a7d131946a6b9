"""Word lists: an entry a line, perhaps with a score and a clue."""

import functools
import gzip
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, repeat
from pathlib import Path

from xword_cp.errors import InputError, counted, quoted
from xword_cp.formats.text import Source, Text, paths_of, read_text
from xword_cp.formats.words.columns import NUMBER, Columns, find_columns
from xword_cp.puzzle.words import DEFAULT_SCORE, MAX_WORDS, WordList, fold, squeeze

BUNDLED = "english"
BUNDLED_PATH = Path(__file__).parents[2] / "data" / "english.dict.gz"
MAX_MEGABYTES = 256

# The layout is decided on a long file's first lines, and as many again from all over it.
_SAMPLE = 500
_TIDY_PLAIN = re.compile(r"(?:[A-Za-z]++\n)++")
_TIDY_SCORED = re.compile(r"(?:[A-Za-z]++;[0-9]++\n)++")
_WORDS_IN_A_ROW = re.compile(r"([^\W\d]+ *[,;\t] *){2,}[^\W\d]+\W*$|([^\W\d]+ +){3,}[^\W\d]+$")
POSSESSIVE = ("'s", "’s")

_Entry = tuple[int, str, float, str]  # Line number, word as written, score, clue.


def load_words(source: Source, first: int | None, fold_accents: bool) -> WordList:
    return replace(parse_words(list_text(source), first, fold_accents), sources=paths_of(source))


def with_added(words: WordList, sources: Iterable[Source], fold_accents: bool) -> WordList:
    """`words`, joined by each further list in turn."""
    for source in sources:
        words = words.joined(load_words(source, None, fold_accents))
    return words


def list_text(source: Source) -> Text:
    """The text of a word list. The string `english` stands for the bundled one."""
    if source == BUNDLED:
        return Text(BUNDLED, gzip.decompress(BUNDLED_PATH.read_bytes()).decode())
    text = read_text(source, MAX_MEGABYTES)
    if text.content.count("\n") > MAX_WORDS:
        raise InputError(text.name, f"the list has more than the limit of {MAX_WORDS:,} lines")
    return text


def entry_lines(text: Text) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank, a comment, nor an empty row of a spreadsheet."""
    for number, line in text.lines():
        if line[0].isalpha():
            yield number, line
        elif (rest := line.lstrip(' \t,;"')) and not rest.startswith("#"):
            yield number, line.lstrip()


def parse_words(text: Text, first: int | None = None, fold_accents: bool = False) -> WordList:
    """Read the `first` entries of a list, or all of them."""
    columns = layout_of(text)
    collector = _Collector(fold_accents)
    notices = list(text.notices)
    if first is None and not columns.preamble:
        for piece in text.pieces():
            if scores := _tidy_scores(piece, columns):
                collector.scores.update(scores)
            else:
                collector.add(_entries(text.name, entry_lines(piece), columns))
    else:
        collector.add(_entries(text.name, first_entries(text, columns, first, notices), columns))
    words = collector.finish(text.name, notices)
    if not words and len(notices) == len(text.notices):  # A list that M has cut may be left empty.
        raise InputError(text.name, "there is no usable word in it; write one word a line")
    return words


def first_entries(
    text: Text, columns: Columns, first: int | None, notices: list[str]
) -> Iterator[tuple[int, str]]:
    """The lines of the `first` entries. If there are more, a notice is added at the end."""
    lines = islice(entry_lines(text), columns.preamble, None)
    yield from islice(lines, first and min(first, MAX_WORDS + 1))
    if first and (rest := sum(1 for _ in lines)):
        notices.append(f"{text.name}: using the first {first:,} of {first + rest:,} entries")


def words_from(words: Iterable[str] | Mapping[str, float]) -> WordList:
    """Words that a program holds, perhaps with scores, cleaned as those of a file are."""
    pairs = words.items() if isinstance(words, Mapping) else ((w, DEFAULT_SCORE) for w in words)
    entries = [(number, word, float(score), "") for number, (word, score) in enumerate(pairs, 1)]
    for _, word, score, _ in entries:
        if not math.isfinite(score):
            raise InputError("the words", f"the score of {quoted(word)} is {score}")
    collector = _Collector(fold_accents=False)
    collector.add(entries)
    return collector.finish("the words", [])


def layout_of(text: Text) -> Columns:
    sample = [line for _, line in islice(entry_lines(text), _SAMPLE)]
    if not sample:
        return Columns()
    if len(sample) == 1 and _WORDS_IN_A_ROW.match(sample[0][:200].rstrip(" ,;")):
        number, _ = next(entry_lines(text))
        raise InputError(text.name, "all the words are on one line; write one word a line", number)
    if len(sample) == _SAMPLE:
        content = text.content
        starts = (
            content.find("\n", at) + 1 for at in range(0, len(content), len(content) // _SAMPLE)
        )
        spread = "\n".join(content[at : at + 200].partition("\n")[0] for at in starts if at > 200)
        sample += [line for _, line in entry_lines(Text(text.name, spread))]
    columns = find_columns(sample)
    if columns.separator is None and re.search(r";\s*-?\d", text.content):
        # A long list may score only a few words, which the sample has missed.
        return replace(columns, separator=";", score=1, clue=2)
    return columns


def _tidy_scores(piece: Text, columns: Columns) -> Iterator[tuple[str, float]] | None:
    """Lines that are all `cat` or all `cat;50`, as most of any long list is, read in bulk."""
    if _TIDY_PLAIN.fullmatch(piece.content):
        return zip(piece.content.lower().split(), repeat(DEFAULT_SCORE))
    if columns.separator == ";" and columns.score == 1 and _TIDY_SCORED.fullmatch(piece.content):
        fields = piece.content.lower().replace(";", " ").split()
        return zip(fields[::2], map(_score, fields[1::2]), strict=True)
    return None


def _entries(name: str, lines: Iterable[tuple[int, str]], columns: Columns) -> Iterator[_Entry]:
    separator, width = columns.separator or "", columns.width
    for number, line in lines:
        fields = columns.fields(line)
        fields += [""] * (width - len(fields))
        word, written = fields[columns.word], "" if columns.score is None else fields[columns.score]
        if math.isnan(score := _score(written)):
            raise InputError(name, f"the score {quoted(written.strip())} is not a number", number)
        clue = "" if columns.clue is None else fields[columns.clue]
        if columns.clue == width - 1:  # The last column takes the rest, separators and all.
            clue = separator.join(fields[columns.clue :]).strip(separator)
        yield number, word, score, clue.strip()


@functools.lru_cache(maxsize=4096)  # A list has few distinct scores.
def _score(written: str) -> float:
    """NaN for what is no number. Capped, since no sum of scores should reach infinity."""
    if not (written := written.strip()):
        return DEFAULT_SCORE
    if not NUMBER.fullmatch(written):
        return math.nan
    return max(-1e12, min(float(written.replace(",", ".")), 1e12))


class _Collector:
    """Turns entries as they are written into words."""

    def __init__(self, fold_accents: bool) -> None:
        self.scores: dict[str, float] = {}
        self._clues: dict[str, str] = {}
        self._fold_accents = fold_accents
        self._skipped = Skipped()
        self._possessives: list[tuple[str, _Entry]] = []

    def add(self, entries: Iterable[_Entry]) -> None:
        for entry in entries:
            number, written, score, clue = entry
            spoken = fold(written.strip(), self._fold_accents)
            word = spoken if spoken.isascii() and spoken.isalpha() else squeeze(spoken)
            if not word.isalpha():
                digits = any(map(str.isdigit, word))
                self._skipped.add("with digits" if digits else "with symbols", written, number)
            elif spoken.endswith(POSSESSIVE):
                self._possessives.append((word, entry))
            else:
                self._keep(word, score, clue)

    def finish(self, name: str, notices: list[str]) -> WordList:
        for word, (number, written, score, clue) in self._possessives:
            if word[:-1] in self.scores:
                self._skipped.add("possessive of a listed word", written, number)
            else:
                self._keep(word, score, clue)
        return WordList(self.scores, self._clues, (*notices, *self._skipped.notices(name)))

    def _keep(self, word: str, score: float, clue: str) -> None:
        self.scores[word] = score
        if clue:
            self._clues[word] = clue


class Skipped:
    """The entries that could not be used, summed up in one notice."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def add(self, reason: str, written: str, line: int) -> None:
        if reason not in self._counts:
            self._examples[reason] = f"{quoted(written.strip())} on line {line}"
        self._counts[reason] += 1

    def notices(self, name: str) -> tuple[str, ...]:
        if not self._counts:
            return ()
        reasons = "; ".join(
            f"{count:,} {reason}, such as {self._examples[reason]}"
            for reason, count in self._counts.items()
        )
        return (f"{name}: skipped {counted(self._counts.total(), 'entry', 'entries')}: {reasons}",)
