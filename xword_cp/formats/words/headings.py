"""The line of a list that names its columns. It is never an entry."""

import re
from collections.abc import Sequence

from xword_cp.formats.words.columns import NUMBER, Columns

_NAMES = {
    "word": "word words entry entries answer answers solution term wort wörter mot mots "
    "palabra palavra parola woord ord sana słowo slovo kelime слово λέξη",
    "id": "id no number priority",
    "score": "score scores points rating weight value frequency freq count",
    "clue": "clue clues definition hint meaning description question notes",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
# A heading has no more words than this, and as many lines of title may stand above it.
_MOST_WORDS, _MOST_ABOVE = 3, 5


def by_headings(lines: Sequence[str]) -> Columns | None:
    """The columns, with "?" for the role of one whose heading says nothing."""
    for position, line in enumerate(lines[: _MOST_ABOVE + 1]):
        for separator in (*";\t,|", " - "):
            split = Columns(separator=separator, preamble=1).fields
            names = [name.strip() for name in split(line.rstrip(separator))]
            above, below = lines[:position], lines[position:]
            if len(names) < 2 or any(re.search(rf"{re.escape(separator)}\s*\w", x) for x in above):
                continue
            titled = not above or all(separator in x for x in below)
            if titled and (roles := _roles(names, list(map(split, below[1:20])))):
                width = len(roles) if roles[-1] == "clue" else None
                return Columns(roles, separator, preamble=position + 1, width=width)
    return None


def _roles(written: list[str], rows: list[list[str]]) -> tuple[str, ...] | None:
    names = list(map(str.lower, written))
    roles = [_ROLES.get(name, "?") for name in names]
    roles = [role if role not in roles[:at] else "?" for at, role in enumerate(roles)]
    others = bool(set(roles) - {"word", "?"})
    if "word" in roles and others:
        return tuple(roles)
    # `word;50` and `amen,last word` are entries, and so is `sword,weapon`.
    if any(NUMBER.fullmatch(name) or len(name.split()) > _MOST_WORDS for name in names):
        return None
    for at, name in enumerate(names):
        marked = name in _NAMES["word"].split()[:2] or re.search(
            "word" if others else r"(?<![a-z])words?(?![a-z])", name
        )
        spaces = sum(row[at].strip().count(" ") for row in rows if len(row) > at)
        heads = others or not at or len(names) > 2 or all(map(str.istitle, written))
        if marked and heads and spaces < len(rows):
            return (*roles[:at], "word", *roles[at + 1 :])
    return None


def heads_scores(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether a line without a score is rather headings, as `Wort;Punkte` and `word count` are."""
    if len(first) == 1:
        return [_ROLES.get(name) for name in first[0].lower().split()] == ["word", "score"]
    word, score = first[0].strip(), first[1].strip()
    stands_out = word.istitle() and score.istitle() and not second[0].istitle()
    return score.isalpha() and (stands_out or word.lower() in _ROLES or score.lower() in _ROLES)
