"""Completing the square. Young's inequality and AM–GM come from this, whatever their weights."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from proofcheck.kernel.rules import Theorem, arithmetic
from proofcheck.kernel.terms import ZERO, Term

from .known import is_strict
from .logic import slack
from .polynomial import ATOMS, Polynomial
from .scope import Scope

MOST_TERMS = 60


def squares(goal: Term, scope: Scope) -> Iterator[Theorem]:
    plain = scope.algebra.normal(slack(goal))
    rational = rationalised(plain, scope)
    for polynomial in [plain] + [rational] * (rational != plain):
        yield from _completed(_cleared(polynomial, scope), scope)


def rationalised(polynomial: Polynomial, scope: Scope) -> Polynomial:
    """With (√a)² as a, |a|² as a², and |a| as ±a where its sign is known. It is only a guess."""
    for atom in polynomial.atoms():
        if (term := ATOMS[atom]).op in ("sqrt", "abs"):
            x, a = Polynomial.of(((atom, 1),)), scope.algebra.normal(term.args[0])
            if term.op == "abs" and (signed := scope.sign(term.args[0])):
                x = a.scaled(fmpq(signed[0]))
            powers, total = [Polynomial.of(()), x], Polynomial()
            for n, coefficient in enumerate(polynomial.coefficients(atom)):
                powers.append(powers[n] * (a if term.op == "sqrt" else a * a))
                total += coefficient * powers[n]
            polynomial = total
    return polynomial


def _completed(polynomial: Polynomial, scope: Scope) -> Iterator[Theorem]:
    """A·x² + B·x + C gives the square of 2A·x + B, and 4AC − B² is what is left to complete."""
    while len(polynomial) <= MOST_TERMS:
        options = {a: found for a in polynomial.atoms() if (found := _quadratic(polynomial, a, scope))}
        if not options:
            return
        atom = min(options, key=lambda a: (len(options[a][1].atoms()), len(options[a][1])))
        x, A, B, C = options[atom]
        root = _primitive((A + A) * x + B, atom).term()
        yield arithmetic(ZERO <= root * root, [(Fraction(1), [root])])
        polynomial = (A + A) * (C + C) - B * B


def _quadratic(polynomial: Polynomial, atom: int, scope: Scope) -> tuple[Polynomial, ...] | None:
    """x, A, B and C, where x is a power of the atom and A may be positive."""
    C, *higher = polynomial.coefficients(atom)
    half = len(higher) // 2
    if [n for n, part in enumerate(higher, 1) if part] != [half, 2 * half]:
        return None
    signed = scope.sign(higher[-1].term())
    return (
        None
        if signed and signed[0] < 0
        else (Polynomial.of(((atom, half),)), higher[-1], higher[half - 1], C)
    )


def _cleared(polynomial: Polynomial, scope: Scope) -> Polynomial:
    """The polynomial times those of its denominators that have a known sign."""
    for atom in polynomial.atoms():
        if ATOMS[atom].op == "inv" and (signed := scope.sign(ATOMS[atom])) and is_strict(signed):
            denominator, total = scope.algebra.normal(ATOMS[atom].args[0]), Polynomial()
            for coefficient in (coefficients := polynomial.coefficients(atom)):
                total = total * denominator + coefficient
            polynomial = total if signed[0] > 0 or len(coefficients) % 2 else Polynomial() - total
    return polynomial


def _primitive(polynomial: Polynomial, atom: int) -> Polynomial:
    """Without its factors that are free of the atom."""
    atoms = polynomial.atoms()
    ring = fmpq_mpoly_ctx.get(("x", len(atoms)))

    def convert(part: Polynomial) -> fmpq_mpoly:
        return ring.from_dict({tuple(dict(m).get(a, 0) for a in atoms): c for m, c in part.items()})

    quotient = convert(polynomial) / reduce(fmpq_mpoly.gcd, map(convert, polynomial.coefficients(atom)))
    terms = ((zip(atoms, map(int, powers), strict=True), c) for powers, c in quotient.terms())
    return Polynomial({tuple(sorted(pair for pair in pairs if pair[1])): c for pairs, c in terms})
