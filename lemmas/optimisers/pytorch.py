"""PyTorch's `torch.optim.Adam(amsgrad=True)`, as of 2.13. Paddle computes the same.

It takes the maximum first and corrects the bias afterwards. The correction shrinks, so the weights
can fall even at a constant rate. But their rises exceed G by no more than the factor L.
"""

from lemmas.adaptive.setting import *


@definition(t, i)
def denom() -> Expr:
    """What PyTorch divides the momentum by."""
    return sqrt(vhat(t, i)) / sqrt(c2(t)) + epsilon


@hypothesis()
def pytorch_step() -> Expr:
    """PyTorch's step, then a projection unless F is the whole space."""
    return nearest(x(t, i) - eta(t) / c1(t) * m(t, i) / denom(t, i), weight=denom(t, i))


update = [*constant_momentum, *scales, epsilon_range, pytorch_step]
defaults = {"beta1": "0.9", "beta2": "0.999", "epsilon": "1e-8"}


@definition(t, i)
def r() -> Expr:
    """PyTorch's weights."""
    return c1(t) * denom(t, i) / eta(t)
