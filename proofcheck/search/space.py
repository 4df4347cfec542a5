"""The runs that are searched. Genes in [0, 1] spell out all that the equations leave open."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Array

DIGITS = 6

# A gene picks a point between evenly spaced knots. A repeated knot makes that very value likely.
WEIGHT = (0, 0, 0.25, 0.5, 0.75, 0.9, 0.99, 0.999, 0.9999)
SHARE = (0, 0, 0.5, 1, 1, 1, 1)
PLACE = (-1, -1, 0, 1, 1)
SIGNED = (-1, -1, -0.6, -0.3, -0.1, 0, 0, 0, 0.1, 0.3, 0.6, 1, 1)
NUMBER = (-100, -2, -1, 0, 0, 0.1, 0.5, 0.9, 1, 1, 2, 10, 1000)
POWER = (-1, 0, 0, 0.5, 1)
BLOCK, ACTIVE = (0, 0, 1), (0, 1, 1)  # as powers of T


@dataclass(frozen=True)
class Shape:
    """T rounds made from `period` free gradients and weights. F is a box, or the simplex of the plane.

    periodic   they repeat
    burst      after some silent rounds they come once, and the last ones stay
    power-law  after some silent rounds the gradients repeat in blocks, scaled by a power of t

    An integer parameter is the same in all runs of a shape: about T^stretch above its least value.
    """

    T: int
    period: int
    d: int = 1
    simplex: bool = False
    kind: str = "periodic"
    stretch: float = 0


def shapes(rounds: int) -> list[Shape]:
    """Simplest first, and none longer than `rounds`."""
    short = [Shape(T, T) for T in (1, 2, 3, 4, 6, 10)]
    short += [Shape(T, T, 2, simplex) for simplex in (False, True) for T in (1, 3)]
    lengths = sorted({max(1, rounds // 32), max(1, rounds // 4), rounds})
    kinds = [(1, "power-law"), (2, "periodic"), (3, "periodic"), (2, "burst"), (2, "power-law")]
    long = [Shape(T, period, kind=kind) for T in lengths if T > 10 for period, kind in kinds]
    return [shape for shape in short if shape.T <= rounds] + long


class Genes:
    """The inputs of many runs, as short decimals. The last axis counts the runs.

    Each input has the row that `layout` gave its name when it was first read. A missing row reads as ½.
    """

    def __init__(self, rows: Array, layout: dict[object, int], shape: Shape, digits: int = DIGITS) -> None:
        self.rows, self.layout, self.shape, self.digits = rows, layout, shape, digits
        self.count = rows.shape[1]
        self.t = np.arange(max(shape.T, shape.d) + 2)[:, None]  # a sequence's rows

    def between(self, name: object, knots: Sequence[float]) -> Array:
        n = self.layout.setdefault(name, len(self.layout))
        gene = self.rows[n] if n < len(self.rows) else np.full(self.count, 0.5)
        return np.asarray(np.interp(gene * (len(knots) - 1), range(len(knots)), knots))

    def pattern(self, name: object, width: int, knots: Sequence[float], period: int = 0) -> Array:
        places = range(period or self.shape.period)
        return np.array([[self.between((name, k, i), knots) for i in range(width)] for k in places])

    def short(self, x: Array) -> Array:
        unit = 10 ** (self.digits - 1 - np.floor(np.log10(np.where(x == 0, 1, abs(x)))))
        return np.asarray(np.rint(x * unit) / unit)

    @cached_property
    def radius(self) -> Array:
        """Of the box."""
        return self.short(10 ** self.between("#radius", (-1, 1)))

    def number(self, name: object, low: Array | None, high: Array | None, ends: tuple[bool, bool]) -> Array:
        """`ends` says whether the number may equal each of its limits."""
        if low is not None and high is not None:
            return self.short(low + self.between(name, WEIGHT + (1, 1) * ends[1]) * (high - low))
        if low is not None:
            power = self.between(name, (-3 - ends[0], 3))
            return self.short(low + np.where(power < -3, 0, self.radius * 10**power))
        if high is not None and (high > 0).all():  # other hypotheses may want it ≥ 0
            return self.short(high * self.between(name, (-2, *WEIGHT) + (1, 1) * ends[1]))
        return self.short(
            self.between(name, NUMBER) if high is None else high - abs(self.between(name, NUMBER))
        )

    def points(self, name: object, period: int, factor: Array | int = 1) -> Array:
        """Points of F, or that far outside it."""
        places = self.pattern(name, self.shape.d, PLACE, period) * factor
        share = np.round((1 + places[:, :1]) / 2, self.digits)
        return (
            np.concatenate([share, 1 - share], 1) if self.shape.simplex else self.short(self.radius * places)
        )

    def shares(self, name: object, width: int, trend: int) -> tuple[Array, Array]:
        """A pattern between 0 and 1, and its turns. With a `trend`, it never falls (1) or rises (−1)."""
        pattern = self.pattern(name, width, SHARE)
        if trend:
            return np.sort(pattern, axis=0)[::trend], self._holding
        return pattern, self._holding if self.shape.kind == "burst" else self._repeating

    def signed(self, name: object, width: int) -> Array:
        """Gradients, or any sequence with no range, by round."""
        pattern = self.short(10 ** self.between((name, "size"), (-2, 2)) * self.pattern(name, width, SIGNED))
        if self.shape.kind == "periodic":
            return self.spread(pattern, self._repeating)
        if self.shape.kind == "burst":
            values = self.spread(pattern, self._holding)
        else:
            turn = (self.t - 1) // self._length("#block", BLOCK) % self.shape.period
            decay = np.exp(-np.log(np.maximum(self.t, 1)) * self.between("#decay", POWER))
            # Rounded to a fixed place, which costs less than to a number of digits.
            unit = 10 ** (self.digits - np.floor(np.log10(decay.min(axis=0))))
            values = self.spread(pattern, turn) * (np.rint(decay * unit) / unit)[:, None]
        return np.asarray(values * (self.t > self._silence)[:, None])

    def spread(self, pattern: Array, turn: Array) -> Array:
        """In each round and run, the pattern's entry whose turn it is."""
        if turn.shape[1] == 1 or len(pattern) == 1:
            return np.asarray(pattern[turn[:, 0] % len(pattern)])
        values: Array = pattern[0]
        for k in range(1, len(pattern)):
            values = np.where((turn == k)[:, None], pattern[k], values)
        return values

    def _length(self, name: str, knots: Sequence[float]) -> Array:
        return np.asarray(np.rint(self.shape.T ** self.between(name, knots)), int)

    @cached_property
    def _silence(self) -> Array | int:
        return 0 if self.shape.kind == "periodic" else self.shape.T - self._length("#active", ACTIVE)

    @property
    def _repeating(self) -> Array:
        return (self.t - 1) % self.shape.period

    @cached_property
    def _holding(self) -> Array:
        return np.asarray(np.clip(self.t - 1 - self._silence, 0, self.shape.period - 1))
