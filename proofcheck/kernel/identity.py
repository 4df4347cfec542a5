"""Polynomial identities over ℚ. Whatever is not +, −, × or a literal power is an opaque atom."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import add, mul
from typing import Any

from sympy import QQ
from sympy.polys.rings import PolyRing

from .terms import RING, Term, shape


@cache
def atoms(term: Term) -> tuple[Term, ...]:
    """The shapes of a term's atoms, in order of appearance."""
    if term.op in RING:
        return tuple(dict.fromkeys(atom for arg in term.args for atom in atoms(arg)))
    return () if term.op == "num" else (shape(term),)


@cache
def _ring(size: int) -> Any:
    return PolyRing([f"x{n}" for n in range(size)], QQ)


def is_identically_zero(summands: Sequence[Term]) -> bool:
    unknowns = dict.fromkeys(atom for term in summands for atom in atoms(term))
    ring = _ring(len(unknowns) // 4 * 4 + 4)  # building a ring is slow, so sizes are shared
    generator = dict(zip(unknowns, ring.gens, strict=False))

    @cache
    def polynomial(term: Term) -> Any:
        if term.op == "num":
            return ring.ground_new(QQ(term.value.numerator, term.value.denominator))
        if term.op not in RING:
            return generator[shape(term)]
        args = [polynomial(arg) for arg in term.args]
        if term.op == "pow":
            return args[0] ** term.value if term.value else ring.one
        return -args[0] if term.op == "neg" else reduce(add if term.op == "add" else mul, args)

    return not reduce(add, map(polynomial, summands))
