"""The part of OR-Tools' `cp_model` that xword-cp uses, under the same names, without pandas.

A test holds that both build the same models. OR-Tools' own documentation says what each name means.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from ortools.sat.python import cp_model_helper
from ortools.util.python.sorted_interval_list import Domain  # type: ignore[import-untyped]

helper: Any = cp_model_helper  # Its type stubs leave out the methods that add constraints.

IntVar = helper.IntVar
LinearExpr = helper.LinearExpr

OPTIMAL = helper.CpSolverStatus.OPTIMAL
INFEASIBLE = helper.CpSolverStatus.INFEASIBLE
MODEL_INVALID = helper.CpSolverStatus.MODEL_INVALID
FIXED_SEARCH = helper.SatParameters.SearchBranching.FIXED_SEARCH
CHOOSE_FIRST = helper.DecisionStrategyProto.VariableSelectionStrategy.CHOOSE_FIRST
SELECT_MIN_VALUE = helper.DecisionStrategyProto.DomainReductionStrategy.SELECT_MIN_VALUE
SELECT_MAX_VALUE = helper.DecisionStrategyProto.DomainReductionStrategy.SELECT_MAX_VALUE

_BOOLEAN = Domain(0, 1)
_CLAUSE = helper.BoolArgumentConstraint


class CpModel(helper.CpBaseModel):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(None)
        self.proto = self.model_proto

    def new_int_var_from_domain(self, domain: Domain, name: str) -> Any:
        return IntVar(self.proto).with_name(name).with_domain(domain)

    def new_bool_var(self, name: str) -> Any:
        return self.new_int_var_from_domain(_BOOLEAN, name)

    def add(self, comparison: Any) -> Any:
        """Add a linear constraint. Python has already decided one that has no variable."""
        if isinstance(comparison, helper.BoundedLinearExpression):
            return self._add_bounded_linear_expression(comparison)
        return self.add_bool_or([True] if comparison else [])

    def add_linear_expression_in_domain(self, expression: Any, domain: Domain) -> Any:
        return self.add(helper.BoundedLinearExpression(expression, domain))

    def add_allowed_assignments(self, columns: Sequence[Any], rows: Iterable[Sequence[int]]) -> Any:
        return self._add_table(columns, rows, False)  # True would forbid the rows.

    def add_all_different(self, variables: Iterable[Any]) -> Any:
        return self._add_all_different(variables)

    def add_bool_or(self, *literals: Any) -> Any:
        return self._add_bool_argument_constraint(_CLAUSE.bool_or, *literals)

    def add_bool_and(self, *literals: Any) -> Any:
        return self._add_bool_argument_constraint(_CLAUSE.bool_and, *literals)

    def add_at_most_one(self, *literals: Any) -> Any:
        return self._add_bool_argument_constraint(_CLAUSE.at_most_one, *literals)

    def add_exactly_one(self, *literals: Any) -> Any:
        return self._add_bool_argument_constraint(_CLAUSE.exactly_one, *literals)

    def add_decision_strategy(self, variables: Iterable[Any], which: Any, value: Any) -> None:
        """Say how to branch on some variables, none of which may be negated."""
        strategy = self.proto.search_strategy.add()
        strategy.variable_selection_strategy = which
        strategy.domain_reduction_strategy = value
        for variable in variables:
            term = strategy.exprs.add()
            term.vars.append(variable.index)
            term.coeffs.append(1)

    def minimize(self, cost: Any) -> None:
        """Set the objective, once. Its coefficients must be whole numbers."""
        terms = helper.FlatIntExpr(LinearExpr.sum([cost]))
        objective = self.proto.objective
        objective.vars.extend([variable.index for variable in terms.vars])
        objective.coeffs.extend(terms.coeffs)
        objective.offset = terms.offset
        objective.scaling_factor = 1.0

    def validate(self) -> str:
        return str(helper.CpSatHelper.validate_model(self.proto))


class CpSolverSolutionCallback(helper.SolutionCallback):  # type: ignore[misc]
    """A subclass defines `on_solution_callback`."""

    def OnSolutionCallback(self) -> None:
        self.on_solution_callback()

    def boolean_value(self, literal: Any) -> bool:
        return bool(self.BooleanValue(literal))

    def stop_search(self) -> None:
        self.StopSearch()


class CpSolver:
    def __init__(self) -> None:
        self.parameters = helper.SatParameters()
        self._running: Any = None
        self._response: Any = None

    def solve(self, model: CpModel, callback: CpSolverSolutionCallback) -> Any:
        run = helper.SolveWrapper()
        run.set_parameters(self.parameters)
        run.add_solution_callback(callback)
        self._running = run
        try:
            self._response = run.solve(model.proto)
        finally:
            self._running = None
            run.clear_solution_callback(callback)
        return self._response.status

    def stop_search(self) -> None:
        """Stop the run that is under way, if there is one. Any thread may call this."""
        if run := self._running:
            run.stop_search()

    @property
    def num_branches(self) -> int:
        return int(self._last_response().num_branches)

    @property
    def num_conflicts(self) -> int:
        return int(self._last_response().num_conflicts)

    @property
    def deterministic_time(self) -> float:
        return float(self._last_response().deterministic_time)

    def _last_response(self) -> Any:
        if self._response is None:
            raise RuntimeError("CP-SAT has not run")
        return self._response
