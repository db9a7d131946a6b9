"""A single file is replaced whole or not at all."""

import errno
import io
import os
from pathlib import Path

import pytest

import xword_cp
from support import grid, posix_only, run_python, write
from xword_cp import XwordError
from xword_cp.store import files

WRITERS = {
    "export": lambda fill, path: xword_cp.export(fill, path),
    "write_fill": lambda fill, path: xword_cp.write_fill(fill, path),
    "report": lambda fill, path: xword_cp.report(["cat"], [fill], path),
}


@pytest.fixture
def fill():
    (fill,) = xword_cp.solve(["cat"], grid("000"))
    return fill


def folder_content():
    return {name: Path(name).read_bytes() for name in os.listdir()}


@posix_only
@pytest.mark.parametrize(("old_size", "new_size"), [(5000, 10), (10, 5000)])
def test_a_disk_that_fills_in_the_copy_or_in_the_file_leaves_all_as_it_was(old_size, new_size):
    Path("clues.csv").write_bytes(b"o" * old_size)
    _, _, err = run_python(
        "import resource\n"
        "from xword_cp.store import files\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))\n"
        f"files.save('clues.csv', b'n' * {new_size}, keep_copy=True)"
    )
    assert "OutputError: cannot write clues.csv: File too large" in err
    assert folder_content() == {"clues.csv": b"o" * old_size}


@pytest.mark.parametrize("failing_call", [1, 2])
def test_a_rename_that_fails_leaves_all_as_it_was(monkeypatch, failing_call):
    def replace(*paths, real_replace=os.replace):
        calls.append(paths)
        if len(calls) == failing_call:
            raise OSError(errno.ENOSPC, "No space left on device")
        real_replace(*paths)

    calls = []
    Path("clues.csv").write_bytes(b"old")
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(XwordError, match=r"cannot write clues\.csv: No space left"):
        files.save("clues.csv", b"new", keep_copy=True)
    assert folder_content() == {"clues.csv": b"old"}


@posix_only
@pytest.mark.parametrize("writer", WRITERS)
def test_content_is_synced_before_it_gets_its_name_and_the_name_after(monkeypatch, fill, writer):
    def fsync(descriptor):
        steps.append("folder" if os.path.isdir(descriptor) else "content")

    def replace(draft, target, real_replace=os.replace):
        steps.append(Path(target).name)
        real_replace(draft, target)

    steps = []
    write("out.txt", "mine")
    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr(os, "replace", replace)
    WRITERS[writer](fill, "out.txt")
    copy_steps = [] if writer == "report" else ["content", "out.kept-1.txt", "folder"]
    assert steps == [*copy_steps, "content", "out.txt", "folder"]


@posix_only
def test_a_file_keeps_its_mode_and_its_copy_has_its_mode_and_date():
    os.chmod(write("clues.csv", "mine"), 0o600)
    os.utime("clues.csv", (1000, 1000))
    copy = files.save("clues.csv", b"new", keep_copy=True)
    assert (os.stat("clues.csv").st_mode & 0o777, copy.stat().st_mode & 0o777) == (0o600, 0o600)
    assert (copy.read_text(), copy.stat().st_mtime) == ("mine\n", 1000)


def test_a_file_object_protects_its_path_only_if_it_is_open_on_it():
    with open(write("grid.txt", "cat")) as file:
        from_disk = xword_cp.read_grid(file)
    with pytest.raises(XwordError, match="is an input"):
        xword_cp.export(from_disk, "grid.txt")

    upload = io.BytesIO(b"dog")
    upload.name = "grid.txt"
    xword_cp.export(xword_cp.read_grid(upload), "grid.txt")
    assert Path("grid.txt").read_text() == "d o g\n"
