"""Every entry of a designed grid meets every rule, unless the author wrote it.

The check reads only the rows of a grid, and shares no code with the solver.
"""

import itertools
import random
import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pytest

import xword_cp
from support import grid, sample
from xword_cp import Rules, Status
from xword_cp.puzzle.rules import rule_field
from xword_cp.puzzle.rules.kinds import Clash, PairRule, WordKeys, WordRule
from xword_cp.tasks.design.placement_queue import PlacementQueue

# Words of the random lists that are forms of one another, which `no_dupes` keeps apart.
FORMS = [{"eat", "ate"}]


class Case(NamedTuple):
    scores: dict[str, int]
    start: list[str]
    theme: list[str]
    rules: Rules


def runs(rows):
    """The runs between blocks, across and down. An open cell is `0`."""
    lines = ["".join(line) for line in (*rows, *zip(*rows, strict=True))]
    return [run for line in lines for run in re.findall(r"[^*]{2,}", line)]


def written_entries(case):
    return {*case.theme, *(run for run in runs(case.start) if "0" not in run)}


def broken_rules(case, rows):
    entries, written, rules = runs(rows), written_entries(case), case.rules
    for wanted, cell in zip("".join(case.start), itertools.chain(*rows), strict=True):
        if wanted not in ("0", cell):
            yield f"{cell} replaces {wanted}"
    for word in written.union(rules.include).difference(entries):
        yield f"{word} is missing"
    for word in set(entries) - written - set(rules.include):
        if case.scores.get(word, 0) < (rules.min_score or 1) or word in rules.exclude:
            yield f"{word} is not allowed"
    for one, other in itertools.combinations(entries, 2):
        if one == other:
            yield f"{one} is there twice"
        if {one, other} <= written:
            continue
        if rules.no_dupes and {one, other} in FORMS:
            yield f"{one} is a form of {other}"
        length = (rules.max_shared or len(one)) + 1
        if any(one[at : at + length] in other for at in range(len(one) - length + 1)):
            yield f"{one} shares too much with {other}"


def random_case(seed):
    """A grid so small and so full of letters that entries are often spelt by their crossings."""
    chance = random.Random(seed)
    height, width = chance.choice([(3, 3), (3, 3), (3, 4), (4, 4)])

    def some_word(length):
        if length == 3 and chance.random() < 0.3:
            return chance.choice(["eat", "ate"])
        return "".join(chance.choices("aetq", k=length))

    every = ("".join(word) for n in (3, 4) for word in itertools.product("aetq", repeat=n))
    scores = {word: chance.choice([0, 20, 50, 50, 50, 60, 60, 90]) for word in every}
    scores = {word: score for word, score in scores.items() if chance.random() < 0.85}
    start = [["0"] * width for _ in range(height)]
    theme, include = set(), set()
    for row in start:
        word = some_word(chance.choice([3, width]))
        source = chance.choice(["start", "start", "theme", "theme", "include", "list"])
        if source == "start":
            row[: len(word)] = word
        elif source == "theme":
            theme.add(word)
        elif source == "include":
            include.add(word)
    rules = Rules(
        min_score=chance.choice([None, None, 50]),
        exclude=set(chance.sample(sorted(scores), chance.choice([0, 30]))) - include,
        include=sorted(include),
        max_shared=chance.choice([None, None, None, 2, 2, 3]),
        no_dupes=chance.random() < 0.5,
        no_reuse=chance.random() < 0.3,
    )
    return Case(scores, list(map("".join, start)), sorted(theme), rules)


@pytest.fixture(params=["attempts first", "every pattern"])
def route(request, monkeypatch, clock_of_steps):
    if request.param == "every pattern":
        monkeypatch.setattr(PlacementQueue, "is_exhausted", True)


def designed(words, limit=1, **options):
    options = {"symmetry": "none", "jobs": 1, "time_limit": 0.3, "allow_dupes": True, **options}
    return xword_cp.design(words, limit, **options)


def test_small_random_designs_meet_every_rule(route):
    seen = Counter()
    for seed in range(sample(30, 200)):
        case = random_case(seed)
        ranking = designed(
            case.scores,
            2,
            start=grid("/".join(case.start)),
            theme=case.theme,
            rules=case.rules,
            allow_dupes=not case.rules.no_dupes,
            seed=seed,
        )
        for fill in ranking.fills:
            assert list(broken_rules(case, fill.rows)) == [], seed
        exempt = written_entries(case).union(case.rules.include)
        chosen = [set(runs(fill.rows)) - exempt for fill in ranking.fills]
        if case.rules.no_reuse and len(chosen) == 2:
            assert not chosen[0] & chosen[1], seed
        seen[len(ranking.fills)] += 1
    assert min(seen[0], seen[1], seen[2]) >= sample(2, 10)


