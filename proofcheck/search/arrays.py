"""Kernel terms as NumPy arrays, for many runs at once.

The last axis counts the runs. Each integer variable in scope has an axis of its own before that, so a
term is computed for all rounds and coordinates together. A point is a function of its coordinate.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from proofcheck.exact.ranges import bounds
from proofcheck.kernel.terms import INT, Term
from proofcheck.statements.walks import conjuncts

Array: TypeAlias = NDArray[Any]

CELLS = 5000  # the most index tuples that a term may range over
ROUNDING = 1e-12  # what a condition is forgiven here; the exact check forgives nothing


class TooLarge(Exception):
    """The claim's nested sums cost too much on runs of this length."""


def _inverse(x: Array) -> Array:
    return np.reciprocal(x, out=np.zeros(x.shape), where=x != 0, dtype=float)


OPERATIONS: dict[str, Callable[..., Any]] = {  # total, as in the kernel
    "add": lambda *terms: reduce(np.add, terms),
    "mul": lambda *factors: reduce(np.multiply, factors),
    "neg": np.negative,
    "inv": _inverse,
    "sqrt": lambda x: np.sqrt(np.maximum(x, 0)),
    "abs": np.abs,
    "log": lambda x: np.log(np.where(x > 0, x, 1)),
    "exp": np.exp,
    "max": np.maximum,
    "power": lambda x, n: np.where((x == 0) & (n < 0), 0, np.float_power(x, n)),
    "eq": lambda a, b: abs(a - b) <= ROUNDING * abs(b),
    "le": lambda a, b: a - b <= ROUNDING * abs(b),
    "lt": np.less,
    "and": np.logical_and,
    "implies": lambda a, b: ~a | b,
}


@dataclass(frozen=True)
class Scope:
    symbols: Mapping[str, Any]  # by name: arrays, points, and functions of those
    window: range  # for an integer that has no bound
    bound: Mapping[Term, Any] = field(default_factory=dict)
    axes: tuple[int, ...] = ()

    def __call__(self, term: Term) -> Any:
        op, args = term.op, term.args
        if op == "num":
            return np.array([int(term.value) if term.sort == INT else float(term.value)])
        if op == "var":
            return self.bound[term] if term in self.bound else self.symbols[term.name]
        if op == "def":
            return self(args[0])
        if op == "lambda":
            return lambda *values: self.binding(zip(args[:-1], values, strict=True))(args[-1])
        if op == "app":
            return self(args[0])(*map(self, args[1:]))
        if op == "pow":
            return self(args[0]) ** term.value
        if op == "sum":
            index, body = args[2].args
            low, high = self(args[0]), self(args[1])
            inner = self.axis(index, low.min(), high.max())
            return np.where((low <= inner(index)) & (inner(index) <= high), inner(body), 0).sum(axis=0)
        if op == "forall":
            return self._forall(*args[0].args)
        return OPERATIONS[op](*map(self, args))

    def binding(self, values: Iterable[tuple[Term, Any]]) -> Scope:
        return replace(self, bound={**self.bound, **dict(values)})

    def axis(self, index: Term, low: int, high: int) -> Scope:
        values = np.arange(low, high + 1)
        if np.prod(axes := (len(values), *self.axes)) > CELLS:
            raise TooLarge
        bound = {**self.bound, index: values.reshape(-1, *[1] * len(axes))}
        return replace(self, bound=bound, axes=axes)

    def ranging(self, index: Term, conditions: Iterable[Term], unknown: Iterable[Term] = ()) -> Scope:
        """An axis that covers what the conditions allow. Bounds with an `unknown` in them are not read."""
        found = [bounds(condition, index) for condition in conjuncts(*conditions)]
        lows, highs = (
            [self(b) for pair in found for b in pair[side] if b.free.isdisjoint(unknown)] for side in (0, 1)
        )
        low = max((b.min() for b in lows), default=self.window[0])
        return self.axis(index, low, min((b.max() for b in highs), default=max(low, self.window[-1])))

    def _forall(self, variable: Term, body: Term) -> Any:
        if variable.sort != INT:  # runs are built to meet what is said of all points
            return np.array([True])
        conditions, rest = [], body
        while rest.op == "implies":
            conditions.append(rest.args[0])
            rest = rest.args[1]
        inner = self.ranging(variable, conditions)
        return np.broadcast_arrays(inner(body), inner(variable))[0].all(axis=0)
