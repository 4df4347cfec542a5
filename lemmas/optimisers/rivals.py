"""Updates that are easily taken for those of this folder. No bound here covers them.

`proofcheck audit` compares a run with them, so that it can say what differs.
"""

from collections.abc import Callable

from lemmas.adaptive.setting import *
from proofcheck.statements.statement import Hypothesis

decay = reals("decay")


def step(id: str, target: Callable[[Expr], Expr], second: Expr) -> Hypothesis:
    """A step that scales by `second`, which is v̂ or v. On a box the weights make no difference."""
    return hypothesis(id)(lambda: nearest(target(second(t, i)), weight=sqrt(second(t, i))))


def paper(second: Expr) -> Expr:
    """The theorem's step."""
    return x(t, i) - alpha_t(t) * m(t, i) / sqrt(second)


def folded(second: Expr) -> Expr:
    """Keras's step."""
    return x(t, i) - eta(t) * sqrt(c2(t)) / c1(t) * m(t, i) / (sqrt(second) + epsilon)


def uncorrected(second: Expr) -> Expr:
    """A framework's step with no bias correction."""
    return x(t, i) - eta(t) * m(t, i) / (sqrt(second) + epsilon)


def under_root(second: Expr) -> Expr:
    """PyTorch's step with ε under the root."""
    return x(t, i) - eta(t) / c1(t) * m(t, i) / sqrt(second / c2(t) + epsilon)


def folded_under_root(second: Expr) -> Expr:
    """Keras's step with ε under the root."""
    return x(t, i) - eta(t) * sqrt(c2(t)) / c1(t) * m(t, i) / sqrt(second + epsilon)


def decoupled(second: Expr) -> Expr:
    """PyTorch's AdamW (Loshchilov and Hutter), which first shrinks x."""
    return (1 - eta(t) * decay) * x(t, i) - eta(t) / c1(t) * m(t, i) / (sqrt(second / c2(t)) + epsilon)
