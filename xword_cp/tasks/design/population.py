"""The grids of the line search compete in *rounds*.

Within seconds, annealing finds about the best that a first grid can lead to, which varies a lot.
So many first grids are made, and the best form a *population*. In each round, each *member* has a
turn of annealing on some core. From round to round the worst members drop out, and the others get
longer and bolder turns.
"""

import functools
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from xword_cp.control import Deadline
from xword_cp.engine.lines.annealing import FirstTurn, Rated, Setting, Turn, annealed, first_grids
from xword_cp.tasks.job import Job
from xword_cp.tasks.runner import Workers

Task = TypeVar("Task")
Answer = TypeVar("Answer")

# First grids get this share of the time, in turns of at most so many seconds.
FIRST_SHARE = 0.33
FIRST_TURN_SECONDS = 5.0
# After a turn without a grid, the next cares this much less for prized words.
CALMING = 0.7
LEAST_KEENNESS = 0.2
# The population starts with one member for each so many seconds that all cores have for it.
SECONDS_PER_MEMBER = 2.0
# By the end it has shrunk by this factor, or to one member for each core.
SHRINKAGE = 12
# A round takes this share of the time.
ROUND_SHARE = 0.1
# But none takes more than this share of what is left, so that the last is not lost at the deadline.
LAST_ROUND_SHARE = 0.8
# A shorter turn would be mostly setting up.
SHORTEST_TURN_SECONDS = 0.15
# A turn of this many seconds has the time to make up for the boldest moves.
BOLD_SECONDS = 2.5


class Member(NamedTuple):
    setting: Setting
    present: Rated
    best: Rated


class Population:
    """`on_record` is called with each grid that is better than all before it."""

    def __init__(self, job: Job, chance: random.Random, on_record: Callable[[Rated], None]) -> None:
        self._job = job
        self._chance = chance
        self._on_record = on_record
        self._workers = Workers(job)
        self.record: Rated | None = None

    def from_nothing(self, setting: Setting, seconds: float) -> None:
        deadline = self._job.deadline
        started = deadline.spent
        turn = min(FIRST_TURN_SECONDS, FIRST_SHARE * seconds / 4)
        grids: list[Rated] = []
        keenness = 1.0
        # Until there is a grid, a turn is a single try, so that the first grid is soon saved.
        while not grids or deadline.spent < started + FIRST_SHARE * seconds:
            turns = [
                FirstTurn(keenness, turn if grids else 0, self._seed()) for _ in range(self._cores)
            ]
            found = [grid for some in self._each(first_grids, setting, turns) for grid in some]
            keenness = (
                min(1, keenness / CALMING) if found else max(keenness * CALMING, LEAST_KEENNESS)
            )
            grids += found
            self._note(found)
        members = [Member(setting, grid, grid) for grid in grids]
        self.improve(members, started + seconds - deadline.spent)

    def improve(self, members: list[Member], seconds: float) -> None:
        deadline = self._job.deadline
        started = deadline.spent
        first_size = min(len(members), seconds * self._cores / SECONDS_PER_MEMBER)
        while members and (left := started + seconds - deadline.spent) > 0:
            done, cores = 1 - left / seconds, self._cores
            turns = max(1, round(first_size / SHRINKAGE**done / cores))  # For each core.
            members = _selected(members, turns * cores)
            turn = max(ROUND_SHARE * seconds / turns, SHORTEST_TURN_SECONDS)
            turn = min(turn, LAST_ROUND_SHARE * left / turns + SHORTEST_TURN_SECONDS / 10)
            members = self._round(members, turn)
            self._note([member.best for member in members])

    def _round(self, members: list[Member], seconds: float) -> list[Member]:
        # A cluster works only on dense grids, which all have one setting and so can share it.
        shared = members[0].setting
        boldness = min(1, seconds / BOLD_SECONDS)
        turns = [
            Turn(None if setting is shared else setting, present, boldness, seconds, self._seed())
            for setting, present, _ in members
        ]
        answers = self._each(annealed, shared, turns)
        return [
            Member(member.setting, present, max(member.best, best, key=_rank))
            for member, (present, best) in zip(members, answers, strict=True)
        ]

    @property
    def _cores(self) -> int:
        return max(1, self._job.executor.size) if self._job.cluster else self._workers.count

    def _each(
        self,
        function: Callable[[Setting, Task, Deadline], Answer],
        setting: Setting,
        tasks: Sequence[Task],
    ) -> list[Answer]:
        """Do some tasks on all cores, or on the cluster."""
        deadline = self._job.deadline
        if self._job.cluster:
            from xword_cp.engine.parallel.cluster import Cluster

            assert isinstance(self._job.executor, Cluster)
            return self._job.executor.each(function, setting, tasks, deadline)
        answers: dict[int, Answer] = {}

        def work(core: int) -> None:
            for number in range(core, len(tasks), self._cores):
                self._workers.check()
                answers[number] = function(setting, tasks[number], deadline)

        self._workers.run([functools.partial(work, core) for core in range(self._cores)])
        return [answers[number] for number in range(len(tasks))]

    def _seed(self) -> int:
        return self._chance.getrandbits(62)

    def _note(self, grids: list[Rated]) -> None:
        best = max(grids, key=_rank, default=None)
        if best and (not self.record or best.rank > self.record.rank):
            self.record = best
            self._on_record(best)


def _rank(grid: Rated) -> tuple[int, float, float]:
    return grid.rank


def _selected(members: list[Member], size: int) -> list[Member]:
    """The best members, with copies of them if there are too few."""
    ranked = sorted(members, key=lambda member: member.best.promise, reverse=True)
    return [ranked[number % len(ranked)] for number in range(size)]
