"""The line of a list that names its columns. It is never an entry."""

import re
from collections.abc import Sequence

from xword_cp.formats.words.columns import NUMBER, Columns
from xword_cp.puzzle.words import fold, without_remarks

# The role of a column whose heading says nothing that we know.
UNKNOWN = "?"

# These, and the names of languages, are compared without their accents.
_HEADINGS_BY_ROLE = {
    "word": "word words entry entries answer answers solution term terms vocabulary vocab "
    "wort wörter begriff vokabel vokabeln antwort lösung lösungswort mot mots réponse terme "
    "vocabulaire palabra palabras respuesta término vocabulario palavra palavras resposta termo "
    "parola parole risposta soluzione woord woorden antwoord begrip ord svar sana vastaus słowo "
    "słówko hasło odpowiedź slovo szó cuvânt kelime sözcük cevap слово слова ответ термин λέξη "
    "מילה תשובה كلمة الكلمة الإجابة",
    "id": "id no number priority",
    "score": "score scores points rating weight value frequency freq count",
    "clue": "clue clues definition definitions hint hints meaning description question notes "
    "translation explanation hinweis frage bedeutung übersetzung erklärung beschreibung "
    "umschreibung indice traduction signification sens pista definición significado traducción "
    "pregunta dica definição tradução pergunta definizione indizio traduzione significato domanda "
    "omschrijving betekenis vertaling aanwijzing vraag ledtråd betydelse översättning forklaring "
    "vihje definicja znaczenie tłumaczenie podpowiedź pytanie nápověda význam překlad jelentés "
    "definiție ipucu anlam anlamı tanım soru подсказка определение значение перевод вопрос "
    "підказка переклад ορισμός σημασία הגדרה רמז פירוש תרגום تعريف التعريف معنى المعنى الترجمة",
}
# A column with such a heading has the clues only if no other does.
_LESSER_CLUES = frozenset(
    ["notes", "explanation", "translation", "erklarung", "ubersetzung", "traduction", "traduccion"]
)
# The sides of a flashcard. Apart, or in the other order, they are words to learn.
_SIDES = ["front", "back"]
# Each language in English, in itself, and as the usual school languages call it.
_LANGUAGE_NAMES = (
    "english englisch anglais inglés inglese inglês engels engelska angielski ingilizce английский "
    "אנגלית الإنجليزية",
    "french français französisch francés francese frans franska francuski fransızca французский",
    "german deutsch allemand alemán tedesco alemão duits tyska niemiecki almanca немецкий",
    "spanish español castellano spanisch espagnol spagnolo espanhol spaans spanska hiszpański",
    "italian italiano italienisch italien italiaans",
    "portuguese português portugiesisch portugais portoghese",
    "latin latein lateinisch latino latina latijn",
    "greek ελληνικά griechisch grec griego greco",
    "dutch nederlands niederländisch néerlandais",
    "russian русский russisch russe ruso",
    "ukrainian українська ukrainisch",
    "polish polski polnisch polonais",
    "czech čeština česky",
    "swedish svenska schwedisch",
    "danish dansk",
    "norwegian norsk",
    "finnish suomi",
    "hungarian magyar",
    "romanian română",
    "welsh cymraeg",
    "irish gaeilge",
    "catalan català",
    "turkish türkçe türkisch turc",
    "hebrew עברית",
    "arabic العربية عربي arabisch arabe",
    "chinese mandarin 中文",
    "japanese 日本語",
    "korean 한국어",
)
_ROLES = {
    fold(name, accents=True): role
    for role, names in _HEADINGS_BY_ROLE.items()
    for name in names.split()
}
_LANGUAGES = {
    name: names.split()[0] for names in _LANGUAGE_NAMES for name in fold(names, True).split()
}
# The heading of a list with just one column. Most other names of words could be words to learn.
_ONLY_HEADING = re.compile(
    r"(\w+ )?(words?|word ?list|vocab(ulary)?)|worter|wort|vokabeln|mots?|vocabulaire|palabras?"
    r"|vocabulario|palavras?|parol[ae]|woord(en)?|kelime(ler)?|слов[оа]"
)
_WORD_AND_CLUE = re.compile(r"(?:[,;\t=—]|: | [-–] )\W*\w")
_SEPARATORS = (";", "\t", ",", "|", " - ", " – ", "—", ":", "=")
# A field with more words than this is a clue, and no heading.
_MOST_WORDS = 3
# This many lines of title may stand above the headings.
_MOST_ABOVE = 5
# This many rows below a doubtful heading show whether its column has words.
_ROWS_LOOKED_AT = 19


