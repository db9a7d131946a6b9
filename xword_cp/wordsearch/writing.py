"""The files of a word search that was made."""

from collections.abc import Sequence
from pathlib import Path

from xword_cp.control import Deadline, notice
from xword_cp.formats.sheets.pages import ListRow, Page, PageList, key_title
from xword_cp.messages import Message, Option, counted
from xword_cp.puzzle.printing import Printing
from xword_cp.puzzle.words import capital, fold, letters_of
from xword_cp.store.files import check_outputs
from xword_cp.store.folder import OutputFolder
from xword_cp.wordsearch.answer_key import answer_key
from xword_cp.wordsearch.values import Letters, WordSearch


def write_word_search(
    made: WordSearch,
    path: Path,
    printing: Printing | None,
    title: str,
    message: str,
    sources: Sequence[str],
) -> None:
    """Write the grid and its words, and with `printing` the sheets too."""
    contents = {
        "puzzle.txt": "".join(" ".join(row) + "\n" for row in made.rows).encode(),
        "searchedwords.txt": _word_list(made).encode(),
    }
    if printing:
        from xword_cp.formats.sheets.pdf import pdf_bytes

        contents["puzzle.pdf"] = pdf_bytes(_pages(made, title, message), printing.paper)
    check_outputs([str(path / name) for name in contents], sources)
    with OutputFolder(path, sources, Deadline(), clear=False) as folder:
        for name, content in contents.items():
            folder.save_as(name, content)
    sheet = path / "puzzle.pdf"
    if not printing and sheet.exists():
        advice = (Option("format", "pdf"), " makes it anew")
        notice(Message(f"{sheet} is of an earlier run", advice=advice))


def _word_list(made: WordSearch) -> str:
    """A word a line. It has headings and ids if a word such as `Route 66` could be misread."""
    words = [hit.word for hit in made.hidden]
    if all(word.replace(" ", "", 1).isalpha() for word in words):
        return "".join(f"{word}\n" for word in words)
    return "id\tword\n" + "".join(f"{number}\t{word}\n" for number, word in enumerate(words, 1))


def _pages(made: WordSearch, title: str, message: str) -> list[Page]:
    """The puzzle with its words, and then its key."""
    letters = Letters(made.rows, made.rows)
    words = sorted(fold(hit.word) for hit in made.hidden)
    hint = ""
    if length := len(letters_of(fold(message))):
        first_letters = f"The first {counted(length, 'letter')}"
        hint = f"{first_letters} that are left over, row by row, spell a message."
    puzzle = Page(
        kind="search",
        title=title,
        picture=answer_key(letters, hits=()),
        rows=len(made.rows),
        columns=len(made.rows[0]),
        notes=hint,
        lists=[PageList("Words", [ListRow(clue=capital(word)) for word in words])],
    )
    key = Page(
        kind="key",
        title=key_title(title),
        picture=answer_key(letters, made.hidden, with_legend=False),
        rows=puzzle.rows,
        columns=puzzle.columns,
        notes=message,
    )
    return [puzzle, key]
