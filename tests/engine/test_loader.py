import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from support import ROOT, spawn, write
from xword_cp.engine.kernel.jit import loader

PUZZLE = ["count", "words.txt", "grid.txt", "--json", "--time-limit", 5]


@pytest.fixture(autouse=True)
def puzzle():
    write("words.txt", "/".join(a + b for a in "abcdef" for b in "abcdef"))
    write("grid.txt", "00/00")


def notices(**environment):
    out, err = spawn(*PUZZLE, env={**os.environ, **environment}).communicate()
    assert json.loads(out)["status"] == "complete"
    return err


@pytest.mark.skipif(sys.platform != "linux", reason="sets the cache folder the Linux way")
def test_a_read_only_install_compiles_once_and_off_the_clock(monkeypatch):
    shutil.copytree(ROOT / "xword_cp", "xword_cp", ignore=shutil.ignore_patterns("__pycache__"))
    # Permissions do not stop root, but a file in the folder's place does.
    Path("xword_cp/engine/kernel/__pycache__").touch()
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    assert "compiling" in notices(XDG_CACHE_HOME=os.path.abspath("cache"))
    assert notices(XDG_CACHE_HOME=os.path.abspath("cache")) == ""
    assert [path.suffix for path in Path("cache/xword-cp").iterdir()] == [".bin"]


def test_code_that_needs_numbas_runtime_runs_and_is_not_kept():
    assert "cannot be kept" in notices(NUMBA_OPT="0", NUMBA_CACHE_DIR="cache")
    assert not Path("cache").exists()


def test_a_damaged_cache_is_not_loaded(monkeypatch):
    code = next(path for path in loader._cache_paths() if path.exists()).read_bytes()
    monkeypatch.setenv("NUMBA_CACHE_DIR", ".")
    (path,) = loader._cache_paths()
    path.write_bytes(code)
    assert loader._from_cache()
    path.write_bytes(code[:-100])
    assert not loader._from_cache()


@pytest.mark.parametrize("setting", ["NUMBA_BOUNDSCHECK", "NUMBA_OPT"])
def test_numbas_settings_are_part_of_the_key(monkeypatch, setting):
    before = loader._cache_paths()
    monkeypatch.setenv(setting, "1")
    assert set(loader._cache_paths()).isdisjoint(before)
