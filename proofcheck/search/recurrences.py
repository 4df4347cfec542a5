"""A recurrence z_t = clip(a_t·z_{t−1} + b_t, low_t, high_t), solved in about 3√T steps on arrays.

Running averages, running maxima and clipped steps all have this form, and so does any composition of them.
"""

from __future__ import annotations

from collections.abc import Callable
from math import isqrt
from typing import Any, NamedTuple

import numpy as np

from proofcheck.kernel.terms import Term

from .arrays import Array, Scope

FAR = 1e300  # stands for no limit; infinity would not survive a product with 0
SHORT = 16  # rounds for which a plain loop is faster


class Map(NamedTuple):
    """z ↦ clip(a·z + b, *limits)."""

    a: Any
    b: Any
    limits: tuple[Any, Any] | None = None

    def __call__(self, z: Any) -> Any:
        z = self.a * z + self.b
        return z if self.limits is None else np.minimum(np.maximum(z, self.limits[0]), self.limits[1])

    def after(self, first: Map) -> Map:
        a, b = self.a * first.a, self.a * first.b + self.b
        if first.limits is None:
            return Map(a, b, self.limits)
        ends = self(first.limits[0]), self(first.limits[1])
        return Map(a, b, (np.minimum(*ends), np.maximum(*ends)))

    def each(self, change: Callable[[Array], Array]) -> Map:
        limits = None if self.limits is None else (change(self.limits[0]), change(self.limits[1]))
        return Map(change(self.a), change(self.b), limits)


def read(term: Term, previous: Term, symbol: Term, scope: Scope) -> Map | None:
    """The term as such a map of `previous`, if it is one and reads the symbol nowhere else."""
    if term is previous:
        return Map(1, 0)
    moving = [arg for arg in term.args if symbol in arg.free]
    fixed = [scope(arg) for arg in term.args if symbol not in arg.free and term.op in ("add", "mul", "max")]
    if len(moving) != 1 or term.op not in ("add", "mul", "max", "neg"):
        return None
    if (inner := read(moving[0], previous, symbol, scope)) is None:
        return None
    if term.op == "add":
        return Map(1, sum(fixed[1:], fixed[0])).after(inner)
    if term.op == "max":
        return Map(1, 0, (fixed[0], FAR)).after(inner)
    for factor in fixed or [-1]:
        inner = Map(factor, 0).after(inner)
    return inner


def solve(step: Map, start: Array, count: int) -> Array:
    """z_1, …, z_count. Each part of the map has a row for each of these rounds, or is the same in all."""
    size = count if count <= SHORT else isqrt(count) + 1
    blocks = -(-count // size)

    def by_place(part: Array) -> Array:
        """Row k has the k-th round of every block."""
        if np.ndim(part) < 3 or len(part) == 1:
            return np.broadcast_to(part, (size, 1, *np.shape(np.atleast_2d(part))[-2:]))
        padded = np.concatenate([part, part[: blocks * size - count]])
        return padded.reshape(blocks, size, *part.shape[1:]).swapaxes(0, 1)

    parts = step.each(by_place)
    places = [parts.each(lambda part, k=k: part[k]) for k in range(size)]  # type: ignore[misc]
    z = np.empty((size + 1, blocks, *start.shape))
    z[0, 0] = start
    if blocks > 1:
        whole = places[0]
        for place in places[1:]:
            whole = place.after(whole)
        whole = whole.each(lambda part: np.broadcast_to(part, z[0].shape))
        for n in range(1, blocks):
            z[0, n] = whole.each(lambda part, n=n: part[n - 1])(z[0, n - 1])  # type: ignore[misc]
    for k, place in enumerate(places):
        z[k + 1] = place(z[k])
    return z[1:].swapaxes(0, 1).reshape(-1, *start.shape)[:count]
