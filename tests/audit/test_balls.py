"""Every ball holds the exact result, for any numbers in the balls that it was made from."""

import operator
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from flint import arb, ctx

from proofcheck.audit.balls import Ball, BallMap, Fine
from proofcheck.audit.log import Log

pytestmark = [
    pytest.mark.parametrize("kind", [Ball, Fine]),
    pytest.mark.filterwarnings("ignore::RuntimeWarning"),
]
COUNT = 150


def ends(ball):
    """Of each number, the exact ends; or None, if it is not enclosed."""
    for mid, radius, *low in zip(
        *(np.broadcast_to(a, ball.size.shape).flat for a in ball.parts), strict=True
    ):
        finite = np.isfinite([mid, radius, *low]).all()
        yield [sum(map(Fraction, [mid, *low, way * radius])) for way in (-1, 1)] if finite else None


def drawn(kind, seed):
    """Ordinary numbers, near copies of each other, zeros, and some at the edges of the doubles."""
    random, shared = np.random.default_rng(seed), np.random.default_rng(0)
    mid = shared.normal(size=COUNT) * random.choice([1, -1, 1 + 2**-52, 0, 3.7], COUNT)
    mid *= 2.0 ** random.choice([0] * 9 + [40, -500, -540, -1040, 510, 1000], COUNT)
    ball = kind.near(mid, mid * 2**-53 * random.uniform(-1, 1, COUNT) * random.integers(0, 2, COUNT))
    return ball.wider(np.abs(mid) * random.choice([0, 0, 0, 1e-30, 1e-9, 0.3, 2], COUNT))


BINARY = {"__add__": operator.add, "__sub__": operator.sub, "__mul__": operator.mul, "max": max, "min": min}


@pytest.mark.parametrize("name", BINARY)
def test_binary_operations_enclose(kind, name):
    a, b = drawn(kind, 1), drawn(kind, 2)
    cases = [case for case in zip(ends(a), ends(b), ends(getattr(a, name)(b)), strict=True) if case[2]]
    assert len(cases) > 0.8 * COUNT
    for xs, ys, (low, high) in cases:
        assert all(low <= BINARY[name](x, y) <= high for x, y in product(xs, ys))


def signed_square(x):
    return x * abs(x)


def log_between(x, low, high):
    with ctx.workprec(300):
        low, x, high = (arb(z.numerator) / z.denominator for z in (low, x, high))
        return low <= x.log() <= high


UNARY = {
    "inv": lambda x, low, high: low <= (x and 1 / x) <= high,
    "sqrt": lambda x, low, high: signed_square(low) <= max(x, 0) <= signed_square(high),
    "__abs__": lambda x, low, high: low <= abs(x) <= high,
    "log": log_between,
}


@pytest.mark.parametrize("name", UNARY)
def test_unary_operations_enclose(kind, name):
    a = abs(drawn(kind, 3)) if name == "log" else drawn(kind, 3)
    cases = [case for case in zip(ends(a), ends(getattr(a, name)()), strict=True) if case[1]]
    assert len(cases) > 0.4 * COUNT
    for xs, result in cases:
        assert all(UNARY[name](x, *result) for x in [*xs, sum(xs) / 2])


def test_typed_numbers_are_enclosed(kind):
    typed = ["0.1", "1/3", "1e-999", "1." + "0" * 60 + "1", "-2.5", "1e-320", "12345678901234567890123"]
    for text, (low, high) in zip(typed, ends(kind.of(Log.of("", [typed]))), strict=True):
        assert low <= Fraction(text) <= high


def test_an_exact_zero_stays_exact_and_an_underflow_does_not(kind):
    zero, small = kind.near(0), kind.near(1e-200)
    assert ((zero * small + zero).sqrt().inv().max(-small).sign() == 0).all()
    assert np.isnan((small * small).sign()).all()


@pytest.mark.parametrize("count", [1, 2, 7, 40])
def test_a_scan_encloses_the_recurrence(kind, count):
    scale, shift = np.random.default_rng(count).uniform([0, -1], 1, (count, 2)).T
    step = BallMap(kind.near(scale[:, None]), kind.near(shift[:, None]), kind.near(-0.5), kind.near(0.75))
    series = [Fraction(0.1)]
    for a, c in zip(scale, shift, strict=True):
        series.append(min(max(Fraction(a) * series[-1] + Fraction(c), Fraction(-1, 2)), Fraction(3, 4)))
    for z, (low, high) in zip(series, ends(step.scan(kind.near(0.1), count)), strict=True):
        assert low <= z <= high and high - low < (1e-28 if kind is Fine else 1e-13)


def test_powers_and_totals_enclose(kind):
    powers = kind.around(arb("0.9")).powers(5, 11)
    exact = [Fraction("0.9") ** n for n in range(5, 16)]
    for z, (low, high) in zip(
        [*exact, sum(exact)], [*ends(powers), *ends(powers.each(np.transpose).total(11))], strict=True
    ):
        assert low <= z <= high
