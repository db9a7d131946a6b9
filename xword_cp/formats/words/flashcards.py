"""The exports of Anki and Quizlet, rewritten as ordinary lists with a card on each line."""

import csv
import io
import re
from dataclasses import replace

from xword_cp.errors import InputError
from xword_cp.formats.grids import markup
from xword_cp.formats.text import Text
from xword_cp.formats.words.columns import as_line
from xword_cp.messages import counted, quoted

# One of the lines at the top of Anki's file, such as `#separator:tab` or `#deck column:2`.
_ANKI_SETTING = re.compile(
    r'"?#(separator|html|columns|tags|deck|notetype|(?:tags|deck|notetype|guid) column):(.*)'
)
# Any list might have these as comments, so they alone do not make it Anki's.
_LIKE_COMMENTS = {"columns", "tags", "deck", "notetype"}
_ANKI_SEPARATORS = {
    "tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " ",
}  # fmt: skip
_SOUND = re.compile(r"\[sound:[^\]]*\]")
# What Quizlet offers to put between a term and its definition.
_QUIZLET_SEPARATORS = ("\t", ",", " - ")
# With fewer parts, a line is as likely a word whose clue has a semicolon.
_LEAST_CARDS = 3


def from_anki(text: Text) -> Text | None:
    """The cards' own fields, without their markup. None if the text is not from Anki."""
    settings = {}
    offset = len(text.content) - len(text.content.lstrip())
    setting_lines = text.content.count("\n", 0, offset)
    while found := _ANKI_SETTING.match(text.content, offset):
        settings[found[1]] = found[2]
        offset = text.end_of_line(found.end())
        setting_lines += 1
    if settings.keys() <= _LIKE_COMMENTS:
        return None
    named = settings.get("separator", "tab")
    separator = _ANKI_SEPARATORS.get(_bare(named), (named.strip(" ") or named)[:1] or "\t")
    numbers = [_bare(value) for name, value in settings.items() if name.endswith(" column")]
    not_fields = {int(number) - 1 for number in numbers if re.fullmatch("[0-9]{1,4}", number)}
    is_html = _bare(settings.get("html", "")) == "true"

    lines = [""] * setting_lines
    pictures = 0
    reader = csv.reader(io.StringIO(text.content[offset:]), delimiter=separator)
    try:
        for row in reader:
            fields = [field for column, field in enumerate(row) if column not in not_fields]
            if "".join(row).strip() and not fields:
                cause = f"this card lacks the separator that the file names, {quoted(named)}"
                raise InputError(text.name, cause, setting_lines + reader.line_num)
            fields = [_SOUND.sub("", field) for field in fields]
            if is_html:
                pictures += any(map(markup.has_picture, fields))
                fields = [markup.from_html(field) for field in fields]
            lines.append(as_line(fields))
            lines += [""] * (setting_lines + reader.line_num - len(lines))  # Numbers stay right.
    except csv.Error as error:
        line = setting_lines + reader.line_num
        raise InputError(text.name, f"this is not valid CSV: {error}", line) from None
    notices = text.notices
    if pictures:
        notices += (f"{text.name}: left out the pictures of {counted(pictures, 'card')}",)
    return replace(text, content="\n".join(lines), notices=notices)


def from_quizlet(text: Text) -> Text | None:
    """The cards of one line like `owl,a bird;elk,a deer;yak,an ox`. None if it is no such line."""
    content = text.content.strip()
    if "\n" in content:
        return None
    cards = [card for card in content.split(";") if card.strip()]
    for separator in _QUIZLET_SEPARATORS:
        if len(cards) >= _LEAST_CARDS and all(separator in card for card in cards):
            lines = (as_line(card.split(separator, 1)) for card in cards)
            notice = f"{text.name}: its one line has {len(cards)} cards, and each counts as a line"
            return replace(text, content="\n".join(lines), notices=(*text.notices, notice))
    return None


def _bare(setting: str) -> str:
    """A setting's value, without what a spreadsheet pads its line with."""
    return setting.strip(' \t,;"').lower()
