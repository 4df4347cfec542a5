"""Kernel terms as NumPy arrays, for many runs at once.

The last axis counts the runs. Each integer variable in scope has an axis of its own before that, so a
term is computed for all rounds and coordinates together. A point is a function of its coordinate.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial, reduce
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from proofcheck.exact.ranges import bounds, premises
from proofcheck.kernel.terms import BOOL, INT, REAL, Term
from proofcheck.statements.walks import conjuncts

Array: TypeAlias = NDArray[Any]

CELLS = 5000  # the most index tuples that a term may range over
ROUNDING = 1e-12  # what a condition is forgiven here; the exact check forgives nothing


class TooLarge(Exception):
    """The claim's nested sums cost too much on runs of this length."""


def _inverse(x: Array) -> Array:
    return np.asarray(1 / np.where(x == 0, np.inf, x))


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
    "ge": lambda a, b: b - a <= ROUNDING * abs(b),
    "lt": np.less,
    "gt": np.greater,
    "and": np.logical_and,
    "implies": lambda a, b: ~a | b,
}


def integers(low: int, high: int, depth: int) -> Array:
    return np.arange(low, high + 1).reshape(-1, *[1] * depth)


def _along(values: Array, index: Array) -> Array:
    """With the index's axis in full, even if they do not vary along it."""
    full = values.ndim == index.ndim and len(values) == len(index)
    return values if full else np.broadcast_arrays(values, index)[0]


@cache
def _integers_of(term: Term) -> list[Term] | None:
    """Its variables, if they are all integers and it is a number or a formula."""
    plain = term.sort in (INT, REAL, BOOL) and all(variable.sort == INT for variable in term.free)
    return list(term.free) if plain else None


@dataclass
class Scope:
    symbols: Callable[[Term], Any]  # arrays, points, and functions of those
    window: range  # for an integer that has no bound
    kept: dict[Any, Any]  # what depends on integers alone, and so is the same in each generation
    bound: Mapping[Term, Any] = field(default_factory=dict)
    axes: tuple[int, ...] = ()
    known: dict[Term, Any] = field(default_factory=dict)  # the terms that depend on nothing bound

    def __call__(self, term: Term) -> Any:
        if not term.free.isdisjoint(self.bound):
            if term.op == "var":
                return self.bound[term]
            if (integers := _integers_of(term)) is None:
                return self._value(term)
            key = (term, len(self.axes), *[id(self.bound.get(k)) for k in integers])
            if key not in self.kept:
                self.kept[key] = (
                    self._value(term),
                    [self.bound.get(k) for k in integers],
                )  # which keeps the ids taken
            return self.kept[key][0]
        if _integers_of(term) is not None:
            if term not in self.kept:
                self.kept[term] = Scope(self.symbols, self.window, self.kept)._value(term)
            return self.kept[term]
        if term not in self.known:
            self.known[term] = Scope(self.symbols, self.window, self.kept, known=self.known)._value(term)
        return self.known[term]

    def once(self, make: Callable[..., Any], *integers: Any) -> Any:
        """`make` of some integers, or of arrays of them that are themselves kept."""
        key = (make, *[k if type(k) is int else ("array", id(k)) for k in integers])
        if key not in self.kept:
            self.kept[key] = make(*integers), integers
        return self.kept[key][0]

    def _value(self, term: Term) -> Any:
        op, args = term.op, term.args
        if op == "app":
            return self(args[0])(*map(self, args[1:]))
        if op == "var":
            return self.symbols(term)
        if op == "num":
            return np.array([int(term.value) if term.sort == INT else float(term.value)])
        if op == "def":
            return self(args[0])
        if op == "lambda":
            return partial(self._applied, term)
        if op == "pow":
            return self(args[0]) ** term.value
        if op == "sum":
            return self._sum(self(args[0]), self(args[1]), args[2])
        if op == "forall":
            return self._forall(*args[0].args)
        return OPERATIONS[op](*map(self, args))

    def _applied(self, function: Term, *values: Any) -> Any:
        """Sums inside need axes beyond those of the arguments."""
        depth = max((value.ndim - 1 for value in values if isinstance(value, np.ndarray)), default=0)
        inner = self.binding(zip(function.args, values, strict=False))
        inner.axes = (*[1] * (depth - len(self.axes)), *self.axes)
        return inner(function.args[-1])

    def _sum(self, low: Array, high: Array, summand: Term) -> Any:
        (index, body), axis = summand.args, -high.ndim
        outer = [self.bound[variable] for variable in summand.free if variable in self.bound]
        if low.size == 1 < high.size == len(high) and all(getattr(v, "ndim", 99) < high.ndim for v in outer):
            # Only the end moves, so these are the partial sums of one series.
            k = self.once(integers, low.item() - 1, max(high.max().item(), low.item()), high.ndim - 1)
            terms = np.where(k >= low, self.binding([(index, k)])(body), 0)
            return terms.cumsum(axis).take(np.maximum(high.ravel() - low.item() + 1, 0), axis)
        inner = self.axis(index, low.min(), high.max())
        k = inner.bound[index]
        if low.size == high.size == 1 and index in body.free:
            return _along(inner(body), k).sum(axis=0)
        return np.where((low <= k) & (k <= high), inner(body), 0).sum(axis=0)

    def binding(self, values: Iterable[tuple[Term, Any]]) -> Scope:
        return Scope(
            self.symbols, self.window, self.kept, {**self.bound, **dict(values)}, self.axes, self.known
        )

    def axis(self, index: Term, low: int, high: int) -> Scope:
        if prod(axes := (max(int(high - low) + 1, 0), *self.axes)) > CELLS:
            raise TooLarge
        inner = self.binding([(index, self.once(integers, int(low), int(high), len(axes)))])
        inner.axes = axes
        return inner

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
        inner = self.ranging(variable, premises(body)[0])
        return _along(inner(body), inner(variable)).all(axis=0)
