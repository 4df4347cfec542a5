"""A replay as a model of the setting."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial
from operator import mul
from typing import Any

from flint import arb

from proofcheck.amsgrad import Geometric, RunModel
from proofcheck.amsgrad.vectors import Vector
from proofcheck.exact import ZERO, Model, Real
from proofcheck.exact.model import Values, arguments
from proofcheck.exact.real import deferred
from proofcheck.kernel.terms import INT, POINT, Term, var
from proofcheck.library import claims

from .identities import is_identity, is_rational, kind
from .progress import watch
from .replay import Columns, Replay

# These say what the replay computes, and how F, u, D, G and the losses are chosen. The tests decide them.
BY_CONSTRUCTION = {
    *("first-moment", "second-moment", "running-maximum", "step-size", "projected-step"),
    *("convex-domain", "diameter", "gradient-bound", "subgradient"),
}
ROUND, COORDINATE = var("t", INT), var("i", INT)
REACH = 2  # of all s ≤ t, this many at each end are tried


class Point:
    """Balls at hand, and exact coordinates if they are asked for."""

    __slots__ = ("_exact", "balls")

    def __init__(self, balls: Iterable[arb], exact: Callable[[], Vector]) -> None:
        self.balls, self._exact = tuple(balls), exact

    @staticmethod
    def at(p: Vector) -> "Point":
        return Point([p_i.ball for p_i in p], lambda: p)

    @property
    def coordinates(self) -> Vector:
        return self._exact()

    def __repr__(self) -> str:
        return f"({', '.join(map(str, self.coordinates))})"


class ReplayModel(Model):
    """Each symbol's balls come from the replay, and its exact value from the model of the exact run."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        T, d, optimiser, zero = replay.T, replay.d, replay.settings.optimiser, ZERO.ball
        gradients, origin = list(zip(*replay.g, strict=True)), Point.at((ZERO,) * d)

        def iterate(t: int, balls: Iterable[arb]) -> Point:
            return Point(balls, lambda: replay.run.x[t])

        def exact(name: str) -> Callable[..., Any]:
            return lambda *args: self._exact[name](*args)

        def table(columns: Columns) -> Callable[[int, int], arb]:
            return lambda t, i: columns[i - 1][t] if 0 < i <= d and 0 < t <= T else zero

        x = [iterate(t, balls) for t, balls in enumerate(zip(*replay.x, strict=True))]
        values: dict[str, Any] = {
            **{name: exact(name) for name in ("g", "m", "v", "vhat", "coord", "ell", "F", "mix")},
            **{name: getattr(optimiser, name) for name in ("alpha", "beta1", "beta2")},
            "T": T,
            "d": d,
            "D": replay.box.diameter(),
            "G": replay.gradients.largest(),
            "u": Point.at(replay.u),
            "b": lambda t: replay.b[t] if 0 < t <= T else ZERO,
            "alpha_t": lambda t: replay.alpha_t[t] if 0 < t <= T else ZERO,
            "x": lambda t: x[t] if 0 < t <= T + 1 else origin,
        }
        # Any schedule may happen to be geometric, as when β₁ = 0. Then its ratio can only be b_2/b_1.
        schedule, ratio = optimiser.schedule, values["b"](2) / values["b"](1)
        values["lam"] = schedule.lam if isinstance(schedule, Geometric) else ratio if ratio < 1 else ZERO
        super().__init__(values, horizon="T", window=range(-1, T + 1), reach=REACH)
        self._balls = {
            **{name: table(getattr(replay, name)) for name in ("g", "m", "v", "vhat")},
            "coord": lambda p, i: p.balls[i - 1] if 0 < i <= d else zero,
            "ell": lambda t, p: sum(map(mul, gradients[t], p.balls), zero) if 0 < t <= T else zero,
        }
        known = BY_CONSTRUCTION | ({"geometric-schedule"} if isinstance(schedule, Geometric) else set())
        self.truths = {
            h.formula: True for h in claims()["rate-geometric"].statement.hypotheses if h.id in known
        }

    def value(self, term: Term, **values: Any) -> Real:
        """On balls first. T is passed as a variable, which reuses the partial sums that claims have made."""
        parameters, args = arguments(term, {"T": self.replay.T, **values})
        return deferred(self.function(term, parameters, True)(*args), self.function(term, parameters), args)

    def ball_of(self, name: str) -> Any:
        return self._balls.get(name) or super().ball_of(name)

    def watch(self, variable: Term, values: Iterable[Any]) -> Iterable[Any]:
        return watch(values, variable.name, inner=True) if isinstance(values, range | list) else values

    def evident_ties(self, relation: Term) -> Callable[[Values], bool]:
        of_the_run = any(v.name in ("m", "vhat") for v in relation.free)
        if not (of_the_run and ROUND in relation.free and is_rational(relation)):
            return super().evident_ties(relation)
        replay, ties, alone = self.replay, cache(partial(is_identity, relation)), COORDINATE in relation.free

        def evident(bound: Values) -> bool:
            t = bound[ROUND]
            coordinates = range(bound[COORDINATE] - 1, bound[COORDINATE]) if alone else range(replay.d)
            return 2 <= t <= replay.T and ties(kind(replay.run, replay.box, t, coordinates))

        return evident

    @cached_property
    def _exact(self) -> Any:
        return RunModel(self.replay.run).values

    def sample(self, variable: Term, bound: Values) -> Iterable[Any]:
        """Of all p in F, the corner that round t's projection moves away from.

        The projection inequality is affine in p, and is tightest there.
        """
        if variable.sort != POINT:
            return super().sample(variable, bound)
        box, x = self.replay.box, self.replay.run.x[bound[ROUND] + 1]
        return [Point.at(tuple(b if x_i is b else a for a, x_i, b in zip(box.low, x, box.high, strict=True)))]
