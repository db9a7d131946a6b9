"""The public functions and classes. They are the only orchestration; the CLI is their client."""

from xword_cp.api.constructing import advise, design, inspect
from xword_cp.api.files import edit, parse_grid, read_grid, read_words, write_fill
from xword_cp.api.fills import Fills
from xword_cp.api.printing import crisscross, export
from xword_cp.api.searching import make_search, search
from xword_cp.api.solving import best, check, count, explain, solve, suggest
from xword_cp.control import Status
from xword_cp.errors import InputError, XwordError
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.inspection import Entry, Flaw, Inspection
from xword_cp.puzzle.results import (
    Advice,
    Explanation,
    Fault,
    Floor,
    Layouts,
    Progress,
    Ranking,
    Result,
    Suggestion,
    Suggestions,
    Verdict,
)
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import WordList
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
    "Progress",
    "Ranking",
    "Result",
    "Rules",
    "Status",
    "Suggestion",
    "Suggestions",
    "Verdict",
    "WordList",
    "WordSearch",
    "XwordError",
    "advise",
    "best",
    "check",
    "count",
    "crisscross",
    "design",
    "edit",
    "explain",
    "export",
    "inspect",
    "make_search",
    "parse_grid",
    "read_grid",
    "read_words",
    "search",
    "solve",
    "suggest",
    "write_fill",
]
