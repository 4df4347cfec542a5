"""Exact optimisers, losses and domains that each break one hypothesis."""

from proofcheck.amsgrad import Adam, AMSGrad, Box, Linear, Schedule
from proofcheck.amsgrad.vectors import Numbers, Vector
from proofcheck.exact import Number, Real, real


class Skewed(AMSGrad):
    """AMSGrad with α_t, m_t, v_t or the step from x_t to y_{t+1} multiplied by a factor."""

    def __init__(
        self,
        alpha: Number,
        beta1: Number,
        beta2: Number,
        schedule: Schedule | None = None,
        *,
        alpha_t: Number = 1,
        m: Number = 1,
        v: Number = 1,
        y: Number = 1,
    ) -> None:
        super().__init__(alpha, beta1, beta2, schedule)
        self.alpha_t, self.m, self.v, self.y = map(real, (alpha_t, m, v, y))

    def step_size(self, t: int) -> Real:
        return self.alpha_t * super().step_size(t)

    def first_moment(self, b: Real, m: Real, g: Real) -> Real:  # type: ignore[override]
        return self.m * super().first_moment(b, m / self.m, g)

    def second_moment(self, beta2: Real, v: Real, g: Real) -> Real:  # type: ignore[override]
        return self.v * super().second_moment(beta2, v / self.v, g)

    def descend(self, x: Real, alpha_t: Real, m: Real, q: Real) -> Real:  # type: ignore[override]
        return super().descend(x, self.y * alpha_t, m, q)


class SkewedAdam(Skewed, Adam):
    pass


class Misreported(Linear):
    """ℓ(p) = factor·⟨g, p⟩, of which g is no subgradient."""

    def __init__(self, g: Numbers, factor: Number) -> None:
        super().__init__(g)
        self.factor = real(factor)

    def __call__(self, p: Vector) -> Real:
        return self.factor * super().__call__(p)

    def __repr__(self) -> str:
        return f"Misreported({super().__repr__()}, {self.factor!r})"


class Corners(Box):
    """The corners of a box alone, which are not a convex set."""

    def contains(self, p: Vector) -> bool:
        return super().contains(p) and self.project(p, p) == p

    def project(self, y: Vector, q: Vector) -> Vector:
        return tuple(a if 2 * y_i < a + b else b for a, y_i, b in zip(self.low, y, self.high, strict=True))

    def __repr__(self) -> str:
        return super().__repr__().replace("Box", "Corners")
