"""What any run has, whichever optimiser made it: a domain, losses, gradients and iterates."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

from proofcheck.amsgrad.domains import Domain
from proofcheck.amsgrad.losses import Loss
from proofcheck.amsgrad.vectors import Numbers, Vector, vector
from proofcheck.exact import ZERO, Real
from proofcheck.kernel.terms import Term


class Point:
    """A vector that can be a key: hashing its coordinates would mean deciding their equality."""

    __slots__ = ("coordinates",)

    def __init__(self, coordinates: Vector) -> None:
        self.coordinates = coordinates

    def __repr__(self) -> str:
        return f"({', '.join(map(str, self.coordinates))})"


class Record(ABC):
    """By round, as on paper."""

    domain: Domain
    d: int
    x: dict[int, Vector]
    g: dict[int, Vector]
    losses: dict[int, Loss]
    affine = frozenset[str]()  # the functions of a real that were made linear

    @property
    @abstractmethod
    def T(self) -> int: ...

    @abstractmethod
    def symbols(self) -> dict[Term, Any]:
        """The value of each symbol, apart from F, ℓ and the operations on points."""

    @abstractmethod
    def aim(self, t: int) -> tuple[Vector, Vector] | None:
        """The point that round t projects, and the weights, if it projects one."""

    def loss(self, t: int) -> Loss:
        return self.losses[t]

    @cached_property
    def u(self) -> Vector:
        return self.best()

    def best(self) -> Vector:
        """The best comparator for the linearised losses."""
        return self.domain.lowest(tuple(sum((g[i] for g in self.g.values()), ZERO) for i in range(self.d)))

    @cached_property
    def D(self) -> Real:
        """The width of F. If it has none, the greatest distance of an iterate from u in any coordinate."""
        if self.domain.corners():
            return self.domain.diameter()
        return max((abs(self.x[t][i] - self.u[i]) for t in self.g for i in range(self.d)), default=ZERO)

    @cached_property
    def G(self) -> Real:
        return max(max(max(g) for g in self.g.values()), -min(min(g) for g in self.g.values()))

    def regret(self) -> Real:
        return sum((loss(self.x[t]) - loss(self.u) for t, loss in self.losses.items()), ZERO)


def fit(what: str, numbers: Numbers, domain: Domain) -> Vector:
    if len(p := vector(numbers)) != domain.dimension:
        raise ValueError(f"{what} has {len(p)} coordinate(s), but the domain has {domain.dimension}")
    return p
