"""Two bounds on the total energy that need no condition on γ, and the regret bound from the first."""

from lemmas.adaptive.energy import momentum_total
from lemmas.iterates import step_decreasing
from lemmas.momentum_energy import energy_by_size, momentum_sum, size
from lemmas.regret_bound import distance_term, problem, regret_by_energy, schedule_term
from lemmas.setting import *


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
def energy_monotone(proof: Proof) -> None:
    """While b_t does not rise, the momentum adds up to no more than the gradients do."""
    proof.given(horizon, momentum_range, monotone_schedule, moments, step_size)
    proof.claim(H <= alpha * W / sqrt(1 - beta2), by=energy_by_size)
    proof.chain(
        Sum(alpha_t(t) * size(t), rounds),
        le(
            Sum(alpha_t(t) * Abs(g(t, i)), coordinates, rounds),
            by=[momentum_total(eta=alpha_t), step_decreasing],
        ),
        eq(alpha * W, by=termwise(termwise(step_size))),
    )
