"""The step descends along m_t, but the regret is along g_t. The difference costs little.

The written proof bounds it by Young's inequality, which costs a potential in every round. Here it
is compared with the round before instead. With z_t = ⟨m_t, x_t − u⟩ and c_t = b_t/(1 − b_t),

    ⟨g_t, x_t − u⟩ = z_t + c_t (z_t − ⟨m_{t−1}, x_t − u⟩),

and ⟨m_{t−1}, x_t − u⟩ falls short of z_{t−1} by at most one energy. So the second part nearly
telescopes while c_t does not rise, and what remains of it is c times a bound B on a single z_t.
"""

from lemmas.adaptive.descent import adaptive_step_length, energy
from lemmas.adaptive.odds import odds, odds_monotone
from lemmas.adaptive.setting import *
from lemmas.energy_terms import momentum_odds
from lemmas.one_step import along

B = reals("B")


@definition(t)
def z() -> Expr:
    """The round's regret, had the gradient been m_t."""
    return along(m(t, i))


@definition(t)
def slack() -> Expr:
    """How far z_t stays below its bound."""
    return B + energy(t) - z(t)


@hypothesis()
def bounded_alignment() -> Expr:
    """B bounds each z_t, up to one energy."""
    return [0 <= B, ForAll([rounds], z(t) <= B + energy(t))]


def stale() -> Expr:
    """The regret along g_t, less that along m_t."""
    return Sum(odds(t) * (z(t) - along(m(t - 1, i))), rounds)


@lemma(step="adaptive")
def adaptive_stale_momentum(proof: Proof) -> None:
    """Each round gives back the slack of the round before, at odds that are no higher."""
    proof.given(horizon, convex_domain, momentum, weights, adaptive_step, bounded_alignment)
    proof.claim(stale() <= c * (B + H))
    at_rest = proof.have(
        Eq(z(0), 0),
        Eq(energy(0), 0),
        Eq(Sum(m(0, i) * (x(1, i) - u(i)), coordinates), 0),
        by=termwise(first_moment),
    )
    with proof.suppose(rounds):
        capped = proof.chain(odds(t), eq(b(t) / (1 - b(t)), by=odds), le(c, by=[c, momentum_odds]))
        spare = proof.have(0 <= slack(t), by=[slack, bounded_alignment])
        behind = proof.have(
            z(t - 1) - energy(t - 1) <= along(m(t - 1, i)),
            by=cases(Eq(t, 1), at_rest, z, adaptive_step_length(t=t - 1)),
        )
    before, after = Sum(odds(t) * slack(t - 1), rounds), Sum(odds(t) * slack(t), rounds)
    first = proof.chain(odds(1) * slack(0), eq(odds(1) * B, by=[slack, at_rest]), le(c * B, by=capped(t=1)))
    lag = proof.have(
        before <= c * B + after, by=[lagging(c=c * B), first, spare(t=t - 1), spare(t=T), odds_monotone]
    )
    proof.chain(
        stale(),
        le(Sum(odds(t) * energy(t), rounds) + before - after, by=termwise(slack, behind)),
        le(Sum(odds(t) * energy(t), rounds) + c * B, by=lag),
        le(c * (B + H), by=termwise(energy, capped)),
    )
