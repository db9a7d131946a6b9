"""What the commands say about a user's own words: which were placed, and which left out."""

from collections.abc import Mapping
from typing import Any

from xword_cp import Ranking, WordList
from xword_cp.cli.cells import capital
from xword_cp.cli.terminal.screen import Screen
from xword_cp.cli.wording import worded

# A line names this many words. The JSON has them all.
MOST_NAMED = 60


def show_left_out(reasons: Mapping[str, str], screen: Screen) -> None:
    for word, reason in reasons.items():
        screen.aside(f"left out {word}: {worded(reason)}", always=True)


def wanted_fields(wanted: WordList | None, ranking: Ranking | None) -> dict[str, Any]:
    if wanted is None:
        return {}
    if ranking is None:
        return {"placed": [], "left_out": []}
    return {"placed": ranking.placed, "left_out": ranking.left_out}


def show_wanted(wanted: WordList | None, ranking: Ranking | None, screen: Screen) -> None:
    """Name the wanted words that the best fill has, and those that it lacks."""
    if wanted is None or not (ranking and ranking.fills):
        return

    def named(words: tuple[str, ...]) -> str:
        names = ", ".join(capital(wanted.spellings.get(word, word)) for word in words[:MOST_NAMED])
        more = len(words) - MOST_NAMED
        return f"{names} and {more:,} more" if more > 0 else names or "none"

    placed, left_out = ranking.placed[0], ranking.left_out[0]
    screen.aside(
        f"placed {len(placed):,} of {len(wanted) + len(wanted.left_out):,}: {named(placed)}"
    )
    if left_out:
        screen.aside(f"left out: {named(left_out)}")
    longest = max(ranking.fills[0].grid.height, ranking.fills[0].grid.width)
    if too_long := tuple(word for word in left_out if len(word) > longest):
        screen.aside(f"longer than the grid: {named(too_long)}")
