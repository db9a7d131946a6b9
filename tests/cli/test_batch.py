import os
import subprocess
import sys

import pytest

from support import RING, ROOT, solutions, write


def test_a_bad_grid_does_not_stop_the_others(cli, ring):
    write("grids/a-bad.txt", "0%")
    write("grids/[b]none.txt", "00")
    write("grids/c.01.txt", RING)
    write("grids/README.md", "not a grid")
    ran = cli("batch", write("grids/words.txt", "cat/cow/ten/win"), "grids", "all")
    assert ran.code == 2
    assert "a-bad.txt, line 1, column 2" in ran.err
    assert len(solutions("Solutions/c.01")) == 2
    assert [line.split()[:2] for line in ran.out.splitlines()[2:]] == [
        ["[b]none", "0"],
        ["a-bad", "0"],
        ["c.01", "2"],
        ["1", "of"],
    ]


def test_nor_does_one_that_runs_out_of_time(cli):
    write("grids/a.txt", "/".join(["0" * 9] * 9))
    write("grids/b.txt", "q00x")
    write("grids/c.txt", "qu0z")
    ran = cli("batch", "english", "grids", "--time-limit", 0.15, "--json")
    assert ran.code == 3
    assert [(line["status"], line["exit"]) for line in ran.json["grids"]] == [
        ("timeout", 3),
        ("complete", 1),
        ("limit", 0),
    ]


@pytest.mark.parametrize("other", ["one.csv", "ONE.grid"])
def test_grids_that_would_share_a_folder_are_refused(cli, ring, other):
    write("grids/one.txt", RING)
    write(f"grids/{other}", RING)
    ran = cli("batch", ring[0], "grids")
    assert ran.code == 2
    assert "would share an output folder" in ran.err
    assert not os.path.exists("Solutions")


def test_the_script_is_the_command(ring):
    write("grids/one.txt", RING)
    subprocess.run([sys.executable, ROOT / "scripts/batch.py", ring[0], "grids", "2"], check=True)
    assert len(solutions("Solutions/one")) == 2
