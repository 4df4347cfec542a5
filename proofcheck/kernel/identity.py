"""Polynomial identities over ℚ. Whatever is not +, −, × or a literal power is an opaque atom."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import mul
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from .terms import RING, Term, shape


@cache
def atoms(term: Term) -> tuple[Term, ...]:
    """The shapes of a term's atoms, in order of appearance."""
    if term.op in RING:
        return tuple(dict.fromkeys([atom for arg in term.args for atom in atoms(arg)]))
    return () if term.op == "num" else (shape(term),)


@cache
def _ring(size: int) -> tuple[Any, Any]:
    ring = fmpq_mpoly_ctx.get(("x", size))
    return ring.constant, ring.gens()


def _total(parts: list[Any]) -> Any:
    """By halves, since each addition copies both of its sides."""
    half = len(parts) // 2
    return _total(parts[:half]) + _total(parts[half:]) if half else parts[0]


def is_identically_zero(summands: Sequence[Term]) -> bool:
    unknowns = dict.fromkeys([atom for term in summands for atom in atoms(term)])
    constant, generators = _ring(len(unknowns) + 1)
    known = dict(zip(unknowns, generators, strict=False))

    def polynomial(term: Term) -> Any:
        if term.op == "num":
            return constant(fmpq(*term.value.as_integer_ratio()))
        if term.op not in RING:
            return known[shape(term)]
        if term not in known:
            first, *rest = map(polynomial, term.args)
            if rest:
                known[term] = _total([first, *rest]) if term.op == "add" else reduce(mul, rest, first)
            else:
                known[term] = -first if term.op == "neg" else first**term.value
        return known[term]

    return bool(_total([*map(polynomial, summands)]).is_zero())
