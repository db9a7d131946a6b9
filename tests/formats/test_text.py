import codecs
import unicodedata

import pytest

import xword_cp
from support import word_list, write
from xword_cp import InputError
from xword_cp.formats.text import read_bytes

CLEAN = "café\nño\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        codecs.BOM_UTF32_BE + CLEAN.encode("utf-32-be"),
        CLEAN.encode("cp1252"),
        "café\r\nño\r\n".encode(),
        "café\rño".encode(),
        "\n\n café \xa0\n\xa0\n\tño\u200b  \n\n\x1a".encode(),
        unicodedata.normalize("NFD", CLEAN).encode(),
        CLEAN.upper().encode(),
    ],
)
def test_however_a_file_was_saved_it_reads_the_same(data):
    assert list(word_list(data)) == ["café", "ño"]


def test_falling_back_to_windows_1252_is_said():
    (notice,) = word_list(CLEAN.encode("cp1252")).notices
    assert "Windows-1252" in notice
    assert notice.options == {"encoding": "cp1254"}


@pytest.mark.parametrize("saved", ["cp1254", "utf-8", "utf-16"])
def test_an_encoding_is_for_the_files_that_are_not_in_unicode(saved):
    words = word_list("kız\nşey".encode(saved), encoding="cp1254")
    assert (list(words), words.notices) == (["kız", "şey"], ())


def test_a_named_encoding_is_held_to():
    assert list(word_list("cat".encode("utf-16-le"), encoding="utf-16-le")) == ["cat"]
    with pytest.raises(InputError, match="line 3: a character is broken"):
        word_list(CLEAN.encode() + b"b\xffd\n", encoding="utf-8")
    with pytest.raises(xword_cp.XwordError, match="`encoding` takes a name"):
        word_list(CLEAN, encoding="zip")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b" \r\n\t\n", "is empty"),
        (b"cat\x00\x01\x02", "not a plain text file"),
        (b"%PDF-1.4\n", "not a plain text file"),
        (CLEAN.encode() + b"b\x81d\n", "line 3: a character is broken.*`encoding`"),
        ("Á\nb\n".encode() + b"\xffd\n", "line 3: a character is broken"),
        (CLEAN.encode("utf-16")[:-1], "not a plain text file"),
    ],
)
def test_a_file_that_is_no_text_gets_its_own_message(data, message):
    with pytest.raises(InputError, match=message):
        word_list(data)


@pytest.mark.parametrize(("path", "message"), [("gone", "gone: there is no such"), (".", "folder")])
def test_so_does_a_path_that_is_no_file(path, message):
    with pytest.raises(InputError, match=message):
        xword_cp.read_grid(path)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_bytes(write("big.txt", "a" * 2**20), 1)
