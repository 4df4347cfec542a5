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
    proof.have(positive_rates(eta=rate), by=first_correction)
    proof.have(preconditioned_weights(r=r, w=denom, eta=rate), by=r)
    proof.have(denominators(w=denom), by=cases(Eq(q(t, i), 0), q, denom, zero_scale))


@lemma(step="optimisers")
def regret_keras(proof: Proof) -> None:
    """For any learning rates that never rise."""
    proof.given(convex_problem, gradient_bound, update, positive_rates, monotone_rates)
    proof.claim(R_T <= framework_bound(G * L + epsilon / sqrt(1 - beta2)))
    w, a = Lambda((t, i), denom(t, i) / sqrt(c2(t))), Lambda(t, epsilon / sqrt(c2(t)))
    with proof.suppose(later_rounds):
        roots = proof.have(
            0 < sqrt(c2(t - 1)),
            sqrt(c2(t - 1)) <= sqrt(c2(t)),
            by=[second_correction, second_correction(t=t - 1)],
        )
        falling = proof.have(epsilon / sqrt(c2(t)) <= epsilon / sqrt(c2(t - 1)), by=roots)
    fits = proof.have(corrected_weights(r=r, w=w), late_denominator(w=w, a=a), by=[r, q, denom, falling])
    proof.chain(
        R_T,
        le(adaptive_bound(r, M=d * G), by=[momentum_size, general(M=d * G)]),
        le(framework_bound(G * L + epsilon / sqrt(c2(1))), by=[fits, late_terms(r=r, w=w, a=a)]),
        eq(framework_bound(G * L + epsilon / sqrt(1 - beta2)), by=c2),
    )
