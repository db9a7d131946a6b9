"""Keeping answers out of a page's source. pages/solving/answers.js does the other half of each job.

Scrambling stops a look at the source, but not a programmer. So a page that reveals nothing has no
answers at all, only their digest.
"""

import base64
import json
import re
import unicodedata

# The letters that Unicode does not take apart, each with the one that may be typed for it.
PLAIN_FORMS = {
    **dict(zip("ßæœøđðłı", "saooddli", strict=True)),
    "ة": "ه",
    "ى": "ي",
    # Each of Hebrew's final letters comes just before its usual form.
    **{final: chr(ord(final) + 1) for final in "ךםןףץ"},
}

_MARKS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0670]")
_32_BITS = 2**32 - 1


def plain(cell: str) -> str:
    """A cell without its accents, which a solver may type or leave off."""
    letters = _MARKS.sub("", unicodedata.normalize("NFD", cell))
    return "".join(PLAIN_FORMS.get(letter, letter) for letter in letters)


def digest(text: str) -> int:
    """The 32-bit FNV-1a hash of a text."""
    value = 0x811C9DC5
    for byte in text.encode():
        value = (value ^ byte) * 0x01000193 & _32_BITS
    return value


def scrambled(secrets: object, seed: int) -> str:
    key = seed
    data = bytearray(json.dumps(secrets, separators=(",", ":")).encode())
    for index in range(len(data)):
        key = (key * 1664525 + 1013904223) & _32_BITS
        data[index] ^= key >> 24
    return base64.b64encode(data).decode()
