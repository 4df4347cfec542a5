"""AdamX (Tran and Le, 2019, arXiv:1904.03590): AMSGrad with a maximum that grows as b_t falls.

While b_t never rises, its v̂ never falls and is at least v. That is all that `regret-sharp` asks of
the maximum, so AdamX has the same bound, with Q from its own v̂.
"""

from lemmas.adaptive.toolbox import *
from lemmas.iterates import beta1_nonnegative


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


@lemma(step="optimisers")
def adamx_scale(proof: Proof) -> None:
    """While b_t never rises, the rescaling is by a factor of at least 1."""
    proof.given(momentum_range, monotone_schedule, second_moment, second_moment_range, rescaled_maximum)
    proof.claim(growing_scale)
    with proof.suppose(rounds, coordinates):
        above = proof.have(v(t, i) <= vhat(t, i), by=cases(Eq(t, 1), rescaled_maximum))
    with proof.suppose(later_rounds, coordinates):
        sign = proof.have(0 <= vhat(t - 1, i), by=[above(t=t - 1), fresh_gradient(t=t - 1)])
        falls = proof.have(0 <= (b(t - 1) - b(t)) * (2 - b(t - 1) - b(t)), by=monotone_schedule(t=t - 1))
        factor = proof.have((1 - b(t - 1)) ** 2 <= (1 - b(t)) ** 2, by=falls)
        growing = proof.chain(
            vhat(t - 1, i),
            le(vhat(t - 1, i) * (1 - b(t)) ** 2 / (1 - b(t - 1)) ** 2, by=[sign, factor]),
            le(vhat(t, i), by=rescaled_maximum),
        )
    proof.have(growing_scale, by=[above, fresh_gradient, growing])


@lemma("regret-adaptive-adamx", step="optimisers")
def general(proof: Proof) -> None:
    """The general bound at these weights. The learning rates may rise, as under warm-up."""
    proof.given(convex_problem, bounded_momentum, update, monotone_schedule, positive_rates)
    proof.claim(R_T <= adaptive_bound(r), by=regret_preconditioned(r=r, w=q))
    proof.have(preconditioned_weights(r=r, w=q), by=r)
    above = proof.have(above_scale(w=q), by=q)
    proof.have(denominators(w=q), by=[above, adamx_scale, dead_coordinates(w=q)])


@lemma(step="optimisers")
def regret_adamx(proof: Proof) -> None:
    """The right side of `regret-sharp`, at the rate α/√t and for any b_t that never rises."""
    proof.given(convex_problem, gradient_bound, update, monotone_schedule, decaying_rates)
    bound = D**2 * sqrt(T) * Q / (2 * alpha) + k * alpha * W / sqrt(1 - beta2) + c * d * D * G
    proof.claim(R_T <= bound)
    fits = proof.have(preconditioned_weights(r=r, w=q), monotone_weights(r=q), by=[r, q, adamx_scale])
    total = proof.chain(
        Sum(rises(r), coordinates),
        eq(Q / eta(T), by=[Q, fits, decaying_rates_fall, final_weights(r=r, w=q)]),
        eq(sqrt(T) * Q / alpha, by=decaying_rates(t=T)),
    )
    with proof.suppose(rounds, coordinates):
        short = proof.chain(
            sqrt(1 - beta2) * Abs(m(t, i)) / eta(t),
            le(q(t, i) / eta(t), by=[adamx_scale, momentum_within_scale(theta=0)]),
            eq(r(t, i), by=r),
        )
    energy = proof.have(
        energies(r) <= alpha * W / sqrt(1 - beta2), by=[short, decaying_rates_fall, adaptive_energy(r=r)]
    )
    proof.chain(
        R_T,
        le(adaptive_bound(r, M=d * G), by=[momentum_size, general(M=d * G)]),
        le(bound, by=[total, energy, beta1_nonnegative]),
    )
