"""Integer linear programming through PuLP 3 or 4."""

import inspect
import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import highspy
import numpy as np
import pulp

from optsum.errors import UsageError, check_choice
from optsum.problem import Problem
from optsum.solvers.linear.formulation import formulate, reduce_within_limits
from optsum.solvers.linear.pairs import LINEARIZATIONS
from optsum.solvers.linear.program import Program
from optsum.solvers.linear.proof import WARM_STARTS, Outcome, Proof
from optsum.solvers.presolve import plain_infeasibility
from optsum.solvers.search import Search
from optsum.support.files import write_atomically

_PULP_3 = hasattr(pulp, "LpStatus")
_MOST = 2**31 - 1


@dataclass(frozen=True, kw_only=True)
class Ilp:
    """Solve the linear model with a PuLP back end, from a warm start.

    An evaluation is one of the warm start's, or one node. Without a limit, it stops after 30 s.

    Attributes:
        backend: "highs", "cbc", or any name in `pulp.listSolvers()`.
        linearization: The form of the pair term: "glover", "per-pair" or "rlt".
        warm_start: A short "tabu" search, or the "greedy" selection alone.
        options: Further keywords for the PuLP back end.
    """

    backend: str = "highs"
    linearization: str = "glover"
    warm_start: str = "tabu"
    options: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_choice(self.linearization, "linearization", LINEARIZATIONS)
        check_choice(self.warm_start, "warm_start", WARM_STARTS)
        if self.backend != "highs" and not self._solver().available():
            hint = ": pip install 'pulp[cbc]'" if self.backend == "cbc" else ""
            raise UsageError(f"the backend {self.backend} is not installed{hint}")

    def select(self, problem: Problem, search: Search) -> None:
        """Search until the optimum is proved or a limit is reached."""
        self.run(problem, search)

    def run(self, problem: Problem, search: Search) -> float:
        """Like `select`; returns the seconds that the back end itself took."""
        proof = Proof(problem, search, self.linearization, whole=False)
        proof.run(self._solve, self.warm_start)
        return proof.seconds

    def _solver(self, **limits: Any) -> Any:
        names = {name.lower(): name for name in pulp.listSolvers()} | {"cbc": "COIN_CMD"}
        if str(self.backend).lower() not in names:
            raise UsageError(f"backend must be one of {', '.join(names)}, not {self.backend!r}")
        options = {"msg": False, **self.options, **limits}
        if self.backend.lower() == "cbc" and _PULP_3:
            options.setdefault("path", getattr(pulp.PULP_CBC_CMD, "pulp_cbc_path", None))
        kind = type(pulp.getSolver(names[self.backend.lower()]))
        return kind(**options)

    def _solve(self, proof: Proof) -> Outcome:
        started = proof.search.seconds

        def too_late() -> bool:  # Handing a model over takes about as long as building it.
            return proof.should_stop() or proof.seconds_left < proof.search.seconds - started

        # CBC misreads a warm start when it maximizes.
        built = _to_pulp(proof.program, proof.reduction.items, pulp.LpMinimize, too_late)
        if built is None:
            return Outcome()
        return (self._highs if self.backend.lower() == "highs" else self._other)(proof, *built)

    def _highs(self, proof: Proof, model: Any, variables: list[Any]) -> Outcome:
        """Drive the HiGHS object that PuLP builds: PuLP 3 gives no start, bound or interrupt."""
        solver = pulp.HiGHS(**{"msg": False, "threads": 1, **self.options})
        if _PULP_3:
            solver.createAndConfigureSolver(model)
        solver.buildSolverModel(model)
        highs = model.solverModel
        columns = np.array([each.index if _PULP_3 else each.id for each in variables])
        highs.setOptionValue("mip_rel_gap", 0.0)
        highs.setOptionValue("mip_abs_gap", proof.allowed_gap)
        highs.setOptionValue("random_seed", proof.search.seed % _MOST)
        highs.setOptionValue("mip_max_nodes", int(min(proof.search.evaluations_left, _MOST)))
        highs.setOptionValue("time_limit", float(proof.seconds_left))
        if (start := proof.start()) is not None:
            highs.setSolution(len(columns), columns, start)
        highs.HandleUserInterrupt = True
        highs.cbMipImprovingSolution.subscribe(
            lambda event: proof.found.put(np.array(event.data_out.mip_solution)[columns])
        )
        proof.supervise(highs.run, highs.cancelSolve)
        status, info, solution = highs.getModelStatus(), highs.getInfo(), highs.getSolution()
        kinds = highspy.HighsModelStatus
        stopped = kinds.kOptimal, kinds.kTimeLimit, kinds.kInterrupt, kinds.kSolutionLimit
        found = status in stopped and solution.value_valid
        return Outcome(
            finished=status in (kinds.kOptimal, kinds.kInfeasible),
            point=np.array(solution.col_value)[columns] if found else None,
            bound=-info.mip_dual_bound if status in stopped and info.valid else math.inf,
            nodes=max(info.mip_node_count, 0),
        )

    def _other(self, proof: Proof, model: Any, variables: list[Any]) -> Outcome:
        """Take a bound only from a finished run, as back ends differ in what else they report."""
        start, seconds, nodes = proof.start(), proof.seconds_left, proof.search.evaluations_left
        limits = {"gapRel": 0, "gapAbs": proof.allowed_gap, "warmStart": start is not None}
        limits |= {"timeLimit": seconds} if seconds < math.inf else {}
        limits |= {"maxNodes": int(nodes)} if nodes < math.inf else {}
        if start is not None:
            for variable, value in zip(variables, start.tolist(), strict=True):
                variable.varValue = value
        accepted = inspect.signature(type(self._solver())).parameters
        with proof.timed():
            answer = model.solve(self._solver(**{k: v for k, v in limits.items() if k in accepted}))
        if _PULP_3:
            optimal = model.sol_status == pulp.LpSolutionOptimal
            infeasible = answer == pulp.LpStatusInfeasible
        else:
            optimal = answer.status in (pulp.LpSolveStatus.Optimal, pulp.LpSolveStatus.GapLimit)
            infeasible = answer.status == pulp.LpSolveStatus.Infeasible
        in_time = proof.seconds_left > 0  # Some call a time-out optimal, or infeasible.
        if infeasible:
            return Outcome(in_time)
        point = np.array([variable.varValue or 0.0 for variable in variables])
        if not (optimal and in_time):
            return Outcome(point=point)
        # Values come back with few digits, so score the selection anew.
        exact = proof.program.complete(np.round(point[: proof.program.size]))
        value, claimed = (proof.program.objective @ each for each in (exact, point))
        value = value if math.isclose(value, claimed, rel_tol=1e-7, abs_tol=1e-5) else claimed
        return Outcome(True, point, float(value + limits["gapAbs"]))