@pytest.mark.parametrize("size", [3, 5])
def test_a_theme_does_not_spell_words_that_the_list_lacks(english, size):
    ranking = xword_cp.design(english, size=size, theme=["cat", "dog", "hen"], time_limit=None)
    assert (ranking.status, ranking.fills) == (Status.COMPLETE, ())


# The rows CAB, ORE and WED spell COW, ARE and BED.
ROWS = ["cab", "ore", "wed"]
COLUMNS = {"cow": 50, "are": 50, "bed": 20}


@pytest.mark.parametrize(
    ("rules", "grids"),
    [
        ({}, 1),
        ({"min_score": 30}, 0),
        ({"exclude": ["are"]}, 0),
        ({"max_shared": 1}, 0),
        ({"max_shared": 2}, 1),
    ],
)
@pytest.mark.parametrize("included", [0, 1, 3])
def test_an_entry_that_others_spell_is_held_to_the_rules(route, rules, grids, included):
    rules = Rules(include=ROWS[:included], **rules)
    ranking = designed(COLUMNS, size=3, theme=ROWS[included:], rules=rules)
    assert (ranking.status, len(ranking.fills)) == (Status.COMPLETE, grids)


def test_an_entry_that_a_new_block_cuts_out_of_the_start_must_be_listed(route):
    start, columns = grid("cab0/ore0/wed0"), list(COLUMNS)
    assert not designed([*columns, "cab", "ore"], start=start).fills
    assert designed([*columns, *ROWS], start=start).fills
    assert designed(columns, start=grid("cab*/ore*/wed0"), theme=["wed"]).fills


@pytest.mark.parametrize("options", [{"theme": ["eat"]}, {"start": grid("eat00" + "/00000" * 4)}])
def test_an_included_word_is_no_dupe_of_the_theme_or_of_another(english, options):
    include = ["ate"] if "theme" in options else ["ate", "eaten"]
    ranking = designed(english, size=5, rules=Rules(include=include), allow_dupes=False, **options)
    assert (ranking.status, ranking.fills) == (Status.COMPLETE, ())
    assert f"the included word `{include[-1]}` shares the word 'eat'" in ranking.reason


@pytest.mark.parametrize("edit", ["refill", "rework"])
@pytest.mark.parametrize(("score", "may_stay"), [(None, True), (50, True), (20, False)])
def test_a_cleared_entry_stays_just_where_solve_lets_it(route, edit, score, may_stay):
    """Only CAD can replace CAB, and it keeps COW. ORE and WED are the author's own."""
    words = {"cad": 50, "are": 50, "ded": 50} | ({"cow": score} if score else {})
    start, rules = xword_cp.edit(grid("cab/ore/wed"), **{edit: "1A"}), Rules(min_score=30)
    fills = designed(words, start=start, rules=rules).fills
    assert list(fills) == list(xword_cp.solve(words, start, rules=rules))
    assert bool(fills) == may_stay


def test_a_theme_entry_keeps_to_the_letters_that_a_cell_allows(route):
    start = xword_cp.edit(grid("000/0*0/000"), cells={(0, 1): "[xy]"})
    options = {"start": start, "theme": ["cat", "win"], "style": "british"}
    assert not designed(["cow", "ten"], **options).fills


def test_a_rebus_may_make_an_entry_longer_than_the_grid(route):
    start = xword_cp.edit(grid("000/000/000"), cells={(0, 0): "sc"})
    (fill,) = designed(["scab", "scow", "ore", "wed", "are", "bed"], start=start).fills
    assert {"scab", "scow"} <= set(fill.entries.values())


class BannedLetter(WordRule):
    def refusal(self, listing):
        return "has a banned letter" if self.value in listing.word else None


class OwnLastLetters(PairRule):
    def keys(self, letters):
        return WordKeys(np.arange(len(letters)), letters[:, -1:])

    def clashes(self, entries):
        for first, second in itertools.combinations(range(len(entries)), 2):
            if entries[first][-1] == entries[second][-1]:
                yield Clash(first, second, "its last letter")


@dataclass(frozen=True, kw_only=True)
class MoreRules(Rules):
    banned_letter: str = rule_field(BannedLetter, off="")
    own_last_letters: bool = rule_field(OwnLastLetters, off=False)


@pytest.mark.parametrize("theme", [[], ["cab"], ROWS])
def test_rules_that_design_has_never_heard_of_are_honoured(route, theme):
    def has_grid(**rules):
        return bool(
            designed([*ROWS, *COLUMNS], size=3, theme=theme, rules=MoreRules(**rules)).fills
        )

    assert has_grid(banned_letter="z")
    assert not has_grid(banned_letter="w")
    assert not has_grid(own_last_letters=True)
