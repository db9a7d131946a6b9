"""Which files of a folder are grids, and what each grid is called."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path

from xword_cp.control import notice
from xword_cp.errors import InputError, XwordError
from xword_cp.formats.text import list_folder
from xword_cp.messages import counted
from xword_cp.store.files import identities

_TEXT_ENDINGS = ("", ".txt", ".grid", ".csv", ".tsv")
_PUZZLE_ENDINGS = (".puz", ".ipuz", ".jpz", ".xml", ".cfp", ".xd")


def grid_files(folder: Path, not_grids: Iterable[str]) -> dict[str, Path]:
    """Each grid's file by the grid's name, in the order of the files' names."""
    excluded = identities(not_grids)
    visible = [folder / name for name in sorted(list_folder(folder)) if not name.startswith(".")]
    files = [path for path in visible if not path.is_dir() and not identities([path]) & excluded]
    grids = [path for path in files if _has_ending_of_a_grid(path)]
    left_out = [path.name for path in files if not _has_ending_of_a_grid(path)]
    if left_out:
        notice(f"left out {counted(len(left_out), 'file')} of other kinds, such as {left_out[0]}")
    if not grids:
        raise InputError(str(folder), "there is no grid file in this folder")
    _refuse_shared_names(grids)
    return {_name(path): path for path in grids}


def _refuse_shared_names(grids: list[Path]) -> None:
    """Each grid gets an output folder of its name, so no two may have the same."""
    owners: dict[str, Path] = {}
    for path in grids:
        # On macOS and Windows, names that differ only in case or in form are one folder.
        owner = owners.setdefault(unicodedata.normalize("NFC", _name(path)).casefold(), path)
        if owner != path:
            raise XwordError(f"{owner} and {path} would share an output folder; rename one of them")


def _has_ending_of_a_grid(path: Path) -> bool:
    return path.suffix.lower() in _TEXT_ENDINGS + _PUZZLE_ENDINGS or _ends_in_a_number(path)


def _name(path: Path) -> str:
    return path.name if _ends_in_a_number(path) else path.stem


def _ends_in_a_number(path: Path) -> bool:
    """Whether a name is like `15.01`, in which the number is no ending."""
    return path.suffix[1:].isdigit()
