"""A puzzle as a file for the browser to save."""

from typing import Literal

from msgspec import Struct

from xword_cp.editor.document import Document
from xword_cp.editor.exporting import exported
from xword_cp.editor.keeper import Keeper
from xword_cp.editor.notices import collected_notices
from xword_cp.editor.replies import Reply, worded


class DownloadRequest(Struct):
    document: Document
    ending: Literal["puz", "ipuz", "pdf", "html"]
    sheet: Literal["submission"] | None = None
    paper: Literal["a4", "letter"] = "a4"
    enumerations: bool = False
    word_bank: bool = False
    reveal: bool = True
    contact: str = ""  # For a submission.


def download(keeper: Keeper, asked: DownloadRequest) -> Reply:
    grid = keeper.workspace.grid(asked.document)
    with collected_notices() as notices:
        content = exported(
            grid,
            asked.ending,
            words=keeper.workspace.words.without_clues(),
            sheet=asked.sheet,
            paper=asked.paper,
            enumerations=asked.enumerations,
            word_bank=asked.word_bank,
            reveal=asked.reveal,
            address=asked.contact if asked.sheet else "",
        )
    name = keeper.target.with_suffix(f".{asked.ending}").name
    return {"name": name, "content": content, "notices": list(map(worded, notices))}
