"""The regret bound for any weights: R_T ≤ D²V/2 + kH + cDM.

The rises V of the weights pay for the distance to u, the energy H for the steps, and DM for the
momentum. Nothing is asked of the weights but that they be nonnegative, so V can be large.
"""

from lemmas.adaptive.descent import adaptive_descent, energy
from lemmas.adaptive.potentials import adaptive_telescoping, potential_drop
from lemmas.adaptive.setting import *
from lemmas.adaptive.stale_momentum import B, adaptive_stale_momentum, bounded_alignment, odds, stale, z
from lemmas.one_step import linearised_regret


@lemma(step="adaptive")
def adaptive_alignment(proof: Proof) -> None:
    """The theorem, for any bound B on the z_t."""
    proof.given(convex_problem, momentum, weights, adaptive_step, bounded_alignment)
    proof.claim(R_T <= D**2 * V / 2 + k * H + c * B)
    potentials = Sum(potential_drop(), rounds)
    proof.chain(
        R_T,
        le(Sum(z(t), rounds) + stale(), by=termwise(z, odds, linearised_regret)),
        le((potentials + H) / 2 + stale(), by=termwise(z, energy, adaptive_descent(p=u))),
        le((D**2 * V + H) / 2 + c * (B + H), by=[adaptive_telescoping, adaptive_stale_momentum]),
        eq(D**2 * V / 2 + k * H + c * B, by=[c, k]),
    )


@lemma(step="adaptive")
def regret_adaptive(proof: Proof) -> None:
    """By Hölder's inequality, B = DM will do."""
    proof.given(convex_problem, momentum, weights, adaptive_step, bounded_momentum)
    proof.claim(R_T <= D**2 * V / 2 + k * H + c * D * M, by=adaptive_alignment(B=D * M))
    signs = proof.have(0 <= D, 0 <= M, by=[bounded_iterates(t=1, i=1), bounded_momentum(t=1)])
    with proof.suppose(rounds):
        proof.chain(
            z(t),
            le(D * Sum(Abs(m(t, i)), coordinates), by=termwise(cases(0 <= m(t, i), bounded_iterates))),
            le(D * M + energy(t), by=[signs, bounded_momentum]),
        )
