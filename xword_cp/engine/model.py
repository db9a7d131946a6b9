"""The CP-SAT model of a crossword. Every fill that xword-cp writes is a solution of it.

Each slot is an integer variable over word indices. A table constraint ties it to the letter
variables of its cells, which crossing slots share and given letters fix. AllDifferent keeps the
words distinct. Every further variable follows from the words, or it would multiply the solutions.
"""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python import cp_model

from xword_cp.engine.problem import Cube, Indices, Problem
from xword_cp.puzzle.grid import OPEN, Place


class Model:
    """The model over one cube, in which a slot with a single candidate is a constant.

    With `points` for each word index, `scores` has those of each entry.
    """

    def __init__(
        self, problem: Problem, cube: Cube, points: NDArray[np.int64] | None = None
    ) -> None:
        self.problem, self.cube, self._points = problem, cube, points
        self.cp = cp_model.CpModel()
        self.indices = [
            problem.shelf(s).offset + c for s, c in zip(problem.slots, cube, strict=True)
        ]
        self.unsettled = [number for number, candidates in enumerate(cube) if len(candidates) > 1]
        self.words = [self._variable(indices.tolist()) for indices in self.indices]
        self.scores: list[cp_model.IntVar | int] = []
        self._letters: dict[Place, cp_model.IntVar | int] = {}

        for number, candidates in enumerate(cube):
            if len(candidates) == 1:
                self._fix_letters(number)
        for number in self.unsettled:
            self._spell_word(number)
        self.cp.add_all_different(self.words)
        self._share_no_runs()
        self._include_required_words()
        self._differ_from_earlier_fills()
        self._try_better_words_first()

    def _fix_letters(self, number: int) -> None:
        slot = self.problem.slots[number]
        spelling = self.problem.shelf(slot).letters[self.cube[number][0]].tolist()
        for place, symbol, letter in zip(slot.places, slot.pattern, spelling, strict=True):
            if symbol == OPEN and self._letters.setdefault(place, letter) != letter:
                self.cp.add_bool_or([])  # Two settled slots disagree where they cross.
        if self._points is not None:
            self.scores.append(int(self._points[self.indices[number][0]]))

    def _spell_word(self, number: int) -> None:
        """A table row per candidate: its index, then its letters. Given ones are constants."""
        slot, indices = self.problem.slots[number], self.indices[number]
        spellings = self.problem.shelf(slot).letters[self.cube[number]]
        variables: list[cp_model.IntVar | int] = [self.words[number]]
        for place, symbol, column in zip(slot.places, slot.pattern, spellings.T, strict=True):
            if symbol == OPEN and place not in self._letters:
                self._letters[place] = self._variable(np.unique(column).tolist())
            variables.append(self._letters[place] if symbol == OPEN else int(column[0]))
        columns = [indices, *spellings.T]
        if self._points is not None:
            columns.append(self._points[indices])
            variables.append(self._variable(np.unique(columns[-1]).tolist()))
            self.scores.append(variables[-1])
        self.cp.add_allowed_assignments(variables, np.column_stack(columns).tolist())

    def _share_no_runs(self) -> None:
        """A key belongs to one entry at most. Narrowing has seen to those of given entries."""
        if not len(self.problem.keys.of_word):
            return
        holders: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, slot in enumerate(self.problem.slots):
            for word in () if slot.given else self.indices[number].tolist():
                for key in self.problem.keys.keys(word).tolist():
                    holders[key][number].append(word)
        for by_slot in holders.values():
            if len(by_slot) > 1:
                self.cp.add_at_most_one([self._holds(*pair) for pair in by_slot.items()])

    def _include_required_words(self) -> None:
        for word in map(self.problem.lexicon.index, self.problem.required):
            able = [number for number, indices in enumerate(self.indices) if word in indices]
            self.cp.add_bool_or([self._holds(number, [word]) for number in able])

    def _differ_from_earlier_fills(self) -> None:
        for fill in self.problem.earlier:
            alike = [self._holds(n, [word]) for n, word in fill.items() if word in self.indices[n]]
            self.cp.add(cp_model.LinearExpr.sum(alike) <= self.problem.most_alike)

    def _try_better_words_first(self) -> None:
        """A lower index is a better word."""
        self.cp.add_decision_strategy(
            [self.words[number] for number in self.unsettled],
            cp_model.CHOOSE_FIRST,
            cp_model.SELECT_MIN_VALUE,
        )

    def _holds(self, number: int, words: list[int]) -> cp_model.IntVar:
        """A Boolean that is true just when a slot has one of `words`."""
        holds, among = self.cp.new_bool_var(""), cp_model.Domain.from_values(words)
        word = self.words[number]
        self.cp.add_linear_expression_in_domain(word, among).only_enforce_if(holds)
        self.cp.add_linear_expression_in_domain(word, among.complement()).only_enforce_if(~holds)
        return holds

    def _variable(self, values: list[int]) -> cp_model.IntVar:
        return self.cp.new_int_var_from_domain(cp_model.Domain.from_values(values), "")


class Solve(cp_model.CpSolverSolutionCallback):
    """One run of CP-SAT, and its solution callback, which hands each fill to `accept`."""

    def __init__(self, model: Model, accept: Callable[[Indices], bool | None]) -> None:
        super().__init__()
        self.found = 0
        self._model, self._accept = model, accept
        self._variables = [(number, model.words[number].index) for number in model.unsettled]
        self._fill = [int(indices[0]) for indices in model.indices]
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

    def on_solution_callback(self) -> None:
        self.found += 1
        for number, variable in self._variables:
            self._fill[number] = self.SolutionIntegerValue(variable)
        if self._accept(tuple(self._fill)) is False:
            self.stop_search()

    def run(self) -> bool:
        """Search, and say whether CP-SAT claims to have got to the end."""
        status = self._solver.solve(self._model.cp, self)
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refuses the model: {self._model.cp.validate()}")
        return status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)

    def abort(self) -> None:
        """Stop `run` from another thread."""
        self._solver.stop_search()


class Enumeration(Solve):
    """Every fill of the model, until `accept` says False."""

    def __init__(self, model: Model, accept: Callable[[Indices], bool | None]) -> None:
        super().__init__(model, accept)
        self._solver.parameters.enumerate_all_solutions = True
        self._solver.parameters.search_branching = cp_model.FIXED_SEARCH


class Improvement(Solve):
    """Fills of ever higher total, from `least` up, for some seconds."""

    def __init__(
        self, model: Model, least: int, accept: Callable[[Indices], bool | None], seconds: float
    ) -> None:
        super().__init__(model, accept)
        total = cp_model.LinearExpr.sum(model.scores)
        model.cp.add(total >= least)
        model.cp.maximize(total)
        self._solver.parameters.max_time_in_seconds = seconds
