"""Products of known sign, and the linear combinations of them that prove a relation."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from typing import NamedTuple, cast

from proofcheck.kernel.rules import Theorem, arithmetic
from proofcheck.kernel.terms import ZERO, Term, num

from .algebra import Algebra, Factor, value_of
from .logic import slack
from .polynomial import Polynomial, fraction
from .simplex import combine


class Known(NamedTuple):
    """A product of factors that is known to be zero ("eq"), nonnegative ("le") or positive ("lt")."""

    factors: tuple[Factor, ...]
    kind: str

    @staticmethod
    @cache
    def of(theorem: Theorem) -> Known:
        return Known((theorem,), theorem.formula.op)

    @property
    def equation(self) -> Theorem:
        return cast(Theorem, self.factors[0])

    def times(self, other: Known) -> Known:
        return Known(self.factors + other.factors, "lt" if self.kind == other.kind == "lt" else "le")


POSITIVE_ONE = Known((), "lt")


def is_strict(signed: tuple[int, Known] | None) -> bool:
    return signed is not None and signed[1].kind == "lt"


@cache
def by_sign(goal: Term, known: Known, equation: Theorem | None = None) -> Theorem:
    """A relation whose slack is the product as written, or is made so by an equation for its other side."""
    if len(known.factors) == 1 and isinstance(fact := known.factors[0], Theorem) and fact.formula is goal:
        return fact
    multiples = [(num(-1 if goal.args[0] is ZERO else 1), equation)] if equation else []
    return arithmetic(goal, [(Fraction(1), known.factors)], multiples)


@cache
def polynomial_of(known: Known, algebra: Algebra) -> Polynomial:
    product = Polynomial.of(())
    for factor in known.factors:
        product *= algebra.normal(value_of(factor))
    return product


@cache
def linear(goal: Term, knowns: tuple[Known, ...], algebra: Algebra) -> Theorem | None:
    for known in knowns:
        if len(known.factors) == 1 and isinstance(fact := known.factors[0], Theorem) and fact.formula is goal:
            return fact
    usable = [known for known in knowns if goal.op != "eq" or known.kind == "eq"]
    columns = [(polynomial_of(known, algebra), known.kind) for known in usable]
    target = algebra.normal(slack(goal))
    for monomial, c in target.items():  # most questions fail at once: nothing supplies one of the terms
        if not any(monomial in p and (kind == "eq" or (p[monomial] > 0) == (c > 0)) for p, kind in columns):
            return None
    weights = combine(target, goal.op, columns)
    if weights is None:
        return None
    parts = [(fraction(weight), usable[column]) for column, weight in weights.items()]
    return algebra.certify(
        goal,
        [(weight, known.factors) for weight, known in parts if known.kind != "eq"],
        [(num(weight), known.equation) for weight, known in parts if known.kind == "eq"],
    )
