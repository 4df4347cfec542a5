"""The momentum is an average of past gradients. So what bounds them bounds it, and then the energy H."""

from lemmas.adaptive.odds import odds, odds_monotone
from lemmas.adaptive.setting import *
from lemmas.iterates import step_decreasing
from lemmas.momentum_energy import momentum_triangle, size, starts_at_rest
from lemmas.scales import second_moment_nonnegative


@lemma(step="adaptive")
def momentum_bound(proof: Proof) -> None:
    """m is an average of 0 and of gradients."""
    proof.given(horizon, gradient_bound, momentum_range, first_moment, (t, 0, T), coordinates)
    proof.claim(Abs(m(t, i)) <= G)
    with proof.induction(t, start=0, base=[first_moment, gradient_bound(t=1)]) as previous:
        proof.chain(
            Abs(m(t, i)),
            le(b(t) * Abs(m(t - 1, i)) + (1 - b(t)) * Abs(g(t, i)), by=momentum_triangle),
            le(G, by=[previous, gradient_bound]),
        )


@lemma(step="adaptive")
def momentum_size(proof: Proof) -> None:
    """So M = dG will do."""
    proof.given(horizon, gradient_bound, momentum_range, first_moment)
    proof.claim(bounded_momentum(M=d * G))
    with proof.suppose(rounds):
        proof.chain(
            Sum(Abs(m(t, i)), coordinates), le(Sum(G, coordinates), by=termwise(momentum_bound)), eq(d * G)
        )


@hypothesis()
def growing_scale() -> Expr:
    """Each gradient enters v̂ at once, and v̂ never falls. It need not be the running maximum."""
    return ForAll(
        [coordinates],
        ForAll([rounds], 0 <= vhat(t, i), (1 - beta2) * g(t, i) ** 2 <= vhat(t, i)),
        ForAll([later_rounds], vhat(t - 1, i) <= vhat(t, i)),
    )


@hypothesis()
def above_scale() -> Expr:
    """The denominator w is at least the scale √v̂."""
    return ForAll([rounds, coordinates], q(t, i) <= w(t, i))


@lemma(step="adaptive")
def fresh_gradient(proof: Proof) -> None:
    """The rest of v_t is nonnegative."""
    proof.given(second_moment, second_moment_range, rounds, coordinates)
    proof.claim(
        0 <= v(t, i),
        (1 - beta2) * g(t, i) ** 2 <= v(t, i),
        by=[second_moment, second_moment_nonnegative(t=t - 1)],
    )


@lemma(step="adaptive")
def maximum_grows(proof: Proof) -> None:
    """The running maximum is such a scale."""
    proof.given(scales)
    proof.claim(growing_scale, by=[running_maximum, fresh_gradient])


@lemma(step="adaptive")
def momentum_within_scale(proof: Proof) -> None:
    """The scale bounds every gradient so far. If no b_t is below θ, m_0 = 0 keeps a share θ^t of m_t."""
    proof.given(momentum_range, first_moment, second_moment_range, growing_scale, rounds, coordinates)
    floor = proof.given(0 <= theta, theta < 1, ForAll([rounds], theta <= b(t)))
    root, share = sqrt(1 - beta2), 1 - theta ** (t - 1)
    proof.claim(root * Abs(m(t, i)) <= (1 - theta**t) * q(t, i))
    with proof.induction(t, start=0) as previous:
        squared = proof.chain(
            (root * Abs(g(t, i))) ** 2,
            eq((1 - beta2) * g(t, i) ** 2),
            le(q(t, i) ** 2, by=[q, growing_scale]),
        )
        new = proof.have(
            root * Abs(g(t, i)) <= q(t, i), by=[squared, compare_squares(a=root * Abs(g(t, i)), b=q(t, i))]
        )
        with proof.suppose(1 < t):
            scale = proof.have(q(t - 1, i) <= q(t, i), by=[q, growing_scale])
            earlier = proof.chain(
                root * Abs(m(t - 1, i)),
                le(share * q(t - 1, i), by=previous),
                le(share * q(t, i), by=scale),
            )
        old = proof.have(
            root * Abs(m(t - 1, i)) <= share * q(t, i), by=cases(Eq(t, 1), first_moment, earlier)
        )
        proof.chain(
            root * Abs(m(t, i)),
            le(root * (b(t) * Abs(m(t - 1, i)) + (1 - b(t)) * Abs(g(t, i))), by=momentum_triangle),
            le((1 - b(t) * theta ** (t - 1)) * q(t, i), by=[old, new]),
            le((1 - theta**t) * q(t, i), by=floor),
        )


