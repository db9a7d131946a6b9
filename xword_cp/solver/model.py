"""The CP-SAT model of a crossword. Every fill that xword-cp writes is a solution of it.

Each slot is an integer variable over word indices. A table constraint ties it to the letter
variables of its cells, which crossing slots share and given letters fix. AllDifferent keeps the
words distinct.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python import cp_model

from xword_cp.grid import OPEN, Place
from xword_cp.solver.narrow import Cube, Problem


class Model:
    """The model over one cube, in which a slot with a single candidate is a constant."""

    def __init__(self, problem: Problem, cube: Cube) -> None:
        self.problem, self.cube = problem, cube
        self.cp = cp_model.CpModel()
        self.unsettled = [number for number, candidates in enumerate(cube) if len(candidates) > 1]
        self.words = [self._word_variable(number) for number in range(len(cube))]
        self._letters: dict[Place, cp_model.IntVar | int] = {}

        self._fix_settled_letters()
        for number in self.unsettled:
            self._spell_word(number)
        self.cp.add_all_different(self.words)
        self._try_better_words_first()

    def _word_variable(self, number: int) -> cp_model.IntVar:
        slot = self.problem.slots[number]
        indices = self.cube[number] + self.problem.shelf(slot).offset
        return self.cp.new_int_var_from_domain(cp_model.Domain.from_values(indices.tolist()), "")

    def _fix_settled_letters(self) -> None:
        for slot, candidates in zip(self.problem.slots, self.cube, strict=True):
            if len(candidates) == 1:
                spelling = self.problem.shelf(slot).letters[candidates[0]].tolist()
                for place, symbol, letter in zip(slot.places, slot.pattern, spelling, strict=True):
                    if symbol == OPEN and self._letters.setdefault(place, letter) != letter:
                        self.cp.add_bool_or([])  # Two settled slots disagree where they cross.

    def _spell_word(self, number: int) -> None:
        """A table row per candidate: its index, then its letters. Given ones are constants."""
        slot, candidates = self.problem.slots[number], self.cube[number]
        shelf = self.problem.shelf(slot)
        spellings = shelf.letters[candidates]
        cells = [
            self._letter(place, column) if symbol == OPEN else int(column[0])
            for place, symbol, column in zip(slot.places, slot.pattern, spellings.T, strict=True)
        ]
        rows = np.column_stack([candidates + shelf.offset, spellings])
        self.cp.add_allowed_assignments([self.words[number], *cells], rows.tolist())

    def _letter(self, place: Place, possible: NDArray[np.unsignedinteger]) -> cp_model.IntVar | int:
        if place not in self._letters:
            domain = cp_model.Domain.from_values(np.unique(possible).tolist())
            self._letters[place] = self.cp.new_int_var_from_domain(domain, "")
        return self._letters[place]

    def _try_better_words_first(self) -> None:
        """A lower index is a better word."""
        self.cp.add_decision_strategy(
            [self.words[number] for number in self.unsettled],
            cp_model.CHOOSE_FIRST,
            cp_model.SELECT_MIN_VALUE,
        )


class Enumeration(cp_model.CpSolverSolutionCallback):
    """The solution callback: it hands each fill to `accept`, until that wants no more."""

    def __init__(self, model: Model, accept: Callable[[tuple[str, ...]], bool]) -> None:
        super().__init__()
        problem = model.problem
        self._model, self._solver = model, _enumerating_solver()
        self._accept, self._lexicon = accept, problem.lexicon.words
        self._variables = [(number, model.words[number].index) for number in model.unsettled]
        self._words = [
            problem.lexicon.words[problem.shelf(slot).offset + candidates[0]]
            for slot, candidates in zip(problem.slots, model.cube, strict=True)
        ]

    def on_solution_callback(self) -> None:
        for number, variable in self._variables:
            self._words[number] = self._lexicon[self.SolutionIntegerValue(variable)]
        if not self._accept(tuple(self._words)):
            self.stop_search()

    def run(self) -> bool:
        """Search, and say whether CP-SAT claims to have seen every fill."""
        return self._solver.solve(self._model.cp, self) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)

    def abort(self) -> None:
        """Stop `run` from another thread."""
        self._solver.stop_search()


def _enumerating_solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.enumerate_all_solutions = True
    # With more workers, OR-Tools 9.15 loses solutions and still reports OPTIMAL.
    parameters.num_workers = 1
    # Otherwise it swallows Ctrl-C, and leaves Python without a handler for it.
    parameters.catch_sigint_signal = False
    parameters.search_branching = cp_model.FIXED_SEARCH
    # On tables, each of these costs more time than it saves.
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.linearization_level = 0
    parameters.symmetry_level = 0
    parameters.use_sat_inprocessing = False
    return solver
