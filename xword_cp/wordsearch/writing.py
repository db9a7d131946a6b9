"""The files of a word search that was made."""

from collections.abc import Iterable
from pathlib import Path

from xword_cp.control import Deadline, notice
from xword_cp.formats.sheets.pages import Page, key_title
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
    sources: Iterable[str],
) -> None:
    """Write the grid and its words, and with `printing` the sheets too."""
    contents = {
        "puzzle.txt": "".join(" ".join(row) + "\n" for row in made.rows).encode(),
        "searchedwords.txt": _list(made).encode(),
    }
    if printing:
        from xword_cp.formats.sheets.pdf import pdf_bytes

        contents["puzzle.pdf"] = pdf_bytes(_pages(made, title, message), printing.paper)
    check_outputs([str(path / name) for name in contents], sources := list(sources))
    with OutputFolder(path, sources, Deadline(), clear=False) as folder:
        for name, content in contents.items():
            folder.save_as(name, content)
    if not printing and (sheet := path / "puzzle.pdf").exists():
        advice = (Option("format", "pdf"), " makes it anew")
        notice(Message(f"{sheet} is of an earlier run", advice=advice))


def _list(made: WordSearch) -> str:
    """With headings and ids, if a word such as `Route 66` or `Oh, no` could be misread."""
    words = [hit.word for hit in made.hidden]
    if all(word.replace(" ", "", 1).isalpha() for word in words):
        return "".join(f"{word}\n" for word in words)
    return "id\tword\n" + "".join(f"{number}\t{word}\n" for number, word in enumerate(words, 1))


def _pages(made: WordSearch, title: str, message: str) -> list[Page]:
    letters, size = Letters(made.rows, made.rows), (len(made.rows), len(made.rows[0]))
    words = [
        (
            "Words",
            [
                ("", capital(fold(hit.word)), "")
                for hit in sorted(made.hidden, key=lambda x: fold(x.word))
            ],
        )
    ]
    length = len(letters_of(fold(message)))
    hint = f"The first {counted(length, 'letter')} that are left over, row by row, spell a message."
    return [
        Page(
            "search", title, answer_key(letters, ()), *size, notes=hint * bool(length), lists=words
        ),
        Page(
            "key", key_title(title), answer_key(letters, made.hidden, False), *size, notes=message
        ),
    ]
