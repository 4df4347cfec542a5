"""Keras's `keras.optimizers.Adam(amsgrad=True)`, as of 3.16. ensmallen and Qiskit compute the same.

It moves both bias corrections into the learning rate. That is PyTorch's update with ε/√c₂ for ε,
which starts at ε/√(1 − β₂) and only falls.
"""

from lemmas.adaptive.setting import *


@definition(t, i)
def denom() -> Expr:
    """What Keras divides the momentum by."""
    return sqrt(vhat(t, i)) + epsilon


@hypothesis()
def keras_step() -> Expr:
    """Keras's step, then a projection unless F is the whole space."""
    return nearest(x(t, i) - eta(t) * sqrt(c2(t)) / c1(t) * m(t, i) / denom(t, i), weight=denom(t, i))


update = [*constant_momentum, *scales, epsilon_range, keras_step]
defaults = {"beta1": "0.9", "beta2": "0.999", "epsilon": "1e-7"}


@definition(t, i)
def r() -> Expr:
    """Keras's weights."""
    return c1(t) * denom(t, i) / (sqrt(c2(t)) * eta(t))
