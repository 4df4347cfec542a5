"""[F4] The total energy H is controlled by the gradients alone.

The momentum is an average of past gradients, each of which has entered the scale. So m²/q is at
most a multiple of |m|, and the discounted sum of |m| is at most a multiple of that of |g|.
"""

from lemmas.iterates import beta1_nonnegative, step_decreasing
from lemmas.scales import gradient_scale, scale_monotone
from lemmas.setting import *


@definition(t, notation="‖m_{t}‖_{1}")
def size() -> Expr:
    """The size of the momentum."""
    return Sum(Abs(m(t, i)), coordinates)


@lemma(step="F4")
def starts_at_rest(proof: Proof) -> None:
    """There is no momentum before the first round."""
    proof.given(first_moment)
    proof.claim(Eq(size(0), 0), by=termwise(first_moment))


@lemma(step="F4")
def momentum_triangle(proof: Proof) -> None:
    """The triangle inequality on the recurrence of m."""
    proof.given(momentum_range, first_moment, rounds, coordinates)
    proof.claim(
        Abs(m(t, i)) <= b(t) * Abs(m(t - 1, i)) + (1 - b(t)) * Abs(g(t, i)),
        by=cases(0 <= m(t, i), first_moment),
    )


@lemma(step="F4")
def momentum_scale(proof: Proof) -> None:
    """What holds for each gradient holds for their average, because the scale never shrinks."""
    proof.given(momentum_range, moments, (t, 0, T), coordinates)
    weight = sqrt(1 - beta2)
    proof.claim(weight * Abs(m(t, i)) <= q(t, i))
    with proof.induction(t, start=0, base=first_moment) as previous:
        proof.chain(
            weight * Abs(m(t, i)),
            le(weight * (b(t) * Abs(m(t - 1, i)) + (1 - b(t)) * Abs(g(t, i))), by=momentum_triangle),
            le(b(t) * q(t - 1, i) + (1 - b(t)) * q(t, i), by=[previous, gradient_scale]),
            le(q(t, i), by=scale_monotone),
        )


@lemma(step="F4")
def energy_by_size(proof: Proof) -> None:
    """One factor |m| of m²/q cancels against the scale."""
    proof.given(momentum_range, moments, step_size)
    proof.claim(H <= Sum(alpha_t(t) * size(t), rounds) / sqrt(1 - beta2))
    with proof.suppose(rounds):
        each = proof.chain(
            E(t, t),
            eq(Sum(Abs(m(t, i)) ** 2 / q(t, i), coordinates), by=termwise()),
            le(size(t) / sqrt(1 - beta2), by=termwise(cases(Eq(q(t, i), 0), momentum_scale))),
        )
    proof.have(H <= Sum(alpha_t(t) * size(t), rounds) / sqrt(1 - beta2), by=termwise(each))


@lemma(step="F4")
def momentum_sum(proof: Proof) -> None:
    """The sum is at most αW plus a fraction β₁ of itself."""
    proof.given(horizon, momentum_range, first_moment, step_size)
    total, stale = Sum(alpha_t(t) * size(t), rounds), Sum(alpha_t(t) * size(t - 1), rounds)
    proof.claim(total <= alpha * W / (1 - beta1))
    lag = proof.have(stale <= total, by=[lagging(c=0), starts_at_rest, step_decreasing])
    with proof.suppose(rounds, coordinates):
        each = proof.have(Abs(m(t, i)) <= beta1 * Abs(m(t - 1, i)) + Abs(g(t, i)), by=momentum_triangle)
    proof.chain(
        total,
        le(beta1 * stale + alpha * W, by=termwise(termwise(each, step_size))),
        le(beta1 * total + alpha * W, by=[lag, beta1_nonnegative]),
    )


@lemma(step="F4")
def momentum_energy(proof: Proof) -> None:
    """The factor 1/(1 − γ) is at least 1. This route does not need it, but the theorem states it."""
    proof.given(horizon, momentum_range, gamma_below_one, moments, step_size)
    bound = alpha * W / ((1 - beta1) * (1 - gamma) * sqrt(1 - beta2))
    proof.claim(H <= bound)
    nonnegative = proof.have(0 <= gamma, by=[gamma, beta1_nonnegative])
    proof.chain(
        H,
        le(Sum(alpha_t(t) * size(t), rounds) / sqrt(1 - beta2), by=energy_by_size),
        le(alpha * W / ((1 - beta1) * sqrt(1 - beta2)), by=momentum_sum),
        le(bound, by=nonnegative),
    )
