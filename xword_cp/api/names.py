"""All the public names at once, for type checkers. The package itself loads them one by one."""

from xword_cp.api.batching import batch
from xword_cp.api.constructing import advise, crisscross, design, inspect
from xword_cp.api.editing import edit
from xword_cp.api.fills import Fills
from xword_cp.api.reading import parse_grid, read_grid, read_words
from xword_cp.api.searching import make_search, search
from xword_cp.api.solving import best, check, count, explain, solve, suggest
from xword_cp.api.writing import export, report, set_my_word, write_fill
from xword_cp.control import Status
from xword_cp.errors import InputError, XwordError
from xword_cp.messages import Message
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.inspection import Entry, Flaw, Inspection
from xword_cp.puzzle.results import (
    Advice,
    Explanation,
    Fault,
    Floor,
    Layouts,
    Outcome,
    Progress,
    Ranking,
    Result,
    Suggestion,
    Suggestions,
    Verdict,
)
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import WordList, fold
from xword_cp.wordsearch.values import Findings, Hit, WordSearch

__all__ = [
    "Advice",
    "Entry",
    "Explanation",
    "Fault",
    "Fill",
    "Fills",
    "Findings",
    "Flaw",
    "Floor",
    "Grid",
    "Hit",
    "InputError",
    "Inspection",
    "Layouts",
    "Message",
    "Outcome",
    "Progress",
    "Ranking",
    "Result",
    "Rules",
    "Slot",
    "Status",
    "Suggestion",
    "Suggestions",
    "Verdict",
    "WordList",
    "WordSearch",
    "XwordError",
    "advise",
    "batch",
    "best",
    "check",
    "count",
    "crisscross",
    "design",
    "edit",
    "explain",
    "export",
    "fold",
    "inspect",
    "make_search",
    "parse_grid",
    "read_grid",
    "read_words",
    "report",
    "search",
    "set_my_word",
    "solve",
    "suggest",
    "write_fill",
]
