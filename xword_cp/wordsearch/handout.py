"""What a pupil gets of a word search that was made: its sheet and its key, or its page."""

from dataclasses import dataclass
from typing import NamedTuple

from xword_cp.formats.headings import Headings
from xword_cp.formats.sheets.pages import ListRow, Page, PageList, labelled, list_heading
from xword_cp.puzzle.alphabets import alphabetical, is_right_to_left
from xword_cp.puzzle.printing import Printing
from xword_cp.puzzle.words import capital, enumeration, fold, letters_of, without_remarks
from xword_cp.wordsearch.answer_key import answer_key
from xword_cp.wordsearch.values import Hit, Letters, Targets, WordSearch


class Item(NamedTuple):
    """One row of the list beside the grid."""

    hit: Hit
    word: str  # In capitals, and whole: `(TO) BORROW`.
    definition: str  # Empty if the word itself is listed.


@dataclass(frozen=True)
class Handout:
    """All that the versions of a word search have in common."""

    targets: Targets
    title: str
    message: str
    definitions: bool  # Whether definitions are listed in place of the words.

    def sheets(self, made: WordSearch, printing: Printing) -> tuple[Page, Page]:
        """The puzzle with its list, and its key."""
        headings = Headings(printing.headings)
        letters = Letters(made.rows, made.rows)
        items = self._items(made)
        rows = [ListRow(clue=item.word) for item in items]
        answers = []
        if self.definitions:
            numbered = [(str(number), item) for number, item in enumerate(items, 1)]
            rows = [ListRow(number, item.definition or item.word) for number, item in numbered]
            answers = [ListRow(number, answer=item.word) for number, item in numbered]
        heading = list_heading(headings, "words")
        puzzle = Page(
            kind="definitions" if self.definitions else "search",
            title=self.title,
            picture=answer_key(letters, hits=()),
            rows=len(made.rows),
            columns=len(made.rows[0]),
            notes=self._hint(headings),
            lists=[PageList(heading, rows)],
        )
        key = Page(
            kind="key",
            title=self.title,
            picture=answer_key(letters, made.hidden, with_legend=False),
            rows=puzzle.rows,
            columns=puzzle.columns,
            notes=self.message,
            lists=[PageList(heading, answers)] if answers else [],
        )
        return labelled(puzzle, printing), labelled(key, printing)

    def page(self, made: WordSearch, printing: Printing) -> bytes:
        """The page to solve."""
        from xword_cp.formats.solving.page import solving_page

        items = self._items(made)
        sheet, _ = self.sheets(made, printing)
        secrets = {
            "words": [[item.hit.start, item.hit.end, item.word] for item in items],
            "message": self.message,
        }
        data = {
            "rows": made.rows,
            "definitions": self.definitions,
            "rightToLeft": bool(is_right_to_left(made.rows[0])),
        }
        return solving_page("search", sheet, printing, data, secrets)

    def _items(self, made: WordSearch) -> list[Item]:
        """Words are listed as in the alphabet. That would give hints, so definitions are not."""
        items = []
        for hit, target in zip(made.hidden, self.targets.by_letters.values(), strict=True):
            shown = target.shown or fold(target.spelling)
            definition = ""
            if self.definitions and target.clue:
                definition = f"{target.clue} ({enumeration(shown)})"
            items.append(Item(hit, capital(shown, self.targets.turkish), definition))
        if self.definitions:
            return items
        return sorted(items, key=lambda item: alphabetical(without_remarks(item.word)))

    def _hint(self, headings: Headings) -> str:
        length = len(letters_of(fold(self.message)))
        return headings["message"].replace("{}", str(length)) if length else ""
