"""The steps that each kind of AMSGrad takes on a log's gradients, in floats, with bounds on their rounding.

These diagnose a user's iterates. They decide no claim.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from proofcheck.amsgrad import AMSGrad, Geometric

from .log import Floats
from .rounding import Arithmetic


class Moments:
    """Arrays with a row for each round. Those called `*_blur` bound what rounding the gradients could do."""

    def __init__(self, optimiser: AMSGrad, g: Floats, g_blur: Floats) -> None:
        self.alpha, beta1, beta2 = map(float, (optimiser.alpha, optimiser.beta1, optimiser.beta2))
        self.t = t = np.arange(1.0, len(g) + 1)[:, None]
        b = np.array([[float(optimiser.schedule(optimiser.beta1, n).ball)] for n in range(1, len(g) + 1)])
        rest = float(1 - optimiser.beta2)
        self.m, self.m_blur = _gather(np.add, b, (1 - b) * g), _gather(np.add, b, (1 - b) * g_blur)
        # The root of v is gathered as a root, so that squares can neither overflow nor vanish.
        decay = np.full_like(t, beta2**0.5)
        self.root, self.root_blur = (_gather(np.hypot, decay, rest**0.5 * np.abs(z)) for z in (g, g_blur))
        self.c1: Floats = -np.expm1(t * np.log(beta1))  # the bias corrections 1 − β^t
        self.c2: Floats = -np.expm1(t * np.log(beta2))

        # First-order bounds, in units of one rounding, for their arithmetic and ours together.
        # Each round adds a few roundings to m, and a power λ^t multiplies that of λ by t.
        sizes = np.abs(g) + np.abs(np.vstack([0 * g[0], self.m[:-1]]))
        self.m_error = _gather(np.add, b, (4 + b * t * isinstance(optimiser.schedule, Geometric)) * sizes)
        # The step's relative error: v remembers 1/(1 − β₂) rounds; 1 − β₂ and the bias corrections cancel
        # digits; and the rate, the root and the quotient are rounded.
        self.step_error = 3 * np.minimum(t, 1 / rest) + 1 / rest + 2 / self.c1 + 1 / self.c2 + 16


def _gather(add: np.ufunc, weights: Floats, terms: Floats) -> Floats:
    """z_t = w_t·z_{t−1} + a_t, from z_0 = 0."""
    z = terms.copy()
    for t in range(1, len(z)) if z.any() else ():
        z[t] = add(weights[t] * z[t - 1], z[t])
    return z


def _peak(z: Floats) -> Floats:
    return np.maximum.accumulate(z)


@dataclass(frozen=True)
class Variant:
    """It subtracts rate·m/(scale + ε) from x."""

    name: str
    title: str
    epsilon: float  # by default
    rate: Callable[[Moments], Floats]
    scale: Callable[[Moments, Floats], Floats]  # from the root of v
    partly_single: bool = False  # it computes its rate in float32, whatever the type of x


def _corrected(s: Moments) -> Floats:
    return s.alpha / s.c1


def _folded(s: Moments) -> Floats:
    return s.alpha * np.sqrt(s.c2) / s.c1


THEOREM = Variant(
    "theorem", "the theorem's algorithm", 0, lambda s: s.alpha / np.sqrt(s.t), lambda s, r: _peak(r)
)
FRAMEWORKS = [
    Variant("pytorch", "PyTorch's AMSGrad", 1e-8, _corrected, lambda s, r: _peak(r) / np.sqrt(s.c2)),
    Variant("keras", "Keras's AMSGrad", 1e-7, _folded, lambda s, r: _peak(r), partly_single=True),
    Variant("optax", "optax's AMSGrad", 1e-8, _corrected, lambda s, r: _peak(r / np.sqrt(s.c2))),
    Variant("adam", "plain Adam", 1e-8, _corrected, lambda s, r: r / np.sqrt(s.c2)),
    Variant("adam", "Keras's plain Adam", 1e-7, _folded, lambda s, r: r, partly_single=True),
]


class Steps(NamedTuple):
    """Each step is (top ± error)/(scale + ε), or 0 where that divides by 0."""

    top: Floats
    error: Floats
    scale: Floats

    @staticmethod
    def of(variant: Variant, s: Moments, arithmetic: Arithmetic, blurred: bool) -> "Steps":
        rate, scale, size = variant.rate(s), variant.scale(s, s.root), np.abs(s.m)
        error = arithmetic.unit * (s.m_error + size * s.step_error) + arithmetic.tiny / s.c1[0]
        if blurred:
            error += s.m_blur + 2 * size * quotient(variant.scale(s, s.root_blur), scale)
        return Steps(rate * s.m, rate * error, scale)


def quotient(a: Floats, b: Floats) -> Floats:
    return np.where(b == 0, 0, a / b)
