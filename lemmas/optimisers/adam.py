"""Plain Adam (Kingma and Ba, arXiv:1412.6980), as `torch.optim.Adam` computes it in PyTorch 2.13.

With no maximum, the weights fall after each large gradient and rise again at the next. The general
bound holds, but its V can grow as fast as the regret does, which can be linear.
"""

from lemmas.adaptive.setting import *


@definition(t, i)
def denom() -> Expr:
    """What Adam divides the momentum by."""
    return sqrt(v(t, i)) / sqrt(c2(t)) + epsilon


@hypothesis()
def adam_step() -> Expr:
    """Adam's step, then a projection unless F is the whole space."""
    return nearest(x(t, i) - eta(t) / c1(t) * m(t, i) / denom(t, i), weight=denom(t, i))


update = [*constant_momentum, second_moment, second_moment_range, epsilon_range, adam_step]
defaults = {"beta1": "0.9", "beta2": "0.999", "epsilon": "1e-8"}


@definition(t, i)
def r() -> Expr:
    """Adam's weights."""
    return c1(t) * denom(t, i) / eta(t)


@hypothesis()
def memory_or_epsilon() -> Expr:
    """β₂ > 0 or ε > 0. Otherwise a zero gradient has Adam divide its momentum by 0."""
    return 0 < beta2 + epsilon
