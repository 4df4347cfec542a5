"""Exact real numbers: a rigorous ball, and a record of how the number was made.

Nearly every comparison is settled by the balls. For the rest, `sign.py` reads the record.
The conventions are the kernel's: x/0 = 0, 0⁰ = 1, and the root or logarithm of a negative is 0.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, wraps
from typing import Any, TypeAlias, TypeVar, cast

from flint import arb, ctx, fmpq, fmpz

from proofcheck.exact.history import PRECISION, TRANSCENDENTAL, sharpen
from proofcheck.exact.sign import sign_of_difference

Number: TypeAlias = "Real | int | Fraction | Decimal | fmpq | str"
Formula = TypeVar("Formula", bound=Callable[..., "Real"])

SMALL = 512  # bits up to which a fused formula keeps a rational in full
LARGE = 4096  # the same for a power

ctx.prec = max(ctx.prec, PRECISION)  # balls are rigorous at any precision; this one makes them useful
_serials = itertools.count(1)


class Real:
    """An exact real number. Make one with `real`; compare and combine them as usual."""

    __slots__ = ("args", "ball", "exact", "op", "precision", "serial")

    def __init__(
        self, ball: arb, exact: fmpq | None, op: str | Callable[..., Real] = "", args: tuple[Any, ...] = ()
    ) -> None:
        self.ball = ball
        self.exact = exact  # the value, if it is known to be rational
        self.op = op  # the name of an operation on `args`, or a function that makes the number from them
        self.args = args
        self.precision = PRECISION
        self.serial = next(_serials) if exact is None else 0

    def __add__(self, other: Number) -> Real:
        y = other if type(other) is Real else real(other)
        a, b = self.exact, y.exact
        if a is not None:
            if b is not None:
                return _rational(a + b)
            if not a:
                return y
        elif b is not None and not b:
            return self
        return Real(self.ball + y.ball, None, "+", (self, y))

    def __sub__(self, other: Number) -> Real:
        y = other if type(other) is Real else real(other)
        if y is self:
            return ZERO
        if y.exact is not None:
            if self.exact is not None:
                return _rational(self.exact - y.exact)
            if not y.exact:
                return self
        return Real(self.ball - y.ball, None, "-", (self, y))

    def __mul__(self, other: Number) -> Real:
        y = other if type(other) is Real else real(other)
        a, b = self.exact, y.exact
        if a is not None:
            if b is not None:
                return _rational(a * b)
            if not a:
                return ZERO
        elif b is not None and not b:
            return ZERO
        if self.op == "exp" == y.op:  # algebra would take the two for unrelated numbers
            return real(self.args[0] + y.args[0]).exp()
        return Real(self.ball * y.ball, None, "*", (self, y))

    def __truediv__(self, other: Number) -> Real:
        y = other if type(other) is Real else real(other)
        if (self.exact is not None and not self.exact) or not y._separate():
            return ZERO
        if self.exact is not None and y.exact is not None:
            return _rational(self.exact / y.exact)
        return Real(self.ball / y.ball, None, "/", (self, y))

    def __pow__(self, n: int) -> Real:
        if not isinstance(n, int):
            raise TypeError(f"an exponent must be an integer, not {n!r}")
        if n <= 0:
            return ONE / self**-n if n else ONE
        a = self.exact
        if a is not None and (a.height_bits() - 1) * (n - 2) <= LARGE:
            return _rational(a**n)
        ball = self.ball**n
        if not ball.is_finite():  # Arb's power gives up on a ball around zero
            return self ** (n // 2) * self ** (n - n // 2) if n > 1 else self
        return Real(ball, None, "^", (self, real(n)))

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: Number) -> Real:
        return real(other) - self

    def __rtruediv__(self, other: Number) -> Real:
        return real(other) / self

    def __neg__(self) -> Real:
        return ZERO - self

    def __abs__(self) -> Real:
        return -self if self.sign() < 0 else self

    def sqrt(self) -> Real:
        if self._separate() <= 0:
            return ZERO
        a = self.exact
        if a is not None and a.q.is_square() and a.p.is_square():
            return _rational(a.sqrt())
        if self.op == "^" and self.args[1] == 2:  # algebra would not see through the root
            return abs(real(self.args[0]))
        return Real(self.ball.sqrt(), None, "sqrt", (self,))

    def log(self) -> Real:
        if self.op == "exp":
            return real(self.args[0])
        return ZERO if self._separate() <= 0 or self == 1 else self._transcendental("log")

    def exp(self) -> Real:
        if self.op == "log":
            return real(self.args[0])
        return self._transcendental("exp") if self else ONE

    def _transcendental(self, op: str) -> Real:
        if self.exact is not None:
            return _at_rational(op, self.exact)
        return Real(TRANSCENDENTAL[op](self.ball), None, op, (self,))

    def compare(self, other: Number, tie: tuple[Real, Real] | None = None) -> int:
        """The sign of self − other. `tie` may name two numbers known to be equal, from which these grew."""
        y = other if type(other) is Real else real(other)
        if self.ball < y.ball:
            return -1
        if self.ball > y.ball:
            return 1
        if y is self:
            return 0
        if self.exact is not None and y.exact is not None:
            return (self.exact > y.exact) - (self.exact < y.exact)
        if self.op == y.op in ("sqrt", "log", "exp"):
            return Real.compare(*self.args, *y.args)
        for root, z, way in (self, y, 1), (y, self, -1):
            if root.op == "sqrt" and z.exact is not None and z.exact > 0:
                return way * Real.compare(root.args[0], z * z)
        return sign_of_difference(self, y, tie)

    def sign(self) -> int:
        return self.compare(ZERO)

    def _separate(self) -> int:
        """The sign, with the ball shrunk until it shows a nonzero one, so that Arb can divide by it."""
        sign = self.compare(ZERO)
        while sign and not (self.ball > 0 or self.ball < 0):
            sharpen([self], 4 * self.precision)
        return sign

    def __lt__(self, other: Number) -> bool:
        return self.compare(other) < 0

    def __le__(self, other: Number) -> bool:
        return self.compare(other) <= 0

    def __gt__(self, other: Number) -> bool:
        return self.compare(other) > 0

    def __ge__(self, other: Number) -> bool:
        return self.compare(other) >= 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Real | int | Fraction | Decimal | fmpq | float):
            return NotImplemented
        return self.compare(cast(Number, other)) == 0

    def __bool__(self) -> bool:
        return self.sign() != 0

    def decimal(self, digits: int = 20) -> str:
        """The number to `digits` significant digits, off by less than one unit in the last."""
        if not self:
            return "0"
        while self.ball.rel_accuracy_bits() < digits * 10 // 3 + 5:
            sharpen([self], 4 * self.precision)
        return self.ball.mid().str(digits, radius=False, more=True)

    def __float__(self) -> float:
        return float(self.decimal())

    def __str__(self) -> str:
        return self.decimal() if self.exact is None or self.exact.height_bits() > 64 else str(self.exact)

    def __repr__(self) -> str:
        """For a rational, the literal that `real` reads back; otherwise its first digits."""
        if self.exact is None:
            return f"<{self.decimal()}>"
        return str(self.exact) if self.exact.q == 1 else f"'{self.exact}'"


def real(x: Number) -> Real:
    """The exact value of an integer, a fraction, or a text such as "0.9", "1e-3" or "1/3"."""
    if isinstance(x, Real):
        return x
    if isinstance(x, int | fmpz):
        return _integer(x)
    if isinstance(x, fmpq):
        return _rational(x)
    if isinstance(x, float):
        raise TypeError(
            f"{x} is a float, which is not exact: write '{x}' for the decimal, "
            f"or Fraction({x}) for the binary value"
        )
    try:
        fraction = x if isinstance(x, Fraction) else Fraction(x)
    except (ValueError, ZeroDivisionError, OverflowError):
        raise ValueError(f"{x!r} is not a number such as '0.9', '1e-3' or '1/3'") from None
    return _rational(fmpq(int(fraction.numerator), int(fraction.denominator)))


def sqrt(x: Number) -> Real:
    return real(x).sqrt()


def log(x: Number) -> Real:
    return real(x).log()


def deferred(ball: arb, make: Callable[..., Real], args: tuple[Any, ...]) -> Real:
    """The number `make(*args)`, known to lie in `ball`. It is made only if the ball is not enough."""
    if ball.is_zero():
        return ZERO
    return Real(ball, None, make, args) if ball.is_finite() else make(*args)


def fused(formula: Formula) -> Formula:
    """Run a formula of + − × / on the balls alone, and record it as one step instead of many.

    This keeps long recurrences fast and small: their rationals are not written out once they grow.
    The formula must not compare numbers, and must take every number that it uses as an argument.
    """

    @wraps(formula)
    def step(*args: Real) -> Real:
        for x in args:
            if x.exact is None or x.exact.height_bits() > SMALL:
                return deferred(cast(arb, formula(*[x.ball for x in args])), formula, args)
        return formula(*args)

    return cast(Formula, step)


def _rational(a: fmpq) -> Real:
    return Real(arb(a), a)


@lru_cache(maxsize=1024)
def _integer(n: int | fmpz) -> Real:
    return _rational(fmpq(n))


@lru_cache(maxsize=1024)
def _at_rational(op: str, a: fmpq) -> Real:
    """One object for each logarithm or exponential, so that equal ones cancel."""
    return Real(TRANSCENDENTAL[op](arb(a)), None, op, (_rational(a),))


ZERO = real(0)
ONE = real(1)
