"""AMSGrad as on paper, with no bias correction and no ε, in exact arithmetic."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from proofcheck.amsgrad import setting
from proofcheck.amsgrad.domains import Domain
from proofcheck.amsgrad.losses import Move as Move
from proofcheck.amsgrad.losses import answer
from proofcheck.amsgrad.record import Point, Record, fit
from proofcheck.amsgrad.schedules import Constant, Geometric, Schedule
from proofcheck.amsgrad.vectors import Numbers, Vector
from proofcheck.exact import ZERO, Number, Real, fused, real, sqrt
from proofcheck.exact.history import rationalise
from proofcheck.kernel.terms import INT, REAL, Term, var


class AMSGrad:
    """The parameters and the steps of the algorithm. A variant overrides a step.

    Parameters outside the theorem's ranges are allowed: the hypotheses, decided on the run, say so.
    """

    def __init__(
        self, alpha: Number, beta1: Number = "0.9", beta2: Number = "0.999", schedule: Schedule | None = None
    ) -> None:
        self.alpha, self.beta1, self.beta2 = real(alpha), real(beta1), real(beta2)
        self.schedule = schedule or Constant()

    def step_size(self, t: int) -> Real:
        return self.alpha / sqrt(t)

    @staticmethod
    @fused
    def first_moment(b: Real, m: Real, g: Real) -> Real:
        return b * m + (1 - b) * g

    @staticmethod
    @fused
    def second_moment(beta2: Real, v: Real, g: Real) -> Real:
        return beta2 * v + (1 - beta2) * g * g

    @staticmethod
    def running_maximum(vhat: Real, v: Real) -> Real:
        return max(vhat, v)

    @staticmethod
    @fused
    def descend(x: Real, alpha_t: Real, m: Real, q: Real) -> Real:
        return x - alpha_t * m / q  # z/0 = 0: a coordinate with q = 0 stays

    @staticmethod
    def project(domain: Domain, y: Vector, q: Vector) -> Vector:
        return domain.project(y, q)

    def run(
        self,
        domain: Domain,
        start: Numbers,
        losses: Iterable[Move],
        *,
        u: Numbers | None = None,
        D: Number | None = None,
        G: Number | None = None,
    ) -> Run:
        """Play one round for each loss: a `Loss`, a gradient, or a function that sees x_t and returns either.

        By default u is the best comparator for the linearised losses, and D and G are as small as can be.
        """
        run = Run(self, domain, start, u, D, G)
        x, m, v, vhat, q = run.x[1], run.m[0], run.v[0], run.vhat[0], run.vhat[0]
        for t, move in enumerate(losses, 1):
            loss = answer(move, x)
            g = fit(f"the gradient of round {t}", loss.subgradient(x), domain)
            b, alpha_t = self.schedule(self.beta1, t), self.step_size(t)
            m = tuple([self.first_moment(b, m_i, g_i) for m_i, g_i in zip(m, g, strict=True)])
            v = tuple([self.second_moment(self.beta2, v_i, g_i) for v_i, g_i in zip(v, g, strict=True)])
            for moment in m + v if domain.couples_coordinates else ():
                rationalise(moment)  # a tie between coordinates then shows at once, not after all of history
            old, vhat = vhat, tuple(map(self.running_maximum, vhat, v))
            q = tuple([q_i if new is was else new.sqrt() for q_i, was, new in zip(q, old, vhat, strict=True)])
            y = tuple([self.descend(x_i, alpha_t, m_i, q_i) for x_i, m_i, q_i in zip(x, m, q, strict=True)])
            x = self.project(domain, y, q)
            run.losses[t], run.g[t], run.b[t], run.alpha_t[t] = loss, g, b, alpha_t
            run.m[t], run.v[t], run.vhat[t], run.x[t + 1] = m, v, vhat, x
        if not run.T:
            raise ValueError("a run needs at least one round")
        return run

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"
        )


class Adam(AMSGrad):
    """The same without the running maximum. The theorem does not cover it."""

    @staticmethod
    def running_maximum(vhat: Real, v: Real) -> Real:
        return v


class Run(Record):
    """A run of the optimiser written by hand: x[1] is the start and m[0] is zero. Its repr replays it."""

    def __init__(
        self,
        optimiser: AMSGrad,
        domain: Domain,
        start: Numbers,
        u: Numbers | None,
        D: Number | None,
        G: Number | None,
    ) -> None:
        self.optimiser, self.domain, self.d = optimiser, domain, domain.dimension
        zero = (ZERO,) * self.d
        self.x, self.g, self.losses = {1: fit("the start", start, domain)}, {}, {}
        self.m, self.v, self.vhat = {0: zero}, {0: zero}, {0: zero}
        self.b: dict[int, Real] = {}
        self.alpha_t: dict[int, Real] = {}
        self._chosen: dict[str, object] = {}
        if u is not None:
            self.u = fit("the comparator", u, domain)
            self._chosen["u"] = list(self.u)
        if D is not None:
            self._chosen["D"] = self.D = real(D)
        if G is not None:
            self._chosen["G"] = self.G = real(G)

    @property
    def T(self) -> int:
        return len(self.losses)

    def aim(self, t: int) -> tuple[Vector, Vector]:
        q = tuple(vhat.sqrt() for vhat in self.vhat[t])
        return tuple(map(AMSGrad.descend, self.x[t], [self.alpha_t[t]] * self.d, self.m[t], q)), q

    def symbols(self) -> dict[Term, Any]:
        def table(rows: Mapping[int, Vector]) -> Callable[[int, int], Real]:
            return lambda t, i: rows[t][i - 1] if 0 < i <= d and t in rows else ZERO

        optimiser, d = self.optimiser, self.d
        x, origin = {t: Point(x_t) for t, x_t in self.x.items()}, Point((ZERO,) * d)
        symbols: dict[Term, Any] = {
            **{var(name): getattr(optimiser, name) for name in ("alpha", "beta1", "beta2")},
            **{var(name, (INT, INT, REAL)): table(getattr(self, name)) for name in ("g", "m", "v", "vhat")},
            var("b", (INT, REAL)): lambda t: self.b.get(t, ZERO),
            var("alpha_t", (INT, REAL)): lambda t: self.alpha_t.get(t, ZERO),
            setting.T: self.T,
            setting.d: d,
            setting.D: self.D,
            setting.G: self.G,
            setting.u: Point(self.u),
            setting.x: lambda t: x.get(t, origin),
        }
        if isinstance(optimiser.schedule, Geometric):
            symbols[var("lam")] = optimiser.schedule.lam
        return symbols

    def __repr__(self) -> str:
        chosen = "".join(f", {name}={value!r}" for name, value in self._chosen.items())
        return f"{self.optimiser}.run({self.domain}, {list(self.x[1])}, {list(self.losses.values())}{chosen})"
