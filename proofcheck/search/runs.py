"""Many runs in floats. The optimiser is not written here: it follows the equations in the hypotheses."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from proofcheck.kernel.terms import Term

from .arrays import OPERATIONS, Array, Scope
from .problem import Problem
from .space import Draw

Step = Callable[[int, Array], Array]  # of the round and the sequence's previous value


class Runs:
    """A table has rows for rounds 0..T + 1, then coordinates, then runs. It is filled when first read."""

    def __init__(self, problem: Problem, draw: Draw) -> None:
        self.problem, self.draw = problem, draw
        self.T, self.d = draw.shape.T, draw.shape.d
        self.table = cache(self._table)
        self.u = self._best_comparator() * self._factor("u")
        symbols: dict[str, Any] = {name: partial(self._entry, name) for name in ("g", "m", "v", "vhat")}
        symbols |= {name: partial(self._entry, name, i=np.array([1])) for name in ("b", "alpha_t")}
        symbols |= {
            "T": np.array([self.T]),
            "d": np.array([self.d]),
            "D": (np.ones(1) if draw.shape.simplex else 2 * draw.radius) * self._factor("D"),
            "G": abs(draw.g).max(axis=(0, 1)) * self._factor("G"),
            "u": partial(self._entry, "u", np.array([1])),
            "x": lambda t: partial(self._entry, "x", t),
            "coord": lambda p, i: p(i),
            "F": lambda p: np.array([True]),
            "mix": lambda p, p2, theta: lambda i: p(i) + theta * (p2(i) - p(i)),
            "ell": self._loss,
        }
        self.scope = Scope(symbols | draw.numbers, range(self.T + 2))

    def _factor(self, name: str) -> Any:
        return self.draw.factors.get(name, 1)

    def _best_comparator(self) -> Array:
        total = self.draw.g.sum(axis=0)
        if self.draw.shape.simplex:
            return np.asarray(np.arange(self.d)[:, None] == total.argmin(axis=0), float)
        return np.where(total < 0, self.draw.radius, -self.draw.radius)

    def _loss(self, t: Array, p: Callable[[Array], Array]) -> Any:
        coordinates = np.arange(1, self.d + 1)[:, None]
        return self._factor("ell") * sum(self._entry("g", t, i) * p(i) for i in coordinates)

    def _entry(self, name: str, t: Array, i: Array) -> Array:
        table = self.table(name)
        inside = (0 <= t) & (t <= self.T + 1) & (1 <= i) & (i <= self.d)
        entries: Array = table[(t * inside)[..., 0], ((i - 1) * inside)[..., 0]]
        return entries if inside.all() else entries * inside

    def _table(self, name: str) -> Array:
        table = np.zeros((self.T + 2, *self.draw.start.shape))
        if name == "x":
            self._descend(table)
        elif name == "vhat" and self.problem.adam:
            return self.table("v")
        elif name in self.problem.equations:
            left, right = self.problem.equations[name].args
            symbol, *indices = left.args
            scope = self._all_rounds(indices, first=1)
            if symbol in right.free:
                step = self._step(right, symbol, scope)
                for t in range(self.T):
                    table[t + 1] = step(t, table[t])
            else:
                table[1:-1] = self._by_round(scope(right))
            table *= self._factor(name)
        else:
            table[1:-1] = {"g": self.draw.g, "b": self.draw.b[:, None], "u": self.u}[name]
        return table

    def _descend(self, x: Array) -> None:
        *indices, y = self.problem.step.args[0].args
        symbol = next(variable for variable in y.free if variable.name == "x")
        step, stride = self._step(y, symbol, self._all_rounds(indices, first=2)), self.draw.factors.get("y")
        high, low = self.draw.radius, -self.draw.radius
        x[1] = self.draw.start
        for t in range(1, self.T + 1):
            y_t = step(t - 1, x[t])
            if stride is not None:
                y_t = x[t] + stride * (y_t - x[t])
            if self.draw.shape.simplex:  # the segment from (0, 1) to (1, 0)
                q = OPERATIONS["sqrt"](self.table("vhat")[t])
                first = np.clip((q[0] * y_t[0] + q[1] * (1 - y_t[1])) * OPERATIONS["inv"](q.sum(0)), 0, 1)
                first[~q.any(axis=0)] = 1  # any point would do; this is the exact optimiser's
                x[t + 1] = first, 1 - first
            else:
                np.minimum(np.maximum(y_t, low), high, out=x[t + 1])

    def _all_rounds(self, indices: list[Term], first: int) -> Scope:
        t = np.arange(first, first + self.T)[:, None, None]
        return self.scope.binding(zip(indices, (t, np.arange(1, self.d + 1)[:, None]), strict=False))

    def _by_round(self, value: Array) -> Array:
        return np.broadcast_to(value, self.draw.g.shape)

    def _step(self, term: Term, symbol: Term, scope: Scope) -> Step:
        """The right side of a recurrence. All that does not depend on `symbol` is computed beforehand."""
        if symbol not in term.free:
            rows = list(self._by_round(scope(term)))
            return lambda t, previous: rows[t]
        if term.op not in OPERATIONS:
            return lambda t, previous: previous
        operation, parts = OPERATIONS[term.op], [self._step(arg, symbol, scope) for arg in term.args]
        return lambda t, previous: operation(*[part(t, previous) for part in parts])
