"""optax's `optax.amsgrad`, as of 0.2.9.

It corrects the bias first and takes the maximum afterwards. So its denominator never falls, and
the bound needs no factor L.
"""

from lemmas.adaptive.setting import *

h = sequences("h", indices=2)


@hypothesis()
def corrected_maximum() -> Expr:
    """h_t is the running maximum of the corrected second moment."""
    return ForAll(
        [coordinates], Eq(h(0, i), 0), ForAll([rounds], Eq(h(t, i), Max(h(t - 1, i), v(t, i) / c2(t))))
    )


@definition(t, i)
def denom() -> Expr:
    """What optax divides the momentum by."""
    return sqrt(h(t, i)) + epsilon


@hypothesis()
def optax_step() -> Expr:
    """optax's step, then a projection unless F is the whole space."""
    return nearest(x(t, i) - eta(t) * (m(t, i) / c1(t)) / denom(t, i), weight=denom(t, i))


update = [
    *constant_momentum,
    second_moment,
    second_moment_range,
    corrected_maximum,
    epsilon_range,
    optax_step,
]
defaults = {"beta1": "0.9", "beta2": "0.999", "epsilon": "1e-8"}


@definition(t, i)
def r() -> Expr:
    """optax's weights."""
    return c1(t) * denom(t, i) / eta(t)
