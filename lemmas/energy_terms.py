"""Step 2.1. The two energy sums of step 1.1 are each a multiple of H.

The stale energy E_t(m_{t−1}) of one round is at most the fresh energy of the round before.
"""

from lemmas.iterates import beta1_nonnegative, step_decreasing
from lemmas.scales import scale_monotone, zero_scale
from lemmas.setting import *


def energy_sum() -> Expr:
    """The energies' share of step 1.1."""
    return Sum(alpha_t(t) * (E(t, t) + b(t) * E(t, t - 1)) / (2 * (1 - b(t))), rounds)


@lemma(step="2.1")
def stale_energy(proof: Proof) -> None:
    """A larger scale gives a smaller energy. Where the old scale was 0, so was the momentum."""
    proof.given(moments, later_rounds)
    proof.claim(
        E(t, t - 1) <= E(t - 1, t - 1),
        by=termwise(scale_monotone, cases(Eq(q(t - 1, i), 0), zero_scale(t=t - 1))),
    )


@lemma(step="2.1")
def energy_shift(proof: Proof) -> None:
    """Both the energy and the step size fall. The first round has no stale momentum."""
    proof.given(moments, step_size)
    now, before = alpha_t(t) * E(t, t - 1), alpha_t(t - 1) * E(t - 1, t - 1)
    proof.claim(ForAll([later_rounds], now <= before), Eq(E(1, 0), 0))
    with proof.suppose(later_rounds):
        proof.chain(now, le(alpha_t(t) * E(t - 1, t - 1), by=stale_energy), le(before, by=step_decreasing))
    proof.have(Eq(E(1, 0), 0), by=termwise(first_moment))


@lemma(step="2.1")
def momentum_odds(proof: Proof) -> None:
    """b/(1 − b) grows with b."""
    proof.given(momentum_range, rounds)
    proof.claim(b(t) / (1 - b(t)) <= beta1 / (1 - beta1))


@lemma(step="2.1")
def energy_terms(proof: Proof) -> None:
    """Bound the coefficients by their values at β₁, then shift the stale energies back a round."""
    proof.given(horizon, momentum_range, moments, step_size)
    bound = (1 + beta1) * H / (2 * (1 - beta1))
    proof.claim(energy_sum() <= bound, bound <= H / (1 - beta1))
    stale = Sum(alpha_t(t) * E(t, t - 1), rounds)
    lag = proof.have(stale <= Sum(alpha_t(t) * E(t, t), rounds), by=[lagging(c=0), energy_shift])
    proof.chain(
        energy_sum(),
        le(H / (2 * (1 - beta1)) + beta1 / (2 * (1 - beta1)) * stale, by=termwise(momentum_odds)),
        le(bound, by=[H, lag, beta1_nonnegative]),
    )
    proof.have(bound <= H / (1 - beta1))
