"""Step 3.1. The theorem: AMSGrad's regret against any u in F, for any schedule b_t in [0, β₁]."""

from lemmas.energy_terms import energy_sum, energy_terms
from lemmas.momentum_energy import momentum_energy
from lemmas.potential_terms import potential_sum, potential_terms
from lemmas.setting import *
from lemmas.summed_one_step import summed_one_step

problem = [horizon, convex_domain, diameter, subgradient, momentum_range]


def distance_term() -> Expr:
    """The first term: the price of starting up to D away."""
    return D**2 * sqrt(T) * Q / (2 * alpha * (1 - beta1))


def schedule_term() -> Expr:
    """The second term: the price of momentum."""
    return D**2 * S / (1 - beta1) ** 2


def gradient_term(W: Expr = W) -> Expr:
    """The third term: the price of the steps themselves."""
    return alpha * W / ((1 - beta1) ** 2 * (1 - gamma) * sqrt(1 - beta2))


@lemma(step="3.1")
def regret_by_energy(proof: Proof) -> None:
    """Combine steps 1.1, 2.1 and 2.2, and use 1/α_T = √T/α."""
    proof.given(problem, amsgrad)
    proof.claim(R_T <= distance_term() + schedule_term() + H / (1 - beta1))
    proof.chain(
        R_T,
        le(potential_sum() + energy_sum(), by=summed_one_step),
        le(
            D**2 * Q / (2 * alpha_t(T) * (1 - beta1)) + schedule_term() + H / (1 - beta1),
            by=[potential_terms, energy_terms],
        ),
        eq(distance_term() + schedule_term() + H / (1 - beta1), by=step_size(t=T)),
    )


@lemma(step="3.1")
def regret_bound(proof: Proof) -> None:
    """Bound the energy by [F4]."""
    proof.given(problem, gamma_below_one, amsgrad)
    proof.claim(R_T <= distance_term() + schedule_term() + gradient_term())
    proof.chain(
        R_T,
        le(distance_term() + schedule_term() + H / (1 - beta1), by=regret_by_energy),
        le(distance_term() + schedule_term() + gradient_term(), by=momentum_energy),
    )
