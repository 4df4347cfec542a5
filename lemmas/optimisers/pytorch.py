"""PyTorch's `torch.optim.Adam(amsgrad=True)`, as of 2.13. Paddle computes the same.

It takes the maximum first and corrects the bias afterwards. The correction shrinks, so the weights
can fall even at a constant rate. But their rises exceed G by no more than the factor L.
"""

from lemmas.adaptive.toolbox import *
from lemmas.bounded_gradients import total_gradient
from lemmas.iterates import beta1_nonnegative
from lemmas.scales import zero_scale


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


@lemma("regret-adaptive-pytorch", step="optimisers")
def general(proof: Proof) -> None:
    """The general bound at these weights. The learning rates may rise, as under warm-up."""
    proof.given(convex_problem, bounded_momentum, update, positive_rates)
    rate = Lambda(t, eta(t) / c1(t))
    proof.claim(
        R_T <= adaptive_bound(r), by=[constant_is_monotone, regret_preconditioned(r=r, w=denom, eta=rate)]
    )
    proof.have(positive_rates(eta=rate), by=first_correction)
    proof.have(preconditioned_weights(r=r, w=denom, eta=rate), by=r)
    proof.have(denominators(w=denom), by=cases(Eq(q(t, i), 0), q, denom, zero_scale))


@lemma(step="optimisers")
def regret_pytorch(proof: Proof) -> None:
    """For any learning rates that never rise."""
    proof.given(convex_problem, gradient_bound, update, positive_rates, monotone_rates)
    proof.claim(
        R_T <= framework_bound(G * L + epsilon),
        by=[momentum_size, general(M=d * G), late_terms(r=r, w=denom, a=epsilon)],
    )
    proof.have(corrected_weights(r=r, w=denom), late_denominator(w=denom, a=epsilon), by=[r, q, denom])


@lemma(step="optimisers")
def rate_pytorch(proof: Proof) -> None:
    """At the rate α/√t the regret is O(√T)."""
    proof.given(convex_problem, gradient_bound, update, decaying_rates)
    rate = D**2 * (G * L + epsilon) / (2 * alpha) + 2 * k * alpha * G / sqrt(1 - beta2)
    proof.claim(R_T <= d * sqrt(T) * rate + c * d * D * G)
    cost = proof.chain(
        gradient_cost(),
        eq(alpha * W / sqrt(1 - beta2), by=decaying_rates_fall),
        le(2 * alpha * d * G * sqrt(T) / sqrt(1 - beta2), by=total_gradient),
    )
    proof.chain(
        R_T,
        le(framework_bound(G * L + epsilon), by=[regret_pytorch, decaying_rates_fall]),
        le(d * sqrt(T) * rate + c * d * D * G, by=[cost, decaying_rates(t=T), beta1_nonnegative]),
    )


@lemma(step="optimisers")
def rate_pytorch_constant(proof: Proof) -> None:
    """So it is at the constant rate α/√T, and the steps cost half as much."""
    proof.given(convex_problem, gradient_bound, update, horizon_rates)
    rate = D**2 * (G * L + epsilon) / (2 * alpha) + k * alpha * G / sqrt(1 - beta2)
    proof.claim(R_T <= d * sqrt(T) * rate + c * d * D * G)
    cost = proof.chain(
        gradient_cost(),
        le(
            Sum(alpha * G / sqrt(T), coordinates, rounds) / sqrt(1 - beta2),
            by=termwise(termwise(horizon_rates, gradient_bound)),
        ),
        eq(alpha * d * G * sqrt(T) / sqrt(1 - beta2)),
    )
    proof.chain(
        R_T,
        le(framework_bound(G * L + epsilon), by=[regret_pytorch, horizon_rates, horizon_rates(t=t - 1)]),
        le(d * sqrt(T) * rate + c * d * D * G, by=[cost, horizon_rates(t=T), beta1_nonnegative]),
    )
