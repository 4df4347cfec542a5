"""AdaGrad (Duchi, Hazan and Singer), as `torch.optim.Adagrad` computes it, with momentum allowed.

AdaGrad itself has β₁ = 0, so that m = g. At ε = 0 this is Reddi, Kale and Kumar's AdamNC with
β_{2,t} = 1 − 1/t. The weights only rise, and the energies add up to twice the final weights.
"""

from lemmas.adaptive.odds import odds, odds_monotone
from lemmas.adaptive.toolbox import *
from lemmas.iterates import beta1_nonnegative


@hypothesis()
def running_sum() -> Expr:
    """v̂_t is the sum of the squared gradients so far."""
    return ForAll(
        [coordinates], Eq(vhat(0, i), 0), ForAll([rounds], Eq(vhat(t, i), vhat(t - 1, i) + g(t, i) ** 2))
    )


@definition(t, i)
def denom() -> Expr:
    """What AdaGrad divides by."""
    return sqrt(vhat(t, i)) + epsilon


@hypothesis()
def adagrad_step() -> Expr:
    """AdaGrad's step, then a projection unless F is the whole space."""
    return nearest(x(t, i) - eta(t) * m(t, i) / denom(t, i), weight=denom(t, i))


update = [momentum_range, first_moment, running_sum, epsilon_range, adagrad_step]
defaults = {"beta1": "0", "epsilon": "1e-10"}


@definition(t, i)
def r() -> Expr:
    """AdaGrad's weights."""
    return denom(t, i) / eta(t)


@lemma(step="optimisers")
def sum_of_squares(proof: Proof) -> None:
    """The recurrence, in closed form."""
    proof.given(running_sum, (t, 0, T), coordinates)
    total = Eq(vhat(t, i), Sum(g(s, i) ** 2, (s, 1, t)))
    proof.claim(total)
    with proof.induction(t, start=0, base=running_sum) as previous:
        proof.have(total, by=[running_sum, previous])


@lemma(step="optimisers")
def adagrad_scale(proof: Proof) -> None:
    """v̂ only grows, so it bounds every gradient so far, as AMSGrad's does at β₂ = 0."""
    proof.given(momentum_range, first_moment, running_sum, epsilon_range)
    proof.claim(denominators(w=denom), by=dead_coordinates(w=denom, beta2=0))
    proof.have(growing_scale(beta2=0), by=[running_sum, sum_of_squares(t=t - 1)])
    proof.have(above_scale(w=denom), by=[q, denom])


@lemma("regret-adaptive-adagrad", step="optimisers")
def general(proof: Proof) -> None:
    """The general bound at these weights. The learning rates may rise, as under warm-up."""
    proof.given(convex_problem, bounded_momentum, update, monotone_schedule, positive_rates)
    proof.claim(R_T <= adaptive_bound(r), by=regret_preconditioned(r=r, w=denom))
    proof.have(preconditioned_weights(r=r, w=denom), by=r)
    proof.have(denominators(w=denom), by=adagrad_scale)


@lemma(step="optimisers")
def adagrad_momentum(proof: Proof) -> None:
    """By convexity m_t² ≤ g_t² + c_t (m_{t−1}² − m_t²), and the differences cost nothing."""
    proof.given(horizon, momentum, running_sum, epsilon_range, coordinates)
    total, gradients = (Sum(f(t, i) ** 2 / denom(t, i), rounds) for f in (m, g))
    proof.claim(total <= gradients)
    stale, fresh = (Sum(odds(t) * m(s, i) ** 2 / denom(t, i), rounds) for s in (t - 1, t))
    with proof.suppose(rounds):
        convex = proof.have(
            m(t, i) ** 2 <= b(t) * m(t - 1, i) ** 2 + (1 - b(t)) * g(t, i) ** 2,
            by=[first_moment, square(a=m(t - 1, i) - g(t, i))],
        )
        each = proof.have(
            m(t, i) ** 2 <= g(t, i) ** 2 + odds(t) * (m(t - 1, i) ** 2 - m(t, i) ** 2), by=[odds, convex]
        )
    with proof.suppose(later_rounds):
        growing = proof.have(denom(t - 1, i) <= denom(t, i), by=[denom, running_sum])
        behind = proof.have(
            m(t - 1, i) ** 2 / denom(t, i) <= m(t - 1, i) ** 2 / denom(t - 1, i),
            by=cases(Eq(denom(t - 1, i), 0), growing, adagrad_scale(t=t - 1)),
        )
    lag = proof.have(stale <= fresh, by=[lagging(c=0), first_moment, behind, odds_monotone])
    proof.chain(total, le(gradients + stale - fresh, by=termwise(each)), le(gradients, by=lag))


