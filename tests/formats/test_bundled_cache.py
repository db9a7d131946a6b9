"""A bundled list comes from a cache, which must never change what is read."""

import gzip
from pathlib import Path

import pytest

from xword_cp import read_words
from xword_cp.formats.reading import PLAIN
from xword_cp.formats.words import wordlist


@pytest.fixture(autouse=True)
def own_cache(monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", "cache")


@pytest.fixture
def bundle(monkeypatch):
    def bundle(content):
        Path("english.dict.gz").write_bytes(gzip.compress(content))

    monkeypatch.setattr(wordlist, "DATA", Path.cwd())
    bundle(b"dog;40\ncat;50\n")
    return bundle


def read():
    return list(read_words("english").items())


@pytest.mark.parametrize("name", ["english", "british"])
def test_the_second_reading_parses_nothing_and_gives_the_same(monkeypatch, name):
    parsed = wordlist.parse_words(wordlist.list_text(name, PLAIN))
    first = read_words(name)
    monkeypatch.delattr(wordlist, "parse_words")
    second = read_words(name)
    assert repr(list(second.items())) == repr(list(parsed.items()))
    assert vars(second) == vars(first)


def test_a_changed_list_is_parsed_anew(bundle):
    assert read() == [("dog", 40), ("cat", 50)]
    bundle(b"dog;41\n")
    assert read() == [("dog", 41)]


@pytest.mark.parametrize("damage", [lambda old: b"", lambda old: old.replace(b"dog", b"hog")])
def test_a_damaged_cache_is_replaced(bundle, damage):
    before = read()
    (file,) = Path("cache").iterdir()
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert read() == before
    assert file.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_is_done_without(bundle):
    Path("cache").touch()  # Permissions do not stop root, but a file in the folder's place does.
    assert read() == read() == [("dog", 40), ("cat", 50)]


def test_a_part_of_the_list_neither_comes_from_the_cache_nor_goes_there(bundle):
    for _ in range(2):
        assert list(read_words("english", first=1)) == ["dog"]
        assert len(read()) == 2
