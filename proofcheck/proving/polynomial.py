"""Sparse polynomials whose unknowns are terms."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, reduce
from operator import mul
from typing import TypeVar

from flint import fmpq

from proofcheck.errors import LimitError
from proofcheck.kernel.terms import INT, ONE, RING, ZERO, Term, num, shape
from proofcheck.statements.limits import MONOMIALS, TOO_MANY_MONOMIALS

K = TypeVar("K")
Monomial = tuple[tuple[int, int], ...]  # sorted pairs of an index into ATOMS and an exponent

ATOMS: list[Term] = []
_indices: dict[Term, int] = {}
_ONE = fmpq(1)


def index(atom: Term) -> int:
    position = _indices.setdefault(shape(atom), len(ATOMS))
    if position == len(ATOMS):
        ATOMS.append(atom)
    return position


@cache
def _times(first: Monomial, second: Monomial) -> Monomial:
    exponents = dict(first)
    for atom, exponent in second:
        exponents[atom] = exponents.get(atom, 0) + exponent
    return tuple(sorted(exponents.items()))


def collect(terms: Iterable[tuple[K, fmpq]]) -> dict[K, fmpq]:
    """Add up like terms."""
    total: dict[K, fmpq] = {}
    for monomial, coefficient in terms:
        total[monomial] = total[monomial] + coefficient if monomial in total else coefficient
    return {monomial: c for monomial, c in total.items() if c}


class Polynomial(dict[Monomial, fmpq]):
    @staticmethod
    def of(monomial: Monomial) -> Polynomial:
        return Polynomial({monomial: _ONE})

    def __add__(self, other: Polynomial) -> Polynomial:
        total = Polynomial(self)
        for monomial, c in other.items():
            if monomial in total and not (c := c + total[monomial]):
                del total[monomial]
            else:
                total[monomial] = c
        return total

    def __sub__(self, other: Polynomial) -> Polynomial:
        return self + other.scaled(fmpq(-1))

    def __mul__(self, other: Polynomial) -> Polynomial:
        if len(self) * len(other) > 20 * MONOMIALS:  # unfolding can blow up a term that was read as small
            raise LimitError(TOO_MANY_MONOMIALS)
        products = [(_times(m, n), a * b) for m, a in self.items() for n, b in other.items()]
        return Polynomial(products if len(self) == 1 or len(other) == 1 else collect(products))

    def scaled(self, factor: fmpq) -> Polynomial:
        return Polynomial({monomial: factor * c for monomial, c in self.items()})

    def atoms(self) -> list[int]:
        return list(dict.fromkeys(atom for monomial in self for atom, _ in monomial))

    def is_linear(self) -> bool:
        return all(sum(exponent for _, exponent in monomial) <= 1 for monomial in self)

    def grouped(self, chosen: Callable[[int], bool]) -> dict[Monomial, Polynomial]:
        """The coefficients, as a polynomial in the chosen atoms alone."""
        groups: dict[Monomial, Polynomial] = {}
        for monomial, c in self.items():
            inside = tuple(pair for pair in monomial if chosen(pair[0]))
            groups.setdefault(inside, Polynomial())[
                tuple(pair for pair in monomial if pair not in inside)
            ] = c
        return groups

    def coefficients(self, atom: int) -> list[Polynomial]:
        """The coefficients of atom⁰, atom¹, …"""
        groups = {m[0][1] if m else 0: part for m, part in self.grouped(atom.__eq__).items()}
        return [groups.get(degree, Polynomial()) for degree in range(max(groups, default=0) + 1)]

    def ordered(self) -> list[tuple[Monomial, fmpq]]:
        """The constant first, and the rest in an order that renaming an index rarely changes."""
        return sorted(self.items(), key=lambda item: _order(monomial_term(item[0])) if item[0] else ("", ""))

    def term(self) -> Term:
        summands = []
        for monomial, c in self.ordered():
            weight = [] if c == 1 else [numeral(c)]
            summands.append(_join("mul", weight + [monomial_term(monomial)] * bool(monomial), ONE))
        return _join("add", summands, ZERO)


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


@cache
def numeral(value: fmpq) -> Term:
    return num(fraction(value))


def _join(op: str, args: list[Term], unit: Term) -> Term:
    return Term(op, *args) if len(args) > 1 else args[0] if args else unit


@cache
def monomial_term(monomial: Monomial) -> Term:
    """A negative exponent gives a power of the inverse."""
    factors = []
    for atom, exponent in monomial:
        base = ATOMS[atom] if exponent > 0 else Term("inv", ATOMS[atom])
        factors.append(base if abs(exponent) == 1 else Term("pow", base, value=abs(exponent)))
    return _join("mul", sorted(factors, key=_order), ONE)


@cache
def _order(term: Term) -> tuple[str, str]:
    """A sort key that looks at the names of indices only to break ties."""
    if term.op in ("num", "var", "def"):
        return "_" if term.op == "var" and term.sort == INT else term.name, term.name
    blind, named = zip(*map(_order, term.args), strict=True)
    return f"{term.op}{term.value or ''}({','.join(blind)})", ",".join(named)


def expand(term: Term, part: Callable[[Term], Polynomial]) -> Polynomial:
    """Multiply out the top operation of a term, given `part` for its arguments."""
    if term.op == "num":
        return Polynomial(collect([((), fmpq(term.value.numerator, term.value.denominator))]))
    if term.op not in RING:
        return Polynomial.of(((index(term), 1),))
    parts = [part(arg) for arg in term.args]
    if term.op == "add":
        return Polynomial(collect(item for summand in parts for item in summand.items()))
    if term.op == "neg":
        return parts[0].scaled(fmpq(-1))
    factors = parts * term.value if term.op == "pow" else parts
    return reduce(mul, factors) if factors else Polynomial.of(())


@cache
def literal(term: Term) -> Polynomial:
    """The polynomial that the kernel sees: atoms stay exactly as written."""
    return expand(term, literal)
