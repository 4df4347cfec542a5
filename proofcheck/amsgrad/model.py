"""A run as a model of the setting: what each symbol of the statements stands for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from proofcheck.amsgrad import setting
from proofcheck.amsgrad.domains import Box, Simplex, Space
from proofcheck.amsgrad.losses import Linear, PiecewiseLinear
from proofcheck.amsgrad.record import Point, Record
from proofcheck.exact import ONE, ZERO, Model, Number, Real
from proofcheck.exact.clauses import clauses, is_convex
from proofcheck.exact.model import FRACTIONS, Extremes, Values
from proofcheck.exact.ranges import reader
from proofcheck.kernel.terms import INT, POINT, REAL, Term


class RunModel(Model):
    """Functions are total: they are 0 outside the rounds and coordinates, where no hypothesis speaks."""

    def __init__(
        self, run: Record, fractions: Sequence[Number] = FRACTIONS, reach: int | None = None
    ) -> None:
        def mix(p: Point, p2: Point, theta: Real) -> Point:
            return Point(
                tuple(a + theta * (b - a) for a, b in zip(p.coordinates, p2.coordinates, strict=True))
            )

        symbols: dict[Term, Any] = {
            setting.coord: lambda p, i: p.coordinates[i - 1] if 0 < i <= run.d else ZERO,
            setting.F: lru_cache(4096)(lambda p: run.domain.contains(p.coordinates)),
            setting.mix: mix,
            setting.ell: lambda t, p: run.loss(t)(p.coordinates) if 0 < t <= run.T else ZERO,
            **run.symbols(),
        }
        values = {symbol.name: value for symbol, value in symbols.items()}
        super().__init__(values, horizon="T", window=range(-1, run.T + 1), fractions=fractions, reach=reach)
        self.run, self.sorts = run, {symbol.name: symbol.sort for symbol in symbols}
        self.affine = run.affine
        for sort in (INT, REAL), (INT, INT, REAL):  # for a lemma about any sequence, the run's own
            self.samples[sort] = [value for symbol, value in symbols.items() if symbol.sort == sort]
        self._critical = cache(self._critical_points)

    @cached_property
    def _corners(self) -> list[Point]:
        """Of the whole space, two points beyond those that the run has reached."""
        if corners := self.run.domain.corners():
            return [*map(Point, corners)]
        return [Point((sign * (1 + self.run.D),) * self.run.d) for sign in (-1, 1)]

    def sample(self, variable: Term, bound: Values) -> Iterable[Any]:
        """For "all p in F": the comparator, the points that decide round t, and the corners."""
        if variable.sort != POINT:
            return super().sample(variable, bound)
        t, u = bound.get(setting.t, 0), self.values["u"] if self.interprets(setting.u) else Point(self.run.u)
        if not 0 < t <= self.run.T or not self._critical(t):
            return [*self._corners, u]
        linear = type(self.run.loss(t)) is Linear  # then every point is the same tie for the subgradient
        return [*self._critical(t), *([] if linear else self._corners), u]

    def _critical_points(self, t: int) -> list[Point]:
        """The vertex that minimises ⟨q_t(x_{t+1} − y_{t+1}), p⟩, where the projection inequality fails if
        it fails anywhere; and the true projection if x_{t+1} is another point, which then may lose to it.
        """
        if not (aim := self.run.aim(t)):
            return []
        (y, q), x, domain = aim, self.run.x[t + 1], self.run.domain
        pull = tuple(q_i * (x_i - y_i) for q_i, x_i, y_i in zip(q, x, y, strict=True))
        nearest, vertex = domain.project(y, q), Point(domain.lowest(pull))
        return [vertex] if nearest == x else [vertex, Point(nearest)]

    def extremes(self, variable: Term, conditions: Sequence[Term], claim: Term) -> Extremes | None:
        """None are needed where the claim holds by construction of the domain or of the losses."""
        run, p, domain = self.run, variable, self.run.domain
        if p.sort != POINT or [*conditions] not in ([], [setting.F(p)]):
            return None
        if claim is setting.F(p):
            return (lambda bound: []) if conditions or type(domain) is Space else None
        if setting.says_convex(p, claim):
            return (lambda bound: []) if conditions and type(domain) in (Box, Simplex, Space) else None
        if (t := setting.tangent_round(p, claim)) is not None:
            known = (Linear, PiecewiseLinear)
            read = self._reader(t, INT)
            return lambda bound: (
                [] if 0 < (n := read(bound)) <= run.T and type(run.loss(n)) in known else None
            )
        if conditions and (step := setting.projection(p, claim)):
            return lambda bound: self._nearest(bound, *step)
        linear = setting.ell in claim.free and all(type(loss) is Linear for loss in run.losses.values())
        if not is_convex(claim, p, {"coord", *["ell"] * linear}):
            return None
        if all(clause.atom.op == "eq" for clause in clauses(claim)) and not (conditions and domain.corners()):
            # An affine equation holds everywhere if it does at the origin and one step along each axis.
            points = [tuple(ONE if j == i else ZERO for j in range(run.d)) for i in range(-1, run.d)]
        elif conditions:
            points = domain.corners() if setting.reads_one_coordinate(p, claim) else domain.vertices()
        else:
            return None
        return lambda bound: [*map(Point, points)] or None

    def _nearest(self, bound: Values, z: Term, i: Term, target: Term, weight: Term) -> list[Point] | None:
        """The true projection, unless it is z itself."""
        y, q = (
            tuple(read({**bound, i: k}) for k in range(1, self.run.d + 1))
            for read in (self._reader(target, REAL), self._reader(weight, REAL))
        )
        if any(q_i < ZERO for q_i in q):
            return None
        nearest = self.run.domain.project(y, q)
        return [] if nearest == self._reader(z, POINT)(bound).coordinates else [Point(nearest)]

    def _reader(self, term: Term, sort: str) -> Any:
        return lambda bound: reader(self, term, frozenset(bound), sort)(bound)
