"""Recurrences, solved for many rounds at once: on floats for `search`, and on balls for `audit`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from proofcheck.kernel.terms import ONE, ZERO, Term

_PARTS = {"mul": "scale", "add": "shift", "max": "floor"}
FAR = 1e300  # a float for no limit; infinity would not survive a product with 0


class Unsupported(Exception):
    """The term is not of a form that can be computed for many rounds at once."""


@dataclass(frozen=True)
class Map:
    """z ↦ scale·z + shift, kept between `floor` and `ceiling`. Any part may be missing.

    Averages, sums, running maxima and projected steps all have this form. So has one map after another.
    Each part has a row for each round, or a single one that stands for all.
    """

    scale: Any = None
    shift: Any = None
    floor: Any = None
    ceiling: Any = None

    @classmethod
    def read(cls, term: Term, previous: Term, symbol: Term, value: Callable[[Term], Any]) -> Self:
        """The term as such a map of the symbol's `previous` entry. `value` computes the rest of it."""
        if symbol not in term.free:
            return cls(value(ZERO), value(term))
        if term is previous:
            return cls()
        inner, *others = sorted(term.args, key=lambda arg: symbol not in arg.free) or [term]
        if term.op not in (*_PARTS, "neg") or any(symbol in other.free for other in others):
            raise Unsupported
        step = cls.read(inner, previous, symbol, value)
        if term.op == "neg":
            scale, shift, floor, ceiling = (None if part is None else -part for part in step)
            return cls(-value(ONE) if scale is None else scale, shift, ceiling, floor)
        for other in others:
            step = step.then(cls(**{_PARTS[term.op]: value(other)}))
        return step

    def __iter__(self) -> Iterator[Any]:
        return iter((self.scale, self.shift, self.floor, self.ceiling))

    def __getitem__(self, rounds: slice) -> Self:
        return type(self)(*[None if part is None else self.rows(part, rounds) for part in self])

    def __call__(self, z: Any) -> Any:
        z = self._affine(z)
        z = z if self.floor is None else self.larger(z, self.floor)
        return z if self.ceiling is None else self.smaller(z, self.ceiling)

    def _scaled(self, z: Any) -> Any:
        return z if self.scale is None else z * self.scale

    def _affine(self, z: Any) -> Any:
        return self._scaled(z) if self.shift is None else self._scaled(z) + self.shift

    def then(self, other: Self) -> Self:
        return type(self)(
            other.scale if self.scale is None else other._scaled(self.scale),
            other.shift if self.shift is None else other._affine(self.shift),
            *self._limits(other),
        )

    def _limits(self, other: Self) -> tuple[Any, Any]:
        """The floor and the ceiling of this map and then the other."""
        limited = self.floor is not None or self.ceiling is not None
        if limited and other.scale is not None and not self.is_nonnegative(other.scale):
            return self.turned(other)
        return (
            other.floor if self.floor is None else other(self.floor),
            other.ceiling if self.ceiling is None else other(self.ceiling),
        )

    def scan(self, start: Any, count: int) -> Any:
        """z_0, …, z_count. Pairs of rounds are joined into one, and those between are filled in after."""
        if not count:
            return start
        paired = count - count % 2
        even = self[0:paired:2].then(self[1:paired:2]).scan(start, count // 2) if paired else start
        return self.interleaved(even, self[::2](self.rows(even, slice((count + 1) // 2))), count + 1)

    # What depends on the kind of number. These are for plain arrays.

    larger: ClassVar[Any] = staticmethod(np.maximum)
    smaller: ClassVar[Any] = staticmethod(np.minimum)

    def turned(self, other: Self) -> tuple[Any, Any]:
        """The limits where a negative scale may exchange them."""
        floor = other(-FAR if self.floor is None else self.floor)
        ceiling = other(FAR if self.ceiling is None else self.ceiling)
        return np.minimum(floor, ceiling), np.maximum(floor, ceiling)

    @staticmethod
    def is_nonnegative(part: Any) -> bool:
        return not (part < 0).any()

    @staticmethod
    def rows(part: Any, rounds: slice) -> Any:
        return part[rounds] if part.ndim == 3 and len(part) > 1 else part

    @staticmethod
    def interleaved(even: Any, odd: Any, count: int) -> Any:
        both = np.empty((count, *odd.shape[1:]))
        both[::2], both[1::2] = even, odd
        return both
