"""Feasible sets F, each with its exact projection in the seminorm Σ q_i z_i², where some q_i may be 0."""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import product

from proofcheck.amsgrad.vectors import Numbers, Vector, vector
from proofcheck.exact import ONE, ZERO, Real


class Domain(ABC):
    dimension: int
    couples_coordinates = False  # whether projecting one coordinate depends on the others

    @abstractmethod
    def contains(self, p: Vector) -> bool: ...

    @abstractmethod
    def project(self, y: Vector, q: Vector) -> Vector:
        """A point p of F that minimises Σ q_i (p_i − y_i)²."""

    @abstractmethod
    def lowest(self, c: Vector) -> Vector:
        """A vertex p that minimises ⟨c, p⟩."""

    @abstractmethod
    def corners(self) -> list[Vector]:
        """Vertices among which each coordinate takes its least and its greatest value."""

    def vertices(self) -> list[Vector]:
        """All of them, or none if they are too many."""
        return self.corners()

    def diameter(self) -> Real:
        corners = self.corners()
        return max(max(p[i] for p in corners) - min(p[i] for p in corners) for i in range(self.dimension))


class Box(Domain):
    """The points with low_i ≤ p_i ≤ high_i. A side may have zero width."""

    def __init__(self, low: Numbers, high: Numbers) -> None:
        self.low, self.high = vector(low), vector(high)
        self.dimension = len(self.low)
        if not self.low or len(self.high) != self.dimension:
            raise ValueError(f"a box needs as many upper bounds as lower ones, and at least one: {self}")
        if not self.contains(self.low):
            raise ValueError(f"a lower bound exceeds its upper bound: {self}")

    def contains(self, p: Vector) -> bool:
        return all(a <= p_i <= b for a, p_i, b in zip(self.low, p, self.high, strict=True))

    def project(self, y: Vector, q: Vector) -> Vector:
        # On a tie min and max keep their first argument: the bound, whose history is the shorter.
        return tuple([max(a, min(b, y_i)) for a, y_i, b in zip(self.low, y, self.high, strict=True)])

    def lowest(self, c: Vector) -> Vector:
        return tuple(b if c_i < ZERO else a for a, c_i, b in zip(self.low, c, self.high, strict=True))

    def corners(self) -> list[Vector]:
        return [self.low, self.high]

    def vertices(self) -> list[Vector]:
        return list(product(*zip(self.low, self.high, strict=True))) if self.dimension <= 6 else []

    def __repr__(self) -> str:
        return f"Box({list(self.low)}, {list(self.high)})"


class Space(Domain):
    """All of ℝ^d: nothing is projected. It has no corners, so the origin stands in for a best comparator."""

    def __init__(self, dimension: int) -> None:
        self.dimension = _dimension(dimension)

    def contains(self, p: Vector) -> bool:
        return True

    def project(self, y: Vector, q: Vector) -> Vector:
        return y

    def lowest(self, c: Vector) -> Vector:
        return (ZERO,) * self.dimension

    def corners(self) -> list[Vector]:
        return []

    def __repr__(self) -> str:
        return f"Space({self.dimension})"


class Simplex(Domain):
    """The points with p_i ≥ 0 and Σ p_i = 1."""

    couples_coordinates = True

    def __init__(self, dimension: int) -> None:
        self.dimension = _dimension(dimension)

    def contains(self, p: Vector) -> bool:
        return all(p_i >= ZERO for p_i in p) and sum(p, ZERO) == ONE

    def project(self, y: Vector, q: Vector) -> Vector:
        """p_i = max(0, y_i − μ/q_i) where q_i > 0, with the level μ that makes the sum 1.

        Coordinates of weight 0 take up any mass at no cost, so where there is one, μ cannot be negative.
        """
        support = [i for i in range(self.dimension) if q[i]]
        weightless = [i for i in range(self.dimension) if i not in support]
        p = {i: max(ZERO, y[i]) for i in support}
        if weightless and sum(p.values(), ZERO) <= ONE:
            last = weightless[0]
        else:
            while True:  # Michelot: μ only rises, so a coordinate that drops to 0 stays there
                mu = (sum((y[i] for i in support), ZERO) - 1) / sum((1 / q[i] for i in support), ZERO)
                p = {i: y[i] - mu / q[i] for i in support}
                positive = [i for i in support if p[i] > ZERO]
                if positive == support:
                    break
                support = positive
            last = support[-1]
            del p[last]
        p[last] = 1 - sum(p.values(), ZERO)  # so the sum is 1 at a glance, and a vertex is rational
        return tuple(p.get(i, ZERO) for i in range(self.dimension))

    def lowest(self, c: Vector) -> Vector:
        return self._vertex(min(range(self.dimension), key=c.__getitem__))

    def corners(self) -> list[Vector]:
        return [self._vertex(i) for i in range(self.dimension)]

    def _vertex(self, i: int) -> Vector:
        return tuple(ONE if j == i else ZERO for j in range(self.dimension))

    def __repr__(self) -> str:
        return f"Simplex({self.dimension})"


def _dimension(d: int) -> int:
    if not isinstance(d, int) or d < 1:
        raise ValueError(f"a dimension is a positive integer, not {d!r}")
    return d
