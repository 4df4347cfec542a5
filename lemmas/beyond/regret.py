"""O(√T) regret whenever b_t does not rise, as when β₁ is constant.

The main proof bounds the stale momentum by Young's inequality, which costs b_t Φ_t/α_t in every
round. Here it is compared with the round before instead. With z_t = ⟨m_t, x_t − u⟩,

    ⟨g_t, x_t − u⟩ = z_t + c_t (z_t − ⟨m_{t−1}, x_t − u⟩),

and ⟨m_{t−1}, x_t − u⟩ falls short of z_{t−1} by at most one energy. So the second part nearly
telescopes, and all that remains of it is c_1 times a bound on a single z_t.
"""

from lemmas.adaptive.energy import momentum_bound
from lemmas.beyond.energy import c, energy_monotone, odds_monotone
from lemmas.bounded_gradients import total_gradient, total_scale
from lemmas.energy_terms import momentum_odds
from lemmas.iterates import feasible, squared_distance
from lemmas.one_step import along, linearised_regret, momentum_descent
from lemmas.potential_telescoping import inverse_step_monotone
from lemmas.projection import projection
from lemmas.regret_bound import distance_term, problem
from lemmas.scales import zero_scale
from lemmas.setting import *

B = reals("B")


@definition(t)
def z() -> Expr:
    """The round's regret, had the gradient been m_t."""
    return along(m(t, i))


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
def step_length(proof: Proof) -> None:
    """The projected step is no longer than the unprojected one, so it gains at most one energy."""
    proof.given(convex_domain, amsgrad, rounds)
    gain = Sum(m(t, i) * (x(t, i) - x(t + 1, i)), coordinates)
    proof.claim(gain <= energy(t))
    moved = Sum(q(t, i) * (x(t + 1, i) - x(t, i)) ** 2, coordinates)
    unprojected = Sum(q(t, i) * (y(t + 1, i) - x(t, i)) ** 2, coordinates)
    gap = square(a=alpha_t(t) * m(t, i) + q(t, i) * (x(t + 1, i) - x(t, i)))
    proof.chain(
        gain,
        le(energy(t) / 2 + moved / (2 * alpha_t(t)), by=termwise(cases(Eq(q(t, i), 0), zero_scale, gap))),
        le(energy(t) / 2 + unprojected / (2 * alpha_t(t)), by=[feasible, projection(p=x(t))]),
        eq(energy(t), by=termwise(y, cases(Eq(q(t, i), 0)))),
    )


@lemma(step="beyond")
def plain_telescoping(proof: Proof) -> None:
    """Without the weights 1/(1 − b_t), the potentials telescope at no extra cost."""
    proof.given(horizon, convex_domain, diameter, running_maximum, projected_step, step_size)
    total = Sum((Phi(t) - Psi(t)) / (2 * alpha_t(t)), rounds)
    proof.claim(total <= potential_bound())

    def reserve(t: Expr) -> Expr:
        """It grows by at least each round's term, from 0 to at most the bound."""
        return Sum(r(t, i) * (D**2 - (x(t + 1, i) - u(i)) ** 2), coordinates) / 2

    with proof.suppose(rounds):
        each = proof.chain(
            (Phi(t) - Psi(t)) / (2 * alpha_t(t)),
            eq(
                Sum(r(t, i) * ((x(t, i) - u(i)) ** 2 - (x(t + 1, i) - u(i)) ** 2), coordinates) / 2,
                by=[Phi, Psi, r],
            ),
            le(reserve(t) - reserve(t - 1), by=termwise(squared_distance, inverse_step_monotone)),
        )
    proof.chain(
        total,
        le(Sum(reserve(t) - reserve(t - 1), rounds), by=termwise(each)),
        eq(reserve(T) - reserve(0), by=telescoping),
        le(D**2 * Sum(r(T, i), coordinates) / 2, by=termwise(inverse_step_monotone(t=1))),
        eq(potential_bound(), by=termwise(r, step_size(t=T))),
    )


