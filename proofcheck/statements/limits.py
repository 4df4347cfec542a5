"""How large a term may be. Each limit is checked as a term is read, before any work is spent on it."""

import sys
from functools import cache
from math import comb, log10, prod
from typing import Any, NamedTuple

from proofcheck.errors import LimitError
from proofcheck.kernel import gate
from proofcheck.kernel.identity import atoms
from proofcheck.kernel.terms import RING, Term

SIZE = 100_000
DEPTH = 500
DIGITS = 4_000
EXPONENT = 200
DEGREE = 1_000
MONOMIALS = 10_000

TOO_DEEP = f"the limit on a term's depth is {DEPTH:,} nested operations"
TOO_MANY_MONOMIALS = f"the limit on multiplying out a term is {MONOMIALS:,} monomials"

sys.setrecursionlimit(max(sys.getrecursionlimit(), 20 * DEPTH))  # a walk takes several frames for each level


class Measure(NamedTuple):
    size: int  # with each definition written out
    depth: int
    # The rest are upper bounds, for the term multiplied out as a polynomial in its atoms.
    monomials: int
    degree: int
    digits: float


def read(expression: Any) -> Term:
    return bounded(gate.read(expression))


def bounded(term: Term) -> Term:
    """The term itself. Raises LimitError."""
    measure(term)
    return term


@cache
def measure(term: Term) -> Measure:
    if term.op == "pow" and term.value > EXPONENT:
        raise LimitError(f"the limit on a literal exponent is {EXPONENT}")
    parts = [measure(arg) for arg in term.args]
    size, depth = 1 + sum(part.size for part in parts), 1 + max((part.depth for part in parts), default=0)
    if size > SIZE:
        raise LimitError(f"the limit on a term's size is {SIZE:,} symbols, with its definitions written out")
    if depth > DEPTH:
        raise LimitError(TOO_DEEP)
    monomials, degree, digits = _expansion(term, parts)
    if digits > DIGITS:
        raise LimitError(f"the limit on a number, as typed or multiplied out, is {DIGITS:,} digits")
    if degree > DEGREE:
        raise LimitError(f"the limit on a polynomial's degree is {DEGREE:,}")
    if monomials > MONOMIALS:  # few atoms make few monomials, however they are multiplied
        monomials = comb(len(atoms(term)) + degree, degree)
    if monomials > MONOMIALS:
        raise LimitError(TOO_MANY_MONOMIALS)
    return Measure(size, depth, monomials, degree, digits)


def _expansion(term: Term, parts: list[Measure]) -> tuple[int, int, float]:
    if term.op == "num":
        return 1, 0, log10(max(abs(term.value.numerator), term.value.denominator))
    if term.op not in RING:
        return 1, 1, parts[0].digits if term.op in ("inv", "def") else 0
    _, _, monomials, degrees, digits = zip(*parts, strict=True)
    if term.op == "pow":
        n = term.value
        return comb(monomials[0] + n - 1, n), n * degrees[0], n * digits[0]
    if term.op == "mul":
        return prod(monomials), sum(degrees), sum(digits)
    return sum(monomials), max(degrees), max(digits)
