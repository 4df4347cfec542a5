"""Convex losses whose subgradients are rational, wherever they are taken."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import TypeAlias

from proofcheck.amsgrad.vectors import Numbers, Vector, dot, vector
from proofcheck.exact import Number, Real, real


class Loss(ABC):
    __slots__ = ()

    @abstractmethod
    def __call__(self, p: Vector) -> Real: ...

    @abstractmethod
    def subgradient(self, p: Vector) -> Vector: ...


class Linear(Loss):
    """ℓ(p) = ⟨g, p⟩. Wherever a loss is expected, the gradient alone will do."""

    __slots__ = ("g",)

    def __init__(self, g: Numbers) -> None:
        self.g = vector(g)

    def __call__(self, p: Vector) -> Real:
        return dot(self.g, p)

    def subgradient(self, p: Vector) -> Vector:
        return self.g

    def __repr__(self) -> str:
        return repr(list(self.g))


class PiecewiseLinear(Loss):
    """ℓ(p) = the largest ⟨g, p⟩ + c over the pieces (g, c). At a kink, g is the first such piece's."""

    def __init__(self, pieces: Iterable[tuple[Numbers, Number]]) -> None:
        self.pieces = [(vector(g), real(c)) for g, c in pieces]
        if len({len(g) for g, _ in self.pieces}) != 1:
            raise ValueError("a piecewise-linear loss needs at least one piece, and all of one dimension")

    def __call__(self, p: Vector) -> Real:
        return max(dot(g, p) + c for g, c in self.pieces)

    def subgradient(self, p: Vector) -> Vector:
        return max(self.pieces, key=lambda piece: dot(piece[0], p) + piece[1])[0]

    def __repr__(self) -> str:
        return f"PiecewiseLinear({[(list(g), c) for g, c in self.pieces]})"


Move: TypeAlias = "Loss | Numbers | Callable[[Vector], Loss | Numbers]"


def answer(move: Move, x: Vector) -> Loss:
    """The loss of a round: a `Loss`, a gradient, or what a function returns on seeing x_t."""
    if callable(move) and not isinstance(move, Loss):
        move = move(x)
    return move if isinstance(move, Loss) else Linear(move)
