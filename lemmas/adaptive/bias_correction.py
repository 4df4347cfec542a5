"""The regret under bias correction: with weights c₁w_t/η_t, it depends on w only through its rises Λ.

The factor c₁/η_t never falls, so V is at most dΛ/η_T. And c₁ is exactly the share of the gradients
in m_t, so dividing by it costs the energy nothing.
"""

from lemmas.adaptive.energy import above_scale, adaptive_energy, growing_scale, momentum_within_scale
from lemmas.adaptive.setting import *
from lemmas.iterates import beta1_nonnegative

Lam = reals("Lambda")
a = sequences("a")


@lemma(step="adaptive")
def constant_is_monotone(proof: Proof) -> None:
    """The frameworks' b_t never rises."""
    proof.given(constant_schedule)
    proof.claim(monotone_schedule, by=[constant_schedule, constant_schedule(t=t + 1)])


@lemma(step="adaptive")
def first_correction(proof: Proof) -> None:
    """c₁ is positive, and rises toward 1."""
    proof.given(momentum_range, rounds)
    proof.claim(0 < c1(t), c1(t - 1) <= c1(t), c1(t) <= 1, by=[c1, momentum_range])


@lemma(step="adaptive")
def second_correction(proof: Proof) -> None:
    """So does c₂."""
    proof.given(second_moment_range, rounds)
    proof.claim(0 < c2(t), c2(t - 1) <= c2(t), c2(t) <= 1, by=c2)


@lemma(step="adaptive")
def scaled_rises(proof: Proof) -> None:
    """A factor a_t ≥ 0 that never falls multiplies the rises by at most its last value."""
    scaled = proof.given(
        ForAll([rounds], 0 <= a(t)),
        ForAll([later_rounds], a(t - 1) <= a(t)),
        ForAll([rounds, coordinates], 0 <= w(t, i), Eq(r(t, i), a(t) * w(t, i))),
    )
    proof.given(rounds, coordinates)
    proof.claim(w(t, i) <= rises(w, t), rises(r, t) <= a(t) * rises(w, t))
    with proof.induction(t, start=1, base=scaled(t=1)) as previous:
        rise = Max(0, w(t, i) - w(t - 1, i))
        proof.have(w(t, i) <= rises(w, t), by=previous)
        bound = a(t) * rise + (a(t) - a(t - 1)) * w(t - 1, i)
        covers = proof.have(0 <= bound, r(t, i) - r(t - 1, i) <= bound, by=[scaled, scaled(t=t - 1)])
        each = proof.have(Max(0, r(t, i) - r(t - 1, i)) <= bound, by=cases(r(t - 1, i) <= r(t, i), covers))
        proof.chain(
            rises(r, t),
            le(a(t - 1) * rises(w, t - 1) + bound, by=[previous, each]),
            le(a(t) * (rises(w, t - 1) + rise), by=[previous, scaled]),
            eq(a(t) * rises(w, t)),
        )


@hypothesis()
def corrected_weights() -> Expr:
    """The weights are c₁w_t/η_t."""
    return ForAll([rounds, coordinates], Eq(r(t, i), c1(t) * w(t, i) / eta(t)))


@hypothesis()
def bounded_rises() -> Expr:
    """In each coordinate, the rises of w total at most Λ."""
    return ForAll([coordinates], rises(w) <= Lam)


@lemma(step="adaptive")
def corrected_rises(proof: Proof) -> None:
    """The factor c₁/η_t never falls, and ends at no more than 1/η_T."""
    proof.given(horizon, momentum_range, positive_rates, monotone_rates, above_scale)
    proof.given(corrected_weights, bounded_rises)
    proof.claim(V <= d * Lam / eta(T))
    with proof.suppose(rounds):
        positive = proof.have(0 <= c1(t) / eta(t), by=first_correction)
    with proof.suppose(later_rounds):
        growing = proof.have(c1(t - 1) / eta(t - 1) <= c1(t) / eta(t), by=[first_correction, monotone_rates])
    scaled = scaled_rises(a=Lambda(t, c1(t) / eta(t)), t=T)
    with proof.suppose(coordinates):
        each = proof.chain(
            rises(r),
            le(c1(T) / eta(T) * rises(w), by=[scaled, positive, growing, corrected_weights]),
            le(rises(w) / eta(T), by=first_correction(t=T)),
            le(Lam / eta(T), by=bounded_rises),
        )
    proof.chain(V, le(Sum(Lam / eta(T), coordinates), by=termwise(each)), eq(d * Lam / eta(T)))


@lemma(step="adaptive")
def corrected_terms(proof: Proof) -> None:
    """With that V, and H from the gradients, `regret-adaptive` becomes the frameworks' bound."""
    proof.given(horizon, constant_momentum, second_moment_range, positive_rates, monotone_rates)
    proof.given(growing_scale, above_scale, corrected_weights, bounded_rises)
    general = D**2 * V / 2 + k * H + c * d * D * G
    proof.claim(general <= framework_bound(Lam))
    with proof.suppose(rounds, coordinates):
        short = proof.chain(
            sqrt(1 - beta2) * Abs(m(t, i)) / eta(t),
            le(c1(t) * q(t, i) / eta(t), by=[c1, constant_schedule, momentum_within_scale(theta=beta1)]),
            le(c1(t) * w(t, i) / eta(t), by=[first_correction, above_scale]),
            eq(r(t, i), by=corrected_weights),
        )
    energy = proof.have(H <= gradient_cost(), by=[adaptive_energy, constant_is_monotone, short])
    proof.chain(
        general,
        le(D**2 * (d * Lam / eta(T)) / 2 + k * H + c * d * D * G, by=corrected_rises),
        le(framework_bound(Lam), by=[energy, beta1_nonnegative]),
    )
