"""Keras's `keras.optimizers.Adam(amsgrad=True)`, as of 3.16. ensmallen and Qiskit compute the same.

It moves both bias corrections into the learning rate. That is PyTorch's update with ε/√c₂ for ε,
which starts at ε/√(1 − β₂) and only falls.
"""

from lemmas.adaptive.toolbox import *
from lemmas.scales import zero_scale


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


@lemma("regret-adaptive-keras", step="optimisers")
def general(proof: Proof) -> None:
    """The general bound at these weights. The learning rates may rise, as under warm-up."""
    proof.given(convex_problem, bounded_momentum, update, positive_rates)
    rate = Lambda(t, eta(t) * sqrt(c2(t)) / c1(t))
    proof.claim(
        R_T <= adaptive_bound(r), by=[constant_is_monotone, regret_preconditioned(r=r, w=denom, eta=rate)]
    )
    proof.have(positive_rates(eta=rate), by=corrections_grow)
    proof.have(preconditioned_weights(r=r, w=denom, eta=rate), by=r)
    proof.have(denominators(w=denom), by=cases(Eq(q(t, i), 0), q, denom, zero_scale))


@lemma(step="optimisers")
def regret_keras(proof: Proof) -> None:
    """For any learning rates that never rise."""
    proof.given(convex_problem, gradient_bound, update, positive_rates, monotone_rates)
    rise = G * L + epsilon / sqrt(1 - beta2)
    proof.claim(R_T <= framework_bound(rise))
    w, a = Lambda((t, i), denom(t, i) / sqrt(c2(t))), Lambda(t, epsilon / sqrt(c2(t)))
    above = proof.have(above_scale(w=w), by=[q, denom, corrections_grow])
    with proof.suppose(later_rounds):
        falling = proof.have(
            epsilon / sqrt(c2(t)) <= epsilon / sqrt(c2(t - 1)),
            by=[corrections_grow, corrections_grow(t=t - 1)],
        )
    first = proof.have(Eq(epsilon / sqrt(c2(1)), epsilon / sqrt(1 - beta2)), by=c2)
    fits = proof.have(
        corrected_weights(r=r, w=w, Lambda=rise), by=[r, q, denom, falling, first, late_correction(w=w, a=a)]
    )
    proof.chain(
        R_T,
        le(adaptive_bound(r, M=d * G), by=[momentum_size, general(M=d * G)]),
        le(framework_bound(rise), by=[maximum_grows, above, fits, corrected_terms(r=r, w=w, Lambda=rise)]),
    )
