"""Recurrences, solved for many rounds at once."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .balls import Ball
from .log import Array


@dataclass(frozen=True)
class Map:
    """z ↦ scale·z + shift, kept between `floor` and `ceiling`, for each round. Any part may be missing.

    Averages, sums, running maxima and projected steps all have this form. So has one map after another,
    provided that no scale is negative where there is a floor or a ceiling.
    """

    scale: Ball | None = None
    shift: Ball | None = None
    floor: Ball | None = None
    ceiling: Ball | None = None

    def __iter__(self) -> Iterator[Ball | None]:
        return iter((self.scale, self.shift, self.floor, self.ceiling))

    def __getitem__(self, rounds: slice) -> Map:
        return Map(*(None if part is None else part[rounds] for part in self))

    def __call__(self, z: Ball) -> Ball:
        for operation, part in zip(("__mul__", "__add__", "max", "min"), self, strict=True):
            z = z if part is None else getattr(z, operation)(part)
        return z

    def then(self, other: Map) -> Map:
        return Map(
            other.scale if self.scale is None else Map(other.scale)(self.scale),
            other.shift if self.shift is None else Map(other.scale, other.shift)(self.shift),
            other.floor if self.floor is None else other(self.floor),
            other.ceiling if self.ceiling is None else other(self.ceiling),
        )

    def scan(self, start: Ball, count: int) -> Ball:
        """z_0, …, z_count. Pairs of rounds are joined into one, and those between are filled in after."""
        if not count:
            return start
        paired = count - count % 2
        even = self[0:paired:2].then(self[1:paired:2]).scan(start, count // 2) if paired else start
        odd = self[::2](even[: (count + 1) // 2])
        shape = count + 1, max(even.mid.shape[1], odd.mid.shape[1])

        def interleave(a: Array, b: Array) -> Array:
            both = np.empty(shape, order="F" if shape[0] > shape[1] else "C")
            both[::2], both[1::2] = a, b
            return both

        return even.each(interleave, odd)
