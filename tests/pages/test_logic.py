"""The pages' logic that needs no browser is tested by Node itself, in the files beside this one."""

import shutil
import subprocess

import pytest

from support import TESTS


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_under_node():
    files = sorted((TESTS / "pages").glob("*.test.mjs"))
    ran = subprocess.run(["node", "--test", *files], capture_output=True, text=True, timeout=120)
    assert (len(files) > 0, ran.returncode) == (True, 0), ran.stdout
