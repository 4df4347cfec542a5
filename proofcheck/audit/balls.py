"""Rigorous enclosures of many real numbers at once, in NumPy's doubles.

An array has a row for each round and a column for each coordinate, or a single one that stands for all.
Each number lies within `radius` of its midpoint. What cannot be enclosed becomes NaN or infinite, and then
decides nothing. An exact 0 stays exact, since the kernel's z/0 = 0 needs that.

Only IEEE 754's promises about + − × / √ are used: each is off by at most U of its result, or underflows.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self

import numpy as np
from flint import arb

from proofcheck.runs.recurrences import Map, Unsupported

from .log import Array, Log

U = 2.0**-53
UP = 1 + 2.0**-45  # covers the few roundings made in computing a radius


class Ball:
    """A double and a radius. It allows for each rounding twice: ours, and that of a user's float64."""

    name, unit = "float64", 2 * U
    tiny = 2.0**-960  # more than any underflow loses
    sharp: arb | None = None  # for a single number, a narrower ball

    def __init__(self, *parts: Array) -> None:
        self.parts = parts
        self.mid, self.radius = parts[:2]

    @classmethod
    def near(cls, mid: Any, remainder: Any = 0.0) -> Self:
        """The numbers mid + remainder, where the remainder was rounded, but not to 0."""
        mid, remainder = np.atleast_2d(np.asarray(mid, float), remainder)
        return cls(mid, np.abs(remainder) * UP + cls.tiny * (remainder != 0))

    @classmethod
    def of(cls, log: Log) -> Self:
        rows, columns = log.floats.shape
        mid = np.array(
            log.floats, float, order="F" if rows > columns else "C"
        )  # NumPy likes long inner loops
        return cls.near(mid, log.remainders if log.remainders.any() else 0.0)

    @classmethod
    def around(cls, x: arb) -> Self:
        mid = float(x)
        ball = cls.near(mid, float(x - mid))
        ball = ball.wider(0 if x == mid else float(x.rad()) + cls.tiny)
        ball.sharp = x
        return ball

    def full(self, shape: tuple[int, ...]) -> Self:
        return self.each(lambda a: np.broadcast_to(a, shape))

    def wider(self, more: Any) -> Self:
        return type(self)(self.mid, (self.radius + more) * UP, *self.parts[2:])

    def each(self, f: Callable[..., Any], *others: Ball) -> Self:
        """Rearrange the numbers, by doing the same to each of their parts."""
        return type(self)(*map(f, self.parts, *(other.parts for other in others)))

    def __getitem__(self, rows: slice) -> Self:
        return self if self.mid.size == 1 else self.each(lambda a: a[rows] if len(a) > 1 else a)

    @cached_property
    def size(self) -> Array:
        """No number is larger than this times UP."""
        return np.abs(self.mid) + self.radius

    def __neg__(self) -> Self:
        return type(self)(-self.mid, self.radius, *(-a for a in self.parts[2:]))

    def __abs__(self) -> Self:
        return type(self)(np.abs(self.mid), self.radius, *(a * np.sign(self.mid) for a in self.parts[2:]))

    def __sub__(self, other: Self) -> Self:
        return self + -other

    def __add__(self, other: Self) -> Self:
        mid = self.mid + other.mid
        return type(self)(mid, (self.radius + other.radius + self.unit * np.abs(mid)) * UP)

    def __mul__(self, other: Self) -> Self:
        mid = self.mid * other.mid
        return type(self)(mid, self._product_radius(other, mid))

    def _product_radius(self, other: Self, mid: Array) -> Array:
        radius: Array = self.size * other.radius + other.size * self.radius + self.unit * np.abs(mid)
        return radius * UP + self.tiny * (np.minimum(self.size, other.size) > 0)

    def _corrected(self, guess: Array, correction: Array, radius: Array) -> Self:
        return type(self)(guess, (radius + np.abs(correction)) * UP)

    def inv(self) -> Self:
        """For any guess y and r = 1 − y·x with |r| ≤ 1/2, 1/x is within 2|y|r² of y + y·r."""
        y = 1 / np.where(self.size == 0, np.inf, self.mid)
        r = self.near(1) - self * self.near(y)
        radius = np.abs(y) * (r.radius + r.size * (2 * r.size + 2 * U)) + self.tiny
        return self._corrected(y, y * r.mid, np.where(r.size < 0.49, radius, np.where(self.size, np.nan, 0)))

    def sqrt(self) -> Self:
        """For any guess y and z = (x − y²)/y² with |z| ≤ 1, √x is within y·z²/2 of y + y·z/2."""
        y = np.sqrt(self.mid)
        r = self - (guess := self.near(y)) * guess
        z = r.size / y / y
        fine = z < 0.99
        radius = np.where(fine, r.radius / (2 * y) + y * z * (z + 2 * U) + self.tiny, np.sqrt(self.size))
        return self._corrected(np.where(fine, y, 0), np.where(fine, r.mid / (2 * y), 0), radius)

    def log(self) -> Self:
        """Of many numbers only roughly, from their binary exponents: no standard vouches for NumPy's."""
        if self.mid.size == 1:
            return self.around(self.arb().log())
        top = np.frexp(self.mid)[1] * 0.6931471805599453
        radius = np.where(self.radius < self.mid / 2, 0.7 + 2 * self.radius / self.mid, np.nan)
        return self.near(np.clip(np.log(self.mid), top - 0.6932, top)).wider(radius)

    def __pow__(self, n: int) -> Self:
        if n < 2:
            return self if n else self.near(1)
        root = self ** (n // 2)
        return root * root * self if n % 2 else root * root

    def powers(self, first: int, count: int) -> Self:
        """Of one number, a column of consecutive powers."""
        powers, stride = self**first, self
        while len(powers.mid) < count:
            more, stride = powers * stride, stride * stride
            powers = powers.full(more.mid.shape).each(lambda a, b: np.vstack([a, b]), more)
        return powers[:count]

    def max(self, other: Self) -> Self:
        """The larger midpoint, with the larger radius unless the balls lie apart."""
        gap, blur = self.mid - other.mid, self.radius + other.radius
        first = gap > 0
        for a, b in zip(self.parts[2:], other.parts[2:], strict=True):
            first, blur = first | (gap == 0) & (a > b), blur + np.abs(a) + np.abs(b)
        mid, radius, *rest = self.each(lambda a, b: np.where(first, a, b), other).parts
        radius = np.where(np.abs(gap) > blur * UP, radius, np.maximum(self.radius, other.radius) + 0 * gap)
        return type(self)(mid, radius, *rest)

    def min(self, other: Self) -> Self:
        return -(-self).max(-other)

    def sign(self) -> Array:
        """−1, 0 or 1; or NaN where the ball cannot tell."""
        return np.where((np.abs(self.mid) > self.radius * UP) | (self.size == 0), np.sign(self.mid), np.nan)

    def total(self, count: int) -> Self:
        """The sum of that many columns, by halves."""
        if count == 1:
            return self
        half = count // 2
        total = (self._columns(0, half) + self._columns(half, 2 * half)).total(half)
        return total + self._columns(count - 1, count) if count % 2 else total

    def _columns(self, start: int, end: int) -> Self:
        return self.each(lambda a: a[:, start:end] if a.shape[1] > 1 else a)

    def arb(self, row: int = -1, column: int = 0) -> arb:
        mid, radius, *rest = (a.item(row % a.shape[0], column % a.shape[1]) for a in self.parts)
        return sum(rest, arb(mid, radius))


class Single(Ball):
    """What a user's float32 may have made of the same formulas."""

    name, unit, tiny = "float32", 2.0**-24 + U, 2.0**-126


class Fine(Ball):
    """The midpoint is an unevaluated sum of two doubles, `mid` + `low`, where `mid` is that sum rounded.

    This gives about 30 digits, after Dekker (1971).
    """

    unit = 9 * U * U  # a product drops one term of U², and rounds terms of U, U, 2U and 3U

    @property
    def low(self) -> Array:
        return self.parts[2]

    @classmethod
    def near(cls, mid: Any, remainder: Any = 0.0) -> Self:
        mid, remainder = np.atleast_2d(np.asarray(mid, float), remainder)
        if not remainder.any():
            return cls(mid, remainder, remainder)
        mid, low = _two_sum(mid, remainder)
        return cls(mid, 4 * U * np.abs(remainder) + cls.tiny * (remainder != 0), low)

    def coarse(self) -> Ball:
        return Ball(self.mid, (self.radius + np.abs(self.low)) * UP)

    def __add__(self, other: Self) -> Self:
        high, error = _two_sum(self.mid, other.mid)
        lows = self.low + other.low
        mid, low = _two_sum(high, rest := error + lows)
        return type(self)(mid, (self.radius + other.radius + 2 * U * (np.abs(lows) + np.abs(rest))) * UP, low)

    @cached_property
    def halves(self) -> tuple[Array, Array]:
        """Two doubles of 26 bits that add up to `mid`, so that products of halves are exact."""
        scaled = self.mid * (2.0**27 + 1)
        upper = scaled - (scaled - self.mid)
        return upper, self.mid - upper

    def __mul__(self, other: Self) -> Self:
        if self.sharp is not None and other.sharp is not None:
            return self.around(self.sharp * other.sharp)  # or β^n would be n times as wide as β
        (a1, a2), (b1, b2), high = self.halves, other.halves, self.mid * other.mid
        rest = a1 * b1 - high + a1 * b2 + a2 * b1 + a2 * b2 + (self.mid * other.low + self.low * other.mid)
        mid = high + rest
        return type(self)(mid, self._product_radius(other, mid), rest - (mid - high))

    def _corrected(self, guess: Array, correction: Array, radius: Array) -> Self:
        mid, low = _two_sum(guess, correction)
        return type(self)(mid, radius * UP, low)


class BallMap(Map):
    """A recurrence on balls."""

    larger, smaller, rows = map(staticmethod, (Ball.max, Ball.min, Ball.__getitem__))  # type: ignore

    def turned(self, other: Map) -> tuple[Ball, Ball]:
        raise Unsupported  # no ball can stand for a missing limit

    @staticmethod
    def is_nonnegative(part: Ball) -> bool:
        return bool((part.sign() >= 0).all())

    @staticmethod
    def interleaved(even: Ball, odd: Ball, count: int) -> Ball:
        shape = count, max(even.mid.shape[1], odd.mid.shape[1])

        def interleave(a: Array, b: Array) -> Array:
            both = np.empty(shape, order="F" if shape[0] > shape[1] else "C")
            both[::2], both[1::2] = a, b
            return both

        return even.each(interleave, odd)


def _two_sum(a: Array, b: Array) -> tuple[Array, Array]:
    """The rounded sum, and exactly what the rounding lost."""
    total = a + b
    b_taken = total - a
    return total, (a - (total - b_taken)) + (b - b_taken)
