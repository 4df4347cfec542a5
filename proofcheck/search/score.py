"""How near each run comes to breaking a relation, in floats. It guides the search and decides nothing."""

from typing import Any

import numpy as np

from proofcheck.amsgrad import setting
from proofcheck.kernel.terms import INT, POINT, Term
from proofcheck.statements.statement import Statement
from proofcheck.statements.walks import conjuncts

from .arrays import Array
from .runs import Runs

NOISE = 1e-9  # a smaller gap between the sides counts for nothing, so that rounding errors are not hunted
CLEAR = 0.01  # a violation with this score needs no more work


def score(relation: Term, left: Any, right: Any) -> Any:
    """Positive where the relation is broken. Otherwise it grows with left/right, to 0 at a tie."""
    gap, size = abs(left - right) if relation.op == "eq" else left - right, abs(left) + abs(right)
    excess = (gap - NOISE * (1 + size)) / (NOISE + size)
    # With no ratio to show for it, a tie tells little and a violation is only the second best.
    return np.where(right > 0, excess, np.where(excess > 0, excess * CLEAR / 2, excess - 1))


def scores(runs: Runs, part: Statement) -> tuple[Array, dict[str, Array]]:
    """For each run, the score at the worst values of the claim's integers, and those values."""
    problem, (relation,) = runs.problem, part.claims
    scope = runs.scope.binding((p, runs.scope(setting.u)) for p in problem.unknowns(part, POINT))
    indices, conditions = (
        problem.unknowns(part, INT),
        [c for c in conjuncts(*part.given) if c not in problem.met],
    )
    for n, index in enumerate(indices):
        scope = scope.ranging(index, conditions, indices[n:])
    shape = (*scope.axes, runs.genes.count)
    with np.errstate(all="ignore"):
        value = np.where(runs.meet(), score(relation, *map(scope, relation.args)), -np.inf)
        for condition in conditions:
            value = np.where(scope(condition), value, -np.inf)
    if 0 in shape:
        return np.full(shape[-1], -np.inf), {}
    value = np.broadcast_to(np.where(np.isnan(value), -np.inf, value), shape).reshape(-1, shape[-1])
    worst = value.argmax(axis=0)
    at = {k.name: np.broadcast_to(scope(k), (*scope.axes, 1)).ravel()[worst] for k in indices}
    return value.max(axis=0), at
