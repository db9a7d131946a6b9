"""Fill crosswords with OR-Tools CP-SAT, and solve word searches.

    words, grid = xword_cp.read_words("english"), xword_cp.read_grid("puzzles/daily-15.txt")
    for fill in xword_cp.solve(words, grid, 3):
        print(fill)

The names in `__all__` are the public API. Every module of the package is private.
"""

# The names load at their first use, so that a command can catch Ctrl-C before anything slow.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from xword_cp.api import *  # noqa: F403
else:

    def __getattr__(name):
        import importlib

        if name != "api" and (name == "__all__" or not name.startswith("_")):
            api = importlib.import_module("xword_cp.api")
            globals().update({each: getattr(api, each) for each in ["__all__", *api.__all__]})
        if name not in globals():
            raise AttributeError(f"module 'xword_cp' has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return sorted({*__getattr__("__all__"), *globals()})
