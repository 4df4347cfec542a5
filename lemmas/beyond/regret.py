"""O(√T) regret whenever b_t does not rise, as when β₁ is constant.

This is the argument of `lemmas.adaptive`, at the paper's weights r = q/α_t. They never fall, so
their rises V add up to their final values, √T·Q/α. The two theorems differ in the bound B that
they take on a single z_t = ⟨m_t, x_t − u⟩.
"""

from lemmas.adaptive.descent import adaptive_step_length
from lemmas.adaptive.stale_momentum import B, adaptive_stale_momentum, bounded_alignment, stale, z
from lemmas.beyond.energy import energy_monotone
from lemmas.bounded_gradients import total_gradient, total_scale
from lemmas.iterates import beta1_nonnegative, squared_distance
from lemmas.one_step import momentum_descent
from lemmas.optimisers.theorem import *
from lemmas.potential_telescoping import inverse_step_monotone
from lemmas.regret_bound import distance_term, problem
from lemmas.setting import H


def energy(t: Expr) -> Expr:
    """The term of H for round t."""
    return alpha_t(t) * E(t, t)


def potential_bound() -> Expr:
    """A bound on each potential term, and also on their sum."""
    return D**2 * sqrt(T) * Q / (2 * alpha)


def monotone_gradient_term() -> Expr:
    """What the energies cost."""
    return (1 + beta1) * alpha * W / (2 * (1 - beta1) * sqrt(1 - beta2))


@lemma(step="beyond")
def energy_cost(proof: Proof) -> None:
    """kH, at the paper's weights."""
    proof.given(horizon, momentum_range, monotone_schedule, moments, step_size)
    proof.claim(k * energies(r) <= monotone_gradient_term())
    proof.chain(
        k * energies(r),
        eq(k * H, by=[r, E, H]),
        le(monotone_gradient_term(), by=[k, energy_monotone, beta1_nonnegative]),
    )


@lemma(step="beyond")
def step_length(proof: Proof) -> None:
    """The projected step is no longer than the unprojected one, so it gains at most one energy."""
    proof.given(convex_domain, amsgrad, rounds)
    proof.claim(
        Sum(m(t, i) * (x(t, i) - x(t + 1, i)), coordinates) <= energy(t),
        by=[r, E, amsgrad_is_adaptive, adaptive_step_length(r=r)],
    )


@lemma(step="beyond")
def plain_telescoping(proof: Proof) -> None:
    """Without the weights 1/(1 − b_t), the potentials telescope at no extra cost."""
    proof.given(horizon, convex_domain, diameter, running_maximum, projected_step, step_size)
    total = Sum((Phi(t) - Psi(t)) / (2 * alpha_t(t)), rounds)
    proof.claim(total <= potential_bound())
    drop = Sum(r(t, i) * (x(t, i) - u(i)) ** 2, coordinates) - Sum(
        r(t, i) * (x(t + 1, i) - u(i)) ** 2, coordinates
    )
    proof.chain(
        total,
        eq(Sum(drop, rounds) / 2, by=[r, Phi, Psi]),
        le(D**2 * Sum(rises(r), coordinates) / 2, by=[within_diameter, adaptive_telescoping(r=r)]),
        eq(potential_bound(), by=total_rise),
    )


@lemma(step="beyond")
def stale_momentum(proof: Proof) -> None:
    """If B bounds each z_t, up to half an energy, the stale momentum costs c_1 B and the energies."""
    proof.given(horizon, convex_domain, momentum_range, monotone_schedule, amsgrad)
    bounded = proof.given(0 <= B, ForAll([rounds], z(t) <= B + energy(t) / 2))
    proof.claim(
        stale() <= beta1 / (1 - beta1) * (B + H),
        by=[c, r, E, H, bounded, amsgrad_is_adaptive, adaptive_stale_momentum(r=r)],
    )


@lemma(step="beyond")
def regret_by_alignment(proof: Proof) -> None:
    """The bound for any B on the z_t."""
    bounded = proof.given(
        problem, monotone_schedule, amsgrad, 0 <= B, ForAll([rounds], z(t) <= B + energy(t) / 2)
    )
    proof.claim(R_T <= potential_bound() + monotone_gradient_term() + beta1 / (1 - beta1) * B)
    aligned = proof.have(bounded_alignment(r=r), by=[r, E, bounded])
    proof.chain(
        R_T,
        le(
            D**2 * Sum(rises(r), coordinates) / 2 + k * energies(r) + c * B,
            by=[aligned, within_diameter, amsgrad_is_adaptive, adaptive_alignment(r=r)],
        ),
        le(
            potential_bound() + monotone_gradient_term() + beta1 / (1 - beta1) * B,
            by=[c, total_rise, energy_cost],
        ),
    )


@lemma(step="beyond")
def inverse_step_increasing(proof: Proof) -> None:
    """r grows in every round, hence from any round to a later one."""
    proof.given(running_maximum, step_size, (s, 1, t), rounds, coordinates)
    proof.claim(r(s, i) <= r(t, i))
    with proof.induction(t, start=s) as previous:
        proof.chain(r(s, i), le(r(t - 1, i), by=previous), le(r(t, i), by=inverse_step_monotone))


@lemma(step="beyond")
def regret_monotone(proof: Proof) -> None:
    """A single potential is no larger than the bound on their sum, so take that for B."""
    proof.given(problem, monotone_schedule, amsgrad)
    proof.claim(
        R_T <= distance_term() + monotone_gradient_term(), by=regret_by_alignment(B=potential_bound())
    )
    with proof.suppose(rounds):
        proof.chain(
            z(t),
            le(Phi(t) / (2 * alpha_t(t)) + energy(t) / 2, by=[z, momentum_descent]),
            le(D**2 * Sum(r(t, i), coordinates) / 2 + energy(t) / 2, by=termwise(r, squared_distance)),
            le(
                D**2 * Sum(r(T, i), coordinates) / 2 + energy(t) / 2,
                by=termwise(inverse_step_increasing(s=t, t=T)),
            ),
            eq(potential_bound() + energy(t) / 2, by=termwise(r, step_size(t=T))),
        )


@lemma(step="beyond")
def regret_sharp(proof: Proof) -> None:
    """It is `regret-adaptive` with M = dG, so B does not grow with T. Some runs attain this bound."""
    proof.given(problem, gradient_bound, monotone_schedule, amsgrad)
    bound = potential_bound() + monotone_gradient_term() + beta1 * d * D * G / (1 - beta1)
    proof.claim(R_T <= bound)
    proof.chain(
        R_T,
        le(adaptive_bound(r, M=d * G), by=[within_diameter, momentum_size, general(M=d * G)]),
        le(bound, by=[c, total_rise, energy_cost]),
    )


@lemma(step="beyond")
def rate_monotone(proof: Proof) -> None:
    """Put the bounds of step 1.2 on Q and W into `regret-monotone`."""
    proof.given(problem, gradient_bound, monotone_schedule, amsgrad)
    rate = D**2 / (2 * alpha * (1 - beta1)) + (1 + beta1) * alpha / ((1 - beta1) * sqrt(1 - beta2))
    proof.claim(R_T <= d * G * sqrt(T) * rate)
    proof.chain(
        R_T,
        le(distance_term() + monotone_gradient_term(), by=regret_monotone),
        le(d * G * sqrt(T) * rate, by=[total_scale, total_gradient, beta1_nonnegative]),
    )
