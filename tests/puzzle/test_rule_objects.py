"""A rule is one object: two rules that are defined only here are heeded by every task."""

import itertools
from dataclasses import dataclass

import numpy as np
import pytest

import xword_cp
from support import grid, write
from xword_cp import Rules, XwordError
from xword_cp.puzzle.rules import rule_field
from xword_cp.puzzle.rules.kinds import Clash, PairRule, WordKeys, WordRule


class WithoutLetter(WordRule):
    def refusal(self, listing):
        return f"has the letter {self.value}" if self.value in listing.word else None


class OtherEndings(PairRule):
    def keys(self, letters):
        return WordKeys(np.arange(len(letters)), letters[:, -1:])

    def clashes(self, entries):
        for first, second in itertools.combinations(range(len(entries)), 2):
            if entries[first][-1] == entries[second][-1]:
                yield Clash(first, second, "its last letter")


@dataclass(frozen=True, kw_only=True)
class MoreRules(Rules):
    without_letter: str | None = rule_field(WithoutLetter, off=None)
    other_endings: bool = rule_field(OtherEndings, off=False)


WORDS = ["".join(word) for word in itertools.product("abcd", repeat=3)]
CORNER = grid("000/0**/0**")
RULES = MoreRules(without_letter="d", other_endings=True)
EXPECTED = {
    (across, down)
    for across, down in itertools.permutations(WORDS, 2)
    if across[0] == down[0] and across[-1] != down[-1] and "d" not in across + down
}


@pytest.mark.parametrize("whole_model", [False, True])
def test_the_searches_heed_them(whole_model):
    options = {"rules": RULES, "whole_model": whole_model}
    fills = xword_cp.solve(WORDS, CORNER, None, **options)
    assert {tuple(fill.entries.values()) for fill in fills} == EXPECTED
    assert xword_cp.count(WORDS, CORNER, **options).fills == len(EXPECTED)
    best = xword_cp.best(WORDS, CORNER, 3, **options).fills
    assert len({tuple(fill.entries.values()) for fill in best} & EXPECTED) == 3


def test_the_kernel_heeds_them():
    advice = xword_cp.advise(WORDS, CORNER, "1A", top=100, rules=RULES)
    assert {each.word for each in advice.candidates} == {across for across, _ in EXPECTED}
    assert tuple(advice.fill.entries.values()) in EXPECTED


def test_check_and_inspect_name_them():
    write("Solutions/sol1.txt", "a d b/c * */b * *")
    assert [
        fault.cause for fault in xword_cp.check(WORDS, CORNER, "Solutions", rules=RULES).faults
    ] == [
        "1-Across, 'adb', has the letter d",
        "1-Down shares its last letter with 1-Across",
    ]
    flaws = xword_cp.inspect(WORDS, grid("adb/c**/b**"), rules=RULES).flaws
    assert {"without_letter", "other_endings"} <= {flaw.kind for flaw in flaws}


@pytest.mark.parametrize(
    ("rows", "name"), [("d00/0**/0**", "without_letter"), ("00a/0**/a**", "other_endings")]
)
def test_explain_advises_to_drop_the_one_in_the_way(rows, name):
    found = xword_cp.explain(WORDS, grid(rows), rules=RULES)
    assert (found.change, found.change_fills_grid) == (f"drop `{name}`", True)


def test_a_checkpoint_tells_them_apart_unless_they_are_off():
    xword_cp.count(WORDS, CORNER, checkpoint="run.ck")
    assert (
        xword_cp.count(WORDS, CORNER, rules=MoreRules(), checkpoint="run.ck").fills == 4 * 16 * 15
    )
    with pytest.raises(XwordError, match="other rules"):
        xword_cp.count(WORDS, CORNER, rules=RULES, checkpoint="run.ck")


def test_inspect_heeds_the_usual_rules():
    rules = Rules(exclude=["cat"], include=["zoo", "tan"], max_shared=1)
    flaws = xword_cp.inspect(["cat", "cab"], grid("cat/a*a/ban"), rules=rules).flaws
    assert [(flaw.kind, flaw.message) for flaw in flaws if flaw.kind != "unchecked"] == [
        ("unlisted", "1 unlisted entry: 3A BAN"),
        ("exclude", "1A CAT is excluded"),
        ("max_shared", "entries that share 'ca': 1A CAT, 1D CAB"),
        ("max_shared", "entries that share 'an': 3A BAN, 2D TAN"),
        ("include", "no slot has ZOO, or has room for it"),
    ]


@pytest.mark.parametrize("command", [["count"], ["explain"], ["inspect"], ["suggest", "1A"]])
def test_a_command_that_compares_no_fills_says_so_of_no_reuse(cli, ring, command):
    ran = cli(command[0], *ring, *command[1:], "--no-reuse")
    assert "note: --no-reuse means nothing here" in ran.err
