import tomllib
from pathlib import Path

import pytest

from xword_cp.puzzle.roots import dupes

PAIRS = tomllib.loads(Path(__file__).with_name("dupes.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("pair", "root"),
    [
        ("eat/ate", "eat"),
        ("halo/halos", "halo"),
        ("run/running", "run"),
        ("rooms/escaperoom", "room"),
        ("secondbanana/isecond", "second"),
        ("hotdog/dogs", "dog"),
        ("qzxvo/qzxvos", "qzxvo"),
        *(
            (pair, None)
            for pair in ("art/party", "ear/heart", "era/opera", "inarut/the", "чай/год")
        ),
    ],
)
def test_entries_share_a_root_or_none(pair, root):
    assert dupes(pair.split("/")).get((0, 1)) == root


@pytest.mark.parametrize("kind", ["forbid", "allow"])
def test_nine_labelled_pairs_in_ten_are_right(kind):
    pairs = PAIRS[kind].split()
    wrong = [pair for pair in pairs if bool(dupes(pair.split("/"))) != (kind == "forbid")]
    print(kind, len(pairs), wrong)
    assert len(pairs) >= 100
    assert len(wrong) <= len(pairs) / 10
