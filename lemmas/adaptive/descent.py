"""What one step along −m_t/r_t achieves. Where a weight is 0 so is the momentum, and nothing counts."""

from lemmas.adaptive.projection import adaptive_projection, distance
from lemmas.adaptive.setting import *


@definition(t)
def energy() -> Expr:
    """The round's share of H."""
    return Sum(m(t, i) ** 2 / r(t, i), coordinates)


@lemma(step="adaptive")
def adaptive_descent(proof: Proof) -> None:
    """Expanding the square gives equality before the projection, and projecting can only help."""
    proof.given(convex_domain, weights, adaptive_step, rounds, F(p))
    gain, target = Sum(m(t, i) * (x(t, i) - p(i)), coordinates), x(t, i) - m(t, i) / r(t, i)
    before, after = distance(x(t, i), p(i)), distance(x(t + 1, i), p(i))
    proof.claim(gain <= (before - after + energy(t)) / 2)
    proof.chain(
        gain,
        eq((before - distance(target, p(i)) + energy(t)) / 2, by=termwise(cases(Eq(r(t, i), 0), weights))),
        le((before - after + energy(t)) / 2, by=adaptive_projection(target=Lambda((t, i), target))),
    )


@lemma(step="adaptive")
def adaptive_step_length(proof: Proof) -> None:
    """The projected step is no longer than the unprojected one, so it gains at most one energy."""
    proof.given(convex_domain, weights, adaptive_step, rounds)
    gain = Sum(m(t, i) * (x(t, i) - x(t + 1, i)), coordinates)
    proof.claim(gain <= energy(t))
    inside = proof.have(F(x(t)), by=cases(Eq(t, 1), adaptive_step(t=t - 1)))
    gap = square(a=m(t, i) + r(t, i) * (x(t + 1, i) - x(t, i)))
    proof.chain(
        gain,
        le(
            (energy(t) + distance(x(t + 1, i), x(t, i))) / 2, by=termwise(cases(Eq(r(t, i), 0), weights, gap))
        ),
        le(energy(t), by=[inside, adaptive_descent(p=x(t))]),
    )
