"""The command line's own words: flags for the API's options, and numbers with their nouns."""

import shlex

from xword_cp import Message, Status

# An option's flag is its name with hyphens, but for these.
_OTHER_NAMES = {
    "entries": "--set",
    "limit": "K",
    "count": "`xword-cp count`",
    "search": "`xword-cp search FILE`",
}
# What only the command line has to offer, after advice that mentions one of these.
_MORE_ADVICE = {"count": ", and `--out -` streams them"}


def worded(text: str) -> str:
    """A text of the API, with a flag for each option that it mentions."""
    if not isinstance(text, Message):
        return text
    more = "".join(_MORE_ADVICE.get(name, "") for name in text.options)
    return text.worded(_as_flag) + more


def _as_flag(name: str, value: object) -> str:
    flag = _OTHER_NAMES.get(name, "--" + name.replace("_", "-"))
    if value is None or value is True:
        return flag
    if value is False:
        return flag.replace("--", "--no-", 1)
    text = str(value)
    return f"{flag} {text if text.isalnum() else shlex.quote(text)}"


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 fill`, `1,200 fills`."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def quoted(text: str) -> str:
    """A user's text for a message: short, and with control characters spelt out."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def stop_cause(status: Status) -> str:
    return "Time ran out" if status == Status.TIMEOUT else "Interrupted"
