"""Fill crosswords with OR-Tools CP-SAT, and solve word searches.

    words, grid = xword_cp.read_words("english"), xword_cp.read_grid("puzzles/daily-15.txt")
    for fill in xword_cp.solve(words, grid, 3):
        print(fill)

The names in `__all__` are the public API. Every module of the package is private.
"""

# A name loads at its first use, from its module here. So a command loads only what it uses, and can
# catch Ctrl-C before anything slow. A test holds that these are the names of `api.names`.
_NAMES = {
    "api.batching": "batch",
    "api.constructing": "advise crisscross design inspect",
    "api.editing": "edit",
    "api.fills": "Fills",
    "api.reading": "parse_grid read_grid read_words",
    "api.searching": "make_search search",
    "api.solving": "best check count explain solve suggest",
    "api.writing": "export report set_my_word write_fill",
    "control": "Status",
    "errors": "InputError XwordError",
    "messages": "Message",
    "puzzle.fill": "Fill",
    "puzzle.grid": "Grid Slot",
    "puzzle.inspection": "Entry Flaw Inspection",
    "puzzle.results": (
        "Advice Explanation Fault Floor Layouts Outcome "
        "Progress Ranking Result Suggestion Suggestions Verdict"
    ),
    "puzzle.rules": "Rules",
    "puzzle.words": "WordList fold",
    "wordsearch.values": "Findings Hit WordSearch",
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from xword_cp.api.names import *  # noqa: F403
else:
    _MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}
    __all__ = sorted(_MODULES)

    def __getattr__(name):
        import importlib

        if name not in _MODULES:
            raise AttributeError(f"module 'xword_cp' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"xword_cp.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*__all__, *globals()})
