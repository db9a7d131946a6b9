import contextlib
from pathlib import Path

import pytest

from xword_cp.store.record import NAME, Record

# Folders on users' disks hold this, so it must be read for good.
VERSION_1 = b"xword-cp record 1\nsol1.txt e8e63d56735e5c2a79b84cf5313fa055\n"


def entries():
    with contextlib.closing(Record(Path())) as record:
        return list(record.entries())


def test_version_1_is_written_and_read():
    with contextlib.closing(Record(Path())) as record:
        record.reset()
        record.add("sol1.txt", b"a t\n")
    assert Path(NAME).read_bytes() == VERSION_1
    assert entries() == [("sol1.txt", "e8e63d56735e5c2a79b84cf5313fa055")]


@pytest.mark.parametrize("content", [b"", b"\xff\x00", VERSION_1.replace(b"record 1", b"record 9")])
def test_a_record_that_cannot_be_read_vouches_for_nothing(content):
    Path(NAME).write_bytes(content)
    assert entries() == []
