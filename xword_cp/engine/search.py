"""One depth-first search in the kernel, driven from Python: from paths, to cubes or a count."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from xword_cp.control import Watch
from xword_cp.engine import paths as pending
from xword_cp.engine.kernel import build
from xword_cp.engine.kernel.jit.loader import bind_step
from xword_cp.engine.kernel.state import LETTERS, NONE, Outcome, Strategy
from xword_cp.engine.kernel.tables import Tables, word_tables
from xword_cp.engine.paths import Decision, Path
from xword_cp.engine.problem import Cube, Problem, open_places
from xword_cp.engine.tuning import Tuning
from xword_cp.puzzle.grid import Place

Until = Callable[[], bool]
"""Says when a search should wind up, and leave the rest as paths."""

# The part of a frame that a path holds.
_PATH = ["cell", "slot", "word", "chosen", "untried"]
# In the order of their bits in the kernel.
_HOLDING = (pending.TAKE, pending.LEAVE)


def never() -> bool:
    return False


class Search:
    """It searches the whole space, unless it is given paths to `follow`.

    `fills` and `covered` count since then. One that is `counting` hands over no cubes.
    """

    def __init__(
        self,
        problem: Problem,
        strategy: Strategy,
        seed: int,
        tuning: Tuning,
        watch: Watch,
        counting: bool = False,
    ) -> None:
        tables = problem.lexicon.once(Tables, lambda: word_tables(problem.lexicon))
        self._state = build.root_state(problem, tables, tuning.list_words)
        self._step = bind_step(self._state, watch)
        self._problem, self._work, self._watch = problem, tuning.step_work, watch
        self._paths: deque[Path] = deque()
        self._weight, self._root_is_dead = 1, False
        self.run = self._state.run[0]
        self.run.strategy, self.run.counting = strategy, counting
        self.run.cube_rows, self.run.cube_fills = tuning.cube_rows, tuning.cube_fills
        self.run.patience = tuning.patience if strategy == Strategy.DIVE else NONE
        self.run.restart_after = tuning.patience
        self.run.random = 1 + seed % (2**31 - 2)
        self.outcome = Outcome.PAUSED
        self.fills, self.covered, self.steps, self.nodes = 0, 0.0, 0, 0

    @property
    def decided(self) -> bool:
        """Whether it has shown that there is a fill, or that there is none."""
        return bool(self.fills) or self.outcome == Outcome.DONE

    @property
    def diving(self) -> bool:
        return bool(self.run.strategy == Strategy.DIVE)

    def follow(self, paths: Iterable[Path]) -> None:
        """Turn to other paths, without restarts. The search must be new, done or wound up."""
        self.run.patience, self.run.winding_up = NONE, 0
        if self.outcome == Outcome.RESTING:
            self._state.frames.untried[: self.run.depth] = 0
            while self._call() != Outcome.DONE:  # That takes it back to the root.
                pass
        self._paths = deque(paths)
        self.fills, self.covered, self.outcome = 0, 0.0, Outcome.DONE
        self._next_path()

    def step(self) -> None:
        """Search on, to a cube, a rest, the end of all paths, or that of the step's work."""
        run, covered = self.run, self._state.covered
        self.steps += 1
        while True:
            run.nodes, run.fills, before = 0, 0, covered[0]
            self.outcome = self._call()
            self.fills += self._weight * int(run.fills)
            self.covered += self._weight * float(covered[0] - before)
            self.nodes += int(run.nodes)
            self._watch.nodes += int(run.nodes)
            if self.outcome != Outcome.DONE or not self._next_path():
                return

    def onward(self, until: Until = never) -> Iterator[Cube | None]:
        """Step on to the end, or to a rest. Each step yields its cube, if it found one."""
        while True:
            yield build.current_cube(self._state) if self.outcome == Outcome.CUBE else None
            if self.outcome in (Outcome.DONE, Outcome.RESTING):
                return
            self.run.winding_up = self.run.winding_up or until()
            self.step()

    def rest(self) -> tuple[Path, ...]:
        """What `onward` has left."""
        if self.outcome == Outcome.DONE:
            return ()
        frames = self._state.frames[_PATH][: self.run.depth]
        decisions = tuple(self._decision(*frame) for frame in frames.tolist())
        return Path(decisions, self._weight), *self._paths

    def _call(self) -> Outcome:
        self._watch.check()
        while (outcome := Outcome(self._step(self._work))) == Outcome.FULL:
            self._state = build.with_more_room(self._state)
            self._step = bind_step(self._state, self._watch)
        # A dead end before any decision leaves nothing that could be taken back.
        self._root_is_dead |= outcome == Outcome.DONE and not self.run.root_holds
        return outcome

    def _next_path(self) -> bool:
        if not self._paths or self._root_is_dead:
            return False
        path = self._paths.popleft()
        self.run.laid_down, self.run.finished = len(path.decisions), 0
        self._state.frames[_PATH][: len(path.decisions)] = list(map(self._frame, path.decisions))
        self._state.covered[0] = 0  # Or a tiny share would be lost in the sum.
        self._weight, self.outcome = path.weight, Outcome.PAUSED
        return True

    # From the kernel's numbers to a decision, and back.

    @cached_property
    def _places(self) -> list[Place]:
        return open_places(self._problem)

    @cached_property
    def _numbers(self) -> dict[object, int]:
        """Of each cell by its place, and of each slot by its name."""
        names = [slot.name for slot in self._problem.slots]
        return {key: n for keys in (self._places, names) for n, key in enumerate(keys)}

    @cached_property
    def _letters(self) -> list[str]:
        return [self._problem.lexicon.alphabet[bit::LETTERS] for bit in range(LETTERS)]

    def _decision(self, cell: int, slot: int, word: int, chosen: int, untried: int) -> Decision:
        names = _HOLDING if cell == NONE else self._letters
        choice, later = "".join(_named(chosen, names)), _named(untried, names)
        if cell != NONE:
            return Decision(self._places[cell], choice, later)
        holder = self._problem.slots[slot]
        entry = self._problem.lexicon.words[self._problem.shelf(holder).offset + word]
        return Decision((holder.name, entry), choice, later)

    def _frame(self, decision: Decision) -> tuple[int, int, int, int, int]:
        (name, word), choice, later = decision
        lexicon = self._problem.lexicon
        if isinstance(word, str):
            sets = [_bits(map(_HOLDING.index, some)) for some in ([choice], later)]
            return NONE, self._numbers[name], int(lexicon.position(word)[0]), sets[0], sets[1]
        sets = [_bits(map(lexicon.alphabet.index, some)) for some in (choice, "".join(later))]
        return self._numbers[name, word], NONE, NONE, sets[0], sets[1]


def _named(bits: int, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for bit, name in enumerate(names) if bits >> bit & 1) if bits else ()


def _bits(members: Iterable[int]) -> int:
    """A set as the kernel has it, in a signed integer."""
    bits = sum({1 << member % LETTERS for member in members})
    return bits - (bits >> 63 << 64)
