"""The word list of a word search: a word a line, perhaps with an id before or after it.

An *id* is a whole number. The report has the words in the order of their ids.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

from xword_cp.errors import InputError
from xword_cp.formats.reading import PLAIN, Reading
from xword_cp.formats.text import Source, Text
from xword_cp.formats.words.collector import POSSESSIVE
from xword_cp.formats.words.columns import Columns, Entry, entry_lines, first_entries
from xword_cp.formats.words.my_words import with_my_words
from xword_cp.formats.words.table import table_of
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.alphabets import are_turkish
from xword_cp.puzzle.words import (
    DEFAULT_SCORE,
    WordList,
    fold,
    fold_written,
    letters_of,
    with_dotless_i,
    without_remarks,
)
from xword_cp.wordsearch.values import Target, Targets

# A spreadsheet may write 3 as `3.0` or `3,00`.
_ID = re.compile(r"([-+]?\d{1,30})(?:[.,]0*)?", re.ASCII)
# A word, perhaps with its own number before it.
_ONE_WORD = re.compile(r"(\d+\W+)?\w+")
_TWO_NUMBERS = re.compile(r"(\d+)[\s,;]+(\d+)", re.ASCII)
# Which of two columns of numbers has the ids is decided on this many lines at most.
_MOST_NUMBER_PAIRS = 100_000
# What stands beside the words is judged by this many first entries.
_ENTRIES_LOOKED_AT = 1000

# A word's line, its spelling and its id.
_Listed = tuple[int, str, int | None]


def parse_targets(text: Text, reading: Reading = PLAIN, discover: bool = False) -> Targets:
    """Read the words to look for.

    With `discover` the list is a dictionary, which may have scores and possessives.
    """
    named = reading.columns or ",".join(_roles_of_number_pairs(text)) or None
    text, columns = table_of(text, replace(reading, columns=named))
    columns = columns.with_digits_in_words()
    notices = [*text.notices, *columns.notices]
    entries = list(first_entries(text, columns, reading.first, notices))
    if not (discover or reading.roles or columns.preamble):
        notices += _check_beside_the_words(text.name, entries, columns)

    # To a crossword's layout, a number after a word is a score.
    numbers = [(entry.id if "id" in columns.roles else entry.score).strip() for entry in entries]
    listed: list[_Listed]
    if _are_ids(numbers, may_be_scores=discover and not columns.numbered):
        listed = [
            (entry.line, entry.word, _id(text.name, entry.line, number))
            for entry, number in zip(entries, numbers, strict=True)
        ]
        listed.sort(key=lambda word: word[-1] or 0)
    else:
        listed = [(entry.line, entry.word, None) for entry in entries]
    by_letters = _by_letters(text.name, listed, reading.fold_accents, discover)
    if not by_letters:
        raise InputError(text.name, "there is no word in it; write one word a line")
    return Targets(by_letters, tuple(notices))


def vocabulary_targets(text: Text, reading: Reading) -> Targets:
    """Read the words to hide, with their definitions."""
    from xword_cp.formats.words.vocabulary import Vocabulary

    vocabulary = Vocabulary(text, replace(reading, vocabulary=True, scored=False), digits=True)
    words = vocabulary.read()
    by_letters = {}
    for word in words:
        written = vocabulary.written[word]
        shown = fold_written(written, words.turkish)
        by_letters[word] = Target(without_remarks(written), None, shown, words.clues.get(word, ""))
    return Targets(by_letters, words.notices, words.left_out, words.turkish)


def targets_to_hide(words: Iterable[str] | Mapping[str, object], fold_accents: bool) -> Targets:
    """The same for words that a program holds. A mapping, or a `WordList`, has definitions."""
    if isinstance(words, WordList):
        spelt = {words.spellings.get(word, word): words.clues.get(word) for word in words}
        found = targets_to_hide(spelt, fold_accents)
        return replace(found, left_out=words.left_out, turkish=words.turkish)
    clues = words if isinstance(words, Mapping) else dict.fromkeys(words)
    turkish = not fold_accents and are_turkish(clues)
    if turkish:
        clues = {with_dotless_i(word): clue for word, clue in clues.items()}
    written = {without_remarks(word): word for word in clues}
    by_letters = {}
    for letters, target in targets_from(written, fold_accents).by_letters.items():
        whole = written[target.spelling]
        clue = clues[whole]
        by_letters[letters] = target._replace(
            shown=fold(whole), clue=clue if isinstance(clue, str) else ""
        )
    return Targets(by_letters, turkish=turkish)


def targets_from(words: Iterable[str], fold_accents: bool = False) -> Targets:
    """Make targets of words that a program holds, in the order of the report."""
    listed = [(number, word, None) for number, word in enumerate(words, 1)]
    return Targets(_by_letters("the words", listed, fold_accents, discover=False))


def judged(targets: Targets, my_words: Source, reading: Reading, adds: bool) -> Targets:
    """Drop the targets that a user's own file bans. If it `adds` them, its other words join."""
    listed = WordList(dict.fromkeys(targets.by_letters, DEFAULT_SCORE), turkish=targets.turkish)
    words = with_my_words(listed, my_words, reading, adds)
    by_letters = {
        word: targets.by_letters.get(word) or Target(words.spellings.get(word, word), None)
        for word, score in words.items()
        if score > 0
    }
    if not by_letters:
        raise InputError(words.sources[0], "this bans every word of the list")
    for word in words.clues.keys() & by_letters.keys():
        by_letters[word] = by_letters[word]._replace(clue=words.clues[word])
    return replace(targets, by_letters=by_letters, notices=(*targets.notices, *words.notices))