@lemma(step="optimisers")
def adagrad_gradients(proof: Proof) -> None:
    """g_t² = q_t² − q_{t−1}², and q_t + q_{t−1} is at most twice the denominator."""
    proof.given(horizon, running_sum, epsilon_range, coordinates)
    total = Sum(g(t, i) ** 2 / denom(t, i), rounds)
    proof.claim(total <= 2 * q(T, i))
    with proof.suppose(rounds):
        growing = proof.have(q(t - 1, i) <= q(t, i), q(t, i) <= denom(t, i), by=[q, denom, running_sum])
        signs = proof.have(0 <= vhat(t - 1, i), 0 <= vhat(t, i), by=[sum_of_squares, sum_of_squares(t=t - 1)])
        each = proof.chain(
            g(t, i) ** 2 / denom(t, i),
            eq((q(t, i) ** 2 - q(t - 1, i) ** 2) / denom(t, i), by=[q, signs, running_sum]),
            le(2 * (q(t, i) - q(t - 1, i)), by=cases(Eq(denom(t, i), 0), growing)),
        )
    proof.chain(
        total,
        le(2 * Sum(q(t, i) - q(t - 1, i), rounds), by=termwise(each)),
        le(2 * q(T, i), by=telescoping),
    )


@lemma(step="optimisers")
def regret_adagrad(proof: Proof) -> None:
    """At the constant rate α, for any b_t that never rises."""
    proof.given(convex_problem, gradient_bound, update, monotone_schedule, constant_rates)
    norms = Sum(sqrt(Sum(g(t, i) ** 2, rounds)), coordinates)
    factor = D**2 / (2 * alpha) + 2 * k * alpha
    rest = d * D**2 * epsilon / (2 * alpha) + c * d * D * G
    proof.claim(R_T <= factor * norms + rest)
    rates = proof.have(positive_rates, monotone_rates, by=[constant_rates, constant_rates(t=t - 1)])
    fits = proof.have(
        preconditioned_weights(r=r, w=denom), monotone_weights(r=denom), by=[r, denom, running_sum]
    )
    total = proof.chain(
        Sum(rises(r), coordinates),
        eq(Sum(denom(T, i), coordinates) / eta(T), by=[rates, fits, final_weights(r=r, w=denom)]),
        eq((Q + d * epsilon) / alpha, by=[Q, q, denom, constant_rates(t=T)]),
    )
    energy = proof.chain(
        energies(r),
        eq(
            alpha * Sum(m(t, i) ** 2 / denom(t, i), coordinates, rounds),
            by=termwise(termwise(r, constant_rates)),
        ),
        eq(alpha * Sum(m(t, i) ** 2 / denom(t, i), rounds, coordinates), by=exchange),
        le(2 * alpha * Q, by=termwise(adagrad_momentum, adagrad_gradients)),
    )
    scale = proof.have(Eq(Q, norms), by=termwise(q, sum_of_squares(t=T)))
    proof.chain(
        R_T,
        le(adaptive_bound(r, M=d * G), by=[rates, momentum_size, general(M=d * G)]),
        le(factor * Q + rest, by=[total, energy, beta1_nonnegative]),
        eq(factor * norms + rest, by=scale),
    )
