"""A model in plain text, for a student who wants to see what CP-SAT is given.

The variables and constraints are read back from the message that goes to CP-SAT, so the text cannot
drift from what `model` builds. Only the names come from us, since CP-SAT knows variables by number.
"""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from xword_cp.engine.model import Enumeration, Model
from xword_cp.messages import counted
from xword_cp.puzzle.cells import Place

# The columns of the text. A domain or a table that needs more than its line is cut short.
WIDTH = 100
INDENT = "  "

# What the model uses each further kind of CP-SAT's constraints for.
_OTHER_KINDS = {
    "at_most_one": "AtMostOne: no two entries share a run of letters or a root",
    "bool_or": "BoolOr: some slot holds an included word",
    "linear": "Linear: what each Boolean means, and how much may be as in an earlier fill",
}


def describe(model: Model, run: Enumeration, number: int) -> str:
    """Describe the job's model of that `number`, and what came of CP-SAT's `run` on it."""
    parts = _Description(model)
    sections = [
        _wrapped(f"Model {number}: {_role(model)}"),
        parts.word_variables(),
        parts.letter_variables(),
        parts.tables(),
        parts.all_different(),
        parts.other_constraints(),
        _wrapped(_outcome(run)),
    ]
    return "\n\n".join(filter(None, map("\n".join, sections))) + "\n"


def _role(model: Model) -> str:
    if model.cube is model.problem.whole:
        return "the whole problem. CP-SAT does all of the search."
    if model.unsettled:
        return "one cube, a part of the problem that the kernel cut out. CP-SAT enumerates it."
    return "one finished fill, which was found beforehand. CP-SAT only verifies it."


def _outcome(run: Enumeration) -> str:
    if not run.effort:
        return "CP-SAT was stopped before it began."
    branches, conflicts = run.effort
    ending = "It searched the whole model." if run.ended else "It was stopped there."
    return (
        f"CP-SAT found {counted(run.fills, 'solution')}, with "
        f"{counted(branches, 'branch', 'branches')} and {counted(conflicts, 'conflict')}. {ending}"
    )