def by_headings(lines: Sequence[str], vocabulary: bool = False) -> Columns | None:
    """The columns that a list's headings name, or None if it has no headings.

    A `vocabulary` list may have longer headings, such as `Key term`. A notice shows its reader
    which line was taken for them, so there a wrong guess does little harm.
    """
    for position, line in enumerate(lines[: _MOST_ABOVE + 1]):
        for separator in _SEPARATORS:
            split = Columns(separator=separator, preamble=1).fields
            headings = [field.strip() for field in split(line.rstrip(separator))]
            if len(headings) < 2 or not _has_only_a_title_above(lines, position, separator):
                continue
            rows = [split(below) for below in lines[position + 1 :][:_ROWS_LOOKED_AT]]
            if roles := _roles(headings, rows) or (vocabulary and _roles_of_phrases(headings)):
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
    names = list(map(_name, headings))
    if names[:2] == _SIDES:
        return ("word", "clue", *[UNKNOWN] * len(names[2:]))
    if NUMBER.fullmatch(names[1]):  # As in `answer;50;Solution`.
        return None
    roles = [UNKNOWN] * len(names)
    for column, name in sorted(enumerate(names), key=lambda each: each[1] in _LESSER_CLUES):
        if name in _ROLES and _ROLES[name] not in roles:
            roles[column] = _ROLES[name]
    _add_roles_of_languages(roles, names, rows)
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


def _roles_of_phrases(headings: list[str]) -> tuple[str, ...] | None:
    """The roles of two headings such as `Key term` and `Short definition`."""
    roles: list[str] = []
    for heading in headings:
        words = _name(heading).split()
        if len(words) > 2 or not heading[:1].isupper():
            return None
        roles += {_ROLES[word] for word in words if word in _ROLES} or [UNKNOWN]
    return tuple(roles) if sorted(roles) == ["clue", "word"] else None


def _add_roles_of_languages(roles: list[str], names: list[str], rows: list[list[str]]) -> None:
    """The first language has the words, and the next their clues, unless other headings do."""
    columns = [column for column, name in enumerate(names) if name in _LANGUAGES]
    languages = {_LANGUAGES[names[column]] for column in columns}
    # `English,anglais` is an entry, and so is the first row of a list of languages.
    if not columns or len(languages) < len(columns):
        return
    if any(_name(field) in _LANGUAGES for row in rows[:1] for field in row[: columns[0] + 1]):
        return
    lacking = [role for role in ("word", "clue") if role not in roles]
    if len(columns) >= len(lacking) or set(roles) != {UNKNOWN}:
        for column, role in zip(columns, lacking, strict=False):
            roles[column] = role


def _name(heading: str) -> str:
    return fold(without_remarks(heading), accents=True).strip(" :")


def title_lines(lines: Sequence[str]) -> int:
    """How many lines of title stand above a list of words that all have clues.

    A title has several words and no clue, as `Week 3` or `Unit one,,` has.
    """
    has_clue = [bool(_WORD_AND_CLUE.search(line)) for line in lines]
    count = has_clue.index(True) if any(has_clue) else 0
    rows = has_clue[count:]
    is_title = " " in lines[0].strip() and count <= _MOST_ABOVE
    return count if is_title and all(rows) and len(rows) > max(2, count) else 0


def heads_words(line: str) -> bool:
    """Whether the first line of a list with one column is its heading, as `Spelling words` is."""
    return bool(_ONLY_HEADING.fullmatch(_name(line.strip('",;'))))


def heads_scores(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether the first row of a scored list is headings, as `Wort;Punkte` and `word count` are."""
    if len(first) == 1:
        return [_ROLES.get(name) for name in first[0].lower().split()] == ["word", "score"]
    word = first[0].strip()
    score = first[1].strip()
    stands_out = word.istitle() and score.istitle() and not second[0].istitle()
    return score.isalpha() and (stands_out or _name(word) in _ROLES or _name(score) in _ROLES)
