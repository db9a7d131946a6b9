"""A *vocabulary list* is one whose every line is meant to be in the puzzle.

A dictionary may have some lines that are of no use, and nobody minds. Here each such line is named,
and a notice shows what was read, since the layout is a guess and the sheet will go to a class.
"""

import re
from dataclasses import replace
from itertools import islice

from xword_cp.errors import InputError
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import Text
from xword_cp.formats.words.collector import WITH_DIGITS, WITH_POINTS, WITH_SYMBOLS, Collector
from xword_cp.formats.words.columns import Entry, entry_lines, first_entries
from xword_cp.formats.words.separators import most
from xword_cp.formats.words.table import Table, table_of
from xword_cp.messages import Message, Option, counted, quoted
from xword_cp.puzzle.words import WordList, capital, letters_of, without_remarks

# A notice names this many of the entries that it is about.
_MOST_NAMED = 10
# An entry with such a mark may be a word and its clue, or two forms of a word.
_LIKE_TWO_FIELDS = re.compile(r"[,:] +\S")
# A bare hyphen is mostly a part of the word, but seldom with three words or more after it.
_LIKE_A_CLUE_AFTER_A_HYPHEN = re.compile(r"\w-\w[^\s-]*+(?: \S++){2}")
# A line may be numbered in a list whose other lines are not.
_OWN_NUMBER = re.compile(r"^\d{1,3}[.)] (?=[^\W\d])")
# Three words or more are a clue, as in `comet (an icy visitor)`. Fewer are a remark.
_CLUE_IN_BRACKETS = re.compile(r"([^()]+) \(((?:[^() ]++ ){2,}+[^() ]++)\)")
# The mark before the second form of a word, as in `heureux/heureuse` or `der Hund, -e`.
_SECOND_FORM = re.compile(r"(?<=\w\w)(?: ?/ ?|, (?=[-¨]))")
# What a spreadsheet calls the row that sums up the others. These are words to learn too.
_SUMS = {"total", "totals", "grandtotal", "sum", "count", "summe", "gesamt", "totale", "totaal"}
# Older versions of Anki write no lines at the top, so nothing says that their cards have HTML.
_ANKI_MARKUP = re.compile(r"<(?:br|div|span|img|[biu])(?: [^<>]*|/)?>|&nbsp;|\[sound:")