class _Description:
    """The sections of one model's description. Each method yields the lines of one."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._slots = model.problem.slots
        self._proto: Any = model.cp.proto
        self._names = {
            word.index: slot.name for word, slot in zip(model.words, self._slots, strict=True)
        }
        for place, letter in model.letters.items():
            self._names[letter.index] = _cell_name(place)

    def word_variables(self) -> Iterator[str]:
        yield "Word variables, one for each slot. A value is the index of a word."
        rows, constants = [], []
        for number, slot in enumerate(self._slots):
            indices = self._domain(self._model.words[number].index)
            words = self._model.problem.shelf(slot).words
            values = [f"{index} {words[self._model.positions[index]]}" for index in indices[:WIDTH]]
            if len(indices) == 1:
                constants.append(f"{slot.name} = {values[0]}")
            else:
                rows.append(([slot.name, slot.shown, counted(len(indices), "value")], values))
        yield from _aligned(rows)
        if constants:
            yield from _listed("Constants, with one word left:", constants)

    def letter_variables(self) -> Iterator[str]:
        if not self._model.letters:
            yield "No letter variables: no cell where two slots cross has a choice of letters."
            return
        yield "Letter variables, one for each cell where two slots cross and have a choice."
        crossing: dict[Place, list[str]] = defaultdict(list)
        for slot in self._slots:
            for place in slot.cells:
                crossing[place].append(slot.name)
        rows = []
        for place, variable in sorted(self._model.letters.items(), key=lambda pair: pair[0]):
            letters = list(map(chr, self._domain(variable.index)))
            labels = [_cell_name(place), " and ".join(crossing[place])]
            rows.append(([*labels, counted(len(letters), "value")], letters))
        yield from _aligned(rows)

    def tables(self) -> Iterator[str]:
        tables = [each.table for each in self._proto.constraints if each.has_table()]
        if not tables:
            yield "No tables: there is no letter left for one to tie a word to."
            return
        yield "Tables. A row is a word's index, then its letters in the given and the shared cells."
        rows = []
        for table in tables:
            columns = list(map(self._name, table.exprs))
            height = len(table.values) // len(columns)
            size = f"{counted(height, 'row')} x {len(columns)} columns"
            first_rows = [_table_row(table, row) for row in range(min(height, WIDTH))]
            rows.append(([columns[0], size, f"({', '.join(columns)})"], first_rows))
        yield from _aligned(rows)

    def all_different(self) -> Iterator[str]:
        constraints = [each.all_diff for each in self._proto.constraints if each.has_all_diff()]
        names = [self._name(word) for constraint in constraints for word in constraint.exprs]
        if names:
            yield "AllDifferent, over the slots that have a word in common with another."
            yield from _wrapped(", ".join(names), INDENT)
        else:
            yield "AllDifferent has no variables: no two slots have a word in common."

    def other_constraints(self) -> Iterator[str]:
        kinds = Counter(
            kind
            for constraint in self._proto.constraints
            for kind in _OTHER_KINDS
            if getattr(constraint, f"has_{kind}")()
        )
        if kinds:
            unnamed = set(range(len(self._proto.variables))).difference(self._names)
            free = [variable for variable in unnamed if len(self._domain(variable)) > 1]
            booleans = counted(len(free), "Boolean")
            yield f"Other constraints, over {booleans} of the form: this slot has such a word."
            for kind, number in kinds.items():
                yield f"{INDENT}{number:,} x {_OTHER_KINDS[kind]}"

    def _domain(self, variable: int) -> list[int]:
        """List a variable's values. CP-SAT keeps the first and the last of each run of them."""
        ends = list(self._proto.variables[variable].domain)
        runs = zip(ends[::2], ends[1::2], strict=True)
        return [value for first, last in runs for value in range(first, last + 1)]

    def _name(self, expression: Any) -> str:
        """Name what a constraint refers to, which is a variable or else a given letter."""
        if len(expression.vars):
            return self._names[expression.vars[0]]
        return repr(chr(expression.offset))


def _cell_name(place: Place) -> str:
    row, column = place
    return f"R{row + 1}C{column + 1}"


def _table_row(table: Any, row: int) -> str:
    width = len(table.exprs)
    index, *letters = (table.values[row * width + column] for column in range(width))
    return f"({', '.join([str(index), *map(chr, letters)])})"


def _aligned(rows: list[tuple[list[str], list[str]]]) -> Iterator[str]:
    """Lay out rows that each have some labels, which go in columns, and then a set of values."""
    widths = [max(map(len, column)) for column in zip(*(row[0] for row in rows), strict=True)]
    for labels, values in rows:
        start = INDENT + "".join(map(str.ljust, labels, (width + 2 for width in widths)))
        if len(line := start + _as_set(values, WIDTH - len(start))) <= WIDTH:
            yield line
        else:  # A long slot has so many columns that they leave no room beside them.
            yield from textwrap.wrap(
                INDENT + "  ".join(labels), WIDTH, subsequent_indent=3 * INDENT
            )
            yield 3 * INDENT + _as_set(values, WIDTH - len(3 * INDENT))


def _as_set(values: list[str], room: int) -> str:
    """Write values as a set, with as many of them as there is room for, but one at least."""
    text = "{" + ", ".join(values) + "}"
    for shown in range(len(values) - 1, 0, -1):
        if len(text) <= room:
            break
        text = "{" + ", ".join(values[:shown]) + ", ...}"
    return text


def _listed(label: str, items: Iterable[str]) -> Iterator[str]:
    """Write items after a label, over as many lines as they need, and break no item."""
    unbroken = (item.replace(" ", "\N{NO-BREAK SPACE}") for item in items)
    for line in _wrapped(f"{label} {', '.join(unbroken)}", INDENT):
        yield line.replace("\N{NO-BREAK SPACE}", " ")


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=indent, subsequent_indent=indent)
