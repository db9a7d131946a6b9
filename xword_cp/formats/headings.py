"""*Headings* are the fixed texts of a sheet or a page, such as "Across", each under its name."""

import functools
import re
from collections.abc import Mapping
from pathlib import Path

from xword_cp.errors import OptionsError
from xword_cp.messages import Message, Option, quoted

# Among the headings, this name has the code of their language.
LANGUAGE = "language"
# A comma parts two headings only if a name follows it, so that a text may have commas too.
_BETWEEN_HEADINGS = re.compile(r",\s*(?=[\w-]+\s*=)")


class Headings:
    """The user's own headings, over those of their language."""

    def __init__(self, own: Mapping[str, str]) -> None:
        self.own = own
        self.language = own.get(LANGUAGE, "en")

    def __getitem__(self, name: str) -> str:
        return self.own.get(name, _languages()[self.language][name])

    def all(self) -> dict[str, str]:
        return {name: self[name] for name in _languages()["en"]}


ENGLISH = Headings({})


def parse_headings(given: str | Mapping[str, str]) -> dict[str, str]:
    """Check a user's headings, which as a text are like `de` or `de,across=Quer,down=Längs`."""
    if isinstance(given, str):
        parts = [part.partition("=") for part in _BETWEEN_HEADINGS.split(given)]
        given = dict((name, text) if equals else (LANGUAGE, name) for name, equals, text in parts)
    own = {name.strip().lower().replace("-", "_"): text.strip() for name, text in given.items()}
    languages = _languages()
    if LANGUAGE in own:
        own[LANGUAGE] = own[LANGUAGE].lower()
    if own.get(LANGUAGE, "en") not in languages:
        fact = (
            f" takes a language ({', '.join(sorted(languages))}), or texts as in "
            f"across=Vågrätt,down=Lodrätt, not {quoted(own[LANGUAGE])}"
        )
        raise OptionsError(Message(Option("headings"), fact))
    if unknown := [name for name in own if name not in (LANGUAGE, *languages["en"])]:
        fact = f" has no {quoted(unknown[0])}; there are {', '.join(languages['en'])}"
        raise OptionsError(Message(Option("headings"), fact))
    return own


@functools.cache
def _languages() -> dict[str, dict[str, str]]:
    import tomllib

    return tomllib.loads((Path(__file__).parents[1] / "data/headings.toml").read_text("utf-8"))
