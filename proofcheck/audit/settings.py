"""The parameters of an audit, read from what the user typed and checked against their ranges."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from proofcheck.amsgrad import AMSGrad, Arbitrary, Box, Constant, Geometric, Reciprocal, Schedule
from proofcheck.amsgrad.vectors import Vector
from proofcheck.errors import InputError
from proofcheck.exact import Real

from .numerals import number


@dataclass(frozen=True)
class Settings:
    optimiser: AMSGrad
    schedule: str  # as typed
    start: Vector
    box: Box | None  # None if nothing is projected

    def __post_init__(self) -> None:
        if self.box and not self.box.contains(self.start):
            raise InputError("the start lies outside --box; give a point inside it with --start")


def optimiser(alpha: object, beta1: object, beta2: object, schedule: str) -> AMSGrad:
    if (rate := number(alpha, "--alpha")) <= 0:
        raise InputError(f"--alpha must be positive, not {alpha}")
    return AMSGrad(rate, _weight(beta1, "--beta1"), _weight(beta2, "--beta2"), _schedule(schedule))


def box(ends: Any, d: int) -> Box:
    if isinstance(ends, str) or not isinstance(ends, Iterable) or len(ends := list(ends)) != 2:
        raise InputError("--box takes two ends, LOW and HIGH")
    low, high = (point(end, d, "--box") for end in ends)
    if any(a > b for a, b in zip(low, high, strict=True)):
        raise InputError("--box: LOW exceeds HIGH")
    return Box(low, high)


def point(value: Any, d: int, name: str) -> Vector:
    """One number for all coordinates, or one for each."""
    if hasattr(value, "__array__"):
        value = np.asarray(value).ravel()
    parts = value.split(",") if isinstance(value, str) else value if isinstance(value, Iterable) else [value]
    coordinates = tuple(number(part, name) for part in parts)
    if len(coordinates) not in (1, d):
        raise InputError(f"{name} has {len(coordinates)} coordinates, but the gradients have {d}")
    return coordinates * (d // len(coordinates))


def _weight(value: object, name: str) -> Real:
    if not 0 <= (weight := number(value, name)) < 1:
        raise InputError(f"{name} must be at least 0 and below 1, not {value}")
    return weight


def _schedule(text: str) -> Schedule:
    match str(text).partition(":"):
        case "constant", "", _:
            return Constant()
        case "reciprocal", "", _:
            return Reciprocal()
        case "geometric", ":", lam:
            return Geometric(_weight(lam, "--schedule: λ"))
        case "weights", ":", weights:
            return Arbitrary(_weight(b, "--schedule: a weight") for b in weights.split(","))
    raise InputError(f"--schedule takes constant, reciprocal, geometric:λ or weights:b1,b2,…; not {text!r}")
