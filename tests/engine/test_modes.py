"""Each legal kind of search gives the right answer, and every other kind is refused."""

import itertools
from dataclasses import replace

import pytest

from ruled_puzzles import cases
from support import again, grid, tiny
from xword_cp.control import Deadline
from xword_cp.engine.kernel.modes import LEGAL, Mode, Scope, Strategy, set_mode
from xword_cp.engine.kernel.state import Outcome
from xword_cp.engine.optimiser import Optimiser
from xword_cp.engine.paths import Path
from xword_cp.engine.query import Goal
from xword_cp.engine.search import Search
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.job import Job

SEARCHING_KINDS = [
    (mode, strategy, scope)
    for mode in (Mode.ANY_FILL, Mode.GOOD_FILL, Mode.COUNT, Mode.ON_TARGET)
    for strategy, scopes in LEGAL[mode].items()
    for scope in Scope
    if scope in scopes
]


@pytest.fixture(scope="module")
def puzzles():
    jobs = (
        (again(job, tuning=replace(tiny(seed), step_work=5000)), len(expected))
        for seed, job, expected in cases(range(60))
    )
    return [(job, fills) for job, fills in jobs if not job.solver.reason]


@pytest.mark.parametrize(("mode", "strategy", "scope"), SEARCHING_KINDS)
def test_each_legal_kind_of_search_meets_every_fill_once(puzzles, mode, strategy, scope):
    for job, expected in puzzles:
        query = replace(job.solver.base, goal=Goal.COUNT if mode == Mode.COUNT else Goal.DECIDE)
        search = Search(query, strategy, 0, Deadline(), has_target=mode == Mode.ON_TARGET)
        search.start(query, Path() if scope == Scope.PATH else None)
        if mode == Mode.GOOD_FILL:
            search.sharpen(query, 1)
        assert search.run["mode"] == mode
        tallies = [search.step()]
        while tallies[-1].outcome != Outcome.DONE:
            tallies.append(search.step())
        assert sum(tally.fills for tally in tallies) == expected, job.seed
    assert sum(expected > 1 for _, expected in puzzles) > 10


@pytest.mark.parametrize(
    ("mode", "strategy", "scope"),
    [
        (Mode.ANY_FILL, Strategy.SWEEP, Scope.ALL),
        (Mode.GOOD_FILL, Strategy.BELIEF, Scope.PATH),
        (Mode.GOOD_FILL, Strategy.DIVE, Scope.ALL),
        (Mode.COUNT, Strategy.BELIEF, Scope.ALL),
        (Mode.RETRACE, Strategy.DIVE, Scope.ALL),
    ],
)
def test_an_illegal_mix_is_refused(mode, strategy, scope):
    with pytest.raises(ValueError, match=f"cannot do {mode.name} by {strategy.name}"):
        set_mode({}, mode, strategy, scope)


def test_a_search_of_all_fills_forgets_the_area_that_came_before():
    words = WordList(dict.fromkeys(map("".join, itertools.product("abc", repeat=2)), 50))
    job = Job(words, grid("00/00"), tuning=tiny(1))
    every = job.solver.some_fills(None)
    search = Optimiser(job.solver.base, Strategy.BELIEF, 0, job.deadline, job.statistics)
    search.turn_to(every[0], [False] * 4)
    assert list(search.fills(1e6)) == every[:1]
    search.turn_to_all()
    assert sorted(search.fills(1e6)) == sorted(every)