@lemma(step="adaptive")
def dead_coordinates(proof: Proof) -> None:
    """Such a denominator is 0 only where nothing has happened yet, so no ε is needed."""
    proof.given(momentum_range, first_moment, second_moment_range, growing_scale, above_scale)
    proof.claim(denominators)
    with proof.suppose(rounds, coordinates):
        within = proof.have(
            sqrt(1 - beta2) * Abs(m(t, i)) <= w(t, i), by=[above_scale, momentum_within_scale(theta=0)]
        )
    proof.have(denominators, by=[within, above_scale])


@lemma(step="adaptive")
def momentum_total(proof: Proof) -> None:
    """|m_t| ≤ |g_t| + c_t (|m_{t−1}| − |m_t|), and the differences cost nothing while c_t η_t falls."""
    proof.given(horizon, momentum, positive_rates, monotone_rates)
    total, gradients = Sum(eta(t) * size(t), rounds), Sum(eta(t) * Abs(g(t, i)), coordinates, rounds)
    proof.claim(total <= gradients)
    stale, fresh = Sum(odds(t) * eta(t) * size(t - 1), rounds), Sum(odds(t) * eta(t) * size(t), rounds)
    lag = proof.have(stale <= fresh, by=[lagging(c=0), starts_at_rest, odds_monotone, monotone_rates])
    with proof.suppose(rounds, coordinates):
        each = proof.have(
            Abs(m(t, i)) <= Abs(g(t, i)) + odds(t) * (Abs(m(t - 1, i)) - Abs(m(t, i))),
            by=[odds, momentum_triangle],
        )
    proof.chain(total, le(gradients + stale - fresh, by=termwise(termwise(each))), le(gradients, by=lag))


@hypothesis()
def short_steps() -> Expr:
    """No coordinate's step m_t/r_t is longer than η_t/√(1 − β₂)."""
    return ForAll([rounds, coordinates], sqrt(1 - beta2) * Abs(m(t, i)) / eta(t) <= r(t, i))


@lemma(step="adaptive")
def adaptive_energy(proof: Proof) -> None:
    """One factor |m| of m²/r cancels against the weight."""
    proof.given(horizon, momentum, positive_rates, monotone_rates, second_moment_range, short_steps)
    proof.claim(H <= gradient_cost())
    with proof.suppose(rounds, coordinates):
        each = proof.chain(
            m(t, i) ** 2 / r(t, i),
            eq(Abs(m(t, i)) ** 2 / r(t, i)),
            le(eta(t) * Abs(m(t, i)) / sqrt(1 - beta2), by=cases(0 < r(t, i), short_steps)),
        )
    proof.chain(
        H,
        le(Sum(eta(t) * size(t), rounds) / sqrt(1 - beta2), by=termwise(termwise(each))),
        le(gradient_cost(), by=momentum_total),
    )


@lemma(step="adaptive")
def decaying_rates_fall(proof: Proof) -> None:
    """The rates α/√t qualify, and then the gradients cost a multiple of W."""
    proof.given(decaying_rates)
    cost = Eq(gradient_cost(), alpha * W / sqrt(1 - beta2))
    proof.claim(positive_rates, monotone_rates, cost)
    proof.have(positive_rates, monotone_rates, by=step_decreasing(alpha_t=eta))
    proof.have(cost, by=termwise(termwise(decaying_rates)))
