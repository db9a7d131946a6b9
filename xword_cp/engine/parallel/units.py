"""A *unit* of work: one path, searched for a short while. It has no effect but its report.

So a unit can be lost, or done twice, and no fill is.
"""

from collections import defaultdict, deque
from dataclasses import dataclass, field

from xword_cp.control import Watch
from xword_cp.engine.core import Core
from xword_cp.engine.kernel.state import Strategy
from xword_cp.engine.parallel.race import Quest
from xword_cp.engine.paths import Path
from xword_cp.engine.problem import Indices
from xword_cp.engine.search import Search


@dataclass(frozen=True)
class Unit:
    """It winds up after `steps` of the kernel, or with `fills` in hand.

    Without a path, it is a turn of the race for a dive, which restarts and has the whole space.
    """

    number: int
    path: Path | None
    strategy: Strategy
    steps: int
    fills: int


@dataclass(frozen=True)
class Report:
    """The unit had `count` fills, and the others are in `rest`. That is None if it got nowhere."""

    rest: tuple[Path, ...] | None = None
    count: int = 0
    fills: list[Indices] = field(default_factory=list)  # Empty in a count.
    covered: float = 0.0
    steps: int = 0
    nodes: int = 0
    cubes: int = 0


class Worker:
    """Does the units of one quest, in any number of threads at once, until its watch stops it."""

    def __init__(self, quest: Quest) -> None:
        self.watch = Watch()
        self._quest = quest
        # Searches are used again: they take time to set up, and a dive learns as it goes.
        # They are kept by strategy, but for the dives that are still in the race, under None.
        self._idle: dict[Strategy | None, deque[Search]] = defaultdict(deque)

    def do(self, unit: Unit) -> Report:
        try:
            search = self._idle[unit.strategy if unit.path else None].pop()
        except IndexError:
            search = self._quest.search(unit.strategy, self.watch, unit.number)
        search.steps = search.nodes = 0
        if unit.path:
            search.follow([unit.path])
        while not search.decided and not unit.path:
            if search.steps == unit.steps:
                self._idle[None].append(search)
                return Report(nodes=search.nodes)
            search.step()
        report = self._search_on(search, unit)
        self._idle[unit.strategy].append(search)
        return report

    def _search_on(self, search: Search, unit: Unit) -> Report:
        quest, cubes = self._quest, 0
        fills: list[Indices] = []

        def keep(fill: Indices) -> bool:
            fills.append(fill)
            return not self.watch.interrupted

        core = Core(self.watch, quest.tuning)
        for cube in search.onward(lambda: search.steps >= unit.steps or len(fills) >= unit.fills):
            if cube:
                core.conquer(quest.problem, [cube], None, keep)
                cubes += 1
        return Report(
            rest=search.rest(),
            count=search.fills if quest.kernel_counts else len(fills),
            fills=[] if quest.counting else fills,
            covered=search.covered,
            steps=search.steps,
            nodes=search.nodes,
            cubes=cubes,
        )
