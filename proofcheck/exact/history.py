"""Recompute a number as a narrower ball or as a rational. Histories are deep, so nothing here recurses."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from flint import arb, ctx

if TYPE_CHECKING:
    from proofcheck.exact.real import Real

PRECISION = 128  # bits of a new ball; Arb stores up to this many without allocating

_FIELD: dict[object, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
TRANSCENDENTAL: dict[object, Callable[..., Any]] = {"log": arb.log, "exp": arb.exp}
_BALL: dict[object, Callable[..., Any]] = {**_FIELD, "^": operator.pow, "sqrt": arb.sqrt, **TRANSCENDENTAL}


def _upwards(numbers: Iterable[Real], known: Callable[[Real], bool]) -> Iterator[tuple[Real, Any]]:
    """Each number that is not yet known: with None on the way down, then with its operands once they are."""
    stack: list[tuple[Real, Any]] = [(x, None) for x in numbers]
    while stack:
        x, operands = stack.pop()
        if known(x):
            continue
        yield x, operands
        if operands is None:
            operands = () if x.exact is not None else x.args if isinstance(x.op, str) else (x.op(*x.args),)
            stack.append((x, operands))
            stack.extend((y, None) for y in operands)


def refine(numbers: Iterable[Real], precision: int) -> Iterator[None]:
    """Narrow the balls in place, pausing after each step so that the caller may give up."""
    for x, operands in _upwards(numbers, lambda x: x.precision >= precision):
        if operands is not None:
            usual, ctx.prec = ctx.prec, precision
            try:
                if x.exact is not None:
                    ball = arb(x.exact)
                elif isinstance(x.op, str):
                    ball = _BALL[x.op](*[y.ball for y in operands])
                else:
                    ball = operands[0].ball
            finally:
                ctx.prec = usual
            if ball.is_finite():
                x.ball = ball
            x.precision = precision
        yield


def sharpen(numbers: Iterable[Real], precision: int) -> None:
    for _ in refine(numbers, precision):
        pass


def rationalise(number: Real) -> bool:
    """Write out the number's value, if its history holds no root, logarithm or exponential."""
    for x, operands in _upwards([number], lambda x: x.exact is not None):
        if x.op == "sqrt" or x.op in TRANSCENDENTAL:
            return False
        if operands is not None:
            values = [y.exact for y in operands]
            if x.op == "^":
                x.exact = values[0] ** int(values[1])
            else:
                x.exact = _FIELD[x.op](*values) if isinstance(x.op, str) else values[0]
    return True
