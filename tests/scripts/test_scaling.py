from pathlib import Path

import pytest

from bench import scaling


@pytest.mark.slow
def test_each_way_to_run_is_timed_and_they_agree(ring, capsys):
    scaling.benchmark(ring[0], Path(ring[1]), workers=1, runs=1)
    headline, *rows = capsys.readouterr().out.splitlines()
    assert headline.startswith("2 fills.")
    assert any(row.startswith("count --scheduler ADDRESS") for row in rows)
