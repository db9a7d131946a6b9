"""Tables in Markdown, so that they can go into the docs as they are."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

# Wider than any table, so that no cell is ever wrapped or cut.
WIDTH = 200


def print_table(labels: Sequence[str], figures: Iterable[str], rows: Iterable[list[str]]) -> None:
    """Print columns headed by the `labels`, aligned left, and by the `figures`, aligned right."""
    columns = [Column(heading, justify="right") for heading in figures]
    table = Table(*labels, *columns, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*row)
    # A grid's name may have brackets or colons, which are not Rich's markup.
    Console(width=WIDTH, markup=False, emoji=False).print(table)
