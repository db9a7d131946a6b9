"""The CP-SAT model of a crossword. Every fill that xword-cp writes is a solution of it.

Each slot is an integer variable over word indices. A table constraint ties it to the letter
variables of its cells, which crossing slots share and given letters fix. AllDifferent keeps the
words distinct. Every further variable follows from the words, or it would multiply the solutions.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate, compress, pairwise

import numpy as np

from xword_cp.control import Deadline, Stopped
from xword_cp.engine.cp_sat import cp_model
from xword_cp.engine.problem import Cube, Positions, Problem
from xword_cp.puzzle.cells import OPEN, WILD, Place

# A run of CP-SAT looks at the deadline once in this many fills, since reading the clock takes time.
CHECK_FILLS = 32


class Model:
    """The model of one cube. A slot to which the cube leaves one word is a constant.

    `words` has each slot's variable, and `indices` its domain. `positions` turns such an index back
    into a position on a shelf. `letters` has the variables of the cells that need one.
    """

    def __init__(
        self, problem: Problem, cube: Cube, seed: int = 0, hint: Mapping[Place, str] | None = None
    ) -> None:
        self.problem = problem
        self.cube = cube
        self.cp = cp_model.CpModel()
        self.indices, self.positions = _numbered(problem, cube, seed)
        self.unsettled = [number for number, candidates in enumerate(cube) if len(candidates) > 1]
        self.words = [self._variable(indices) for indices in self.indices]
        self.letters: dict[Place, cp_model.IntVar] = {}
        # A slot through a wild cell only needs some word to fit. It is outside the rules.
        self._ruled = [number for number, slot in enumerate(problem.slots) if not slot.wild]

        self._spell_words()
        self._keep_words_distinct()
        self._share_no_keys()
        self._include_required_words()
        self._differ_from_earlier_fills()
        if hint:
            self._try_hinted_words_first(hint)
        self._try_better_words_first()

    def _spell_words(self) -> None:
        """Give each slot a table, with a row for each candidate: its index, then its letters.

        CP-SAT's time per fill grows with the variables. So an open cell has a variable, and a
        column in its slots' tables, only if two slots cross there and could disagree.
        """
        # Each slot's table is built as columns: a variable or a given letter, and its values.
        tables: list[list[tuple[cp_model.IntVar | int, list[int]]]]
        tables = [[first_column] for first_column in zip(self.words, self.indices, strict=True)]
        columns: dict[Place, list[tuple[int, list[int]]]] = defaultdict(list)
        for number, slot in enumerate(self.problem.slots):
            candidates = self.cube[number]
            spellings = self.problem.shelf(slot).letters[candidates].T.tolist()
            for place, symbol, column in zip(slot.places, slot.pattern, spellings, strict=True):
                if symbol == OPEN:
                    columns[place].append((number, column))
                elif symbol != WILD and len(candidates) > 1:
                    tables[number].append((ord(symbol), column))
        for place, crossing in columns.items():
            if len(crossing) < 2:
                continue
            (_, across), (_, down) = crossing
            letters = {*across, *down}
            if len(letters) > 1:
                self.letters[place] = self._variable(sorted(letters))
                for number, column in crossing:
                    tables[number].append((self.letters[place], column))
        for table in tables:
            if len(table) > 1:
                variables, values = zip(*table, strict=True)
                self.cp.add_allowed_assignments(variables, list(zip(*values, strict=True)))

    def _keep_words_distinct(self) -> None:
        """Put in one AllDifferent the slots that have a candidate in common with another."""
        times = Counter(index for number in self._ruled for index in self.indices[number])
        contested = {index for index, slots in times.items() if slots > 1}
        rivals = [
            number for number in self._ruled if not contested.isdisjoint(self.indices[number])
        ]
        self.cp.add_all_different([self.words[number] for number in rivals])

    def _share_no_keys(self) -> None:
        """Give each key to one entry at most, or else to any number of given entries.

        The kernel takes the words with a given entry's key out of lists, but not out of bitsets.
        So a cube may still have some.
        """
        keys = self.problem.keys
        if not len(keys.of_word):
            return
        given_keys: set[int] = set()
        holders: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number in self._ruled:
            slot = self.problem.slots[number]
            for index in self.indices[number]:
                for key in keys.keys(self.problem.offset(slot) + self.positions[index]).tolist():
                    if slot.given:
                        given_keys.add(key)
                    else:
                        holders[key][number].append(index)
        for key, by_slot in holders.items():
            if key in given_keys:
                self.cp.add_at_most_one([True, *(self._holds(*pair) for pair in by_slot.items())])
            elif len(by_slot) > 1:
                self.cp.add_at_most_one([self._holds(*pair) for pair in by_slot.items()])

    def _include_required_words(self) -> None:
        for word in self.problem.required:
            slots = self.problem.slots
            able = [number for number in self._ruled if len(slots[number].pattern) == len(word)]
            position = self.problem.overlay.position(word)
            self.cp.add_bool_or(self._having((number, position) for number in able))

    def _differ_from_earlier_fills(self) -> None:
        for fill, most_alike in self.problem.earlier:
            alike = self._having((number, fill[number]) for number in self._ruled)
            self.cp.add(cp_model.LinearExpr.sum(alike) <= most_alike)

    def _try_hinted_words_first(self, hint: Mapping[Place, str]) -> None:
        """Start the search by giving each slot, if it can, a word that agrees with the hint."""
        agreements = []
        for number in self.unsettled:
            slot, candidates = self.problem.slots[number], self.cube[number]
            spellings = self.problem.shelf(slot).letters[candidates]
            agrees = np.ones(len(candidates), np.bool_)
            for column, place in zip(spellings.T, slot.places, strict=True):
                if place in hint:
                    agrees &= column == ord(hint[place])
            if agrees.any() and not agrees.all():
                words = list(compress(self.indices[number], agrees))
                agreements.append(self._holds(number, words))
        self.cp.add_decision_strategy(agreements, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)

    def _try_better_words_first(self) -> None:
        self.cp.add_decision_strategy(
            [self.words[number] for number in self.unsettled],
            cp_model.CHOOSE_FIRST,
            cp_model.SELECT_MIN_VALUE,
        )

    def _having(self, pairs: Iterable[tuple[int, int]]) -> list[cp_model.IntVar]:
        """Make a Boolean for each pair of a slot and a word's position, if the cube allows it."""
        return [
            self._holds(number, [self.indices[number][at]])
            for number, position in pairs
            for at in np.flatnonzero(self.cube[number] == position)
        ]

    def _holds(self, number: int, words: list[int]) -> cp_model.IntVar:
        """Make a Boolean that is true just when a slot has one of `words`."""
        holds = self.cp.new_bool_var("")
        among = cp_model.Domain.from_values(words)
        word = self.words[number]
        self.cp.add_linear_expression_in_domain(word, among).only_enforce_if(holds)
        self.cp.add_linear_expression_in_domain(word, among.complement()).only_enforce_if(~holds)
        return holds

    def _variable(self, values: list[int]) -> cp_model.IntVar:
        return self.cp.new_int_var_from_domain(cp_model.Domain.from_values(values), "")


