"""Two bounds on the total energy that need no condition on γ, and the regret bound from the first."""

from lemmas.iterates import step_decreasing
from lemmas.momentum_energy import energy_by_size, momentum_sum, momentum_triangle, size, starts_at_rest
from lemmas.regret_bound import distance_term, problem, regret_by_energy, schedule_term
from lemmas.setting import *


@definition(t)
def c() -> Expr:
    """The odds of the first-moment weight. With them, g_t = m_t + c_t (m_t − m_{t−1})."""
    return b(t) / (1 - b(t))


@lemma(step="beyond")
def energy_no_gamma(proof: Proof) -> None:
    """The proof of [F4] never used γ."""
    proof.given(horizon, momentum_range, moments, step_size)
    proof.claim(H <= alpha * W / ((1 - beta1) * sqrt(1 - beta2)), by=[energy_by_size, momentum_sum])


@lemma(step="beyond")
def regret_no_gamma(proof: Proof) -> None:
    """So the theorem holds without its factor 1/(1 − γ), and for every γ."""
    proof.given(problem, amsgrad)
    proof.claim(
        R_T <= distance_term() + schedule_term() + alpha * W / ((1 - beta1) ** 2 * sqrt(1 - beta2)),
        by=[regret_by_energy, energy_no_gamma],
    )


@lemma(step="beyond")
def odds_monotone(proof: Proof) -> None:
    """The odds fall with b."""
    proof.given(momentum_range, monotone_schedule, later_rounds)
    proof.claim(c(t) <= c(t - 1), by=[c, monotone_schedule(t=t - 1)])


@lemma(step="beyond")
def energy_monotone(proof: Proof) -> None:
    """|m_t| ≤ |g_t| + c_t (|m_{t−1}| − |m_t|), and the differences cost nothing while c_t α_t falls."""
    proof.given(horizon, momentum_range, monotone_schedule, moments, step_size)
    proof.claim(H <= alpha * W / sqrt(1 - beta2), by=energy_by_size)
    stale, fresh = Sum(c(t) * alpha_t(t) * size(t - 1), rounds), Sum(c(t) * alpha_t(t) * size(t), rounds)
    lag = proof.have(stale <= fresh, by=[lagging(c=0), starts_at_rest, odds_monotone, step_decreasing])
    with proof.suppose(rounds, coordinates):
        each = proof.have(
            Abs(m(t, i)) <= Abs(g(t, i)) + c(t) * (Abs(m(t - 1, i)) - Abs(m(t, i))),
            by=[c, momentum_triangle],
        )
    proof.chain(
        Sum(alpha_t(t) * size(t), rounds),
        le(alpha * W + stale - fresh, by=termwise(termwise(each, step_size))),
        le(alpha * W, by=lag),
    )
