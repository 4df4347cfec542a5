"""Schedules for the momentum's weight b_t = β_{1,t}."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable

from proofcheck.exact import Number, Real, real


class Schedule(ABC):
    @abstractmethod
    def __call__(self, beta1: Real, t: int) -> Real: ...

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"


class Constant(Schedule):
    def __call__(self, beta1: Real, t: int) -> Real:
        return beta1


class Geometric(Schedule):
    def __init__(self, lam: Number) -> None:
        self.lam = real(lam)

    def __call__(self, beta1: Real, t: int) -> Real:
        return beta1 * self.lam ** (t - 1)


class Reciprocal(Schedule):
    def __call__(self, beta1: Real, t: int) -> Real:
        return beta1 / t


class Arbitrary(Schedule):
    """The given weights b_1, b_2, …, in any order, and repeated if the run is longer."""

    def __init__(self, weights: Iterable[Number]) -> None:
        self.weights = [real(b) for b in weights]
        if not self.weights:
            raise ValueError("a schedule needs at least one weight")

    def __call__(self, beta1: Real, t: int) -> Real:
        return self.weights[(t - 1) % len(self.weights)]
