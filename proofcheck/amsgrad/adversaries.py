"""Gradients that press on the proof. The endless sequences are for one coordinate; `play` joins them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, cycle, islice, repeat
from operator import add

from proofcheck.amsgrad.losses import PiecewiseLinear
from proofcheck.amsgrad.vectors import Numbers, Vector, vector
from proofcheck.exact import ZERO, Number, Real, real, sqrt


def play(T: int, *coordinates: Iterable[Number]) -> list[Vector]:
    """The gradients of T rounds, from one sequence for each coordinate."""
    return [vector(g) for g in islice(zip(*coordinates, strict=False), T)]


def sign_flips(size: Number, period: int = 1) -> Iterator[Real]:
    """The gradient turns round every `period` rounds, so the momentum points the wrong way."""
    return cycle([real(size)] * period + [-real(size)] * period)


def rare_spikes(height: Number, period: int, rest: Number = 0) -> Iterator[Real]:
    """One large gradient in each period: v decays in between, and v̂ must not."""
    return cycle(vector([height] + [rest] * (period - 1)))


def reddi(C: int) -> Iterator[Real]:
    """Reddi, Kale and Kumar's C, −1, …, −1 with period C, on which Adam heads for the worst point."""
    return rare_spikes(C, C, -1)


def zero_prefix(length: int, then: Iterable[Real]) -> Iterator[Real]:
    """The scale q stays 0 for `length` rounds."""
    return chain(repeat(ZERO, length), then)


def dead() -> Iterator[Real]:
    return repeat(ZERO)


def magnitudes(digits: Iterable[Number], exponents: Iterable[int]) -> Iterator[Real]:
    """digit·10^exponent, each list repeated."""
    return (real(digit) * real(10) ** exponent for digit, exponent in zip(cycle(digits), cycle(exponents)))


def scale_ties(first: Number, beta2: Number, signs: Iterable[int] = (1, -1)) -> Iterator[Real]:
    """v_t = v̂_{t−1} in every round after the first. The gradients are rational if 1 − β₂ is a square."""
    return chain([real(first)], (sign * sqrt(1 - real(beta2)) * first for sign in cycle(signs)))


def watcher(centre: Numbers, size: Number = 1) -> Callable[[Vector], Vector]:
    """Sees x_t, and answers with the gradient that costs most against the point `centre`."""
    c, g = vector(centre), real(size)
    # Either answer will do near the centre, so no tie is decided.
    return lambda x: tuple(-g if x_i.ball < c_i.ball else g for x_i, c_i in zip(x, c, strict=True))


def distance(centre: Numbers, size: Number = 1) -> PiecewiseLinear:
    """ℓ(p) = size·max_i |p_i − centre_i|, which has kinks, one of them at its minimum."""
    c = vector(centre)
    slopes = [real(size), -real(size)]
    return PiecewiseLinear(
        ([slope if j == i else ZERO for j in range(len(c))], -slope * c_i)
        for i, c_i in enumerate(c)
        for slope in slopes
    )


def potential(T: int, centre: Numbers, D: Number, size: Number = 1) -> Callable[[Vector], Vector]:
    """Forces a regret of d·D·size·√(T/12) on any learner in a cube of width D. Call it once in each round.

    Each sign is the one that does not lower a quartic potential of the sum s of the signs so far.
    """
    c, g, width, scale = vector(centre), real(size), real(D), sqrt(3 * T) ** 3
    sums, rounds = [0] * len(c), count(1)

    def gradient(x: Vector) -> Vector:
        t = next(rounds)
        pulls = [real(s * (3 * T + 6 * t - 2 - 2 * s**2)) / scale for s in sums]
        signs = [
            1 if 2 * (x_i - c_i) / width + pull >= 0 else -1
            for x_i, c_i, pull in zip(x, c, pulls, strict=True)
        ]
        sums[:] = map(add, sums, signs)
        return tuple(sign * g for sign in signs)

    return gradient