def _roles_of_number_pairs(text: Text) -> tuple[str, ...]:
    """The roles of a list of lines like `4711 1`, if only its second column counts from 1.

    Any other list gets none, and so is read as usual, with its ids first.
    """
    firsts = []
    seconds = []
    for _, line in islice(entry_lines(text), _MOST_NUMBER_PAIRS):
        pair = _TWO_NUMBERS.fullmatch(line)
        if not pair:
            return ()
        firsts.append(pair[1])
        seconds.append(pair[2])
    counting = {str(number) for number in range(1, len(firsts) + 1)}
    return ("word", "id") if set(seconds) == counting and set(firsts) != counting else ()


def _check_beside_the_words(name: str, entries: list[Entry], columns: Columns) -> list[str]:
    """Refuse a list that seems to have further words on a line. Give a notice if it has clues."""
    with_more = [entry for entry in entries[:_ENTRIES_LOOKED_AT] if entry.clue]
    if not with_more:
        return []
    fields = [field.strip() for entry in with_more for field in entry.clue.split(columns.separator)]
    fields = [field for field in fields if field]
    single_words = [field for field in fields if _ONE_WORD.fullmatch(field)]
    is_lined_up = columns.separator is not None and columns.separator.isspace()
    like_words = 2 * len(single_words) >= len(fields) or all(map(str.isupper, fields))
    if single_words == fields or (is_lined_up and like_words):
        advice = (
            "write one word a line, or name the ",
            Option("columns"),
            ", as in word,word or word,clue",
        )
        cause = Message("this line has several words", advice=advice)
        raise InputError(name, cause, with_more[0].line)
    fact = f"{name}: what follows a word, such as {quoted(fields[0])}, is not searched"
    return [Message(fact, advice=["with ", Option("columns", "word,word"), " it is"])]


def _are_ids(fields: list[str], may_be_scores: bool) -> bool:
    """Whether most words have an id in their field. Scores differ from ids in that they repeat."""
    numbers = [field for field in fields if field]
    if may_be_scores and len(set(numbers)) < len(numbers):
        return False
    return 2 * len(numbers) > len(fields)


def _id(name: str, line: int, written: str) -> int:
    if not written:
        raise InputError(name, "this line has no id, unlike the others; give it one", line)
    found = _ID.fullmatch(written)
    if not found:
        raise InputError(name, f"the id {quoted(written)} is not a whole number", line)
    return int(found[1])


def _by_letters(
    name: str, listed: Iterable[_Listed], fold_accents: bool, discover: bool
) -> dict[str, Target]:
    """Each word by its folded letters. One that is listed twice keeps its earlier place."""
    by_letters: dict[str, Target] = {}
    for line, word, word_id in listed:
        if word.isascii() and word.isalnum():
            key = word.lower()
        else:
            word = " ".join(word.split())
            key = letters_of(fold(word, fold_accents))
            if not key or not word.isprintable():
                raise InputError(name, f"{quoted(word)} is not a word", line)
            if discover and word.lower().endswith(POSSESSIVE):
                continue
        if key not in by_letters:
            by_letters[key] = Target(word, word_id)
    return by_letters
