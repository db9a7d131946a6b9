"""Fill crosswords with OR-Tools CP-SAT, and solve word searches.

    words, grid = xword_cp.read_words("english"), xword_cp.read_grid("puzzles/daily-15.txt")
    for fill in xword_cp.solve(words, grid, 3):
        print(fill)

The names in `__all__` are the public API. Every module of the package is private.
"""

from xword_cp.api import (
    Fills,
    best,
    check,
    count,
    edit,
    explain,
    parse_grid,
    read_grid,
    read_words,
    search,
    solve,
    suggest,
    write_fill,
)
from xword_cp.control import Status
from xword_cp.errors import InputError, XwordError
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.results import (
    Explanation,
    Fault,
    Ranking,
    Result,
    Suggestion,
    Suggestions,
    Verdict,
)
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import WordList
from xword_cp.wordsearch.values import Findings, Hit

__all__ = [
    "Explanation",
    "Fault",
    "Fill",
    "Fills",
    "Findings",
    "Grid",
    "Hit",
    "InputError",
    "Ranking",
    "Result",
    "Rules",
    "Status",
    "Suggestion",
    "Suggestions",
    "Verdict",
    "WordList",
    "XwordError",
    "best",
    "check",
    "count",
    "edit",
    "explain",
    "parse_grid",
    "read_grid",
    "read_words",
    "search",
    "solve",
    "suggest",
    "write_fill",
]
