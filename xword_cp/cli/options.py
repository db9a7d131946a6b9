"""The arguments and options that commands share."""

import math
import os
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from xword_cp import XwordError
from xword_cp.cli.wording import quoted

# As the name of an output, this stands for standard output.
STDOUT = "-"
FILES = "Reading the files"

# The choices that the API takes. A test holds that they are all of them.
FILL_FORMATS = ("txt", "puz", "ipuz", "pdf", "html")
GRID_FORMATS = ("lab", "ingrid", "orca", "cs50", "puz", "ipuz", "jpz", "cfp", "xd")
STYLES = ("american", "british", "dense")
SYMMETRIES = ("rotational", "mirror", "none")
SHEETS = ("puzzle", "key", "submission")
PAPERS = ("a4", "letter")


class Declaration(NamedTuple):
    """What `typer.Option` would be given, or `typer.Argument` if there are no `names`.

    It is kept as data, so that a plain call can be read without loading Typer.
    """

    names: tuple[str, ...]
    settings: dict[str, Any]


def argument(value: str, help: str, **limits: Any) -> Declaration:
    return Declaration((), {"metavar": value, "help": help, **limits})


def flag(*names: str, help: str, panel: str | None = None) -> Declaration:
    return Declaration(names, {"help": help, "rich_help_panel": panel})


def option(
    name: str, value: str, help: str, panel: str | None = None, **limits: Any
) -> Declaration:
    return Declaration(
        (name,), {"metavar": value, "help": help, "rich_help_panel": panel, **limits}
    )


def _bad_value(cause: str) -> Exception:
    import typer

    return typer.BadParameter(cause)


