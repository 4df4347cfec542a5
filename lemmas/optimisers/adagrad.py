"""AdaGrad (Duchi, Hazan and Singer), as `torch.optim.Adagrad` computes it, with momentum allowed.

AdaGrad itself has β₁ = 0, so that m = g. At ε = 0 this is Reddi, Kale and Kumar's AdamNC with
β_{2,t} = 1 − 1/t. The weights only rise, and the energies add up to twice the final weights.
"""

from lemmas.adaptive.setting import *


@hypothesis()
def running_sum() -> Expr:
    """v̂_t is the sum of the squared gradients so far."""
    return ForAll(
        [coordinates], Eq(vhat(0, i), 0), ForAll([rounds], Eq(vhat(t, i), vhat(t - 1, i) + g(t, i) ** 2))
    )


@definition(t, i)
def denom() -> Expr:
    """What AdaGrad divides by."""
    return sqrt(vhat(t, i)) + epsilon


@hypothesis()
def adagrad_step() -> Expr:
    """AdaGrad's step, then a projection unless F is the whole space."""
    return nearest(x(t, i) - eta(t) * m(t, i) / denom(t, i), weight=denom(t, i))


update = [momentum_range, first_moment, running_sum, epsilon_range, adagrad_step]
defaults = {"beta1": "0", "epsilon": "1e-10"}


@definition(t, i)
def r() -> Expr:
    """AdaGrad's weights."""
    return denom(t, i) / eta(t)
