"""Comparing sums over one range."""

from collections.abc import Iterator
from itertools import combinations

from flint import fmpq

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import ONE, ZERO, Term, shape

from ..logic import RELATIONS, replace
from ..polynomial import collect
from ..scope import Scope
from ..termwise import Comparison, comparisons
from .functions import products
from .step import Step

Range = tuple[Term, Term]
POWERS = {
    "inv": fmpq(-1),
    "sqrt": fmpq(1, 2),
    "abs": fmpq(1),
    "neg": fmpq(1),
    "mul": fmpq(1),
}


def by_range(step: Step, terms: list[Term]) -> dict[Range, list[Term]]:
    """The summands over each range, one of each normal form."""
    groups: dict[Range, dict[Term, Term]] = {}
    for low, high, f in (term.args for term in terms if term.op == "sum"):
        groups.setdefault((step.tidy(low), step.tidy(high)), {}).setdefault(step.summand(f), f)
    return {limits: list(summands.values()) for limits, summands in groups.items()}


def termwise(step: Step) -> list[Theorem]:
    return list(filter(None, [step.termwise()]))


def summed(step: Step) -> Iterator[Theorem]:
    """What is cited for every index of a range holds of the sums."""

    def within(terms: list[Term], outer: Scope) -> Iterator[Theorem]:
        for (low, high), summands in by_range(step, terms).items():
            k, scope = outer.ranging(summands[0].args[0], low, high, step.goal, *summands)
            inner = step.at(scope, *(f(k) for f in summands))
            for fact in [*inner.instances(), *products(inner), *within(inner.terms, scope)]:
                if fact.formula.op in RELATIONS and k in fact.formula.free:
                    yield from Comparison(k, low, high, fact.formula.args, scope).summed(fact, outer)

    return within(step.terms, step.start)


def compared(step: Step) -> Iterator[Theorem]:
    """Each sum against each other over its range, and against 0."""
    for (m, n), summands in by_range(step, step.sums()).items():
        pairs = [*combinations(summands[::-1], 2), *((Term("lambda", f.args[0], ZERO), f) for f in summands)]
        for f, g in sorted(pairs, key=lambda pair: _is_plain(pair[0]) + _is_plain(pair[1])):
            if step.goal.op == "eq":
                yield from step.use("sum_equal", f=f, g=g, m=m, n=n)
            for small, large in (f, g), (g, f):
                if not step.scope.routine(Term("sum", m, n, small) <= Term("sum", m, n, large)):
                    yield from step.use("sum_order", f=small, g=large, m=m, n=n)
            if step.scope.routine(step.goal):
                return


def _is_plain(f: Term) -> bool:
    """A bare f(k) or number is the least likely to be comparable."""
    return f.args[1].op in ("app", "num")


def triangle(step: Step) -> Iterator[Theorem]:
    """|Σ f| ≤ Σ |f|, and the step with the second in place of the first."""
    larger = {}
    for bars in step.having("abs"):
        found, _ = comparisons(ZERO <= bars.args[0], step.start)
        for k, m, n, (_, body), _ in found if len(found) == 1 else ():
            for fact in step.use("sum_triangle", f=Term("lambda", k, body), m=m, n=n):
                larger[shape(bars)] = fact.formula.args[1]
                yield fact
    if (goal := replace(step.goal, larger)) is not step.goal:
        yield from filter(None, [step.attempt(goal, True)])


def cauchy_schwarz(step: Step) -> Iterator[Theorem]:
    """Σ h against Σ f and Σ g, where h² has the factors of f·g. One of them may be the sum of 1s."""
    roots = step.inside(*(term.args[0] for term in step.having("sqrt", "pow")))
    products = [term for term in step.having("mul") if sum(arg.op == "sum" for arg in term.args) > 1]
    if not (products or any(term.op == "sum" for term in roots)):
        return
    for (m, n), summands in by_range(step, [*step.sums(), *step.atoms("sum")]).items():
        k = summands[0].args[0]
        degrees = {f: _degrees(f(k), k) for f in [*summands, Term("lambda", k, ONE)]}
        for f, g in combinations(degrees, 2):
            for h in degrees:
                twice = [(factor, -2 * degree) for factor, degree in degrees[h]]
                if collect(degrees[f]) != collect(degrees[g]) and not collect(
                    [*degrees[f], *degrees[g], *twice]
                ):
                    yield from step.use("sum_squares", f=f, g=g, h=h, m=m, n=n)
                    yield from (
                        step.scope.use("sum_count", m=m, n=n) if not (degrees[g] and degrees[h]) else ()
                    )


def _degrees(term: Term, k: Term, degree: fmpq = POWERS["mul"]) -> list[tuple[Term, fmpq]]:
    """The factors that vary with k, each with its exponent."""
    if k not in term.free:
        return []
    if term.op != "pow" and term.op not in POWERS:
        return [(shape(term), degree)]
    return [pair for arg in term.args for pair in _degrees(arg, k, degree * POWERS.get(term.op, term.value))]