def one_of(choices: Sequence[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in choices:
            raise _bad_value(f"{quoted(text)} is not one of {', '.join(choices)}")
        return text

    return parse


Words = Annotated[
    str,
    argument("WORDS", "A word-list file, or a bundled list: 'daily', 'english' or 'british'."),
]
GridFile = Annotated[str, argument("GRID", "A grid file, or - for standard input.")]
Limit = Annotated[str, argument("K", "How many fills to write: a number, or 'all'.")]
FirstArgument = Annotated[
    int | None,
    argument("M", "Use only the first M entries of the word list.", min=1),
]
First = Annotated[
    int | None,
    option("--first", "M", "Use only the first M entries of the word list.", FILES, min=1),
]
FoldAccents = Annotated[
    bool, flag("--fold-accents", help="Read accented letters as plain ones.", panel=FILES)
]
Columns = Annotated[
    str | None,
    option(
        "--columns",
        "NAMES",
        "What each column of the word list is, such as clue,word. Write - to skip one.",
        FILES,
    ),
]
Header = Annotated[
    bool | None,
    flag(
        "--header/--no-header",
        help="Whether the first line of the word list is headings. By default, that is guessed.",
        panel=FILES,
    ),
]
Encoding = Annotated[
    str | None,
    option(
        "--encoding",
        "NAME",
        "The encoding of files that are not in Unicode, such as cp1254.",
        FILES,
    ),
]
MY_WORDS_VARIABLE = "XWORD_CP_MY_WORDS"
MyWords = Annotated[
    str | None,
    option(
        "--my-words",
        "FILE",
        "Lay your own scores and clues over the list; a score of 0 bans a word."
        f" By default, the file that {MY_WORDS_VARIABLE} names.",
        FILES,
    ),
]


def my_words_file(given: str | None) -> str | None:
    """The file of the user's own words. An empty option turns the environment's off."""
    if given is not None:
        return given or None
    named = os.environ.get(MY_WORDS_VARIABLE)
    if named and not os.path.exists(named):
        raise XwordError(f"{MY_WORDS_VARIABLE} names {named}, but there is no such file")
    return named or None


def _seconds(value: float | None) -> float | None:
    if value is not None and (math.isnan(value) or value <= 0):
        raise _bad_value("it must be more than 0")
    return value


TimeLimit = Annotated[
    float | None,
    option("--time-limit", "SECONDS", "Stop after this many seconds.", callback=_seconds),
]
Seed = Annotated[
    int | None,
    option(
        "--seed",
        "N",
        "Another seed gives other fills. With a seed, a run uses one core and is repeatable,"
        " unless it has --jobs or --best.",
    ),
]


def _named(value: str | None) -> str | None:
    if value is not None and not value.strip():
        raise _bad_value("it must not be empty")
    return value


_LONG = "Long runs"
Jobs = Annotated[
    int | None,
    option(
        "--jobs",
        "N",
        "How many cores to use. By default, a long run uses all of them.",
        _LONG,
        min=1,
    ),
]
Checkpoint = Annotated[
    str | None,
    option(
        "--checkpoint",
        "FILE",
        "Save progress in this file. If it exists, resume from it.",
        _LONG,
        callback=_named,
    ),
]
Scheduler = Annotated[
    str | None,
    option(
        "--scheduler",
        "ADDRESS",
        "Search on the Dask cluster whose scheduler has this address.",
        _LONG,
        callback=_named,
    ),
]
WholeModel = Annotated[
    bool,
    flag(
        "--whole-model",
        help="Give CP-SAT the whole problem at once, for comparison. This is slow on a large one.",
    ),
]
BEST_SECONDS = 30
_BETTER = "Better fills"
Best = Annotated[
    bool,
    flag(
        "--best",
        help=f"Look for the fills with the highest total score, for {BEST_SECONDS} s by default.",
        panel=_BETTER,
    ),
]
BestFloor = Annotated[
    bool,
    flag(
        "--best-floor",
        help="First raise the score of the worst word as far as possible, then do as --best does.",
        panel=_BETTER,
    ),
]
PreferCommon = Annotated[
    bool | None,
    flag(
        "--prefer-common/--no-prefer-common",
        help="Among entries of equal score, prefer everyday short words and long phrases."
        " In design and the editor this is on for an English list.",
        panel=_BETTER,
    ),
]
Want = Annotated[
    str | None,
    option(
        "--want",
        "FILE",
        "Put in as many words of this list as possible. Each counts by its length, or its score.",
        _BETTER,
    ),
]
Mark = Annotated[bool, flag("--mark", help="Shade the theme and the wanted words.")]
Format = Annotated[
    str,
    option(
        "--format",
        "|".join(FILL_FORMATS),
        "The format of the solution files.",
        parser=one_of(FILL_FORMATS),
    ),
]
GridStyle = Annotated[
    str,
    option(
        "--style",
        "|".join(STYLES),
        "american: every letter is in two entries. british: a lattice, as in a cryptic."
        " dense: few blocks, which never touch, as in continental Europe.",
        parser=one_of(STYLES),
    ),
]
Out = Annotated[str, option("--out", "PATH", "The folder to write to, or - for standard output.")]
Size = Annotated[
    str | None,
    option(
        "--size",
        "N|RxC",
        "The grid's size, such as 15 or 10x20. By default, large enough for all the words.",
    ),
]
Report = Annotated[
    str | None, option("--report", "FILE", "Also write an HTML page for comparing the fills.")
]
Quiet = Annotated[bool, flag("--quiet", "-q", help="Print no notices, progress or summary.")]
Json = Annotated[bool, flag("--json", help="Print the result as one JSON object.")]


def refuse_with(name: str, given: object, others: Mapping[str, object]) -> None:
    """If an option is `given`, refuse the first of the `others` that is given too.

    This is for pairs that only the command line has. The API refuses its own.
    """
    for other, other_given in others.items():
        if given and other_given:
            raise XwordError(f"{name} and {other} do not go together")


def check_output(
    out: str, kind: str, limit: int | None, as_json: bool, report: str | None = None
) -> None:
    if out == STDOUT and as_json:
        raise XwordError("--json and --out - both need standard output; use one of them")
    if out == STDOUT and kind != "txt" and limit != 1:
        raise XwordError(f"--out - takes one .{kind} file only")
    if report and not report.lower().endswith((".html", ".htm")):
        raise XwordError("--report takes a FILE.html")


def size_of(text: str | None) -> tuple[int, int] | None:
    """The rows and columns that --size names."""
    if text is None:
        return None
    found = re.fullmatch(r"([1-9][0-9]{0,5})(?: ?[xX×] ?([1-9][0-9]{0,5}))?", text.strip())
    if not found:
        raise XwordError(
            f"--size takes a number, or rows and columns as in 15x16, not {quoted(text)}"
        )
    return int(found[1]), int(found[2] or found[1])


def number_or_all(name: str, text: str, least: int = 1) -> int | None:
    """K as a number, or None for all."""
    if text.lower() == "all":
        return None
    if not (text.isdecimal() and len(text) < 100 and int(text) >= least):
        raise XwordError(
            f"{name} must be a whole number from {least}, or 'all', not {quoted(text)}"
        )
    return int(text)
