"""Read the range of a universal variable from the conditions on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from proofcheck.exact.clauses import is_convex
from proofcheck.exact.model import Extremes, Model, Values
from proofcheck.exact.real import ZERO, Real
from proofcheck.exact.translate import varying
from proofcheck.kernel.terms import INT, ONE, REAL, Term
from proofcheck.statements.walks import conjuncts


def premises(formula: Term) -> tuple[list[Term], Term]:
    """A → B → … → Z, taken apart."""
    conditions = []
    while formula.op == "implies":
        conditions.append(formula.args[0])
        formula = formula.args[1]
    return list(conjuncts(*conditions)), formula


@cache
def bounds(condition: Term, variable: Term) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """The lower and the upper bounds that a condition such as 1 ≤ t or t + 1 ≤ T puts on the variable."""
    if condition.op not in ("le", "lt", "eq"):
        return (), ()
    for is_upper, (side, bound) in ((True, condition.args), (False, condition.args[::-1])):
        rest = list(side.args if side.op == "add" else [side])
        if variable not in rest:
            continue
        rest.remove(variable)
        for addend in rest:
            bound = bound - addend
        if variable in bound.free or variable.sort not in (REAL, bound.sort):
            continue
        if condition.op == "eq":
            return (bound,), (bound,)
        if condition.op == "lt" and variable.sort == INT:
            bound = bound - ONE if is_upper else bound + ONE
        return ((), (bound,)) if is_upper else ((bound,), ())
    return (), ()


def candidates(
    model: Model, variable: Term, conditions: Sequence[Term], scope: frozenset[Term]
) -> Callable[[Values], Iterable[Any]]:
    """The values to try. For an integer bounded on both sides, they are all that meet the bounds."""
    if variable.sort not in (INT, REAL):
        return lambda bound: model.sample(variable, bound)
    if (key := (variable, scope, *conditions)) not in model.ranges:
        model.ranges[key] = [_limits(model, variable, conditions, scope, side) for side in (0, 1)]
    lows, highs = model.ranges[key]

    def values(bound: Values) -> Iterable[Any]:
        low, high = max(lows(bound), default=None), min(highs(bound), default=None)
        if variable.sort == INT:
            return _integers(low, high, model.window)
        return _reals(low, high, model.fractions)

    return values


def extremes(
    model: Model, variable: Term, conditions: Sequence[Term], claim: Term, scope: frozenset[Term]
) -> Extremes | None:
    """Values that decide "for all" and do not merely sample it, if there are finitely many such."""
    if variable.sort not in (INT, REAL):
        return model.extremes(variable, conditions, claim)
    found = [bounds(condition, variable) for condition in conditions]
    if not all(any(pair[side] for pair in found) for side in (0, 1)):
        return None
    closed = all(c.op != "lt" and any(bounds(c, variable)) for c in conditions if variable in c.free)
    if variable.sort == INT or (closed and is_convex(claim, variable, model.affine)):
        return candidates(model, variable, conditions, scope)
    return None


def _limits(
    model: Model, variable: Term, conditions: Sequence[Term], scope: frozenset[Term], side: int
) -> Callable[[Values], list[Any]]:
    """The values of all lower bounds (side 0) or upper bounds, with those of the form ∀s, f(s) ≤ c."""
    reads = [reader(model, b, scope, variable.sort) for c in conditions for b in bounds(c, variable)[side]]
    quantified = []
    for condition in conditions:
        if condition.op == "forall" and variable.sort == REAL:
            index, body = condition.args[0].args
            guards, body = premises(body)
            if index.sort == INT and not any(variable in guard.free for guard in guards):
                inner = _limits(model, variable, list(conjuncts(body)), scope | {index}, side)
                quantified.append((index, candidates(model, index, guards, scope - {index}), inner))

    def limits(bound: Values) -> list[Any]:
        found = [read(bound) for read in reads]
        for index, indices, inner in quantified:
            found += [limit for k in indices(bound) for limit in inner({**bound, index: k})]
        return found

    return limits


def reader(model: Model, term: Term, scope: frozenset[Term], sort: object) -> Callable[[Values], Any]:
    parameters = varying(term, scope)
    function = model.function(term, parameters, False, sort)
    return lambda bound: function(*[bound[v] for v in parameters])


def _integers(low: int | None, high: int | None, window: range) -> range:
    if low is None:
        low = window[0] if high is None else min(window[0], high)
    return range(low, (max(low, window[-1]) if high is None else high) + 1)


def _reals(low: Real | None, high: Real | None, fractions: list[Real]) -> list[Real]:
    if low is not None and high is not None:
        return [low] if high <= low else [low, *[low + f * (high - low) for f in fractions], high]
    distances = [ZERO, *[f / (1 - f) for f in fractions]]
    if low is not None:
        return [low + z for z in distances]
    if high is not None:
        return [high - z for z in distances]
    return distances + [-z for z in distances[1:]]
