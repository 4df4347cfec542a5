"""The potentials telescope, and each rise of a weight costs D² times that rise. A fall is free."""

from lemmas.adaptive.descent import distance
from lemmas.adaptive.setting import *


def potential_drop() -> Expr:
    """How much nearer to u the step of round t comes, at that round's weights."""
    return distance(x(t, i), u(i)) - distance(x(t + 1, i), u(i))


@lemma(step="adaptive")
def adaptive_telescoping(proof: Proof) -> None:
    """With Δ_t = (x_t − u)², pair the two terms that hold each Δ_t. Its coefficient is r_t − r_{t−1}."""
    proof.given(horizon, bounded_iterates, nonnegative_weights)
    proof.claim(Sum(potential_drop(), rounds) <= D**2 * V)

    def Delta(t: Expr) -> Expr:
        return (x(t, i) - u(i)) ** 2

    drop = r(t, i) * Delta(t) - r(t, i) * Delta(t + 1)
    paired = Sum((r(t, i) - r(t - 1, i)) * Delta(t), later_rounds)
    with proof.suppose(rounds, coordinates):
        near = proof.have(Delta(t) <= D**2, by=bounded_iterates)
    with proof.suppose(coordinates):
        each = proof.chain(
            Sum(drop, rounds),
            eq(r(1, i) * Delta(1) + paired - r(T, i) * Delta(T + 1), by=pairing),
            le(r(1, i) * D**2 + paired, by=near(t=1)),
            le(D**2 * rises(r), by=termwise(near)),
        )
    proof.chain(
        Sum(potential_drop(), rounds),
        eq(Sum(drop, coordinates, rounds)),
        eq(Sum(drop, rounds, coordinates), by=exchange),
        le(D**2 * V, by=termwise(each)),
    )


@lemma(step="adaptive")
def monotone_rises(proof: Proof) -> None:
    """Weights that never fall have risen by their final value."""
    proof.given(horizon, monotone_weights, coordinates)
    proof.claim(Eq(rises(r), r(T, i)))
    proof.chain(
        rises(r),
        eq(r(1, i) + Sum(r(t, i) - r(t - 1, i), later_rounds), by=termwise(monotone_weights(t=s))),
        eq(r(T, i), by=telescoping),
    )