def _numbered(problem: Problem, cube: Cube, seed: int) -> tuple[list[list[int]], list[int]]:
    """Number a cube's words from 0. Return each slot's indices, and each index's shelf position.

    A lower index is a better word. `seed` shuffles the words that have the same score.
    """
    sizes = list(map(len, cube))
    positions = np.concatenate(cube)
    words = positions + np.repeat(list(map(problem.offset, problem.slots)), sizes)
    words, first, which = np.unique(words, return_index=True, return_inverse=True)
    ties = np.random.default_rng(seed % 2**64).permutation(len(words)) if seed else words
    order = np.lexsort((ties, -problem.overlay.scores[words]))
    indices = np.argsort(order)[which].tolist()
    by_slot = [indices[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
    return by_slot, positions[first][order].tolist()


class Enumeration(cp_model.CpSolverSolutionCallback):
    """One run of CP-SAT, and its solution callback, which hands every fill to `accept`.

    `accept` may return False to stop the search, which has then been `declined`.
    """

    def __init__(self, model: Model, accept: Callable[[Positions], object]) -> None:
        super().__init__()
        self.fills = 0
        self.declined = False
        self.ended = False  # Whether CP-SAT has searched the whole model.
        self._model = model
        self._accept = accept
        self._variables = [(number, model.words[number].index) for number in model.unsettled]
        self._fill = [int(candidates[0]) for candidates in model.cube]
        self._solver = cp_model.CpSolver()
        parameters = self._solver.parameters
        # With more workers, OR-Tools 9.15 loses solutions and still reports OPTIMAL.
        parameters.num_workers = 1
        # Otherwise it swallows Ctrl-C, and leaves Python without a handler for it.
        parameters.catch_sigint_signal = False
        # On tables, each of these costs more time than it saves.
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = 0
        parameters.linearization_level = 0
        parameters.symmetry_level = 0
        parameters.use_sat_inprocessing = False
        parameters.auto_detect_greater_than_at_least_one_of = False
        parameters.use_implied_bounds = False
        parameters.use_optimization_hints = False
        parameters.solution_pool_size = 1
        parameters.enumerate_all_solutions = True
        parameters.search_branching = cp_model.FIXED_SEARCH

    def on_solution_callback(self) -> None:
        if self.declined:  # CP-SAT may call once more after being told to stop.
            return
        fill = self._fill
        positions = self._model.positions
        value = self.SolutionIntegerValue
        for number, variable in self._variables:
            fill[number] = positions[value(variable)]
        try:
            if not self.fills % CHECK_FILLS:
                self._deadline.check()
            self.fills += 1
            self.declined = self._accept(tuple(fill)) is False
        except Stopped:  # `run` raises it again, outside CP-SAT.
            self.declined = True
        if self.declined:
            self.stop_search()

    def run(self, deadline: Deadline) -> bool:
        """Search, and return whether CP-SAT got to the end. Raise `Stopped` at the deadline."""
        self._deadline = deadline
        self.ended = solved(self._solver, self._model.cp, self, deadline)
        return self.ended

    @property
    def effort(self) -> tuple[int, int] | None:
        """CP-SAT's branches and conflicts, or None if the deadline came before it could start."""
        try:
            return self._solver.num_branches, self._solver.num_conflicts
        except RuntimeError:
            return None


def solved(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    callback: cp_model.CpSolverSolutionCallback,
    deadline: Deadline,
) -> bool:
    """Run CP-SAT, and return whether it got to the end. Raise `Stopped` at the deadline."""
    abort = solver.stop_search
    deadline.aborts.append(abort)
    try:
        deadline.check()
        status = solver.solve(model, callback)
    finally:
        deadline.aborts.remove(abort)
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refuses the model: {model.validate()}")
    deadline.check()  # A search that was stopped can still report OPTIMAL.
    return status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