@lemma(step="beyond")
def stale_momentum(proof: Proof) -> None:
    """If B bounds each z_t, up to half an energy, the stale momentum costs c_1 B and the energies."""
    proof.given(horizon, convex_domain, momentum_range, monotone_schedule, amsgrad)
    bounded = proof.given(0 <= B, ForAll([rounds], z(t) <= B + energy(t) / 2))
    odds = beta1 / (1 - beta1)
    proof.claim(Sum(c(t) * (z(t) - along(m(t - 1, i))), rounds) <= odds * (B + H))

    # The sum is Σ (owed − paid) + odds·H, and each round owes no more than the one before it paid.
    owed = c(t) * (B - along(m(t - 1, i)))

    def paid(t: Expr) -> Expr:
        return c(t) * (B - z(t)) + odds * energy(t)

    with proof.suppose(rounds):
        capped = proof.have(c(t) <= odds, by=[c, momentum_odds])
    with proof.suppose(later_rounds):
        spare = B + energy(t - 1) / 2 - z(t - 1)
        behind = proof.chain(
            owed,
            le(c(t) * (spare + energy(t - 1) / 2), by=[z, step_length(t=t - 1)]),
            le(c(t - 1) * (spare + energy(t - 1) / 2), by=[bounded(t=t - 1), odds_monotone]),
            le(paid(t - 1), by=capped(t=t - 1)),
        )
    first = proof.chain(
        c(1) * (B - Sum(m(0, i) * (x(1, i) - u(i)), coordinates)),
        eq(c(1) * B, by=termwise(first_moment)),
        le(odds * B, by=capped(t=1)),
    )
    last = proof.have(0 <= paid(T), by=[bounded(t=T), capped(t=T)])
    lag = proof.have(
        Sum(owed, rounds) <= odds * B + Sum(paid(t), rounds), by=[lagging(c=odds * B), first, behind, last]
    )
    proof.have(Sum(c(t) * (z(t) - along(m(t - 1, i))), rounds) <= odds * (B + H), by=[H, lag])


@lemma(step="beyond")
def regret_by_alignment(proof: Proof) -> None:
    """Both theorems, for any bound B on the z_t."""
    bounded = proof.given(
        problem, monotone_schedule, amsgrad, 0 <= B, ForAll([rounds], z(t) <= B + energy(t) / 2)
    )
    odds = beta1 / (1 - beta1)
    proof.claim(R_T <= potential_bound() + monotone_gradient_term() + odds * B)
    stale = Sum(c(t) * (z(t) - along(m(t - 1, i))), rounds)
    proof.chain(
        R_T,
        le(Sum(z(t), rounds) + stale, by=termwise(z, c, linearised_regret)),
        le(
            Sum((Phi(t) - Psi(t)) / (2 * alpha_t(t)), rounds) + H / 2 + stale,
            by=termwise(z, momentum_descent),
        ),
        le(potential_bound() + H / 2 + odds * (B + H), by=[plain_telescoping, bounded, stale_momentum]),
        eq(potential_bound() + (1 + beta1) / (2 * (1 - beta1)) * H + odds * B),
        le(
            potential_bound() + monotone_gradient_term() + odds * B, by=[energy_monotone, momentum_range(t=1)]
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
    """With bounded gradients, B = dDG does not grow with T. Some runs attain this bound."""
    proof.given(problem, gradient_bound, monotone_schedule, amsgrad)
    proof.claim(
        R_T <= potential_bound() + monotone_gradient_term() + beta1 * d * D * G / (1 - beta1),
        by=regret_by_alignment(B=d * D * G),
    )
    proof.have(0 <= D, 0 <= G, by=[diameter(p=u, p2=u, i=1), gradient_bound(t=1, i=1)])
    with proof.suppose(rounds):
        sizes = Sum(Abs(m(t, i)) * Abs(x(t, i) - u(i)), coordinates)
        proof.chain(
            z(t),
            le(sizes, by=termwise(cases(0 <= m(t, i)))),
            le(Sum(G * D, coordinates), by=termwise(momentum_bound, feasible, diameter(p=x(t), p2=u))),
            le(d * D * G + energy(t) / 2),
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
        le(d * G * sqrt(T) * rate, by=[total_scale, total_gradient, momentum_range(t=1)]),
    )
