"""optax's `optax.amsgrad`, as of 0.2.9.

It corrects the bias first and takes the maximum afterwards. So its denominator never falls, and
the bound needs no factor L.
"""

from lemmas.adaptive.toolbox import *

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


@lemma(step="optimisers")
def optax_scale(proof: Proof) -> None:
    """h is at least v/c₂, which is at least v."""
    proof.given(second_moment, second_moment_range, corrected_maximum, epsilon_range)
    proof.claim(growing_scale(vhat=h), above_scale(vhat=h, w=denom))
    with proof.suppose(rounds, coordinates):
        above = proof.chain(
            v(t, i),
            le(v(t, i) / c2(t), by=[fresh_gradient, second_correction]),
            le(h(t, i), by=corrected_maximum),
        )
    proof.have(growing_scale(vhat=h), by=[above, fresh_gradient, corrected_maximum])
    proof.have(above_scale(vhat=h, w=denom), by=denom)


@lemma("regret-adaptive-optax", step="optimisers")
def general(proof: Proof) -> None:
    """The general bound at these weights. The learning rates may rise, as under warm-up."""
    proof.given(convex_problem, bounded_momentum, update, positive_rates)
    rate = Lambda(t, eta(t) / c1(t))
    proof.claim(
        R_T <= adaptive_bound(r),
        by=[constant_is_monotone, optax_step, regret_preconditioned(r=r, w=denom, eta=rate)],
    )
    proof.have(positive_rates(eta=rate), by=first_correction)
    proof.have(preconditioned_weights(r=r, w=denom, eta=rate), by=r)
    proof.have(denominators(w=denom), by=[optax_scale, dead_coordinates(vhat=h, w=denom)])


@lemma(step="optimisers")
def optax_maximum_bound(proof: Proof) -> None:
    """Each corrected moment is an average of squares that are at most G²."""
    proof.given(gradient_bound, second_moment, second_moment_range, corrected_maximum)
    proof.given((t, 0, T), coordinates)
    proof.claim(h(t, i) <= G**2)
    with proof.induction(t, start=0, base=corrected_maximum) as previous:
        new = proof.have(v(t, i) / c2(t) <= G**2, by=corrected_moment_bound)
        proof.have(
            h(t, i) <= G**2, by=cases(h(t - 1, i) <= v(t, i) / c2(t), corrected_maximum, previous, new)
        )


@lemma(step="optimisers")
def regret_optax(proof: Proof) -> None:
    """For any learning rates that never rise."""
    proof.given(convex_problem, gradient_bound, update, positive_rates, monotone_rates)
    rise = G + epsilon
    proof.claim(R_T <= framework_bound(rise))
    rising = proof.have(monotone_weights(r=denom), by=[denom, corrected_maximum])
    with proof.suppose(coordinates):
        total = proof.chain(
            rises(denom),
            eq(denom(T, i), by=[rising, monotone_rises(r=denom)]),
            le(sqrt(G**2) + epsilon, by=[denom, optax_maximum_bound(t=T)]),
            le(rise, by=[gradient_bound(t=T), compare_squares(a=sqrt(G**2), b=G)]),
        )
    fits = proof.have(corrected_weights(r=r, w=denom), bounded_rises(w=denom, Lambda=rise), by=[r, total])
    proof.chain(
        R_T,
        le(adaptive_bound(r, M=d * G), by=[momentum_size, general(M=d * G)]),
        le(framework_bound(rise), by=[optax_scale, fits, corrected_terms(vhat=h, r=r, w=denom, Lambda=rise)]),
    )
