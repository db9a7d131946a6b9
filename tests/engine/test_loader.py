import json
import os
import shutil
from pathlib import Path

import pytest

from support import ROOT, spawn, write


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="sets the cache folder the Linux way")
def test_a_read_only_install_compiles_once_off_the_clock_and_survives_a_damaged_cache():
    shutil.copytree(ROOT / "xword_cp", "xword_cp", ignore=shutil.ignore_patterns("__pycache__"))
    # Permissions do not stop root, but a file in the folder's place does.
    Path("xword_cp/engine/kernel/__pycache__").touch()
    environment = {**os.environ, "XDG_CACHE_HOME": os.path.abspath("cache")}
    environment.pop("NUMBA_CACHE_DIR", None)
    words = write("words.txt", "/".join(a + b for a in "abcdef" for b in "abcdef"))

    def count():
        arguments = ["count", words, write("grid.txt", "00/00"), "--json", "--time-limit", 4]
        out, err = spawn(*arguments, env=environment).communicate()
        assert json.loads(out)["status"] == "complete"
        return err

    assert "compiling" in count()
    assert count() == ""
    (cached,) = Path("cache").rglob("kernel-*")
    cached.write_bytes(cached.read_bytes()[:-100])
    assert "compiling" in count()