class Vocabulary(Collector):
    """Reads a vocabulary list. `written` has each word as its line has it."""

    def __init__(self, text: Text, reading: Reading, digits: bool = False) -> None:
        """With `digits` a word may have them, as it may in a word search."""
        text, columns = table_of(text, reading)
        self._table = Table(text, columns.with_digits_in_words() if digits else columns)
        self._reading = reading
        super().__init__(text.name, reading.fold_accents, columns.turkish, digits)
        self.written: dict[str, str] = {}
        self._lines: dict[str, int] = {}  # The line that each word is on first.
        self._repeats: list[str] = []
        self._left_out: dict[str, str] = {}

    def read(self) -> WordList:
        text, columns = self._table
        cut_notices: list[str] = []
        entries = list(first_entries(text, columns, self._reading.first, cut_notices))
        if len(entries) == 1 and not (columns.preamble or self._reading.first):
            _refuse_cards_in_a_row(text.name, entries[0])
        self.add_entries(entries)
        words = self.finish()
        if not words and (forms := [x for x in entries if _SECOND_FORM.search(x.word)]):
            written = forms[0].word.strip()
            cause = f"{quoted(written)} {_why(WITH_SYMBOLS, written)}"
            raise InputError(text.name, cause, forms[0].line)
        if not words:
            raise self.no_word_error()
        notices = (
            *text.notices,
            *_above_the_entries(self._table),
            *columns.notices,
            *cut_notices,
            self._summary(words, len(entries)),
            *self._about_single_entries(),
            *self._about_bare_hyphens(words),
            *self._about_a_sum(words),
            *self._about_markup(words),
        )
        return replace(words, notices=notices, left_out=self._left_out)

    def add(self, line: int, written: str, score: float, clue: str) -> str | None:
        written = _OWN_NUMBER.sub("", " ".join(written.split()))
        if not clue and (in_brackets := _CLUE_IN_BRACKETS.fullmatch(written)):
            written, clue = in_brackets.groups()
        word = super().add(line, written, score, clue)
        if word:
            self.written.setdefault(word, written)
            self._lines.setdefault(word, line)
            if self._lines[word] != line:
                self._repeats.append(word)
        return word

    def _drops_remarks(self, clue: str) -> bool:
        return True

    def _may_be_possessive(self, spelling: str) -> bool:
        return False  # Someone means `let's` as well as `let`.

    def _skip(self, reason: str, written: str, line: int) -> None:
        super()._skip(reason, written, line)
        name = written if written and written not in self._left_out else f"{written} (line {line})"
        self._left_out[name.strip()] = Message(f"line {line} ", _why(reason, written))

    def _summary(self, words: WordList, lines: int) -> Message:
        first = next(iter(words))
        clue = f"the clue {quoted(words.clues[first])}" if first in words.clues else "no clue"
        fact = (
            f"{self._name}: {len(words):,} of {counted(lines, 'line')} became entries. "
            f"The first is {capital(first, words.turkish)}, with {clue}"
        )
        advice = ("if that is wrong, see ", Option("columns"), " and ", Option("header"))
        return Message(fact, advice=advice)

    def _about_single_entries(self) -> list[str]:
        notices = [f"{self._name}: {text}" for text in self.clashes.values()]
        if repeats := [word for word in dict.fromkeys(self._repeats) if word not in self.clashes]:
            notices.append(f"{self._name}: listed again, and used once: {self._named(repeats)}")
        if joined := [
            word
            for word, written in self.written.items()
            if _LIKE_TWO_FIELDS.search(without_remarks(written))
        ]:
            notices.append(f"{self._name}: read as one answer each: {self._named(joined)}")
        return notices

    def _about_bare_hyphens(self, words: WordList) -> list[str]:
        joined = [
            word
            for word, written in self.written.items()
            if word not in words.clues and _LIKE_A_CLUE_AFTER_A_HYPHEN.search(written)
        ]
        if not joined:
            return []
        fact = f"{self._name}: the hyphen is read as a part of the answer in {self._named(joined)}"
        return [f"{fact}; if a clue follows it, put spaces around it"]

    def _about_a_sum(self, words: WordList) -> list[str]:
        """A notice of a last line like `Total,20`, among clues that are no numbers."""
        *others, last = words
        if last not in _SUMS or not others:
            return []
        is_worded = [any(map(str.isalpha, words.clues.get(word, ""))) for word in words]
        if is_worded[-1] or not most(is_worded[:-1]):
            return []
        fact = f"{self._name}: {self._named([last])} is read as an entry"
        return [f"{fact}; if it only sums up the others, put # before it"]

    def _about_markup(self, words: WordList) -> list[str]:
        marked = [word for word, clue in words.clues.items() if _ANKI_MARKUP.search(clue)]
        if not marked or self._table.columns.separator != "\t":
            return []
        fact = f"{self._name}: the markup stays in the clue of {self._named(marked)}"
        return [f"{fact}; if these are Anki's cards, put the line #html:true above them"]

    def _named(self, words: list[str]) -> str:
        names = [f"{quoted(self.written[x])} of line {self._lines[x]}" for x in words[:_MOST_NAMED]]
        more = len(words) - _MOST_NAMED
        return ", ".join(names) + (f" and {more:,} more" if more > 0 else "")


def _why(reason: str, written: str) -> str:
    letters = letters_of(without_remarks(written))
    if reason == WITH_POINTS:
        return Message(
            "has vowel points or stress marks", advice=[Option("fold_accents", True), " drops them"]
        )
    if reason == WITH_DIGITS:
        return "has digits, which no cell takes"
    signs = [sign for sign in letters if not sign.isalnum()]
    if not signs:
        return "has no word"
    fact = f"has {quoted(signs[0])}, which no cell takes"
    if second_form := _SECOND_FORM.search(written):
        first_form = written[: second_form.start()]
        example = f"{first_form} ({written[second_form.end() :]})"
        return f"{fact}; for just the first form, write {quoted(example)}"
    return fact


def _above_the_entries(table: Table) -> list[str]:
    """A notice of the headings, and of any title above them."""
    lines = list(islice(entry_lines(table.text), table.columns.preamble))
    lines = [(number, line) for number, line in lines if not line.strip('"').startswith("sep=")]
    notices: list[str] = [
        f"{table.text.name}: line {number}, {quoted(line)}, is taken for a title"
        for number, line in lines[:-1]
    ]
    for number, line in lines[-1:]:
        shown = ",".join(field for field in table.columns.fields(line) if field)
        fact = f"{table.text.name}: line {number}, {quoted(shown)}, is taken for a heading"
        notices.append(Message(fact, advice=[Option("header", False), " makes it an entry"]))
    return notices


def _refuse_cards_in_a_row(name: str, only_entry: Entry) -> None:
    """A single line with several marks in it is never meant as a puzzle of one word."""
    if len(re.findall(r"[,;\t:]| - ", only_entry.clue)) > 1:
        cause = "all the words are on one line; write one word a line"
        raise InputError(name, cause, only_entry.line)
