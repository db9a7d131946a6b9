"""The grid of a word search while it is made, which tells at once what a new letter would spell.

The cells are kept in one list, with a newline after each row, as `finding` flattens a grid. So a
line in any direction is a slice of the list, and the newlines keep a word from wrapping round.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

import ahocorasick

from xword_cp.puzzle.cells import Place

Step = tuple[int, int]

_EMPTY = " "


def _dotted(text: str) -> str:
    """The grid is shown in capitals, where Turkish `ı` and `i` look the same."""
    return text.replace("ı", "i")


class Canvas:
    """An empty grid, in which no `unwanted` word should be spelled by accident."""

    def __init__(self, height: int, width: int, unwanted: Iterable[str]) -> None:
        self._height = height
        self._width = width
        self._pitch = width + 1
        self._automaton = ahocorasick.Automaton()
        self._reach = 0  # How far from one of its cells an unwanted word can extend.
        for word in map(_dotted, unwanted):
            self._automaton.add_word(word, len(word))
            self._automaton.add_word(word[::-1], len(word))
            self._reach = max(self._reach, len(word) - 1)
        self._automaton.make_automaton()
        self.clear()

    def clear(self) -> None:
        self._cells = ([_EMPTY] * self._width + ["\n"]) * self._height

    def write(self, places: Iterable[Place], letters: str) -> None:
        for (row, column), letter in zip(places, letters, strict=True):
            self._cells[row * self._pitch + column] = letter

    def erase(self, places: Sequence[Place]) -> None:
        self.write(places, _EMPTY * len(places))

    def rows(self) -> tuple[str, ...]:
        return tuple("".join(self._cells).split("\n")[:-1])

    def empty_places(self) -> list[Place]:
        """The places that have no letter, in reading order."""
        cells = enumerate(self._cells)
        return [divmod(offset, self._pitch) for offset, cell in cells if cell == _EMPTY]

    def shared(self, word: str, start: Place, step: Step) -> int | None:
        """How many of a word's letters are in place already, or None if another is in its way."""
        offset = start[0] * self._pitch + start[1]
        stride = step[0] * self._pitch + step[1]
        shared = 0
        for letter in word:
            there = self._cells[offset]
            if there == letter:
                shared += 1
            elif there != _EMPTY:
                return None
            offset += stride
        return shared

    def free_starts(self, word: str, step: Step) -> Iterator[Place]:
        """Every place from which a word can run with no other letter in its way."""
        stride = step[0] * self._pitch + step[1]
        flat = "".join(self._cells)
        if stride < 0:  # Read the cells from the last to the first.
            flat = flat[::-1]
        fits = re.compile("(?=" + "".join(f"[{letter}{_EMPTY}]" for letter in word) + ")")
        for origin in range(abs(stride)):
            for match in fits.finditer(flat[origin :: abs(stride)]):
                offset = origin + match.start() * abs(stride)
                yield divmod(offset if stride > 0 else len(flat) - 1 - offset, self._pitch)

    def write_if_clean(self, places: Sequence[Place], letters: str, is_word: bool) -> bool:
        """Write letters, unless that would spell an unwanted word. Return whether they were.

        If the letters are a word to hide, whatever is spelled wholly within it does no harm.
        """
        offsets = [row * self._pitch + column for row, column in places]
        before = [self._cells[offset] for offset in offsets]
        self.write(places, letters)
        changed = [at for at, old in zip(offsets, before, strict=True) if self._cells[at] != old]
        own = set(offsets if is_word else ())
        if all(own.issuperset(cells) for at in changed for cells in self._unwanted_through(at)):
            return True
        self.write(places, "".join(before))
        return False

    def _unwanted_through(self, offset: int) -> Iterator[range]:
        """The offsets of each unwanted word that has a certain cell."""
        for stride in (1, self._pitch - 1, self._pitch, self._pitch + 1):
            index = min(self._reach, offset // stride)  # That of the cell in the line.
            origin = offset - index * stride
            line = "".join(self._cells[origin : offset + self._reach * stride + 1 : stride])
            for last, length in self._automaton.iter(_dotted(line)):
                first = last - length + 1
                if first <= index <= last:
                    yield range(origin + first * stride, origin + last * stride + 1, stride)
