"""AdamX (Tran and Le, 2019, arXiv:1904.03590): AMSGrad with a maximum that grows as b_t falls.

While b_t never rises, its v̂ never falls and is at least v. That is all that `regret-sharp` asks of
the maximum, so AdamX has the same bound, with Q from its own v̂.
"""

from lemmas.adaptive.setting import *


@hypothesis()
def rescaled_maximum() -> Expr:
    """The old maximum is rescaled by the change in 1 − b_t before v_t joins it."""
    rescaled = vhat(t - 1, i) * (1 - b(t)) ** 2 / (1 - b(t - 1)) ** 2
    return ForAll(
        [coordinates], Eq(vhat(1, i), v(1, i)), ForAll([later_rounds], Eq(vhat(t, i), Max(rescaled, v(t, i))))
    )


@hypothesis()
def adamx_step() -> Expr:
    """The paper's step, with no bias correction and no ε."""
    return nearest(x(t, i) - eta(t) * m(t, i) / q(t, i), weight=q(t, i))


update = [momentum_range, first_moment, second_moment, second_moment_range, rescaled_maximum, adamx_step]
defaults = {"beta1": "0.9", "beta2": "0.999"}


@definition(t, i)
def r() -> Expr:
    """AdamX's weights."""
    return q(t, i) / eta(t)
