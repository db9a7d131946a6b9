import itertools
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from support import posix_only
from xword_cp import XwordError
from xword_cp.messages import Option
from xword_cp.store import locks

LOCK = Path(".run.ck.lock")


def locked():
    return locks.lock_file(LOCK, "run.ck", Option("checkpoint"))


def assert_a_second_run_is_refused():
    with pytest.raises(XwordError, match=r"run\.ck is in use by another run"), locked():
        pass


def test_a_file_system_without_link_counts_or_steady_inodes_is_locked_too(monkeypatch):
    def fstat(descriptor):
        inode = next(inodes)
        assert inode < 100, "it spins"
        return SimpleNamespace(st_nlink=0, st_dev=0, st_ino=inode)

    inodes = itertools.count()
    monkeypatch.setattr(locks, "os", SimpleNamespace(**vars(os) | {"fstat": fstat}))
    with locked():
        assert_a_second_run_is_refused()


@posix_only
def test_a_lock_file_that_is_removed_just_as_it_is_opened_is_made_anew(monkeypatch):
    def open_and_lose(*arguments, open_locked=locks.open_locked):
        monkeypatch.setattr(locks, "open_locked", open_locked)
        file = open_locked(*arguments)
        LOCK.unlink()
        return file

    monkeypatch.setattr(locks, "open_locked", open_and_lose)
    with locked():
        assert_a_second_run_is_refused()
    assert os.listdir() == []
