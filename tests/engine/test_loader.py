import json
import os
from pathlib import Path
from unittest import mock

import platformdirs
import pytest

from support import spawn, write
from xword_cp.engine.kernel.jit import compiler, loader, machine

PUZZLE = ["count", "words.txt", "grid.txt", "--json", "--time-limit", 5, "--checkpoint", "ck"]


@pytest.fixture(autouse=True)
def puzzle():
    write("words.txt", "/".join(a + b for a in "abcdef" for b in "abcdef"))
    write("grid.txt", "00/00")


KERNEL = loader.SEARCH_KERNEL


def cache_paths():
    return list(loader._cache_paths(KERNEL, loader._key(KERNEL)))


# With this prelude, compiling takes longer than the time limit on any machine.
SLOW_COMPILING = """
    from step_clock import CLOCK
    from xword_cp.engine.kernel.jit import compiler

    def compile_slowly(*arguments, compile_step=compiler.compile_step, **options):
        CLOCK.advance(60)
        return compile_step(*arguments, **options)

    CLOCK.install()
    compiler.compile_step = compile_slowly
"""


def notices(**environment):
    out, err = spawn(
        *PUZZLE, env={**os.environ, **environment}, prelude=SLOW_COMPILING
    ).communicate()
    assert json.loads(out)["status"] == "complete"
    return err


def test_a_read_only_install_keeps_the_kernel_in_the_users_cache(monkeypatch):
    code = next(path for path in cache_paths() if path.exists()).read_bytes()[32:]
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    program = KERNEL._replace(folder=Path())
    Path("__pycache__").touch()  # Permissions do not stop root, but a file in its place does.
    monkeypatch.setattr(platformdirs, "user_cache_dir", lambda name: "cache")
    monkeypatch.setattr(compiler, "compile_step", mock.Mock())
    monkeypatch.setattr(machine, "stand_alone", lambda source, name: code)
    assert not loader._from_cache(program)
    loader._compile(program, None)
    assert loader._from_cache(program)
    assert [path.suffix for path in Path("cache").iterdir()] == [".bin"]


@pytest.mark.slow
def test_code_that_needs_numbas_runtime_compiles_off_the_clock_and_is_not_kept():
    assert "cannot be kept" in notices(NUMBA_OPT="0", NUMBA_CACHE_DIR="cache")
    assert not [path for path in Path("cache").rglob("*") if path.is_file()]


def test_a_damaged_cache_is_not_loaded(monkeypatch):
    code = next(path for path in cache_paths() if path.exists()).read_bytes()
    monkeypatch.setenv("NUMBA_CACHE_DIR", ".")
    (path,) = cache_paths()
    path.write_bytes(code)
    assert loader._from_cache(KERNEL)
    path.write_bytes(code[:-100])
    assert not loader._from_cache(KERNEL)


@pytest.mark.parametrize("setting", ["NUMBA_BOUNDSCHECK", "NUMBA_OPT"])
def test_numbas_settings_are_part_of_the_key(monkeypatch, setting):
    before = cache_paths()
    monkeypatch.setenv(setting, "1")
    assert set(cache_paths()).isdisjoint(before)