def write_model(
    problem: Problem, path: str | os.PathLike[str], linearization: str = "glover"
) -> None:
    """Write a problem's linear model as an .lp or .mps file. Item i is the variable `xi`."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".lp", ".mps"):
        raise UsageError(f"a model's file must end in .lp or .mps, not {Path(path).name!r}")
    check_choice(linearization, "linearization", LINEARIZATIONS)
    reduction = reduce_within_limits(problem, linearization)
    program, _ = formulate(reduction, linearization)
    model, _ = _to_pulp(program, reduction.items, pulp.LpMaximize, lambda: False)
    # The forced items' worth is the coefficient of a fixed variable: readers drop a constant.
    one = model.add_variable("one", 1, 1)
    model.setObjective(model.objective + reduction.offset * one)
    model += one <= (1 if plain_infeasibility(problem) is None else 0)
    for item in reduction.forced:
        model += model.add_variable(f"x{item}", 0, 1, pulp.LpInteger) == 1
    with write_atomically(path) as temporary:
        if suffix == ".lp":
            model.writeLP(str(temporary))
        else:
            model.writeMPS(str(temporary), with_objsense=True)


def _to_pulp(program: Program, items: Any, sense: int, too_late: Callable[[], bool]) -> Any:
    """Return a PuLP model and its variables in the program's order, or None if it is too late."""
    model = pulp.LpProblem("optsum", sense)
    variables = [model.add_variable(f"x{item}", 0, 1, pulp.LpInteger) for item in items]
    for column in range(program.size, len(program.objective)):
        bounds = float(program.lower[column]), float(program.upper[column])
        variables.append(model.add_variable(f"y{column - program.size}", *bounds))
        if column % 1024 == 0 and too_late():
            return None
    expression = pulp.LpAffineExpression if _PULP_3 else pulp.LpAffineExpression.from_list
    objective = program.objective if sense == pulp.LpMaximize else -program.objective
    model.setObjective(expression(list(zip(variables, objective.tolist(), strict=True))))
    matrix = program.matrix()
    for row, cap in enumerate(program.caps.tolist()):
        span = slice(matrix.indptr[row], matrix.indptr[row + 1])
        terms = zip(matrix.indices[span].tolist(), matrix.data[span].tolist(), strict=True)
        model.addConstraint(expression([(variables[k], value) for k, value in terms]) <= cap)
        if row % 64 == 0 and too_late():
            return None
    return model, variables
