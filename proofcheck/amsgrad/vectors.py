"""Points of ℝ^d with exact coordinates."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from proofcheck.exact import ZERO, Number, Real, real

Vector: TypeAlias = tuple[Real, ...]
Numbers: TypeAlias = "Iterable[Number] | Number"


def vector(numbers: Numbers) -> Vector:
    """Exact coordinates. A single number is a point of the line."""
    if isinstance(numbers, str) or not isinstance(numbers, Iterable):
        return (real(numbers),)
    return tuple(map(real, numbers))


def dot(a: Sequence[Real], b: Sequence[Real]) -> Real:
    if len(a) != len(b):
        raise ValueError(f"a vector of dimension {len(a)} meets one of dimension {len(b)}")
    return sum(map(Real.__mul__, a, b), ZERO)
