"""Monomials with exponents of either sign, packed into integers so that + multiplies them.

An atom that is known not to be 0 may have a negative exponent. The inverse of a sum, such as
1/(1 − b), is an atom of its own until `cleared` multiplies it out.
"""

from collections.abc import Iterable
from functools import cache

from flint import fmpq

from proofcheck.kernel.terms import RING, Term

from .algebra import outermost
from .known import is_strict
from .polynomial import ATOMS, Monomial, Polynomial, collect, index, monomial_term
from .scope import Scope

Laurent = dict[int, fmpq]
WIDTH = 16  # bits for each exponent
HALF = 1 << WIDTH - 1


class Packing:
    def __init__(self, atoms: Iterable[int], scope: Scope) -> None:
        self.fields: list[int] = []  # the atom in each field
        self.unit: dict[int, int] = {}
        self.denominators: dict[int, Polynomial] = {}
        # Masks: the top bit of every field, and of those that must stay ≥ 0;
        # the low bit of fields whose atom has no known sign, and of those whose atom is ≤ 0.
        self.top = self.natural = self.unsigned = self.negative = 0
        for atom in atoms:
            self._add(atom, scope)
        self._packed = cache(lambda monomial: sum(self.unit[atom] * power for atom, power in monomial))

    def _add(self, atom: int, scope: Scope) -> int:
        if atom in self.unit:
            return self.unit[atom]
        term = ATOMS[atom]
        signed = scope.sign(term)
        invertible = is_strict(signed) and "inverse_inverse" in scope.algebra.laws
        if invertible and term.op == "inv" and scope.cancel(term.args[0]):
            if term.args[0].op not in RING:
                return self.unit.setdefault(atom, -self._add(index(term.args[0]), scope))
            self.denominators[atom] = scope.algebra.normal(term.args[0])
            for part in self.denominators[atom].atoms():
                self._add(part, scope)
        elif term.op == "inv":
            invertible = False
        unit = self.unit[atom] = 1 << WIDTH * len(self.fields)
        self.fields.append(atom)
        self.top += unit * HALF
        self.natural += unit * HALF * (not invertible)
        self.unsigned += unit * (not signed)
        self.negative += unit * bool(signed and signed[0] < 0)
        return unit

    def pack(self, polynomial: Polynomial) -> Laurent:
        return collect((self._packed(monomial), c) for monomial, c in polynomial.items())

    def exponents(self, packed: int) -> list[int]:
        biased = packed + self.top
        return [(biased >> WIDTH * field) % (2 * HALF) - HALF for field in range(len(self.fields))]

    def packed(self, exponents: Iterable[int]) -> int:
        return sum(exponent << WIDTH * field for field, exponent in enumerate(exponents))

    def term(self, packed: int) -> Term:
        monomial: Monomial = tuple(
            pair for pair in zip(self.fields, self.exponents(packed), strict=True) if pair[1]
        )
        return monomial_term(monomial)

    def exists(self, packed: int) -> bool:
        """It divides only by atoms that are not 0."""
        return (packed + self.top) & self.natural == self.natural

    def sign(self, packed: int) -> int:
        """1 or −1 if the monomial's sign is known, else 0."""
        biased = packed + self.top
        return 0 if biased & self.unsigned else -1 if (biased & self.negative).bit_count() % 2 else 1

    def is_strict(self, packed: int) -> bool:
        return self.exists(packed) and self.exists(-packed)

    def cleared(self, vectors: list[Laurent]) -> list[Laurent]:
        """The vectors times one common denominator, which keeps every linear relation among them."""
        remaining = list(self.denominators)
        while remaining:
            remaining.remove(atom := outermost(remaining))
            unit, shift = self.unit[atom], WIDTH * self.fields.index(atom)
            degree = {m: ((m + self.top) >> shift) % (2 * HALF) - HALF for vector in vectors for m in vector}
            highest = max(degree.values(), default=0)
            powers, denominator = [{0: fmpq(1)}], self.pack(self.denominators[atom])
            for _ in range(highest - min(degree.values(), default=0)):
                powers.append(times(powers[-1], denominator))
            vectors = [
                collect(
                    (m - degree[m] * unit + n, c * k)
                    for m, c in vector.items()
                    for n, k in powers[highest - degree[m]].items()
                )
                for vector in vectors
            ]
        return vectors


def times(first: Laurent, second: Laurent) -> Laurent:
    return collect((m + n, a * b) for m, a in first.items() for n, b in second.items())
