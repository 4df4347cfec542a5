"""The runs that are searched. Genes in [0, 1] spell out parameters, start, schedule and gradients."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .problem import Problem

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
    """

    T: int
    period: int
    d: int = 1
    simplex: bool = False
    kind: str = "periodic"


def shapes(rounds: int) -> list[Shape]:
    """Simplest first, and none longer than `rounds`."""
    short = [Shape(T, T) for T in (1, 2, 3, 4, 6, 10)]
    short += [Shape(T, T, 2, simplex) for simplex in (False, True) for T in (1, 3)]
    lengths = sorted({max(1, rounds // 32), max(1, rounds // 4), rounds})
    kinds = [(1, "power-law"), (2, "periodic"), (3, "periodic"), (2, "burst"), (2, "power-law")]
    long = [Shape(T, period, kind=kind) for T in lengths if T > 10 for period, kind in kinds]
    return [shape for shape in short if shape.T <= rounds] + long


@dataclass(frozen=True)
class Draw:
    """The inputs of many runs, as short decimals. The last axis counts the runs."""

    shape: Shape
    numbers: dict[str, Array]  # α, β₁, β₂ and the claim's own
    factors: dict[str, Array]  # by which the symbols of dropped hypotheses are off
    radius: Array  # of the box
    start: Array  # by coordinate
    b: Array  # by round
    g: Array  # by round and coordinate


def genome(problem: Problem, shape: Shape) -> int:
    """How many genes `draw` reads."""
    fixed = 5 + len(problem.numbers) + len(problem.loose) + {"burst": 1, "power-law": 3}.get(shape.kind, 0)
    return fixed + shape.d + shape.period * (1 + shape.d)


def draw(problem: Problem, shape: Shape, genes: Array, digits: int = DIGITS) -> Draw:
    rows, t = iter(genes), np.arange(1, shape.T + 1)[:, None]

    def between(knots: Sequence[float]) -> Array:
        return np.asarray(np.interp(next(rows) * (len(knots) - 1), np.arange(len(knots)), knots))

    def several(count: int, knots: Sequence[float]) -> Array:
        return np.array([between(knots) for _ in range(count)])

    def short(x: Array) -> Array:
        unit = 10 ** (digits - 1 - np.floor(np.log10(np.where(x == 0, 1, abs(x)))))
        return np.asarray(np.rint(x * unit) / unit)

    radius, size = short(10 ** between((-1, 1))), short(10 ** between((-2, 2)))
    numbers = {"alpha": short(radius * 10 ** between((-3, 3)))}
    numbers |= {name: short(between(WEIGHT)) for name in ("beta1", "beta2")}
    numbers |= {name: short(between(NUMBER)) for name in problem.numbers}
    factors = {name: short(between(NUMBER)) for name in problem.loose}
    numbers["beta2"] = short(numbers["beta2"] * factors.pop("beta2", 1))
    numbers |= {name: np.full_like(radius, value) for name, value in problem.fixed.items()}

    start = several(shape.d, PLACE) * factors.pop("x", 1)
    share = np.round((1 + start[0]) / 2, digits)
    start = np.array([share, 1 - share]) if shape.simplex else short(radius * start)

    shares = several(shape.period, SHARE) * factors.pop("b", 1)
    weights = np.where(shares == 1, numbers["beta1"], short(numbers["beta1"] * shares))
    if problem.monotone:
        weights = np.sort(weights, axis=0)[::-1]
    pattern = size * np.array([several(shape.d, SIGNED) for _ in range(shape.period)])

    def length(knots: Sequence[float]) -> Array:
        return np.asarray(np.rint(shape.T ** between(knots)), int)

    silence = 0 if shape.kind == "periodic" else shape.T - length(ACTIVE)
    repeating, holding = (t - 1) % shape.period, np.clip(t - 1 - silence, 0, shape.period - 1)
    turn, active = holding if shape.kind == "burst" else repeating, (t > silence)[:, None]
    b = np.take_along_axis(weights, holding if problem.monotone else turn, axis=0)
    if shape.kind == "power-law":
        turn, decay = (t - 1) // length(BLOCK) % shape.period, t ** between(POWER)
        g = short(np.take_along_axis(pattern, turn[:, None], axis=0) / decay[:, None])
    else:
        g = np.take_along_axis(short(pattern), turn[:, None], axis=0)
    return Draw(shape, numbers, factors, radius, start, b, g * active)
