"""A run as a model of the setting: what each symbol of the statements stands for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from proofcheck.amsgrad.losses import Linear
from proofcheck.amsgrad.optimiser import AMSGrad, Run
from proofcheck.amsgrad.schedules import Geometric
from proofcheck.amsgrad.vectors import Vector
from proofcheck.exact import ZERO, Model, Number, Real
from proofcheck.exact.model import FRACTIONS
from proofcheck.kernel.terms import INT, POINT, REAL, Sort, Term, var


class Point:
    """A vector that can be a key: hashing its coordinates would mean deciding their equality."""

    __slots__ = ("coordinates",)

    def __init__(self, coordinates: Vector) -> None:
        self.coordinates = coordinates

    def __repr__(self) -> str:
        return f"({', '.join(map(str, self.coordinates))})"


class RunModel(Model):
    """Functions are total: they are 0 outside the rounds and coordinates, where no hypothesis speaks."""

    def __init__(self, run: Run, fractions: Sequence[Number] = FRACTIONS, reach: int | None = None) -> None:
        self.run = run
        optimiser, d = run.optimiser, run.d
        x, origin = {t: Point(x_t) for t, x_t in run.x.items()}, Point((ZERO,) * d)

        def table(rows: Mapping[int, Vector]) -> Callable[[int, int], Real]:
            return lambda t, i: rows[t][i - 1] if 0 < i <= d and t in rows else ZERO

        def mix(p: Point, p2: Point, theta: Real) -> Point:
            return Point(
                tuple(a + theta * (b - a) for a, b in zip(p.coordinates, p2.coordinates, strict=True))
            )

        values = {
            "T": run.T,
            "d": d,
            "alpha": optimiser.alpha,
            "beta1": optimiser.beta1,
            "beta2": optimiser.beta2,
            "D": run.D,
            "G": run.G,
            "u": Point(run.u),
            "g": table(run.g),
            "m": table(run.m),
            "v": table(run.v),
            "vhat": table(run.vhat),
            "b": lambda t: run.b.get(t, ZERO),
            "alpha_t": lambda t: run.alpha_t.get(t, ZERO),
            "x": lambda t: x.get(t, origin),
            "coord": lambda p, i: p.coordinates[i - 1] if 0 < i <= d else ZERO,
            "F": lru_cache(4096)(lambda p: run.domain.contains(p.coordinates)),
            "mix": mix,
            "ell": lambda t, p: run.losses[t](p.coordinates) if t in run.losses else ZERO,
        }
        if isinstance(optimiser.schedule, Geometric):
            values["lam"] = optimiser.schedule.lam
        g, vhat = table(run.g), table(run.vhat)
        samples: dict[Sort, list[Any]] = {  # for a lemma about any sequence, the run's own
            (INT, REAL): [values["b"], lambda t: g(t, 1), lambda t: vhat(t, d)],
            (INT, INT, REAL): [g, vhat],
        }
        window = range(-1, run.T + 1)
        super().__init__(
            values, horizon="T", window=window, fractions=fractions, samples=samples, reach=reach
        )
        self._corners = [Point(corner) for corner in run.domain.corners()]
        self._critical = cache(self._critical_points)

    def sample(self, variable: Term, bound: dict[Term, Any]) -> Iterable[Any]:
        """For "all p in F": the comparator, the points that decide round t, and the corners."""
        if variable.sort != POINT:
            return super().sample(variable, bound)
        t = bound.get(var("t", INT), 0)
        if t not in self.run.losses:
            return [*self._corners, self.values["u"]]
        linear = type(self.run.losses[t]) is Linear  # then every point is the same tie in `subgradient`
        return [*self._critical(t), *([] if linear else self._corners), self.values["u"]]

    def _critical_points(self, t: int) -> list[Point]:
        """The vertex that minimises ⟨q_t(x_{t+1} − y_{t+1}), p⟩, where the projection inequality fails if
        it fails anywhere; and the true projection if x_{t+1} is another point, which then may lose to it.
        """
        run = self.run
        q = tuple(vhat.sqrt() for vhat in run.vhat[t])
        y = tuple(map(AMSGrad.descend, run.x[t], [run.alpha_t[t]] * run.d, run.m[t], q))
        pull = tuple(q_i * (x_i - y_i) for q_i, x_i, y_i in zip(q, run.x[t + 1], y, strict=True))
        nearest, vertex = run.domain.project(y, q), Point(run.domain.lowest(pull))
        return [vertex] if nearest == run.x[t + 1] else [vertex, Point(nearest)]
