"""The line of a list that names its columns. It is never an entry."""

import re
from collections.abc import Sequence

from xword_cp.formats.words.columns import NUMBER, Columns

# The role of a column whose heading says nothing that we know.
UNKNOWN = "?"

_HEADINGS_BY_ROLE = {
    "word": "word words entry entries answer answers solution term wort wörter mot mots "
    "palabra palavra parola woord ord sana słowo slovo kelime слово λέξη",
    "id": "id no number priority",
    "score": "score scores points rating weight value frequency freq count",
    "clue": "clue clues definition hint meaning description question notes",
}
_ROLES = {name: role for role, names in _HEADINGS_BY_ROLE.items() for name in names.split()}
_SEPARATORS = (";", "\t", ",", "|", " - ")
# A field with more words than this is a clue, and no heading.
_MOST_WORDS = 3
# This many lines of title may stand above the headings.
_MOST_ABOVE = 5
# This many rows below a doubtful heading show whether its column has words.
_ROWS_LOOKED_AT = 19


def by_headings(lines: Sequence[str]) -> Columns | None:
    """The columns that a list's headings name, or None if it has no headings."""
    for position, line in enumerate(lines[: _MOST_ABOVE + 1]):
        for separator in _SEPARATORS:
            split = Columns(separator=separator, preamble=1).fields
            headings = [field.strip() for field in split(line.rstrip(separator))]
            if len(headings) < 2 or not _has_only_a_title_above(lines, position, separator):
                continue
            rows = [split(below) for below in lines[position + 1 :][:_ROWS_LOOKED_AT]]
            if roles := _roles(headings, rows):
                width = len(roles) if roles[-1] == "clue" else None
                return Columns(roles, separator, preamble=position + 1, width=width)
    return None


def _has_only_a_title_above(lines: Sequence[str], position: int, separator: str) -> bool:
    """Whether a table starts at a line: the separator is on all from there, and on none above."""
    if position == 0:
        return True
    second_field = re.compile(rf"{re.escape(separator)}\s*\w")
    if any(map(second_field.search, lines[:position])):
        return False
    return all(separator in line for line in lines[position:])


def _roles(headings: list[str], rows: list[list[str]]) -> tuple[str, ...] | None:
    """The role of each column, or None if the line is rather an entry than headings."""
    names = [heading.lower() for heading in headings]
    roles: list[str] = []
    for name in names:
        role = _ROLES.get(name, UNKNOWN)
        roles.append(UNKNOWN if role in roles else role)
    names_other_roles = bool(set(roles) - {"word", UNKNOWN})
    if "word" in roles and names_other_roles:
        return tuple(roles)

    # What is left is doubtful. `word;50` and `amen,the very last word` are entries.
    if any(NUMBER.fullmatch(name) or len(name.split()) > _MOST_WORDS for name in names):
        return None
    # So are `sword,weapon` and `amen,last word`, unless something else marks them as headings.
    says_word = re.compile("word" if names_other_roles else r"(?<![a-z])words?(?![a-z])")
    like_headings = names_other_roles or len(names) > 2 or all(map(str.istitle, headings))
    for column, name in enumerate(names):
        if says_word.search(name) and (column == 0 or like_headings):
            spaces = sum(row[column].strip().count(" ") for row in rows if len(row) > column)
            if spaces < len(rows):  # A column with more spaces has clues.
                roles[column] = "word"
                return tuple(roles)
    return None


def heads_scores(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether the first row of a scored list is headings, as `Wort;Punkte` and `word count` are."""
    if len(first) == 1:
        return [_ROLES.get(name) for name in first[0].lower().split()] == ["word", "score"]
    word = first[0].strip()
    score = first[1].strip()
    stands_out = word.istitle() and score.istitle() and not second[0].istitle()
    return score.isalpha() and (stands_out or word.lower() in _ROLES or score.lower() in _ROLES)
