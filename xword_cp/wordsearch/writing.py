"""The files of a word search that was made, or of the versions of a class set."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from xword_cp.control import Deadline, notice
from xword_cp.messages import Message, Option
from xword_cp.puzzle.printing import Printing, version_letter
from xword_cp.store.files import check_outputs
from xword_cp.store.folder import OutputFolder
from xword_cp.store.record import ALL_KEYS, ALL_SHEETS
from xword_cp.wordsearch.handout import Handout
from xword_cp.wordsearch.values import WordSearch


def write_word_searches(
    versions: Sequence[WordSearch],
    handout: Handout,
    kind: str,
    printing: Printing,
    path: Path,
    sources: Sequence[str],
) -> None:
    """Write the words, and each version's grid. For a `kind` other than txt, write that too."""
    contents = dict(_contents(versions, handout, kind, printing))
    check_outputs([str(path / name) for name in contents], sources)
    with OutputFolder(path, sources, Deadline(), clear=False) as folder:
        for name, content in contents.items():
            folder.save_as(name, content)
        ours = [name for name in folder.recorded() if name.startswith(("puzzle", "all-"))]
    stale = [name for name in ours if name not in contents and (path / name).exists()]
    if len(stale) == 1 and len(versions) == 1 and stale[0].startswith("puzzle."):
        advice = (Option("format", stale[0].removeprefix("puzzle.")), " makes it anew")
        notice(Message(f"{path / stale[0]} is of an earlier run", advice=advice))
    elif stale:
        notice(f"these files in {path} are of an earlier run: {', '.join(stale)}")


def _contents(
    versions: Sequence[WordSearch], handout: Handout, kind: str, printing: Printing
) -> Iterator[tuple[str, bytes]]:
    yield "searchedwords.txt", _word_list(versions[0]).encode()
    is_set = len(versions) > 1
    sheets = []
    for number, made in enumerate(versions, 1):
        own = replace(printing, version=version_letter(number)) if is_set else printing
        stem = f"puzzle-{own.version}" if is_set else "puzzle"
        yield f"{stem}.txt", "".join(" ".join(row) + "\n" for row in made.rows).encode()
        if kind == "html":
            yield f"{stem}.html", handout.page(made, own)
        elif kind == "pdf":
            from xword_cp.formats.sheets.pdf import pdf_bytes

            sheets.append(handout.sheets(made, own))
            yield f"{stem}.pdf", pdf_bytes(sheets[-1], own)
    if is_set and sheets:
        yield ALL_SHEETS, pdf_bytes([puzzle for puzzle, _ in sheets], printing)
        yield ALL_KEYS, pdf_bytes([key for _, key in sheets], printing)


def _word_list(made: WordSearch) -> str:
    """A word a line. It has headings and ids if a word such as `Route 66` could be misread."""
    words = [hit.word for hit in made.hidden]
    if all(word.replace(" ", "", 1).isalpha() for word in words):
        return "".join(f"{word}\n" for word in words)
    return "id\tword\n" + "".join(f"{number}\t{word}\n" for number, word in enumerate(words, 1))
