import json
from typing import NamedTuple

import pytest

import xword_cp
from support import RING, write
from xword_cp.cli.main import run


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    """Run a command in this process."""

    def cli(*arguments, program="xword-cp"):
        code = run([str(argument) for argument in arguments], program)
        return Ran(code, *capsys.readouterr())

    return cli


@pytest.fixture
def invariants(monkeypatch):
    """Check the kernel's state after each of its calls."""
    from invariants import check
    from xword_cp.engine.search import Search

    def checked(search):
        outcome = call(search)
        check(search.state)
        return outcome

    call = Search._call
    monkeypatch.setattr(Search, "_call", checked)


@pytest.fixture
def ring():
    """The arguments of a puzzle with two fills."""
    return write("words.txt", "cat/cow/ten/win"), write("grid.txt", RING)


@pytest.fixture(scope="session")
def english():
    return xword_cp.read_words("english")


@pytest.fixture
def common_words(english):
    """A list file of the bundled list's commonest short words."""
    words = (word for word, score in english.items() if score >= 50 and len(word) <= 5)
    return write("common.txt", "/".join(words))
