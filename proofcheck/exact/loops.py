"""The nested loops that try a formula at each value of its variables. They do not depend on the model."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple, cast

from proofcheck.exact.model import Model, Values
from proofcheck.exact.ranges import bounds, candidates, premises
from proofcheck.kernel.terms import INT, REAL, Term
from proofcheck.statements.walks import conjuncts, subterms

Scope = frozenset[Term]
Terms = tuple[Term, ...]


class Loop(NamedTuple):
    variable: Term
    scope: Scope  # outside it
    ready: Terms  # the conditions that it completes
    tested: Terms  # those of them that its range does not already meet
    linear: bool | None  # for the horizon: whether every prefix can be afforded
    paired: bool  # with another index, so that the work is quadratic

    def values(self, model: Model) -> Callable[[Values], Iterable[Any]]:
        if self.linear is not None:
            return _prefixes(self.variable, self.linear)
        values = candidates(model, self.variable, self.ready, self.scope)
        return _ends(values, model.reach) if self.paired and model.reach else values


@cache
def nest(
    variables: Terms, given: Terms, claim: Term, outer: Scope, prefixes: bool
) -> tuple[list[Term], list[Loop], Term]:
    """The conditions that need no loop, the loops from the outermost, and what is claimed inside them.

    Each condition is tested as soon as its variables are bound.
    """
    more, claim = premises(claim)
    conditions = [*conjuncts(*given), *more]
    horizon = outer.intersection(variables) if prefixes else frozenset()
    # What is assumed of all rounds is tested once, on the whole run.
    waits = {c: c.free.intersection(variables) - (horizon if c.op == "forall" else set()) for c in conditions}
    order, loops = sorted(variables, key=lambda v: _rank(v, horizon, waits.values())), []
    for k, variable in enumerate(order):
        scope, ranged = outer.union(order[:k]), variable.sort == INT and variable not in horizon
        ready = tuple(c for c in conditions if variable in waits[c] and waits[c].issubset(order[: k + 1]))
        tested = tuple(c for c in ready if not (ranged and any(bounds(c, variable))))
        linear = _is_linear(claim, conditions, variable, variables) if variable in horizon else None
        paired = prefixes and ranged and _is_paired(variable, conditions, scope - outer)
        loops.append(Loop(variable, scope, ready, tested, linear, paired))
    return [c for c in conditions if not waits[c]], loops, claim


def _rank(variable: Term, horizon: Scope, conditions: Iterable[Scope]) -> int:
    """Loop order: parameters first, so that sums are shared; what depends on an index comes after it."""
    if variable.sort == INT:
        return 1 if variable in horizon else 2
    indexed = any(variable in waits and any(v.sort == INT for v in waits) for waits in conditions)
    if variable.sort == REAL:
        return 3 if indexed else 0
    return -1 if isinstance(variable.sort, tuple) else 4


def _prefixes(horizon: Term, linear: bool) -> Callable[[Values], Iterable[Any]]:
    """Every value of the horizon, or only the first few and the last if each would cost a whole pass."""
    return lambda bound: [n for n in range(1, bound[horizon] + 1) if linear or n <= 3 or n == bound[horizon]]


def _ends(values: Callable[[Values], Iterable[int]], reach: int) -> Callable[[Values], Iterable[Any]]:
    def ends(bound: Values) -> list[int]:
        indices = cast(range, values(bound))
        return [*indices[:reach], *indices[reach:][-reach:]]

    return ends


def _is_paired(index: Term, conditions: list[Term], outer: Scope) -> bool:
    """Whether the index bounds another, or is bounded by one, so that the work is quadratic."""
    return any(
        _ends_a_range(index, c) or (any(bounds(c, index)) and any(v.sort == INT for v in c.free & outer))
        for c in conditions
    )


def _ends_a_range(variable: Term, formula: Term) -> bool:
    return any(term.op == "implies" and variable in term.args[0].free for term in subterms(formula))


def _is_linear(claim: Term, conditions: list[Term], horizon: Term, variables: Terms) -> bool:
    """Whether one more round costs the claim only a bounded amount of work."""
    indices = {v for v in variables if v.sort == INT and v is not horizon}
    if any(c.op != "forall" and horizon in c.free and c.free & indices for c in conditions):
        return False
    sums = [term.args for term in subterms(claim) if term.op == "sum"]
    return not _ends_a_range(horizon, claim) and not any(horizon in end.free & f.free for _, end, f in sums)
