"""Words as the solver sees them: lower-case letters, one to a cell, each word with a score."""

import re
import unicodedata
from collections.abc import Collection, ItemsView, Iterator, Mapping, ValuesView
from dataclasses import dataclass, field, replace
from typing import Any

DEFAULT_SCORE = 50.0
MAX_WORDS = 10_000_000
# An entry of this many letters or more is a long one. Such entries give a puzzle its character.
LONG_ENTRY = 7

# Greek sigma has two forms in lower case, and text copied from a PDF has ligatures.
_ONE_FORM = str.maketrans({"ς": "σ", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl"})
# Latin letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i"}
)
_ACCENTS = re.compile(
    "(?<=[a-zα-ω])[\u0300-\u036f]+"
    "|(?<=е)\u0308[\u0300\u0301]?"  # Russian ё is е in a grid, but й is a letter of its own.
    "|(?<=[аеиоуыэюяіє\u0308])[\u0300\u0301]"  # The stress marks of a learner's list.
    "|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]"  # Hebrew points.
    "|[\u064b-\u0652\u0670\u0640]"  # Arabic vowels, and the stroke that stretches a word.
)
# What a vocabulary list says about a word, as in `(to) borrow`, `brave (adj.)` or `Hund [m]`.
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# A dash with a space before it is no hyphen: `cat - a pet` must not become one word.
_UNSPOKEN = re.compile(r"[ .'’‘ʼ]|(?<!\s)[‐‑-]")
# A mark inside a word, as in `c?t` or `cat,dog`, is no punctuation.
_PUNCTUATION = re.compile(
    r'^[*+•◦‣⁃▪■●○·–—]+ *|["“”„«»¡¿…]|[!?,:]+(?![^\s"”»\'’])|(?<=\w)[–—](?=\w)'
)


def fold(text: str, accents: bool = False) -> str:
    """A text as lists and grids hold it, in lower case. With `accents`, `año` becomes `ano`."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFC", text).lower().translate(_ONE_FORM)
    text = text.replace("i\u0307", "i")  # Lower-casing Turkish İ leaves a second dot.
    if accents:
        text = _ACCENTS.sub("", unicodedata.normalize("NFD", text).translate(_PLAIN))
    return unicodedata.normalize("NFC", text)


def capital(text: str, turkish: bool = False) -> str:
    """Upper case, but for a letter that would not read back the same, such as ß.

    In `turkish`, the capital of i is İ, and that of ı is I.
    """
    if turkish:
        text = text.replace("i", "İ").replace("ı", "I")
    return "".join(letter.upper() if fold(letter.upper()) == letter else letter for letter in text)


def with_dotless_i(turkish_text: str) -> str:
    """Prepare a Turkish text for `fold`, which would take its capital I for i."""
    return turkish_text.replace("I", "ı")


def fold_written(text: str, turkish: bool, accents: bool = False) -> str:
    """`fold` for a text that may be Turkish. It undoes `capital`."""
    return fold(with_dotless_i(text) if turkish else text, accents)


def without_remarks(spelling: str) -> str:
    """Drop what stands in brackets: `(to) borrow` becomes `borrow`."""
    return " ".join(_REMARK.sub("", spelling).split())


def squeeze(text: str) -> str:
    """Drop what takes no cell: `ice cream`, `e-mail` and `o'neil` are one word each."""
    return _UNSPOKEN.sub("", text)


def letters_of(phrase: str) -> str:
    """Drop punctuation and bullets too, which take no cell either: `who, me?` is `whome`."""
    return squeeze(_PUNCTUATION.sub("", phrase))


def enumeration(spelling: str) -> str:
    """The lengths of a phrase's words: `3,5` for `ice cream`, and `1-4` for `e-mail`."""
    words = []
    for word in without_remarks(spelling).split():
        parts = map(letters_of, re.split("[‐‑–-]", word))
        words.append("-".join(str(len(part)) for part in parts if part))
    return ",".join(filter(None, words))


@dataclass(frozen=True, eq=False, repr=False)
class WordList(Mapping[str, float]):
    """A read-only mapping from each word to its score. Get one from `read_words`.

    `notices` says what was skipped or cut off in reading. If it was read as a vocabulary list,
    `left_out` has each line that gave no word, with the reason.
    """

    scores: dict[str, float]
    clues: dict[str, str] = field(default_factory=dict)
    notices: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()  # The files that it was read from, which no output may replace.
    spellings: dict[str, str] = field(default_factory=dict)  # As in `ice cream`, by the word.
    fair_score: float | None = None  # The lowest of a fair entry, if the list's makers have said.
    left_out: dict[str, str] = field(default_factory=dict)
    turkish: bool = False  # Whether i and ı are two letters in it.
    # Whatever other modules derive from the list at some cost, such as the solver's tables.
    prepared: dict[object, Any] = field(default_factory=dict, init=False)

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self.scores, self.clues, self.notices, self.sources, self.spellings
        return WordList, (*parts, self.fair_score, self.left_out, self.turkish)

    def joined(self, other: "WordList") -> "WordList":
        """This list with the words of `other` too, whose scores and clues win."""
        return replace(
            self,
            scores=self.scores | other.scores,
            clues=self.clues | other.clues,
            notices=self.notices + other.notices,
            sources=self.sources + other.sources,
            spellings=self.spellings | other.spellings,
            left_out=self.left_out | other.left_out,
        )

    def without_clues(self) -> "WordList":
        """The list for an export that is to take its spellings alone."""
        return replace(self, clues={})

    def only(self, words: Collection[str]) -> "WordList":
        """The part of the list that has some words, with their clues and spellings."""
        return WordList(
            scores={word: self.scores[word] for word in words if word in self.scores},
            clues={word: self.clues[word] for word in words if word in self.clues},
            spellings={word: self.spellings[word] for word in words if word in self.spellings},
            sources=self.sources,
            turkish=self.turkish,
        )

    def lines_of_length(self, length: int) -> str:
        """The words of one length as a text, to match a pattern against all of them at once."""
        if length not in self.prepared:
            self.prepared[length] = "\n".join(word for word in self.scores if len(word) == length)
        return str(self.prepared[length])

    def __getitem__(self, word: str) -> float:
        return self.scores[word]

    # `Mapping`'s own three methods would go through `__getitem__`, which is slow in a long list.
    def __contains__(self, word: object) -> bool:
        return word in self.scores

    def items(self) -> ItemsView[str, float]:
        return self.scores.items()

    def values(self) -> ValuesView[float]:
        return self.scores.values()

    def __iter__(self) -> Iterator[str]:
        return iter(self.scores)

    def __len__(self) -> int:
        return len(self.scores)

    def __repr__(self) -> str:
        return f"<WordList of {len(self):,} words>"


NO_WORDS = WordList({})
